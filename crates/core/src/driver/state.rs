//! A search's frontier as a record holds it, with its types erased.

use std::collections::VecDeque;

use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::frontier::{Batch, Frontier, Slot};
use super::search::{Found, Order, Search};
use super::shard_filter::{Place, place_before};
use super::unit::{Path, Unit};
use crate::ensure;
use crate::error::{Error, Result};
use crate::json::{Json, quoted};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    /// The search is finished when there are none.
    left: Vec<Unit>,
    #[serde(with = "quoted::always")]
    pub(crate) count: u128,
    #[serde(with = "quoted::always")]
    pub(crate) members: BigUint,
    #[serde(with = "quoted::always")]
    steps: u64,
    #[serde(with = "quoted::always")]
    shape: u64,
    /// Its JSON, as a string, since it may hold numbers that readers of JSON round.
    pub(crate) tally: String,
    kept: Vec<Kept>,
    /// A count's witness that waits for earlier units, and the start of the unit that found it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    early: Option<(Path, Kept)>,
}

impl State {
    pub(crate) fn first(&self) -> Option<serde_json::Value> {
        self.kept.first()?.solution.parse().ok()
    }

    /// The shares of a round, of which some may have paused, as states that add up.
    pub(crate) fn of_round(shares: Vec<Self>) -> Vec<Self> {
        let pauses = shares.iter().filter_map(|share| Some((share.left.first()?, share)));
        let Some((pause, paused)) = pauses.min_by_key(|(unit, _)| &unit.start) else {
            return shares;
        };
        let finds = shares.iter().filter_map(|share| Some((&share.kept.first()?.place, share)));
        let steps = shares.iter().fold(0, |sum, share| share.steps.saturating_add(sum));
        vec![match finds.min_by_key(|&(place, _)| place) {
            Some((place, finder)) if *place <= place_before(&pause.start) => {
                Self { steps, ..finder.clone() }
            }
            _ => Self { left: vec![pause.to_the_end(usize::MAX)], steps, ..paused.clone() },
        }]
    }

    /// States whose sum is this one, but with the sum of these tallies.
    pub(crate) fn with_tallies(&self, tallies: Vec<String>) -> Vec<Self> {
        let blank = Self { count: 0, members: BigUint::ZERO, kept: Vec::new(), ..self.clone() };
        let states = [self].into_iter().chain(std::iter::repeat(&blank));
        states.zip(tallies).map(|(state, tally)| Self { tally, ..state.clone() }).collect()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Kept {
    solution: Json,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    place: Place,
}

impl Kept {
    fn of(found: &Found) -> Result<Self> {
        Ok(Self { solution: found.solution.json()?, place: found.place.clone() })
    }

    fn restore(&self, search: &Search) -> Result<Found> {
        let solution = (search.parse)(&self.solution)?;
        (search.check)(&solution)?;
        let place = self.place.clone();
        Ok(Found { solution, line: String::new(), members: BigUint::ZERO, place })
    }
}

impl Frontier {
    /// Solutions that wait to be listed may take megabytes a thread. They are not saved: the search
    /// is wound back to the first of them instead.
    pub(super) fn save(&self, search: &Search) -> Result<State> {
        let (mut left, mut early) = (self.left().collect_vec(), None);
        match self.held.front() {
            Some(Batch { start, from, .. }) if self.order == Order::Search => {
                left.retain(|unit| unit.start < *start);
                left.push(Unit { start: start.clone(), end: None, span: [*from, 1.0] });
            }
            Some(batch) => early = Some((batch.start.clone(), Kept::of(&batch.found[0])?)),
            None => {}
        }
        Ok(State {
            left,
            count: self.count,
            members: self.members.clone(),
            steps: self.steps,
            shape: self.shape,
            tally: search.tree.save_tally()?.to_string(),
            kept: self.kept.iter().map(Kept::of).try_collect()?,
            early,
        })
    }

    /// Saves it and reads it back, as the conformance test does between units.
    pub(super) fn reloaded(&self, search: &Search) -> Result<Self> {
        Self::join(&[Json::of(&self.save(search)?)?.parse()?], search)
    }

    /// One search's state, or the sum of its finished shares.
    pub(super) fn join(states: &[State], search: &Search) -> Result<Self> {
        let misfit = |error: Error| Error::new(format!("the saved search does not fit: {error}"));
        ensure!(
            states.iter().map(|state| state.shape).all_equal(),
            "the shards searched different trees; were they all run by the same program?"
        );
        let mut whole = Self { left: VecDeque::new(), ..Self::new(search) };
        for state in states {
            whole.add(state, search).map_err(misfit)?;
        }
        let tallies = states.iter().map(|state| state.tally.as_str()).collect_vec();
        search.tree.restore_tally(&tallies).map_err(misfit)?;
        let kept = states.iter().flat_map(|state| &state.kept);
        let kept = kept.sorted_by(|one, other| one.place.cmp(&other.place));
        for one in kept.take(usize::try_from(search.quota).unwrap_or(usize::MAX)) {
            if whole.has_room() {
                whole.keep(one.restore(search).map_err(misfit)?);
            }
        }
        if search.order == Order::Search {
            whole.count = whole.count.min(search.quota.into());
            whole.quota -= whole.count as u64;
        } else {
            whole.quota -= whole.kept.len() as u64;
        }
        ensure!(whole.held.is_empty() || whole.quota > 0, "the saved search has two witnesses");
        Ok(whole)
    }

    fn add(&mut self, state: &State, search: &Search) -> Result<()> {
        let is_sorted = state.left.is_sorted_by(|one, other| one.start < other.start);
        ensure!(is_sorted && state.left.iter().all(Unit::is_sound), "its units are out of order");
        self.left.extend(state.left.iter().map(|unit| Slot { unit: unit.clone(), running: false }));
        let count = self.count.checked_add(state.count).filter(|count| count.leading_zeros() > 0);
        self.count = count.ok_or_else(|| Error::new("its count is too large"))?;
        self.members += &state.members;
        self.steps = self.steps.saturating_add(state.steps).min(u64::MAX / 2);
        self.shape = state.shape;
        if let Some((start, kept)) = &state.early {
            let found = vec![kept.restore(search)?];
            self.held.push_back(Batch { start: start.clone(), from: 0.0, found, weight: 0 });
        }
        Ok(())
    }
}
