//! What each back end is asked, and how it answers.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use alcuin_core::Result;

use crate::clauses::Clauses;

pub(super) const POLL: Duration = Duration::from_millis(10);

pub(crate) struct Query {
    pub(crate) clauses: Arc<Clauses>,
    /// Models are told apart by these variables alone.
    pub(crate) shown: Arc<[usize]>,
    /// At least 1.
    pub(crate) most_models: usize,
    /// Roughly in conflicts, and the same on any machine. An external solver ignores it.
    pub(crate) effort: u64,
    pub(crate) seed: u64,
    /// Where to write a proof, in the variables of the seed's [`Scrambling`](super::Scrambling). It goes with one model.
    pub(crate) drat: Option<PathBuf>,
}

/// What a solver and its caller tell each other while it runs.
#[derive(Default)]
pub(super) struct Signals {
    pub(super) stop: AtomicBool,
    pub(super) conflicts: AtomicU64,
}

/// What a solver makes of some clauses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every variable's value, from variable 1 on.
    Satisfiable(Vec<bool>),
    /// There is no model.
    Unsatisfiable,
    /// It gave up.
    Unknown,
}

/// A solver at work on one query.
pub(super) trait Backend {
    fn add(&mut self, clause: &[i32]);
    fn solve(&mut self) -> Result<Verdict>;
}
