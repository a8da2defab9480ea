//! The tree of least prefixes, with each seed's completions as its leaves.

use alcuin_bits::Vectors;
use alcuin_core::Walk;

use super::canonicity::CanonicityTest;
use super::cells::Word;
use super::complete;
use super::prefix::Prefix;
use crate::pavement::canonical::Class;
use crate::pavement::rules::Board;

/// The shards share out what lies below the first few children of a prefix with so many symmetries.
const HEAVY_CHILDREN: usize = 2;
const HEAVY_SYMMETRIES: u128 = 32;

#[derive(Clone, Copy)]
pub(super) struct Search {
    pub(super) order: usize,
    pub(super) vectors: Vectors,
    /// A seed has at least so many rows, which is 4 or more,
    pub(super) seed_rows: usize,
    /// and at most so many symmetries, for each completion is met once for each of them.
    pub(super) seed_symmetries: u128,
}

/// A whole pavement, with its rows in rising order.
pub(super) struct Completion<'a> {
    pub(super) search: Search,
    rows: &'a [Word],
    seed: &'a Prefix,
}

pub(super) fn representative(class: &Class) -> Board {
    Board { automorphisms: Some(class.automorphisms().to_string()), ..class.board() }
}

impl Search {
    pub(super) fn new(order: usize, vectors: Vectors) -> Self {
        // Only if 8 divides the order can four rows have a white product, and seeds that hold such
        // have completions by the thousand. Elsewhere completing is cheaper than more canonicity tests.
        let seed_symmetries = if order.is_multiple_of(8) { 4 } else { 32 };
        Self { order, vectors, seed_rows: (order / 3).clamp(4, 8), seed_symmetries }
    }

    /// Gives `each` every completion of every seed, at a node of its own.
    pub(super) fn run<T>(
        self,
        walk: &mut Walk<Board, T>,
        each: &impl Fn(&mut Walk<Board, T>, &Completion),
    ) {
        self.grow(walk, &Prefix::first_row(self.order), each);
    }

    fn grow<T>(
        self,
        walk: &mut Walk<Board, T>,
        prefix: &Prefix,
        each: &impl Fn(&mut Walk<Board, T>, &Completion),
    ) {
        let is_seed =
            prefix.rows.len() >= self.seed_rows && prefix.symmetries() <= self.seed_symmetries;
        if is_seed || prefix.rows.len() == self.order {
            return complete::each_completion(prefix, self.vectors, &mut |rows| {
                walk.child(|walk| each(walk, &Completion { search: self, rows, seed: prefix }));
            });
        }
        // Where 8 divides the order, a third of the work lies below the first children of a few symmetric
        // prefixes, down to the last rows. Up to order 16 all of it is a matter of milliseconds.
        let is_heavy = self.order.is_multiple_of(8)
            && self.order > 16
            && prefix.symmetries() >= HEAVY_SYMMETRIES
            && prefix.rows.len() + 4 < self.order;
        for (index, row) in prefix.next_rows().enumerate() {
            if is_heavy && index < HEAVY_CHILDREN {
                walk.next_is_heavy();
            }
            walk.child(|walk| {
                if let Some(longer) = prefix.extended(row, self.vectors) {
                    self.grow(walk, &longer, each);
                }
            });
        }
    }
}

impl Completion<'_> {
    pub(super) fn board(&self) -> Board {
        let order = self.search.order;
        Board::from_fn(order, |row, column| self.rows[row] >> (order - 1 - column) & 1 == 0)
    }

    pub(super) fn class(&self) -> Class {
        Class::of_checked(&self.board(), self.search.vectors)
    }

    fn test(&self, depth: usize, decisive: usize) -> Option<CanonicityTest<'_>> {
        CanonicityTest::new(self.search.order, self.rows, depth, decisive, self.search.vectors)
    }

    pub(super) fn is_least(&self) -> bool {
        self.test(self.rows.len(), self.rows.len()).and_then(CanonicityTest::symmetries).is_some()
    }

    /// In how many ways rows and columns can be picked and signed to show the seed, unless some way
    /// shows less.
    pub(super) fn showings(&self) -> Option<u128> {
        if self.seed.rows.len() == self.rows.len() {
            return Some(2 * self.seed.symmetries());
        }
        let depth = self.seed.rows.len();
        let group = self.test(self.rows.len(), depth)?.symmetries()?.group;
        let ties = self.test(depth, depth)?.ties(&group)?;
        Some(2 * u128::from(ties) * self.seed.cells.shuffles())
    }
}
