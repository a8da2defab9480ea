//! The least of many keys, of which only a few change between one asking and the next.
//!
//! Without this, a search as deep as it has items would take time quadratic in them.

use std::ops::Range;

/// Keys are looked at this many at a time.
const HEAT: usize = 16;

#[derive(Clone)]
pub(super) struct Tournament {
    keys: usize,
    /// A binary tree from place 1, whose second half holds the winners of the heats.
    winners: Vec<u64>,
    is_stale: Vec<bool>,
    stale: Vec<usize>,
}

impl Tournament {
    pub(super) fn new(keys: usize) -> Self {
        let heats = keys.div_ceil(HEAT);
        Self {
            keys,
            winners: vec![u64::MAX; 2 * heats],
            is_stale: vec![true; heats],
            stale: (0..heats).collect(),
        }
    }

    /// Notes that a key has changed. One that is not in the tournament does no harm.
    #[inline(always)]
    pub(super) fn touch(&mut self, key: usize) {
        if let Some(is_stale @ false) = self.is_stale.get_mut(key / HEAT) {
            *is_stale = true;
            self.stale.push(key / HEAT);
        }
    }

    /// The least key, given a way to find the least in a range.
    pub(super) fn winner(&mut self, least: impl Fn(Range<usize>) -> u64) -> u64 {
        for heat in self.stale.drain(..) {
            self.is_stale[heat] = false;
            let mut place = self.is_stale.len() + heat;
            let mut winner = least(heat * HEAT..self.keys.min((heat + 1) * HEAT));
            while place > 0 && self.winners[place] != winner {
                self.winners[place] = winner;
                winner = winner.min(self.winners[place ^ 1]);
                place /= 2;
            }
        }
        self.winners[1]
    }
}
