//! The whole state of a search between units: what is left, and what is known.
//!
//! Every event of the search is in exactly one place: in a unit here, or in the totals.
//! The tally's total is the [tree](super::tree)'s, and changes in step with those. A unit
//! stays here while it runs, so the frontier is a true checkpoint at any moment.

use std::collections::VecDeque;

use num_bigint::BigUint;

use super::search::{BATCH_WEIGHT, Findings, Found, Order, Search};
use super::unit::{Cut, Path, Unit};
use crate::erased::Solution;
use crate::error::Result;

/// Units are no longer cut once their paths hold this many indices in all.
const MOST_INDICES: usize = 1 << 22;
/// How many batches a thread may find ahead of their turn.
const BATCHES_AHEAD: usize = 4;
/// An answer keeps its first solutions, for `verify` and `draw`: up to this many,
pub(crate) const MOST_KEPT: usize = 100;
/// and no more once they take this many bytes of JSON.
pub(crate) const MOST_KEPT_BYTES: usize = 1 << 20;

pub(super) struct Frontier {
    pub(super) order: Order,
    /// In search order. Workers take the earliest, so nearly all changes are near the front.
    pub(super) left: VecDeque<Slot>,
    /// Solutions that wait for an earlier unit, in search order.
    pub(super) held: VecDeque<Batch>,
    /// The first of those that have had their turn.
    pub(super) kept: Vec<Found>,
    pub(super) kept_bytes: usize,
    /// How many more solutions are wanted.
    pub(super) quota: u64,
    /// In search order, a solution counts only once it has had its turn.
    pub(super) count: u128,
    /// The members of the classes counted.
    pub(super) members: BigUint,
    pub(super) steps: u64,
    /// The sum of the units' [shapes](super::shard_filter::ShardFilter::shape), if all the tree is searched.
    pub(super) shape: u64,
}

pub(super) struct Slot {
    pub(super) unit: Unit,
    pub(super) running: bool,
}

pub(super) struct Batch {
    /// The start of the unit that found it, and of that unit's span.
    pub(super) start: Path,
    pub(super) from: f64,
    pub(super) found: Vec<Found>,
    pub(super) weight: usize,
}

/// What a search has come to, whether or not it finished.
pub(crate) struct Totals {
    pub(crate) count: u128,
    /// The members of the classes counted.
    pub(crate) members: BigUint,
    /// The first solutions or, failing those, one that was found but has not had its turn.
    pub(crate) solutions: Vec<Solution>,
}

impl Frontier {
    pub(super) fn new(search: &Search) -> Self {
        Self {
            order: search.order,
            left: [Slot { unit: Unit::whole(), running: false }].into(),
            held: VecDeque::new(),
            kept: Vec::new(),
            kept_bytes: 0,
            quota: search.quota,
            count: 0,
            members: BigUint::ZERO,
            steps: 0,
            shape: 0,
        }
    }

    /// Makes a search that has found nothing yet ready for shards, none of which can start within another's node.
    pub(super) fn back_up_to(&mut self, depth: usize) {
        let rest = self.left.front().map(|first| first.unit.to_the_end(depth));
        self.left = rest.map(|unit| Slot { unit, running: false }).into_iter().collect();
    }

    pub(super) fn is_finished(&self) -> bool {
        self.left.is_empty()
    }

    pub(super) fn left(&self) -> impl ExactSizeIterator<Item = Unit> {
        self.left.iter().map(|slot| slot.unit.clone())
    }

    pub(super) fn fraction_done(&self) -> f64 {
        let left: f64 = self.left.iter().map(|slot| slot.unit.span[1] - slot.unit.span[0]).sum();
        (1.0 - left).clamp(0.0, 1.0)
    }

    /// Marks the earliest waiting unit as running, unless too much already waits ahead of it.
    pub(super) fn take(&mut self, threads: usize) -> Option<Unit> {
        let slot = self.left.iter_mut().find(|slot| !slot.running)?;
        let ahead = self.held.iter().take_while(|batch| batch.start < slot.unit.start);
        if ahead.map(|batch| batch.weight).sum::<usize>() >= BATCHES_AHEAD * BATCH_WEIGHT * threads
        {
            return None;
        }
        slot.running = true;
        Some(slot.unit.clone())
    }

    /// Replaces a unit with its results and its remainder, cut so as to feed `threads`.
    pub(super) fn absorb(&mut self, unit: Unit, findings: Findings, threads: usize) {
        self.steps += findings.steps;
        let Ok(place) = self.left.binary_search_by(|slot| slot.unit.start.cmp(&unit.start)) else {
            return; // It was dropped while it ran: enough solutions come before it.
        };
        self.left.remove(place);
        if self.order == Order::Any {
            self.count += findings.count;
            self.members += findings.members;
            self.shape = self.shape.wrapping_add(findings.shape);
        }
        (findings.add_tally)();
        if let Some(forks) = findings.pause {
            let (cut, cuts) = self.cuts_wanted(place, threads);
            let cuts = cuts.min(self.spare_indices() / forks.len());
            for unit in unit.remainder(&forks, cuts, cut).into_iter().rev() {
                self.left.insert(place, Slot { unit, running: false });
            }
        }
        if !findings.found.is_empty() {
            let place = self.held.partition_point(|batch| batch.start < unit.start);
            let (found, from) = (findings.found, unit.span[0]);
            let weight = found.iter().map(Found::weight).sum();
            self.held.insert(place, Batch { start: unit.start, from, found, weight });
            self.drop_surplus();
        }
    }

    fn cuts_wanted(&self, place: usize, threads: usize) -> (Cut, usize) {
        let spare = 2 * (threads - 1);
        match self.order {
            Order::Any => (Cut::Coarse, (threads + spare).saturating_sub(self.left.len() + 1)),
            Order::Search => (Cut::Near, spare.saturating_sub(place)),
        }
    }

    fn spare_indices(&self) -> usize {
        MOST_INDICES.saturating_sub(self.left.iter().map(|slot| slot.unit.start.len()).sum())
    }

    /// Forgets solutions past the quota and, unless all must be counted, the units past those.
    fn drop_surplus(&mut self) {
        let mut room = self.quota;
        self.held.retain_mut(|batch| {
            batch.found.truncate(usize::try_from(room).unwrap_or(usize::MAX));
            room -= batch.found.len() as u64;
            !batch.found.is_empty()
        });
        if let (0, Order::Search, Some(last)) = (room, self.order, self.held.back()) {
            self.left.retain(|slot| slot.unit.start < last.start);
        }
    }

    /// The next solutions in search order, once nothing can come before them.
    pub(super) fn release(&mut self) -> Option<Vec<Found>> {
        let first = self.held.front()?;
        if self.left.front().is_some_and(|slot| slot.unit.start < first.start) {
            return None;
        }
        self.held.pop_front().map(|batch| batch.found)
    }

    /// A copy of the totals so far.
    pub(super) fn totals(&self, search: &Search) -> Result<Totals> {
        let shown = match self.held.front() {
            Some(batch) if self.kept.is_empty() => &batch.found[..1],
            _ => &self.kept,
        };
        let solutions = shown.iter().map(|found| found.solution.copy(search.parse));
        let solutions = solutions.collect::<Result<_>>()?;
        Ok(Totals { count: self.count, members: self.members.clone(), solutions })
    }

    pub(super) fn into_totals(mut self) -> Totals {
        if self.kept.is_empty()
            && let Some(batch) = self.held.front_mut()
        {
            self.kept.push(batch.found.swap_remove(0));
        }
        let solutions = self.kept.into_iter().map(|found| found.solution).collect();
        Totals { count: self.count, members: self.members, solutions }
    }

    /// Takes a released solution that has had its turn.
    pub(super) fn list(&mut self, found: Found) {
        self.quota -= 1;
        if self.order == Order::Search {
            self.count += 1;
            self.members += &found.members;
        }
        if self.has_room() {
            self.keep(found);
        }
    }

    pub(super) fn has_room(&self) -> bool {
        self.kept.len() < MOST_KEPT && self.kept_bytes < MOST_KEPT_BYTES
    }

    pub(super) fn keep(&mut self, found: Found) {
        self.kept_bytes += found.solution.json().map_or(0, |json| json.as_str().len());
        self.kept.push(found);
    }
}
