//! Ranks of the orders of a few pieces, and what a reordering does to them.

use indexmap::IndexMap;
use itertools::Itertools;

pub(super) fn factorial(pieces: usize) -> usize {
    (1..=pieces).product()
}

/// The place of an order among all orders of the same pieces, in a dictionary (Lehmer, 1960).
pub(super) fn rank(order: &[u8]) -> usize {
    (0..order.len()).fold(0, |rank, at| {
        rank * (order.len() - at) + order[at..].iter().filter(|&&later| later < order[at]).count()
    })
}

/// A table for each reordering that has been asked for.
pub(super) struct Reorderings<T> {
    pub(super) tables: IndexMap<usize, T, foldhash::fast::RandomState>,
    /// Makes a table of the new rank of each order.
    make: fn(Vec<u32>) -> T,
}

impl<T> Reorderings<T> {
    /// The one that changes nothing is number 0.
    pub(super) fn new(pieces: usize, make: fn(Vec<u32>) -> T) -> Self {
        let mut all = Self { tables: IndexMap::default(), make };
        all.number(&(0..pieces as u8).collect_vec());
        all
    }

    /// The number of the reordering that fills its places from these, in their relative order.
    pub(super) fn number(&mut self, sources: &[u8]) -> u32 {
        let entry = self.tables.entry(rank(sources));
        let number = entry.index() as u32;
        entry.or_insert_with(|| {
            let relative = |&source: &u8| sources.iter().filter(|&&other| other < source).count();
            let (sources, mut moved) = (sources.iter().map(relative).collect_vec(), Vec::new());
            let ranks = (0..sources.len() as u8).permutations(sources.len()).map(|order| {
                moved.clear();
                moved.extend(sources.iter().map(|&source| order[source]));
                rank(&moved) as u32
            });
            (self.make)(ranks.collect())
        });
        number
    }
}
