//! The strategies, as thin shells that put an engine on a job.

mod backtracking;
mod choose;
mod clauses;
mod memoised;

use alcuin_core::{Describe, Question};
use alcuin_sat::Sat;

pub(crate) use self::backtracking::search_plainly;
use self::backtracking::{Branching, backtrack};
use crate::backtrack::Engine;
use crate::covering::Covering;
use crate::portfolio::WARM_UP;

mod sealed {
    pub trait Sealed {}

    impl<P: alcuin_core::Problem> Sealed for alcuin_core::Describe<P> {}
}

/// Gives the [`Describe`] of a [`Covering`] all that `exact-cover` can do.
pub trait CoverStrategies: sealed::Sealed {
    /// Adds every strategy, the choice among them, the question `sample`, and the exports `dlx` and `cnf`.
    #[must_use]
    fn cover_strategies(self) -> Self;
}

impl<P: Covering> CoverStrategies for Describe<P> {
    fn cover_strategies(self) -> Self {
        let with_options = |describe: Self| {
            describe
                .option(
                    "branch",
                    "On the item with the fewest options, or the fewest for its weight",
                    Branching::Fewest,
                )
                .omitted_by_default()
                .option("warm-up", "The steps in which branch=weighted learns its weights", WARM_UP)
                .within(0..=1_000_000_000)
                .omitted_by_default()
                .option(
                    "simplify",
                    "Whether to remove hopeless options and take forced ones first",
                    false,
                )
                .omitted_by_default()
        };
        let bitset = self
            .strategy(
                "bitset",
                "Keeps the live options as a bitset, packed as it thins",
                |problem, job| backtrack(problem, job, Engine::Bitset),
            )
            .suits(|problem, _| {
                problem.matrix().is_ok_and(|it| Engine::suiting(&it.incidence) == Engine::Bitset)
            });
        let cells = with_options(bitset).strategy(
            "cells",
            "Keeps each item's options as a sparse set",
            |problem, job| backtrack(problem, job, Engine::Cells),
        );
        with_options(cells)
            .strategy(
                "memo",
                "Remembers subproblems, and multiplies independent parts",
                memoised::from_the_start,
            )
            .export("dlx", |problem, _| Ok(problem.matrix()?.to_string()))
            .sat(
                "sat",
                "Clause learning, with a variable for each option",
                clauses::encode,
                clauses::decode,
            )
            .serves("files without costs", |problem, _| {
                problem.matrix().is_ok_and(|it| !it.has_costs())
            })
            .question(Question::Sample)
            .chooser(choose::choose)
    }
}
