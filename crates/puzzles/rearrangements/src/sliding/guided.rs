//! The space of any tray for A* and IDA*. The pieces that the goal shows are split into patterns, each of
//! which is solved in a tray that holds no others. A move is of one piece, so their distances add up.

use std::ops::Range;

use alcuin_core::{Job, Problem, Result};
use alcuin_graph::{PatternDatabase, StateSpace};

use super::blocks::Blocks;
use super::sizing::{MOST_PIECES, pattern_size};
use crate::packed::Packed;
use crate::strategies::most_entries;

pub(super) struct Guided<'a> {
    blocks: &'a Blocks,
    /// Each with its slots.
    patterns: Vec<(Range<usize>, PatternDatabase)>,
    size: usize,
}

fn entry(anchors: &[u8], cells: usize) -> usize {
    anchors.iter().fold(0, |entry, &anchor| entry * cells + usize::from(anchor))
}

impl<'a> Guided<'a> {
    /// With so many pieces in each pattern.
    pub(super) fn new<P: Problem>(blocks: &'a Blocks, size: usize, job: &Job<P>) -> Result<Self> {
        let (cells, mut patterns) = (blocks.cells(), Vec::new());
        for (first, goals) in (0..).step_by(size).zip(blocks.goals.chunks(size)) {
            let distances = PatternDatabase::new(
                job,
                (cells as u64).pow(goals.len() as u32),
                &[entry(goals, cells) as u32],
                &|mut from, reached| {
                    let mut anchors = [0; MOST_PIECES];
                    for anchor in anchors[..goals.len()].iter_mut().rev() {
                        (*anchor, from) = ((from % cells as u32) as u8, from / cells as u32);
                    }
                    blocks.slides(first, &anchors[..goals.len()], |piece, to| {
                        let mut next = anchors;
                        next[piece] = to;
                        reached.push(entry(&next[..goals.len()], cells) as u32);
                    });
                },
            )?;
            patterns.push((first..first + goals.len(), distances));
        }
        Ok(Self { blocks, patterns, size })
    }

    /// A placing takes about as long to reach as a step of the search.
    pub(super) fn refined<P: Problem>(&self, steps: u64, job: &mut Job<P>) -> Result<Option<Self>> {
        let tray = (self.blocks.goals.len(), self.blocks.cells());
        let size = pattern_size(tray, self.size, steps, most_entries(job)?);
        size.map(|size| Self::new(self.blocks, size, job)).transpose()
    }
}

impl StateSpace for Guided<'_> {
    type State = Packed;
    type Move = u32;

    fn start(&self) -> Packed {
        self.blocks.start()
    }

    fn is_goal(&self, state: &Packed) -> bool {
        self.blocks.is_goal(state)
    }

    fn moves(&self, state: &Packed, each: impl FnMut(u32, Packed)) {
        self.blocks.moves(state, each);
    }

    fn heuristic(&self, state: &Packed) -> u64 {
        let distance = |(slots, distances): &(Range<_>, PatternDatabase)| {
            u64::from(distances.get(entry(&state[slots.clone()], self.blocks.cells())))
        };
        self.patterns.iter().map(distance).sum()
    }

    fn label(&self, state: &Packed) -> String {
        self.blocks.label(state)
    }
}
