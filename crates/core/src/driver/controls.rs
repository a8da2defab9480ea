//! The few settings of a run that the driver needs, and what it tells of its progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

type Reporter = dyn Fn(&Progress) + Send + Sync;

#[derive(Clone, Default)]
pub(crate) struct Controls {
    pub(crate) threads: Option<usize>,
    pub(crate) seed: u64,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory_limit: Option<u64>,
    pub(crate) cancel: Cancel,
    pub(crate) progress: Option<Arc<Reporter>>,
    pub(crate) checkpoint_every: Option<Duration>,
    /// Whether a count checks every solution that it passes, and not only a sample.
    pub(crate) checks_all: bool,
    /// For the conformance test: pause every unit after so many steps, and on one thread save and
    /// restore there.
    pub(crate) trial_steps: Option<u64>,
}

/// A switch that stops runs from another thread. Its clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is not yet set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every run that was given this switch, now and from now on.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the switch is set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Makes a switch of a flag that something else sets, such as a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// How far the current search has come. A strategy may run several searches, one after another.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub(crate) fraction: f64,
    pub(crate) steps: u64,
    pub(crate) solutions: u128,
    pub(crate) time_left: Option<Duration>,
}

impl Progress {
    /// The share of the tree that is done, if all siblings had equal subtrees: a rough guide.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// About how long the search needs to reach its end. For a count, once it has run a few seconds,
    /// this rests on random probes of what is left; otherwise on the [fraction](Self::fraction).
    pub fn time_left(&self) -> Option<Duration> {
        self.time_left
    }

    /// The nodes entered so far, in this search and those before it.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The solutions that this search has found so far.
    pub fn solutions(&self) -> u128 {
        self.solutions
    }
}
