//! Iterative-deepening A* (Korf, 1985): one search on the driver for each bound. The next bound is the least
//! estimate that the last cut off, so the first route that is found is a cheapest one.

use std::ops::ControlFlow;

use alcuin_core::{Evidence, Job, Problem, Question, Result, Tally, ensure};

use super::audit::{audit, check, has_route};
use super::beam;
use super::descent::{Cutoffs, Descent, Route};
use super::refine::Refine;
use crate::method::has_classes;
use crate::space::StateSpace;

/// An iteration of so many steps is long. Before the first that is expected to be, a beam search looks for
/// an upper bound, and shards start to share the work.
const LONG: u64 = 1 << 25;
/// The same for the shards of the conformance test.
const LONG_IN_AN_AUDIT: u64 = 1 << 6;
/// Before an iteration of more steps, up to a long one, a beam search tries to make it needless.
const SHORT: u64 = 1 << 18;
/// An iteration is taken to be at most so many times as long as the last.
const MOST_GROWTH: u64 = 32;
/// A space of up to so many states is seen to have no route.
const MOST_EXHAUSTED: u64 = 1 << 20;

/// A [tree search](alcuin_core::Work::TreeSearch) for the cheapest routes that needs hardly any memory. It
/// suits a space in which few routes lead to each state.
///
/// If there is no route it ends only if the space has under a million states, or no cycles.
pub struct IdaStar<'a, S, P: Problem> {
    space: &'a S,
    refine: Option<Refine<'a, S, P>>,
    stride: u64,
    has_route: bool,
}

type Solution<'a, S, P> =
    &'a (dyn Fn(&[<S as StateSpace>::Move]) -> <P as Problem>::Solution + Sync);

impl<'a, S: StateSpace, P: Problem> IdaStar<'a, S, P> {
    /// The search of a space.
    pub fn new(space: &'a S) -> Self {
        Self { space, refine: None, stride: 1, has_route: false }
    }

    /// Asks for a better heuristic before each iteration.
    #[must_use]
    pub fn refined(self, refine: Refine<'a, S, P>) -> Self {
        Self { refine: Some(refine), ..self }
    }

    /// Says that there is a route, so that no time is spent on showing that there is none.
    #[must_use]
    pub fn has_route(self, has_route: bool) -> Self {
        Self { has_route, ..self }
    }

    /// Says that every route's cost, and every estimate, is as even or odd as the start's heuristic. Shards
    /// then try only every other bound.
    #[must_use]
    pub fn keeps_parity(self) -> Self {
        Self { stride: 2, ..self }
    }

    /// As [`Method::answer`](crate::Method::answer).
    pub fn answer(
        self,
        job: &mut Job<P>,
        solution: impl Fn(&[S::Move]) -> P::Solution + Sync,
    ) -> Result<()> {
        let question = job.question();
        ensure!(question != Question::Explore, "ida-star cannot explore");
        ensure!(
            question == Question::Solve || !has_classes(self.space),
            "ida-star cannot count or list in a space of classes"
        );
        let mut refined = None;
        match self.optimum(&mut refined, job, &solution)? {
            None => job.impossible(Evidence::Search),
            Some(_) if question == Question::Solve => {}
            Some(cost) => job.search(|walk| {
                Descent::new(refined.as_ref().unwrap_or(self.space), cost).run(
                    walk,
                    true,
                    |(), _| {},
                    &|walk, route| walk.found(|| solution(&route.moves())),
                );
            })?,
        }
        Ok(())
    }

    /// The least cost of a route, which the job has been given.
    fn optimum(
        &self,
        refined: &mut Option<S>,
        job: &mut Job<P>,
        solution: Solution<S, P>,
    ) -> Result<Option<u64>> {
        let is_dealt = job.is_shared() && job.question() == Question::Solve;
        let long = if is_dealt && job.is_audited() { LONG_IN_AN_AUDIT } else { LONG };
        let mut bound = self.space.heuristic(&self.space.start());
        let (mut pace, mut upper, mut is_long) = (Pace::default(), None, false);
        let (mut is_in_doubt, mut next_doubt) = (!self.has_route, 0);
        if job.is_audited() {
            audit(self.space, job)?;
        }
        loop {
            let space = refined.as_ref().unwrap_or(self.space);
            job.bound(bound as i64, Evidence::Search);
            if !is_long && pace.expected() >= SHORT.min(long) {
                let route = beam::search(space, job, pace.expected().min(long), bound, bound)?;
                upper = route.map(|route| witness(space, route, job, solution)).transpose()?;
            }
            if upper != Some(bound)
                && let Some(better) = self.better(space, pace.expected(), job)?
            {
                pace.is_settled = false;
                *refined = Some(better);
            }
            let space = refined.as_ref().unwrap_or(self.space);
            if !is_long && upper.is_none() && pace.is_settled && pace.expected() >= long {
                is_long = true;
                let route = beam::search(space, job, 4 * long, bound, u64::MAX / 2)?;
                upper = route.map(|route| witness(space, route, job, solution)).transpose()?;
            }
            if upper.is_some_and(|upper| upper <= bound) {
                return Ok(upper);
            } else if is_long && is_dealt {
                return self.dealt_out(space, (bound, upper), &pace, job, solution);
            }
            let cutoffs = match iteration(space, bound, job)? {
                ControlFlow::Break(route) => return witness(space, route, job, solution).map(Some),
                ControlFlow::Continue(cutoffs) => cutoffs,
            };
            pace.note(cutoffs.steps);
            if is_in_doubt && upper.is_none() && cutoffs.steps >= next_doubt {
                let most = cutoffs.steps.clamp(1 << 10, MOST_EXHAUSTED);
                match has_route(space, job, most as usize)? {
                    (Some(false), states) => {
                        job.fact(if has_classes(space) { "classes" } else { "states" }, states);
                        return Ok(None);
                    }
                    (known, _) => is_in_doubt = known.is_none() && most < MOST_EXHAUSTED,
                }
                next_doubt = 4 * cutoffs.steps;
            }
            let Some(least) = cutoffs.least else { return Ok(None) };
            bound = least.min(upper.unwrap_or(least));
        }
    }

    fn better(&self, space: &S, steps: u64, job: &mut Job<P>) -> Result<Option<S>> {
        let better = self.refine.map_or(Ok(None), |refine| refine(space, steps, job))?;
        if let Some(better) = better.as_ref().filter(|_| job.is_audited()) {
            audit(better, job)?;
        }
        Ok(better)
    }

    /// Shards deal out only one search, so this one holds all the iterations below the upper bound. Without
    /// one it is the next iteration, and the merge does any others.
    fn dealt_out(
        &self,
        space: &S,
        (mut lower, upper): (u64, Option<u64>),
        pace: &Pace,
        job: &mut Job<P>,
        solution: Solution<S, P>,
    ) -> Result<Option<u64>> {
        let better = self.better(space, pace.expected().saturating_mul(pace.growth), job)?;
        let space = better.as_ref().unwrap_or(space);
        while Some(lower) != upper {
            let end = upper.unwrap_or(lower + self.stride);
            let bounds = (lower..end).step_by(self.stride as usize);
            let found = job.first(|walk| {
                for bound in bounds.clone() {
                    walk.child(|walk| {
                        Descent::new(space, bound).run(walk, false, |(), _| {}, &|walk, route| {
                            walk.found(|| (bound, route.path()));
                        });
                    });
                }
            })?;
            lower = found.as_ref().map_or(end, |&(bound, _)| bound);
            job.bound(lower as i64, Evidence::Search);
            if let Some((bound, path)) = found {
                let route = Descent::new(space, bound).follow(&path)?;
                return witness(space, route, job, solution).map(Some);
            }
        }
        Ok(upper)
    }
}

/// How fast the iterations grow.
#[derive(Default)]
struct Pace {
    last: u64,
    growth: u64,
    /// Whether the last iteration had the present heuristic.
    is_settled: bool,
}

impl Pace {
    fn note(&mut self, steps: u64) {
        if self.is_settled || self.growth == 0 {
            self.growth = steps.div_ceil(self.last.max(1)).clamp(1, MOST_GROWTH);
        }
        (self.last, self.is_settled) = (steps, true);
    }

    /// The steps of the next iteration.
    fn expected(&self) -> u64 {
        self.last.saturating_mul(self.growth)
    }
}

fn iteration<S: StateSpace, P: Problem>(
    space: &S,
    bound: u64,
    job: &mut Job<P>,
) -> Result<ControlFlow<Route<S>, Cutoffs>> {
    let ending = job.first_or_tally(|walk| {
        Descent::new(space, bound)
            .run(walk, false, Cutoffs::merge, &|walk, route| walk.found(|| route.path()));
    })?;
    Ok(match ending {
        ControlFlow::Break(path) => ControlFlow::Break(Descent::new(space, bound).follow(&path)?),
        ControlFlow::Continue(cutoffs) => ControlFlow::Continue(cutoffs),
    })
}

/// Holds the heuristic against a route, gives that to the job, and returns its cost.
fn witness<S: StateSpace, P: Problem>(
    space: &S,
    route: Route<S>,
    job: &mut Job<P>,
    solution: Solution<S, P>,
) -> Result<u64> {
    let mut cost = 0;
    for (step, state) in route.iter().rev() {
        check(space, state, cost)?;
        cost += u64::from(space.cost(step));
    }
    check(space, &space.start(), cost)?;
    job.witness(solution(&Vec::from_iter(route.into_iter().map(|(step, _)| step))))?;
    Ok(cost)
}
