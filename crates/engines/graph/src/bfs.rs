//! The method `Bfs`: breadth first, or in buckets of equal cost where the costs differ.
//!
//! Each batch of states is expanded on all threads, and then each shard of the table takes in its
//! own share of the successors, in order. So nothing is locked, and nothing depends on the threads.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use alcuin_core::{Problem, Result};
use foldhash::HashMap;
use foldhash::quality::FixedState;

use crate::StateSpace;
use crate::survey::{Aim, Corridor, Survey};

const SHARDS: usize = 256;
/// A thread takes about so many moves at a time, and a batch has so many such pieces.
const PIECE_MOVES: usize = 1 << 13;
const BATCH_PIECES: usize = 256;

struct Table<S: StateSpace> {
    /// The least distance known for each state.
    shards: Vec<HashMap<S::State, u64>>,
    /// States that wait to be expanded, by distance. Some may since have been reached more cheaply.
    waiting: BTreeMap<u64, Vec<S::State>>,
    has_stale: bool,
    /// The states that make a piece, going by the last batch.
    piece: usize,
}

/// The states at one distance. Each round was reached from the one before by free moves.
struct Level<T> {
    distance: u64,
    states: Vec<T>,
    round_ends: Vec<usize>,
}

/// For each shard, successors with the costs of their moves.
type Shares<T> = Vec<Vec<(T, u32)>>;

fn shard_of(state: &impl std::hash::Hash) -> usize {
    FixedState::default().hash_one(state) as usize % SHARDS
}

pub(crate) fn search<S: StateSpace, P: Problem>(
    survey: &mut Survey<S, P>,
) -> Result<Option<Corridor<S>>> {
    let start = survey.space.start();
    let mut table = Table::<S> {
        shards: vec![HashMap::default(); SHARDS],
        waiting: [(0, vec![start.clone()])].into(),
        has_stale: false,
        piece: 1,
    };
    table.shards[shard_of(&start)].insert(start, 0);
    let mut levels = Vec::new();
    while let Some(&distance) = table.waiting.keys().next() {
        let mut level = Level { distance, states: Vec::new(), round_ends: Vec::new() };
        let mut goals = Vec::new();
        survey.bound = distance;
        while let Some(mut round) = table.waiting.remove(&distance) {
            if table.has_stale {
                round.retain(|state| table.shards[shard_of(state)][state] == distance);
            }
            goals.extend(round.extract_if(.., |state| survey.ends_at(state)));
            if goals.is_empty() || survey.aim == Aim::AllRoutes {
                table.expand(survey, distance, &round, !goals.is_empty())?;
            }
            level.states.append(&mut round);
            level.round_ends.push(level.states.len());
        }
        if !goals.is_empty() {
            levels.push(level);
            let corridor = goals.into_iter().map(|goal| (goal, distance)).collect();
            return trace_back(survey, corridor, &levels, table.piece).map(Some);
        }
        if !level.states.is_empty() {
            survey.level(distance, &level.states)?;
        }
        if matches!(survey.aim, Aim::OneRoute | Aim::AllRoutes) {
            levels.push(level);
        }
    }
    Ok(None)
}

impl<S: StateSpace> Table<S> {
    fn expand<P: Problem>(
        &mut self,
        survey: &mut Survey<S, P>,
        distance: u64,
        mut states: &[S::State],
        only_free: bool,
    ) -> Result<()> {
        let (space, is_large) = (survey.space, states.len() > PIECE_MOVES);
        let successors = |piece: &[S::State]| {
            let room = if is_large { 3 * PIECE_MOVES / SHARDS / 2 } else { 0 };
            let mut shares: Vec<_> = (0..SHARDS).map(|_| Vec::with_capacity(room)).collect();
            for state in piece {
                space.moves(state, |step, next| match space.cost(&step) {
                    1.. if only_free => {}
                    cost => shares[shard_of(&next)].push((next, cost)),
                });
            }
            shares
        };
        while let Some(batch) = states.split_off(..states.len().min(self.piece * BATCH_PIECES)) {
            if batch.is_empty() {
                break;
            }
            let pieces = survey.job.map(batch.chunks(self.piece), successors)?;
            let moves = pieces.iter().flatten().map(Vec::len).sum::<usize>();
            // The shards fill alike, so they may all have to double at once.
            let entry = (size_of::<S::State>() + 9) as u64;
            let room = self.shards[0].capacity() - self.shards[0].len();
            let growth =
                if moves / SHARDS >= room { self.shards[0].capacity() * SHARDS } else { 0 };
            if moves > PIECE_MOVES {
                survey.job.reserve((growth + moves) as u64 * entry, 0)?;
            }
            self.take_in(survey, distance, &pieces)?;
            self.piece = (PIECE_MOVES * batch.len() / moves.max(1))
                .clamp(1, 2 * self.piece)
                .min(PIECE_MOVES);
            survey.job.add_steps(batch.len() as u64);
        }
        Ok(())
    }

    fn take_in<P: Problem>(
        &mut self,
        survey: &Survey<S, P>,
        distance: u64,
        pieces: &[Shares<S::State>],
    ) -> Result<()> {
        let together = if pieces.len() == 1 { SHARDS } else { 1 };
        let improved =
            survey.job.map(self.shards.chunks_mut(together).enumerate(), |(at, shards)| {
                let (mut improved, mut has_stale) = (Vec::new(), false);
                for (index, shard) in (at * together..).zip(shards) {
                    for (state, cost) in pieces.iter().flat_map(|shares| &shares[index]) {
                        let reached = distance + u64::from(*cost);
                        match shard.entry(state.clone()) {
                            Entry::Occupied(known) if *known.get() <= reached => continue,
                            Entry::Occupied(known) => {
                                (*known.into_mut(), has_stale) = (reached, true)
                            }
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
                self.waiting
                    .entry(run[0].0)
                    .or_default()
                    .extend(run.iter().map(|one| one.1.clone()));
            }
        }
        Ok(())
    }
}

/// Widens a corridor of goals to the states that lead to them at no extra cost.
fn trace_back<S: StateSpace, P: Problem>(
    survey: &Survey<S, P>,
    mut corridor: Corridor<S>,
    levels: &[Level<S::State>],
    piece: usize,
) -> Result<Corridor<S>> {
    let space = survey.space;
    for Level { distance, states, round_ends } in
        levels.iter().rev().filter(|_| survey.aim != Aim::Decide)
    {
        // One sweep finds a route. Free moves within or back to a round may call for more.
        loop {
            let (before, mut has_free) = (corridor.len(), false);
            let starts = round_ends.iter().rev().skip(1).chain([&0]);
            for (&start, &end) in starts.zip(round_ends.iter().rev()) {
                let found = survey.job.map(states[start..end].chunks(piece), |piece| {
                    let mut has_free = false;
                    let leads_on = |state: &&S::State| {
                        let mut leads_on = false;
                        space.moves(state, |step, next| {
                            let cost = u64::from(space.cost(&step));
                            has_free |= cost == 0;
                            leads_on = leads_on || corridor.get(&next) == Some(&(distance + cost));
                        });
                        leads_on
                    };
                    (piece.iter().filter(leads_on).collect::<Vec<_>>(), has_free)
                })?;
                for (found, is_free) in found {
                    has_free |= is_free;
                    corridor.extend(found.into_iter().map(|state| (state.clone(), *distance)));
                }
            }
            if !has_free || corridor.len() == before || survey.aim == Aim::OneRoute {
                break;
            }
        }
    }
    Ok(corridor)
}
