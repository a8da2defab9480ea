//! The turns of `orbits`: it looks for symmetry, and then grows its seeds.

use std::sync::Arc;

use alcuin_core::{Result, Trials};

use crate::incidence::Incidence;
use crate::orbits::{Merging, Seeds, Symmetry, one_thread};

/// Looking for symmetry may take this share of what the search would.
const SHARE_OF_LOOKING: f64 = 0.02;

pub(super) enum OrbitsTrial {
    Unknown,
    Over,
    Growing(Box<Seeds>),
}

impl OrbitsTrial {
    /// Gives the most work that it seems to need, where plain backtracking needs `rival`.
    pub(super) fn turn(
        &mut self,
        incidence: &Arc<Incidence>,
        work: u64,
        rival: f64,
        trials: &Trials,
    ) -> Result<f64> {
        let go_on = &trials.limits();
        if trials.question().lists() || incidence.has_repeats || !rival.is_finite() {
            return Ok(f64::INFINITY);
        } else if let Self::Unknown = self {
            let allowed = (rival * SHARE_OF_LOOKING).min(10.0 * work as f64) as u64;
            *self = match Symmetry::within(incidence, allowed, go_on)? {
                Some(symmetry) if symmetry.order == 1_u8.into() => Self::Over,
                Some(symmetry) => Self::Growing(
                    Seeds::begin(incidence, &symmetry.into(), Merging::Subproblems, go_on)?.into(),
                ),
                None => Self::Unknown,
            };
        }
        let Self::Growing(seeds) = self else { return Ok(f64::INFINITY) };
        // The more that it has saved so far, the longer its turn.
        let share = libm::log2(rival / seeds.work_left).clamp(1.0, 16.0) as u64;
        seeds.grow(seeds.work() + share * work, &one_thread, go_on)?;
        Ok(seeds.work_left)
    }

    /// Its seeds, if they leave clearly less work than `rival`.
    pub(super) fn take_seeds(&mut self, rival: f64) -> Option<Box<Seeds>> {
        match std::mem::replace(self, Self::Over) {
            Self::Growing(seeds) if seeds.is_of_use() && seeds.work_left < 0.9 * rival => {
                Some(seeds)
            }
            _ => None,
        }
    }
}
