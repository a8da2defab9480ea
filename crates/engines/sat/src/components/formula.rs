//! A simplified formula with all that its searches share, and the way from its models to the encoding's.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use alcuin_core::{Error, Result};
use alcuin_memo::Count;

use super::counter::{CACHE_PARTS, Cache, Counter, Effort, Rule};
use super::engine::{Engine, Using};
use super::learner::Learner;
use super::literal::{Literal, Variable};
use super::order::Order;
use super::simplify::{Reconstruction, simplify};
use super::tuning::{Branching, Tuning};
use crate::builder::Encoding;
use crate::clauses::Values;
use crate::erased::GoOn;

/// An encoding, made ready for counting. What it has remembered stays from one call to the next.
pub(crate) struct Components {
    /// There is none if the formula was seen to have no model.
    pub(super) formula: Option<Formula>,
}

pub(super) struct Formula {
    /// With nothing decided, and nothing learnt.
    pub(super) root: Engine,
    reconstruction: Reconstruction,
    /// The variables that a model shows, from 1.
    decoded: Arc<[usize]>,
    pub(super) tuning: Tuning,
    pub(super) cache: Cache,
    order: OnceLock<Order>,
    opening: OnceLock<Opening>,
    /// Counters that no thread is using, with what they have learnt.
    idle: Mutex<Vec<Counter>>,
    pub(super) branches: AtomicU64,
}

/// How a short look for a model ended.
pub(super) enum Opening {
    Model(Values),
    Refuted,
    Undecided,
}

impl Components {
    /// Roughly what is needed for an encoding, without the cache: in all, and on each thread.
    pub(crate) fn bytes(encoding: &Encoding) -> [u64; 2] {
        let solver = encoding.clauses.solver_bytes();
        [2 * solver, solver]
    }

    pub(crate) fn new(
        encoding: &Encoding,
        tuning: Tuning,
        spare_bytes: u64,
        go_on: GoOn,
    ) -> Result<Self> {
        let shown = encoding.projection.as_ref().unwrap_or(&encoding.shown);
        let simplified = simplify(&encoding.clauses, shown, tuning.eliminates, go_on)?;
        // The rest is for the counters, and for what the allocator keeps.
        let bytes = spare_bytes.saturating_sub(Self::bytes(encoding).iter().sum()) / 3 * 2;
        let formula = simplified.and_then(|(system, reconstruction)| {
            Some(Formula {
                root: Engine::new(Arc::new(system))?,
                reconstruction,
                decoded: encoding.shown.clone(),
                tuning,
                cache: Cache::new(CACHE_PARTS, bytes.min(tuning.most_cache_bytes)),
                order: OnceLock::new(),
                opening: OnceLock::new(),
                idle: Mutex::default(),
                branches: AtomicU64::new(0),
            })
        });
        Ok(Self { formula })
    }
}

impl Formula {
    pub(super) fn rule(&self, branching: Branching, go_on: GoOn) -> Result<Rule<'_>> {
        Ok(match branching {
            Branching::Trial | Branching::Occurrences => Rule::Occurrences,
            Branching::Activity => Rule::Activity,
            Branching::Decomposition => Rule::Ranks(&self.order(go_on)?.ranks),
        })
    }

    pub(super) fn order(&self, go_on: GoOn) -> Result<&Order> {
        if let Some(order) = self.order.get() {
            return Ok(order);
        }
        let order = Order::of(&self.root.system, go_on)?;
        Ok(self.order.get_or_init(|| order))
    }

    /// With no bound on its steps.
    pub(super) fn effort<'a>(&'a self, rule: Rule<'a>, go_on: GoOn<'a>) -> Effort<'a> {
        let (cache, tuning) = (&self.cache, &self.tuning);
        Effort { cache, rule, steps: u64::MAX, spares_small: false, tuning, go_on }
    }

    /// Lends a counter that has nothing decided.
    pub(super) fn with_counter<R>(&self, work: impl FnOnce(&mut Counter) -> R) -> R {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut counter = spare.unwrap_or_else(|| Counter::new(self.root.clone()));
        let result = work(&mut counter);
        counter.engine.back_to(0);
        self.branches.fetch_add(std::mem::take(&mut counter.branches), Ordering::Relaxed);
        idle().push(counter);
        result
    }

    pub(super) fn opening(&self, go_on: GoOn) -> Result<&Opening> {
        if let Some(opening) = self.opening.get() {
            return Ok(opening);
        }
        let opening = self.solve(&[], self.tuning.opening_steps, go_on)?;
        Ok(self.opening.get_or_init(|| opening))
    }

    /// Looks for a model with these literals, which propagate without a conflict. The learner is new, so
    /// the model depends on them alone.
    pub(super) fn solve(&self, literals: &[Literal], steps: u64, go_on: GoOn) -> Result<Opening> {
        let mut engine = self.root.clone();
        for &literal in literals {
            if engine.trail.is_open(literal.variable()) && !engine.decide(literal, Using::Formula) {
                return Ok(Opening::Refuted);
            }
        }
        let variables: Vec<Variable> = engine.system.variables().collect();
        let (mut learner, deadline) =
            (Learner::new(engine.system.roles.len()), engine.trail.steps.saturating_add(steps));
        Ok(match learner.solve(&mut engine, &variables, deadline, go_on)? {
            Some(true) => Opening::Model(self.model(learner.model)),
            Some(false) => Opening::Refuted,
            None => Opening::Undecided,
        })
    }

    /// The model of an assignment that gives each shown variable a value, and is known to have one.
    pub(super) fn complete(&self, engine: &mut Engine, go_on: GoOn) -> Result<Values> {
        let (level, system) = (engine.trail.level(), engine.system.clone());
        // Most assignments are completed without going back, which saves making a learner.
        let is_easy = system.variables().all(|variable| {
            let level = engine.trail.level();
            !engine.trail.is_open(variable)
                || [false, true].into_iter().any(|value| {
                    engine.back_to(level);
                    engine.decide(Literal::new(variable, value), Using::Formula)
                })
        });
        let values =
            (0..system.roles.len() as Variable).map(|one| engine.trail.is_true(one)).collect();
        engine.back_to(level);
        if is_easy {
            return Ok(self.model(values));
        }
        let shown = system.variables().filter(|&variable| system.is_shown(variable));
        let literals: Vec<_> =
            shown.map(|one| Literal::new(one, engine.trail.is_true(one))).collect();
        self.known_model(&literals, go_on)
    }

    pub(super) fn known_model(&self, literals: &[Literal], go_on: GoOn) -> Result<Values> {
        match self.solve(literals, u64::MAX, go_on)? {
            Opening::Model(model) => Ok(model),
            _ => Err(Error::fault("it finds no model where it has counted one")),
        }
    }

    fn model(&self, mut values: Vec<bool>) -> Values {
        self.reconstruction.extend(&mut values);
        Values(self.decoded.iter().map(|variable| values[variable - 1]).collect())
    }
}

/// A count that had no bound on its steps.
pub(super) fn finished(count: Option<Count>) -> Count {
    count.expect("the steps have no bound")
}
