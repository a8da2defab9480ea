//! Units of work, and how what is left of one is cut into more.
//!
//! A depth-first search is a sequence of events, and entering a node is one of them. A node is
//! named by its path of child indices, and paths in lexicographic order are in the order of those
//! events. A unit is the stretch from entering one node up to entering another, so units that
//! meet end to start cover every event once, wherever the cuts fall.

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub(crate) type Path = Vec<u32>;

/// A stretch of the search. It takes memory for one path, however many subtrees it spans.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unit {
    /// The first node entered. It is empty for the root.
    pub(crate) start: Path,
    /// The first node not entered; without one, the unit runs to the end of the search.
    pub(crate) end: Option<Turn>,
    /// Where the unit lies between 0 and 1, if all siblings had equal subtrees.
    pub(crate) span: [f64; 2],
}

/// Child `index` of the ancestor, at `depth`, of a unit's first node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Turn {
    pub(crate) depth: usize,
    pub(crate) index: u32,
}

/// One level of the path at which a unit paused.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fork {
    pub(crate) index: u32,
    pub(crate) children: u32,
}

/// Siblings whose whole subtrees a paused unit has left.
pub(crate) struct Siblings {
    pub(crate) depth: usize,
    indices: Range<u32>,
    /// What follows the last of them.
    end: Option<Turn>,
}

impl Siblings {
    pub(crate) fn len(&self) -> u32 {
        self.indices.len() as u32
    }

    /// The stretch from one of them, by its number from 0, up to the next.
    pub(crate) fn unit(&self, forks: &[Fork], number: u32) -> Unit {
        let (depth, index) = (self.depth, self.indices.start + number);
        let next = (number + 1 < self.len()).then_some(Turn { depth, index: index + 1 });
        let start = path(forks, Turn { depth, index }).collect();
        Unit { start, end: next.or(self.end), span: [0.0; 2] }
    }
}

/// Where to cut.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cut {
    /// As near the root as can be: the pieces are large, so few are needed.
    Coarse,
    /// Just ahead of the pause: when solutions are wanted in order, distant work is of no use yet.
    Near,
}

impl Unit {
    pub(crate) fn whole() -> Self {
        Self { start: Path::new(), end: None, span: [0.0, 1.0] }
    }

    /// The rest of the search, from its first node or that node's ancestor at a depth.
    pub(crate) fn to_the_end(&self, depth: usize) -> Self {
        let start = self.start.iter().copied().take(depth).collect();
        Self { start, end: None, span: [self.span[0], 1.0] }
    }

    /// What is left of this unit after a pause at `forks`, in order, cut at most `cuts` times.
    pub(crate) fn remainder(&self, forks: &[Fork], cuts: usize, cut: Cut) -> Vec<Self> {
        let mut turns = match cut {
            Cut::Coarse => self.coarse_turns(forks, cuts),
            Cut::Near => self.near_turns(forks, cuts),
        };
        turns.sort_by_key(|turn| (std::cmp::Reverse(turn.depth), turn.index));

        let pause = Turn { depth: forks.len() - 1, index: forks[forks.len() - 1].index };
        let starts = std::iter::once(pause).chain(turns.iter().copied());
        let ends = turns.iter().copied().map(Some).chain([None]);
        starts
            .zip(ends)
            .map(|(start, end)| Self {
                start: path(forks, start).collect(),
                end: end.or(self.end),
                span: [
                    position(forks, start),
                    end.map_or(self.span[1], |end| position(forks, end)),
                ],
            })
            .collect()
    }

    /// All that is left of this unit after a pause at `forks`, if it paused.
    pub(crate) fn siblings_left(&self, forks: &[Fork]) -> Vec<Siblings> {
        let (mut siblings_left, mut end) = (Vec::new(), self.end);
        for depth in self.shallowest()..forks.len() {
            let mut indices = self.later_siblings(forks, depth);
            indices.start -= u32::from(depth + 1 == forks.len());
            if !indices.is_empty() {
                let first = Turn { depth, index: indices.start };
                siblings_left.push(Siblings { depth, indices, end: end.replace(first) });
            }
        }
        siblings_left
    }

    /// Whether a unit from a file ends after it starts.
    pub(crate) fn is_sound(&self) -> bool {
        self.end.is_none_or(|end| self.start.get(end.depth).is_some_and(|&start| start < end.index))
    }

    fn shallowest(&self) -> usize {
        self.end.map_or(0, |end| end.depth)
    }

    /// The siblings at `depth` that come after the pause and belong to this unit.
    fn later_siblings(&self, forks: &[Fork], depth: usize) -> Range<u32> {
        let end = self.end.filter(|end| end.depth == depth);
        forks[depth].index + 1..end.map_or(forks[depth].children, |end| end.index)
    }

    fn coarse_turns(&self, forks: &[Fork], cuts: usize) -> Vec<Turn> {
        let mut turns = Vec::new();
        for depth in self.shallowest()..forks.len() {
            let siblings = self.later_siblings(forks, depth);
            let wanted = cuts - turns.len();
            let stride = (siblings.len() / (wanted + 1)).max(1);
            let chosen = siblings.skip(stride - 1).step_by(stride).take(wanted);
            turns.extend(chosen.map(|index| Turn { depth, index }));
        }
        turns
    }

    /// Aims at pieces as long as the stretch just run: the shallowest level at which that stretch
    /// moved on, and how far it moved there, give the scale.
    fn near_turns(&self, forks: &[Fork], cuts: usize) -> Vec<Turn> {
        let started = |depth: usize| self.start.get(depth).copied().unwrap_or(0);
        let moved = (0..forks.len()).find(|&depth| forks[depth].index != started(depth));
        (self.shallowest()..=moved.unwrap_or(forks.len() - 1))
            .rev()
            .flat_map(|depth| {
                let stride = forks[depth].index.saturating_sub(started(depth)).max(1) as usize;
                let siblings = self.later_siblings(forks, depth);
                siblings.skip(stride - 1).step_by(stride).map(move |index| Turn { depth, index })
            })
            .take(cuts)
            .collect()
    }
}

fn path(forks: &[Fork], turn: Turn) -> impl Iterator<Item = u32> {
    forks[..turn.depth].iter().map(|fork| fork.index).chain([turn.index])
}

fn position(forks: &[Fork], turn: Turn) -> f64 {
    let mut share = 1.0;
    let before = path(forks, turn).zip(forks).map_while(|(index, fork)| {
        share /= f64::from(fork.children);
        (share > 1e-18).then_some(share * f64::from(index))
    });
    before.sum()
}
