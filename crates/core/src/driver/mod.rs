//! Runs a backtracking search on many threads, with the result of running it on one.
//!
//! The search is cut into [units](mod@unit). A worker replays a unit's path, searches until its
//! budget ends, and returns what it found and where it paused. The calling thread owns the
//! [frontier]: it hands out the earliest units, cuts remainders while workers lack work,
//! and passes solutions on in search order. There is no barrier, and it handles one message a
//! unit; solutions are checked and formatted by the workers.

mod budget;
mod cursor;
mod frontier;
mod task;
#[cfg(test)]
mod tests;
mod unit;
mod walk;

use std::cell::OnceCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::budget::{Allowance, Budget, Calls};
pub use self::cursor::Branch;
use self::frontier::Frontier;
pub(crate) use self::task::{Found, Order, Search, Task};
pub use self::walk::{Tally, Walk};
use crate::error::{Error, Result};
use crate::run::{Progress, Run};
use crate::watch::Watch;

/// Progress is reported, and solutions are passed on, about this often at least.
const LONGEST_SLICE: Duration = Duration::from_millis(100);
/// When solutions are wanted in order, a unit gets the search's age divided by this. Work done
/// past the last solution wanted is then a small share of the whole.
const SLICES_PER_AGE: u32 = 64;
/// Recursive searches get on a worker what they would on a main thread, and more.
const WORKER_STACK: usize = 16 << 20;

/// What a search came to, whether or not it finished.
pub(crate) struct Totals<S, T> {
    pub(crate) count: u128,
    /// The members of the classes counted.
    pub(crate) members: BigUint,
    pub(crate) tally: T,
    /// A solution that was found but never had its turn.
    pub(crate) early: Option<S>,
    pub(crate) ending: Result<()>,
}

pub(crate) struct Driver<'a> {
    run: &'a Run,
    watch: &'a Watch,
    pub(crate) threads: usize,
    pub(crate) steps: u64,
    pool: OnceCell<rayon::ThreadPool>,
}

type Sink<'a, S> = dyn FnMut(Found<S>) -> Result<()> + 'a;

impl<'a> Driver<'a> {
    pub(crate) fn new(run: &'a Run, watch: &'a Watch) -> Self {
        Self { run, watch, threads: run.thread_count(), steps: 0, pool: OnceCell::new() }
    }

    /// Runs the task, and gives `sink` its first solutions in search order.
    pub(crate) fn drive<S, T>(&mut self, task: &Task<S, T>, sink: &mut Sink<S>) -> Totals<S, T>
    where
        S: Send + Serialize + DeserializeOwned,
        T: Tally,
    {
        let mut frontier = Frontier::new(task.quota);
        let started = Instant::now();
        let ending = self
            .drive_here(task, &mut frontier, sink, started)
            .and_then(|()| self.drive_on_pool(task, &mut frontier, sink, started));
        self.steps += frontier.steps;
        let early = frontier.early_solution();
        let Frontier { count, members, tally, .. } = frontier;
        Totals { count, members, tally, early, ending }
    }

    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Result<Vec<R>> {
        let watch = self.watch;
        let watched = |item| watch.check().map(|()| work(item));
        if self.threads == 1 || items.len() <= 1 {
            return items.into_iter().map(watched).collect();
        }
        self.pool()?.install(|| items.into_par_iter().map(watched).collect())
    }

    pub(crate) fn add_steps(&mut self, steps: u64) {
        self.steps += steps;
        if let Some(report) = &self.run.progress {
            report(&Progress { steps: self.steps, ..Progress::default() });
        }
    }

    /// Works on the calling thread, for as long as other threads would not pay.
    fn drive_here<S: Serialize + DeserializeOwned, T: Tally>(
        &self,
        task: &Task<S, T>,
        frontier: &mut Frontier<S, T>,
        sink: &mut Sink<S>,
        started: Instant,
    ) -> Result<()> {
        while let Some(unit) = frontier.take(1) {
            self.watch.check()?;
            let calls = Calls { hungry: (self.threads > 1).into(), ..Calls::default() };
            let budget = Budget::new(self.allowance(task.order, started), self.watch, &calls);
            let slice = task.explore(&unit, frontier.quota, budget)?;
            frontier.absorb(unit, slice, task.order, self.threads);
            self.pass_on(frontier, sink)?;
            if self.run.trial_steps.is_some() && self.threads == 1 {
                *frontier = through_json(frontier)?;
            }
            if self.threads > 1 {
                break;
            }
        }
        Ok(())
    }

    fn drive_on_pool<S: Send, T: Tally>(
        &self,
        task: &Task<S, T>,
        frontier: &mut Frontier<S, T>,
        sink: &mut Sink<S>,
        started: Instant,
    ) -> Result<()> {
        if frontier.is_finished() {
            return Ok(());
        }
        let (watch, calls) = (self.watch, &Calls::default());
        let (sender, results) = mpsc::channel();
        self.pool()?.in_place_scope(|scope| {
            let _on_any_exit = Abandon(&calls.abandoned);
            let mut running = 0;
            while !frontier.is_finished() {
                let go_on = watch.check();
                calls.hungry.store(frontier.units() < self.threads, Ordering::Relaxed);
                while go_on.is_ok()
                    && running < self.threads
                    && let Some(unit) = frontier.take(self.threads)
                {
                    let (allowance, quota) = (self.allowance(task.order, started), frontier.quota);
                    let sender = sender.clone();
                    scope.spawn(move |_| {
                        let budget = Budget::new(allowance, watch, calls);
                        let explore = AssertUnwindSafe(|| task.explore(&unit, quota, budget));
                        let slice = panic::catch_unwind(explore);
                        sender.send((unit, slice)).expect("the receiver outlives the scope");
                    });
                    running += 1;
                }
                if running == 0 {
                    return go_on;
                }
                let (unit, slice) = results.recv().expect("this thread holds a sender");
                running -= 1;
                let slice = slice.unwrap_or_else(|payload| panic::resume_unwind(payload))?;
                frontier.absorb(unit, slice, task.order, self.threads);
                self.pass_on(frontier, sink)?;
            }
            Ok(())
        })
    }

    fn pool(&self) -> Result<&rayon::ThreadPool> {
        if let Some(pool) = self.pool.get() {
            return Ok(pool);
        }
        let builder = rayon::ThreadPoolBuilder::new().num_threads(self.threads);
        let pool = builder.stack_size(WORKER_STACK).build().map_err(|cause| {
            Error::new(format!("cannot start {} threads: {cause}", self.threads))
        })?;
        Ok(self.pool.get_or_init(|| pool))
    }

    fn allowance(&self, order: Order, started: Instant) -> Allowance {
        match self.run.trial_steps {
            Some(steps) => Allowance::Steps(steps),
            None if self.threads == 1 || order == Order::Any => Allowance::Time(LONGEST_SLICE),
            None => Allowance::Time((started.elapsed() / SLICES_PER_AGE).min(LONGEST_SLICE)),
        }
    }

    fn pass_on<S, T: Tally>(
        &self,
        frontier: &mut Frontier<S, T>,
        sink: &mut Sink<S>,
    ) -> Result<()> {
        while let Some(batch) = frontier.release() {
            batch.into_iter().try_for_each(&mut *sink)?;
        }
        if let Some(report) = &self.run.progress {
            let (fraction, steps) = (frontier.fraction_done(), self.steps + frontier.steps);
            report(&Progress { fraction, steps, solutions: frontier.count });
        }
        Ok(())
    }
}

/// Calls the workers off when the calling thread leaves, be it by an error or a panic.
struct Abandon<'a>(&'a AtomicBool);

impl Drop for Abandon<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Saves a value and reads it back, as a checkpoint would.
fn through_json<V: Serialize + DeserializeOwned>(value: &V) -> Result<V> {
    serde_json::to_string(value)
        .and_then(|text| serde_json::from_str(&text))
        .map_err(|cause| Error::fault(format!("the search's state cannot be saved: {cause}")))
}
