//! Variables from 0, and literals that index arrays.

use std::ops::Not;

pub(super) type Variable = u32;

/// Twice its variable, plus 1 if it is negated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Literal(pub(super) u32);

impl Literal {
    /// The one that holds when the variable has this value.
    #[inline]
    pub(super) fn new(variable: Variable, value: bool) -> Self {
        Self(2 * variable + u32::from(!value))
    }

    pub(super) fn of_dimacs(literal: i32) -> Self {
        Self::new(literal.unsigned_abs() - 1, literal > 0)
    }

    #[inline]
    pub(super) fn variable(self) -> Variable {
        self.0 / 2
    }

    #[inline]
    pub(super) fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    /// Its variable, as an index.
    #[inline]
    pub(super) fn place(self) -> usize {
        self.variable() as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
