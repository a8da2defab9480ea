//! Turns each primitive into implications, into rules, or into both.

mod compiler;
mod linear;
mod tabular;
mod values;

use std::sync::Arc;

use alcuin_core::Result;
use foldhash::HashSet;
use itertools::Itertools;

use self::compiler::{Compiler, on_range};
use self::tabular::MOST_TRIED_IN_ALL;
use super::equations::implied;
use super::implications::Implications;
use super::layout::Layout;
use super::program::{Extra, Program};
use super::rule::{
    Arithmetic, Edge, Element, Extreme, Lexicographic, Member, Precedence, Rule, Sum,
};
use super::wiring::Wait;
use crate::constraint::{Literal, Var};
use crate::domain::Domain;
use crate::model::Phase;
use crate::presolve::{Function, Network, Primitive};

pub(crate) fn compile(
    network: Network,
    annotation: &[Phase],
    go_on: &dyn Fn() -> Result<()>,
) -> Result<Program> {
    let layout = Layout::new(&network);
    let mut compiler = Compiler {
        network: &network,
        implications: Implications::new(&layout),
        layout,
        posted: Vec::new(),
        tables: HashSet::default(),
        tries_left: MOST_TRIED_IN_ALL,
    };
    for (base, domain) in network.bases().map(|base| (base, &network.domains[base])) {
        if compiler.layout.slot(Some(base)).words == 0 && domain.size() < domain.span() {
            compiler.member(Var(base), domain, None);
        }
    }
    for primitive in &network.primitives {
        go_on()?;
        compiler.add(primitive);
    }
    let named = annotation
        .iter()
        .flat_map(|phase| &phase.vars)
        .filter_map(|var| network.views[var.0].base());
    let order = named.chain(network.bases().filter(|&base| network.is_shown[base])).collect_vec();
    for (terms, total) in implied(&network, &order) {
        let operands = terms.into_iter().map(|(base, times)| compiler.scaled(times, Var(base), 0));
        let (operands, always) = (operands.collect(), compiler.condition(None));
        let (rule, waits) = Sum::new(&mut compiler.layout, operands, [total; 2], always);
        compiler.post(Rule::Sum(rule), waits, Some(Extra::Equations));
    }
    let Compiler { layout, implications, posted, .. } = compiler;
    Ok(Program::new(network, layout, implications, posted))
}

impl Compiler<'_> {
    fn add(&mut self, primitive: &Primitive) {
        match primitive {
            Primitive::Linear(terms, bounds, literal) => {
                self.linear(primitive, terms, *bounds, *literal);
            }
            Primitive::Clause(literals) => self.clause(literals),
            Primitive::AllDifferent(vars) => self.all_different(self.operands(vars)),
            Primitive::Circuit(vars, first) => {
                let successors: Arc<[_]> =
                    vars.iter().map(|&var| self.scaled(1, var, -first)).collect();
                for (edge, next) in
                    Edge::all(&mut self.layout, successors.clone()).into_iter().zip(&*successors)
                {
                    self.post(Rule::Edge(edge), vec![Wait::Fixed(next.slot)], None);
                }
            }
            _ if self.binary(primitive) => {}
            Primitive::Table(..) => self.table(primitive),
            Primitive::Member(var, set, literal) => self.member(*var, set, *literal),
            Primitive::Arithmetic(operation, vars) => {
                self.arithmetic(primitive, Function::of(*operation, vars), vars)
            }
            Primitive::Absolute(vars) => {
                self.arithmetic(primitive, Function::Absolute, &[vars[0], vars[0], vars[1]])
            }
            Primitive::Extreme(result, vars, sign) => {
                let operands = vars.iter().map(|&var| self.scaled(*sign, var, 0)).collect();
                let rule = Extreme(self.scaled(*sign, *result, 0), operands);
                let waits = on_range(rule.1.iter().chain([&rule.0]));
                self.post(Rule::Extreme(rule), waits, None);
            }
            Primitive::Element(index, ..) if self.operand(*index).slot.words == 0 => {
                self.test(primitive)
            }
            Primitive::Inverse(sides) => {
                let numbered = |own: usize| {
                    let first = sides[1 - own].1;
                    sides[own].0.iter().map(|&var| self.scaled(1, var, -first)).collect_vec()
                };
                let sides = [numbered(0), numbered(1)];
                if !self.implications.inverse(&self.layout, &sides) {
                    self.test(primitive);
                }
            }
            Primitive::Element(index, vars, result) => {
                let (index, array) = (self.operand(*index), self.operands(vars));
                let (rule, waits) =
                    Element::new(&self.layout, &index, &array, self.operand(*result));
                self.post(Rule::Element(rule), waits, None);
            }
            Primitive::Lexicographic(pairs, may_tie) => {
                let pairs =
                    pairs.iter().map(|pair| pair.map(|var| self.operand(var))).collect_vec();
                let waits = on_range(pairs.iter().flatten());
                let rule = Lexicographic::new(&mut self.layout, pairs, *may_tie);
                self.post(Rule::Lexicographic(rule), waits, None);
            }
            Primitive::Precedence(vars) => {
                let operands = self.operands(vars);
                let greatest =
                    operands.iter().map(|it| it.range(&self.layout.root)[1]).fold(0, i64::max);
                let waits = on_range(&operands);
                self.post(Rule::Precedence(Precedence(operands, greatest)), waits, None);
            }
        }
    }

    fn member(&mut self, var: Var, set: &Domain, literal: Option<Literal>) {
        let rule =
            Member(self.operand(var), [set.complement(), set.clone()], self.condition(literal));
        let waits = vec![Wait::range(&rule.0), Wait::Change(rule.2.slot)];
        self.post(Rule::Member(rule), waits, None);
    }

    fn arithmetic(&mut self, primitive: &Primitive, function: Function, vars: &[Var; 3]) {
        if self.few_nogoods(primitive) {
            return;
        }
        let (operands, is_tabulated) = (vars.map(|var| self.operand(var)), self.ternary(primitive));
        let waits = on_range(&operands);
        let rule = Rule::Arithmetic(Arithmetic(function, operands));
        self.post(rule, waits, is_tabulated.then_some(Extra::Bounds));
        if !is_tabulated && matches!(function, Function::Of(_)) {
            self.test(primitive);
        }
    }
}
