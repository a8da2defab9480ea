//! The searches of one run, in the order in which its strategy asks for them.
//!
//! A strategy makes the same calls whenever it is given the same question. So to resume it, it is
//! run again from the start: each search that had finished returns at once with its saved result,
//! and the last goes on. To merge shards likewise, one search is given the sum of their results.
//! No strategy knows of either.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::rounds::Rounds;
use super::shard_filter::Share;
use super::state::State;
use crate::error::{Error, Result};
use crate::json::quoted;
use crate::terms::Reason;

/// A receipt holds a tally of up to so many bytes.
const LONGEST_TALLY: usize = 200;

/// Which shares of how many an unfinished record holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shards {
    /// Rising.
    pub(crate) held: Vec<u32>,
    pub(crate) of: u32,
}

impl Shards {
    pub(crate) const MOST: u32 = 1_000_000;

    /// Those that are not held, as ranges.
    pub(crate) fn missing(&self) -> String {
        let starts = [0].into_iter().chain(self.held.iter().map(|held| held + 1));
        let gaps =
            starts.zip(self.held.iter().chain([&self.of])).filter(|(first, end)| first < end);
        let spelt = |(first, &end): (u32, &u32)| match end - first {
            1 => first.to_string(),
            _ => format!("{first}-{}", end - 1),
        };
        gaps.map(spelt).join(", ")
    }
}

/// What an unfinished record needs in order to go on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pending {
    /// All but the last are finished.
    pub(crate) searches: Vec<State>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) division: Option<Division>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rounds: Option<Rounds>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) table: Option<SavedTable>,
    /// One for each finished share, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) receipts: Vec<Receipt>,
    /// The most solutions to list.
    #[serde(default, with = "quoted", skip_serializing_if = "Option::is_none")]
    pub(crate) limit: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) wants_proof: bool,
    /// The run was stopped while it was still choosing its strategy.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_undecided: bool,
    /// Of the whole record, without this field and `run`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) sha256: String,
}

/// The file that holds a strategy's table, and what the strategy noted with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedTable {
    pub(crate) file: String,
    pub(crate) sha256: String,
    pub(crate) note: Value,
}

impl SavedTable {
    /// A record is data, so no name in it leads out of its folder.
    pub(crate) fn path(&self, folder: &Path) -> PathBuf {
        folder.join(Path::new(&self.file).file_name().unwrap_or_default())
    }
}

/// The one search that shards deal out, by its number from 0, and the depth at which they do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Division {
    pub(crate) search: usize,
    pub(crate) depth: usize,
    /// Whether they go deeper where the search says that a child is heavy.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) shares_heavy: bool,
}

/// What one share came to, in few bytes, so that it can be redone and compared.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Receipt {
    #[serde(with = "quoted::always")]
    pub(crate) count: u128,
    #[serde(with = "quoted::always")]
    pub(crate) members: BigUint,
    /// Unless it is long.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) tally: Option<String>,
    /// Of the count, the members and the tally of each search.
    digest: String,
}

impl PartialEq for Receipt {
    fn eq(&self, other: &Self) -> bool {
        let gist =
            |one: &Self| (one.count, one.members.clone(), one.tally.as_deref().map(unordered_json));
        self.digest == other.digest && gist(self) == gist(other)
    }
}

impl Pending {
    /// What the searches before the shared one found. Every shard must have found the same.
    pub(crate) fn opening(&self) -> Vec<Option<Value>> {
        let before = self.division.map_or(usize::MAX, |division| division.search);
        self.searches.iter().take(before).map(State::first).collect()
    }

    pub(crate) fn divided(&self) -> Option<&State> {
        self.searches.get(self.division?.search)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Journal {
    pub(crate) pending: Pending,
    /// The run's own share, or those of a merge that lacks some.
    pub(crate) shards: Option<Shards>,
    /// In a merge, the shares of the divided search.
    pub(crate) parts: Arc<[State]>,
    /// How many searches the strategy has asked for.
    pub(crate) opened: usize,
    /// The strategy has said that its work is not in its searches.
    pub(crate) is_indivisible: bool,
    /// Why the last search ended early. No other may follow it.
    pub(crate) stop: Option<Error>,
}

impl Journal {
    /// Whether a run could go on from it. A merge holds one shard's searches until it has the sum.
    pub(crate) fn is_kept(&self) -> bool {
        let is_unsummed = |division: Division| self.opened <= division.search;
        !self.is_indivisible
            && (self.parts.is_empty() || !self.pending.division.is_some_and(is_unsummed))
    }

    /// Whether the run is a shard, a merge, goes on from a merge, or is in rounds.
    pub(crate) fn is_shared(&self) -> bool {
        self.needs_shards() || !self.pending.receipts.is_empty()
    }

    pub(crate) fn needs_shards(&self) -> bool {
        self.shards.is_some() || self.pending.rounds.is_some()
    }

    /// In rounds, a merge forgets how the open search was shared once it has the sum, since another will be.
    /// Says whether it was.
    pub(super) fn end_round(&mut self, has_ended: bool) -> bool {
        let is_merged = self.is_divided() && self.shards.is_none();
        let (true, Some(rounds)) = (is_merged, &mut self.pending.rounds) else { return false };
        rounds.adapt(has_ended);
        self.pending.division = None;
        true
    }

    /// Whether a merge has handed the open search over to shards.
    pub(super) fn is_handed_over(&self) -> bool {
        self.pending.rounds.is_some_and(|rounds| rounds.search == Some(self.opened - 1))
    }

    /// Starts on the next search, and gives what is saved of it.
    pub(crate) fn open(&mut self) -> Result<Option<&[State]>> {
        self.stop.clone().map_or(Ok(()), Err)?;
        self.opened += 1;
        if self.is_divided() && !self.parts.is_empty() {
            return Ok(Some(&self.parts));
        }
        Ok(self.pending.searches.get(self.opened - 1).map(std::slice::from_ref))
    }

    fn is_divided(&self) -> bool {
        self.pending.division.is_some_and(|division| division.search == self.opened - 1)
    }

    /// The number of shards, if this is one and has yet to choose the search that they deal out.
    pub(crate) fn undivided(&self) -> Option<u32> {
        if self.pending.division.is_some() { None } else { Some(self.shards.as_ref()?.of) }
    }

    pub(crate) fn divide(&mut self, depth: usize, shares_heavy: bool) {
        self.pending.division = Some(Division { search: self.opened - 1, depth, shares_heavy });
    }

    /// The run's part of the open search, if that is not all of it.
    pub(crate) fn share(&self) -> Option<Share> {
        let Shards { held, of } = self.shards.as_ref()?;
        let Division { depth, shares_heavy, .. } = self.pending.division?;
        self.is_divided().then(|| Share { index: held[0], of: *of, depth, shares_heavy })
    }

    /// Notes the state of the open search.
    pub(crate) fn enter(&mut self, state: State) {
        match self.pending.searches.get_mut(self.opened - 1) {
            Some(old) => *old = state,
            None if self.is_indivisible => {}
            None => self.pending.searches.push(state),
        }
    }

    /// Notes how the open search ended, and returns that as its strategy should see it.
    pub(crate) fn close(&mut self, state: State, ending: Result<()>) -> Result<()> {
        self.enter(state);
        let ending = match ending {
            Ok(()) if self.share().is_some() => Err(Error::stopped(Reason::Shard)),
            ending => ending,
        };
        self.stop = ending.clone().err();
        if let Some(rounds) = &mut self.pending.rounds
            && self.stop.as_ref().and_then(Error::reason) == Some(Reason::Round)
        {
            (rounds.number, rounds.search) = (rounds.number + 1, Some(self.opened - 1));
        }
        ending
    }

    /// Is called once the run's share is done.
    pub(crate) fn sign(&mut self) {
        if !self.pending.receipts.is_empty() {
            return;
        }
        let results = self.pending.searches.iter().map(|state| {
            json!([
                state.count.to_string(),
                state.members.to_string(),
                unordered_json(&state.tally)
            ])
        });
        let digest = Sha256::digest(results.collect::<Value>().to_string());
        let divided = self.pending.divided();
        self.pending.receipts.push(Receipt {
            count: divided.map_or(0, |state| state.count),
            members: divided.map(|state| state.members.clone()).unwrap_or_default(),
            tally: divided
                .map(|state| state.tally.clone())
                .filter(|tally| tally.len() <= LONGEST_TALLY),
            digest: format!("{digest:x}")[..16].to_owned(),
        });
    }
}

fn unordered_json(tally: &str) -> Value {
    unordered(tally.parse().unwrap_or_default())
}

/// A tally may be a hash map or set, whose order varies from run to run.
fn unordered(value: Value) -> Value {
    let mut parts: Vec<_> = match value {
        Value::Array(items) => items.into_iter().map(unordered).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(name, field)| json!([name, unordered(field)])).collect()
        }
        plain => return plain,
    };
    parts.sort_by_cached_key(Value::to_string);
    parts.into()
}
