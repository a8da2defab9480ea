//! Keeps the limits where no search is running to keep them: while inputs are read, and pictures drawn.
//!
//! Such work has nothing to save, so the process simply ends.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::flags::Limits;
use crate::outcome::{Exit, say};

const PERIOD: Duration = Duration::from_millis(5);
/// Work may pass a limit by so much, so that a quick read or a small picture is never cut off.
const SPARE_TIME: Duration = Duration::from_millis(700);
const SPARE_BYTES: u64 = 8 << 20;

/// It watches until it is dropped.
pub(crate) struct Watchdog {
    _leash: Sender<()>,
}

impl Watchdog {
    /// `started` is when the command's clock did.
    pub(crate) fn over(work: &'static str, started: Instant, limits: &Limits) -> Self {
        let (leash, dropped) = mpsc::channel();
        let resident = || memory_stats::memory_stats().map_or(0, |all| all.physical_mem as u64);
        let time =
            limits.time_limit.map(|limit| limit.max(started.elapsed()).saturating_add(SPARE_TIME));
        let bytes =
            limits.memory_limit.map(|limit| limit.max(resident()).saturating_add(SPARE_BYTES));
        let watch = move || {
            while dropped.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) {
                let limit = if time.is_some_and(|time| started.elapsed() > time) {
                    "time"
                } else if bytes.is_some_and(|bytes| resident() > bytes) {
                    "memory"
                } else {
                    continue;
                };
                say(format_args!("incomplete: the {limit} limit passed while {work}"));
                std::process::exit(Exit::Incomplete as i32);
            }
        };
        if time.is_some() || bytes.is_some() {
            thread::spawn(watch);
        }
        Self { _leash: leash }
    }
}
