//! Sums, each in the cheapest form that fits it.

use itertools::Itertools;

use super::compiler::{Compiler, on_change};
use crate::constraint::{Literal, Var};
use crate::domains::layout::Slot;
use crate::domains::operand::{Condition, Operand};
use crate::domains::program::Extra;
use crate::domains::rule::{Addition, Equality, Rule, Sum};
use crate::domains::wiring::Wait;
use crate::presolve::{Primitive, View};

impl Compiler<'_> {
    pub(super) fn linear(
        &mut self,
        primitive: &Primitive,
        terms: &[(i64, Var)],
        [low, high]: [i64; 2],
        literal: Option<Literal>,
    ) {
        let views = terms.iter().map(|&(times, var)| (times, &self.network.views[var.0]));
        let mut views = views.collect_vec();
        views.sort_by_key(|term| term.1.base());
        let parts = views.chunk_by(|one, other| one.1.base() == other.1.base()).collect_vec();
        let operands = parts.iter().map(|part| Operand::sum(&self.layout, part, 0)).collect_vec();
        let (condition, slots) = (self.condition(literal), self.slots(primitive));
        let truth = condition.truth(&self.layout.root);
        // The first part may be the constants.
        let constants = usize::from(parts.first().is_some_and(|part| part[0].1.base().is_none()));
        let total = low.saturating_sub(operands[..constants].iter().map(|it| it.at(0)).sum());
        let is_equation = low == high && total.unsigned_abs() < 1 << 61;
        if is_equation
            && let [one, other] = parts[constants..]
            && truth != Some(true)
        {
            let other = other.iter().map(|&(times, view)| (-times, view)).collect_vec();
            let sides = [(one, 0), (&other, total)]
                .map(|(part, plus)| Operand::sum(&self.layout, part, plus));
            if truth == Some(false) {
                return self.all_different(sides.into());
            } else if slots.len() == 3
                && self.equality(parts[constants..].concat(), total, condition)
            {
                return;
            }
        }
        let is_tiny = slots.iter().all(|slot| slot.size(&self.layout.root) <= 3);
        if (low == high || is_tiny) && (self.binary(primitive) || self.few_nogoods(primitive)) {
            return;
        }
        let mut extra = None;
        if is_equation && truth == Some(true) {
            if let Some(rule) = Addition::new(&operands[constants..], total) {
                let waits = slots.iter().flat_map(|&slot| [Wait::Change(slot), Wait::Fixed(slot)]);
                self.post(Rule::Addition(rule), waits.collect(), None);
                extra = Some(Extra::Bounds);
            } else if self.is_index(&slots)
                && let Some(tuples) = self.tuples(primitive)
            {
                return self.compact_table(&tuples);
            } else if self.ternary(primitive) {
                extra = Some(Extra::Bounds);
            }
        }
        let (rule, waits) = Sum::new(&mut self.layout, operands, [low, high], condition);
        self.post(Rule::Sum(rule), waits, extra);
    }

    /// Whether one variable has a value for most tuples of the others', as an index into a matrix has.
    fn is_index(&self, slots: &[Slot]) -> bool {
        let sizes = slots.iter().map(|slot| slot.size(&self.layout.root)).sorted().collect_vec();
        let Some((largest, others)) = sizes.split_last() else { return false };
        let tuples = others.iter().copied().fold(1, u64::saturating_mul);
        others.len() > 1 && tuples >= 8 && tuples / 2 < *largest
    }

    /// A condition says whether the terms add up to a total. Returns false unless that equates two fields.
    fn equality(&mut self, terms: Vec<(i64, &View)>, total: i64, condition: Condition) -> bool {
        let [(times @ (1 | -1), one), (its_times, other)] = terms[..] else { return false };
        let one = Operand::of(&self.layout, one);
        let other = Operand::sum(&self.layout, &[(-times * its_times, other)], times * total);
        let first = one.range(&self.layout.root)[0];
        let (Some(one), Some(other)) = (one.aligned(first), other.aligned(first)) else {
            return false;
        };
        let waits = on_change([one.slot, other.slot, condition.slot]);
        self.post(Rule::Equality(Equality([one, other], condition)), waits, None);
        true
    }
}
