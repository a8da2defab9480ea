//! Turns each primitive into implications, into rules, or into both.

use std::sync::Arc;

use foldhash::HashSet;
use itertools::Itertools;

use super::equations::implied;
use super::implications::{Implications, by_result};
use super::layout::{Layout, Mask, Slot};
use super::operand::{Condition, Operand};
use super::program::{Extra, Posted, Program};
use super::rules::{
    Addition, Arithmetic, Clause, Different, Edge, Element, Equality, Extreme, Lexicographic,
    Member, Permutation, Precedence, Rule, Sum, Table, Ternary, TernaryTables, Test,
};
use super::wiring::Wait;
use crate::constraint::{Literal, Var};
use crate::domain::Domain;
use crate::model::Phase;
use crate::presolve::{Function, Network, Primitive, Tuples, View};

/// On the tuples that are tried for one primitive, and for all together.
const MOST_TRIED: u64 = 1 << 18;
const MOST_TRIED_IN_ALL: u64 = 1 << 25;
/// On the bits of one table's supports.
const MOST_SUPPORTS: u64 = 1 << 31;
const MOST_TERNARY_TABLES: usize = 4096;
/// A relation on three variables that forbids no more tuples than these is made of nogoods.
const MOST_NOGOODS: u64 = 16;

struct Compiler<'a> {
    network: &'a Network,
    layout: Layout,
    implications: Implications,
    posted: Vec<Posted>,
    tables: HashSet<Arc<TernaryTables>>,
    tries_left: u64,
}

pub(crate) fn compile(network: Network, annotation: &[Phase]) -> Program {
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
    network.primitives.iter().for_each(|primitive| compiler.add(primitive));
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
    Program::new(network, layout, implications, posted)
}

fn on_change(slots: impl IntoIterator<Item = Slot>) -> Vec<Wait> {
    slots.into_iter().map(Wait::Change).collect()
}

fn on_range<'a>(operands: impl IntoIterator<Item = &'a Operand>) -> Vec<Wait> {
    operands.into_iter().map(Wait::range).collect()
}

impl Compiler<'_> {
    fn post(&mut self, rule: Rule, waits: Vec<Wait>, extra: Option<Extra>) {
        self.posted.push(Posted { rule, waits, extra });
    }

    /// A coefficient times a variable, plus a constant.
    fn scaled(&self, times: i64, var: Var, plus: i64) -> Operand {
        Operand::sum(&self.layout, &[(times, &self.network.views[var.0])], plus)
    }

    fn operand(&self, var: Var) -> Operand {
        Operand::of(&self.layout, &self.network.views[var.0])
    }

    fn operands(&self, vars: &[Var]) -> Vec<Operand> {
        vars.iter().map(|&var| self.operand(var)).collect()
    }

    /// With no literal it is true.
    fn condition(&self, literal: Option<Literal>) -> Condition {
        match literal {
            Some((var, wanted)) => Condition::of(&self.layout, &self.network.views[var.0], wanted),
            None => Condition::of(&self.layout, &View::Affine(0, 0, 1), true),
        }
    }

    fn slots(&self, primitive: &Primitive) -> Vec<Slot> {
        self.network.scope(primitive).into_iter().map(|base| self.layout.slot(Some(base))).collect()
    }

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

    fn test(&mut self, primitive: &Primitive) {
        let slots = self.slots(primitive);
        let waits = slots.iter().copied().map(Wait::Fixed).collect();
        self.post(Rule::Test(Test(primitive.clone(), slots)), waits, None);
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

    fn linear(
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
        let [others @ .., _, largest] = &sizes[..] else { return false };
        let tuples = sizes[..=others.len()].iter().copied().fold(1, u64::saturating_mul);
        !others.is_empty() && tuples >= 8 && tuples / 2 < *largest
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

    fn clause(&mut self, literals: &[Literal]) {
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

    fn all_different(&mut self, operands: Vec<Operand>) {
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
            self.one_of(Vec::new(), None);
        } else if takers.len() > operands.len() || operands.len() <= 2 {
        } else if let Some(terms) = Operand::all_aligned(&operands, &self.layout.root) {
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

    /// Those of a primitive, if its variables have bits and there is time to list them.
    fn tuples(&mut self, primitive: &Primitive) -> Option<Tuples> {
        let tries = self.network.product(&self.network.scope(primitive));
        if self.slots(primitive).iter().any(|slot| slot.words == 0) {
            return None;
        } else if !matches!(primitive, Primitive::Table(..)) {
            self.tries_left = self.tries_left.checked_sub(tries).filter(|_| tries <= MOST_TRIED)?;
        }
        Some(self.network.tuples(primitive))
    }

    /// Returns false unless the primitive has two variables, and has become rows.
    fn binary(&mut self, primitive: &Primitive) -> bool {
        let [one, other] = self.slots(primitive)[..] else { return false };
        let rows =
            |own: Slot, its: Slot| own.size(&self.layout.root).saturating_mul(its.words.into());
        if one.words.min(other.words) != 1 && !matches!(primitive, Primitive::Linear(..))
            || !self.implications.affords(rows(one, other).saturating_add(rows(other, one)))
        {
            return false;
        }
        let Some(tuples) = self.tuples(primitive) else { return false };
        if let Some(rule) = self.implications.binary(&self.layout, &tuples) {
            self.post(Rule::Supports(rule), on_change([one, other]), Some(Extra::Supports));
        }
        true
    }

    /// Returns false unless the primitive has three variables and forbids few tuples. Those become nogoods, and any
    /// two values that no tuple has become one of their own.
    fn few_nogoods(&mut self, primitive: &Primitive) -> bool {
        let (bases, slots) = (self.network.scope(primitive), self.slots(primitive));
        let product = self.network.product(&bases);
        let most = if matches!(primitive, Primitive::Table(..)) { 512 } else { 12 };
        if bases.len() != 3 || product > most {
            return false;
        }
        let Some(tuples) = self.tuples(primitive) else { return false };
        if product - tuples.rows().len() as u64 > MOST_NOGOODS
            || !self.implications.affords(9 * MOST_NOGOODS)
        {
            return false;
        }
        let all =
            bases.iter().map(|&base| self.network.domains[base].values()).multi_cartesian_product();
        let mut nogoods = Vec::new();
        for forbidden in all.filter(|row| !tuples.rows().contains(&&row[..])) {
            let is_unsupported = |places: &Vec<usize>| {
                tuples.rows().all(|row| places.iter().any(|&place| row[place] != forbidden[place]))
            };
            for places in
                (0..3).powerset().filter(|places| !places.is_empty()).filter(is_unsupported)
            {
                nogoods.push(places.iter().map(|&at| slots[at].bit(forbidden[at])).collect_vec());
            }
        }
        let is_minimal = |nogood: &&Vec<usize>| {
            let is_within = |other: &Vec<_>| other.iter().all(|bit| nogood.contains(bit));
            !nogoods.iter().any(|other| other.len() < nogood.len() && is_within(other))
        };
        nogoods.iter().unique().filter(is_minimal).for_each(|it| self.implications.nogood(it));
        true
    }

    /// Returns false unless the primitive has three fields, and has become a rule.
    fn ternary(&mut self, primitive: &Primitive) -> bool {
        let Ok(slots) = <[Slot; 3]>::try_from(self.slots(primitive)) else { return false };
        if slots.iter().any(|slot| !slot.is_field()) || self.tables.len() == MOST_TERNARY_TABLES {
            return false;
        }
        let Some(tuples) = self.tuples(primitive) else { return false };
        let tables = Ternary::tables(slots, &tuples);
        let tables = self.tables.get(&tables).cloned().unwrap_or_else(|| tables.into());
        self.tables.insert(tables.clone());
        self.post(Rule::Ternary(Ternary(slots, tables)), on_change(slots), None);
        true
    }

    fn table(&mut self, primitive: &Primitive) {
        if self.few_nogoods(primitive) {
            return;
        }
        let slots = self.slots(primitive);
        let values =
            slots.iter().map(|slot| slot.size(&self.layout.root)).fold(0, u64::saturating_add);
        match self.tuples(primitive) {
            Some(tuples) if tuples.rows().len() as u64 * values <= MOST_SUPPORTS => {
                self.compact_table(&tuples)
            }
            _ => self.test(primitive),
        }
    }

    fn compact_table(&mut self, tuples: &Tuples) {
        let (rule, unsupported) = Table::new(&mut self.layout, tuples);
        self.implications.impossible.extend(unsupported);
        let slots = tuples.bases.iter().map(|&base| self.layout.slot(Some(base)));
        self.post(Rule::Table(rule), on_change(slots), None);
    }
}
