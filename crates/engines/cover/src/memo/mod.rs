//! The strategy `memo`: AND/OR search with remembered subproblems (Dechter and Mateescu, 2007).
//!
//! Decisions are made in a fixed [forest]. What is left below one of them depends on the few items that
//! earlier options share with later ones. A [plan] packs the states of those into a key, so a step is
//! a few operations on words, and equal keys are equal subproblems. Sibling subtrees share nothing, so
//! their counts multiply.

mod evaluate;
mod forest;
mod plan;

use self::evaluate::Evaluator;
pub(crate) use self::evaluate::{Goal, Memo};
pub(crate) use self::forest::{Decision, Forest};
use self::plan::Plan;
use crate::incidence::Incidence;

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
