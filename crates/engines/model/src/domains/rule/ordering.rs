//! The constraints that break symmetries.

use crate::domains::layout::Layout;
use crate::domains::operand::Operand;
use crate::domains::store::{Store, Verdict};

/// The firsts of some pairs come before the seconds (Frisch, Hnich, Kiziltan, Miguel and Walsh, 2002).
pub(crate) struct Lexicographic {
    pairs: Vec<[Operand; 2]>,
    may_tie: bool,
    /// Where the state has the number of pairs at the start that are known to be equal.
    tied: usize,
}

impl Lexicographic {
    pub(crate) fn new(layout: &mut Layout, pairs: Vec<[Operand; 2]>, may_tie: bool) -> Self {
        Self { pairs, may_tie, tied: layout.allot([0]) }
    }

    #[inline(always)]
    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        for place in store.state[self.tied] as usize..self.pairs.len() {
            store.agenda.work += 6;
            let [one, other] = &self.pairs[place];
            let ([least, most], [floor, ceiling]) =
                (one.range(store.state), other.range(store.state));
            if most < floor {
                return Some(Verdict::Entailed);
            }
            let gap = i64::from(least < ceiling && !self.may_tie_at(store, place));
            one.confine(store, [least, ceiling - gap])?;
            other.confine(store, [least + gap, ceiling])?;
            if least < ceiling {
                store.state[self.tied] = place as u64;
                return Some(Verdict::Awake);
            }
        }
        self.may_tie.then_some(Verdict::Entailed)
    }

    /// Whether the pairs after one can still be in order.
    #[inline(always)]
    fn may_tie_at(&self, store: &Store, place: usize) -> bool {
        for [one, other] in &self.pairs[place + 1..] {
            let (least, ceiling) = (one.range(store.state)[0], other.range(store.state)[1]);
            if least != ceiling {
                return least < ceiling;
            }
        }
        self.may_tie
    }
}

/// No operand is more than 1 above both 0 and all before it. The integer is the greatest result of any.
pub(crate) struct Precedence(pub(crate) Vec<Operand>, pub(crate) i64);

impl Precedence {
    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        // The greatest result so far is within these.
        let (Self(operands, greatest), mut surely, mut possibly) = (self, 0, 0);
        let mut is_entailed = true;
        for operand in operands {
            store.agenda.work += 6;
            operand.confine(store, [i64::MIN, possibly + 1])?;
            let [least, most] = operand.range(store.state);
            is_entailed &= most <= surely + 1;
            (surely, possibly) = (surely.max(least), possibly.max(most));
            if surely + 1 >= *greatest {
                break;
            }
        }
        Some(Verdict::Awake.unless_entailed(is_entailed))
    }
}
