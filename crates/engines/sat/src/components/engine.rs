//! An assignment, and its propagation by two watched literals (Moskewicz, Madigan, Zhao, Zhang and
//! Malik, 2001) through clauses, parities and, if that is asked, learnt clauses.

use std::sync::Arc;

use super::literal::{Literal, Variable};
use super::system::System;

/// The values of a literal. Those of a clause, or-ed, show whether it holds.
pub(super) const FALSE: u8 = 0;
pub(super) const OPEN: u8 = 1;
pub(super) const TRUE: u8 = 2;

/// Why a literal holds. A number is a constraint's place in its [`Store`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Decision,
    /// A clause with this other literal.
    Binary(Literal),
    Clause(u32),
    Parity(u32),
    Learnt(u32),
}

/// A false literal, and the reason why it must hold.
pub(super) type Conflict = (Literal, Reason);

/// What a propagation may use. Without learnt clauses, its result depends on the decisions alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Using {
    Formula,
    Learnt,
}

#[derive(Clone)]
pub(super) struct Trail {
    /// By literal.
    pub(super) values: Vec<u8>,
    /// By variable. What follows from the formula alone has level 0, wherever it stands.
    pub(super) levels: Vec<u32>,
    pub(super) reasons: Vec<Reason>,
    pub(super) literals: Vec<Literal>,
    /// Where each level from 1 on starts.
    starts: Vec<usize>,
    /// The constraints that have been looked at.
    pub(super) steps: u64,
}

impl Trail {
    #[inline]
    pub(super) fn value(&self, literal: Literal) -> u8 {
        self.values[literal.index()]
    }

    #[inline]
    pub(super) fn is_open(&self, variable: Variable) -> bool {
        self.value(Literal::new(variable, true)) == OPEN
    }

    #[inline]
    pub(super) fn is_true(&self, variable: Variable) -> bool {
        self.value(Literal::new(variable, true)) == TRUE
    }

    #[inline]
    pub(super) fn level(&self) -> u32 {
        self.starts.len() as u32
    }

    /// The literals of the levels above this one.
    pub(super) fn above(&self, level: u32) -> &[Literal] {
        self.starts.get(level as usize).map_or(&[], |&start| &self.literals[start..])
    }

    #[inline]
    pub(super) fn imply(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        match self.value(literal) {
            TRUE => return Ok(()),
            FALSE => return Err((literal, reason)),
            _ => {}
        }
        (self.values[literal.index()], self.values[(!literal).index()]) = (TRUE, FALSE);
        (self.levels[literal.place()], self.reasons[literal.place()]) = (self.level(), reason);
        self.literals.push(literal);
        Ok(())
    }
}

/// Constraints whose first two literals are watched.
#[derive(Clone)]
pub(super) struct Store {
    /// Each constraint's length, the place at which its last spare literal was found, and its literals.
    words: Vec<Literal>,
    /// By literal.
    watches: Vec<Vec<Watch>>,
}

#[derive(Clone, Copy)]
struct Watch {
    constraint: u32,
    /// Another literal of a clause. While that is true, the clause needs no look.
    blocker: Literal,
}

impl Store {
    pub(super) fn new() -> Self {
        Self { words: Vec::new(), watches: Vec::new() }
    }

    pub(super) fn get(&self, constraint: u32) -> &[Literal] {
        let at = constraint as usize;
        &self.words[at + 2..][..self.words[at].index()]
    }

    pub(super) fn add_clause(&mut self, literals: &[Literal]) -> u32 {
        self.add(literals, [literals[0], literals[1]])
    }

    /// A parity is woken by either value of a variable, so it stands in the positive literal's list.
    fn add_parity(&mut self, literals: &[Literal]) {
        self.add(literals, [0, 1].map(|at| Literal::new(literals[at].variable(), true)));
    }

    fn add(&mut self, literals: &[Literal], [first, second]: [Literal; 2]) -> u32 {
        let constraint = u32::try_from(self.words.len()).expect("an input is at most 1 GiB");
        let lists = literals.iter().fold(0, |most, literal| most.max(2 * literal.place() + 2));
        self.watches.resize(self.watches.len().max(lists), Vec::new());
        self.words.extend([Literal(literals.len() as u32), Literal(0)]);
        self.words.extend(literals);
        self.watches[first.index()].push(Watch { constraint, blocker: second });
        self.watches[second.index()].push(Watch { constraint, blocker: first });
        constraint
    }

    /// Takes a list of watches out, unless it is empty.
    #[inline]
    fn watching(&mut self, literal: Literal) -> Option<Vec<Watch>> {
        self.watches.get_mut(literal.index()).filter(|list| !list.is_empty()).map(std::mem::take)
    }

    #[inline]
    fn wake_clauses(
        &mut self,
        trail: &mut Trail,
        falsified: Literal,
        reason: impl Fn(u32) -> Reason,
    ) -> Result<(), Conflict> {
        let Some(mut watches) = self.watching(falsified) else { return Ok(()) };
        let (mut at, mut outcome) = (0, Ok(()));
        trail.steps += watches.len() as u64;
        while let Some(watch) = watches.get_mut(at) {
            at += 1;
            if trail.value(watch.blocker) == TRUE {
                continue;
            }
            let start = watch.constraint as usize;
            let length = self.words[start].index();
            let [last, first, second, rest @ ..] = &mut self.words[start + 1..][..=length] else {
                break;
            };
            let other = Literal(first.0 ^ second.0 ^ falsified.0);
            watch.blocker = other;
            if trail.value(other) == TRUE {
                continue;
            }
            if let Some(spare) = find_spare(rest, last, |spare| trail.value(spare) != FALSE) {
                (*first, *second, *spare) = (other, *spare, falsified);
                at -= 1;
                self.watches[second.index()].push(watches.swap_remove(at));
            } else if let Err(conflict) = trail.imply(other, reason(watch.constraint)) {
                outcome = Err(conflict);
                break;
            }
        }
        self.watches[falsified.index()] = watches;
        outcome
    }

    #[inline]
    fn wake_parities(&mut self, trail: &mut Trail, assigned: Variable) -> Result<(), Conflict> {
        let list = Literal::new(assigned, true);
        let Some(mut watches) = self.watching(list) else { return Ok(()) };
        let (mut at, mut outcome) = (0, Ok(()));
        trail.steps += 2 * watches.len() as u64;
        while let Some(&Watch { constraint, .. }) = watches.get(at) {
            let length = self.words[constraint as usize].index();
            let words = &mut self.words[constraint as usize + 1..][..=length];
            let [last, other, own, rest @ ..] = words else { break };
            if other.variable() == assigned {
                std::mem::swap(other, own);
            }
            if let Some(spare) = find_spare(rest, last, |spare| trail.value(spare) == OPEN) {
                std::mem::swap(own, spare);
                let list = Literal::new(own.variable(), true);
                self.watches[list.index()].push(watches.swap_remove(at));
                continue;
            }
            at += 1;
            let holding =
                rest.iter().chain([&*own]).filter(|&&one| trail.value(one) == TRUE).count();
            let needed = if holding % 2 == 0 { *other } else { !*other };
            if let Err(conflict) = trail.imply(needed, Reason::Parity(constraint)) {
                outcome = Err(conflict);
                break;
            }
        }
        self.watches[list.index()] = watches;
        outcome
    }
}

/// It goes round from where the last was found, so that a long constraint is not read again and again
/// (Gent, 2013).
#[inline]
fn find_spare<'a>(
    rest: &'a mut [Literal],
    last: &mut Literal,
    is_spare: impl Fn(Literal) -> bool,
) -> Option<&'a mut Literal> {
    let is_spare = |&at: &usize| is_spare(rest[at]);
    let at =
        (last.index()..rest.len()).find(is_spare).or_else(|| (0..last.index()).find(is_spare))?;
    last.0 = at as u32;
    Some(&mut rest[at])
}

#[derive(Clone)]
pub(super) struct Engine {
    pub(super) system: Arc<System>,
    pub(super) trail: Trail,
    clauses: Store,
    parities: Store,
    /// A learnt clause may miss an implication. That costs time, and nothing else.
    pub(super) learnt: Store,
    learnt_units: Vec<Literal>,
    /// How much of the trail has been propagated through the formula, and through the learnt clauses.
    done: usize,
    done_by_learnt: usize,
}

impl Engine {
    /// Holds all that follows from the system's units, unless that is a conflict.
    pub(super) fn new(system: Arc<System>) -> Option<Self> {
        let variables = system.roles.len();
        let (mut clauses, mut parities) = (Store::new(), Store::new());
        for index in 0..system.constraints.len() {
            if index < system.first_parity {
                clauses.add_clause(system.constraints.get(index));
            } else {
                parities.add_parity(system.constraints.get(index));
            }
        }
        let mut trail = Trail {
            values: vec![OPEN; 2 * variables],
            levels: vec![0; variables],
            reasons: vec![Reason::Decision; variables],
            literals: Vec::new(),
            starts: Vec::new(),
            steps: 0,
        };
        system.units.iter().try_for_each(|&unit| trail.imply(unit, Reason::Decision)).ok()?;
        let (learnt, learnt_units) = (Store::new(), Vec::new());
        let mut engine = Self {
            system,
            trail,
            clauses,
            parities,
            learnt,
            learnt_units,
            done: 0,
            done_by_learnt: 0,
        };
        engine.propagate(Using::Formula).ok().map(|()| engine)
    }

    /// Opens a level, on which an open literal is made true. Returns whether that meets no conflict.
    #[inline]
    pub(super) fn decide(&mut self, literal: Literal, using: Using) -> bool {
        self.assume(literal);
        self.propagate(using).is_ok()
    }

    /// The same, without the propagation.
    #[inline]
    pub(super) fn assume(&mut self, literal: Literal) {
        self.trail.starts.push(self.trail.literals.len());
        self.trail.imply(literal, Reason::Decision).expect("the literal is open");
    }

    /// Opens a level for what the learnt units imply. Returns whether that meets no conflict.
    pub(super) fn recall_units(&mut self) -> bool {
        self.trail.starts.push(self.trail.literals.len());
        (0..self.learnt_units.len()).all(|at| self.assert_unit(self.learnt_units[at]))
            && self.propagate(Using::Learnt).is_ok()
    }

    /// The same, and shows the learnt clauses all that was decided without them.
    pub(super) fn recall_all(&mut self) -> bool {
        self.done_by_learnt = 0;
        self.recall_units()
    }

    pub(super) fn learn_unit(&mut self, unit: Literal) {
        self.learnt_units.push(unit);
        self.assert_unit(unit);
    }

    fn assert_unit(&mut self, unit: Literal) -> bool {
        let holds = self.trail.imply(unit, Reason::Decision).is_ok();
        if holds {
            self.trail.levels[unit.place()] = 0;
        }
        holds
    }

    /// Closes the levels above this one.
    #[inline]
    pub(super) fn back_to(&mut self, level: u32) {
        let trail = &mut self.trail;
        let Some(&start) = trail.starts.get(level as usize) else { return };
        trail.starts.truncate(level as usize);
        for literal in trail.literals.drain(start..) {
            (trail.values[literal.index()], trail.values[(!literal).index()]) = (OPEN, OPEN);
        }
        (self.done, self.done_by_learnt) = (start, self.done_by_learnt.min(start));
    }

    pub(super) fn propagate(&mut self, using: Using) -> Result<(), Conflict> {
        let trail = &mut self.trail;
        loop {
            while let Some(&literal) = trail.literals.get(self.done) {
                self.done += 1;
                let partners = self.system.partners.get((!literal).index());
                trail.steps += 2 + partners.len() as u64;
                for &partner in partners {
                    trail.imply(partner, Reason::Binary(!literal))?;
                }
                self.clauses.wake_clauses(trail, !literal, Reason::Clause)?;
                self.parities.wake_parities(trail, literal.variable())?;
            }
            if using == Using::Formula || self.learnt.words.is_empty() {
                return Ok(());
            }
            let Some(&literal) = trail.literals.get(self.done_by_learnt) else { return Ok(()) };
            self.done_by_learnt += 1;
            self.learnt.wake_clauses(trail, !literal, Reason::Learnt)?;
        }
    }

    /// The false literals for which a reason implies a value of this variable.
    #[inline]
    pub(super) fn antecedents<'a>(
        &'a self,
        variable: Variable,
        reason: &'a Reason,
    ) -> impl Iterator<Item = Literal> {
        let literals = match reason {
            Reason::Decision => &[],
            Reason::Binary(other) => std::slice::from_ref(other),
            Reason::Clause(at) => self.clauses.get(*at),
            Reason::Parity(at) => self.parities.get(*at),
            Reason::Learnt(at) => self.learnt.get(*at),
        };
        let others = literals.iter().filter(move |literal| literal.variable() != variable);
        others.map(|&other| if self.trail.value(other) == FALSE { other } else { !other })
    }
}
