//! The strategy `memo`: AND/OR search with remembered subproblems (Dechter and Mateescu, 2007).
//!
//! Decisions are made in a fixed [forest]. What is left below one of them depends on the few items that
//! earlier options share with later ones. A [plan] packs the states of those into a key, so a step is
//! a few operations on words, and equal keys are equal subproblems. Sibling subtrees share nothing, so
//! their counts multiply.

mod evaluate;
mod forest;
mod plan;

use alcuin_core::{AnySolution, BigUint, Result, Walk};

use self::evaluate::Evaluator;
pub(crate) use self::evaluate::Goal;
use self::evaluate::Value;
pub(crate) use self::forest::{Decision, Forest};
use self::plan::Plan;
use crate::incidence::Incidence;

type GoOn<'a> = &'a dyn Fn() -> Result<()>;

/// What is remembered stays from one call to the next.
pub(crate) trait Memo: Send + Sync {
    /// The value of the whole problem, unless it takes more than so many further steps.
    fn value(&self, goal: Goal, steps: u64, go_on: GoOn) -> Result<Option<Value>>;
    /// The cover of this rank. With the goal [`Goal::Any`], the rank is 0 and there is a cover.
    fn cover(&self, goal: Goal, rank: &BigUint, go_on: GoOn) -> Result<Vec<u32>>;
    /// Counts the covers on the driver. The problem has no objective.
    fn count(&self, walk: &mut Walk<AnySolution, BigUint>);
    /// The steps so far, and the lookups that found a subproblem.
    fn steps_and_hits(&self) -> [u64; 2];
}

/// `ceiling` is the most that a cover may cost. Without one, only the cheapest covers count.
pub(crate) fn memo(
    incidence: &Incidence,
    forest: &Forest,
    ceiling: Option<i64>,
    bytes: u64,
) -> Box<dyn Memo> {
    let plan = Plan::new(incidence, forest, ceiling);
    // The rest is for the plan, and for what the allocator keeps.
    let bytes = bytes.saturating_sub(forest.plan_bytes()) / 4 * 3;
    match plan.words {
        1 => Box::new(Evaluator::<[u64; 1]>::new(plan, bytes)),
        2 => Box::new(Evaluator::<[u64; 2]>::new(plan, bytes)),
        4 => Box::new(Evaluator::<[u64; 4]>::new(plan, bytes)),
        _ => Box::new(Evaluator::<Box<[u64]>>::new(plan, bytes)),
    }
}
