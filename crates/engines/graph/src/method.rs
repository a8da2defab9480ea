//! The searches that go outwards from the start, and how one of them answers a job.

use alcuin_core::{Job, Problem, Result, Walk, ensure};

use crate::compact::RankedInRows;
use crate::routes::Routes;
use crate::search::{Aim, Outcome, Search};
use crate::space::StateSpace;
use crate::{bfs, compact, reference};

/// A way to search a [`StateSpace`]. A strategy that calls one is
/// [`Indivisible`](alcuin_core::Work::Indivisible), or with `Compact` a [`Table`](alcuin_core::Work::Table).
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
        self.declare(job)?;
        answer(space, job, &|search| self.search(space, search), &report, &|_, _| Ok(()))
    }

    pub(crate) fn declare<P: Problem>(self, job: &mut Job<P>) -> Result<()> {
        if self == Self::Compact { job.one_table() } else { job.indivisible() }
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

/// As [`Method::answer`] for [`Method::Compact`], a row of states at a time.
pub fn compact_in_rows<S: RankedInRows, P: Problem>(
    space: &S,
    job: &mut Job<P>,
    solution: impl Fn(&[S::Move]) -> P::Solution + Sync,
) -> Result<()> {
    job.one_table()?;
    let report = |walk: &mut Walk<_>, route: &[S::Move]| walk.found(|| solution(route));
    answer(space, job, &|search| compact::search_rows(space, search), &report, &|_, _| Ok(()))
}

pub(crate) fn has_classes(space: &impl StateSpace) -> bool {
    space.members(&space.start()).is_some()
}

pub(crate) type Report<'a, T, M> = &'a (dyn Fn(&mut Walk<T>, &[M]) + Sync);

/// `check` gets each state of the cheapest routes, with the cost that is left from it.
pub(crate) fn answer<S: StateSpace, P: Problem>(
    space: &S,
    job: &mut Job<P>,
    method: &dyn Fn(&mut Search) -> Outcome<S::State>,
    report: Report<P::Solution, S::Move>,
    check: &dyn Fn(&S::State, u64) -> Result<()>,
) -> Result<()> {
    let aim = Aim::of(job.question());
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
    let cost = |edge: usize| space.cost(&labels.moves[edge]);
    routes.each_node(&cost, &|node, left| check(&labels.states[node], left))?;
    let ways = |node, edge: usize| space.ways(&labels.states[node], &labels.moves[edge]);
    routes.answer(job, has_classes, &ways, &|walk, edges| report(walk, &labels.route(edges)))
}
