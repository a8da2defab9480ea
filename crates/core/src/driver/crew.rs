//! Works through a frontier, on the calling thread and then on the pool.
//!
//! The calling thread owns the frontier: it hands out the earliest units, cuts remainders while
//! workers lack work, passes solutions on in search order, and saves checkpoints. There is no
//! barrier, and it handles one message a unit; solutions are checked and formatted by the workers.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::budget::{Allowance, Budget, Calls};
use super::estimate::Forecast;
use super::frontier::{Frontier, Slice};
use super::sieve::{Share, Sieve};
use super::unit::Unit;
use super::{Driver, Hooks, Order, Standing, Tally, Task};
use crate::error::{Error, Result};
use crate::record::through_json;
use crate::run::Progress;
use crate::terms::Reason;

/// Progress is reported, and solutions are passed on, about this often at least.
const LONGEST_SLICE: Duration = Duration::from_millis(100);
/// When solutions are wanted in order, a unit gets the search's age divided by this. Work done
/// past the last solution wanted is then a small share of the whole.
const SLICES_PER_AGE: u32 = 64;

pub(super) struct Crew<'a, S, T> {
    driver: &'a Driver<'a>,
    task: &'a Task<'a, S, T>,
    share: Option<Share>,
    started: Instant,
    forecast: Forecast,
}

impl<'a, S: Send + Serialize + DeserializeOwned, T: Tally> Crew<'a, S, T> {
    pub(super) fn work(
        driver: &'a Driver<'a>,
        task: &'a Task<'a, S, T>,
        share: Option<Share>,
        frontier: &mut Frontier<S, T>,
        hooks: &mut Hooks<S>,
    ) -> Result<()> {
        let forecast = Forecast::new(frontier.fraction_done());
        let mut crew = Self { driver, task, share, started: Instant::now(), forecast };
        crew.work_here(frontier, hooks)?;
        if frontier.is_finished() { Ok(()) } else { crew.work_on_pool(frontier, hooks) }
    }

    /// Works on the calling thread, for as long as other threads would not pay.
    fn work_here(&mut self, frontier: &mut Frontier<S, T>, hooks: &mut Hooks<S>) -> Result<()> {
        let Driver { run, watch, threads, .. } = *self.driver;
        while let Some(unit) = frontier.take(1) {
            watch.check()?;
            let calls = Calls { hungry: (threads > 1).into(), ..Calls::default() };
            let budget = Budget::new(self.allowance(), watch, &calls);
            let mut sieve = self.share.map(Sieve::share);
            let slice = self.task.explore(&unit, frontier.quota, budget, sieve.as_mut())?;
            self.absorb(unit, slice, frontier, hooks)?;
            if threads > 1 {
                break;
            } else if run.trial_steps.is_some() {
                *frontier = Frontier::restore(&through_json(&frontier.save()?)?, self.task)?;
            }
        }
        Ok(())
    }

    fn work_on_pool(&mut self, frontier: &mut Frontier<S, T>, hooks: &mut Hooks<S>) -> Result<()> {
        let (driver, task, share, calls) = (self.driver, self.task, self.share, &Calls::default());
        let (watch, threads) = (driver.watch, driver.threads);
        let (sender, results) = mpsc::channel();
        driver.pool()?.in_place_scope(|scope| {
            let _on_any_exit = Abandon(&calls.abandoned);
            let mut running = 0;
            while !frontier.is_finished() {
                let go_on = watch.check();
                calls.hungry.store(frontier.left().len() < threads, Ordering::Relaxed);
                while go_on.is_ok()
                    && running < threads
                    && let Some(unit) = frontier.take(threads)
                {
                    let (allowance, quota) = (self.allowance(), frontier.quota);
                    let sender = sender.clone();
                    scope.spawn(move |_| {
                        let budget = Budget::new(allowance, watch, calls);
                        let mut sieve = share.map(Sieve::share);
                        let explore = || task.explore(&unit, quota, budget, sieve.as_mut());
                        let slice = panic::catch_unwind(AssertUnwindSafe(explore));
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
                self.absorb(unit, slice, frontier, hooks)?;
            }
            Ok(())
        })
    }

    fn allowance(&self) -> Allowance {
        let slice = match self.driver.threads == 1 || self.task.order == Order::Any {
            true => LONGEST_SLICE,
            false => (self.started.elapsed() / SLICES_PER_AGE).min(LONGEST_SLICE),
        };
        let run = self.driver.run;
        let slice = run.checkpoint_every.map_or(slice, |every| slice.min(every));
        run.trial_steps.map_or(Allowance::Time(slice), Allowance::Steps)
    }

    fn absorb(
        &mut self,
        unit: Unit,
        slice: Slice<S, T>,
        frontier: &mut Frontier<S, T>,
        hooks: &mut Hooks<S>,
    ) -> Result<()> {
        let driver = self.driver;
        self.forecast.worked += slice.time.as_secs_f64();
        frontier.absorb(unit, slice, driver.threads);
        while let Some(batch) = frontier.release() {
            for found in batch {
                let wants_more = (hooks.sink)(&found);
                frontier.list(found);
                if !wants_more || frontier.quota == 0 && self.task.line.is_some() {
                    return Err(Error::stopped(Reason::Limit));
                }
            }
        }
        let steps = driver.steps + frontier.steps;
        if let Some(report) = &driver.run.progress {
            let of = self.share.map_or(1, |share| share.of);
            self.forecast.refresh(self.task, frontier, of, driver.watch);
            let (fraction, solutions) = (frontier.fraction_done(), frontier.count);
            let time_left = self.forecast.time_left(fraction);
            report(&Progress { fraction, steps, solutions, time_left });
        }
        if driver.is_checkpoint_due() && !frontier.is_finished() {
            driver.journal.borrow_mut().enter(frontier.save()?);
            (hooks.save)(Standing::of(frontier)?, driver, steps)?;
            driver.saved.set(Instant::now());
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
