//! Counts of any size, that cost no more than a word while they fit one.

use std::ops::{AddAssign, MulAssign};
use std::sync::Arc;

use alcuin_core::BigUint;

/// A number of solutions. It is cheap to copy.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(Digits);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Digits {
    Word(u64),
    /// Too large for a word.
    Many(Arc<BigUint>),
}

impl Count {
    /// No solution.
    pub const ZERO: Self = Self(Digits::Word(0));
    /// One solution.
    pub const ONE: Self = Self(Digits::Word(1));

    /// Whether there is no solution.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Digits::Word(0))
    }

    /// Roughly the memory that it holds beside its own.
    #[inline]
    pub fn heap_bytes(&self) -> usize {
        match &self.0 {
            Digits::Word(_) => 0,
            Digits::Many(many) => 80 + many.bits() as usize / 8,
        }
    }

    #[inline(never)]
    fn add_large(&mut self, other: &Self) {
        match (&mut self.0, &other.0) {
            (Digits::Word(0), _) => *self = other.clone(),
            (Digits::Many(own), Digits::Many(other)) => *Arc::make_mut(own) += &**other,
            _ => *self = (BigUint::from(&*self) + BigUint::from(other)).into(),
        }
    }

    #[inline(never)]
    fn multiply_large(&mut self, other: &Self) {
        match (&self.0, &other.0) {
            (Digits::Word(1), _) => *self = other.clone(),
            (_, Digits::Word(1)) => {}
            _ => *self = (BigUint::from(&*self) * BigUint::from(other)).into(),
        }
    }
}

impl AddAssign<&Self> for Count {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        if let (Digits::Word(own), Digits::Word(other)) = (&mut self.0, &other.0)
            && let Some(sum) = own.checked_add(*other)
        {
            *own = sum;
        } else {
            self.add_large(other);
        }
    }
}

impl MulAssign<&Self> for Count {
    #[inline]
    fn mul_assign(&mut self, other: &Self) {
        if let (Digits::Word(own), Digits::Word(other)) = (&mut self.0, &other.0)
            && let Some(product) = own.checked_mul(*other)
        {
            *own = product;
        } else {
            self.multiply_large(other);
        }
    }
}

impl From<u64> for Count {
    #[inline]
    fn from(number: u64) -> Self {
        Self(Digits::Word(number))
    }
}

impl From<BigUint> for Count {
    fn from(number: BigUint) -> Self {
        u64::try_from(&number).map_or_else(|_| Self(Digits::Many(number.into())), Self::from)
    }
}

impl From<&Count> for BigUint {
    fn from(count: &Count) -> Self {
        match &count.0 {
            Digits::Word(word) => (*word).into(),
            Digits::Many(many) => (**many).clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_and_products_are_those_of_large_integers() {
        let word = BigUint::from(u64::MAX);
        let numbers = [BigUint::ZERO, 1_u8.into(), 7_u8.into(), &word + 1_u8, word.pow(3), word];
        for (one, other) in numbers.iter().flat_map(|one| numbers.iter().map(move |it| (one, it))) {
            let [mut sum, mut product, operand] =
                [one, one, other].map(|it| Count::from(it.clone()));
            sum += &operand;
            product *= &operand;
            assert_eq!([sum, product], [one + other, one * other].map(Count::from));
        }
    }
}
