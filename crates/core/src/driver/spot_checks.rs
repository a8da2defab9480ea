//! Which of the solutions that a count passes are built and checked.
//!
//! The first few always are. After those, a seeded generator draws the gap to the next, and the mean gap
//! doubles or halves so that the checks keep to their share of the time.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::controls::Controls;
use super::splitmix::SplitMix64;

const ALWAYS_CHECKED: u64 = 16;
/// A search works so many times as long as it checks.
const WORK_PER_CHECK: u32 = 100;
const WIDEST_GAP: u64 = 1 << 40;

pub(crate) struct SpotChecks {
    /// Without one, every solution is checked.
    pace: Option<Mutex<Pace>>,
}

struct Pace {
    started: Instant,
    checked: u64,
    spent: Duration,
    mean_gap: u64,
    random: SplitMix64,
}

impl SpotChecks {
    pub(crate) fn new(controls: &Controls) -> Self {
        let (started, random) = (Instant::now(), SplitMix64(controls.seed));
        let pace = Pace { started, checked: 0, spent: Duration::ZERO, mean_gap: 0, random };
        Self { pace: (!controls.checks_all).then(|| pace.into()) }
    }

    /// Times a check, and gives with its result the number of solutions to pass over before the next.
    pub(super) fn time<R>(&self, check: impl FnOnce() -> R) -> (R, u64) {
        let Some(pace) = &self.pace else { return (check(), 0) };
        let (began, result) = (Instant::now(), check());
        let mut pace = pace.lock().unwrap_or_else(PoisonError::into_inner);
        (pace.checked, pace.spent) = (pace.checked + 1, pace.spent + began.elapsed());
        if pace.checked >= ALWAYS_CHECKED && !pace.has_time() {
            pace.mean_gap = (2 * pace.mean_gap).clamp(1, WIDEST_GAP);
        }
        (result, pace.gap())
    }

    /// The solutions to pass over at the start of a unit.
    pub(super) fn first_gap(&self) -> u64 {
        self.pace.as_ref().map_or(0, |it| it.lock().unwrap_or_else(PoisonError::into_inner).gap())
    }
}

impl Pace {
    fn has_time(&self) -> bool {
        self.spent * WORK_PER_CHECK < self.started.elapsed()
    }

    fn gap(&mut self) -> u64 {
        if self.has_time() {
            self.mean_gap /= 2;
        }
        self.random.next() % (2 * self.mean_gap + 1)
    }
}
