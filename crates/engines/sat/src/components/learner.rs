//! Whether a component has a model, by conflict-driven clause learning (Marques-Silva and Sakallah, 1996)
//! above the counter's own decisions.
//!
//! It has the usual parts: first unique implication points, activities, saved phases, restarts by Luby's
//! sequence, and forgetting by glue (Audemard and Simon, 2009).

use std::collections::BinaryHeap;

use alcuin_core::Result;

use super::engine::{Conflict, Engine, Reason, Store, Using};
use super::literal::{Literal, Variable};
use crate::erased::GoOn;

const ACTIVITY_DECAY: f32 = 0.96;
const CONFLICTS_PER_RESTART: u64 = 128;
/// So many learnt clauses are held at first, and so many more after each forgetting.
const ROOM: [usize; 2] = [1000, 50];
const STEPS_BETWEEN_POLLS: u64 = 200_000;

#[derive(Clone)]
pub(super) struct Learner {
    /// For each variable, its value in the last model that was found of a component with it.
    pub(super) model: Vec<bool>,
    phases: Vec<bool>,
    activities: Vec<f32>,
    bump: f32,
    /// Variables by the bits of their activities, some more than once. Every open one is there.
    heap: BinaryHeap<(u32, Variable)>,
    /// By variable: the activity with which it is in the heap, or [`ABSENT`] or [`FOREIGN`].
    queued: Vec<u32>,
    /// Each learnt clause's glue, the number of its levels, and its place.
    clauses: Vec<(usize, u32)>,
    room: usize,
    is_seen: Vec<bool>,
    seen: Vec<Variable>,
    lemma: Vec<Literal>,
    next_poll: u64,
}

const ABSENT: u32 = u32::MAX;
/// It is not in the component, or no conflict has called for the heap yet.
const FOREIGN: u32 = u32::MAX - 1;

impl Learner {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            model: vec![false; variables],
            phases: vec![false; variables],
            activities: vec![0.0; variables],
            bump: 1.0,
            heap: BinaryHeap::new(),
            queued: vec![FOREIGN; variables],
            clauses: Vec::new(),
            room: ROOM[0],
            is_seen: vec![false; variables],
            seen: Vec::new(),
            lemma: Vec::new(),
            next_poll: 0,
        }
    }

    /// Roughly how many of the latest conflicts a variable was in.
    pub(super) fn activity(&self, variable: Variable) -> f32 {
        self.activities[variable as usize] / self.bump
    }

    /// Asks `go_on`, if enough steps have passed.
    #[inline]
    pub(super) fn poll(&mut self, engine: &Engine, go_on: GoOn) -> Result<()> {
        if engine.trail.steps < self.next_poll {
            return Ok(());
        }
        self.next_poll = engine.trail.steps + STEPS_BETWEEN_POLLS;
        go_on()
    }

    /// Whether these variables, which share no constraint with other open ones, can be given values; or
    /// nothing, once the engine's steps have passed `deadline`.
    ///
    /// True comes with a [`model`](Self::model). False means that the *whole* assignment has no
    /// extension: a learnt clause may bring in what is wrong with another component.
    pub(super) fn solve(
        &mut self,
        engine: &mut Engine,
        variables: &[Variable],
        deadline: u64,
        go_on: GoOn,
    ) -> Result<Option<bool>> {
        let level = engine.trail.level();
        let verdict = match engine.recall_units() {
            true => self.search(engine, variables, deadline, go_on),
            false => Ok(Some(false)),
        };
        let has_model = matches!(verdict, Ok(Some(true)));
        for &variable in variables {
            let at = variable as usize;
            self.queued[at] = FOREIGN;
            if has_model {
                self.model[at] = engine.trail.is_true(variable);
                self.phases[at] = self.model[at];
            }
        }
        engine.trail.steps += variables.len() as u64;
        engine.back_to(level);
        verdict
    }

    fn search(
        &mut self,
        engine: &mut Engine,
        variables: &[Variable],
        deadline: u64,
        go_on: GoOn,
    ) -> Result<Option<bool>> {
        let base = engine.trail.level();
        // Most calls meet no conflict, and so do without the heap.
        let (mut in_order, mut conflicts) = (variables.iter().copied(), 0);
        let (mut luby, mut next_restart) = (Luby::default(), CONFLICTS_PER_RESTART);
        loop {
            self.poll(engine, go_on)?;
            let Err(conflict) = engine.propagate(Using::Learnt) else {
                if conflicts >= next_restart {
                    next_restart = conflicts + CONFLICTS_PER_RESTART * luby.next();
                    self.back_to(engine, base);
                    self.fill_heap(variables);
                }
                let next = match conflicts {
                    0 => in_order.find(|&variable| engine.trail.is_open(variable)),
                    _ => self.most_active(engine),
                };
                let Some(variable) = next else { return Ok(Some(true)) };
                engine.assume(Literal::new(variable, self.phases[variable as usize]));
                continue;
            };
            if engine.trail.level() == base {
                return Ok(Some(false));
            } else if engine.trail.steps > deadline {
                return Ok(None);
            }
            self.analyse(engine, conflict);
            if conflicts == 0 || self.rescale() {
                self.fill_heap(variables);
            }
            conflicts += 1;
            self.learn(engine, base);
        }
    }

    fn fill_heap(&mut self, variables: &[Variable]) {
        let mut entries = std::mem::take(&mut self.heap).into_vec();
        entries.clear();
        for &variable in variables {
            self.queued[variable as usize] = self.activities[variable as usize].to_bits();
            entries.push((self.queued[variable as usize], variable));
        }
        self.heap = entries.into();
    }

    fn most_active(&mut self, engine: &Engine) -> Option<Variable> {
        loop {
            let (activity, variable) = self.heap.pop()?;
            if self.queued[variable as usize] == activity {
                self.queued[variable as usize] = ABSENT;
                if engine.trail.is_open(variable) {
                    return Some(variable);
                }
            }
        }
    }

    /// Keeps the activities within range. Returns whether it changed them.
    fn rescale(&mut self) -> bool {
        let is_due = self.bump > 1e30;
        if is_due {
            self.activities.iter_mut().for_each(|activity| *activity /= self.bump);
            self.bump = 1.0;
        }
        is_due
    }

    fn back_to(&mut self, engine: &mut Engine, level: u32) {
        for literal in engine.trail.above(level) {
            let (at, activity) = (literal.place(), self.activities[literal.place()].to_bits());
            self.phases[at] = literal.is_positive();
            if self.queued[at] != FOREIGN && self.queued[at] != activity {
                self.queued[at] = activity;
                self.heap.push((activity, literal.variable()));
            }
        }
        engine.back_to(level);
    }

    /// Makes the `lemma`, whose first literal is its only one of the conflict's level.
    fn analyse(&mut self, engine: &mut Engine, (falsified, reason): Conflict) {
        let trail = &engine.trail;
        self.lemma.clear();
        self.lemma.push(falsified);
        let causes = engine.antecedents(falsified.variable(), &reason).chain([falsified]);
        let mut unresolved: usize = causes.map(|cause| self.meet(engine, cause)).sum();
        for &literal in trail.literals.iter().rev() {
            if !self.is_seen[literal.place()] {
                continue;
            }
            unresolved -= 1;
            if unresolved == 0 {
                self.lemma[0] = !literal;
                break;
            }
            for cause in engine.antecedents(literal.variable(), &trail.reasons[literal.place()]) {
                unresolved += self.meet(engine, cause);
            }
        }
        let (asserted, is_seen) = (self.lemma[0], &self.is_seen);
        self.lemma.retain(|&literal| {
            let reason = &trail.reasons[literal.place()];
            let is_new =
                |cause: Literal| !is_seen[cause.place()] && trail.levels[cause.place()] > 0;
            literal == asserted
                || *reason == Reason::Decision
                || engine.antecedents(literal.variable(), reason).any(is_new)
        });
        engine.trail.steps += 8 * self.seen.len() as u64;
        for variable in self.seen.drain(..) {
            self.is_seen[variable as usize] = false;
            self.activities[variable as usize] += self.bump;
        }
        self.bump /= ACTIVITY_DECAY;
    }

    /// Notes a cause of the conflict. Returns 1 if it is new, and of the conflict's level.
    #[inline]
    fn meet(&mut self, engine: &Engine, cause: Literal) -> usize {
        let level = engine.trail.levels[cause.place()];
        if level == 0 || std::mem::replace(&mut self.is_seen[cause.place()], true) {
            return 0;
        }
        self.seen.push(cause.variable());
        if level < engine.trail.level() {
            self.lemma.push(cause);
        }
        usize::from(level == engine.trail.level())
    }

    /// Jumps back, but not below `base`, and asserts the lemma.
    fn learn(&mut self, engine: &mut Engine, base: u32) {
        let level = |literal: &Literal| engine.trail.levels[literal.place()];
        self.lemma[1..].sort_unstable_by_key(|literal| std::cmp::Reverse(level(literal)));
        let glue = self.lemma.chunk_by(|one, other| level(one) == level(other)).count();
        let target = self.lemma.get(1).map_or(0, level).max(base);
        self.back_to(engine, target);
        if let [unit] = self.lemma[..] {
            return engine.learn_unit(unit);
        }
        if self.clauses.len() >= self.room {
            self.forget(engine);
        }
        let place = engine.learnt.add_clause(&self.lemma);
        self.clauses.push((glue, place));
        engine.trail.imply(self.lemma[0], Reason::Learnt(place)).expect("it is open again");
    }

    /// Keeps the half with the least glue, the newer among equals, and those that are reasons.
    fn forget(&mut self, engine: &mut Engine) {
        let (old, trail) = (std::mem::replace(&mut engine.learnt, Store::new()), &mut engine.trail);
        self.clauses.reverse();
        self.clauses.sort_by_key(|&(glue, _)| glue);
        let (mut kept, mut moved) = (Vec::new(), Vec::new());
        for (rank, &(glue, place)) in self.clauses.iter().enumerate().rev() {
            let clause = old.get(place);
            let is_implied = |literal: &&Literal| {
                !trail.is_open(literal.variable())
                    && trail.reasons[literal.place()] == Reason::Learnt(place)
            };
            let implied = clause[..2].iter().find(is_implied);
            if rank < self.clauses.len() / 2 || implied.is_some() {
                let place = engine.learnt.add_clause(clause);
                kept.push((glue, place));
                moved.extend(implied.map(|literal| (literal.place(), place)));
            }
        }
        moved.into_iter().for_each(|(at, place)| trail.reasons[at] = Reason::Learnt(place));
        self.room = (self.room + ROOM[1]).max(3 * kept.len() / 2);
        self.clauses = kept;
    }
}

/// 1, 2, 1, 1, 2, 4, …, by Knuth's reluctant doubling.
struct Luby(u64, u64);

impl Default for Luby {
    fn default() -> Self {
        Self(1, 1)
    }
}

impl Luby {
    fn next(&mut self) -> u64 {
        let Self(run, term) = *self;
        *self =
            if run & run.wrapping_neg() == term { Self(run + 1, 1) } else { Self(run, 2 * term) };
        self.1
    }
}
