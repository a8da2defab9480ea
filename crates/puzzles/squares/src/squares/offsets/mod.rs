//! The complete search over horizontal and vertical lines at any real offsets.
//!
//! Two crossings on one falling diagonal are the corners of a square. So the *pattern* of squares
//! is fixed by giving each crossing its nearest predecessor on its diagonal, or none; and its
//! *depth*, the squares whose far corner it is, is one more than that predecessor's. The search
//! makes that choice at each crossing in turn. A choice is a linear equation, and excludes the
//! nearer predecessors. Every arrangement makes exactly one sequence of choices, so none is missed.
//!
//! A branch is left only when its equations contradict the order of the lines or an exclusion, or
//! when its depths cannot reach the target. Those tests do not catch every contradiction, so a
//! pattern counts only once it has been given whole offsets.

mod flat;
mod trim;

use std::cell::OnceCell;

use alcuin_bits::Vectors;
use alcuin_core::Walk;
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

pub(super) use self::flat::MOST_LINES;
use self::flat::{Flat, Frame, Overflow};
use self::trim::{Reaches, Trimmer};
use super::rules::Figure;
use crate::block::splits;

#[derive(Serialize, Deserialize)]
pub(super) enum Finding {
    Figure(Figure),
    /// Something that might make the target, but could be neither drawn nor ruled out.
    Doubt,
}

#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) target: u64,
    pub(super) lines: u64,
    /// Whether lines may be cut short, with at least one unit of each left.
    pub(super) segments: bool,
    pub(super) report_doubts: bool,
    pub(super) seed: u64,
}

/// Finds figures that meet the goal. If it finds nothing, doubts included, there is none.
pub(super) fn search(walk: &mut Walk<Finding>, vectors: Vectors, goal: Goal) {
    for (rows, columns) in splits(goal.lines, goal.target) {
        walk.child(|walk| {
            let crossings = iproduct!(1..rows, 1..columns);
            let mut search = Search {
                goal,
                rows,
                columns,
                crossings: crossings.sorted_by_key(|&(row, column)| row.max(column)).collect(),
                depths: [[UNDECIDED; MOST_LINES]; MOST_LINES],
                excluded: Vec::new(),
            };
            search.depths[0] = [0; MOST_LINES];
            search.depths.iter_mut().for_each(|row| row[0] = 0);
            search.decide(walk, vectors, &Flat::whole(rows, columns), 0, 0);
        });
    }
}

const UNDECIDED: u8 = u8::MAX;

struct Search {
    goal: Goal,
    rows: usize,
    columns: usize,
    /// In the order of their deciding: every predecessor of a crossing comes before it.
    crossings: Vec<(usize, usize)>,
    depths: [[u8; MOST_LINES]; MOST_LINES],
    /// Frames that must not be square.
    excluded: Vec<Frame>,
}

impl Search {
    /// Decides the crossings from `next` on. Those before it have `made` squares.
    fn decide(
        &mut self,
        walk: &mut Walk<Finding>,
        vectors: Vectors,
        flat: &Flat,
        next: usize,
        made: u64,
    ) {
        if made > self.goal.target && !self.goal.segments {
            return;
        }
        let Some(&(row, column)) = self.crossings.get(next) else {
            return self.finish(walk, flat, made);
        };
        vectors.run(
            #[inline(always)]
            |vectors| {
                let needed = self.least_depth(row, column);
                let exclusions = self.excluded.len();
                let descend = |search: &mut Self, walk: &mut Walk<Finding>, flat: &Flat, depth| {
                    search.depths[row][column] = depth;
                    search.decide(walk, vectors, flat, next + 1, made + u64::from(depth));
                };
                let mut last_choice = 0;
                for (top, left) in iproduct!((0..row).rev(), (0..column).rev()) {
                    let (frame, depth) =
                        (self.frame(top, left, row, column), self.depths[top][left] + 1);
                    if flat.is_always_square(frame) {
                        last_choice = depth;
                        break;
                    }
                    if !flat.may_be_square(frame) {
                        continue;
                    }
                    if depth >= needed {
                        walk.child(|walk| match flat.meet(frame) {
                            Ok(Some(flat)) if self.allows(&flat) => {
                                descend(self, walk, &flat, depth)
                            }
                            Ok(_) => {}
                            Err(Overflow) => self.doubt(walk),
                        });
                    }
                    self.excluded.push(frame);
                }
                if last_choice >= needed {
                    walk.child(|walk| descend(self, walk, flat, last_choice));
                }
                self.excluded.truncate(exclusions);
                self.depths[row][column] = UNDECIDED;
            },
        );
    }

    fn frame(&self, top: usize, left: usize, bottom: usize, right: usize) -> Frame {
        Frame { top, bottom, left: self.rows + left, right: self.rows + right }
    }

    #[inline(always)]
    fn allows(&self, flat: &Flat) -> bool {
        !self.excluded.iter().rev().any(|&frame| flat.is_always_square(frame))
    }

    /// The least depth at a crossing that leaves the target within reach.
    #[inline(always)]
    fn least_depth(&mut self, row: usize, column: usize) -> u8 {
        let above = self.depths[..row].iter().flat_map(|depths| &depths[..column]);
        let mut depth = above.max().map_or(0, |deepest| deepest + 2);
        while depth > 0 {
            self.depths[row][column] = depth - 1;
            if self.most_squares() < self.goal.target {
                break;
            }
            depth -= 1;
        }
        depth
    }

    /// An undecided crossing is at most one deeper than the deepest that is above it and to its left.
    #[inline(always)]
    fn most_squares(&self) -> u64 {
        let (mut deepest, mut sum) = ([0; MOST_LINES], 0);
        for depths in &self.depths[1..self.rows] {
            let (mut diagonal, mut left) = (0, 0);
            for (&depth, deepest) in depths[..self.columns].iter().zip(&mut deepest).skip(1) {
                let depth = if depth == UNDECIDED { diagonal + 1 } else { depth };
                diagonal = *deepest;
                left = depth.max(diagonal).max(left);
                *deepest = left;
                sum += u64::from(depth);
            }
        }
        sum
    }

    /// Takes a whole pattern, which has `made` squares: no fewer than the target.
    fn finish(&self, walk: &mut Walk<Finding>, flat: &Flat, made: u64) {
        let (rows, lines) = (self.rows, self.rows + self.columns);
        let frames = self.crossings.iter().flat_map(|&(row, column)| {
            iproduct!(0..row, 0..column).map(move |(top, left)| self.frame(top, left, row, column))
        });
        let squares = frames.clone().filter(|&frame| flat.is_always_square(frame)).collect_vec();
        let whole =
            (0..lines).map(|line| if line < rows { [rows, lines - 1] } else { [0, rows - 1] });
        let offsets = OnceCell::new();
        let report = |walk: &mut Walk<Finding>, reaches: &Reaches| {
            let realise = || flat.realise(&frames.clone().collect_vec(), self.goal.seed);
            let Some(at) = offsets.get_or_init(realise) else { return self.doubt(walk) };
            let segments =
                reaches.iter().enumerate().map(|(line, &[first, last])| match line < rows {
                    true => [at[first], at[line], at[last], at[line]],
                    false => [at[line], at[first], at[line], at[last]],
                });
            walk.found(|| Finding::Figure(Figure::new(segments)));
        };
        let surplus = (made - self.goal.target) as usize;
        Trimmer::new(whole.collect(), &squares).trim(walk, 0, surplus, &report);
    }

    fn doubt(&self, walk: &mut Walk<Finding>) {
        if self.goal.report_doubts {
            walk.found(|| Finding::Doubt);
        }
    }
}
