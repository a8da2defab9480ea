//! The strategy `diagrams`: searches Young diagrams, a block of equal rows at a time.
//!
//! A diagram of r rows and c columns takes r + c + 2 lines. A row's squares, those with their far
//! corner in it, depend only on its place and its length, so the blocks' squares add up.

use alcuin_core::{Evidence, Job, Result, Walk};

use super::bound::{BOUND, cite_bound};
use super::rules::{Figure, Model, Squares};
use crate::block::{fewest_lines, squares_in_block};

/// What a segment takes, in its figure, its checker and its record. A block can need a million.
const BYTES_PER_LINE: u64 = 300;

pub(super) fn search(squares: &Squares, job: &mut Job<Squares>) -> Result<()> {
    let &Squares { target, model, lines } = squares;
    let most_blocks = match model {
        Model::Grid => 1,
        Model::Ell => 2,
        _ => usize::MAX,
    };
    let of_lines = |walk: &mut Walk<Figure>, lines| diagrams(walk, target, lines, most_blocks);
    let least = fewest_lines(target);
    match lines {
        Some(lines) if lines < least => {
            let theorem = job.theorem(BOUND);
            job.impossible(theorem);
            Ok(())
        }
        Some(lines) => job.search(|walk| of_lines(walk, lines)),
        None => {
            cite_bound(job, least);
            // One row of `target` cells will always do.
            let mut lines = if model == Model::Grid { fewest_for_a_block(target) } else { least };
            if model == Model::Grid {
                job.bound(lines as i64, Evidence::Search);
                job.reserve(lines * BYTES_PER_LINE, 0)?;
            }
            let figure = loop {
                job.bound(lines as i64, Evidence::Search);
                match job.first(|walk| of_lines(walk, lines))? {
                    Some(figure) => break figure,
                    None => lines += 1,
                }
            };
            job.witness(figure)?;
            job.search(|walk| of_lines(walk, lines))
        }
    }
}

/// For each number of rows, the squares grow evenly with the columns past that number.
fn fewest_for_a_block(target: u64) -> u64 {
    let heights = (1..).take_while(|&rows| squares_in_block(rows, rows) <= target);
    let lines = heights.filter_map(|rows| {
        let (rest, per_column) = (target - squares_in_block(rows, rows), rows * (rows + 1) / 2);
        rest.is_multiple_of(per_column).then(|| 2 * rows + rest / per_column + 2)
    });
    lines.min().expect("one row has any number of squares")
}

/// Finds each diagram with so many squares and lines, and with no more lengths of row than given.
pub(super) fn diagrams(walk: &mut Walk<Figure>, target: u64, lines: u64, most_blocks: usize) {
    for rows in 1..lines - 2 {
        let columns = lines - 2 - rows;
        let most = squares_in_block(rows, columns);
        if most == target || (most > target && most_blocks > 1) {
            let mut diagram = Diagram { rows, most_blocks, blocks: Vec::new() };
            walk.child(|walk| diagram.extend(walk, 0, columns, target));
        }
    }
}

struct Diagram {
    rows: u64,
    most_blocks: usize,
    /// Each block's length, and the rows down to its foot.
    blocks: Vec<(u64, u64)>,
}

impl Diagram {
    /// Puts a block of this length below row `top`. The rows from there on must make `wanted`.
    fn extend(&mut self, walk: &mut Walk<Figure>, top: u64, length: u64, wanted: u64) {
        let rows = self.rows;
        if band(top, rows, length) == wanted {
            // Any shorter rows would make fewer.
            self.blocks.push((length, rows));
            walk.found(|| self.figure());
            self.blocks.pop();
            return;
        }
        let is_last_but_one = self.blocks.len() + 2 == self.most_blocks;
        for foot in top + 1..rows {
            // Each later row has a cell, and so a square, at least.
            let Some(spare) = wanted.checked_sub(band(top, foot, length) + rows - foot) else {
                break;
            };
            let rest = spare + rows - foot;
            self.blocks.push((length, foot));
            let long_enough = |&next: &u64| band(foot, rows, next) >= rest;
            for next in (1..length).rev().take_while(long_enough) {
                let fits = if is_last_but_one {
                    band(foot, rows, next) == rest
                } else {
                    band(foot, foot + 1, next) <= spare + 1
                };
                if fits {
                    walk.child(|walk| self.extend(walk, foot, next, rest));
                }
            }
            self.blocks.pop();
        }
    }

    fn figure(&self) -> Figure {
        let blocks = self.blocks.iter().map(|&(length, foot)| (length as i64, foot as i64));
        let (mut across, mut down) = (Vec::new(), Vec::new());
        for (length, foot) in blocks.clone() {
            across.extend((across.len() as i64..=foot).map(|y| [0, y, length, y]));
        }
        for (length, foot) in blocks.rev() {
            down.extend((down.len() as i64..=length).map(|x| [x, 0, x, foot]));
        }
        Figure::new(across.into_iter().chain(down))
    }
}

/// The squares of the rows below `top` and down to `foot`, if all have this length.
fn band(top: u64, foot: u64, length: u64) -> u64 {
    squares_in_block(foot, length) - squares_in_block(top, length)
}
