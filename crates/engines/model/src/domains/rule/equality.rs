//! Two fields are equal exactly when a condition is true. It is domain consistent.

use crate::domains::operand::{Aligned, Condition};
use crate::domains::store::{Store, Verdict};

pub(crate) struct Equality(pub(crate) [Aligned; 2], pub(crate) Condition);

impl Equality {
    #[inline(always)]
    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        let Self([one, other], condition) = self;
        let shared = one.bits(store.state) & other.bits(store.state);
        let is_fixed = |side: &Aligned| side.slot.field(store.state).is_power_of_two();
        let (is_one_fixed, is_other_fixed) = (is_fixed(one), is_fixed(other));
        if shared == 0 || is_one_fixed && is_other_fixed {
            return condition.set(store, shared != 0).map(|()| Verdict::Entailed);
        }
        match condition.truth(store.state) {
            Some(true) => {
                one.narrow(store, shared)?;
                other.narrow(store, shared)?;
                Some(Verdict::Asleep.unless_entailed(shared.is_power_of_two()))
            }
            Some(false) if is_one_fixed || is_other_fixed => {
                let open = if is_one_fixed { other } else { one };
                open.forbid(store, shared).map(|()| Verdict::Entailed)
            }
            _ => Some(Verdict::Asleep),
        }
    }
}
