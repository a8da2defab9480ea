//! How long one unit may run. It decides only where the search pauses, never what it finds.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::limits::Limits;
use crate::error::{Error, Result};
use crate::terms::Reason;

/// A search shorter than this starts no thread, and no unit is paused sooner to feed one.
const SHORTEST_SLICE: Duration = Duration::from_micros(500);
/// A unit runs for at least this many times the cost of its replay, which bounds that cost at 2%.
const REPLAY_RATIO: u32 = 50;
/// Likewise for a [moment](Allowance::Moment).
const SHORTEST_MOMENT: Duration = Duration::from_micros(200);
const MOMENT_RATIO: u32 = 4;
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
    /// Long enough to be worth its replay, and no more.
    Moment,
}

/// What the calling thread tells the running units.
#[derive(Default)]
pub(super) struct Signals {
    /// Nobody wants their results any more.
    pub(super) abandoned: AtomicBool,
    /// A thread has no work, so they should pause and be cut.
    pub(super) hungry: AtomicBool,
    /// Long work is dropped after this.
    pub(super) deadline: Option<Instant>,
}

#[derive(Clone)]
pub(super) struct Budget<'a> {
    allowance: Allowance,
    limits: &'a Limits,
    signals: &'a Signals,
    /// The unit's time is at least this, even if a thread is hungry.
    least: Duration,
    created: Instant,
    /// The end of the replay, and the pause or the unit's end.
    began: Instant,
    ended: Option<Instant>,
    consulted: Instant,
    stride: i64,
    granted: u64,
    must_pause: bool,
}

impl<'a> Budget<'a> {
    pub(super) fn new(allowance: Allowance, limits: &'a Limits, signals: &'a Signals) -> Self {
        let now = Instant::now();
        Self {
            allowance,
            limits,
            signals,
            least: SHORTEST_SLICE,
            created: now,
            began: now,
            ended: None,
            consulted: now,
            stride: 1,
            granted: 0,
            must_pause: false,
        }
    }

    /// Ends the replay and grants the first step. Every unit gets one, so the search moves on.
    pub(super) fn begin(&mut self) -> i64 {
        self.began = Instant::now();
        self.consulted = self.began;
        let replay = self.began - self.created;
        let (ratio, shortest) = match self.allowance {
            Allowance::Moment => (MOMENT_RATIO, SHORTEST_MOMENT),
            _ => (REPLAY_RATIO, SHORTEST_SLICE),
        };
        self.least = replay + (replay * ratio).clamp(shortest, LONGEST_STRETCH);
        self.granted = 1;
        1
    }

    /// Grants more steps, unless it is time to pause.
    pub(super) fn renew(&mut self) -> Option<i64> {
        let now = Instant::now();
        let steps = self.grant(now);
        self.ended = steps.is_none().then_some(now);
        steps
    }

    fn grant(&mut self, now: Instant) -> Option<i64> {
        if self.must_pause
            || self.signals.abandoned.load(Ordering::Relaxed)
            || self.limits.stopped(now)
        {
            return None;
        }
        self.stride = match self.allowance {
            Allowance::Steps(steps) if self.granted >= steps => return None,
            Allowance::Time(slice) if self.is_over(now - self.created, slice) => return None,
            Allowance::Moment if now - self.created >= self.least => return None,
            _ if now - self.consulted < SHORT_STRIDE => (self.stride * 2).min(LONGEST_STRIDE),
            _ => (self.stride / 4).max(1),
        };
        if let Allowance::Steps(steps) = self.allowance {
            self.stride = (self.stride as u64).min(steps - self.granted) as i64;
        }
        self.consulted = now;
        self.granted += self.stride as u64;
        Some(self.stride)
    }

    /// Fails if work between two steps must be dropped.
    pub(super) fn go_on(&self) -> Result<()> {
        let is_late = self.signals.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        match is_late || self.signals.abandoned.load(Ordering::Relaxed) {
            true => Err(Error::stopped(Reason::Limit)),
            false => self.limits.check(),
        }
    }

    fn is_over(&self, spent: Duration, slice: Duration) -> bool {
        spent >= self.least && (spent >= slice || self.signals.hungry.load(Ordering::Relaxed))
    }

    pub(super) fn take_back(&mut self, unused: i64, pause: bool) {
        self.granted -= unused as u64;
        self.must_pause |= pause;
    }

    pub(super) fn stop_clock(&mut self) {
        self.ended.get_or_insert_with(Instant::now);
    }

    /// The steps and the time of the unit's own stretch.
    pub(super) fn spent(&self) -> (u64, Duration) {
        (self.granted, self.ended.unwrap_or(self.began) - self.began)
    }
}
