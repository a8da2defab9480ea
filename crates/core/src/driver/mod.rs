//! Runs a backtracking search on many threads, with the result of running it on one.
//!
//! The search is cut into [units](mod@unit). A worker of the [crew] replays a unit's path, searches
//! until its budget ends, and returns what it found and where it paused. The [frontier] holds the
//! units left and the totals so far. Its [state] goes into the run's [journal](crate::journal), and
//! that is all that resuming and merging need. A [sieve] confines a search to one shard's share.

mod budget;
mod crew;
mod cursor;
mod dice;
mod estimate;
mod frontier;
mod opening;
mod probe;
mod sieve;
mod state;
mod task;
#[cfg(test)]
mod tests;
mod unit;
mod walk;

use std::cell::{Cell, OnceCell, RefCell};
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::budget::{Allowance, Budget, Calls};
use self::crew::Crew;
pub use self::cursor::Branch;
pub(crate) use self::dice::Dice;
pub(crate) use self::estimate::Estimate;
use self::frontier::Frontier;
pub(crate) use self::frontier::{MOST_KEPT, MOST_KEPT_BYTES};
use self::opening::Profile;
use self::probe::Met;
pub(crate) use self::sieve::Share;
pub(crate) use self::state::State;
pub(crate) use self::task::{Found, Order, Search, Task};
use self::unit::Unit;
pub use self::walk::{Tally, Walk};
use crate::error::{Error, Result};
use crate::journal::Journal;
use crate::record::through_json;
use crate::run::{Progress, Run};
use crate::terms::Reason;
use crate::watch::Watch;

/// Recursive searches get on a worker what they would on a main thread, and more.
const WORKER_STACK: usize = 16 << 20;
const USUAL_INTERVAL: Duration = Duration::from_secs(60);
/// A search that is [shared if it is long](Sharing::IfLong) is long after so many steps.
const LONG_SEARCH: u64 = 20_000;

/// What a search has come to, whether or not it finished.
pub(crate) struct Standing<S> {
    pub(crate) count: u128,
    /// The members of the classes counted.
    pub(crate) members: BigUint,
    /// The first solutions or, failing those, one that was found but has not had its turn.
    pub(crate) solutions: Vec<S>,
}

impl<S: Serialize + DeserializeOwned> Standing<S> {
    fn of<T: Tally>(frontier: &Frontier<S, T>) -> Result<Self> {
        let early = frontier.early_solution().filter(|_| frontier.kept.is_empty());
        let solutions = frontier.kept.iter().map(|found| &found.solution).chain(early);
        let solutions = solutions.map(through_json).collect::<Result<_>>()?;
        Ok(Self { count: frontier.count, members: frontier.members.clone(), solutions })
    }
}

/// Whether shards deal a search out, or each do the whole of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sharing {
    Always,
    IfLong,
    Never,
}

type Save<'a, S> = dyn FnMut(Standing<S>, &Driver, u64) -> Result<()> + 'a;

/// What the calling thread does between units.
pub(crate) struct Hooks<'a, S> {
    /// Takes the first solutions in search order, and says whether more are wanted.
    pub(crate) sink: &'a mut dyn FnMut(&Found<S>) -> bool,
    /// Saves a checkpoint, with so many steps. The journal is up to date.
    pub(crate) save: &'a mut Save<'a, S>,
}

pub(crate) struct Driver<'a> {
    run: &'a Run,
    watch: &'a Watch,
    pub(crate) threads: usize,
    pub(crate) steps: u64,
    pub(crate) journal: RefCell<Journal>,
    /// When the last checkpoint was saved.
    saved: Cell<Instant>,
    pool: OnceCell<rayon::ThreadPool>,
}

impl<'a> Driver<'a> {
    pub(crate) fn new(run: &'a Run, watch: &'a Watch) -> Self {
        let (journal, saved) = (RefCell::new(run.journal.clone()), Cell::new(Instant::now()));
        let threads = run.thread_count();
        Self { run, watch, threads, steps: 0, journal, saved, pool: OnceCell::new() }
    }

    /// Runs the strategy's next search, from where the journal left it. The inner result says how
    /// it ended: a share that is done ends by [`Reason::Shard`].
    pub(crate) fn drive<S, T>(
        &mut self,
        task: &Task<S, T>,
        sharing: Sharing,
        hooks: &mut Hooks<S>,
    ) -> Result<(Standing<S>, T, Result<()>)>
    where
        S: Send + Serialize + DeserializeOwned,
        T: Tally,
    {
        let mut frontier = self.open(task, sharing)?;
        let share = self.journal.get_mut().share();
        let ending = Crew::work(self, task, share, &mut frontier, hooks);
        self.steps += frontier.steps;
        let ending = self.journal.get_mut().close(frontier.save()?, ending);
        if let Some(reason) = ending.as_ref().err().and_then(Error::reason) {
            self.watch.stop(reason);
        }
        let Frontier { count, members, tally, mut kept, mut held, .. } = frontier;
        if let Some(batch) = held.front_mut().filter(|_| kept.is_empty()) {
            kept.push(batch.found.swap_remove(0));
        }
        let solutions = kept.into_iter().map(|found| found.solution).collect();
        Ok((Standing { count, members, solutions }, tally, ending))
    }

    fn open<S, T>(&mut self, task: &Task<S, T>, sharing: Sharing) -> Result<Frontier<S, T>>
    where
        S: Serialize + DeserializeOwned,
        T: Tally,
    {
        let journal = self.journal.get_mut();
        if let Some(states) = journal.open()? {
            return Frontier::join(states, task);
        }
        let Some(of) = journal.undivided().filter(|_| sharing != Sharing::Never) else {
            return Ok(Frontier::new(task));
        };
        let profile = Profile::of(task, of, self.watch)?;
        if sharing == Sharing::IfLong && !profile.is_flat() {
            // A small tree is not worth sharing, and nor is a large one that ends early.
            let (calls, steps) = (Calls::default(), self.run.trial_steps.unwrap_or(LONG_SEARCH));
            let budget = Budget::new(Allowance::Steps(steps), self.watch, &calls);
            let goes_on = || {
                task.explore(&Unit::whole(), task.quota, budget, None)
                    .map(|trial| trial.pause.is_some())
            };
            let is_long = profile.nodes() > steps as f64 && goes_on()?;
            self.watch.check()?;
            if !is_long {
                return Ok(Frontier::new(task));
            }
        }
        journal.divide(profile.depth());
        Ok(Frontier::new(task))
    }

    /// Estimates a search instead of running it, and ends the run.
    pub(crate) fn estimate<S, T: Tally>(&self, task: &Task<S, T>) -> Result<(Estimate, Met<T>)> {
        let estimate = Estimate::of(task, self.run, self.watch);
        self.watch.stop(Reason::Method);
        estimate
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

    fn is_checkpoint_due(&self) -> bool {
        let interval = self.run.checkpoint_every.unwrap_or(USUAL_INTERVAL);
        self.run.save.is_some()
            && (self.saved.get().elapsed() >= interval || self.run.trial_steps.is_some())
            && self.journal.borrow().is_kept()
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
}
