//! The strategy `components`: counting models without listing them.
//!
//! The formula is [simplified](mod@simplify) into a [system]. The [counter] then branches on a variable,
//! [propagates](engine), [splits](split) what is left into components, and remembers their counts. Some have
//! a [formula](direct), and small ones a [truth table](truth_table). The
//! [learner] refutes hopeless components, and settles those with no shown variable. [Trials](trials)
//! choose between branching by an [order] and by the clauses left.
//!
//! What is remembered or learnt changes only the time. All that shapes an answer (the driver's [tree], the
//! order of a [list], the model of a [rank]) follows from the formula and the decisions alone.

mod answer;
mod counter;
mod direct;
mod engine;
mod learner;
mod list;
mod literal;
mod order;
mod parity;
mod rank;
mod simplify;
mod split;
mod system;
#[cfg(test)]
mod tests;
mod tree;
mod trials;
mod truth_table;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use alcuin_core::{BigUint, Error, Result};
use alcuin_memo::Count;
use serde::{Deserialize, Serialize};

pub(crate) use self::answer::answer;
use self::counter::{CACHE_PARTS, Cache, Counter, Effort, Rule};
use self::engine::{Engine, Using};
use self::learner::Learner;
use self::literal::{Literal, Variable};
use self::order::Order;
use self::simplify::{Reconstruction, simplify};
pub(crate) use self::trials::beats_listing;
use crate::builder::{Encoding, Model};
use crate::erased::GoOn;

/// The value of the option `branching`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Branching {
    Trial,
    Occurrences,
    Decomposition,
    Activity,
}

impl Branching {
    const RULES: [Self; 3] = [Self::Occurrences, Self::Decomposition, Self::Activity];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Trial => "trial",
            Self::Occurrences => "occurrences",
            Self::Decomposition => "decomposition",
            Self::Activity => "activity",
        }
    }
}

/// None of these changes an answer. A step is about one look at a literal.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// Whether variables are eliminated before the search.
    eliminates: bool,
    /// A node of the driver's tree splits if it takes more.
    steps_per_node: u64,
    /// What the learner may spend on a small component at a split, for each of its variables.
    steps_per_check: u64,
    /// A count first looks for any one model, for so long.
    opening_steps: u64,
    /// A component of up to so many variables is counted by its truth table.
    most_tabulated: usize,
    most_cache_bytes: u64,
}

impl Tuning {
    pub(crate) const USUAL: Self = Self {
        eliminates: true,
        steps_per_node: 100_000_000,
        steps_per_check: 500,
        opening_steps: 5_000_000,
        most_tabulated: 14,
        most_cache_bytes: u64::MAX,
    };
}

/// An encoding, made ready for counting. What it has remembered stays from one call to the next.
pub(crate) struct Components {
    /// There is none if the formula was seen to have no model.
    formula: Option<Formula>,
}

struct Formula {
    /// With nothing decided, and nothing learnt.
    root: Engine,
    reconstruction: Reconstruction,
    /// The variables of a [`Model`], from 1.
    decoded: Arc<[usize]>,
    tuning: Tuning,
    cache: Cache,
    order: OnceLock<Order>,
    opening: OnceLock<Opening>,
    /// Counters that no thread is using, with what they have learnt.
    idle: Mutex<Vec<Counter>>,
    branches: AtomicU64,
}

/// How a short look for a model ended.
enum Opening {
    Model(Model),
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

    /// The count, unless it takes more than the trials and about so many steps.
    pub(crate) fn count(&self, steps: u64, go_on: GoOn) -> Result<Option<BigUint>> {
        let Some(formula) = &self.formula else { return Ok(Some(BigUint::ZERO)) };
        let rule = formula.rule(trials::hold(formula, go_on)?.branching, go_on)?;
        let effort = Effort { steps, ..formula.effort(rule, go_on) };
        Ok(formula.with_counter(|counter| counter.count_all(effort))?.as_ref().map(BigUint::from))
    }
}

impl Formula {
    fn rule(&self, branching: Branching, go_on: GoOn) -> Result<Rule<'_>> {
        Ok(match branching {
            Branching::Trial | Branching::Occurrences => Rule::Occurrences,
            Branching::Activity => Rule::Activity,
            Branching::Decomposition => Rule::Ranks(&self.order(go_on)?.ranks),
        })
    }

    fn order(&self, go_on: GoOn) -> Result<&Order> {
        if let Some(order) = self.order.get() {
            return Ok(order);
        }
        let order = Order::of(&self.root.system, go_on)?;
        Ok(self.order.get_or_init(|| order))
    }

    /// With no bound on its steps.
    fn effort<'a>(&'a self, rule: Rule<'a>, go_on: GoOn<'a>) -> Effort<'a> {
        let (cache, tuning) = (&self.cache, &self.tuning);
        Effort { cache, rule, steps: u64::MAX, spares_small: false, tuning, go_on }
    }

    /// Lends a counter that has nothing decided.
    fn with_counter<R>(&self, work: impl FnOnce(&mut Counter) -> R) -> R {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut counter = spare.unwrap_or_else(|| Counter::new(self.root.clone()));
        let result = work(&mut counter);
        counter.engine.back_to(0);
        self.branches.fetch_add(std::mem::take(&mut counter.branches), Ordering::Relaxed);
        idle().push(counter);
        result
    }

    fn opening(&self, go_on: GoOn) -> Result<&Opening> {
        if let Some(opening) = self.opening.get() {
            return Ok(opening);
        }
        let opening = self.solve(&[], self.tuning.opening_steps, go_on)?;
        Ok(self.opening.get_or_init(|| opening))
    }

    /// Looks for a model with these literals, which propagate without a conflict. The learner is new, so
    /// the model depends on them alone.
    fn solve(&self, literals: &[Literal], steps: u64, go_on: GoOn) -> Result<Opening> {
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
    fn complete(&self, engine: &mut Engine, go_on: GoOn) -> Result<Model> {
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

    fn known_model(&self, literals: &[Literal], go_on: GoOn) -> Result<Model> {
        match self.solve(literals, u64::MAX, go_on)? {
            Opening::Model(model) => Ok(model),
            _ => Err(Error::fault("it finds no model where it has counted one")),
        }
    }

    fn model(&self, mut values: Vec<bool>) -> Model {
        self.reconstruction.extend(&mut values);
        Model(self.decoded.iter().map(|variable| values[variable - 1]).collect())
    }
}

/// A count that had no bound on its steps.
fn finished(count: Option<Count>) -> Count {
    count.expect("the steps have no bound")
}
