//! What `all_different` needs beside its rows, or in their place.

use crate::domains::layout::Layout;
use crate::domains::operand::{Aligned, Operand};
use crate::domains::store::{Store, Verdict};

/// Fields that together take every value. A value that has one place left goes there.
pub(crate) struct Permutation(pub(crate) Vec<Aligned>);

impl Permutation {
    #[inline(always)]
    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        store.agenda.work += self.0.len() as u64;
        let (mut once, mut twice, mut open) = (0, 0, 0);
        for term in &self.0 {
            let values = term.bits(store.state);
            (twice, once) = (twice | once & values, once | values);
            open |= if values & values.wrapping_sub(1) == 0 { 0 } else { values };
        }
        if (once.count_ones() as usize) < self.0.len() {
            return None;
        }
        let lone = open & !twice;
        if lone != 0 {
            store.agenda.work += self.0.len() as u64;
            for term in &self.0 {
                let own = term.bits(store.state) & lone;
                if own != 0 {
                    term.narrow(store, if own.is_power_of_two() { own } else { 0 })?;
                }
            }
        }
        Some(Verdict::Awake.unless_entailed(open == 0))
    }
}

/// It removes each fixed result from the other operands, where they are too wide for rows.
pub(crate) struct Different {
    operands: Vec<Operand>,
    /// Where the state has a bit for each operand whose result no other can take any more.
    settled: usize,
}

impl Different {
    pub(crate) fn new(layout: &mut Layout, operands: Vec<Operand>) -> Self {
        let settled = layout.allot(vec![0; operands.len().div_ceil(64)]);
        Self { operands, settled }
    }

    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        store.agenda.work += 2 * self.operands.len() as u64;
        for (place, operand) in self.operands.iter().enumerate() {
            let (word, bit) = (self.settled + place / 64, 1 << (place % 64));
            if store.state[word] & bit != 0 {
                continue;
            }
            let Some(result) = operand.value(store.state) else { continue };
            store.agenda.work += 8 * self.operands.len() as u64;
            let mut is_settled = true;
            for other in self.operands[..place].iter().chain(&self.operands[place + 1..]) {
                other.forbid(store, result)?;
                if other.slot.words == 0 {
                    let [least, most] = other.range(store.state);
                    is_settled &= result < least || result > most;
                }
            }
            store.state[word] |= if is_settled { bit } else { 0 };
        }
        Some(Verdict::Awake)
    }
}
