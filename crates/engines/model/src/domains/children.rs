//! A node branches on each value of one variable, or on the two halves of one that is only its bounds.

use super::order::Pick;

/// The children of a node, from the current one on.
pub(super) struct Children {
    pub(super) pick: Pick,
    /// The bounds of the variable in the child that came last.
    pub(super) current: Option<[i64; 2]>,
    /// The values that are yet to come, for a field.
    bits: u64,
    /// Their bounds, for any other variable.
    range: [i64; 2],
}

impl Children {
    #[inline(always)]
    pub(super) fn new(pick: Pick, state: &[u64]) -> Self {
        Self { pick, current: None, bits: pick.slot.field(state), range: pick.slot.bounds(state) }
    }

    /// The bounds of the values that are yet to come, if one has gone before and they may be several children.
    #[inline(always)]
    pub(super) fn rest(&self) -> Option<[i64; 2]> {
        let slot = self.pick.slot;
        let [low, high] = if slot.is_field() {
            [self.bits.trailing_zeros(), self.bits.checked_ilog2()?]
                .map(|bit| slot.origin + i64::from(bit))
        } else {
            self.range
        };
        (self.current.is_some() && slot.words > 0 && low < high).then_some([low, high])
    }

    /// The bounds of the variable in the next.
    #[inline(always)]
    pub(super) fn next(&mut self, state: &[u64]) -> Option<[i64; 2]> {
        let Pick { slot, is_descending, .. } = self.pick;
        self.current = Some(if slot.is_field() {
            let last = self.bits.checked_ilog2()?;
            let bit = if is_descending { last } else { self.bits.trailing_zeros() };
            self.bits ^= 1 << bit;
            [slot.origin + i64::from(bit); 2]
        } else {
            self.next_of_wide(state)?
        });
        self.current
    }

    fn next_of_wide(&mut self, state: &[u64]) -> Option<[i64; 2]> {
        let (Pick { slot, is_descending, .. }, [low, high]) = (self.pick, self.range);
        let mut values = (low..=high).filter(|&value| slot.has(state, value));
        let mut child = [if is_descending { values.next_back() } else { values.next() }?; 2];
        if slot.words == 0 {
            let [least, most] = slot.bounds(state);
            let middle = least + (most - least) / 2;
            child = if child[0] <= middle { [least, middle] } else { [middle + 1, most] };
        }
        self.range = if is_descending { [low, child[0] - 1] } else { [child[1] + 1, high] };
        Some(child)
    }
}
