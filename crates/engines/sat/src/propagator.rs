//! Unit propagation with two watched literals (Moskewicz, Madigan, Zhao, Zhang and Malik, 2001), for
//! splitting into cubes and for explaining lemmas.

use crate::clauses::{Clauses, variable};

/// A clause's place among those added.
pub(crate) type ClauseIndex = usize;

#[derive(Clone, Default)]
pub(crate) struct Propagator {
    /// Without repeated literals. The first two are watched. A removed clause is empty.
    clauses: Vec<Box<[i32]>>,
    /// By [`slot`]: 1 for a true literal, −1 for a false one.
    values: Vec<i8>,
    watches: Vec<Vec<Watch>>,
    /// By variable. An assumption has none.
    reasons: Vec<Option<ClauseIndex>>,
    trail: Vec<i32>,
    /// How much of the trail has been propagated.
    done: usize,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of its literals. While that is true, the clause needs no look.
    blocker: i32,
}

fn slot(literal: i32) -> usize {
    2 * variable(literal) + usize::from(literal < 0)
}

impl Propagator {
    /// Holds the clauses, and all that follows from their units, unless that is a conflict.
    pub(crate) fn of(clauses: &Clauses) -> Option<Self> {
        let mut propagator = Self::default();
        propagator.make_room(clauses.variables);
        let is_sound = clauses.iter().all(|clause| propagator.add(clause).is_ok());
        (is_sound && propagator.propagate().is_ok()).then_some(propagator)
    }

    pub(crate) fn make_room(&mut self, variables: usize) {
        if self.reasons.len() <= variables {
            self.reasons.resize(variables + 1, None);
            self.values.resize(2 * variables + 2, 0);
            self.watches.resize(2 * variables + 2, Vec::new());
        }
    }

    pub(crate) fn value(&self, literal: i32) -> Option<bool> {
        let value = self.values[slot(literal)];
        (value != 0).then_some(value > 0)
    }

    pub(crate) fn reason(&self, literal: i32) -> Option<ClauseIndex> {
        self.reasons[variable(literal)]
    }

    pub(crate) fn trail(&self) -> &[i32] {
        &self.trail
    }

    pub(crate) fn clauses(&self) -> &[Box<[i32]>] {
        &self.clauses
    }

    /// Adds a clause while nothing is assumed. It fails, with its index, if it is false already.
    pub(crate) fn add(&mut self, clause: &[i32]) -> Result<(), ClauseIndex> {
        let index = self.clauses.len();
        let mut literals = clause.to_vec();
        literals.sort_unstable_by_key(|&literal| (-self.values[slot(literal)], literal));
        literals.dedup();
        let [first, second] = [0, 1].map(|place| literals.get(place).copied());
        self.clauses.push(literals.into());
        let first = first.filter(|&first| self.value(first) != Some(false)).ok_or(index)?;
        match second.filter(|&second| self.value(second) != Some(false)) {
            Some(second) => {
                let clause = u32::try_from(index).expect("there are fewer than 2³² clauses");
                self.watches[slot(first)].push(Watch { clause, blocker: second });
                self.watches[slot(second)].push(Watch { clause, blocker: first });
            }
            None if self.value(first).is_none() => self.assign(first, Some(index)),
            None => {}
        }
        Ok(())
    }

    /// Forgets a clause, but not what followed from it.
    pub(crate) fn remove(&mut self, index: ClauseIndex) {
        self.clauses[index] = Box::default();
    }

    /// Makes an unassigned literal true.
    pub(crate) fn assume(&mut self, literal: i32) {
        self.assign(literal, None);
    }

    fn assign(&mut self, literal: i32, reason: Option<ClauseIndex>) {
        (self.values[slot(literal)], self.values[slot(-literal)]) = (1, -1);
        self.reasons[variable(literal)] = reason;
        self.trail.push(literal);
    }

    /// Goes back to an earlier length of the trail, at which all was propagated.
    pub(crate) fn undo(&mut self, length: usize) {
        for literal in self.trail.drain(length..) {
            (self.values[slot(literal)], self.values[slot(-literal)]) = (0, 0);
        }
        self.done = length;
    }

    /// Fails with a clause that has become false.
    pub(crate) fn propagate(&mut self) -> Result<(), ClauseIndex> {
        while let Some(&literal) = self.trail.get(self.done) {
            self.done += 1;
            let mut watches = std::mem::take(&mut self.watches[slot(-literal)]);
            let mut outcome = Ok(());
            watches.retain_mut(|watch| {
                outcome.is_err()
                    || self.values[slot(watch.blocker)] > 0
                    || self.visit(watch, -literal, &mut outcome)
            });
            self.watches[slot(-literal)] = watches;
            outcome?;
        }
        Ok(())
    }

    /// Returns whether the clause still watches the literal that became false.
    fn visit(
        &mut self,
        watch: &mut Watch,
        falsified: i32,
        outcome: &mut Result<(), ClauseIndex>,
    ) -> bool {
        let index = watch.clause as usize;
        let [first, second, rest @ ..] = &mut self.clauses[index][..] else { return false };
        let other = *first ^ *second ^ falsified;
        watch.blocker = other;
        if self.values[slot(other)] > 0 {
            return true;
        }
        if let Some(spare) = rest.iter_mut().find(|spare| self.values[slot(**spare)] >= 0) {
            (*first, *second, *spare) = (other, *spare, falsified);
            self.watches[slot(*second)].push(*watch);
            return false;
        }
        match self.value(other) {
            None => self.assign(other, Some(index)),
            Some(_) => *outcome = Err(index),
        }
        true
    }
}
