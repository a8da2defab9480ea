//! Numbers a + b√2, exactly, and points made of them.

use std::cmp::Ordering;
use std::fmt::{self, Display, Formatter};
use std::ops::{Add, Mul, Neg, Sub};

use alcuin_core::surd::Surd;
use alcuin_core::{Error, Result, quote};
use num_integer::Integer;

/// A length counts in these parts of the small triangle's leg. Users' fractions must be whole in half
/// as many, so that they can be turned through 45°.
pub(crate) const PARTS: i128 = 480;
/// Twice the pieces' area.
pub(crate) const DOUBLE_AREA: Number = Number(16 * PARTS * PARTS, 0);
const LARGEST: i128 = 10_000;

/// The whole part and the multiple of √2. A product of two lengths counts in `PARTS` squared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Number(pub(crate) i128, pub(crate) i128);

/// It is ordered by height, and then from the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub(crate) y: Number,
    pub(crate) x: Number,
}

impl Number {
    pub(crate) fn sign(self) -> i128 {
        (self.0 * self.0.abs() + 2 * self.1 * self.1.abs()).signum()
    }

    pub(crate) fn approximate(self) -> f64 {
        (self.0 as f64 + self.1 as f64 * std::f64::consts::SQRT_2) / PARTS as f64
    }

    /// Reads a sum such as `1-3sqrt2/2`.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let number = match text.parse::<i32>() {
            Ok(whole) => Some(Self(i128::from(whole) * PARTS, 0)).filter(Self::is_within_limit),
            Err(_) => text.parse().ok().as_ref().and_then(Self::of),
        };
        number.ok_or_else(|| {
            let text = quote(text);
            Error::new(format!("{text} is not a + b sqrt2, with a and b in 240ths up to {LARGEST}"))
        })
    }

    /// The same number, if it is whole in our parts and within the limit.
    pub(crate) fn of(surd: &Surd) -> Option<Self> {
        let parts = |radicand| {
            let (top, bottom) = surd.coefficient(radicand);
            let (top, bottom) = (i64::try_from(top).ok()?, i128::try_from(bottom).ok()?);
            (PARTS % bottom == 0).then(|| PARTS / bottom * i128::from(top))
        };
        if surd.radicands().any(|radicand| radicand > 2) {
            return None;
        }
        Some(Self(parts(1)?, parts(2)?)).filter(Self::is_within_limit)
    }

    fn is_within_limit(&self) -> bool {
        self.0.abs().max(self.1.abs()) <= LARGEST * PARTS
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        (*self - *other).sign().cmp(&0)
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Number {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}

impl Sub for Number {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul for Number {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0 + 2 * self.1 * other.1, self.0 * other.1 + self.1 * other.0)
    }
}

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let term = |parts: i128, unit: &str| {
            let (top, bottom) = (parts / parts.gcd(&PARTS), PARTS / parts.gcd(&PARTS));
            let top = if top.abs() == 1 && !unit.is_empty() {
                top.to_string().replace('1', "")
            } else {
                top.to_string()
            };
            if bottom == 1 { format!("{top}{unit}") } else { format!("{top}{unit}/{bottom}") }
        };
        match *self {
            Self(whole, 0) => f.write_str(&term(whole, "")),
            Self(0, root) => f.write_str(&term(root, "sqrt2")),
            Self(whole, root) => write!(
                f,
                "{}{}{}",
                term(whole, ""),
                if root > 0 { "+" } else { "" },
                term(root, "sqrt2")
            ),
        }
    }
}

impl Point {
    pub(crate) fn whole([x, y]: [i128; 2]) -> Self {
        Self { x: Number(x * PARTS, 0), y: Number(y * PARTS, 0) }
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        let (x, y) = text.split_once(',').ok_or_else(|| Error::new("a vertex is x,y"))?;
        Ok(Self { x: Number::parse(x)?, y: Number::parse(y)? })
    }

    pub(crate) fn approximate(self) -> [f64; 2] {
        [self.x.approximate(), self.y.approximate()]
    }

    pub(crate) fn cross(self, other: Self) -> Number {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn dot(self, other: Self) -> Number {
        self.x * other.x + self.y * other.y
    }

    /// Mirrored in the x axis if `motion` is 8 or more, and then turned through so many eighths.
    pub(crate) fn moved(self, motion: usize) -> Self {
        let start = Self { y: if motion < 8 { self.y } else { -self.y }, ..self };
        let turned = (0..motion % 8 / 2).fold(start, |Self { x, y }, _| Self { x: -y, y: x });
        let shrunk = |Number(whole, root)| Number(root, whole / 2);
        if motion.is_multiple_of(2) {
            turned
        } else {
            Self { x: shrunk(turned.x - turned.y), y: shrunk(turned.x + turned.y) }
        }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A polygon's edges, each from one vertex to the next.
pub(crate) fn edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Twice the area, which is positive if the polygon runs anticlockwise.
pub(crate) fn double_area(ring: &[Point]) -> Number {
    edges(ring).fold(Number::default(), |sum, (from, to)| sum + from.cross(to))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The checker and the searches both rest on this arithmetic.
    #[test]
    fn the_arithmetic_is_that_of_surds() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut number = || Number(random.i128(-2000..2000) * 2, random.i128(-2000..2000) * 2);
        let surd = |number: Number| number.to_string().parse::<Surd>().unwrap();
        for _ in 0..300 {
            let (a, b) = (number(), number());
            assert_eq!(Number::parse(&a.to_string()).unwrap(), a);
            assert_eq!(surd(a + b), surd(a).plus(&surd(b)));
            assert_eq!(surd(a - b), surd(a).plus(&surd(b).negated()));
            let scaled = surd(a).times(&surd(b)).unwrap().times(&Surd::whole(PARTS)).unwrap();
            assert_eq!(surd(a * b), scaled);
            assert_eq!(a.cmp(&b), surd(a).approximate().total_cmp(&surd(b).approximate()));
        }
    }
}
