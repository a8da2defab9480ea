//! The checker of LRAT proofs. It searches nothing, and shares no code with what writes them.
//!
//! With a lemma's literals denied, each hint must name a clause that has become unit, until one has
//! become false: reverse unit propagation, or RUP. Failing that, the lemma must be a resolution
//! asymmetric tautology, or RAT. The hints then go on with `-id hints` for each clause that holds the
//! negation of its first literal, and refute that clause's other literals in the same way. The formula's
//! clauses are numbered from 1.

use std::io::BufRead;

use alcuin_core::{Error, Result, ensure};
use foldhash::HashMap;

use super::lrat::{Lrat, MOST_NEW_VARIABLES, Step};
use crate::clauses::Clauses;

pub(crate) fn check(formula: &Clauses, proof: &mut dyn BufRead) -> Result<()> {
    let mut checker = Checker {
        clauses: (1..).zip(formula.iter().map(Box::from)).collect(),
        occurrences: None,
        most_variables: formula.variables + MOST_NEW_VARIABLES,
        values: vec![0; formula.variables + 1],
        trail: Vec::new(),
    };
    let mut proof = Lrat::new(proof)?;
    match checker.is_refuted_by(&mut proof) {
        Ok(true) => Ok(()),
        Ok(false) => Err(Error::new("the proof ends before the empty clause")),
        Err(error) => Err(proof.blame(error)),
    }
}

/// By literal: every clause that holds it, and perhaps some that have been deleted.
type Occurrences = HashMap<i32, Vec<i64>>;

struct Checker {
    clauses: HashMap<i64, Box<[i32]>>,
    /// Most proofs have no RAT step, so these are made at the first.
    occurrences: Option<Occurrences>,
    most_variables: usize,
    /// By variable: its literal that is true, or 0.
    values: Vec<i32>,
    trail: Vec<usize>,
}

fn note(occurrences: &mut Occurrences, id: i64, clause: &[i32]) {
    clause.iter().for_each(|&literal| occurrences.entry(literal).or_default().push(id));
}

impl Checker {
    fn is_refuted_by(&mut self, proof: &mut Lrat) -> Result<bool> {
        while let Some(step) = proof.next()? {
            match step {
                Step::Delete(ids) => ids.iter().for_each(|id| drop(self.clauses.remove(id))),
                Step::Add { id, literals, hints } => {
                    self.add(id, literals, hints)?;
                    if literals.is_empty() {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    fn add(&mut self, id: i64, literals: &[i64], hints: &[i64]) -> Result<()> {
        ensure!(id > 0 && !self.clauses.contains_key(&id), "the number {id} is not free");
        let lemma = literals.iter().map(|&literal| self.literal(literal));
        let lemma = lemma.collect::<Result<Box<_>>>()?;
        self.justify(&lemma, hints)?;
        self.undo(0);
        if let Some(occurrences) = &mut self.occurrences {
            note(occurrences, id, &lemma);
        }
        self.clauses.insert(id, lemma);
        Ok(())
    }

    fn literal(&mut self, number: i64) -> Result<i32> {
        let variable = number.unsigned_abs();
        let most = self.most_variables.min(i32::MAX as usize) as u64;
        ensure!(variable <= most, "the variable {variable} is past the limit");
        self.values.resize(self.values.len().max(variable as usize + 1), 0);
        Ok(number as i32)
    }

    fn justify(&mut self, lemma: &[i32], hints: &[i64]) -> Result<()> {
        let (shared, cases) = hints.split_at(hints.iter().take_while(|&&hint| hint > 0).count());
        if self.deny(lemma.iter().copied()) || self.follow(shared)? {
            return Ok(());
        }
        let pivot = *lemma.first().ok_or_else(|| Error::new("the hints lead to no conflict"))?;
        let cases: HashMap<_, _> =
            cases.chunk_by(|_, &next| next > 0).map(|case| (-case[0], &case[1..])).collect();
        let before = self.trail.len();
        for id in self.clauses_with(-pivot) {
            let others = self.clauses[&id].clone().into_iter().filter(|&literal| literal != -pivot);
            let hints = cases.get(&id).copied().unwrap_or_default();
            ensure!(self.deny(others) || self.follow(hints)?, "the hints lead to no conflict");
            self.undo(before);
        }
        Ok(())
    }

    fn clauses_with(&mut self, literal: i32) -> Vec<i64> {
        let occurrences = self.occurrences.get_or_insert_with(|| {
            let mut occurrences = Occurrences::default();
            self.clauses.iter().for_each(|(&id, clause)| note(&mut occurrences, id, clause));
            occurrences
        });
        let ids = occurrences.entry(literal).or_default();
        // The number of a deleted clause may have gone to another.
        ids.sort_unstable();
        ids.dedup();
        ids.retain(|id| self.clauses.get(id).is_some_and(|clause| clause.contains(&literal)));
        ids.clone()
    }

    /// Makes the literals false. Returns whether that is a conflict.
    fn deny(&mut self, mut literals: impl Iterator<Item = i32>) -> bool {
        literals.any(|literal| {
            let variable = literal.unsigned_abs() as usize;
            if self.values[variable] == 0 {
                self.values[variable] = -literal;
                self.trail.push(variable);
            }
            self.values[variable] == literal
        })
    }

    /// Returns whether the hints reach a conflict.
    fn follow(&mut self, hints: &[i64]) -> Result<bool> {
        for id in hints {
            let clause = self.clauses.get(id);
            let clause = clause.ok_or_else(|| Error::new(format!("there is no clause {id}")))?;
            let mut open =
                clause.iter().filter(|&&one| self.values[one.unsigned_abs() as usize] != -one);
            let Some(&unit) = open.next() else { return Ok(true) };
            ensure!(open.all(|&other| other == unit), "clause {id} has not become unit");
            self.deny([-unit].into_iter());
        }
        Ok(false)
    }

    fn undo(&mut self, length: usize) {
        self.trail.drain(length..).for_each(|variable| self.values[variable] = 0);
    }
}
