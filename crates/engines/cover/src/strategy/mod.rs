//! The strategies, as thin shells that put an engine on a job.

mod backtracking;
mod certified;
mod choose;
mod clauses;
mod forms;
mod isomorphs;
mod memoised;
mod trees;

use std::sync::Arc;

use alcuin_core::{Describe, Question};
use alcuin_sat::Sat;

use self::backtracking::{Backtracking, Branching, Plan};
pub(crate) use self::backtracking::{first_plainly, search_plainly};
pub use self::choose::answer;
use self::forms::Forms;
use crate::backtrack::Engine;
use crate::branching;
use crate::covering::Covering;
use crate::portfolio::WARM_UP;
use crate::task::Task;

const NEEDS_OPTIONS: &str = "a problem with equivalences must have `options_of`";

mod sealed {
    pub trait Sealed {}

    impl<P: alcuin_core::Problem> Sealed for alcuin_core::Describe<P> {}
}

/// Gives the [`Describe`] of a [`Covering`] all that `exact-cover` can do.
pub trait CoverStrategies: sealed::Sealed {
    /// Adds every strategy, the choice among them, the question `sample`, and the exports `dlx` and `cnf`.
    #[must_use]
    fn cover_strategies(self) -> Self;

    /// Adds equivalences, each with a line about it, whose groups are the problem's
    /// [symmetries](Covering::symmetries). Searches are pruned by them, and `check` sorts by them.
    #[must_use]
    fn cover_equivalences(self, equivalences: &[(&'static str, &'static str)]) -> Self;

    /// Adds a strategy that is `cells` with a rule of your own. It is never the default.
    #[must_use]
    fn branching(
        self,
        name: impl AsRef<str>,
        about: impl AsRef<str>,
        rule: impl branching::Branching,
    ) -> Self;
}

impl<P: Covering> CoverStrategies for Describe<P> {
    fn cover_strategies(self) -> Self {
        let with_options = |describe: Self| {
            describe
                .certifies(certified::check)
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
                |problem, job| {
                    trees::plainly(problem, job, &Plan::of(problem, job, Some(Engine::Bitset))?)
                },
            )
            .suits(|problem, _| {
                problem.matrix().is_ok_and(|it| Engine::suiting(&it.incidence) == Engine::Bitset)
            });
        let cells = with_options(bitset).strategy(
            "cells",
            "Keeps each item's options as a sparse set",
            |problem, job| {
                trees::plainly(problem, job, &Plan::of(problem, job, Some(Engine::Cells))?)
            },
        );
        let orbits = with_options(cells).strategy(
            "orbits",
            "Searches one of each set of isomorphic subproblems",
            |problem, job| trees::merging(problem, job, &Plan::of(problem, job, None)?, None),
        );
        with_options(orbits)
            .strategy(
                "memo",
                "Remembers subproblems, and multiplies independent parts",
                memoised::from_the_start,
            )
            .certifies(certified::check)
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

    fn branching(
        self,
        name: impl AsRef<str>,
        about: impl AsRef<str>,
        rule: impl branching::Branching,
    ) -> Self {
        let rule: Arc<dyn branching::Branching> = Arc::new(rule);
        self.strategy(name, about, move |problem, job| {
            let plan =
                Plan { task: Task::of(&problem.matrix()?)?, engine: Engine::Cells, scales: None };
            let search = Backtracking::by_rule(problem, job, &plan, Some(rule.clone()))?;
            search.map_or(Ok(()), |search| search.answer(problem, job))
        })
        .serves("matrices without invariant-under", |problem, _| {
            problem.matrix().is_ok_and(|it| it.invariant_under.is_none())
        })
        .suits(|_, _| false)
    }

    fn cover_equivalences(self, equivalences: &[(&'static str, &'static str)]) -> Self {
        self.up_to(equivalences, |problem, names| {
            let (forms, problem) = (Forms::of(problem, names)?, problem.clone());
            Ok(move |solution: &P::Solution| {
                forms.class_size(problem.options_of(solution).expect(NEEDS_OPTIONS))
            })
        })
        .canonical(|problem, names| {
            let (forms, problem) = (Forms::of(problem, names)?, problem.clone());
            Ok(move |solution: &P::Solution| {
                forms.canonical(&problem.options_of(solution).expect(NEEDS_OPTIONS))
            })
        })
    }
}
