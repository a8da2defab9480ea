//! The rules of a puzzle, as its author writes them.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;

/// The rules of a puzzle. A value of the type is one instance, and its fields are the parameters.
///
/// The rules share no code with any strategy, so that a fault in a search cannot hide in them.
pub trait Problem: Clone + Send + Sync + 'static {
    /// One solution, in the shape in which records hold it.
    type Solution: Serialize + DeserializeOwned + Send + 'static;

    /// Refuses an instance that makes no sense, before any strategy sees it.
    /// The ranges given to [`Describe::within`](crate::Describe::within) are checked first.
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    /// Accepts a solution, or names the rule that it breaks. Solutions come from files too,
    /// so this must not panic on any value.
    fn check(&self, solution: &Self::Solution) -> Result<()>;

    /// Whether this instance wants the least or the greatest [value](Self::value).
    fn objective(&self) -> Option<Objective> {
        None
    }

    /// The value of a solution that has passed [`check`](Self::check). An objective needs one.
    fn value(&self, _solution: &Self::Solution) -> Option<i64> {
        None
    }
}

/// Which values are better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// Smaller ones.
    Least,
    /// Greater ones.
    Greatest,
}

impl Objective {
    pub(crate) fn prefers(self, value: i64, other: i64) -> bool {
        match self {
            Self::Least => value < other,
            Self::Greatest => value > other,
        }
    }
}
