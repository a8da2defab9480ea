//! Keeps a run to its limits. Any thread may ask, and the first reason to stop stands for good.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::controls::{Cancel, Controls};
use crate::error::{Error, Result};
use crate::machine;
use crate::terms::Reason;

/// Asking the system for the process's memory takes microseconds, so it is done this seldom.
const MILLISECONDS_BETWEEN_WEIGHINGS: u64 = 10;

pub(crate) struct Limits {
    started: Instant,
    cpu_before: Duration,
    time_limit: Option<Duration>,
    memory_limit: u64,
    cancel: Cancel,
    /// In milliseconds from the start.
    next_weighing: AtomicU64,
    reason: OnceLock<Reason>,
}

impl Limits {
    pub(crate) fn start(controls: &Controls) -> Self {
        Self {
            started: Instant::now(),
            cpu_before: machine::cpu_time(),
            time_limit: controls.time_limit,
            memory_limit: controls.memory_limit.unwrap_or_else(machine::usable_memory),
            cancel: controls.cancel.clone(),
            next_weighing: AtomicU64::new(0),
            reason: OnceLock::new(),
        }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn cpu_time(&self) -> Duration {
        machine::cpu_time().saturating_sub(self.cpu_before)
    }

    pub(crate) fn stopped(&self, now: Instant) -> bool {
        let elapsed = now - self.started;
        if self.cancel.is_cancelled() {
            self.stop(Reason::Signal);
        } else if self.time_limit.is_some_and(|limit| elapsed >= limit) {
            self.stop(Reason::TimeLimit);
        } else if elapsed.as_millis() as u64 >= self.next_weighing.load(Ordering::Relaxed) {
            let next = elapsed.as_millis() as u64 + MILLISECONDS_BETWEEN_WEIGHINGS;
            self.next_weighing.store(next, Ordering::Relaxed);
            self.weigh(0);
        }
        self.reason.get().is_some()
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.stopped(Instant::now());
        self.reason.get().map_or(Ok(()), |&reason| Err(Error::stopped(reason)))
    }

    /// Stops the run unless the process can grow by `bytes`.
    pub(crate) fn weigh(&self, bytes: u64) {
        if machine::resident_bytes().saturating_add(bytes) > self.memory_limit {
            self.stop(Reason::MemoryLimit);
        }
    }

    pub(crate) fn spare_bytes(&self) -> u64 {
        self.memory_limit.saturating_sub(machine::resident_bytes())
    }

    pub(crate) fn stop(&self, reason: Reason) {
        self.reason.get_or_init(|| reason);
    }
}
