//! Sharing one long search after another, in rounds.
//!
//! Shards cannot tell each other of a find, so all but the finder would search their whole shares, long past
//! the place where a single run stops. In a round each works for only so long. The merge then takes the earliest
//! find, if no shard has paused before it; otherwise the next round starts from the earliest pause. So every
//! search gives what it gives in a single run, and time decides only how many rounds that takes.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A merge searches on by itself for this part of a round, so that short searches need none.
const MERGES_PART: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rounds {
    /// How often a merge has handed over to shards.
    pub(crate) number: u32,
    /// The search at which it last did, from 0.
    pub(crate) search: Option<usize>,
    least_milliseconds: u32,
    milliseconds: u32,
    /// One run has taken the work over, and goes on to the end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) are_over: bool,
}

impl Rounds {
    pub(crate) fn new(least: Duration) -> Self {
        let milliseconds = u32::try_from(least.as_millis()).unwrap_or(u32::MAX).max(1);
        let least_milliseconds = milliseconds;
        Self { number: 0, search: None, least_milliseconds, milliseconds, are_over: false }
    }

    pub(super) fn of_a_shard(self) -> Duration {
        Duration::from_millis(self.milliseconds.into())
    }

    pub(super) fn of_a_merge(self) -> Duration {
        self.of_a_shard() / MERGES_PART
    }

    /// Rounds grow while a search lasts, so they are few, and what is done past a find is a bounded part of it.
    pub(super) fn adapt(&mut self, has_ended: bool) {
        self.milliseconds = match has_ended {
            true => (self.milliseconds / 3).max(self.least_milliseconds),
            false => self.milliseconds.saturating_add(self.milliseconds.div_ceil(3)),
        };
    }
}
