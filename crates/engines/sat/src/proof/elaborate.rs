//! Turns DRAT into LRAT, by finding the clauses that make each lemma follow.
//!
//! Whatever propagation fixes without assumptions is written down as a unit lemma at once. Later
//! steps cite that lemma, so a solver may delete the clause that was its reason.
//!
//! Other checkers take a repeated literal for two, and so would not see its clause turn unit. So no
//! lemma repeats one, and a clause of the formula that does is replaced by a lemma.

use std::hash::BuildHasher;
use std::io::{self, BufRead, Write};

use alcuin_core::{Error, Result, ensure};
use foldhash::HashMap;
use itertools::Itertools;

use super::drat::{Drat, Step};
use super::lrat::MOST_NEW_VARIABLES;
use crate::clauses::{Clauses, variable};
use crate::propagator::{ClauseIndex, Propagator};

/// `rename` takes the solver's literals to those of `clauses`.
pub(crate) fn elaborate(
    clauses: &Clauses,
    drat: &mut dyn BufRead,
    rename: &dyn Fn(i32) -> i32,
    out: &mut dyn Write,
) -> Result<()> {
    let mut elaborator = Elaborator {
        propagator: Propagator::default(),
        ids: Vec::new(),
        last_id: clauses.len() as i64,
        by_content: HashMap::default(),
        occurrences: None,
        units: Vec::new(),
        settled: 0,
        seen: Vec::new(),
        out,
    };
    elaborator.make_room(clauses.variables);
    for (id, clause) in (1..).zip(clauses.iter()) {
        if elaborator.premise(id, clause)? == Progress::Refuted {
            return Ok(());
        }
    }
    let (mut drat, mut clause) = (Drat::new(drat)?, Vec::new());
    while let Some(step) = drat.next(&mut clause)? {
        let largest = clause.iter().map(|&literal| variable(literal)).max().unwrap_or(0);
        ensure!(largest <= clauses.variables + MOST_NEW_VARIABLES, "it has too many variables");
        elaborator.make_room(largest);
        clause.iter_mut().for_each(|literal| *literal = rename(*literal));
        match step {
            Step::Delete => elaborator.delete(&clause)?,
            Step::Add if elaborator.derive(&clause)? == Progress::Refuted => return Ok(()),
            Step::Add => {}
        }
    }
    Err(Error::new("it ends before the empty clause"))
}

type Occurrences = HashMap<i32, Vec<ClauseIndex>>;

#[derive(PartialEq)]
enum Progress {
    Open,
    Refuted,
}

struct Elaborator<'a> {
    propagator: Propagator,
    /// The number, in the proof, of each of the propagator's clauses.
    ids: Vec<i64>,
    last_id: i64,
    by_content: HashMap<u64, Vec<ClauseIndex>>,
    /// By literal, the clauses that hold it or did. Most proofs have no RAT step, so these are made at
    /// the first.
    occurrences: Option<Occurrences>,
    /// By variable: the number of the unit clause that fixes it, or 0.
    units: Vec<i64>,
    /// How much of the trail has its unit clauses.
    settled: usize,
    seen: Vec<bool>,
    out: &'a mut dyn Write,
}

impl Elaborator<'_> {
    fn make_room(&mut self, variables: usize) {
        self.propagator.make_room(variables);
        self.units.resize(self.units.len().max(variables + 1), 0);
        self.seen.resize(self.units.len(), false);
    }

    /// Takes in a clause of the formula.
    fn premise(&mut self, id: i64, clause: &[i32]) -> Result<Progress> {
        let literals = distinct(clause);
        if literals.iter().any(|literal| literals.binary_search(&-literal).is_ok()) {
            // Solvers drop a tautology in silence, and their RAT steps do not allow for it.
            return self.write_deletion(id).map(|()| Progress::Open);
        } else if literals.len() == clause.len() {
            return self.admit(id, clause);
        }
        let copy = self.write(&literals, &[id])?;
        self.write_deletion(id)?;
        self.admit(copy, &literals)
    }

    fn derive(&mut self, lemma: &[i32]) -> Result<Progress> {
        let lemma = &self.without_repeats(lemma);
        let is_true = |&literal: &i32| self.propagator.value(literal) == Some(true);
        if lemma.iter().any(is_true) {
            return Ok(Progress::Open);
        }
        let hints = self.by_propagation(lemma).or_else(|| self.by_resolution(lemma));
        let hints = hints.ok_or_else(|| Error::new("one of its lemmas does not follow"))?;
        let id = self.write(lemma, &hints)?;
        self.admit(id, lemma)
    }

    /// The order stays, since the first literal may be a pivot.
    fn without_repeats(&mut self, lemma: &[i32]) -> Vec<i32> {
        let mut kept = Vec::with_capacity(lemma.len());
        for &literal in lemma {
            let is_met = std::mem::replace(&mut self.seen[variable(literal)], true);
            if !is_met || !kept.contains(&literal) {
                kept.push(literal);
            }
        }
        kept.iter().for_each(|&literal| self.seen[variable(literal)] = false);
        kept
    }

    /// Takes in a clause that the proof has, and writes the units that follow.
    fn admit(&mut self, id: i64, clause: &[i32]) -> Result<Progress> {
        let content = self.fingerprint(&distinct(clause));
        self.by_content.entry(content).or_default().push(self.ids.len());
        if let Some(occurrences) = &mut self.occurrences {
            note(occurrences, self.ids.len(), clause);
        }
        self.ids.push(id);
        let outcome = self.propagator.add(clause).and_then(|()| self.propagator.propagate());
        while let Some(&unit) = self.propagator.trail().get(self.settled) {
            let reason = self.propagator.reason(unit).expect("nothing is assumed");
            let hints = self.under_units(reason);
            self.units[variable(unit)] = self.write(&[unit], &hints)?;
            self.settled += 1;
        }
        let Err(conflict) = outcome else { return Ok(Progress::Open) };
        let hints = self.under_units(conflict);
        self.write(&[], &hints).map(|_| Progress::Refuted)
    }

    /// The unit clauses that bear on a clause, and then the clause.
    fn under_units(&self, clause: ClauseIndex) -> Vec<i64> {
        let units = self.propagator.clauses()[clause].iter().map(|&one| self.units[variable(one)]);
        units.filter(|&id| id != 0).chain([self.ids[clause]]).collect()
    }

    /// RUP: the clauses that turn unit, and then false, once the lemma is denied.
    fn by_propagation(&mut self, lemma: &[i32]) -> Option<Vec<i64>> {
        let mut hints = None;
        for &literal in lemma {
            match self.propagator.value(literal) {
                None => self.propagator.assume(-literal),
                Some(true) if lemma.contains(&-literal) => hints = Some(Vec::new()),
                Some(true) if hints.is_none() => hints = Some(vec![self.units[variable(literal)]]),
                Some(_) => {}
            }
        }
        let hints = hints.or_else(|| {
            let conflict = self.propagator.propagate().err()?;
            Some(self.trace(lemma, conflict))
        });
        self.propagator.undo(self.settled);
        hints
    }

    /// The clauses behind a conflict, in the order in which they became unit.
    fn trace(&mut self, lemma: &[i32], conflict: ClauseIndex) -> Vec<i64> {
        let mut marked = lemma.iter().map(|&literal| variable(literal)).collect_vec();
        marked.iter().for_each(|&variable| self.seen[variable] = true);
        let (mut units, mut reasons) = (Vec::new(), Vec::new());
        let (mut next, mut trail) =
            (Some(conflict), self.propagator.trail()[self.settled..].iter());
        while let Some(clause) = next {
            reasons.push(self.ids[clause]);
            for variable in self.propagator.clauses()[clause].iter().map(|&one| variable(one)) {
                if !std::mem::replace(&mut self.seen[variable], true) {
                    marked.push(variable);
                    units.extend(Some(self.units[variable]).filter(|&id| id != 0));
                }
            }
            let needed = trail.rfind(|&&literal| self.seen[variable(literal)]);
            next = needed.and_then(|&literal| self.propagator.reason(literal));
        }
        marked.iter().for_each(|&variable| self.seen[variable] = false);
        units.extend(reasons.iter().rev());
        units
    }

    /// RAT: shows that every resolvent on the lemma's first literal follows by propagation.
    fn by_resolution(&mut self, lemma: &[i32]) -> Option<Vec<i64>> {
        let pivot = *lemma.first().filter(|&&pivot| self.propagator.value(pivot).is_none())?;
        let mut hints = Vec::new();
        for index in self.clauses_with(-pivot) {
            let others = self.propagator.clauses()[index].iter().filter(|&&one| one != -pivot);
            let resolvent = lemma.iter().chain(others).copied().collect_vec();
            hints.push(-self.ids[index]);
            hints.extend(self.by_propagation(&resolvent)?);
        }
        Some(hints)
    }

    /// In the order of their numbers.
    fn clauses_with(&mut self, literal: i32) -> Vec<ClauseIndex> {
        let clauses = self.propagator.clauses();
        let occurrences = self.occurrences.get_or_insert_with(|| {
            let mut occurrences = Occurrences::default();
            for (index, clause) in clauses.iter().enumerate() {
                note(&mut occurrences, index, clause);
            }
            occurrences
        });
        let indices = occurrences.entry(literal).or_default();
        indices.retain(|&index| !clauses[index].is_empty());
        indices.iter().copied().sorted_unstable_by_key(|&index| self.ids[index]).collect()
    }

    fn delete(&mut self, clause: &[i32]) -> Result<()> {
        let clause = distinct(clause);
        let content = self.fingerprint(&clause);
        let Some(alike) = self.by_content.get_mut(&content) else { return Ok(()) };
        let is_it = |&index: &ClauseIndex| distinct(&self.propagator.clauses()[index]) == clause;
        let Some(place) = alike.iter().rposition(is_it) else { return Ok(()) };
        let index = alike.remove(place);
        if alike.is_empty() {
            self.by_content.remove(&content);
        }
        self.propagator.remove(index);
        self.write_deletion(self.ids[index])
    }

    fn write_deletion(&mut self, id: i64) -> Result<()> {
        writeln!(self.out, "{} d {id} 0", self.last_id).map_err(unwritable)
    }

    fn fingerprint(&self, sorted: &[i32]) -> u64 {
        self.by_content.hasher().hash_one(sorted)
    }

    fn write(&mut self, lemma: &[i32], hints: &[i64]) -> Result<i64> {
        self.last_id += 1;
        let literals = lemma.iter().map(|&literal| i64::from(literal));
        let numbers = literals.chain([0]).chain(hints.iter().copied()).chain([0]);
        let line = format!("{} {}\n", self.last_id, numbers.format(" "));
        self.out.write_all(line.as_bytes()).map(|()| self.last_id).map_err(unwritable)
    }
}

fn note(occurrences: &mut Occurrences, index: ClauseIndex, clause: &[i32]) {
    clause.iter().for_each(|&literal| occurrences.entry(literal).or_default().push(index));
}

fn distinct(clause: &[i32]) -> Vec<i32> {
    clause.iter().copied().sorted_unstable().dedup().collect()
}

fn unwritable(cause: io::Error) -> Error {
    Error::new(format!("its LRAT cannot be written: {cause}"))
}
