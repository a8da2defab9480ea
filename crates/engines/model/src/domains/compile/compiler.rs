//! A program in the making.

use std::sync::Arc;

use foldhash::HashSet;

use crate::constraint::{Literal, Var};
use crate::domains::implications::Implications;
use crate::domains::layout::{Layout, Slot};
use crate::domains::operand::{Condition, Operand};
use crate::domains::program::{Extra, Posted};
use crate::domains::rule::{Rule, TernaryTables, Test};
use crate::domains::wiring::Wait;
use crate::presolve::{Network, Primitive, View};

pub(super) struct Compiler<'a> {
    pub(super) network: &'a Network,
    pub(super) layout: Layout,
    pub(super) implications: Implications,
    pub(super) posted: Vec<Posted>,
    pub(super) tables: HashSet<Arc<TernaryTables>>,
    pub(super) tries_left: u64,
}

pub(super) fn on_change(slots: impl IntoIterator<Item = Slot>) -> Vec<Wait> {
    slots.into_iter().map(Wait::Change).collect()
}

pub(super) fn on_range<'a>(operands: impl IntoIterator<Item = &'a Operand>) -> Vec<Wait> {
    operands.into_iter().map(Wait::range).collect()
}

impl Compiler<'_> {
    pub(super) fn post(&mut self, rule: Rule, waits: Vec<Wait>, extra: Option<Extra>) {
        self.posted.push(Posted { rule, waits, extra });
    }

    /// A coefficient times a variable, plus a constant.
    pub(super) fn scaled(&self, times: i64, var: Var, plus: i64) -> Operand {
        Operand::sum(&self.layout, &[(times, &self.network.views[var.0])], plus)
    }

    pub(super) fn operand(&self, var: Var) -> Operand {
        Operand::of(&self.layout, &self.network.views[var.0])
    }

    pub(super) fn operands(&self, vars: &[Var]) -> Vec<Operand> {
        vars.iter().map(|&var| self.operand(var)).collect()
    }

    /// With no literal it is true.
    pub(super) fn condition(&self, literal: Option<Literal>) -> Condition {
        match literal {
            Some((var, wanted)) => Condition::of(&self.layout, &self.network.views[var.0], wanted),
            None => Condition::of(&self.layout, &View::Affine(0, 0, 1), true),
        }
    }

    pub(super) fn slots(&self, primitive: &Primitive) -> Vec<Slot> {
        self.network.scope(primitive).into_iter().map(|base| self.layout.slot(Some(base))).collect()
    }

    pub(super) fn test(&mut self, primitive: &Primitive) {
        let slots = self.slots(primitive);
        let waits = slots.iter().copied().map(Wait::Fixed).collect();
        self.post(Rule::Test(Test(primitive.clone(), slots)), waits, None);
    }
}
