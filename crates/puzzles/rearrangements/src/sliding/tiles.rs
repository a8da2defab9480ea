//! The space of a 15-puzzle for A* and IDA*.
//!
//! The heuristic is the sum of the [patterns](super::patterns)' distances. If a reflection of the board keeps
//! the goal of the blank, the reflected position is as far from the goal, and the greater sum is taken.

use std::hash::{Hash, Hasher};

use alcuin_core::{Job, Problem, Result};
use alcuin_graph::StateSpace;

use super::board::Board;
use super::patterns::Pattern;
use super::route::step;
use super::sizing::pattern_size;
use crate::strategies::most_entries;

/// Beyond this, a board is searched as any other tray is.
const MOST_CELLS: usize = 36;
const FEWEST_TILES: usize = 3;
/// The search of a database reaches about so many placings in the time of a step of IDA*.
const PLACINGS_PER_STEP: u64 = 2;
const MOST_PATTERNS: usize = (MOST_CELLS - 1).div_ceil(FEWEST_TILES);

pub(super) struct Tiles<'a> {
    board: &'a Board,
    patterns: Vec<Pattern>,
    size: usize,
    /// The board as it is, and perhaps reflected.
    views: Vec<View>,
}

struct View {
    /// The image of each cell.
    cells: Vec<u8>,
    /// For each tile, the pattern of its image, and the weight of its digit there.
    digits: Vec<(usize, u32)>,
}

/// Two are equal if their tiles are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    /// For each view: each pattern's entry, and the sum of their distances.
    entries: [[u32; MOST_PATTERNS]; 2],
    sums: [u16; 2],
    /// By cell.
    tiles: [u8; MOST_CELLS],
    blank: u8,
    /// Where the blank was before the last move.
    previous: u8,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.blank == other.blank && self.tiles == other.tiles
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(&self.tiles);
    }
}

fn reflection(board: &Board) -> Option<Vec<u8>> {
    let [last_row, last_column] = [board.rows - 1, board.columns - 1];
    let mirrors: [&dyn Fn(usize, usize) -> [usize; 2]; 4] = [
        &|row, column| [last_row - row, column],
        &|row, column| [row, last_column - column],
        &|row, column| [column, row],
        &|row, column| [last_column - column, last_row - row],
    ];
    let mut images = mirrors[..if last_row == last_column { 4 } else { 2 }].iter().map(|mirror| {
        let cells =
            (0..board.cells()).map(|cell| mirror(cell / board.columns, cell % board.columns));
        Vec::from_iter(cells.map(|[row, column]| (row * board.columns + column) as u8))
    });
    images.rfind(|images| images[usize::from(board.blank)] == board.blank)
}

impl<'a> Tiles<'a> {
    pub(super) fn suits(board: &Board) -> bool {
        board.cells() <= MOST_CELLS && board.rows.min(board.columns) > 1
    }

    pub(super) fn first<P: Problem>(board: &'a Board, job: &mut Job<P>) -> Result<Self> {
        Self::new(board, FEWEST_TILES, job)
    }

    fn new<P: Problem>(board: &'a Board, size: usize, job: &mut Job<P>) -> Result<Self> {
        let (patterns, cells) = (Pattern::all(board, size, job)?, board.cells());
        let mut digits = vec![(0, 0); cells];
        for (number, pattern) in patterns.iter().enumerate() {
            for (at, &tile) in (0..).zip(&pattern.tiles) {
                digits[usize::from(tile)] = (number, (cells as u32).pow(at));
            }
        }
        let view = |cells: Vec<u8>| View {
            digits: cells.iter().map(|&image| digits[usize::from(image)]).collect(),
            cells,
        };
        let views = [(0..cells as u8).collect()].into_iter().chain(reflection(board)).map(view);
        Ok(Self { board, views: views.collect(), patterns, size })
    }

    pub(super) fn refined<P: Problem>(&self, steps: u64, job: &mut Job<P>) -> Result<Option<Self>> {
        let cells = self.board.cells();
        let size = pattern_size(
            (cells - 1, cells),
            self.size,
            steps.saturating_mul(PLACINGS_PER_STEP),
            most_entries(job)?,
        );
        size.map(|size| Self::new(self.board, size, job)).transpose()
    }

    /// When the tile on a cell slides: in a view, its pattern, that one's new entry, and the new sum.
    #[inline(always)]
    fn change(&self, state: &Position, view: usize, from: u8) -> (usize, u32, u16) {
        let View { cells, digits } = &self.views[view];
        let (pattern, weight) = digits[usize::from(state.tiles[usize::from(from)])];
        let [from, to] = [from, state.blank].map(|cell| u32::from(cells[usize::from(cell)]));
        let old = state.entries[view][pattern];
        let new = old - from * weight + to * weight;
        let distance = |entry: u32| u16::from(self.patterns[pattern].distances.get(entry as usize));
        (pattern, new, state.sums[view] - distance(old) + distance(new))
    }

    /// The position after the tile on a cell slides, or a heuristic of that which is at least `limit`.
    #[inline(always)]
    fn slide(&self, state: &Position, from: u8, limit: u64) -> Result<Position, u16> {
        let plain = self.change(state, 0, from);
        let reflected = if self.views.len() > 1 { self.change(state, 1, from) } else { (0, 0, 0) };
        if u64::from(plain.2.max(reflected.2)) >= limit {
            return Err(plain.2.max(reflected.2));
        }
        let mut next = Position { blank: from, previous: state.blank, ..*state };
        next.tiles[usize::from(state.blank)] = state.tiles[usize::from(from)];
        next.tiles[usize::from(from)] = self.board.blank;
        for (view, (pattern, entry, sum)) in [plain, reflected].into_iter().enumerate() {
            (next.entries[view][pattern], next.sums[view]) = (entry, sum);
        }
        Ok(next)
    }
}

impl StateSpace for Tiles<'_> {
    type State = Position;
    type Move = u32;

    fn start(&self) -> Position {
        let (entries, tiles) = ([[0; _]; 2], [0; _]);
        let mut state = Position { entries, sums: [0; 2], tiles, blank: 0, previous: u8::MAX };
        for (cell, &tile) in self.board.start.iter().enumerate() {
            state.tiles[cell] = tile;
            if tile == self.board.blank {
                state.blank = cell as u8;
            }
            for (entries, view) in state.entries.iter_mut().zip(&self.views) {
                let (pattern, weight) = view.digits[usize::from(tile)];
                entries[pattern] += u32::from(view.cells[cell]) * weight;
            }
        }
        for view in 0..self.views.len() {
            let entries = self.patterns.iter().zip(state.entries[view]);
            state.sums[view] =
                entries.map(|(one, at)| u16::from(one.distances.get(at as usize))).sum();
        }
        state
    }

    fn is_goal(&self, state: &Position) -> bool {
        state.sums[0] == 0
    }

    fn moves(&self, state: &Position, mut each: impl FnMut(u32, Position)) {
        for &from in &self.board.neighbours[usize::from(state.blank)] {
            if let Ok(next) = self.slide(state, from, u64::MAX) {
                each(step(from, state.blank), next);
            }
        }
    }

    fn heuristic(&self, state: &Position) -> u64 {
        state.sums[0].max(state.sums[1]).into()
    }

    #[inline]
    fn moves_within(
        &self,
        state: &Position,
        allowance: u64,
        mut each: impl FnMut(u32, Position),
    ) -> Option<u64> {
        let mut least = u16::MAX;
        for &from in &self.board.neighbours[usize::from(state.blank)] {
            if from != state.previous {
                match self.slide(state, from, allowance) {
                    Ok(next) => each(step(from, state.blank), next),
                    Err(left) => least = least.min(left + 1),
                }
            }
        }
        (least < u16::MAX).then_some(least.into())
    }
}
