//! The trials by which the default strategy is chosen.
//!
//! They go in rounds, each three times as long as the last. In a round the trees of backtracking are
//! estimated, and the methods that no estimate can judge get a turn at the problem itself. The race ends
//! when a method finishes, or when a tree is so small that another round would be a large share of it.
//! All is measured in [work](crate::backtrack::Sets::work), so every machine, shard and resume chooses alike.

mod memo_trial;
mod orbits_trial;
mod outcome;
mod race;
mod sprint;
mod tree;

pub(crate) use self::outcome::{Method, Settled, Winner};
pub(crate) use self::race::{WARM_UP, race};
