//! The sets of offsets for one direction, cut into tiles that are made when they are needed.
//!
//! A set is a bitset that holds 0. Sets are ranked by their value as numbers, and a tile is a run
//! of ranks. A set and its mirror image have one profile, so a tile keeps only the lesser of them.

use num_integer::binomial;

/// Two tiles' profiles then fit in a core's nearer caches, and take under a millisecond to meet.
const RANKS_PER_TILE: u64 = 2048;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tiling {
    /// Offsets beside 0.
    others: u64,
    span: u64,
}

/// Sets that each stand for `weight` sets.
pub(super) struct Group {
    pub(super) weight: u128,
    pub(super) sets: Vec<u64>,
}

impl Tiling {
    pub(super) fn new(lines: u32, span: u32) -> Self {
        Self { others: u64::from(lines) - 1, span: span.into() }
    }

    pub(super) fn tiles(self) -> u64 {
        binomial(self.span, self.others).div_ceil(RANKS_PER_TILE)
    }

    /// The sets that have a distinct mirror image, and those that are their own.
    pub(super) fn tile(self, number: u64) -> [Group; 2] {
        let first = number * RANKS_PER_TILE;
        let ranks = RANKS_PER_TILE.min(binomial(self.span, self.others) - first);
        let mut groups = [2, 1].map(|weight| Group { weight, sets: Vec::new() });
        let others = std::iter::successors(Some(self.unrank(first)), |&set| next_alike(set));
        for set in others.take(ranks as usize).map(|others| others << 1 | 1) {
            let mirror = set.reverse_bits() >> set.leading_zeros();
            if set <= mirror {
                groups[usize::from(set == mirror)].sets.push(set);
            }
        }
        groups
    }

    /// The combinatorial number system: C(n, k) sets of k bits lie wholly below bit n.
    fn unrank(self, mut rank: u64) -> u64 {
        let (mut set, mut left) = (0, self.others);
        for bit in (0..self.span).rev() {
            let below = binomial(bit, left);
            if left > 0 && rank >= below {
                (set, rank, left) = (set | 1 << bit, rank - below, left - 1);
            }
        }
        set
    }
}

/// The next greater number with as many bits set, by Gosper's rule (HAKMEM, 1972).
fn next_alike(set: u64) -> Option<u64> {
    if set == 0 {
        return None;
    }
    let carried = set.checked_add(set & set.wrapping_neg())?;
    Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
}

/// The pairs of a set's offsets at each distance from 1.
#[inline(always)]
pub(super) fn profile(set: u64) -> [u16; 64] {
    let mut pairs = [0; 64];
    for (distance, pairs) in pairs.iter_mut().enumerate() {
        *pairs = (set & set >> 1 >> distance).count_ones() as u16;
    }
    pairs
}
