//! Works through a frontier, on the calling thread and then on the pool.
//!
//! The calling thread owns the frontier: it hands out the earliest units, cuts remainders while
//! workers lack work, passes solutions on in search order, and saves checkpoints. There is no
//! barrier, and it handles one message a unit; solutions are checked and formatted by the workers.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::budget::{Allowance, Budget, Signals};
use super::controls::{Controls, Progress};
use super::frontier::Frontier;
use super::limits::Limits;
use super::pool::Pool;
use super::search::{Findings, Found, Order, Search};
use super::shard_filter::{ShardFilter, Share};
use super::time_left::TimeLeft;
use super::unit::Unit;
use crate::error::{Error, Result};
use crate::terms::Reason;

/// Progress is reported, and solutions are passed on, about this often at least.
const LONGEST_SLICE: Duration = Duration::from_millis(100);
/// When solutions are wanted in order, a unit gets the search's age divided by this. Work done
/// past the last solution wanted is then a small share of the whole.
const SLICES_PER_AGE: u32 = 64;

pub(super) struct Scheduler<'a> {
    pub(super) controls: &'a Controls,
    pub(super) limits: &'a Limits,
    pub(super) pool: &'a Pool,
    pub(super) search: &'a Search<'a>,
    pub(super) share: Option<Share>,
    /// The steps of the run before this search.
    pub(super) steps_before: u64,
    /// Takes the first solutions in search order, and says whether more are wanted.
    pub(super) sink: &'a mut dyn FnMut(&Found) -> bool,
    /// Saves a checkpoint, if one is due.
    pub(super) checkpoint: &'a mut dyn FnMut(&Frontier) -> Result<()>,
    pub(super) started: Instant,
    /// In rounds: the processor time at which the run's turn at the search ends, and the reason that it gives.
    pub(super) turn: Option<(Duration, Reason)>,
    pub(super) time_left: TimeLeft,
}

impl Scheduler<'_> {
    pub(super) fn work(mut self, frontier: &mut Frontier) -> Result<()> {
        self.work_here(frontier)?;
        if frontier.is_finished() { Ok(()) } else { self.work_on_pool(frontier) }
    }

    /// Works on the calling thread, for as long as other threads would not pay.
    fn work_here(&mut self, frontier: &mut Frontier) -> Result<()> {
        let (limits, threads) = (self.limits, self.pool.threads);
        while let Some(unit) = frontier.take(1) {
            self.go_on()?;
            let signals = Signals { hungry: (threads > 1).into(), ..Signals::default() };
            let budget = Budget::new(self.allowance(), limits, &signals);
            let mut filter = self.share.map(ShardFilter::share);
            let findings = self.search.explore(&unit, frontier.quota, budget, filter.as_mut())?;
            self.absorb(unit, findings, frontier)?;
            if threads > 1 {
                break;
            } else if self.controls.trial_steps.is_some() {
                *frontier = frontier.reloaded(self.search)?;
            }
        }
        Ok(())
    }

    fn work_on_pool(&mut self, frontier: &mut Frontier) -> Result<()> {
        let Self { limits, pool, search, share, .. } = *self;
        let (threads, signals) = (pool.threads, &Signals::default());
        let (sender, results) = mpsc::channel();
        pool.workers()?.in_place_scope(|scope| {
            let _on_any_exit = Abandon(&signals.abandoned);
            let mut running = 0;
            while !frontier.is_finished() {
                let go_on = self.go_on();
                signals.hungry.store(frontier.left().len() < threads, Ordering::Relaxed);
                while go_on.is_ok()
                    && running < threads
                    && let Some(unit) = frontier.take(threads)
                {
                    let (allowance, quota) = (self.allowance(), frontier.quota);
                    let sender = sender.clone();
                    scope.spawn(move |_| {
                        let budget = Budget::new(allowance, limits, signals);
                        let mut filter = share.map(ShardFilter::share);
                        let explore = || search.explore(&unit, quota, budget, filter.as_mut());
                        let findings = panic::catch_unwind(AssertUnwindSafe(explore));
                        sender.send((unit, findings)).expect("the receiver outlives the scope");
                    });
                    running += 1;
                }
                if running == 0 {
                    return go_on;
                }
                let (unit, findings) = results.recv().expect("this thread holds a sender");
                running -= 1;
                let findings = findings.unwrap_or_else(|payload| panic::resume_unwind(payload))?;
                self.absorb(unit, findings, frontier)?;
            }
            Ok(())
        })
    }

    fn go_on(&self) -> Result<()> {
        match self.turn {
            Some((end, reason)) if self.limits.cpu_time() >= end => Err(Error::stopped(reason)),
            _ => self.limits.check(),
        }
    }

    fn allowance(&self) -> Allowance {
        let slice = match self.pool.threads == 1 || self.search.order == Order::Any {
            true => LONGEST_SLICE,
            false => (self.started.elapsed() / SLICES_PER_AGE).min(LONGEST_SLICE),
        };
        let slice = self.controls.checkpoint_every.map_or(slice, |every| slice.min(every));
        let slice = self.turn.map_or(slice, |(end, _)| {
            slice.min(end.saturating_sub(self.limits.cpu_time()) / self.pool.threads as u32)
        });
        self.controls.trial_steps.map_or(Allowance::Time(slice), Allowance::Steps)
    }

    fn absorb(&mut self, unit: Unit, findings: Findings, frontier: &mut Frontier) -> Result<()> {
        self.time_left.worked += findings.time.as_secs_f64();
        frontier.absorb(unit, findings, self.pool.threads);
        while let Some(batch) = frontier.release() {
            for found in batch {
                let wants_more = (self.sink)(&found);
                frontier.list(found);
                if !wants_more || frontier.quota == 0 && self.search.line.is_some() {
                    return Err(Error::stopped(Reason::Limit));
                }
            }
        }
        let steps = self.steps_before + frontier.steps;
        if let Some(report) = &self.controls.progress {
            let of = self.share.map_or(1, |share| share.of);
            self.time_left.refresh(self.search, frontier, of, self.limits);
            let (fraction, solutions) = (frontier.fraction_done(), frontier.count);
            let time_left = self.time_left.guess(fraction);
            report(&Progress { fraction, steps, solutions, time_left });
        }
        if frontier.is_finished() { Ok(()) } else { (self.checkpoint)(frontier) }
    }
}

/// Calls the workers off when the calling thread leaves, be it by an error or a panic.
struct Abandon<'a>(&'a AtomicBool);

impl Drop for Abandon<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
