//! Runs a backtracking search on many threads, with the result of running it on one.
//!
//! The search is cut into [units](mod@unit). A worker replays a unit's path, searches until its
//! [budget] ends, and returns what it found and where it paused. The [scheduler] hands the units out.
//! The [frontier] holds those left and the totals so far. Its [state] goes into the run's [journal],
//! and that is all that resuming and merging need. A [shard filter](shard_filter) confines a search
//! to one shard's share.
//!
//! Naming nodes by their paths and rebuilding them by replay is the recomputation of Schulte (1999).

mod budget;
mod controls;
mod cursor;
mod erasure;
mod estimate;
mod frontier;
mod heat;
mod journal;
mod journalled;
mod limits;
mod pool;
mod probe;
mod rounds;
mod scheduler;
mod search;
mod shard_depth;
mod shard_filter;
mod splitmix;
mod spot_checks;
mod state;
#[cfg(test)]
mod tests;
mod time_left;
mod tree;
mod unit;
mod walk;

pub(crate) use self::controls::Controls;
pub use self::controls::{Cancel, Progress};
pub use self::cursor::Branch;
pub use self::erasure::{AnySolution, Eraser};
pub(crate) use self::estimate::Estimate;
pub(crate) use self::frontier::{MOST_KEPT, MOST_KEPT_BYTES, Totals};
pub use self::heat::Heat;
pub(crate) use self::journal::{Journal, Pending, Receipt, SavedTable, Shards};
pub(crate) use self::journalled::{Driver, Hooks, Sharing};
pub(crate) use self::limits::Limits;
pub(crate) use self::rounds::Rounds;
pub(crate) use self::search::{Classifier, Found, Order, Search};
pub use self::splitmix::SplitMix64;
pub(crate) use self::spot_checks::SpotChecks;
pub(crate) use self::state::State;
pub(crate) use self::tree::{Tree, TypedTree};
pub use self::walk::{Tally, Walk};
