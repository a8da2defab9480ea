//! The whole state of a search between units: what is left, and what is known.
//!
//! Every event of the search is in exactly one place: in a unit here, or in the totals. A unit
//! stays here while it runs, so the frontier is a true checkpoint at any moment.

use std::collections::VecDeque;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::unit::{Cut, Fork, Path, Unit};
use super::walk::Tally;
use super::{Found, Order};

/// Units are no longer cut once their paths hold this many indices in all.
const MOST_INDICES: usize = 1 << 22;
/// What one unit may find before it pauses, by [`Found::weight`].
pub(super) const BATCH_WEIGHT: usize = 1 << 20;
/// How many batches a thread may find ahead of their turn.
const BATCHES_AHEAD: usize = 4;

#[derive(Serialize, Deserialize)]
pub(super) struct Frontier<S, T> {
    /// In search order. Workers take the earliest, so nearly all changes are near the front.
    left: VecDeque<Slot>,
    /// Solutions that wait for an earlier unit, in search order.
    held: VecDeque<Batch<S>>,
    /// How many more solutions are wanted.
    pub(super) quota: u64,
    pub(super) count: u128,
    pub(super) members: BigUint,
    pub(super) steps: u64,
    pub(super) tally: T,
}

#[derive(Serialize, Deserialize)]
struct Slot {
    unit: Unit,
    #[serde(skip)]
    running: bool,
}

#[derive(Serialize, Deserialize)]
struct Batch<S> {
    start: Path,
    found: Vec<Found<S>>,
    weight: usize,
}

/// What came of running one unit.
pub(super) struct Slice<S, T> {
    pub(super) found: Vec<Found<S>>,
    pub(super) count: u128,
    pub(super) members: BigUint,
    pub(super) steps: u64,
    pub(super) tally: T,
    pub(super) pause: Option<Vec<Fork>>,
}

impl<S, T: Tally> Frontier<S, T> {
    pub(super) fn new(quota: u64) -> Self {
        Self {
            left: [Slot { unit: Unit::whole(), running: false }].into(),
            held: VecDeque::new(),
            quota,
            count: 0,
            members: BigUint::ZERO,
            steps: 0,
            tally: T::default(),
        }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.left.is_empty()
    }

    pub(super) fn units(&self) -> usize {
        self.left.len()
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
    pub(super) fn absorb(&mut self, unit: Unit, slice: Slice<S, T>, order: Order, threads: usize) {
        self.steps += slice.steps;
        let Ok(place) = self.left.binary_search_by(|slot| slot.unit.start.cmp(&unit.start)) else {
            return; // It was dropped while it ran: enough solutions come before it.
        };
        self.left.remove(place);
        self.count += slice.count;
        self.members += slice.members;
        self.tally.merge(slice.tally);
        if let Some(forks) = slice.pause {
            let (cut, cuts) = self.cuts_wanted(place, order, threads);
            let cuts = cuts.min(self.spare_indices() / forks.len());
            for unit in unit.remainder(&forks, cuts, cut).into_iter().rev() {
                self.left.insert(place, Slot { unit, running: false });
            }
        }
        if !slice.found.is_empty() {
            let place = self.held.partition_point(|batch| batch.start < unit.start);
            let weight = slice.found.iter().map(Found::weight).sum();
            self.held.insert(place, Batch { start: unit.start, found: slice.found, weight });
            self.drop_surplus(order);
        }
    }

    fn cuts_wanted(&self, place: usize, order: Order, threads: usize) -> (Cut, usize) {
        let spare = 2 * (threads - 1);
        match order {
            Order::Any => (Cut::Coarse, (threads + spare).saturating_sub(self.left.len() + 1)),
            Order::Search => (Cut::Near, spare.saturating_sub(place)),
        }
    }

    fn spare_indices(&self) -> usize {
        MOST_INDICES.saturating_sub(self.left.iter().map(|slot| slot.unit.start.len()).sum())
    }

    /// Forgets solutions past the quota and, unless all must be counted, the units past those.
    fn drop_surplus(&mut self, order: Order) {
        let mut room = self.quota;
        self.held.retain_mut(|batch| {
            batch.found.truncate(usize::try_from(room).unwrap_or(usize::MAX));
            room -= batch.found.len() as u64;
            !batch.found.is_empty()
        });
        if let (0, Order::Search, Some(last)) = (room, order, self.held.back()) {
            self.left.retain(|slot| slot.unit.start < last.start);
        }
    }

    /// The next solutions in search order, once nothing can come before them.
    pub(super) fn release(&mut self) -> Option<Vec<Found<S>>> {
        let first = self.held.front()?;
        if self.left.front().is_some_and(|slot| slot.unit.start < first.start) {
            return None;
        }
        self.quota -= first.found.len() as u64;
        self.held.pop_front().map(|batch| batch.found)
    }

    /// A solution found ahead of its turn, which a stopped search can still show.
    pub(super) fn early_solution(&mut self) -> Option<S> {
        Some(self.held.pop_front()?.found.swap_remove(0).solution)
    }
}
