//! The three searches, and how one of them answers a job.

use alcuin_core::{Describe, Job, Problem, Question, Result, Walk, Work, ensure};

use crate::dot::dot;
use crate::routes::Routes;
use crate::search::{Aim, Outcome, Search};
use crate::space::StateSpace;
use crate::{bfs, compact, reference};

/// A way to search a [`StateSpace`]. A strategy that calls one is [`Work::Indivisible`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Goes outwards in order of cost, on all threads, with the states in hash tables.
    Bfs,
    /// Keeps two bits for each rank.
    Compact,
    /// Builds the whole graph and runs petgraph's algorithms: the reference for the others.
    Petgraph,
}

impl Method {
    /// Answers a job's question. `solution` makes a solution of a route, and its
    /// [value](Problem::value), which is to be least, must be the route's cost.
    ///
    /// An impossible instance gets the fact `states`, the number that can be reached; in a space of
    /// classes, the fact `classes`.
    pub fn answer<S: StateSpace, P: Problem>(
        self,
        space: &S,
        job: &mut Job<P>,
        solution: impl Fn(&[S::Move]) -> P::Solution + Sync,
    ) -> Result<()> {
        self.answer_with(space, job, |walk, route| walk.found(|| solution(route)))
    }

    /// Like [`answer`](Self::answer), for a space of classes, in which a route may stand for many
    /// solutions. `report` gives those to the walk.
    pub fn answer_with<S: StateSpace, P: Problem>(
        self,
        space: &S,
        job: &mut Job<P>,
        report: impl Fn(&mut Walk<P::Solution>, &[S::Move]) + Sync,
    ) -> Result<()> {
        answer(space, job, &|search| self.search(space, search), &report)
    }

    /// Whether a goal can be reached. Nothing is claimed.
    pub fn reaches<S: StateSpace, P: Problem>(self, space: &S, job: &mut Job<P>) -> Result<bool> {
        job.indivisible()?;
        let mut search = Search::new(job, Aim::Decide, has_classes(space), false);
        self.search(space, &mut search).map(|distances| distances.is_some())
    }

    pub(crate) fn search<S: StateSpace>(self, space: &S, search: &mut Search) -> Outcome<S::State> {
        match self {
            Self::Bfs => bfs::search(space, search),
            Self::Compact => compact::search(space, search),
            Self::Petgraph => reference::search(space, search),
        }
    }
}

fn has_classes(space: &impl StateSpace) -> bool {
    space.members(&space.start()).is_some()
}

type Report<'a, T, M> = &'a (dyn Fn(&mut Walk<T>, &[M]) + Sync);

pub(crate) fn answer<S: StateSpace, P: Problem>(
    space: &S,
    job: &mut Job<P>,
    method: &dyn Fn(&mut Search) -> Outcome<S::State>,
    report: Report<P::Solution, S::Move>,
) -> Result<()> {
    job.indivisible()?;
    let aim = match job.question() {
        Question::Explore => Aim::Explore,
        Question::Solve => Aim::OneRoute,
        _ => Aim::AllRoutes,
    };
    let (has_classes, counts_classes) = (has_classes(space), !job.up_to().is_empty());
    ensure!(
        aim != Aim::Explore || has_classes || !counts_classes,
        "this strategy cannot explore up to an equivalence"
    );
    let mut search = Search::new(job, aim, has_classes, counts_classes);
    let outcome = method(&mut search);
    search.conclude(outcome.as_ref().ok().map(Option::is_some));
    let Some(distances) = outcome? else { return Ok(()) };
    let (routes, labels) = Routes::new(space, distances, job)?;
    let ways = |node, edge: usize| space.ways(&labels.states[node], &labels.moves[edge]);
    routes.answer(job, has_classes, &ways, &|walk, edges| report(walk, &labels.route(edges)))
}

mod sealed {
    pub trait Sealed {}
    impl<P: alcuin_core::Problem> Sealed for alcuin_core::Describe<P> {}
}

/// Gives [`Describe`] the method [`graph`](Self::graph).
pub trait Graph<P: Problem>: sealed::Sealed {
    /// Adds the strategies `bfs` and `petgraph`, the question `explore` and the export `dot`.
    /// `space` makes an instance's state space, and `solution` a solution of a route through it.
    #[must_use]
    fn graph<S: StateSpace + 'static>(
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
}
