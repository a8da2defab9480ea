//! Clauses and `all_different`, which are about single values.

use itertools::Itertools;

use super::compiler::{Compiler, on_change, on_range};
use crate::constraint::Literal;
use crate::domains::implications::by_result;
use crate::domains::layout::Mask;
use crate::domains::operand::{Condition, Operand};
use crate::domains::program::Extra;
use crate::domains::rule::{Clause, Different, Permutation, Rule};
use crate::domains::wiring::Wait;

impl Compiler<'_> {
    pub(super) fn clause(&mut self, literals: &[Literal]) {
        let mut conditions = literals.iter().map(|&it| self.condition(Some(it))).collect_vec();
        conditions.retain(|it| it.bits != 0);
        conditions.sort_by_key(|it| it.slot.var);
        conditions.dedup_by(|it, kept| {
            kept.bits |= if it.slot.var == kept.slot.var { it.bits } else { 0 };
            it.slot.var == kept.slot.var
        });
        if conditions.iter().any(|it| it.truth(&self.layout.root) == Some(true)) {
            return;
        }
        let mut extra = None;
        if let [one, other] = conditions[..] {
            let mut unless = |one, other| self.implications.unless(&self.layout, one, other);
            if unless(one, other) & unless(other, one) {
                return;
            }
            extra = Some(Extra::Supports);
        }
        let falsifying = |it: &Condition| {
            let bits = it.slot.field(&self.layout.root) & !it.bits;
            Mask { word: it.slot.word, bits }.ones().exactly_one().ok()
        };
        let nogood: Option<Vec<_>> = conditions.iter().map(falsifying).collect();
        if let Some(bits) = nogood
            && !bits.is_empty()
            && self.implications.affords_nogood(&bits)
        {
            return self.implications.nogood(&bits);
        }
        let values = conditions.iter().map(|it| Mask { word: it.slot.word, bits: it.bits });
        self.one_of(values.collect(), extra);
    }

    /// Each mask is of one variable.
    fn one_of(&mut self, values: Vec<Mask>, extra: Option<Extra>) {
        let waits = values.iter().copied().map(Wait::Loss).collect();
        self.post(Rule::Clause(Clause(Mask::united(values))), waits, extra);
    }

    pub(super) fn all_different(&mut self, operands: Vec<Operand>) {
        let sizes = operands.iter().map(|it| it.slot.size(&self.layout.root));
        let words = operands.iter().map(|it| it.slot.word).unique().count();
        if operands.iter().any(|it| it.slot.words == 0)
            || !self.implications.affords(sizes.sum::<u64>() * words as u64)
        {
            let (waits, rule) = (on_range(&operands), Different::new(&mut self.layout, operands));
            return self.post(Rule::Different(rule), waits, None);
        }
        let takers = by_result(&self.layout, &operands);
        takers.values().for_each(|bits| self.implications.at_most_one(bits));
        if takers.len() < operands.len() {
            // There are too few values, and an empty clause says so.
            self.one_of(Vec::new(), None);
        }
        if takers.len() != operands.len() || operands.len() <= 2 {
            return;
        }
        if let Some(terms) = Operand::all_aligned(&operands, &self.layout.root) {
            let waits = on_change(terms.iter().map(|term| term.slot));
            self.post(Rule::Permutation(Permutation(terms)), waits, Some(Extra::Permutations));
        } else if operands
            .iter()
            .filter(|it| !it.slot.is_field())
            .map(|it| it.slot.var)
            .all_unique()
        {
            for bits in takers.into_values() {
                self.one_of(bits.into_iter().map(Mask::of).collect(), Some(Extra::Permutations));
            }
        }
    }
}
