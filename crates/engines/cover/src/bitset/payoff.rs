//! Whether packing a node's options into a smaller table would repay its cost.
//!
//! That depends on the size of the node's subtree, which is guessed from earlier nodes with about
//! as many live options. The guess changes only the speed: every table gives the same tree.

use alcuin_bits::Vectors;
use alcuin_core::Simd;

use super::table::words_for;
use crate::matrix::ExactCover;

/// Costs are roughly in processor cycles.
pub(super) struct Payoff {
    /// A moving average of the nodes in a subtree, by the [`class`] of its root.
    subtrees: [f32; 64],
    marks_per_option: f32,
    /// What a node spends on one word of one column.
    word_cost: f32,
}

impl Payoff {
    pub(super) fn new(matrix: &ExactCover, vectors: Vectors) -> Self {
        Self {
            subtrees: [0.0; 64],
            marks_per_option: matrix.all_marks().len() as f32 / matrix.options().max(1) as f32,
            word_cost: match vectors.simd() {
                Simd::Avx512 => 0.15,
                Simd::Avx2 => 0.35,
                _ => 0.7,
            },
        }
    }

    #[inline(always)]
    pub(super) fn hear(&mut self, live: usize, nodes: u64) {
        let average = &mut self.subtrees[class(live)];
        *average += (nodes as f32 - *average) / 16.0;
    }

    /// What a node costs in a table of this size.
    #[inline(always)]
    pub(super) fn in_table(&self, options: usize, items: usize) -> f32 {
        (words_for(options) * (items + 16)) as f32 * self.word_cost
    }

    /// What a node costs in sparse sets, from which it removes one option in eight, say.
    pub(super) fn in_sets(&self, live: usize) -> f32 {
        live as f32 * self.marks_per_option
    }

    #[inline(always)]
    pub(super) fn pays(&self, node_cost: f32, live: usize, open: usize) -> bool {
        let packing = live as f32 * self.marks_per_option * (16.0 + words_for(live) as f32);
        self.subtrees[class(live)] * (node_cost - self.in_table(live, open)) > packing
    }
}

/// Four classes to each doubling.
#[inline(always)]
fn class(live: usize) -> usize {
    let doublings = (live | 4).ilog2() as usize - 2;
    (4 * doublings + (live >> doublings)).min(63)
}
