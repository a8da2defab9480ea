//! A heuristic that is made better as a search proves to be long.

use alcuin_core::{Job, Result};

/// Gets a space, and about how many steps of IDA* the search is now expected to take. If a better
/// heuristic would repay its making, it returns the same space with that. It may not look at a clock or at
/// the free memory, since a search must be the same whenever it is run.
pub type Refine<'a, S, P> = &'a dyn Fn(&S, u64, &mut Job<P>) -> Result<Option<S>>;
