//! The threads of a run. They are started when they are first needed.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::limits::Limits;
use crate::error::{Error, Result};

/// Recursive searches get on a worker what they would on a main thread, and more.
const WORKER_STACK: usize = 16 << 20;

pub(super) struct Pool {
    pub(super) threads: usize,
    started: OnceCell<ThreadPool>,
}

impl Pool {
    pub(super) fn new(threads: usize) -> Self {
        Self { threads, started: OnceCell::new() }
    }

    pub(super) fn workers(&self) -> Result<&ThreadPool> {
        if let Some(workers) = self.started.get() {
            return Ok(workers);
        }
        let builder = ThreadPoolBuilder::new().num_threads(self.threads).stack_size(WORKER_STACK);
        let workers = builder.build().map_err(|cause| {
            Error::new(format!("cannot start {} threads: {cause}", self.threads))
        })?;
        Ok(self.started.get_or_init(|| workers))
    }

    /// Works on each number below `items`, unless the run must stop first.
    pub(super) fn for_each(
        &self,
        items: usize,
        limits: &Limits,
        work: &(dyn Fn(usize) + Sync),
    ) -> Result<()> {
        let next = AtomicUsize::new(0);
        let take_turns = || loop {
            let item = next.fetch_add(1, Ordering::Relaxed);
            if item >= items {
                return Ok(());
            }
            limits.check()?;
            work(item);
        };
        if self.threads == 1 || items <= 1 {
            return take_turns();
        }
        self.workers()?.broadcast(|_| take_turns()).into_iter().collect()
    }
}
