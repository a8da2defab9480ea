//! The strategy `solver`: can one player, the attacker, force a win?
//!
//! Two such questions give a position's value. A line is *live* for a player while the other has no
//! stone in it, and only its empty cells matter. A stone never harms its owner, so a player never gains
//! by wasting a move; the prunings below all rest on that.

use std::hash::BuildHasher;

use alcuin_bits::{Vectors, ones};
use alcuin_core::{Job, Result};
use foldhash::fast::FixedState;
use itertools::Itertools;

use super::best_play::{self, Evaluator, Value};
use super::board::{Board, Cells, Position};
use super::rules::InARow;

/// Limits are checked each time that so many positions have been searched.
const STRIDE: u64 = 1 << 12;
/// The table has at most 2 to this power of pairs of entries.
const MOST_TABLE_BITS: u32 = 22;
/// With more stones, a position seldom meets its images.
const MOST_STONES_MIRRORED: u32 = 10;

/// A whole position, and what is known of it.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// The cells closed to the defender's lines, and those closed to the attacker's.
    key: Position,
    attacker_moves: bool,
    attacker_wins: bool,
    /// The logarithm of the work that it took, from 1. It is 0 in a blank entry.
    work: u8,
}

struct Solver<'a> {
    board: &'a Board,
    vectors: Vectors,
    /// The transposition table. In each pair are the costliest entry so far and the latest (Breuker,
    /// Uiterwijk and van den Herik, 1994).
    table: Vec<[Entry; 2]>,
    nodes: u64,
}

/// What one player's live lines offer.
#[derive(Default)]
struct Threats {
    /// The empty cells that they hold.
    cells: Cells,
    /// The stones that they hold.
    stones: Cells,
    /// The cells that win at once.
    wins: Cells,
    /// The cells that make a threat, and those that make two.
    threats: Cells,
    forks: Cells,
}

pub(super) fn solve(game: &InARow, job: &mut Job<InARow>) -> Result<()> {
    let board = &Board::new(game)?;
    let bits = (board.choices(board.start).count_ones() * 3 / 4).min(MOST_TABLE_BITS);
    job.reserve((size_of::<[Entry; 2]>() as u64) << bits, 0)?;
    let table = vec![Default::default(); 1 << bits];
    let mut solver = Solver { board, vectors: Vectors::of(job), table, nodes: 0 };
    best_play::solve(board, &mut solver, job)
}

impl Evaluator for Solver<'_> {
    fn reaches(&mut self, position: Position, value: Value, job: &mut Job<InARow>) -> Result<bool> {
        let attacker_moves = value == Value::Win;
        if self.board.is_won(position) || value == Value::Loss {
            return Ok(value == Value::Loss);
        }
        let lines = position
            .map(|stones| self.board.lines.iter().copied().filter(move |line| line & stones == 0));
        let [others, own] = lines.map(Itertools::collect_vec);
        let mut room = vec![0; 2 * 64 * self.board.lines.len()];
        let wins = self.attacker_wins(position, attacker_moves, [&own, &others], &mut room, job)?;
        Ok(wins == attacker_moves)
    }

    fn candidates(&self, board: &Board, position: Position) -> Vec<usize> {
        let live = |stones: Cells| {
            board.lines.iter().copied().filter(move |line| line & stones == 0).collect_vec()
        };
        let weights = weights(position, [&live(position[1]), &live(position[0])], [1, 1]);
        ones(board.choices(position))
            .sorted_by_key(|&cell| std::cmp::Reverse(weights[cell]))
            .collect()
    }
}

/// Each cell's promise: more for each live line through it, and the more so the fuller the line.
#[inline(always)]
fn weights(position: Position, lines: [&[Cells]; 2], shares: [u32; 2]) -> [u32; 64] {
    let mut weights = [0; 64];
    for ((stones, lines), share) in position.into_iter().zip(lines).zip(shares) {
        for line in lines {
            let weight = share << (line & stones).count_ones().min(16);
            ones(line & !stones).for_each(|cell| weights[cell] += weight);
        }
    }
    weights
}

/// Keeps the lines that the other has not closed, and that there are moves enough to fill.
#[inline(always)]
fn find_threats(
    lines: &[Cells],
    [own, other]: Position,
    moves: u32,
    room: &mut [Cells],
) -> (Threats, usize) {
    let (mut seen, mut kept, mut pairs, mut pair_count) = (Threats::default(), 0, [0; 16], 0);
    for &line in lines {
        let gaps = line & !own;
        if line & other != 0 || gaps.count_ones() > moves {
            continue;
        }
        (room[kept], kept) = (line, kept + 1);
        seen.cells |= gaps;
        seen.stones |= line & own;
        match gaps.count_ones() {
            1 => seen.wins |= gaps,
            // Two lines with the same two gaps make one threat. A fork that is missed does no harm.
            2 if pair_count < pairs.len() && !pairs[..pair_count].contains(&gaps) => {
                (pairs[pair_count], pair_count) = (gaps, pair_count + 1);
                seen.forks |= seen.threats & gaps;
                seen.threats |= gaps;
            }
            2 => seen.threats |= gaps,
            _ => {}
        }
    }
    (seen, kept)
}

/// Whether the defender can block every line of the attacker's by rote.
///
/// A line with two gaps that no other line has is safe: answer one with the other. For the rest,
/// Erdős and Selfridge (1973) showed that the defender, moving next, blocks all if Σ 2^−gaps < 1.
#[inline(always)]
fn is_hopeless(lines: &[Cells], stones: Cells, attacker_moves: bool, room: &mut [Cells]) -> bool {
    const ONE: u64 = 1 << 40;
    let mut gaps = &mut room[..lines.len()];
    gaps.iter_mut().zip(lines).for_each(|(gaps, line)| *gaps = line & !stones);
    loop {
        let (_, shared) =
            gaps.iter().fold((0, 0), |(once, twice), gaps| (once | gaps, twice | once & gaps));
        let mut kept = 0;
        for index in 0..gaps.len() {
            gaps[kept] = gaps[index];
            kept += usize::from((gaps[index] & !shared).count_ones() < 2);
        }
        if kept == gaps.len() {
            break;
        }
        gaps = &mut gaps[..kept];
    }
    let potential: u64 = gaps.iter().map(|gaps| ONE >> gaps.count_ones().min(40)).sum();
    potential << u32::from(attacker_moves) < ONE
}

/// Drops each choice whose live lines all pass through another choice: that one is at least as good.
#[inline(always)]
fn undominated(mut choices: Cells, lines: [&[Cells]; 2]) -> Cells {
    for cell in ones(choices) {
        let through =
            lines.iter().copied().flatten().map(|line| line | (line >> cell & 1).wrapping_sub(1));
        if through.fold(choices, |common, line| common & line) != 1 << cell {
            choices ^= 1 << cell;
        }
    }
    choices
}

impl Solver<'_> {
    /// `lines` holds the live lines of the player to move and of the other, and perhaps some dead ones.
    fn attacker_wins(
        &mut self,
        position: Position,
        attacker_moves: bool,
        lines: [&[Cells]; 2],
        room: &mut [Cells],
        job: &mut Job<InARow>,
    ) -> Result<bool> {
        self.vectors.run(
            #[inline(always)]
            |_| self.search(position, attacker_moves, lines, room, job),
        )
    }

    #[inline(always)]
    fn search(
        &mut self,
        position @ [own, other]: Position,
        attacker_moves: bool,
        lines: [&[Cells]; 2],
        room: &mut [Cells],
        job: &mut Job<InARow>,
    ) -> Result<bool> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(STRIDE) {
            job.add_steps(STRIDE);
            job.go_on()?;
        }
        let empty = (self.board.all & !(own | other)).count_ones();
        let (mine, kept) = find_threats(lines[0], position, empty.div_ceil(2), room);
        let (my_lines, room) = room.split_at_mut(kept);
        let (theirs, kept) = find_threats(lines[1], [other, own], empty / 2, room);
        let (their_lines, room) = room.split_at_mut(kept);
        let lines = [&*my_lines, &*their_lines];

        let unanswered = if theirs.wins == 0 { mine.forks } else { mine.forks & theirs.wins };
        if mine.wins != 0 || theirs.wins.count_ones() < 2 && unanswered != 0 {
            return Ok(attacker_moves);
        } else if theirs.wins.count_ones() > 1 {
            return Ok(!attacker_moves);
        }
        let attacker = usize::from(!attacker_moves);
        if is_hopeless(lines[attacker], position[attacker], attacker_moves, room) {
            return Ok(false);
        } else if theirs.wins != 0 {
            return self.attacker_wins(
                [other, own | theirs.wins],
                !attacker_moves,
                [lines[1], lines[0]],
                room,
                job,
            );
        }

        // A cell in no live line is closed to both, whoever has it.
        let dead = self.board.all & !(mine.cells | mine.stones | theirs.cells | theirs.stones);
        let mut key = [own | dead, other | dead];
        if (own | other).count_ones() <= MOST_STONES_MIRRORED {
            key = self.board.leader(key);
        }
        let slot =
            FixedState::default().hash_one((key, attacker_moves)) as usize & (self.table.len() - 1);
        let is_it = |entry: &&Entry| {
            entry.key == key && entry.attacker_moves == attacker_moves && entry.work > 0
        };
        if let Some(entry) = self.table[slot].iter().find(is_it) {
            return Ok(entry.attacker_wins);
        }

        let mut choices = mine.cells | theirs.cells;
        // Against a fork, one must spoil one of its lines, or else make a threat.
        for fork in ones(theirs.forks) {
            let gaps = lines[1].iter().map(|line| line & !other);
            let arms = gaps.filter(|gaps| gaps.count_ones() == 2 && gaps >> fork & 1 == 1);
            choices &= arms.fold(mine.threats, |all, gaps| all | gaps);
        }
        choices = undominated(choices, lines);
        let weights = weights(position, lines, if attacker_moves { [3, 1] } else { [2, 3] });
        let (before, mut mover_succeeds) = (self.nodes, false);
        while !mover_succeeds && let Some(cell) = ones(choices).max_by_key(|&cell| weights[cell]) {
            choices ^= 1 << cell;
            let next = [other, own | 1 << cell];
            mover_succeeds =
                self.attacker_wins(next, !attacker_moves, [lines[1], lines[0]], room, job)?
                    == attacker_moves;
        }
        let work = (self.nodes - before + 1).ilog2() as u8 + 1;
        let entry =
            Entry { key, attacker_moves, attacker_wins: mover_succeeds == attacker_moves, work };
        let [costliest, latest] = &mut self.table[slot];
        *latest = if work >= costliest.work { std::mem::replace(costliest, entry) } else { entry };
        Ok(entry.attacker_wins)
    }
}
