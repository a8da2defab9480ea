//! A sum that is within bounds exactly when a condition is true. It reasons on bounds.

use itertools::Itertools;

use super::tally::Tally;
use crate::domains::layout::{Layout, Mask, Slot};
use crate::domains::operand::{Condition, Operand};
use crate::domains::store::{Store, Verdict};
use crate::domains::wiring::Wait;

/// With no greater coefficient, the numbers of bits cannot make a sum overflow.
const GREATEST_SCALE: i64 = 1 << 24;

/// A field whose bit is worth so many times its number. The rest of its value is in the constant.
struct Scaled {
    slot: Slot,
    times: i64,
}

pub(crate) struct Sum {
    constant: i64,
    tally: Tally,
    fields: Vec<Scaled>,
    others: Vec<Operand>,
    bounds: [i64; 2],
    condition: Condition,
}

/// Of a field that gives one result for all its values but one: that result, the odd value's bit, and what it adds.
fn indicator(term: &Operand, state: &[u64]) -> Option<(i64, usize, i64)> {
    if !term.slot.is_field() {
        return None;
    }
    let [least, most] = term.range(state);
    [(least, most), (most, least)].into_iter().find_map(|(usual, odd)| {
        let (bit, _) = term.results(state).filter(|it| it.1 != usual).exactly_one().ok()?;
        Some((usual, bit, odd - usual))
    })
}

impl Sum {
    /// Each operand has a variable of its own.
    pub(crate) fn new(
        layout: &mut Layout,
        operands: Vec<Operand>,
        bounds: [i64; 2],
        condition: Condition,
    ) -> (Self, Vec<Wait>) {
        let (mut constant, mut values) = (0, Vec::new());
        let (mut fields, mut others) = (Vec::new(), Vec::new());
        let mut waits = vec![Wait::Change(condition.slot)];
        // Then only a rise of the least sum matters.
        let is_ceiling = bounds[0] == i64::MIN && condition.truth(&layout.root) == Some(true);
        for operand in operands {
            if let Some(value) = operand.value(&layout.root) {
                constant += value;
            } else if let Some((usual, bit, weight)) = indicator(&operand, &layout.root) {
                constant += usual;
                values.push((bit, weight));
                match operand.slot.size(&layout.root) {
                    _ if is_ceiling && weight > 0 => waits.push(Wait::Choice(bit)),
                    _ if is_ceiling => waits.push(Wait::Loss(Mask::of(bit))),
                    2 => waits.push(Wait::Change(operand.slot)),
                    _ => waits.extend([Wait::Loss(Mask::of(bit)), Wait::Choice(bit)]),
                }
            } else if operand.slot.is_field() && (1..=GREATEST_SCALE).contains(&operand.times.abs())
            {
                constant += operand.at(operand.slot.origin);
                waits.push(Wait::range(&operand));
                fields.push(Scaled { slot: operand.slot, times: operand.times });
            } else {
                waits.push(Wait::range(&operand));
                others.push(operand);
            }
        }
        (
            Self { constant, tally: Tally::new(layout, values), fields, others, bounds, condition },
            waits,
        )
    }

    #[inline(always)]
    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        let length = (self.fields.len() + 2 * self.others.len()) as u64;
        store.agenda.work += 2 * length;
        // The widest is the most by which one variable can change the sum.
        let [least, most, mut widest] = self.tally.range(store);
        let (mut least, mut most) = (least + self.constant, most + self.constant);
        for &Scaled { slot, times } in &self.fields {
            let bits = slot.field(store.state);
            let one = times * i64::from(bits.trailing_zeros());
            let other = times * i64::from(bits.leading_zeros() ^ 63);
            (least, most) = (least + one.min(other), most + one.max(other));
            widest = widest.max((other - one).abs());
        }
        for term in &self.others {
            let [its_least, its_most] = term.range(store.state);
            (least, most) = (least + its_least, most + its_most);
            widest = widest.max(its_most - its_least);
        }
        let [mut low, mut high] = self.bounds;
        let (is_outside, is_within) = (least > high || most < low, least >= low && most <= high);
        if is_outside || is_within {
            return self.condition.set(store, is_within).map(|()| Verdict::Entailed);
        }
        match self.condition.truth(store.state) {
            Some(true) => {}
            Some(false) if least >= low => (low, high) = (high + 1, most),
            Some(false) if most <= high => (low, high) = (least, low - 1),
            Some(false) if low == high && widest == most - least => {
                return self.avoid(store, low - least);
            }
            _ => return Some(Verdict::Asleep),
        }
        // How far the sum may rise above its least, and fall below its most.
        let (rise, fall) = (high.min(most) - least, most - low.max(least));
        if widest <= rise.min(fall) {
            return Some(Verdict::Asleep);
        }
        store.agenda.work += 4 * length;
        self.tally.confine(store, rise, fall)?;
        for &Scaled { slot, times } in &self.fields {
            let bits = slot.field(store.state);
            let (first, last) =
                (i64::from(bits.trailing_zeros()), i64::from(bits.leading_zeros() ^ 63));
            let (mut up, mut down) = if times > 0 { (rise, fall) } else { (fall, rise) };
            if times.abs() > 1 {
                if (last - first) * times.abs() <= rise.min(fall) {
                    continue;
                }
                (up, down) = (up / times.abs(), down / times.abs());
            }
            store.narrow(
                slot,
                u64::MAX << first.max(last - down) & u64::MAX >> (63 - last.min(first + up)),
            )?;
        }
        for term in &self.others {
            let [its_least, its_most] = term.range(store.state);
            term.confine(store, [its_most - fall, its_least + rise])?;
        }
        // What one bound has removed can matter only to the other.
        Some(if low <= least || high >= most { Verdict::Asleep } else { Verdict::Awake })
    }

    /// Only one variable is open, and it must not put the sum just so far above its least.
    fn avoid(&self, store: &mut Store, excess: i64) -> Option<Verdict> {
        for &Scaled { slot, times } in &self.fields {
            let [low, high] = slot.bounds(store.state);
            if low < high && excess % times == 0 {
                store.remove(Mask::of(
                    slot.bit(if times > 0 { low } else { high } + excess / times),
                ))?;
            }
        }
        for term in &self.others {
            let [least, most] = term.range(store.state);
            if least < most {
                term.forbid(store, least + excess)?;
                return Some(Verdict::Awake.unless_entailed(term.slot.words > 0));
            }
        }
        Some(Verdict::Entailed)
    }
}
