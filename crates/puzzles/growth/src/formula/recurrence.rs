//! The linear recurrence with the fewest unknowns.
//!
//! The algorithm of Berlekamp and Massey (1969) reads the terms from the last, so that it meets every way to
//! skip some at the start. It works modulo one prime after another, until the Chinese remainders give
//! rationals (Wang, 1981) that pass the checker.

use alcuin_core::{Problem, Result};
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

use super::rules::{Formula, GREATEST_ORDER, Sequence};

/// A recurrence modulo a prime.
struct Fit {
    skipped: usize,
    /// Of a(n − 1), a(n − 2) and so on.
    coefficients: Vec<u64>,
}

fn primes() -> impl Iterator<Item = u64> {
    (0..1_u64 << 32).rev().filter(|&odd| (2..1 << 16).all(|factor| odd % factor != 0))
}

fn inverse(number: u64, prime: u64) -> u64 {
    (number as i64).extended_gcd(&(prime as i64)).x.rem_euclid(prime as i64) as u64
}

fn residue(number: &BigInt, prime: u64) -> u64 {
    number.mod_floor(&prime.into()).to_u64().unwrap_or(0)
}

/// A recurrence of order d has 2d unknowns: its coefficients, and the terms that it starts from.
fn fit_modulo(terms: &[BigInt], mut most: usize, prime: u64) -> Option<Fit> {
    let backwards = Vec::from_iter(terms.iter().rev().map(|term| residue(term, prime)));
    // The connection polynomial, and the one before its order last grew, with that one's discrepancy.
    let (mut present, mut former, mut discrepancy_then, mut since) = (vec![1], vec![1], 1, 1);
    let mut best = None;
    for read in 0..backwards.len() {
        let products = present.iter().zip(backwards[..=read].iter().rev());
        let sum: u128 = products.map(|(a, b): (&u64, _)| u128::from(a * b)).sum();
        let (discrepancy, order) = ((sum % u128::from(prime)) as u64, present.len() - 1);
        if discrepancy != 0 {
            let factor = (prime - discrepancy) * inverse(discrepancy_then, prime) % prime;
            let mut next = present.clone();
            next.resize(order.max(read + 1 - order) + 1, 0);
            for (term, added) in next[since..].iter_mut().zip(&former) {
                *term = (*term + factor * added) % prime;
            }
            let before = std::mem::replace(&mut present, next);
            if present.len() > before.len() {
                (former, discrepancy_then, since) = (before, discrepancy, 0);
            }
        }
        since += 1;
        let (order, skipped) = (present.len() - 1, terms.len() - read - 1);
        if order > GREATEST_ORDER || 2 * order > most {
            break;
        }
        // It runs forwards too, unless its last coefficient is 0.
        if skipped + 2 * order <= most && present[order] != 0 {
            let scale = prime - inverse(present[order], prime);
            let coefficients = present[..order].iter().rev().map(|it| it * scale % prime).collect();
            best = Some(Fit { skipped, coefficients });
            most = (skipped + 2 * order).saturating_sub(1);
        }
    }
    best
}

/// The rational with a small numerator that has this residue.
fn rational(residue: &BigInt, modulus: &BigInt) -> BigRational {
    let limit = (modulus / 2_u8).sqrt();
    let (mut older, mut newer) =
        ((modulus.clone(), BigInt::zero()), (residue.clone(), BigInt::one()));
    while newer.0 > limit {
        let (quotient, remainder) = older.0.div_rem(&newer.0);
        let next = (remainder, older.1 - quotient * &newer.1);
        older = std::mem::replace(&mut newer, next);
    }
    BigRational::new(newer.0, newer.1)
}

/// The order of the recurrence that most likely fits, if one does.
pub(super) fn likely_order(sequence: &Sequence) -> Option<usize> {
    let fit = fit_modulo(sequence.known().1, sequence.most_unknowns(), primes().next()?);
    fit.map(|fit| fit.coefficients.len())
}

/// All but a few primes give the shape that the rationals do, and another shape starts the remainders again.
pub(super) fn fit(sequence: &Sequence, go_on: &dyn Fn() -> Result<()>) -> Result<Option<Formula>> {
    let (first, terms) = sequence.known();
    let (mut shape, mut agreeing) = (None, 0_u32);
    let (mut modulus, mut remainders) = (BigInt::one(), Vec::new());
    for prime in primes() {
        go_on()?;
        let fit = fit_modulo(terms, sequence.most_unknowns(), prime);
        let its_shape = fit.as_ref().map(|fit| (fit.skipped, fit.coefficients.len()));
        if std::mem::replace(&mut shape, its_shape) != its_shape {
            (agreeing, modulus) = (0, BigInt::one());
            remainders = vec![BigInt::zero(); shape.map_or(0, |shape| shape.1)];
        }
        agreeing += 1;
        let Some(Fit { skipped, coefficients }) = fit else {
            if agreeing > 1 {
                break;
            }
            continue;
        };
        let scale = inverse(residue(&modulus, prime), prime);
        for (remainder, coefficient) in remainders.iter_mut().zip(coefficients) {
            let lacking = (coefficient + prime - residue(remainder, prime)) % prime;
            *remainder += &modulus * (lacking * scale % prime);
        }
        modulus *= prime;
        if agreeing.is_power_of_two() {
            let spelt = |remainder| go_on().map(|()| rational(remainder, &modulus).to_string());
            let recurrence = remainders.iter().map(spelt).collect::<Result<Vec<_>>>()?;
            let formula =
                Formula::recurrent(first + (skipped + recurrence.len()) as i64, recurrence);
            if sequence.check(&formula).is_ok() {
                return Ok(Some(formula));
            }
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use alcuin_core::{Run, Status};

    use super::super::{Kind, formula};
    use super::*;

    fn recurrence(terms: impl IntoIterator<Item: Into<BigInt>>) -> Option<(i64, String)> {
        let sequence = Sequence::new(terms, 0).kind(Kind::Recurrence);
        let answer = formula().solve(&sequence, &Run::new()).unwrap();
        assert_ne!(answer.status(), Status::Impossible);
        let found = answer.solutions().first()?;
        Some((found.valid_from, found.recurrence.as_ref()?.join(",")))
    }

    #[test]
    fn a_planted_recurrence_is_matched_or_beaten_and_predicts_the_next_terms() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (order, skipped, size) =
                (random.usize(0..8), random.usize(0..12), 1 << random.u32(1..62));
            let planted = Vec::from_iter((0..order).map(|_| random.i64(-size..size)));
            let mut terms =
                Vec::from_iter((0..skipped + order).map(|_| BigInt::from(random.i8(..))));
            while terms.len() < 80 {
                terms.push(terms.iter().rev().zip(&planted).map(|(term, by)| term * by).sum());
            }
            let known = |count| Sequence::new(terms[..count].to_vec(), 0).kind(Kind::Recurrence);
            let found = fit(&known(40), &|| Ok(())).unwrap().unwrap();
            let unknowns = found.valid_from as usize + found.recurrence.as_ref().unwrap().len();
            assert!(unknowns <= skipped + 2 * order, "{seed}");
            known(80).check(&found).unwrap();
        }
    }

    #[test]
    fn odd_sequences_have_their_recurrences_or_none() {
        let expected = |from, coefficients: &str| Some((from, coefficients.to_owned()));
        assert_eq!(recurrence([81, 54, 36, 24, 16]), expected(1, "2/3"));
        assert_eq!(recurrence([5, 3, 0, 0, 0, 0]), expected(2, ""));
        assert_eq!(recurrence([7, 1, 9, 4, 3, 1, 2, 4, 8, 16, 32]), expected(6, "2"));
        let prime = BigInt::from(primes().next().unwrap());
        assert_eq!(recurrence((0..9).map(|n| prime.pow(n))), expected(1, &prime.to_string()));
        assert_eq!(recurrence([1, 1, 2, 3, 5]), None);
        assert_eq!(recurrence([1, 1, 2, 5, 14, 42, 132, 429, 1430, 4862, 16796, 58786]), None);
    }
}
