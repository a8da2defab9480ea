//! The space of any tray. A state is the pieces' anchors. Those of pieces that are alike are kept sorted.

use std::ops::Range;

use alcuin_graph::StateSpace;
use itertools::Itertools;
use smallvec::SmallVec;

use super::plan::{DIRECTIONS, Metric, Piece, Tray};
use super::route::step;
use crate::packed::Packed;

/// A set of cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Cells([u128; 2]);

impl Cells {
    fn of(cells: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.0[cell / 128] |= 1 << (cell % 128));
        set
    }

    #[inline]
    fn toggled(self, other: Self) -> Self {
        Self([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]])
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        self.0[0] & other.0[0] | self.0[1] & other.0[1] != 0
    }
}

/// Pieces that are alike.
struct Kind {
    /// Their places in a state.
    slots: Range<usize>,
    /// By anchor: the cells that one covers, and the anchors that are a step away.
    covers: Vec<Cells>,
    steps: Vec<SmallVec<[u8; 4]>>,
}

/// The pieces that the goal shows have the first slots, in the order of their goals.
pub(super) struct Blocks {
    tray: Tray,
    metric: Metric,
    kinds: Vec<Kind>,
    /// By slot.
    kind_of: Vec<usize>,
    pieces: Vec<usize>,
    pub(super) goals: Vec<u8>,
}

impl Blocks {
    pub(super) fn new(tray: &Tray, metric: Metric) -> Self {
        let key = |&number: &usize| {
            let Piece { goal, shape, .. } = &tray.pieces[number];
            (goal.is_none(), goal, shape)
        };
        let pieces = (0..tray.pieces.len())
            .sorted_by_key(|number| (key(number), tray.pieces[*number].start));
        let (pieces, mut kinds, mut kind_of) = (pieces.collect_vec(), Vec::new(), Vec::new());
        for alike in pieces.chunk_by(|one, other| key(one) == key(other)) {
            let (piece, slots) =
                (&tray.pieces[alike[0]], kind_of.len()..kind_of.len() + alike.len());
            let covers = |anchor| Cells::of(tray.covered(piece, anchor).into_iter().flatten());
            let steps = |anchor| {
                let steps =
                    DIRECTIONS.iter().filter_map(|&(_, by)| tray.stepped(piece, anchor, by));
                steps.map(|to| to as u8).collect()
            };
            kind_of.resize(slots.end, kinds.len());
            let anchors = 0..tray.cells();
            kinds.push(Kind {
                slots,
                covers: anchors.clone().map(covers).collect(),
                steps: anchors.map(steps).collect(),
            });
        }
        let goals =
            pieces.iter().filter_map(|&number| Some(tray.pieces[number].goal? as u8)).collect();
        Self { tray: tray.clone(), metric, kinds, kind_of, pieces, goals }
    }

    pub(super) fn cells(&self) -> usize {
        self.tray.cells()
    }

    /// Gives `each` every move of the pieces in the slots from `first` on, as if there were no others: the
    /// piece's place among `anchors`, and its new anchor.
    #[inline]
    pub(super) fn slides(&self, first: usize, anchors: &[u8], mut each: impl FnMut(usize, u8)) {
        let pieces = self.kind_of[first..].iter().map(|&kind| &self.kinds[kind]).zip(anchors);
        let covers = |kind: &Kind, anchor: u8| kind.covers[usize::from(anchor)];
        let taken = pieces
            .clone()
            .map(|(kind, &at)| covers(kind, at))
            .fold(Cells::default(), Cells::toggled);
        let mut reached = SmallVec::<[u8; 32]>::new();
        for (place, (kind, &from)) in pieces.enumerate() {
            let (others, mut done) = (taken.toggled(covers(kind, from)), 0);
            reached.clear();
            reached.push(from);
            while done < reached.len() && (done == 0 || self.metric == Metric::Moves) {
                for &to in &kind.steps[usize::from(reached[done])] {
                    if !others.meets(covers(kind, to)) && !reached.contains(&to) {
                        reached.push(to);
                        each(place, to);
                    }
                }
                done += 1;
            }
        }
    }
}

impl StateSpace for Blocks {
    type State = Packed;
    type Move = u32;

    fn start(&self) -> Packed {
        self.pieces.iter().map(|&number| self.tray.pieces[number].start as u8).collect()
    }

    fn is_goal(&self, state: &Packed) -> bool {
        state.starts_with(&self.goals)
    }

    fn only_goal(&self) -> Option<Packed> {
        (self.goals.len() == self.pieces.len()).then(|| Packed::from_slice(&self.goals))
    }

    fn moves(&self, state: &Packed, mut each: impl FnMut(u32, Packed)) {
        self.slides(0, state, |slot, to| {
            let mut next = Packed::from_slice(state);
            next[slot] = to;
            next[self.kinds[self.kind_of[slot]].slots.clone()].sort_unstable();
            each(step(state[slot], to), next);
        });
    }

    /// The rows, with slashes between them.
    fn label(&self, state: &Packed) -> String {
        let mut anchors = self.tray.start();
        self.pieces
            .iter()
            .zip(state)
            .for_each(|(&number, &anchor)| anchors[number] = anchor.into());
        self.tray.spelling(&anchors).join(" / ")
    }
}
