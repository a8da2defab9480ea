//! Problems that are exact covers underneath.

use alcuin_core::{Problem, Result};

use crate::matrix::{ExactCover, Notation};
use crate::rules::Cover;

/// A problem whose solutions are the covers of a matrix, one for one.
/// [`CoverStrategies`](crate::CoverStrategies) gives it every strategy of `exact-cover`.
///
/// If it has an objective, that is the least [value](Problem::value), which is the cost of the cover.
pub trait Covering: Problem {
    /// Its matrix. It is asked for several times in a run, and a clone of one is cheap, so keep it.
    fn matrix(&self) -> Result<ExactCover>;

    /// The solution that these options make. Their numbers are ascending.
    fn solution(&self, options: Vec<usize>) -> Self::Solution;
}

impl Covering for ExactCover {
    fn matrix(&self) -> Result<Self> {
        Ok(self.clone())
    }

    fn solution(&self, options: Vec<usize>) -> Cover {
        let spelt = |&option: &usize| {
            self.option(option).into_iter().flatten().map(str::to_owned).collect()
        };
        let items = if self.notation == Notation::Items {
            options.iter().map(spelt).collect()
        } else {
            Vec::new()
        };
        Cover { items, ..Cover::new(options) }
    }
}
