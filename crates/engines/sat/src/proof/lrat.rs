//! The checker of LRAT proofs. It searches nothing, and shares no code with what writes them.
//!
//! A step is `id literals 0 hints 0`, or `id d ids 0` to delete. With the literals denied, each hint
//! must name a clause that has become unit, until one has become false. Failing that, the hints go
//! on with `-id hints` for each clause that holds the negation of the first literal, and refute its
//! other literals in the same way. The formula's clauses are numbered from 1.

use std::io::BufRead;

use alcuin_core::{Error, Result, ensure, quote};
use foldhash::HashMap;

use super::MOST_NEW_VARIABLES;
use crate::clauses::Clauses;

pub(crate) fn check(formula: &Clauses, proof: &mut dyn BufRead) -> Result<()> {
    let mut checker = Checker {
        clauses: (1..).zip(formula.iter().map(Box::from)).collect(),
        most_variables: formula.variables + MOST_NEW_VARIABLES,
        values: vec![0; formula.variables + 1],
        trail: Vec::new(),
    };
    let mut line = String::new();
    for number in 1_u64.. {
        let at = |error: Error| error.at(format_args!("line {number}"));
        line.clear();
        let read = proof.read_line(&mut line);
        if read.map_err(|cause| at(Error::new(format!("it is no LRAT text: {cause}"))))? == 0 {
            break;
        }
        if checker.step(line.trim_start_matches('\u{feff}')).map_err(at)? {
            return Ok(());
        }
    }
    Err(Error::new("the proof ends before the empty clause"))
}

struct Checker {
    clauses: HashMap<i64, Box<[i32]>>,
    most_variables: usize,
    /// By variable: its literal that is true, or 0.
    values: Vec<i32>,
    trail: Vec<usize>,
}

impl Checker {
    /// Returns whether the line derives the empty clause.
    fn step(&mut self, line: &str) -> Result<bool> {
        let mut words = line.split_ascii_whitespace().peekable();
        let Some(id) = words.next().filter(|word| !word.starts_with('c')) else { return Ok(false) };
        let (id, deletes) = (number(id)?, words.next_if_eq(&"d").is_some());
        let numbers = words.map(number).collect::<Result<Vec<_>>>()?;
        let lists: Vec<_> = numbers.split(|&number| number == 0).collect();
        match lists[..] {
            [ids, []] if deletes => {
                ids.iter().for_each(|id| drop(self.clauses.remove(id)));
                Ok(false)
            }
            [literals, hints, []] if !deletes => {
                ensure!(id > 0 && !self.clauses.contains_key(&id), "the number {id} is not free");
                let lemma = literals.iter().map(|&literal| self.literal(literal));
                let lemma = lemma.collect::<Result<Box<_>>>()?;
                self.justify(&lemma, hints)?;
                self.undo(0);
                self.clauses.insert(id, lemma);
                Ok(literals.is_empty())
            }
            _ => Err(Error::new("the step is cut short, or has a 0 too many")),
        }
    }

    fn literal(&mut self, number: i64) -> Result<i32> {
        let variable = number.unsigned_abs() as usize;
        ensure!(variable <= self.most_variables, "the variable {variable} is past the limit");
        self.values.resize(self.values.len().max(variable + 1), 0);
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
        let opposed = self.clauses.iter().filter(|(_, clause)| clause.contains(&-pivot));
        let opposed: Vec<_> = opposed.map(|(&id, clause)| (id, clause.clone())).collect();
        let before = self.trail.len();
        for (id, clause) in opposed {
            let others = clause.iter().copied().filter(|&literal| literal != -pivot);
            let hints = cases.get(&id).copied().unwrap_or_default();
            ensure!(self.deny(others) || self.follow(hints)?, "the hints lead to no conflict");
            self.undo(before);
        }
        Ok(())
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

fn number(word: &str) -> Result<i64> {
    let number = word.parse().ok().filter(|&number| number != i64::MIN);
    number.ok_or_else(|| Error::new(format!("{} is no number", quote(word))))
}
