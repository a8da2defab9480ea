//! The three searches, and how one of them answers a job.

use alcuin_core::{Describe, Job, Problem, Question, Result, Walk, ensure};

use crate::routes::Routes;
use crate::survey::{Aim, Corridor, Survey};
use crate::{StateSpace, bfs, compact, dot, reference};

/// A way to search a [`StateSpace`].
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
        answer(space, job, |survey| self.search(survey), report)
    }

    /// Whether a goal can be reached. Nothing is claimed.
    pub fn reaches<S: StateSpace, P: Problem>(self, space: &S, job: &mut Job<P>) -> Result<bool> {
        let mut survey = Survey { aim: Aim::Decide, ..Survey::new(space, job)? };
        self.search(&mut survey).map(|corridor| corridor.is_some())
    }

    fn search<S: StateSpace, P: Problem>(
        self,
        survey: &mut Survey<S, P>,
    ) -> Result<Option<Corridor<S>>> {
        match self {
            Self::Bfs => bfs::search(survey),
            Self::Compact => compact::search(survey),
            Self::Petgraph => reference::search(survey),
        }
    }
}

pub(crate) fn answer<S: StateSpace, P: Problem>(
    space: &S,
    job: &mut Job<P>,
    search: impl FnOnce(&mut Survey<S, P>) -> Result<Option<Corridor<S>>>,
    report: impl Fn(&mut Walk<P::Solution>, &[S::Move]) + Sync,
) -> Result<()> {
    let mut survey = Survey::new(space, job)?;
    let has_classes = survey.has_classes();
    ensure!(
        survey.aim != Aim::Explore || has_classes || survey.job.up_to().is_empty(),
        "this strategy cannot explore up to an equivalence"
    );
    let ending = search(&mut survey);
    match survey.close(ending)? {
        Some(corridor) => Routes::new(space, corridor, job)?.answer(job, has_classes, report),
        None => Ok(()),
    }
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
            .strategy("petgraph", "Builds the whole graph: the reference", by(Method::Petgraph))
            .export("dot", move |problem, _| dot(&space(problem)?))
    }
}
