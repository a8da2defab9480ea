//! The strategies of a puzzle whose moves only reorder its vehicles.

use std::fmt::Debug;
use std::hash::Hash;

use alcuin_core::{Describe, Job, Problem, Question, Result, Work};
use alcuin_graph::{Method, Shuffles, dot};

pub(crate) trait Shuffling: Problem {
    type Layout: Hash + Eq + Debug + Sync;
    type Move: Clone + Send + Sync;

    fn vehicles(&self) -> usize;
    /// An export asks as [`Question::Solve`] does if it can, and otherwise explores.
    fn space(
        &self,
        question: Question,
        go_on: &dyn Fn() -> Result<()>,
    ) -> Result<Shuffles<Self::Layout, Self::Move>>;
    fn solution(moves: &[Self::Move]) -> Self::Solution;
}

/// With more vehicles the table takes gigabytes, whereas a start may be near its goal.
const MOST_FOR_A_ROUTE: usize = 11;

pub(crate) fn strategies<P: Shuffling>(describe: Describe<P>) -> Describe<P> {
    let by = |method| {
        move |one: &P, job: &mut Job<P>| {
            one.space(job.question(), &|| job.go_on())?.answer(method, job, P::solution)
        }
    };
    describe
        .question(Question::Explore)
        .value_unit(|_| "moves")
        .strategy(
            "compact",
            "Keeps two bits a state, and moves 120 states at a time",
            by(Method::Compact),
        )
        .work(|_, _| Work::Table)
        .suits(|one, question| question == Question::Explore || one.vehicles() <= MOST_FOR_A_ROUTE)
        .strategy("bfs", "Keeps the states that it has reached in hash tables", by(Method::Bfs))
        .work(|_, _| Work::Indivisible)
        .strategy("petgraph", "Builds the whole graph: the reference", by(Method::Petgraph))
        .work(|_, _| Work::Indivisible)
        .export("dot", |one, _| {
            dot(&one
                .space(Question::Solve, &|| Ok(()))
                .or_else(|_| one.space(Question::Explore, &|| Ok(())))?)
        })
}
