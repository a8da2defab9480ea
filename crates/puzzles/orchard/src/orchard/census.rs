//! Which points of a real number field's plane are collinear, decided exactly.
//!
//! That a determinant is 0 is shown by algebra: the field's polynomial f divides it. That is tested
//! modulo so many primes that their product exceeds any coefficient of the remainder. That a
//! determinant is not 0 is shown by its value at the real root, with a bound on the error. So neither
//! answer depends on f being irreducible.

use alcuin_core::{Error, Result, ensure, quote};
use itertools::Itertools;
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{FromPrimitive, One, Signed, ToPrimitive, Zero};

const GREATEST_DEGREE: usize = 200;
const MOST_DIGITS: usize = 5000;
/// The limit on the bits of all of a polynomial's coefficients.
const MOST_BITS: u64 = 1 << 20;
/// The binary places to which real values are known, within 2 in the last.
const PLACES: u64 = 320;
/// Each prime is a little over 2 to this power.
const PRIME_BITS: u64 = 30;

pub(crate) struct Plane {
    /// Each point to the nearest floating-point numbers.
    pub(crate) near: Vec<[f64; 2]>,
    fixed: Vec<[BigInt; 2]>,
    exact: Vec<Exact>,
    f: Vec<BigInt>,
    /// A bound on the bits in a determinant's remainder by f, once that is cleared of fractions.
    width: u64,
}

/// Numerators for x and y, and their denominator.
type Exact = ([Vec<BigInt>; 2], BigInt);

/// The points modulo a prime. A polynomial is held as its values at 2d − 1 consecutive arguments, for a
/// field of degree d, which is enough to fix a determinant.
struct Residues {
    prime: i64,
    /// By point and argument: x, and y divided by f.
    points: Vec<Vec<[i32; 2]>>,
}

fn undecided() -> Error {
    Error::new("the field's polynomial is reducible, or the trees are too nearly in line to tell")
}

fn integral(point: &[Vec<String>; 2], degree: usize) -> Result<Exact> {
    let fraction = |word: &String| {
        let (top, bottom) = word.split_once('/').unwrap_or((word, "1"));
        let parts = (word.len() <= MOST_DIGITS)
            .then(|| top.parse::<BigInt>().ok().zip(bottom.parse::<BigInt>().ok()));
        parts.flatten().filter(|(_, bottom)| bottom.is_positive()).ok_or_else(|| {
            Error::new(format!("{} is no rational of up to {MOST_DIGITS} digits", quote(word)))
        })
    };
    ensure!(
        point.iter().all(|terms| terms.len() <= degree),
        "a coordinate has more terms than the field's degree"
    );
    let [x, y] =
        point.each_ref().map(|terms| terms.iter().map(fraction).collect::<Result<Vec<_>>>());
    let (terms, mut common) = ([x?, y?], BigInt::one());
    for (_, bottom) in terms.iter().flatten() {
        if !common.is_multiple_of(bottom) {
            common = common.lcm(bottom);
        }
        ensure!(common.bits() <= 4 * MOST_DIGITS as u64, "a point's denominator is over the limit");
    }
    Ok((
        terms
            .map(|terms| terms.into_iter().map(|(top, bottom)| top * (&common / bottom)).collect()),
        common,
    ))
}

/// A polynomial's value at x / 2^places, times 2^(places × degree).
fn scaled_value(polynomial: &[BigInt], x: &BigInt, places: u64) -> BigInt {
    let terms = polynomial.iter().rev().zip(0..);
    terms
        .fold(BigInt::zero(), |sum, (coefficient, step)| sum * x + (coefficient << (places * step)))
}

/// The root near a guess, within 2 in the last of so many places. A change of sign vouches for it.
fn real_root(f: &[BigInt], guess: f64, places: u64) -> Option<BigInt> {
    let slope =
        f.iter().zip(0_u32..).skip(1).map(|(coefficient, power)| coefficient * power).collect_vec();
    let start = BigInt::from_f64(guess * 2_f64.powi(60))? << (places - 60);
    let mut root = start.clone();
    for _ in 0..60 {
        let step =
            scaled_value(f, &root, places).checked_div(&scaled_value(&slope, &root, places))?;
        root -= &step;
        // The guess needs only three digits.
        ((&root - &start).abs() * 100 <= start.abs() + (BigInt::one() << places)).then_some(())?;
        if step.is_zero() {
            let [below, above] = [-2, 2].map(|off| scaled_value(f, &(&root + off), places).sign());
            return (below * above != Sign::Plus).then_some(root);
        }
    }
    None
}

/// A bound on the bits that dividing a product by f, cleared of fractions, adds to its coefficients.
fn growth(f: &[BigInt]) -> u64 {
    let (degree, mut most) = (f.len() - 1, 1);
    let mut rest = vec![BigInt::zero(); degree];
    rest[degree - 1] = BigInt::one();
    for _ in 1..degree {
        let top = rest.pop().unwrap_or_default();
        rest.insert(0, BigInt::zero());
        rest.iter_mut()
            .zip(f)
            .for_each(|(term, coefficient)| *term = &*term * &f[degree] - &top * coefficient);
        most = rest.iter().map(BigInt::bits).fold(most, u64::max);
    }
    most + (f[degree].bits() - u64::from(f[degree].abs().is_one())) * degree as u64
}

impl Plane {
    pub(crate) fn new(field: &[i128], root: f64, points: &[[Vec<String>; 2]]) -> Result<Self> {
        let degree = field.len().saturating_sub(1);
        let is_sound = (1..=GREATEST_DEGREE).contains(&degree) && field[degree] != 0;
        ensure!(
            is_sound && root.abs() < 1e9,
            "the field needs a degree from 1 to {GREATEST_DEGREE}, and a root below 10⁹"
        );
        let f = field.iter().map(|&coefficient| BigInt::from(coefficient)).collect_vec();
        let points: Vec<_> = points.iter().map(|point| integral(point, degree)).try_collect()?;
        let tops = points
            .iter()
            .flat_map(|point| point.0.iter().flatten())
            .map(BigInt::bits)
            .max()
            .unwrap_or(0);
        let bottoms = points.iter().map(|point| point.1.bits()).max().unwrap_or(0);
        // The last term covers sums of up to 2¹⁸ products, and the differences of coordinates.
        let width = 2 * (tops + bottoms) + growth(&f) + 24;
        let places =
            PLACES + tops + degree as u64 * ((root.abs() * 1.02 + 2.0).log2().ceil() as u64) + 24;
        ensure!(
            width.max(places) * degree as u64 <= MOST_BITS,
            "the numbers are over the limit for this field"
        );

        let root = real_root(&f, root, places)
            .ok_or_else(|| Error::new(format!("the field has no simple root near {root}")))?;
        let powers = std::iter::successors(Some(BigInt::one() << places), |power| {
            Some((power * &root) >> places)
        });
        let powers = powers.take(degree).collect_vec();
        let real = |terms: &[BigInt], bottom| {
            (terms.iter().zip(&powers).map(|(a, b)| a * b).sum::<BigInt>() / bottom)
                >> (places - PLACES)
        };
        let fixed = points
            .iter()
            .map(|(tops, bottom)| tops.each_ref().map(|terms| real(terms, bottom)))
            .collect_vec();
        let near = |x: &BigInt| x.to_f64().unwrap_or(f64::NAN) / 2_f64.powi(PLACES as i32);
        let near = fixed.iter().map(|point| point.each_ref().map(near)).collect();
        Ok(Self { near, fixed, exact: points, f, width })
    }

    /// The points on each line through two or more, in order. No two points may coincide.
    pub(crate) fn lines(&self) -> Result<Vec<Vec<usize>>> {
        let count = self.near.len();
        let is_prime =
            |&odd: &u32| (3..=odd.isqrt()).step_by(2).all(|factor| !odd.is_multiple_of(factor));
        let primes = ((1 << PRIME_BITS) + 1..).step_by(2).filter(is_prime);
        let residues = primes.filter_map(|prime| Residues::new(self, prime.into()));
        let residues = residues.take((self.width / PRIME_BITS + 1) as usize).collect_vec();
        for (a, b) in (0..count).tuple_combinations() {
            let is_apart = |k: usize| (&self.fixed[a][k] - &self.fixed[b][k]).bits() > 3;
            if !is_apart(0) && !is_apart(1) {
                let differ = residues.iter().any(|modulo| modulo.points[a] != modulo.points[b]);
                ensure!(differ, "trees {a} and {b} coincide");
                self.is_rational().then_some(()).ok_or_else(undecided)?;
            }
        }
        let (mut is_joined, mut lines) = (vec![false; count * count], Vec::new());
        for (a, b) in (0..count).tuple_combinations() {
            if !is_joined[a * count + b] {
                let mut line = vec![a, b];
                for c in b + 1..count {
                    line.extend(self.are_collinear(&residues, a, b, c)?.then_some(c));
                }
                line.iter().tuple_combinations().for_each(|(a, b)| is_joined[a * count + b] = true);
                lines.push(line);
            }
        }
        Ok(lines)
    }

    fn is_rational(&self) -> bool {
        self.f.len() == 2
    }

    fn are_collinear(&self, residues: &[Residues], a: usize, b: usize, c: usize) -> Result<bool> {
        let [p, q, r] = [a, b, c].map(|point| self.near[point]);
        let size = |k: usize| p[k].abs() + q[k].abs() + r[k].abs() + 1e-70;
        if ((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])).abs()
            > 1e-13 * size(0) * size(1)
        {
            return Ok(false);
        }
        if residues.iter().all(|modulo| modulo.are_collinear([a, b, c])) {
            return Ok(true);
        }
        let [[x, y], [u, v]] =
            [b, c].map(|to| [0, 1].map(|k| &self.fixed[to][k] - &self.fixed[a][k]));
        let error = (x.abs() + y.abs() + u.abs() + v.abs() + 8) * 8;
        (self.is_rational() || (x * v - y * u).abs() > error).then_some(false).ok_or_else(undecided)
    }
}

impl Residues {
    /// `None`, if the prime divides something that must be divided by.
    fn new(plane: &Plane, prime: i64) -> Option<Self> {
        let degree = plane.f.len() - 1;
        let reduce = |number: &BigInt| (number % prime).to_i64().unwrap_or(0).rem_euclid(prime);
        let inverse =
            |number: i64| (number != 0).then(|| number.extended_gcd(&prime).x.rem_euclid(prime));
        // The arguments differ from prime to prime, so a whole root of f cannot spoil them all.
        let powers = (prime / 2..).take(2 * degree - 1).map(|argument| {
            let powers = std::iter::successors(Some(1), |power| Some(power * argument % prime));
            powers.take(degree + 1).collect_vec()
        });
        let powers = powers.collect_vec();
        let values = |polynomial: &[BigInt]| {
            let terms = polynomial.iter().map(reduce).collect_vec();
            let value = |powers: &Vec<i64>| {
                let products = terms.iter().zip(powers).map(|(term, power)| (term * power) as u128);
                (products.sum::<u128>() % prime as u128) as i64
            };
            powers.iter().map(value).collect_vec()
        };
        inverse(reduce(&plane.f[degree]))?;
        let over_f: Vec<_> = values(&plane.f).into_iter().map(inverse).collect::<Option<_>>()?;
        let point = |([x, y], bottom): &Exact| {
            let scale = inverse(reduce(bottom))?;
            let all = itertools::izip!(values(x), values(y), &over_f);
            Some(
                all.map(|(x, y, over_f)| {
                    [x, y * over_f % prime].map(|top| (top * scale % prime) as i32)
                })
                .collect(),
            )
        };
        Some(Self { prime, points: plane.exact.iter().map(point).collect::<Option<_>>()? })
    }

    /// Whether f divides the determinant. It does if the quotient's values are those of a polynomial of
    /// degree below d − 1, that is, if their differences of that order are 0.
    fn are_collinear(&self, points: [usize; 3]) -> bool {
        let [p, q, r] = points.map(|point| &self.points[point]);
        let quotients = itertools::izip!(p, q, r).map(|(p, q, r)| {
            let [x, y, u, v] = [q[0] - p[0], q[1] - p[1], r[0] - p[0], r[1] - p[1]].map(i64::from);
            (x * v - y * u).rem_euclid(self.prime) as i32
        });
        let (mut row, mut next, prime) = (quotients.collect_vec(), Vec::new(), self.prime as i32);
        for _ in 0..p.len() / 2 {
            let differences = row.iter().zip(&row[1..]).map(|(value, later)| later - value);
            next.clear();
            next.extend(
                differences.map(|difference| difference + if difference < 0 { prime } else { 0 }),
            );
            std::mem::swap(&mut row, &mut next);
        }
        row.iter().all(|&difference| difference == 0)
    }
}
