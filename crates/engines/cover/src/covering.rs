//! Problems that are exact covers underneath.

use alcuin_core::{BigUint, Error, Problem, Result, ensure};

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

    /// The options that make a checked solution, in any order. Only its
    /// [equivalences](crate::CoverStrategies::cover_equivalences) need them.
    fn options_of(&self, _solution: &Self::Solution) -> Option<Vec<usize>> {
        None
    }

    /// The group behind some of its [equivalences](crate::CoverStrategies::cover_equivalences).
    fn symmetries(&self, _equivalences: &[&str]) -> Result<Symmetries> {
        Ok(Symmetries::Automorphisms)
    }

    /// Notes in a solution that stands for a class how many symmetries keep it.
    fn with_automorphisms(solution: Self::Solution, _automorphisms: &BigUint) -> Self::Solution {
        solution
    }
}

/// A group that permutes the options of a matrix, and so its covers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Symmetries {
    /// All the matrix's automorphisms.
    Automorphisms,
    /// The group that some of them generate. Each gives the image of every option.
    Generated(Vec<Vec<u32>>),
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

    fn options_of(&self, cover: &Cover) -> Option<Vec<usize>> {
        Some(cover.options.clone())
    }

    fn symmetries(&self, equivalences: &[&str]) -> Result<Symmetries> {
        ensure!(self.invariant_under.is_none(), "invariant-under does not go with --up-to");
        if equivalences != ["symmetries"] {
            return Ok(Symmetries::Automorphisms);
        }
        let group = self
            .symmetries
            .as_ref()
            .ok_or_else(|| Error::new("--up-to symmetries needs symmetries=FILE"))?;
        group.on_options(self).map(Symmetries::Generated)
    }

    fn with_automorphisms(cover: Cover, automorphisms: &BigUint) -> Cover {
        Cover { automorphisms: Some(automorphisms.to_string()), ..cover }
    }
}
