//! Whether packing a node's options into narrower bitsets would repay its cost.
//!
//! That depends on the size of the node's subtree, which is guessed from earlier nodes with about
//! as many live options. The guess changes only the speed: every packing gives the same tree.

use super::table::words_for;
use crate::incidence::Incidence;

/// Costs are roughly in processor cycles.
#[derive(Clone)]
pub(crate) struct Payoff {
    /// A moving average of the nodes in a subtree, by the [`class`] of its root.
    subtrees: [f32; 64],
    marks_per_option: f32,
    primaries_per_option: f32,
    /// The part of all the options that lie between an item's first and its last, on average.
    reach: f32,
    /// What a node spends on one word of one column of a table.
    word_cost: f32,
}

impl Payoff {
    pub(crate) fn new(incidence: &Incidence, word_cost: f32) -> Self {
        let (mut spans, mut primaries) = (vec![[u32::MAX, 0]; incidence.primaries()], 0);
        for option in 0..incidence.options() as u32 {
            for item in incidence.primaries_of(option) {
                spans[item] = [spans[item][0].min(option), option];
                primaries += 1;
            }
        }
        let spanned: u64 =
            spans.iter().map(|[first, last]| u64::from(last.saturating_sub(*first))).sum();
        let options = incidence.options().max(1) as f32;
        Self {
            subtrees: [0.0; 64],
            marks_per_option: incidence.marks.len() as f32 / options,
            primaries_per_option: primaries as f32 / options,
            reach: spanned as f32 / spans.len().max(1) as f32 / options,
            word_cost,
        }
    }

    #[inline(always)]
    pub(super) fn hear(&mut self, live: usize, nodes: u64) {
        let average = &mut self.subtrees[class(live)];
        *average += (nodes as f32 - *average) / 16.0;
    }

    /// What a node costs in a table of this size.
    #[inline(always)]
    pub(crate) fn in_table(&self, options: usize, items: usize) -> f32 {
        (words_for(options) * (items + 16)) as f32 * self.word_cost
    }

    /// What a node costs in columns of this size.
    #[inline(always)]
    pub(crate) fn in_columns(&self, options: usize, items: usize) -> f32 {
        let words = words_for(options) as f32;
        (0.8 * words * self.reach + 8.0) * items as f32
            + (0.5 * words + 8.0) * self.marks_per_option
            + 100.0
    }

    /// What a node costs in sparse sets, from which it removes each option that clashes with its own.
    pub(super) fn in_sets(&self, live: usize, open: usize) -> f32 {
        let clashing =
            (self.marks_per_option * self.primaries_per_option / open.max(1) as f32).min(1.0);
        6.0 * live as f32 * clashing * self.marks_per_option + 3.0 * open.min(200) as f32 + 100.0
    }

    /// What a new table would save, below a node that costs so much without it.
    #[inline(always)]
    pub(super) fn of_table(&self, node_cost: f32, live: usize, open: usize) -> f32 {
        let packing = live as f32 * self.marks_per_option * (16.0 + words_for(live) as f32);
        self.subtrees[class(live)] * (node_cost - self.in_table(live, open)) - packing
    }

    /// Likewise for new columns.
    #[inline(always)]
    pub(super) fn of_columns(&self, node_cost: f32, live: usize, open: usize) -> f32 {
        let packing = live as f32 * self.marks_per_option * 30.0 + 40.0 * open as f32 + 600.0;
        self.subtrees[class(live)] * (node_cost - self.in_columns(live, open)) - packing
    }
}

/// Two classes to each doubling from 1,024 on, and four below that.
#[inline(always)]
fn class(live: usize) -> usize {
    let doublings = (live | 4).ilog2() as usize - 2;
    let fine = 4 * doublings + (live >> doublings);
    if fine < 36 { fine } else { (18 + fine / 2).min(63) }
}
