//! The views that rules have of variables: as integers, as truths, and as bits that line up with others'.

use alcuin_bits::ones;
use itertools::Itertools;

use super::layout::{Layout, Mask, Slot};
use super::store::Store;
use super::wiring::Wait;
use crate::presolve::View;

/// A function of one variable: so many times it plus a constant, unless its results are listed.
#[derive(Clone)]
pub(super) struct Operand {
    pub(super) slot: Slot,
    pub(super) times: i64,
    plus: i64,
    /// By bit of a field.
    results: Option<Box<[i64; 64]>>,
}

impl Operand {
    pub(super) fn of(layout: &Layout, view: &View) -> Self {
        Self::sum(layout, &[(1, view)], 0)
    }

    /// A constant plus coefficients times views, which all have one base or all have none. The result must fit an integer.
    pub(super) fn sum(layout: &Layout, terms: &[(i64, &View)], constant: i64) -> Self {
        let slot = layout.slot(terms.first().and_then(|term| term.1.base()));
        let at = |value: i64| {
            let parts = terms.iter().map(|(times, view)| times.wrapping_mul(view.at(value)));
            parts.fold(constant, i64::wrapping_add)
        };
        let [low, high] = slot.bounds(&layout.root);
        let times = if low < high { (at(high) - at(low)) / (high - low) } else { 1 };
        let plus = at(low).wrapping_sub(times.wrapping_mul(low));
        let mut operand = Self { slot, times, plus, results: None };
        if terms.iter().any(|term| matches!(term.1, View::Listed(..)))
            && slot.values(&layout.root).any(|value| operand.at(value) != at(value))
        {
            let mut results = Box::new([0; 64]);
            for value in slot.values(&layout.root) {
                results[slot.bit(value) % 64] = at(value);
            }
            (operand.times, operand.results) = (0, Some(results));
        }
        operand
    }

    /// Its result for a value of its variable.
    #[inline(always)]
    pub(super) fn at(&self, value: i64) -> i64 {
        match &self.results {
            Some(results) => results[self.slot.bit(value) % 64],
            None => self.times.wrapping_mul(value).wrapping_add(self.plus),
        }
    }

    /// The bit of each value of its variable, with its result.
    pub(super) fn results<'a>(&'a self, state: &'a [u64]) -> impl Iterator<Item = (usize, i64)> {
        self.slot.values(state).map(|value| (self.slot.bit(value), self.at(value)))
    }

    /// The least and the greatest result.
    #[inline(always)]
    pub(super) fn range(&self, state: &[u64]) -> [i64; 2] {
        if let Some(results) = &self.results {
            return self.listed_range(results, state);
        }
        let [low, high] = self.slot.bounds(state);
        let (one, other) = (self.at(low), self.at(high));
        [one.min(other), one.max(other)]
    }

    fn listed_range(&self, results: &[i64; 64], state: &[u64]) -> [i64; 2] {
        ones(self.slot.field(state)).fold([i64::MAX, i64::MIN], |[least, most], bit| {
            [least.min(results[bit]), most.max(results[bit])]
        })
    }

    #[inline(always)]
    pub(super) fn value(&self, state: &[u64]) -> Option<i64> {
        let [least, most] = self.range(state);
        (least == most).then_some(least)
    }

    /// Keeps the results within some bounds.
    #[inline(always)]
    pub(super) fn confine(&self, store: &mut Store, [floor, ceiling]: [i64; 2]) -> Option<()> {
        let [least, most] = self.range(store.state);
        if floor <= least && most <= ceiling {
            return Some(());
        } else if floor > most || ceiling < least {
            return None;
        } else if self.results.is_some() {
            return store.sift(self.slot, &|_, value| (floor..=ceiling).contains(&self.at(value)));
        }
        let (mut rise, mut fall) = (floor.max(least) - least, most - ceiling.min(most));
        if self.times != 1 {
            let step = self.times.abs();
            if step > 1 {
                (rise, fall) = ((rise + step - 1) / step, (fall + step - 1) / step);
            }
            if self.times < 0 {
                (rise, fall) = (fall, rise);
            }
        }
        let [low, high] = self.slot.bounds(store.state);
        store.confine(self.slot, [low + rise, high - fall])
    }

    /// Rules a result out. A variable that is only its bounds can lose no other value than those.
    pub(super) fn forbid(&self, store: &mut Store, result: i64) -> Option<()> {
        let [least, most] = self.range(store.state);
        if result < least || result > most {
            Some(())
        } else if self.results.is_some() {
            store.sift(self.slot, &|_, value| self.at(value) != result)
        } else if result == least || result == most {
            self.confine(
                store,
                [least + i64::from(result == least), most - i64::from(result == most)],
            )
        } else {
            let low = self.slot.bounds(store.state)[0];
            let rise = result - self.at(low);
            if self.slot.words == 0 || rise % self.times != 0 {
                return Some(());
            }
            store.remove(Mask::of(self.slot.bit(low + rise / self.times)))
        }
    }

    /// Its results from one on, as the bits of a word. It must be a field plus a constant.
    pub(super) fn aligned(&self, first: i64) -> Option<Aligned> {
        if self.times != 1 || !self.slot.is_field() {
            return None;
        }
        let shift = self.slot.origin.wrapping_add(self.plus).wrapping_sub(first);
        let window = self.slot.mask & shifted(u64::MAX, shift.saturating_neg());
        Some(Aligned { slot: self.slot, window, turn: shift.rem_euclid(64) as u32 })
    }

    /// Each of some operands from the least of their results on, if all those fit a word.
    pub(super) fn all_aligned(operands: &[Self], state: &[u64]) -> Option<Vec<Aligned>> {
        let (least, most) =
            operands.iter().flat_map(|it| it.range(state)).minmax().into_option()?;
        if most - least >= 64 {
            return None;
        }
        operands.iter().map(|operand| operand.aligned(least)).collect()
    }
}

/// Moves bits up, or down if the distance is negative.
#[inline(always)]
pub(super) fn shifted(bits: u64, distance: i64) -> u64 {
    let steps = distance.unsigned_abs().min(64) as u32;
    if distance < 0 { bits.unbounded_shr(steps) } else { bits.unbounded_shl(steps) }
}

/// A field, turned so that its bits mean what those of others do.
#[derive(Clone, Copy)]
pub(super) struct Aligned {
    pub(super) slot: Slot,
    /// The bits that do not turn past an end of the word.
    window: u64,
    turn: u32,
}

impl Aligned {
    #[inline(always)]
    pub(super) fn bits(&self, state: &[u64]) -> u64 {
        (state[self.slot.word as usize] & self.window).rotate_left(self.turn)
    }

    #[inline(always)]
    pub(super) fn narrow(&self, store: &mut Store, bits: u64) -> Option<()> {
        store.narrow(self.slot, bits.rotate_right(self.turn) & self.window)
    }

    #[inline(always)]
    pub(super) fn forbid(&self, store: &mut Store, bits: u64) -> Option<()> {
        store.narrow(self.slot, !(bits.rotate_right(self.turn) & self.window))
    }
}

/// It is true when a field has one of some values.
#[derive(Clone, Copy)]
pub(super) struct Condition {
    pub(super) slot: Slot,
    pub(super) bits: u64,
}

impl Condition {
    /// That a Boolean view has a value.
    pub(super) fn of(layout: &Layout, view: &View, wanted: bool) -> Self {
        let slot = layout.slot(view.base());
        let values = slot.values(&layout.root).filter(|&value| view.at(value) == i64::from(wanted));
        Self { slot, bits: values.map(|value| Mask::of(slot.bit(value)).bits).sum() }
    }

    #[inline(always)]
    pub(super) fn truth(&self, state: &[u64]) -> Option<bool> {
        let own = self.slot.field(state);
        let (may_hold, may_fail) = (own & self.bits != 0, own & !self.bits != 0);
        (may_hold != may_fail).then_some(may_hold)
    }

    #[inline(always)]
    pub(super) fn set(&self, store: &mut Store, truth: bool) -> Option<()> {
        store.narrow(self.slot, if truth { self.bits } else { !self.bits })
    }
}

impl Wait {
    /// For whatever may change an operand's range.
    pub(super) fn range(operand: &Operand) -> Self {
        if operand.results.is_some() {
            Self::Change(operand.slot)
        } else {
            Self::Bounds(operand.slot)
        }
    }
}
