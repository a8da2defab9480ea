//! Makes a formula smaller, and keeps its count.
//!
//! Each step takes out a variable, and notes how the others give it a value. That is free for a hidden
//! variable. A shown one must be *defined* by other shown ones, so that the models before and after
//! correspond one to one (Lagniez, Lonca and Marquis, 2016).
//!
//! - Units and equivalences are parities of one and two variables, and are substituted.
//! - A variable that is only in parities is a pivot of Gaussian elimination.
//! - One that is only in clauses is resolved away, if the resolvents are no more (Eén and Biere, 2005).
//! - A hidden one that shown ones define is shown too, which lets the search branch on it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

use alcuin_core::Result;
use itertools::{Itertools, iproduct};

use super::literal::{Literal, Variable};
use super::parity::{Parity, can_reduce, extract, reduce};
use super::system::{Role, System};
use crate::clauses::Clauses;
use crate::erased::GoOn;

/// The effort allowed, in literals looked at: so much, and so much more for each clause.
const EFFORT: [u64; 2] = [20_000_000, 100];
const EFFORT_BETWEEN_POLLS: u64 = 100_000;
/// A variable is left alone if its clauses have more literals than this.
const MOST_LITERALS: usize = 400;
const LONGEST_RESOLVENT: usize = 12;

/// How the eliminated variables get their values, in the order of their elimination.
#[derive(Default)]
pub(super) struct Reconstruction(Vec<(Variable, Definition)>);

enum Definition {
    /// It has the value that makes this hold.
    Parity(Parity),
    /// It is true if one of these needs that.
    Clauses(Vec<Vec<Literal>>),
}

impl Reconstruction {
    /// Makes a model of the formula of a model of its system, whose eliminated variables are false.
    pub(super) fn extend(&self, values: &mut [bool]) {
        for (variable, definition) in self.0.iter().rev() {
            let holds = |literal: &Literal| values[literal.place()] == literal.is_positive();
            values[*variable as usize] = match definition {
                Definition::Parity(Parity { variables, is_odd }) => {
                    variables.iter().fold(*is_odd, |sum, &one| sum != values[one as usize])
                }
                Definition::Clauses(clauses) => clauses.iter().any(|it| !it.iter().any(holds)),
            };
        }
    }
}

/// There is no system if the formula is seen to have no model. Unless it `eliminates`, it only finds
/// the parities.
pub(super) fn simplify(
    formula: &Clauses,
    shown: &[usize],
    eliminates: bool,
    go_on: GoOn,
) -> Result<Option<(System, Reconstruction)>> {
    let mut simplifier = Simplifier::new(formula.variables);
    shown.iter().for_each(|variable| simplifier.roles[variable - 1] = Role::Shown);
    for clause in formula.iter() {
        simplifier.add_clause(clause.iter().map(|&one| Literal::of_dimacs(one)).collect());
        simplifier.poll(go_on)?;
    }
    if eliminates {
        simplifier.allowed = simplifier.spent + EFFORT[0] + EFFORT[1] * formula.len() as u64;
    }
    // Parities come first, since resolution would spoil their clauses.
    for _ in 0..2 {
        for parity in extract(&mut simplifier.clauses) {
            simplifier.add_parity(parity);
        }
        simplifier.eliminate_all(go_on)?;
    }
    if eliminates {
        simplifier.reduce_parities(go_on)?;
        simplifier.eliminate_all(go_on)?;
    }
    go_on()?;
    let Simplifier { roles, mut clauses, mut parities, reconstruction, is_refuted, .. } =
        simplifier;
    clauses.retain(|clause| !clause.is_empty());
    parities.retain(|parity| !parity.variables.is_empty());
    Ok((!is_refuted).then(|| (System::new(roles, clauses, parities), reconstruction)))
}

/// A constraint never changes: it is left empty, and another is added.
#[derive(Default)]
struct Simplifier {
    roles: Vec<Role>,
    clauses: Vec<Vec<Literal>>,
    parities: Vec<Parity>,
    /// By variable. They may name constraints that are gone.
    clauses_of: Vec<Vec<u32>>,
    parities_of: Vec<Vec<u32>>,
    /// Parities of one or two variables.
    short: Vec<u32>,
    /// The variables whose constraints have changed, those with the fewest first.
    queue: BinaryHeap<Reverse<(usize, Variable)>>,
    is_queued: Vec<bool>,
    reconstruction: Reconstruction,
    is_refuted: bool,
    spent: u64,
    allowed: u64,
    next_poll: u64,
}

impl Simplifier {
    fn new(variables: usize) -> Self {
        Self {
            roles: vec![Role::Hidden; variables],
            clauses_of: vec![Vec::new(); variables],
            parities_of: vec![Vec::new(); variables],
            is_queued: vec![false; variables],
            ..Self::default()
        }
    }

    fn poll(&mut self, go_on: GoOn) -> Result<()> {
        if self.spent < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.spent + EFFORT_BETWEEN_POLLS;
        go_on()
    }

    fn is_shown(&self, variable: Variable) -> bool {
        self.roles[variable as usize] == Role::Shown
    }

    fn occurrences(&self, variable: Variable) -> usize {
        self.clauses_of[variable as usize].len() + self.parities_of[variable as usize].len()
    }

    fn touch(&mut self, variable: Variable) {
        self.spent += 1;
        if !std::mem::replace(&mut self.is_queued[variable as usize], true) {
            self.queue.push(Reverse((0, variable)));
        }
    }

    fn add_clause(&mut self, clause: Vec<Literal>) {
        let Some(clause) = normalised(clause) else { return };
        match clause[..] {
            [] => self.is_refuted = true,
            [only] => {
                let variables = vec![only.variable()];
                self.add_parity(Parity { variables, is_odd: only.is_positive() });
            }
            _ => {
                for literal in &clause {
                    self.clauses_of[literal.place()].push(self.clauses.len() as u32);
                    self.touch(literal.variable());
                }
                self.clauses.push(clause);
            }
        }
    }

    fn add_parity(&mut self, parity: Parity) {
        let index = self.parities.len() as u32;
        match parity.variables.len() {
            0 => self.is_refuted |= parity.is_odd,
            1 | 2 => self.short.push(index),
            _ => {}
        }
        for &variable in &parity.variables {
            self.parities_of[variable as usize].push(index);
            self.touch(variable);
        }
        self.parities.push(parity);
    }

    fn take_clause(&mut self, index: u32) -> Vec<Literal> {
        let clause = take(&mut self.clauses[index as usize]);
        clause.iter().for_each(|literal| self.touch(literal.variable()));
        clause
    }

    fn take_parity(&mut self, index: u32) -> Parity {
        let parity = take(&mut self.parities[index as usize]);
        parity.variables.iter().for_each(|&variable| self.touch(variable));
        parity
    }

    /// Makes a variable's lists exact.
    fn purge(&mut self, variable: Variable) {
        self.spent += self.occurrences(variable) as u64;
        let at = variable as usize;
        self.clauses_of[at].retain(|&index| !self.clauses[index as usize].is_empty());
        self.parities_of[at].retain(|&index| !self.parities[index as usize].variables.is_empty());
    }

    fn eliminate_all(&mut self, go_on: GoOn) -> Result<()> {
        while !self.is_refuted && self.spent < self.allowed {
            self.poll(go_on)?;
            if let Some(index) = self.short.pop() {
                let variables = self.parities[index as usize].variables.iter().copied();
                let cost = |&one: &Variable| (self.is_shown(one), self.occurrences(one));
                if let Some(pivot) = variables.min_by_key(cost) {
                    self.substitute(pivot, index);
                }
                continue;
            }
            let Some(Reverse((queued_with, variable))) = self.queue.pop() else { break };
            self.purge(variable);
            if self.occurrences(variable) > queued_with {
                self.queue.push(Reverse((self.occurrences(variable), variable)));
                continue;
            }
            self.is_queued[variable as usize] = false;
            if self.roles[variable as usize] != Role::Eliminated {
                self.try_to_eliminate(variable);
            }
        }
        Ok(())
    }

    fn try_to_eliminate(&mut self, variable: Variable) {
        let at = variable as usize;
        let others_are_shown = |index: &u32| {
            let variables = &self.parities[*index as usize].variables;
            variables.iter().all(|&other| other == variable || self.is_shown(other))
        };
        let length = |index: &u32| self.parities[*index as usize].variables.len();
        let parities = self.parities_of[at].iter().copied();
        let (defining, shortest) = (
            parities.clone().filter(others_are_shown).min_by_key(length),
            parities.clone().min_by_key(length),
        );
        self.spent += parities.map(|index| length(&index) as u64).sum::<u64>();
        let pivot_row = if self.is_shown(variable) { defining } else { shortest };
        if self.clauses_of[at].is_empty()
            && let Some(index) = pivot_row
        {
            return self.substitute(variable, index);
        }
        let clauses = self.clauses_of[at].iter().map(|&index| &self.clauses[index as usize]);
        let literals: usize = clauses.map(Vec::len).sum();
        if literals > MOST_LITERALS {
            return;
        }
        self.spent += 4 * literals as u64;
        let is_defined = defining.is_some() || self.is_defined_by_clauses(variable);
        if shortest.is_none() && (is_defined || !self.is_shown(variable)) {
            self.try_to_resolve(variable);
        }
        if is_defined && self.roles[at] == Role::Hidden {
            self.show(variable);
        }
    }

    fn show(&mut self, variable: Variable) {
        let at = variable as usize;
        self.roles[at] = Role::Shown;
        let clauses = self.clauses_of[at].iter().flat_map(|&index| &self.clauses[index as usize]);
        let parities = self.parities_of[at].iter().map(|&index| &self.parities[index as usize]);
        let neighbours = parities.flat_map(|parity| parity.variables.iter().copied());
        for neighbour in neighbours.chain(clauses.map(|one| one.variable())).collect_vec() {
            self.touch(neighbour);
        }
    }

    /// Puts the rest of a parity in a variable's place. If that is in a clause, the parity is short.
    fn substitute(&mut self, variable: Variable, index: u32) {
        let parity = self.take_parity(index);
        self.purge(variable);
        for other in take(&mut self.parities_of[variable as usize]) {
            let sum = self.take_parity(other).plus(&parity);
            self.add_parity(sum);
        }
        let partner = parity.variables.iter().copied().find(|&other| other != variable);
        for index in take(&mut self.clauses_of[variable as usize]) {
            let mut clause = self.take_clause(index);
            let Some(at) = clause.iter().position(|one| one.variable() == variable) else {
                continue;
            };
            // The value of the rest that makes the literal true.
            let wanted = clause.remove(at).is_positive() != parity.is_odd;
            clause.extend(partner.map(|partner| Literal::new(partner, wanted)));
            if partner.is_some() || wanted {
                self.add_clause(clause);
            }
        }
        self.define(variable, Definition::Parity(parity));
    }

    fn define(&mut self, variable: Variable, definition: Definition) {
        self.roles[variable as usize] = Role::Eliminated;
        self.reconstruction.0.push((variable, definition));
    }

    /// What is left of each clause of a variable without it, and whether it stood there unnegated.
    fn remainders(&self, variable: Variable) -> impl Iterator<Item = (bool, Vec<Literal>)> {
        self.clauses_of[variable as usize].iter().map(move |&index| {
            let clause = &self.clauses[index as usize];
            let rest = clause.iter().copied().filter(|one| one.variable() != variable);
            (clause.contains(&Literal::new(variable, true)), rest.collect())
        })
    }

    /// Whether the values of shown variables always leave one of its clauses to need it.
    fn is_defined_by_clauses(&self, variable: Variable) -> bool {
        let is_shown = |clause: &Vec<Literal>| clause.iter().all(|it| self.is_shown(it.variable()));
        let remainders = self.remainders(variable).map(|(_, rest)| rest).filter(is_shown);
        is_contradictory(remainders.collect(), 3)
    }

    fn try_to_resolve(&mut self, variable: Variable) {
        let (positive, negative): (Vec<_>, Vec<_>) =
            self.remainders(variable).partition(|(is_positive, _)| *is_positive);
        let (mut resolvents, most) = (Vec::new(), positive.len() + negative.len());
        for ((_, one), (_, other)) in iproduct!(&positive, &negative) {
            self.spent += (one.len() + other.len()) as u64;
            if let Some(resolvent) = normalised([&one[..], other].concat()) {
                if resolvents.len() == most || resolvent.len() > LONGEST_RESOLVENT {
                    return;
                }
                resolvents.push(resolvent);
            }
        }
        for index in take(&mut self.clauses_of[variable as usize]) {
            self.take_clause(index);
        }
        resolvents.into_iter().for_each(|resolvent| self.add_clause(resolvent));
        let needs = positive.into_iter().map(|(_, rest)| rest);
        self.define(variable, Definition::Clauses(needs.collect()));
    }

    /// Puts the parities in reduced form, in which they propagate better. If that would make sparse ones
    /// dense, only its units and equivalences are taken.
    fn reduce_parities(&mut self, go_on: GoOn) -> Result<()> {
        let rows = self.parities.iter().filter(|row| !row.variables.is_empty());
        let rows = rows.cloned().collect_vec();
        let mut columns = rows.iter().flat_map(|row| row.variables.iter().copied()).collect_vec();
        let entries = columns.len();
        columns.sort_unstable();
        columns.dedup();
        if !can_reduce(rows.len(), columns.len()) {
            return Ok(());
        }
        columns.iter().for_each(|&variable| self.purge(variable));
        columns.sort_by_key(|&one| (self.is_shown(one), self.clauses_of[one as usize].len()));
        let Some(reduced) = reduce(&rows, &columns, go_on)? else {
            self.is_refuted = true;
            return Ok(());
        };
        let is_in_clause = |pivot: Variable| !self.clauses_of[pivot as usize].is_empty();
        let staying = reduced.iter().filter(|(pivot, _)| is_in_clause(*pivot));
        let replaces = staying.map(|(_, row)| row.variables.len()).sum::<usize>() <= 2 * entries;
        if replaces {
            self.parities.fill(Parity::default());
        }
        for (_, row) in reduced {
            if replaces || row.variables.len() <= 2 {
                self.add_parity(row);
            }
        }
        // The pivots that are in no clause now cost one look at their rows each.
        let looks = self.parities.iter().map(|row| row.variables.len() as u64).sum::<u64>();
        self.allowed = self.allowed.max(self.spent) + 8 * looks;
        Ok(())
    }
}

/// Sorted, and without repeats. There is none if the clause always holds.
fn normalised(mut clause: Vec<Literal>) -> Option<Vec<Literal>> {
    clause.sort_unstable();
    clause.dedup();
    clause.windows(2).all(|pair| pair[0] != !pair[1]).then_some(clause)
}

/// Whether unit propagation, under so many levels of decisions, refutes a few clauses.
fn is_contradictory(mut clauses: Vec<Vec<Literal>>, decisions: u32) -> bool {
    loop {
        let Some(shortest) = clauses.iter().min_by_key(|clause| clause.len()) else { return false };
        match shortest[..] {
            [] => return true,
            [unit] => {
                clauses.retain(|clause| !clause.contains(&unit));
                clauses.iter_mut().for_each(|clause| clause.retain(|&other| other != !unit));
            }
            [first, ..] => {
                let fails =
                    |unit| is_contradictory([&clauses[..], &[vec![unit]]].concat(), decisions - 1);
                return decisions > 0 && fails(first) && fails(!first);
            }
        }
    }
}
