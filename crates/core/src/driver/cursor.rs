//! Follows a search through its tree: steers it to a unit's first node, and out at the unit's end.
//!
//! The common case keeps no path. Each level's child index lives in a [`Branch`] on the search's
//! own stack, and the path is put together only when a pause unwinds that stack.

use std::time::Duration;

use super::budget::Budget;
use super::shard_filter::{Fate, Place, ShardFilter};
use super::unit::{Fork, Turn, Unit};
use crate::error::{Error, Result};

/// Marks the position of a node whose children need a closer look, for one of the two reasons below.
/// The position then holds the depth as well, above the 32 bits of the index.
const MARKED: i64 = i64::MIN;
/// It is an ancestor of the unit's first node, so a child can be the unit's start or end.
const ANCESTOR: i64 = 1 << 62;
/// The filter decides on its children.
const SHARED: i64 = 1 << 61;
/// It is shared, and what is found at it is another shard's to count.
const FOREIGN: i64 = 1 << 60;

/// Proof that a child was entered, to be given back to [`Walk::leave`](crate::Walk::leave).
#[derive(Debug)]
#[must_use = "a child that is entered must be left"]
pub struct Branch(i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// On the way down to the first node. What happens here belongs to earlier units.
    Replaying,
    Live,
    /// Out of budget, and unwinding. The index is that of the child not entered, or last left.
    Paused(u32),
    Finished,
    /// The way down was not there.
    Lost,
}

pub(super) struct Cursor<'a> {
    /// The position of the current node's next child.
    next: i64,
    /// Steps until the budget is next consulted. It is negative whenever the phase is not live.
    fuel: i64,
    phase: Phase,
    unit: &'a Unit,
    /// The path of the pause, deepest level first.
    forks: Vec<Fork>,
    budget: Budget<'a>,
    filter: Option<&'a mut ShardFilter>,
    failure: Option<Error>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(
        unit: &'a Unit,
        budget: Budget<'a>,
        filter: Option<&'a mut ShardFilter>,
    ) -> Self {
        let (marks, fuel, phase) = if unit.start.is_empty() {
            (0, 0, Phase::Live)
        } else {
            (ANCESTOR, -1, Phase::Replaying)
        };
        let next =
            first_child(marks | filter.as_deref().map_or(0, |filter| shared_marks(filter, 0)), 0);
        Self { next, fuel, phase, unit, forks: Vec::new(), budget, filter, failure: None }
    }

    /// Holds its place while it is lent.
    #[inline]
    pub(super) fn stand_in(&self) -> Self {
        Self {
            forks: Vec::new(),
            budget: self.budget.clone(),
            filter: None,
            failure: None,
            ..*self
        }
    }

    /// Whether what is found now is this unit's, and this shard's, to count.
    #[inline(always)]
    pub(super) fn is_live(&self) -> bool {
        matches!(self.phase, Phase::Live) && self.next & FOREIGN == 0
    }

    /// The filter, if the current node is shared.
    fn shared(&self) -> Option<&ShardFilter> {
        if self.next & SHARED == 0 { None } else { self.filter.as_deref() }
    }

    pub(super) fn must_split(&mut self) -> bool {
        if let Some(filter) = &mut self.filter {
            filter.is_elastic = true;
        }
        self.shared().is_some()
    }

    pub(super) fn next_is_heavy(&mut self) {
        let turn = self.turn();
        if let Some(filter) = self.filter.as_mut().filter(|_| self.next & SHARED != 0) {
            filter.call_heavy(turn);
        }
    }

    /// Where a find lies among those of other shards.
    pub(super) fn place(&self) -> Place {
        let before = self.shared().map(|_| self.turn());
        self.filter.as_ref().map(|filter| filter.place(before)).unwrap_or_default()
    }

    /// The next child. Its depth is known only if its parent is marked.
    fn turn(&self) -> Turn {
        Turn { depth: ((self.next & (FOREIGN - 1)) >> 32) as usize, index: self.next as u32 }
    }

    #[inline(always)]
    pub(super) fn enter(&mut self) -> Option<Branch> {
        let position = self.next;
        self.fuel -= 1;
        if (position | self.fuel) >= 0 {
            self.next = 0;
        } else if !self.admit() {
            self.next = position + 1;
            return None;
        }
        Some(Branch(position))
    }

    #[inline(always)]
    pub(super) fn leave(&mut self, Branch(position): Branch) {
        if self.fuel < 0 {
            self.unwind(position as u32);
        }
        self.next = position + 1;
    }

    /// Decides on a child that may be the start or the end, or for which the fuel ran out.
    #[cold]
    fn admit(&mut self) -> bool {
        let (turn, mut marks) = (self.turn(), 0);
        match self.phase {
            Phase::Replaying if turn.index == self.unit.start[turn.depth] => {
                if turn.depth + 1 < self.unit.start.len() {
                    marks = ANCESTOR;
                } else {
                    self.phase = Phase::Live;
                    self.fuel = self.budget.begin() - 1;
                }
            }
            Phase::Live if self.next & ANCESTOR != 0 && self.unit.end == Some(turn) => {
                self.fuel += 1;
                self.finish();
                return false;
            }
            Phase::Live if self.fuel < 0 => match self.budget.renew() {
                Some(steps) => self.fuel = steps - 1,
                None => {
                    self.phase = Phase::Paused(turn.index);
                    return false;
                }
            },
            Phase::Live => {}
            _ => return false,
        }
        if self.next & SHARED != 0
            && let Some(filter) = &mut self.filter
        {
            match filter.fate(turn, marks == ANCESTOR) {
                Fate::Shared => marks |= shared_marks(filter, turn.depth + 1),
                Fate::Own => {}
                Fate::Skipped => {
                    self.fuel += 1;
                    return false;
                }
            }
        }
        self.next = first_child(marks, turn.depth + 1);
        true
    }

    /// Notes the level that the search is leaving, and the index of its node in the level above.
    #[cold]
    fn unwind(&mut self, above: u32) {
        match self.phase {
            Phase::Paused(index) => {
                self.forks.push(Fork { index, children: self.next as u32 });
                self.phase = Phase::Paused(above);
            }
            Phase::Replaying => self.phase = Phase::Lost,
            _ => {}
        }
    }

    /// Hands back the fuel, so that the budget is consulted before the next step.
    pub(super) fn consult_soon(&mut self, pause: bool) {
        self.budget.take_back(std::mem::take(&mut self.fuel), pause);
    }

    pub(super) fn work<R>(
        &mut self,
        work: impl FnOnce(&dyn Fn() -> Result<()>) -> Result<R>,
    ) -> Option<R> {
        let is_due = self.shared().is_none_or(|filter| filter.works(self.turn().depth));
        let is_due = is_due && self.phase == Phase::Live;
        let result = is_due.then(|| work(&|| self.budget.go_on()))?;
        self.consult_soon(false);
        result.map_err(|error| self.fail(error)).ok()
    }

    pub(super) fn prepare<R>(
        &mut self,
        work: impl FnOnce(&dyn Fn() -> Result<()>) -> Result<R>,
    ) -> Option<R> {
        let is_due = matches!(self.phase, Phase::Live | Phase::Replaying);
        let result = is_due.then(|| work(&|| self.budget.go_on()))?;
        if self.phase == Phase::Replaying && result.is_err() {
            // A replay has no fuel to hand back.
            self.fuel = 0;
        }
        result.map_err(|error| self.fail(error)).ok()
    }

    /// Ends the unit with an error. Nothing that it found counts.
    fn fail(&mut self, error: Error) {
        self.failure = Some(error);
        self.finish();
    }

    /// Ends the unit here, with nothing left over.
    pub(super) fn finish(&mut self) {
        self.consult_soon(false);
        self.budget.stop_clock();
        (self.phase, self.fuel) = (Phase::Finished, -1);
    }

    /// The steps and the time taken and, if the unit paused, the path at which it did.
    pub(super) fn close(mut self) -> Result<(u64, Duration, Option<Vec<Fork>>)> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.unwind(0);
        match self.phase {
            Phase::Live if self.unit.end.is_none() => self.finish(),
            Phase::Paused(_) | Phase::Finished => {}
            _ => {
                return Err(Error::fault(
                    "the search took another shape when it was replayed: \
                     a node's children must depend on its path alone",
                ));
            }
        }
        self.forks.reverse();
        let (steps, time) = self.budget.spent();
        Ok((steps, time, (!self.forks.is_empty()).then_some(self.forks)))
    }
}

fn shared_marks(filter: &ShardFilter, depth: usize) -> i64 {
    if filter.owns(depth) { SHARED } else { SHARED | FOREIGN }
}

/// The position of the first child of a node at this depth.
fn first_child(marks: i64, depth: usize) -> i64 {
    if marks == 0 { 0 } else { MARKED | marks | (depth as i64) << 32 }
}
