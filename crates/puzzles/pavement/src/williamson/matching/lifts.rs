//! The sequences that compress to a short, in blocks of a bounded size.

use super::compression::Compression;
use crate::williamson::halves::Half;

/// The halves that have some bits set for sure, and so many more of each group.
#[derive(Clone)]
pub(super) struct Lifts {
    fixed: Half,
    groups: Vec<(Half, u32)>,
}

impl Lifts {
    pub(super) fn of(short: Half, compression: &Compression) -> Self {
        let groups = compression.groups.iter().map(|&group| (group, (short & group).count_ones()));
        Self { fixed: 0, groups: groups.collect() }
    }

    pub(super) fn count(&self) -> u64 {
        let ways = |&(group, count): &(Half, u32)| {
            let size = u64::from(group.count_ones());
            (0..count.into()).fold(1, |ways, taken| ways * (size - taken) / (taken + 1))
        };
        self.groups.iter().map(ways).product()
    }

    /// The same lifts, in parts of at most so many.
    pub(super) fn blocks(self, most: u64) -> Vec<Self> {
        let (mut blocks, mut waiting) = (Vec::new(), vec![self]);
        while let Some(mut lifts) = waiting.pop() {
            let has_choice =
                |&(group, count): &(Half, u32)| 0 < count && count < group.count_ones();
            match lifts.groups.iter().position(has_choice) {
                Some(index) if lifts.count() > most => {
                    let bit = 1 << lifts.groups[index].0.ilog2();
                    lifts.groups[index].0 ^= bit;
                    let mut with_bit = Self { fixed: lifts.fixed | bit, ..lifts.clone() };
                    with_bit.groups[index].1 -= 1;
                    waiting.extend([with_bit, lifts]);
                }
                _ => blocks.push(lifts),
            }
        }
        blocks
    }

    pub(super) fn halves(&self) -> Vec<Half> {
        let (mut halves, mut parts) = (vec![self.fixed], Vec::new());
        for &(group, count) in &self.groups {
            subsets(group, count, 0, &mut parts);
            let before = std::mem::take(&mut halves);
            halves.reserve(before.len() * parts.len());
            for part in parts.drain(..) {
                halves.extend(before.iter().map(|half| half | part));
            }
        }
        halves
    }
}

fn subsets(mut rest: Half, count: u32, taken: Half, all: &mut Vec<Half>) {
    if count == 0 {
        return all.push(taken);
    }
    for _ in count..=rest.count_ones() {
        let bit = 1 << rest.trailing_zeros();
        rest ^= bit;
        subsets(rest, count - 1, taken | bit, all);
    }
}
