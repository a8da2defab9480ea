//! Random numbers that are the same in every release, since shards must agree on them.

use num_bigint::BigUint;

/// The generator of Steele, Lea and Flood (2014). Its numbers are the same in every release and on
/// every machine, so the shape of a search may depend on them.
#[derive(Clone, Debug)]
pub struct SplitMix64(pub(crate) u64);

impl SplitMix64 {
    /// The generator with this seed.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number below `bound`, or 0 if that is 0. It is uniform to within `bound` parts in 2⁶⁴.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> 64) as usize
    }

    /// Exactly uniform, by rejection. `bound` is not 0.
    pub(crate) fn rank_below(&mut self, bound: &BigUint) -> BigUint {
        let words = bound.bits().div_ceil(32);
        loop {
            let digits = (0..words).map(|_| self.next() as u32).collect();
            let rank = BigUint::new(digits) >> (32 * words - bound.bits());
            if rank < *bound {
                return rank;
            }
        }
    }

    /// At least 0, and less than 1.
    pub(super) fn fraction(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1_u64 << 53) as f64
    }
}
