//! The moves of every layout, without the puzzle's types, so that their searches are compiled once.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::space::StateSpace;

/// A state of [`Shuffles`](crate::Shuffles).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
pub struct Arrangement {
    /// Four bits for each place.
    order: u64,
    pub(super) layout: u32,
}

impl Arrangement {
    pub(super) fn new(layout: usize, pieces: &[u8]) -> Self {
        let order = pieces.iter().rev().fold(0, |order, &piece| order << 4 | u64::from(piece));
        Self { order, layout: layout as u32 }
    }

    pub(super) fn piece(self, place: usize) -> u8 {
        (self.order >> (4 * place)) as u8 & 15
    }
}

/// A move: the layout that it leads to, and the number of its permutation.
#[derive(Clone, Copy)]
pub(super) struct Shuffle {
    pub(super) layout: u32,
    pub(super) permutation: u32,
}

/// A permutation of a packed order: each mask's pieces are rotated by so many bits.
type Rotations = Box<[(u64, u32)]>;

pub(super) struct MoveTable {
    pub(super) pieces: usize,
    /// By layout.
    pub(super) moves: Vec<Box<[Shuffle]>>,
    /// By the place from which each place is filled. Millions of moves may share a few hundred.
    permutations: IndexMap<Vec<u8>, Rotations, foldhash::fast::RandomState>,
    pub(super) start: Arrangement,
    pub(super) goal: Option<Arrangement>,
}

pub(super) fn assert_is_order(order: &[u8], pieces: usize) {
    assert!(order.iter().copied().sorted().eq(0..pieces.min(16) as u8), "{order:?} is no order");
}

impl MoveTable {
    pub(super) fn new(start: &[u8]) -> Self {
        let (pieces, start) = (start.len(), Arrangement::new(0, start));
        Self { pieces, moves: Vec::new(), permutations: IndexMap::default(), start, goal: None }
    }

    /// The move that leads to a layout, and fills each place from one of `sources`.
    pub(super) fn shuffle(&mut self, layout: usize, sources: Vec<u8>) -> Shuffle {
        let entry = self.permutations.entry(sources);
        let permutation = entry.index() as u32;
        entry.or_insert_with_key(|sources| {
            assert_is_order(sources, self.pieces);
            let mut masks = [0; 16];
            for (place, &source) in sources.iter().enumerate() {
                masks[(place + 16 - usize::from(source)) % 16] |= 15 << (4 * source);
            }
            masks.into_iter().zip((0..).step_by(4)).filter(|&(mask, _)| mask != 0).collect()
        });
        Shuffle { layout: layout as u32, permutation }
    }

    /// For each permutation, the place from which it fills each place.
    pub(super) fn sources(&self) -> impl Iterator<Item = &[u8]> {
        self.permutations.keys().map(Vec::as_slice)
    }
}

/// A move is its place among those of its layout.
impl StateSpace for MoveTable {
    type State = Arrangement;
    type Move = usize;

    fn start(&self) -> Arrangement {
        self.start
    }

    #[inline]
    fn is_goal(&self, state: &Arrangement) -> bool {
        Some(*state) == self.goal
    }

    fn moves(&self, state: &Arrangement, mut each: impl FnMut(usize, Arrangement)) {
        for (index, shuffle) in self.moves[state.layout as usize].iter().enumerate() {
            let rotations = self.permutations[shuffle.permutation as usize].iter();
            let order = rotations.map(|&(mask, bits)| (state.order & mask).rotate_left(bits)).sum();
            each(index, Arrangement { order, layout: shuffle.layout });
        }
    }
}
