//! A puzzle from outside the product, written against the facade alone: n queens.
//!
//! The tests drive the command line through this crate's program, and the benchmarks set its search
//! against the same recursion without the driver.

use alcuin::{Describe, Job, Problem, Result, Walk, ensure};

/// Queens on a square board, one in each row, of which no two attack.
#[derive(Clone)]
pub struct Queens {
    /// The side of the board.
    pub size: u32,
}

impl Problem for Queens {
    /// The column of each row's queen.
    type Solution = Vec<u32>;

    fn check(&self, columns: &Vec<u32>) -> Result<()> {
        ensure!(columns.len() == self.size as usize, "there are {} queens", columns.len());
        for (row, &column) in columns.iter().enumerate() {
            ensure!(column < self.size, "the queen of row {row} is off the board");
            for (above, &other) in columns[..row].iter().enumerate() {
                let apart = column.abs_diff(other) as usize;
                ensure!(apart != 0 && apart != row - above, "rows {above} and {row} attack");
            }
        }
        Ok(())
    }
}

/// The problem `queens`.
pub fn queens() -> Describe<Queens> {
    Describe::new("queens", Queens { size: 8 })
        .about("Queens of which no two attack")
        .param("size", "The side of the board", |queens| &mut queens.size)
        .within(1..=32)
        .strategy("rows", "Places a queen in each row in turn", rows)
        .known("count size=8", "count=92")
        .known("solve size=3", "status=impossible")
}

/// The free columns, and those that the queens so far attack in the next row along each diagonal.
#[derive(Clone, Copy)]
pub struct Board([u32; 3]);

impl Board {
    /// An empty board of 1 to 32 columns.
    pub fn new(size: u32) -> Self {
        Self([u32::MAX >> (32 - size), 0, 0])
    }

    /// Whether every column has its queen.
    #[inline(always)]
    pub fn is_full(self) -> bool {
        self.0[0] == 0
    }

    /// Each safe column of the next row, with the board after it.
    #[inline(always)]
    pub fn moves(self) -> impl Iterator<Item = (u32, Self)> {
        let [free, left, right] = self.0;
        alcuin::bits::ones((free & !left & !right).into()).map(move |column| {
            let queen = 1 << column;
            (column as u32, Self([free ^ queen, (left | queen) << 1, (right | queen) >> 1]))
        })
    }
}

/// A node costs a few nanoseconds, so the driver is not told of those in the last rows.
const UNTOLD_ROWS: u32 = 8;

fn rows(queens: &Queens, job: &mut Job<Queens>) -> Result<()> {
    let told = queens.size.saturating_sub(UNTOLD_ROWS).max(2) as usize;
    job.search(|walk| place(walk, Board::new(queens.size), &mut [0; 32], 0, told))
}

/// Places the queens from `row` on. The nodes of the first `told` rows are children of the walk.
pub fn place(
    walk: &mut Walk<Vec<u32>>,
    board: Board,
    columns: &mut [u32; 32],
    row: usize,
    told: usize,
) {
    if row == told || board.is_full() {
        return finish(walk, board, columns, row);
    }
    for (column, next) in board.moves() {
        columns[row] = column;
        walk.child(|walk| place(walk, next, columns, row + 1, told));
    }
}

fn finish(walk: &mut Walk<Vec<u32>>, board: Board, columns: &mut [u32; 32], row: usize) {
    if board.is_full() {
        return walk.found(|| columns[..row].to_vec());
    }
    for (column, next) in board.moves() {
        columns[row] = column;
        finish(walk, next, columns, row + 1);
    }
}
