//! One search, what is wanted of it, and the running of one unit of it.

use std::time::Duration;

use num_bigint::BigUint;

use super::budget::Budget;
use super::cursor::Cursor;
use super::shard_filter::{Place, ShardFilter};
use super::spot_checks::SpotChecks;
use super::tree::{AddTally, Tree};
use super::unit::{Fork, Unit};
use super::walk::{RawWalk, Then};
use crate::erased::Solution;
use crate::error::Result;
use crate::json::Json;

/// What one unit may find before it pauses, by [`Found::weight`].
pub(super) const BATCH_WEIGHT: usize = 1 << 20;

/// A solution, with the line that will be printed for it, if any.
pub(crate) struct Found {
    pub(crate) solution: Solution,
    pub(crate) line: String,
    /// The size of its class, or 0 if no classes are counted.
    pub(crate) members: BigUint,
    /// It is empty unless the search is shared.
    pub(crate) place: Place,
}

impl Found {
    /// Roughly its bytes.
    pub(super) fn weight(&self) -> usize {
        256 + 2 * self.line.len()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// The whole tree must be searched, so its parts may be taken in any order.
    Any,
    /// The search ends with its quota, so early parts come first.
    Search,
}

/// Steps, solutions and seconds.
pub(crate) type Sizes = [f64; 3];

/// What came of running one unit.
pub(super) struct Findings<'a> {
    pub(super) found: Vec<Found>,
    pub(super) count: u128,
    pub(super) members: BigUint,
    pub(super) steps: u64,
    pub(super) shape: u64,
    pub(super) add_tally: AddTally<'a>,
    /// Without its replay.
    pub(super) time: Duration,
    pub(super) pause: Option<Vec<Fork>>,
}

impl Findings<'_> {
    pub(super) fn sizes(&self) -> Sizes {
        [self.steps as f64, self.count as f64, self.time.as_secs_f64()]
    }
}

/// The size of a checked solution's class, if the solution is the one that stands for it.
pub(crate) type Classifier = dyn Fn(&Solution) -> Option<BigUint> + Send + Sync;

type Look<'a, A, R> = &'a (dyn Fn(&A) -> Result<R> + Sync);

/// Solutions are checked, sifted and given their lines on the thread that found them.
pub(crate) struct Search<'a> {
    pub(crate) tree: &'a dyn Tree,
    /// Reads a saved solution.
    pub(crate) parse: Look<'a, Json, Solution>,
    pub(crate) check: Look<'a, Solution, ()>,
    /// Chooses what is checked of the solutions that are only counted. A classifier has them all checked.
    pub(crate) spot_checks: Option<SpotChecks>,
    pub(crate) classifier: Option<&'a Classifier>,
    pub(crate) line: Option<Look<'a, Solution, String>>,
    /// How many of the first solutions are wanted.
    pub(crate) quota: u64,
    pub(crate) order: Order,
}

impl<'a> Search<'a> {
    /// A search for things that have no checker, and are held as their JSON.
    pub(crate) fn unchecked(tree: &'a dyn Tree, quota: u64, order: Order) -> Self {
        let (parse, check) = (&|json: &Json| Ok(Solution::new(json.clone())), &|_: &_| Ok(()));
        Self { tree, parse, check, spot_checks: None, classifier: None, line: None, quota, order }
    }

    pub(super) fn explore(
        &self,
        unit: &Unit,
        quota: u64,
        budget: Budget,
        mut filter: Option<&mut ShardFilter>,
    ) -> Result<Findings<'a>> {
        let (mut found, mut weight, mut all_members) = (Vec::new(), 0, BigUint::ZERO);
        let spot_checks = self.spot_checks.as_ref();
        let first_gap = spot_checks.map_or(u64::MAX, SpotChecks::first_gap);
        let mut take = |solution: Result<Solution>, place| {
            let solution = solution?;
            if let Some(spot_checks) = spot_checks
                && found.len() as u64 == quota
            {
                let (checked, gap) = spot_checks.time(|| (self.check)(&solution));
                return checked.map(|()| Then::PassOver(gap));
            }
            (self.check)(&solution)?;
            let members = self.classifier.map_or(Some(BigUint::ZERO), |size| size(&solution));
            let Some(members) = members else { return Ok(Then::Skip) };
            all_members += &members;
            if (found.len() as u64) < quota {
                let line = self.line.map_or(Ok(String::new()), |line| line(&solution))?;
                let solution = Found { solution, line, members, place };
                weight += solution.weight();
                found.push(solution);
            }
            Ok(match (found.len() as u64 == quota, self.order) {
                (true, Order::Any) if self.classifier.is_none() => Then::PassOver(first_gap),
                (true, Order::Search) => Then::Finish,
                _ if weight >= BATCH_WEIGHT => Then::Pause,
                _ => Then::GoOn,
            })
        };
        let mut refusal = Ok(());
        let mut keep = |solution, place| {
            take(solution, place).unwrap_or_else(|error| {
                refusal = Err(error);
                Then::Finish
            })
        };
        let walk = RawWalk {
            cursor: Cursor::new(unit, budget, filter.as_deref_mut()),
            count: 0,
            gap: if quota > 0 || self.classifier.is_some() { 0 } else { first_gap },
            keep: Some(&mut keep),
        };
        let (RawWalk { cursor, count, .. }, add_tally) = self.tree.explore(walk);
        let (steps, time, pause) = cursor.close()?;
        let (members, shape) = (all_members, filter.map_or(0, |filter| filter.shape));
        refusal.map(|()| Findings { found, count, members, steps, shape, add_tally, time, pause })
    }
}
