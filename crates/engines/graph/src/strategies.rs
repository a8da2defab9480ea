//! The strategies that a state space gives its problem.

use alcuin_core::{Describe, Job, Problem, Question, Result, Work};

use crate::dot::dot;
use crate::informed::{AStar, IdaStar};
use crate::method::Method;
use crate::space::StateSpace;

mod sealed {
    pub trait Sealed {}
    impl<P: alcuin_core::Problem> Sealed for alcuin_core::Describe<P> {}
}

/// Gives [`Describe`] the strategies of a [`StateSpace`].
pub trait Graph<P: Problem>: sealed::Sealed {
    /// Adds the strategies `bfs` and `petgraph`, the question `explore` and the export `dot`.
    /// `space` makes an instance's state space, and `solution` a solution of a route through it.
    #[must_use]
    fn graph<S: StateSpace + 'static>(
        self,
        space: fn(&P) -> Result<S>,
        solution: fn(&P, &[S::Move]) -> P::Solution,
    ) -> Self;

    /// Adds `a-star` and `ida-star`, for a space that has a [heuristic](StateSpace::heuristic). Call it
    /// before [`graph`](Self::graph) to make `a-star` the default.
    #[must_use]
    fn heuristic_search<S: StateSpace + 'static>(
        self,
        space: fn(&P) -> Result<S>,
        solution: fn(&P, &[S::Move]) -> P::Solution,
    ) -> Self;
}

impl<P: Problem> Graph<P> for Describe<P> {
    fn graph<S: StateSpace + 'static>(
        self,
        space: fn(&P) -> Result<S>,
        solution: fn(&P, &[S::Move]) -> P::Solution,
    ) -> Self {
        let by = |method: Method| {
            move |problem: &P, job: &mut Job<P>| {
                method.answer(&space(problem)?, job, |route| solution(problem, route))
            }
        };
        self.question(Question::Explore)
            .strategy("bfs", "Goes outwards in order of cost, on all threads", by(Method::Bfs))
            .work(|_, _| Work::Indivisible)
            .strategy("petgraph", "Builds the whole graph: the reference", by(Method::Petgraph))
            .work(|_, _| Work::Indivisible)
            .export("dot", move |problem, _| dot(&space(problem)?))
    }

    fn heuristic_search<S: StateSpace + 'static>(
        self,
        space: fn(&P) -> Result<S>,
        solution: fn(&P, &[S::Move]) -> P::Solution,
    ) -> Self {
        let seeks = |_: &P, question| question != Question::Explore;
        self.strategy("a-star", "Expands the most promising state first", move |problem, job| {
            AStar::new(&space(problem)?).answer(job, |route| solution(problem, route))
        })
        .serves("all but explore", seeks)
        .work(|_, _| Work::Indivisible)
        .strategy("ida-star", "Goes depth first, under a rising bound", move |problem, job| {
            IdaStar::new(&space(problem)?).answer(job, |route| solution(problem, route))
        })
        .serves("all but explore", seeks)
    }
}
