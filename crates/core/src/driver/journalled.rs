//! Runs a strategy's searches one after another, each from where the journal left it.

use std::time::{Duration, Instant};

use super::budget::{Allowance, Budget, Signals};
use super::controls::{Controls, Progress};
use super::estimate::Estimate;
use super::frontier::{Frontier, Totals};
use super::journal::Journal;
use super::limits::Limits;
use super::pool::Pool;
use super::scheduler::Scheduler;
use super::search::{Found, Order, Search};
use super::shard_depth::Profile;
use super::time_left::TimeLeft;
use super::unit::Unit;
use crate::error::{Error, Result};
use crate::machine;
use crate::terms::Reason;

const USUAL_INTERVAL: Duration = Duration::from_secs(60);
/// A search that is [shared if it is long](Sharing::IfLong) is long after so many steps.
const LONG_SEARCH: u64 = 20_000;

/// Whether shards deal a search out, or each do the whole of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sharing {
    Always,
    IfLong,
    Never,
}

/// Saves a checkpoint: the open search's totals, the journal, and the steps of the whole run.
type Save<'a> = &'a mut dyn FnMut(Totals, &Journal, u64) -> Result<()>;

/// What the calling thread does between units.
pub(crate) struct Hooks<'a> {
    /// Takes the first solutions in search order, and says whether more are wanted.
    pub(crate) sink: &'a mut dyn FnMut(&Found) -> bool,
    pub(crate) save: Option<Save<'a>>,
}

pub(crate) struct Driver<'a> {
    controls: &'a Controls,
    limits: &'a Limits,
    pool: Pool,
    pub(crate) steps: u64,
    pub(crate) journal: Journal,
    /// When the last checkpoint was saved.
    saved: Instant,
    /// In rounds: the processor time at which a merge hands over to shards.
    handover: Option<Duration>,
}

impl<'a> Driver<'a> {
    pub(crate) fn new(controls: &'a Controls, limits: &'a Limits, journal: Journal) -> Self {
        let pool = Pool::new(controls.threads.unwrap_or_else(machine::cores));
        Self { controls, limits, pool, steps: 0, journal, saved: Instant::now(), handover: None }
    }

    pub(crate) fn threads(&self) -> usize {
        self.pool.threads
    }

    /// A table cannot be saved in the second that a stop may take. So it is saved a few times within a
    /// time limit, however short.
    pub(crate) fn is_table_due(&self) -> bool {
        let Controls { checkpoint_every, time_limit, .. } = *self.controls;
        let usual = time_limit.map_or(USUAL_INTERVAL, |limit| USUAL_INTERVAL.min(limit / 4));
        self.saved.elapsed() >= checkpoint_every.unwrap_or(usual)
    }

    pub(crate) fn note_checkpoint(&mut self) {
        self.saved = Instant::now();
    }

    /// Runs the strategy's next search. It fails if the search cannot begin. Otherwise the inner
    /// result says how it ended: a share that is done ends by [`Reason::Shard`].
    pub(crate) fn drive(
        &mut self,
        search: &Search,
        sharing: Sharing,
        Hooks { sink, mut save }: Hooks,
    ) -> Result<(Totals, Result<()>)> {
        let mut frontier = self.open(search, sharing)?;
        let turn = self.turn(search, sharing, &frontier);
        let (controls, steps_before, share) = (self.controls, self.steps, self.journal.share());
        let interval = controls.checkpoint_every.unwrap_or(USUAL_INTERVAL);
        let mut checkpoint = |frontier: &Frontier| {
            let is_due = self.saved.elapsed() >= interval || controls.trial_steps.is_some();
            if is_due
                && self.journal.is_kept()
                && let Some(save) = &mut save
            {
                self.journal.enter(frontier.save(search)?);
                save(frontier.totals(search)?, &self.journal, steps_before + frontier.steps)?;
                self.saved = Instant::now();
            }
            Ok(())
        };
        // A run of many searches, each of one long unit, is saved between them.
        if !frontier.is_finished() && controls.trial_steps.is_none() {
            checkpoint(&frontier)?;
        }
        let scheduler = Scheduler {
            controls,
            limits: self.limits,
            pool: &self.pool,
            search,
            share,
            steps_before,
            sink,
            checkpoint: &mut checkpoint,
            started: Instant::now(),
            turn,
            time_left: TimeLeft::new(frontier.fraction_done()),
        };
        let ending = scheduler.work(&mut frontier);
        self.steps += frontier.steps;
        if search.order == Order::Search && search.line.is_none() && frontier.count > 0 {
            // How far the threads had run ahead of a find must not show in a receipt.
            search.tree.restore_tally(&[])?;
        }
        let ending = self.journal.close(frontier.save(search)?, ending);
        if let Some(reason) = ending.as_ref().err().and_then(Error::reason) {
            self.limits.stop(reason);
        }
        Ok((frontier.into_totals(), ending))
    }

    fn open(&mut self, search: &Search, sharing: Sharing) -> Result<Frontier> {
        let saved =
            self.journal.open()?.map(|states| Frontier::join(states, search)).transpose()?;
        let is_handed_over = self.journal.is_handed_over();
        let may_divide = is_handed_over || saved.is_none() && sharing != Sharing::Never;
        let mut frontier = saved.unwrap_or_else(|| Frontier::new(search));
        if may_divide && let Some(of) = self.journal.undivided() {
            let profile = Profile::of(search, of, self.limits)?;
            let is_shared = is_handed_over || sharing == Sharing::Always || profile.is_flat();
            if is_shared || self.is_long(search, &profile)? {
                let has_turns =
                    self.journal.pending.rounds.is_some() && search.order == Order::Search;
                let depth = profile.depth(has_turns);
                self.journal.divide(depth, profile.has_heavy);
                frontier.back_up_to(depth);
                // A merge adds up the shards' steps, so only one keeps those of earlier rounds.
                frontier.steps *= u64::from(self.journal.share().is_some_and(|it| it.index == 0));
            }
        }
        Ok(frontier)
    }

    /// When a run in rounds must leave the open search, and the reason that it gives. Shards do the whole of a
    /// count, since none of that is wasted. Turns are in processor time, so that a busy machine gets as far as the rest.
    fn turn(
        &mut self,
        search: &Search,
        sharing: Sharing,
        frontier: &Frontier,
    ) -> Option<(Duration, Reason)> {
        let was_shared = self.journal.end_round(frontier.is_finished());
        let (rounds, now) = (self.journal.pending.rounds?, self.limits.cpu_time());
        let threads = self.pool.threads as u32;
        let is_count = search.order == Order::Any;
        if self.journal.shards.is_some() {
            let has_turn = self.journal.share().is_some() && !is_count;
            has_turn.then(|| (now + threads * rounds.of_a_shard(), Reason::Shard))
        } else if rounds.are_over || sharing == Sharing::Never || frontier.is_finished() {
            None
        } else if was_shared || is_count {
            Some((now, Reason::Round))
        } else {
            Some((*self.handover.get_or_insert(now + threads * rounds.of_a_merge()), Reason::Round))
        }
    }

    /// A small tree is not worth sharing, and nor is a large one that ends early.
    fn is_long(&self, search: &Search, profile: &Profile) -> Result<bool> {
        let (signals, steps) =
            (Signals::default(), self.controls.trial_steps.unwrap_or(LONG_SEARCH));
        let budget = Budget::new(Allowance::Steps(steps), self.limits, &signals);
        let is_long = profile.nodes() > steps as f64
            && search.explore(&Unit::whole(), search.quota, budget, None)?.pause.is_some();
        self.limits.check().map(|()| is_long)
    }

    /// Estimates a search instead of running it, and ends the run.
    pub(crate) fn estimate(&self, search: &Search) -> Result<Estimate> {
        let estimate = Estimate::of(search, self.controls, self.limits);
        self.limits.stop(Reason::Method);
        // Its own deadline is a limit on time.
        estimate.map_err(|error| match error.reason() {
            Some(Reason::Limit) => Error::stopped(Reason::TimeLimit),
            _ => error,
        })
    }

    /// Works on each item on the run's threads, and returns the results in order.
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: impl Iterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Result<Vec<R>> {
        let slots: Vec<_> = items.map(|item| std::sync::Mutex::new((Some(item), None))).collect();
        self.pool.for_each(slots.len(), self.limits, &|index| {
            if let Ok(mut slot) = slots[index].lock() {
                slot.1 = slot.0.take().map(&work);
            }
        })?;
        Ok(slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect())
    }

    pub(crate) fn add_steps(&mut self, steps: u64) {
        self.steps += steps;
        if let Some(report) = &self.controls.progress {
            report(&Progress { steps: self.steps, ..Progress::default() });
        }
    }
}
