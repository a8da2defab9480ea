//! One of some values is chosen.

use crate::domains::layout::{Mask, occupied};
use crate::domains::store::{Store, Verdict};

/// The values, by word. A wide variable has only one of them.
pub(crate) struct Clause(pub(crate) Vec<Mask>);

impl Clause {
    #[inline(always)]
    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        let mut only = None;
        for &Mask { word, bits } in &self.0 {
            store.agenda.work += 1;
            let bits = store.possible(word) & bits;
            if bits == 0 {
                continue;
            } else if store.chosen(word) & bits != 0 {
                return Some(Verdict::Entailed);
            }
            let vars = occupied(bits, store.layout.tops[word as usize]);
            if !vars.is_power_of_two() || only.replace(Mask { word, bits }).is_some() {
                return Some(Verdict::Asleep);
            }
        }
        let Mask { word, bits } = only?;
        let bit = 64 * word as usize + bits.trailing_zeros() as usize;
        let slot = store.layout.owner(bit);
        if slot.is_field() {
            store.narrow(slot, bits)?;
        } else {
            store.confine(slot, [slot.value(bit); 2])?;
        }
        Some(Verdict::Entailed)
    }
}
