//! Forward checking, for any primitive.

use crate::domains::layout::Slot;
use crate::domains::store::{Store, Verdict};
use crate::presolve::{Network, Primitive};

/// A last variable with more values is left to other rules, or to the search.
const MOST_SIFTED: u64 = 256;

/// A primitive and its variables. It waits until at most one is open.
pub(crate) struct Test(pub(crate) Primitive, pub(crate) Vec<Slot>);

impl Test {
    pub(super) fn apply(&self, store: &mut Store, network: &Network) -> Option<Verdict> {
        let (Self(primitive, slots), layout) = (self, store.layout);
        let mut open = slots.iter().copied().filter(|slot| slot.size(store.state) > 1);
        let (open, None) = (open.next(), open.next()) else { return Some(Verdict::Asleep) };
        let holds = |state: &[u64], own: i64| {
            let value = |base| match layout.slot(Some(base)) {
                slot if open.is_some_and(|open| open.var == slot.var) => own,
                slot => slot.bounds(state)[0],
            };
            primitive.is_satisfied(&|var| network.views[var.0].of(value))
        };
        store.agenda.work += 30;
        match open {
            None => holds(store.state, 0).then_some(Verdict::Entailed),
            Some(slot) if slot.words == 0 || slot.size(store.state) > MOST_SIFTED => {
                Some(Verdict::Asleep)
            }
            Some(slot) => {
                store.agenda.work += 30 * slot.size(store.state);
                store.sift(slot, &holds).map(|()| Verdict::Entailed)
            }
        }
    }
}
