//! Turns each primitive into rows, a clause or a rule.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::program::{Condition, Consequences, Mask, Part, Program, Rule, Slot, Sum};
use crate::constraint::{Literal, Var};
use crate::presolve::{Network, Primitive, View};

/// A wider domain is only its bounds.
const MOST_BITS: u64 = 4096;
/// On the tuples of a primitive that is tabulated, and on the rows of all together.
const MOST_TUPLES: u64 = 1 << 18;
const MOST_ROWS: u64 = 1 << 24;

const MOST_NOGOODS: u64 = 16;

struct Compiler<'a> {
    network: &'a Network,
    program: Program,
    /// Each with its variables.
    rules: Vec<(Rule, Vec<usize>)>,
    tables: HashSet<Arc<[Vec<u64>; 3]>>,
    rows_left: u64,
}

pub(crate) fn compile(network: Network, (named, is_in_order): &(Vec<Var>, bool)) -> Program {
    let (mut var_of, mut slots, mut root, mut events) =
        (vec![usize::MAX; network.views.len()], Vec::new(), Vec::new(), 0);
    let mut holes = Vec::new();
    for base in network.bases() {
        let (domain, start) = (&network.domains[base], root.len());
        let ([first, last], words) = (
            domain.bounds(),
            if domain.span() <= MOST_BITS { domain.span().div_ceil(64).max(1) } else { 0 },
        );
        var_of[base] = slots.len();
        slots.push(Slot { first, start: start as u32, words: words as u32, event: events });
        if words == 0 {
            root.extend([first as u64, last as u64]);
            holes.extend(
                (domain.size() < domain.span())
                    .then(|| Primitive::Member(Var(base), domain.clone(), None)),
            );
            continue;
        }
        root.resize(start + words as usize, 0);
        domain.values().for_each(|value| {
            root[start + (value - first) as usize / 64] |= 1 << ((value - first) % 64)
        });
        events += domain.span() as u32;
    }
    let named = named
        .iter()
        .filter_map(|var| network.views[var.0].base())
        .filter(|&base| network.is_determined[base])
        .unique()
        .collect_vec();
    let is_named: HashSet<_> = named.iter().copied().collect();
    let (shown, rest) = network
        .bases()
        .filter(|base| !is_named.contains(base))
        .partition(|&base| network.is_shown[base]);
    let program = Program {
        network: Network::default(),
        turns: [named, shown, rest]
            .map(|bases: Vec<_>| bases.into_iter().map(|base| var_of[base]).collect()),
        is_in_order: *is_in_order,
        watchers: Vec::new(),
        consequences: vec![Consequences::default(); events as usize],
        literals: Vec::new(),
        rules: Vec::new(),
        live: root.len(),
        var_of,
        slots,
        root,
    };
    let mut compiler = Compiler {
        network: &network,
        program,
        rules: Vec::new(),
        tables: HashSet::default(),
        rows_left: MOST_ROWS,
    };
    network.primitives.iter().chain(&holes).for_each(|primitive| compiler.add(primitive));
    let program = compiler.finish();
    Program { network, ..program }
}

impl Compiler<'_> {
    fn slot(&self, base: usize) -> Slot {
        self.program.slots[self.program.var_of[base]]
    }

    /// The values of a base, in one of its words, that pass a test.
    fn mask(&self, base: usize, word: u32, is_in: impl Fn(i64) -> bool) -> Mask {
        let (slot, domain) = (self.slot(base), &self.network.domains[base]);
        let bits = domain
            .values()
            .map(|value| (value, value - slot.first - i64::from(64 * word)))
            .filter(|&(value, bit)| (0..64).contains(&bit) && is_in(value));
        Mask {
            bits: bits.fold(0, |bits, (_, bit)| bits | 1 << bit),
            word: slot.start + word,
            var: self.program.var_of[base] as u32,
        }
    }

    fn literal(&self, (var, wanted): Literal) -> Option<Mask> {
        let view = &self.network.views[var.0];
        Some(self.mask(view.base()?, 0, |value| view.at(value) == i64::from(wanted)))
    }

    fn after(&mut self, base: usize, value: i64) -> &mut Consequences {
        let slot = self.slot(base);
        &mut self.program.consequences[slot.event as usize + (value - slot.first) as usize]
    }

    fn affords(&mut self, rows: u64) -> bool {
        self.rows_left.checked_sub(rows).map(|left| self.rows_left = left).is_some()
    }

    fn add(&mut self, primitive: &Primitive) {
        let (network, bases) = (self.network, self.network.scope(primitive));
        let vars = bases.iter().map(|&base| self.program.var_of[base]).collect_vec();
        let words = bases.iter().map(|&base| self.slot(base).words).collect_vec();
        let (is_small, has_bits) = (network.product(&bases) <= MOST_TUPLES, !words.contains(&0));
        let views =
            |vars: &[Var]| vars.iter().map(|var| network.views[var.0].clone()).collect_vec();
        let is_inequality =
            matches!(primitive, Primitive::Linear(_, [low, high], None) if low < high);
        let rule = match primitive {
            Primitive::Circuit(vars, first) => Rule::Circuit(views(vars), *first),
            Primitive::AllDifferent(terms) => {
                let rows = bases
                    .iter()
                    .map(|&base| network.domains[base].size())
                    .fold(0, u64::saturating_add)
                    .saturating_mul(terms.len() as u64);
                let rule = if has_bits && self.affords(rows) {
                    self.all_different(&views(terms))
                } else {
                    Some(Rule::Different(views(terms)))
                };
                let Some(rule) = rule else { return };
                rule
            }
            Primitive::Clause(literals) if bases.len() > 2 => return self.clause(literals, &bases),
            _ if bases.len() == 2
                && has_bits
                && is_small
                && !is_inequality
                && self.affords(network.product(&bases) / 16) =>
            {
                let Some(rule) = self.binary(primitive) else { return };
                rule
            }
            Primitive::Table(..) if words == [1; 3] && self.nogoods(primitive) => return,
            _ if words == [1; 3] && !is_inequality && self.tables.len() < 4096 => {
                self.ternary(primitive, [vars[0], vars[1], vars[2]])
            }
            Primitive::Linear(terms, bounds, literal) => self
                .sum(terms, *bounds, *literal)
                .map_or_else(|| Rule::Test(primitive.clone(), vars.clone()), Rule::Sum),
            _ => Rule::Test(primitive.clone(), vars.clone()),
        };
        self.rules.push((rule, vars));
    }

    fn clause(&mut self, literals: &[Literal], bases: &[usize]) {
        let (views, start) = (&self.network.views, self.program.literals.len() as u32);
        let is_true = |&(var, wanted): &Literal, value| views[var.0].at(value) == i64::from(wanted);
        if literals.iter().any(|literal| views[literal.0.0].base().is_none() && is_true(literal, 0))
        {
            return;
        }
        let by_base = literals.iter().into_group_map_by(|literal| views[literal.0.0].base());
        for &base in bases {
            let holds = |value| by_base[&Some(base)].iter().any(|literal| is_true(literal, value));
            let mask = self.mask(base, 0, holds);
            self.program.literals.push(mask);
            for value in self.network.domains[base].values().filter(|&value| !holds(value)) {
                self.after(base, value).clauses.push([start, start + bases.len() as u32]);
            }
        }
    }

    /// A clause for each tuple that a primitive forbids, if those are few.
    fn nogoods(&mut self, primitive: &Primitive) -> bool {
        let (network, tuples) = (self.network, self.network.tuples(primitive));
        if network.product(&tuples.bases) - tuples.rows().len() as u64 > MOST_NOGOODS {
            return false;
        }
        let all = tuples
            .bases
            .iter()
            .map(|&base| network.domains[base].values())
            .multi_cartesian_product();
        for nogood in all.filter(|row| !network.allows(primitive, &tuples.bases, row)) {
            let start = self.program.literals.len() as u32;
            for (&base, &value) in tuples.bases.iter().zip(&nogood) {
                let mask = self.mask(base, 0, |other| other != value);
                self.program.literals.push(mask);
                self.after(base, value).clauses.push([start, start + nogood.len() as u32]);
            }
        }
        true
    }

    fn all_different(&mut self, views: &[View]) -> Option<Rule> {
        let mut by_result = BTreeMap::<i64, Vec<_>>::new();
        for (term, view) in views.iter().enumerate() {
            match view.base() {
                Some(base) => self.network.domains[base].values().for_each(|value| {
                    by_result.entry(view.at(value)).or_default().push((term, Some((base, value))))
                }),
                None => by_result.entry(view.at(0)).or_default().push((term, None)),
            }
        }
        for (one, other) in by_result
            .values()
            .flat_map(|alike| alike.iter().cartesian_product(alike))
            .filter(|(one, other)| one.0 != other.0)
        {
            let Some((base, value)) = other.1 else {
                if one.1.is_none() {
                    return Some(Rule::Different(views.to_vec()));
                }
                continue;
            };
            let (slot, var) = (self.slot(base), self.program.var_of[base] as u32);
            let row = Mask {
                bits: !(1 << ((value - slot.first) % 64)),
                word: slot.start + (value - slot.first) as u32 / 64,
                var,
            };
            match one.1 {
                Some((base, value)) => self.after(base, value).rows.push(row),
                None => self.program.root[row.word as usize] &= row.bits,
            }
        }
        let (&low, &high) = by_result.keys().next().zip(by_result.keys().next_back())?;
        let shifted = |view: &View| match *view {
            View::Affine(base, 1, plus) => {
                Some((self.program.var_of[base], (self.slot(base).first + plus - low) as u32))
            }
            _ => None,
        };
        let terms = views
            .iter()
            .filter(|view| view.base().is_some())
            .map(shifted)
            .collect::<Option<Vec<_>>>()?;
        (by_result.len() == views.len() && high - low < 64).then_some(Rule::Permutation(terms))
    }

    /// Rows are all there is to say, unless some value rules out several of the other's.
    fn binary(&mut self, primitive: &Primitive) -> Option<Rule> {
        let tuples = self.network.tuples(primitive);
        let (mut supports, mut needs_rule) = (Vec::new(), false);
        for side in [0, 1] {
            let ([own, its], its_base) = (
                [side, 1 - side].map(|side| self.slot(tuples.bases[side])),
                tuples.bases[1 - side],
            );
            let (words, var) = (its.words as usize, self.program.var_of[its_base] as u32);
            let mut allowed = vec![0_u64; 64 * own.words as usize * words];
            for (from, to) in tuples
                .rows()
                .map(|row| ((row[side] - own.first) as usize, (row[1 - side] - its.first) as usize))
            {
                allowed[from * words + to / 64] |= 1 << (to % 64);
            }
            for value in self.network.domains[tuples.bases[side]].values() {
                let row = &allowed[(value - own.first) as usize * words..][..words];
                let size: u64 = row.iter().map(|word| u64::from(word.count_ones())).sum();
                needs_rule |= size + 1 < self.network.domains[its_base].size();
                if size < self.network.domains[its_base].size() {
                    self.after(tuples.bases[side], value).rows.extend(
                        (its.start..).zip(row).map(|(word, &bits)| Mask { bits, word, var }),
                    );
                }
            }
            if words == 1 {
                supports.push(Rule::Supports(
                    [self.program.var_of[tuples.bases[side]], var as usize],
                    allowed.into(),
                ));
            }
        }
        if needs_rule && !matches!(primitive, Primitive::Clause(_)) { supports.pop() } else { None }
    }

    fn ternary(&mut self, primitive: &Primitive, vars: [usize; 3]) -> Rule {
        let slots = vars.map(|var| self.program.slots[var]);
        let tuples = self.network.tuples(primitive);
        let mut tables = [0, 1, 2]
            .map(|turn| vec![0; 64 * self.network.domains[tuples.bases[turn]].span() as usize]);
        for (row, first) in tuples.rows().cartesian_product(0..3) {
            let [a, b, c] = [0, 1, 2]
                .map(|turn| (first + turn) % 3)
                .map(|at| (row[at] - slots[at].first) as usize);
            tables[first][64 * a + b] |= 1 << c;
        }
        let tables = self.tables.get(&tables).cloned().unwrap_or_else(|| tables.into());
        self.tables.insert(tables.clone());
        Rule::Ternary(vars, tables)
    }

    /// Gives nothing if a coefficient of a base would overflow.
    fn sum(&self, terms: &[(i64, Var)], bounds: [i64; 2], literal: Option<Literal>) -> Option<Sum> {
        let views = &self.network.views;
        let by_base: HashMap<_, _> =
            terms.iter().into_group_map_by(|term| views[term.1.0].base()).into_iter().collect();
        let (mut parts, mut constant) = (Vec::new(), 0_i128);
        for (base, terms) in by_base.into_iter().sorted_by_key(|(base, _)| *base) {
            let at = |value: i64| {
                terms.iter().fold(0_i64, |sum, (times, var)| {
                    sum.wrapping_add(times.wrapping_mul(views[var.0].at(value)))
                })
            };
            let Some(base) = base else {
                constant += i128::from(at(0));
                continue;
            };
            let (domain, [low, high]) =
                (&self.network.domains[base], self.network.domains[base].bounds());
            let part = if terms.iter().all(|term| matches!(views[term.1.0], View::Affine(..))) {
                let times = at(low + 1).checked_sub(at(low))?;
                let size = i128::from(times).abs() * i128::from(low.abs().max(high.abs()));
                (size < (1 << 61) / (2 + self.program.slots.len() as i128)).then_some(())?;
                constant += i128::from(at(low)) - i128::from(times * low);
                Part::Times(times)
            } else {
                Part::Listed(
                    (low..=high)
                        .map(|value| if domain.contains(value) { at(value) } else { 0 })
                        .collect(),
                )
            };
            parts.push((self.program.var_of[base], part));
        }
        let bounds = bounds.map(|bound| {
            if [i64::MIN, i64::MAX].contains(&bound) {
                i128::from(bound)
            } else {
                i128::from(bound) - constant
            }
            .clamp(-(3 << 61), 3 << 61) as i64
        });
        let condition = match literal.map(|literal| (self.literal(literal), literal)) {
            Some((Some(mask), _)) => Condition::When(mask),
            Some((None, (var, wanted))) if views[var.0].at(0) != i64::from(wanted) => {
                Condition::Never
            }
            _ => Condition::Always,
        };
        Some(Sum { parts, bounds, condition })
    }

    fn finish(mut self) -> Program {
        let cost = |rule: &Rule| match rule {
            Rule::Supports(..) | Rule::Ternary(..) => 0,
            Rule::Sum(_) | Rule::Permutation(_) => 1,
            _ => 2,
        };
        self.rules.sort_by_key(|(rule, _)| cost(rule));
        let program = &mut self.program;
        program.watchers = vec![Vec::new(); program.slots.len()];
        program.root.resize(program.live + self.rules.len().div_ceil(64), 0);
        for (number, (rule, vars)) in self.rules.into_iter().enumerate() {
            let (word, bit) = (number as u32 / 64, 1 << (number % 64));
            program.root[program.live + word as usize] |= bit;
            program.rules.push(rule);
            for var in vars {
                match program.watchers[var].last_mut() {
                    Some(last) if last.0 == word => last.1 |= bit,
                    _ => program.watchers[var].push((word, bit)),
                }
            }
        }
        for Consequences { rows, .. } in &mut program.consequences {
            rows.sort_unstable_by_key(|row| row.word);
            rows.dedup_by(|row, kept| {
                (row.word == kept.word).then(|| kept.bits &= row.bits).is_some()
            });
        }
        self.program
    }
}
