//! Additive pattern databases for the 15-puzzle (Korf and Felner, 2002).
//!
//! The tiles are split into compact patterns. Each database counts only the moves of its own tiles, so their
//! distances add up. Its search knows which region of the other cells holds the blank.

use alcuin_bits::ones;
use alcuin_core::{Job, Problem, Result};
use alcuin_graph::{PatternDatabase, Shuffles};

use super::board::Board;

/// An entry has the cell of each tile as a digit, the first tile's lowest.
pub(super) struct Pattern {
    /// Rising.
    pub(super) tiles: Vec<u8>,
    pub(super) distances: PatternDatabase,
}

/// Sets of cells, as bits.
struct Grid {
    columns: usize,
    all: u64,
    /// The cells that have one to their left, and those that have one to their right.
    inner: [u64; 2],
}

impl Grid {
    fn new(board: &Board) -> Self {
        let (columns, all) = (board.columns, u64::MAX >> (64 - board.cells()));
        let first: u64 = (0..board.rows).map(|row| 1 << (row * columns)).sum();
        Self { columns, all, inner: [all & !first, all & !(first << (columns - 1))] }
    }

    #[inline]
    fn beside(&self, cells: u64) -> u64 {
        let sideways = (cells & self.inner[0]) >> 1 | (cells & self.inner[1]) << 1;
        sideways | cells << self.columns | cells >> self.columns
    }

    /// The free cells that can be reached from one.
    #[inline]
    fn region(&self, cell: u32, free: u64) -> u64 {
        let mut region = 1 << cell;
        loop {
            let once = region | self.beside(region) & free;
            let twice = once | self.beside(once) & free;
            if twice == once {
                return once;
            }
            region = twice;
        }
    }
}

/// The cells of a pattern's tiles, and the region of the blank.
type Layout = [u64; 2];

impl Grid {
    fn goal(&self, tiles: &[u8], blank: u8) -> Layout {
        let taken = tiles.iter().map(|&cell| 1 << cell).sum::<u64>();
        [taken, self.region(blank.into(), self.all ^ taken)]
    }

    /// The space of so many tiles, listed in the order of their cells. It is the same whichever they are,
    /// since any layout can be reached from any other.
    fn space(&self, goal: Layout, go_on: &dyn Fn() -> Result<()>) -> Result<Shuffles<Layout, ()>> {
        let state = (goal, Vec::from_iter(0..goal[0].count_ones() as u8));
        let moves = |&[taken, region]: &Layout, tiles: &[u8]| {
            let mut moves = Vec::with_capacity(4 * tiles.len());
            for (place, from) in ones(taken).enumerate() {
                for to in ones(self.beside(1 << from) & region) {
                    let (taken, mut tiles) = (taken ^ 1 << from ^ 1 << to, tiles.to_vec());
                    let tile = tiles.remove(place);
                    tiles.insert((taken & ((1 << to) - 1)).count_ones() as usize, tile);
                    moves.push(((), [taken, self.region(from as u32, self.all ^ taken)], tiles));
                }
            }
            moves
        };
        Shuffles::try_new(state.clone(), state, moves, go_on)
    }
}

impl Pattern {
    /// Patterns of so many tiles, and one of the rest.
    pub(super) fn all<P: Problem>(
        board: &Board,
        size: usize,
        job: &mut Job<P>,
    ) -> Result<Vec<Self>> {
        let (grid, cells, mut patterns) = (Grid::new(board), board.cells() as u32, Vec::new());
        for alike in partition(board, size).chunk_by(|one, next| one.len() == next.len()) {
            let space = grid.space(grid.goal(&alike[0], board.blank), &|| job.go_on())?;
            let size = alike[0].len() as u32;
            let weights = Vec::from_iter((0..size).map(|at| cells.pow(at)));
            for tiles in alike {
                let distances = space.pattern_database(
                    job,
                    (&grid.goal(tiles, board.blank), &Vec::from_iter(0..size as u8)),
                    (u64::from(cells).pow(size), &weights),
                    |&[taken, _], digits| digits.extend(ones(taken).map(|cell| cell as u32)),
                )?;
                patterns.push(Self { tiles: tiles.clone(), distances });
            }
        }
        Ok(patterns)
    }
}

/// Tiles whose goals are near get in one another's way, and most of all those that enclose the blank. So the
/// first pattern is a band of two columns from the blank. Each other starts as near to the blank as it can,
/// and takes the nearest cells: first those that have few neighbours left, so that none is stranded.
fn partition(board: &Board, size: usize) -> Vec<Vec<u8>> {
    let (blank, columns) = (usize::from(board.blank), board.columns);
    let mut left = Vec::from_iter((0..board.cells()).filter(|&cell| cell != blank));
    let mut patterns = Vec::new();
    while !left.is_empty() {
        let mut pattern = Vec::<u8>::new();
        while pattern.len() < size && !left.is_empty() {
            let key = |&at: &usize| {
                let (cell, around) = (left[at], &board.neighbours[left[at]]);
                let across = (cell % columns).abs_diff(blank % columns);
                let neighbours = around.iter().filter(|&&it| left.contains(&it.into())).count();
                let apart = pattern.iter().map(|&tile| board.distance(cell, tile.into())).sum();
                match (patterns.len(), pattern.len()) {
                    (0, _) => [across / 2, (cell / columns).abs_diff(blank / columns), across],
                    (_, 0) => [board.distance(cell, blank), neighbours, 0],
                    _ => [apart, neighbours, board.distance(cell, blank)],
                }
            };
            let next = (0..left.len()).min_by_key(key).unwrap_or(0);
            pattern.push(left.remove(next) as u8);
        }
        pattern.sort_unstable();
        patterns.push(pattern);
    }
    patterns
}
