//! Spaces in which distinct pieces fill numbered places, and each move permutes the places.

mod blocks;
mod orders;

use std::fmt::{self, Debug, Formatter};
use std::hash::Hash;

use alcuin_core::{Job, Problem, Result};
use indexmap::IndexSet;
use itertools::Itertools;

use crate::{Method, StateSpace, method};

/// A state space of up to 16 distinct pieces, numbered from 0.
///
/// A state is a *layout* of type `L`, such as the number of wagons on each track, and the pieces in
/// some order that the layout gives a meaning. The layout alone decides which moves there are, and
/// how each reorders the pieces. Every move costs 1, and must have a move that undoes it.
///
/// Its own [`answer`](Self::answer) searches 120 states at a time, in the bits of one word.
pub struct Shuffles<L, M> {
    pieces: usize,
    layouts: IndexSet<L>,
    /// By layout.
    moves: Vec<Vec<Shuffle<M>>>,
    start: Arrangement,
    goal: Option<Arrangement>,
    label: fn(&L, &[u8]) -> String,
}

struct Shuffle<M> {
    name: M,
    layout: u32,
    /// The place from which each place is filled.
    sources: Vec<u8>,
    /// The same for a packed order: each mask's pieces are rotated by so many bits.
    rotations: Vec<(u64, u32)>,
}

/// A state of [`Shuffles`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))]
pub struct Arrangement {
    /// Four bits for each place.
    order: u64,
    layout: u32,
}

impl Arrangement {
    fn new(layout: usize, pieces: &[u8]) -> Self {
        let order = pieces.iter().rev().fold(0, |order, &piece| order << 4 | u64::from(piece));
        Self { order, layout: layout as u32 }
    }

    fn piece(self, place: usize) -> u8 {
        (self.order >> (4 * place)) as u8 & 15
    }
}

impl<L: Hash + Eq + Debug + Sync, M: Clone + Send + Sync> Shuffles<L, M> {
    /// The space between a start and a goal, each a layout with its pieces.
    ///
    /// `moves` gets a layout with some pieces, and returns each move with the layout and the pieces
    /// that it leads to. It is called once for each layout, and may not look at the pieces.
    ///
    /// It panics unless each list of pieces is an order of the same numbers from 0, at most 16.
    pub fn new(
        start: (L, Vec<u8>),
        goal: (L, Vec<u8>),
        moves: impl Fn(&L, &[u8]) -> Vec<(M, L, Vec<u8>)>,
    ) -> Self {
        let pieces = start.1.len();
        let places = (0..pieces.min(16) as u8).collect_vec();
        let vet =
            |order: &[u8]| assert!(order.iter().sorted().eq(&places), "{order:?} is no order");
        vet(&start.1);
        vet(&goal.1);
        let (mut layouts, mut all) = (IndexSet::from([start.0]), Vec::new());
        while let Some(layout) = layouts.get_index(all.len()) {
            let shuffles = moves(layout, &places).into_iter().map(|(name, layout, sources)| {
                vet(&sources);
                let turns = sources.iter().enumerate().map(|(place, &source)| {
                    (4 * (place as u32 + 16 - u32::from(source)) % 64, 15_u64 << (4 * source))
                });
                let masks = turns.into_grouping_map().sum();
                let rotations = masks.into_iter().map(|(bits, mask)| (mask, bits)).collect();
                Shuffle { name, layout: layouts.insert_full(layout).0 as u32, sources, rotations }
            });
            all.push(shuffles.collect());
        }
        Self {
            pieces,
            start: Arrangement::new(0, &start.1),
            goal: layouts.get_index_of(&goal.0).map(|layout| Arrangement::new(layout, &goal.1)),
            layouts,
            moves: all,
            label: |layout, pieces| format!("{layout:?} {pieces:?}"),
        }
    }

    /// How an exported graph names a state.
    #[must_use]
    pub fn labelled(self, label: fn(&L, &[u8]) -> String) -> Self {
        Self { label, ..self }
    }

    /// As [`Method::answer`], and with a search of its own for [`Method::Compact`].
    pub fn answer<P: Problem>(
        &self,
        method: Method,
        job: &mut Job<P>,
        solution: impl Fn(&[M]) -> P::Solution + Sync,
    ) -> Result<()> {
        match method {
            Method::Compact => method::answer(self, job, blocks::search, |walk, route| {
                walk.found(|| solution(route))
            }),
            _ => method.answer(self, job, solution),
        }
    }
}

impl<L: Sync, M: Clone + Send + Sync> StateSpace for Shuffles<L, M> {
    type State = Arrangement;
    type Move = M;

    fn start(&self) -> Arrangement {
        self.start
    }

    fn is_goal(&self, state: &Arrangement) -> bool {
        Some(*state) == self.goal
    }

    fn moves(&self, state: &Arrangement, mut each: impl FnMut(M, Arrangement)) {
        for Shuffle { name, layout, rotations, .. } in &self.moves[state.layout as usize] {
            let parts =
                rotations.iter().map(|&(mask, bits)| (state.order & mask).rotate_left(bits));
            each(name.clone(), Arrangement { order: parts.sum(), layout: *layout });
        }
    }

    fn label(&self, state: &Arrangement) -> String {
        let pieces = (0..self.pieces).map(|place| state.piece(place)).collect_vec();
        (self.label)(&self.layouts[state.layout as usize], &pieces)
    }
}

impl<L, M> Debug for Shuffles<L, M> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Shuffles({} pieces, {} layouts)", self.pieces, self.layouts.len())
    }
}
