//! The problem `square-grid`.

mod rules;

use alcuin_core::{Describe, Fact, Job, Question, Result, Tally, Walk, Work};
use alcuin_draw::{Colour, Picture};
use itertools::{EitherOrBoth, Itertools};
use serde::{Deserialize, Serialize};

pub use self::rules::{Square, SquareGrid};
use crate::block::squares_in_block;
use crate::drawing;

const LONGEST_SIDE: i64 = 1_000_000;
/// What an entry of the fact `by_size` takes, in the answer and in its record.
const BYTES_PER_SIZE: u64 = 120;
/// A picture of a larger block shows only its outline.
const MOST_RULED: u64 = 200;

/// The problem `square-grid`.
pub fn square_grid() -> Describe<SquareGrid> {
    Describe::new("square-grid", SquareGrid::new(1, 1))
        .about("The squares of all sizes in a block of unit cells")
        .rules(
            "A solution is one square whose sides lie on the block's lines. The fact by_size has \
             the numbers of squares of side 1, 2 and so on.",
        )
        .nouns("square", "squares")
        .param("rows", "Rows of cells", |grid| &mut grid.rows)
        .within(1..=LONGEST_SIDE)
        .required()
        .param("columns", "Columns of cells", |grid| &mut grid.columns)
        .within(1..=LONGEST_SIDE)
        .required()
        .strategy("formula", "Sums the places for a square of each size", formula)
        .work(|_, _| Work::Direct)
        .serves("count", |_, question| question == Question::Count)
        .strategy("scan", "Visits every square", scan)
        .text(|_, Square { row, column, size }| {
            format!("side {size}, at row {row}, column {column}")
        })
        .picture(picture)
        .known("count rows=4 columns=3", "count=20 facts.by_size=12,6,2")
        .known("count rows=14 columns=40", "count=3745")
}

fn formula(&SquareGrid { rows, columns }: &SquareGrid, job: &mut Job<SquareGrid>) -> Result<()> {
    job.reserve(rows.min(columns) * BYTES_PER_SIZE, 0)?;
    let theorem = job.theorem(
        "A block of m by n cells has (m - k + 1)(n - k + 1) squares of side k, for k up to the \
         lesser of m and n.",
    );
    job.count(squares_in_block(rows, columns), theorem);
    let by_size = (0..rows.min(columns)).map(|less| (rows - less) * (columns - less));
    job.fact("by_size", Fact::list(by_size));
    Ok(())
}

#[derive(Default, Serialize, Deserialize)]
struct BySize(Vec<u64>);

impl Tally for BySize {
    fn merge(&mut self, other: Self) {
        let pairs = self.0.iter().copied().zip_longest(other.0);
        self.0 = pairs.map(|pair: EitherOrBoth<_>| pair.reduce(|one, other| one + other)).collect();
    }
}

fn scan(grid: &SquareGrid, job: &mut Job<SquareGrid>) -> Result<()> {
    if job.question() != Question::Count {
        return job.search(|walk| each_square(grid, walk, |walk, square| walk.found(|| square)));
    }
    let add = |walk: &mut Walk<Square, BySize>, square: Square| {
        walk.tally(|BySize(counts)| {
            counts.resize(counts.len().max(square.size as usize), 0);
            counts[square.size as usize - 1] += 1;
            1
        });
    };
    job.tally(
        |walk| each_square(grid, walk, add),
        |BySize(counts), job| {
            job.fact("by_size", Fact::list(counts));
            Ok(())
        },
    )
}

fn each_square<T>(
    grid: &SquareGrid,
    walk: &mut Walk<Square, T>,
    visit: impl Fn(&mut Walk<Square, T>, Square),
) {
    for size in 1..=grid.rows.min(grid.columns) {
        walk.child(|walk| {
            for row in 0..=grid.rows - size {
                walk.child(|walk| {
                    for column in 0..=grid.columns - size {
                        walk.child(|walk| visit(walk, Square { row, column, size }));
                    }
                });
            }
        });
    }
}

fn picture(grid: &SquareGrid, square: &Square) -> Picture {
    let mut picture = Picture::new();
    let corner = [square.column as f64, square.row as f64];
    picture.rectangle(corner, [square.size as f64; 2], Colour::nth(1));
    let ruled = grid.rows.max(grid.columns) <= MOST_RULED;
    let offsets = |cells| (0..=cells as i64).step_by(if ruled { 1 } else { cells as usize });
    let [xs, ys] = [grid.columns, grid.rows].map(|cells| offsets(cells).collect_vec());
    drawing::draw(&drawing::whole_lines(&xs, &ys), picture)
}
