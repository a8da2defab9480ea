//! Sums of rational multiples of square roots, exactly.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::ensure;
use crate::error::{Error, Result};

const MOST_TERMS: usize = 16;
const MOST_BITS: u64 = 2000;
const LARGEST_RADICAND: u64 = 1_000_000_000;

/// A sum of rational multiples of square roots. The default is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Surd(
    /// The coefficient, never 0, of the root of each square-free number.
    BTreeMap<u64, BigRational>,
);

fn too_large() -> Error {
    Error::new(format!(
        "a number is over the limit of {MOST_BITS} bits or {MOST_TERMS} square roots"
    ))
}

/// The whole and the square-free part of the product of two roots.
fn root_product(a: u64, b: u64) -> Result<(u64, u64)> {
    let common = a.gcd(&b);
    Ok((common, (a / common).checked_mul(b / common).ok_or_else(too_large)?))
}

impl Surd {
    pub(super) fn term(coefficient: BigRational, radicand: u64) -> Self {
        Self([(radicand, coefficient)].into_iter().filter(|term| !term.1.is_zero()).collect())
    }

    /// A whole number.
    pub fn whole(number: impl Into<BigInt>) -> Self {
        Self::term(BigRational::from_integer(number.into()), 1)
    }

    /// The root of a number that must be square-free, as its [radicands](Self::radicands) are.
    pub fn root(radicand: u64) -> Self {
        Self::term(BigRational::one(), radicand)
    }

    /// The square-free numbers under its roots, rising. That of the rational part is 1.
    pub fn radicands(&self) -> impl Iterator<Item = u64> {
        self.0.keys().copied()
    }

    /// The multiple of the root of a square-free number: its numerator, and its positive denominator.
    pub fn coefficient(&self, radicand: u64) -> (BigInt, BigInt) {
        self.0.get(&radicand).cloned().unwrap_or_default().into_raw()
    }

    fn rational(&self) -> Option<BigRational> {
        self.0.keys().all(|&radicand| radicand == 1).then(|| self.0.values().sum())
    }

    /// Its value, if that is whole and fits.
    pub fn integer(&self) -> Option<i64> {
        self.rational().filter(BigRational::is_integer)?.to_i64()
    }

    /// Its value in floating point.
    pub fn approximate(&self) -> f64 {
        self.0
            .iter()
            .map(|(&root, times)| times.to_f64().unwrap_or(f64::NAN) * (root as f64).sqrt())
            .sum()
    }

    /// The sum.
    #[must_use]
    pub fn plus(mut self, other: &Self) -> Self {
        other.0.iter().for_each(|(&root, times)| *self.0.entry(root).or_default() += times);
        self.0.retain(|_, times| !times.is_zero());
        self
    }

    /// Its negative.
    #[must_use]
    pub fn negated(&self) -> Self {
        Self(self.0.iter().map(|(&root, times)| (root, -times)).collect())
    }

    /// The product, unless a radicand outgrows 64 bits.
    pub fn times(&self, other: &Self) -> Result<Self> {
        itertools::iproduct!(&self.0, &other.0).try_fold(
            Self::default(),
            |sum, ((&a, x), (&b, y))| {
                let (whole, radicand) = root_product(a, b)?;
                Ok(sum.plus(&Self::term(x * y * BigRational::from_integer(whole.into()), radicand)))
            },
        )
    }

    /// Refuses a number that would make further work slow.
    pub(super) fn limited(self) -> Result<Self> {
        let is_small =
            |times: &BigRational| times.numer().bits().max(times.denom().bits()) <= MOST_BITS;
        let is_within = self.0.len() <= MOST_TERMS && self.0.values().all(is_small);
        is_within.then_some(self).ok_or_else(too_large)
    }

    /// The reciprocal. Multiplying by the conjugate in one prime clears that prime from under the roots.
    pub fn inverse(&self) -> Result<Self> {
        if let Some(rational) = self.rational() {
            ensure!(!rational.is_zero(), "it divides by 0");
            return Ok(Self::term(rational.recip(), 1));
        }
        // A factor that each radicand either has whole, or is prime to, serves as well as a prime.
        let shrink = |factor: u64, root: &u64| {
            Some(factor.gcd(root)).filter(|&common| common > 1).unwrap_or(factor)
        };
        let factor = self.0.keys().fold(0, shrink);
        let flip = |(&root, times): (&u64, &BigRational)| {
            (root, if root % factor == 0 { -times } else { times.clone() })
        };
        let conjugate = Self(self.0.iter().map(flip).collect());
        conjugate.times(&self.times(&conjugate)?.limited()?.inverse()?)?.limited()
    }

    /// The root of a rational number.
    pub fn square_root(&self) -> Result<Self> {
        let rational =
            self.rational().ok_or_else(|| Error::new("nested square roots are not read"))?;
        ensure!(!rational.is_negative(), "it takes the root of a negative number");
        let radicand =
            (rational.numer() * rational.denom()).to_u64().filter(|&n| n <= LARGEST_RADICAND);
        let mut radicand =
            radicand.ok_or_else(|| Error::new(format!("a root's limit is {LARGEST_RADICAND}")))?;
        let mut times =
            if radicand == 0 { BigRational::zero() } else { BigRational::one() / rational.denom() };
        for factor in 2..=radicand.isqrt() {
            while radicand % (factor * factor) == 0 {
                radicand /= factor * factor;
                times *= BigRational::from_integer(factor.into());
            }
        }
        Ok(Self::term(times, radicand))
    }
}
