//! The layout that the kernels over columns share, and the plain twin of the vector kernels.

use crate::ones::ones;

pub(crate) const LANES: usize = 8;

/// A key is a count above a column's number, so the least key is the first sparsest column.
pub(crate) const NO_KEY: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [u64; LANES]);

#[inline(always)]
pub(crate) fn least_key(blocks: &[Block], within: &[u64], open: &[u64]) -> u32 {
    let mut least = NO_KEY;
    for (index, &word) in open.iter().enumerate() {
        for bit in ones(word) {
            let column = 64 * index + bit;
            let blocks = &blocks[column / LANES * within.len()..][..within.len()];
            let mut count = 0;
            for (block, word) in blocks.iter().zip(within) {
                count += (block.0[column % LANES] & word).count_ones();
            }
            if count == 0 {
                return column as u32;
            }
            least = least.min(count << 16 | column as u32);
        }
    }
    least
}

/// Which columns of a group are open.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn open_lanes(open: &[u64], group: usize) -> u8 {
    // With one word, the compiler can then keep it in a register.
    let word = if let [only] = open { only } else { &open[group / 8] };
    (word >> (group % 8 * LANES)) as u8
}
