//! How long one unit may run. It decides only where the search pauses, never what it finds.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::watch::Watch;

/// A unit runs for at least this many times the cost of its replay, which bounds that cost at 2%.
const REPLAY_RATIO: u32 = 50;
/// But a slow replay stretches a unit to no more than this.
const LONGEST_STRETCH: Duration = Duration::from_secs(2);
/// The clock is read at least this often, so that a search whose steps turn slow still stops soon.
const LONGEST_STRIDE: i64 = 256;
/// While strides take less time than this, they grow.
const SHORT_STRIDE: Duration = Duration::from_micros(200);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Allowance {
    Time(Duration),
    /// The same on every machine.
    Steps(u64),
}

pub(super) struct Budget<'a> {
    allowance: Allowance,
    watch: &'a Watch,
    /// Set when nobody wants the unit's result any more.
    abandoned: &'a AtomicBool,
    created: Instant,
    consulted: Instant,
    stride: i64,
    granted: u64,
    must_pause: bool,
}

impl<'a> Budget<'a> {
    pub(super) fn new(allowance: Allowance, watch: &'a Watch, abandoned: &'a AtomicBool) -> Self {
        let now = Instant::now();
        Self {
            allowance,
            watch,
            abandoned,
            created: now,
            consulted: now,
            stride: 1,
            granted: 0,
            must_pause: false,
        }
    }

    /// Ends the replay and grants the first step. Every unit gets one, so the search moves on.
    pub(super) fn begin(&mut self) -> i64 {
        self.consulted = Instant::now();
        if let Allowance::Time(slice) = &mut self.allowance {
            let replay = self.consulted - self.created;
            *slice = replay + (replay * REPLAY_RATIO).min(LONGEST_STRETCH).max(*slice);
        }
        self.granted = 1;
        1
    }

    /// Grants more steps, unless it is time to pause.
    pub(super) fn renew(&mut self) -> Option<i64> {
        let now = Instant::now();
        if self.must_pause || self.abandoned.load(Ordering::Relaxed) || self.watch.stopped(now) {
            return None;
        }
        self.stride = match self.allowance {
            Allowance::Steps(steps) => (self.granted < steps).then_some(1)?,
            Allowance::Time(slice) if now - self.created >= slice => return None,
            _ if now - self.consulted < SHORT_STRIDE => (self.stride * 2).min(LONGEST_STRIDE),
            _ => (self.stride / 4).max(1),
        };
        self.consulted = now;
        self.granted += self.stride as u64;
        Some(self.stride)
    }

    pub(super) fn take_back(&mut self, unused: i64, pause: bool) {
        self.granted -= unused as u64;
        self.must_pause |= pause;
    }

    pub(super) fn steps(&self) -> u64 {
        self.granted
    }
}
