//! The method `Bfs`: breadth first, or in buckets of equal cost where the costs differ (Dial, 1969).
//!
//! Each batch of states is expanded on all threads, and then each shard of the table takes in its
//! own share of the successors, in order. So nothing is locked, and nothing depends on the threads.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash};

use alcuin_core::Result;
use foldhash::HashMap;
use foldhash::quality::FixedState;

use crate::erased::Workers;
use crate::search::{Aim, Distances, Outcome, Search, reserve_distances};
use crate::space::StateSpace;

const SHARDS: usize = 256;
/// A thread takes about so many moves at a time.
pub(crate) const PIECE_MOVES: usize = 1 << 13;
/// A batch has more such pieces as the table grows, so that its memory stays small beside the table's.
const FEWEST_PIECES: usize = 16;
const MOST_PIECES: usize = 256;

pub(crate) struct Table<T> {
    /// The least distance known for each state.
    shards: Vec<HashMap<T, u64>>,
    /// States that wait to be expanded, by distance. Some may since have been reached more cheaply.
    pub(crate) open: BTreeMap<u64, Vec<T>>,
    has_stale: bool,
    /// The states that make a piece, going by the last batch.
    piece: usize,
}

/// The states at one distance. Each round was reached from the one before by free moves.
pub(crate) struct Level<T> {
    pub(crate) distance: u64,
    pub(crate) rounds: Vec<Vec<T>>,
}

/// For each shard, successors with the costs of their moves.
type Shares<T> = Vec<Vec<(T, u32)>>;

pub(crate) fn shard_of(state: &impl Hash) -> usize {
    FixedState::default().hash_one(state) as usize % SHARDS
}

pub(crate) fn search<S: StateSpace>(space: &S, search: &mut Search) -> Outcome<S::State> {
    let mut table = Table::new(space.start());
    let mut levels = Vec::new();
    while let Some((&distance, _)) = table.open.first_key_value() {
        let (mut rounds, mut goals) = (Vec::new(), Vec::new());
        search.bound = distance;
        while let Some(mut round) = table.open.remove(&distance) {
            let (mut seen, mut allowed) = (0, Ok(()));
            round.retain(|state| {
                seen += 1;
                if allowed.is_err() || table.is_stale(state, distance) {
                    return false;
                }
                allowed = search.workers().go_on_at(seen);
                let is_goal = search.ends_at(space, state);
                if is_goal {
                    goals.push(state.clone());
                }
                !is_goal
            });
            allowed?;
            if goals.is_empty() || search.aim == Aim::AllRoutes {
                let (only_free, is_large) = (!goals.is_empty(), round.len() > PIECE_MOVES);
                let expand = |piece: &[S::State]| successors(space, piece, only_free, is_large);
                table.expand(search.job, distance, &round, &expand)?;
                search.job.add_steps(round.len() as u64);
            }
            rounds.push(round);
        }
        if !goals.is_empty() {
            let mut distances = Distances::default();
            if search.aim != Aim::Decide {
                levels.push(Level { distance, rounds });
                reserve_distances(search.job, &distances, goals.len())?;
                distances.extend(goals.into_iter().map(|goal| (goal, distance)));
                for level in levels.iter().rev() {
                    trace_back(space, search, &mut distances, level, table.piece)?;
                }
            }
            return Ok(Some(distances));
        }
        search.level(space, distance, &rounds)?;
        if matches!(search.aim, Aim::OneRoute | Aim::AllRoutes) {
            levels.push(Level { distance, rounds });
        }
    }
    Ok(None)
}

pub(crate) fn no_shares<T>(is_large: bool) -> Shares<T> {
    let room = if is_large { 3 * PIECE_MOVES / SHARDS / 2 } else { 0 };
    (0..SHARDS).map(|_| Vec::with_capacity(room)).collect()
}

fn successors<S: StateSpace>(
    space: &S,
    piece: &[S::State],
    only_free: bool,
    is_large: bool,
) -> Shares<S::State> {
    let mut shares = no_shares(is_large);
    for state in piece {
        space.moves(state, |step, next| match space.cost(&step) {
            1.. if only_free => {}
            cost => shares[shard_of(&next)].push((next, cost)),
        });
    }
    shares
}

impl<T: Clone + Eq + Hash + Send + Sync> Table<T> {
    pub(crate) fn new(start: T) -> Self {
        let (mut shards, mut open) = (Vec::new(), BTreeMap::new());
        shards.resize_with(SHARDS, HashMap::default);
        shards[shard_of(&start)].insert(start.clone(), 0);
        open.insert(0, vec![start]);
        Self { shards, open, has_stale: false, piece: 1 }
    }

    fn is_stale(&self, state: &T, distance: u64) -> bool {
        self.has_stale && self.shards[shard_of(state)][state] != distance
    }

    pub(crate) fn distance(&self, state: &T) -> Option<u64> {
        self.shards[shard_of(state)].get(state).copied()
    }

    pub(crate) fn expand(
        &mut self,
        job: &dyn Workers,
        distance: u64,
        mut states: &[T],
        successors: &(dyn Fn(&[T]) -> Shares<T> + Sync),
    ) -> Result<()> {
        while !states.is_empty() {
            let held = self.shards[0].len() * SHARDS;
            let most_pieces = (held / PIECE_MOVES / 2).clamp(FEWEST_PIECES, MOST_PIECES);
            let batch;
            (batch, states) = states.split_at(states.len().min(self.piece * most_pieces));
            let pieces = batch.chunks(self.piece);
            if pieces.len() > FEWEST_PIECES {
                job.reserve((pieces.len() * PIECE_MOVES * size_of::<(T, u32)>()) as u64)?;
            }
            let pieces = job.map(pieces, successors)?;
            let moves = pieces.iter().flatten().map(Vec::len).sum::<usize>();
            if moves > PIECE_MOVES {
                job.reserve(self.bytes_to_take_in(moves))?;
            }
            self.take_in(job, distance, &pieces)?;
            self.piece = (PIECE_MOVES * batch.len() / moves.max(1))
                .clamp(1, 2 * self.piece)
                .min(PIECE_MOVES);
        }
        Ok(())
    }

    /// The shards fill alike, so they may all have to double at once.
    fn bytes_to_take_in(&self, moves: usize) -> u64 {
        let (held, capacity) = (self.shards[0].len(), self.shards[0].capacity());
        let growth = if held + moves / SHARDS >= capacity { capacity * SHARDS * 8 / 7 } else { 0 };
        (growth + moves) as u64 * (size_of::<(T, u64)>() + 1) as u64
    }

    fn take_in(&mut self, job: &dyn Workers, distance: u64, pieces: &[Shares<T>]) -> Result<()> {
        let together = if pieces.len() == 1 { SHARDS } else { 1 };
        let improved = job.map(self.shards.chunks_mut(together).enumerate(), |(at, shards)| {
            let (mut improved, mut has_stale) = (Vec::new(), false);
            for (index, shard) in (at * together..).zip(shards) {
                for (state, cost) in pieces.iter().flat_map(|shares| &shares[index]) {
                    let reached = distance + u64::from(*cost);
                    match shard.entry(state.clone()) {
                        Entry::Occupied(known) if *known.get() <= reached => continue,
                        Entry::Occupied(known) => (*known.into_mut(), has_stale) = (reached, true),
                        Entry::Vacant(new) => drop(new.insert(reached)),
                    }
                    improved.push((reached, state));
                }
            }
            (improved, has_stale)
        })?;
        for (improved, has_stale) in improved {
            self.has_stale |= has_stale;
            for run in improved.chunk_by(|one, next| one.0 == next.0) {
                self.open.entry(run[0].0).or_default().extend(run.iter().map(|one| one.1.clone()));
            }
        }
        Ok(())
    }
}

/// Adds the states of a level that lead at no extra cost to one that has its distance.
pub(crate) fn trace_back<S: StateSpace>(
    space: &S,
    search: &Search,
    distances: &mut Distances<S::State>,
    Level { distance, rounds }: &Level<S::State>,
    piece: usize,
) -> Result<()> {
    // One sweep finds a route. Free moves within or back to a round may call for more.
    loop {
        let (before, mut has_free) = (distances.len(), false);
        for round in rounds.iter().rev() {
            let found = search.workers().map(round.chunks(piece), |piece| {
                let (mut found, mut has_free) = (Vec::new(), false);
                for state in piece {
                    let mut leads_on = false;
                    space.moves(state, |step, next| {
                        let cost = u64::from(space.cost(&step));
                        has_free |= cost == 0;
                        leads_on = leads_on || distances.get(&next) == Some(&(distance + cost));
                    });
                    if leads_on {
                        found.push(state);
                    }
                }
                (found, has_free)
            })?;
            for (found, is_free) in found {
                search.job.go_on()?;
                reserve_distances(search.job, distances, found.len())?;
                has_free |= is_free;
                for state in found {
                    distances.insert(state.clone(), *distance);
                }
            }
        }
        if !has_free || distances.len() == before || search.aim == Aim::OneRoute {
            return Ok(());
        }
    }
}
