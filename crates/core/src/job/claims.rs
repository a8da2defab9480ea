//! What a strategy has established so far, and the status that follows from it.
//!
//! No strategy sets a status. It offers witnesses, bounds and counts, and the status is derived
//! here, so a search that gave up has no way to say "impossible", nor an unproven best "optimal".

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::erased::{AnyProblem, Solution};
use crate::error::{Error, Result};
use crate::fact::Fact;
use crate::fact::names::THEOREM;
use crate::problem::Objective;
use crate::record::Bounds;
use crate::terms::{Claim, Evidence, Question, Reason, Status};

pub(crate) struct Claims {
    pub(super) objective: Option<Objective>,
    /// Checked solutions. With an objective, all have the best value seen.
    pub(crate) solutions: Vec<Solution>,
    pub(crate) value: Option<i64>,
    /// No solution is better than this.
    pub(super) bound: Option<(i64, Evidence)>,
    pub(crate) count: BigUint,
    /// Why the count is exact, once it is.
    pub(crate) counted: Option<Evidence>,
    pub(crate) none: Option<Evidence>,
    /// What the solution rests on, if that is more than its check.
    pub(crate) beyond_check: Option<Evidence>,
    /// Why the solution is a line of best play, if it is.
    pub(crate) best_play: Option<Evidence>,
    /// An exploration's distances, rising, with the number of states at each.
    pub(crate) levels: Vec<(i64, BigUint)>,
    pub(crate) facts: BTreeMap<String, Fact>,
}

pub(crate) struct Verdict {
    pub(crate) status: Status,
    pub(crate) reason: Option<Reason>,
    pub(crate) bounds: Bounds,
    pub(crate) count: Option<BigUint>,
    pub(crate) evidence: BTreeMap<Claim, Evidence>,
}

impl Claims {
    pub(crate) fn new(objective: Option<Objective>) -> Self {
        Self {
            objective,
            solutions: Vec::new(),
            value: None,
            bound: None,
            count: BigUint::ZERO,
            counted: None,
            none: None,
            beyond_check: None,
            best_play: None,
            levels: Vec::new(),
            facts: BTreeMap::new(),
        }
    }

    pub(crate) fn copy(&self, problem: &dyn AnyProblem) -> Result<Self> {
        let (count, levels, facts) = (self.count.clone(), self.levels.clone(), self.facts.clone());
        let solutions = self.solutions.iter().map(|one| one.copy(&|json| problem.parse(json)));
        Ok(Self { solutions: solutions.collect::<Result<_>>()?, count, levels, facts, ..*self })
    }

    /// Keeps a checked solution. With an objective, only one that beats all so far.
    pub(crate) fn offer(&mut self, solution: Solution, value: Option<i64>) {
        if let (Some(objective), Some(value), Some(best)) = (self.objective, value, self.value) {
            if !objective.prefers(value, best) {
                return;
            }
            self.solutions.clear();
        }
        if self.solutions.is_empty() {
            self.value = value;
        }
        self.solutions.push(solution);
    }

    /// Keeps a bound if it is tighter than all so far, or is as tight and has a proof.
    pub(crate) fn bound(&mut self, value: i64, evidence: Evidence) {
        let Some(objective) = self.objective else { return };
        let is_news =
            |old| objective.prefers(old, value) || old == value && evidence == Evidence::Proof;
        if self.bound.is_none_or(|(old, _)| is_news(old)) {
            self.bound = Some((value, evidence));
        }
    }

    /// Why there is no solution, if that is claimed.
    pub(super) fn impossibility(&self) -> Option<Evidence> {
        if self.count == BigUint::ZERO { self.none.or(self.counted) } else { self.none }
    }

    pub(super) fn optimal(&self) -> Option<Evidence> {
        self.bound.filter(|&(bound, _)| Some(bound) == self.value).map(|(_, evidence)| evidence)
    }

    /// `stop` is why the strategy was cut short, if it was.
    pub(crate) fn verdict(&self, question: Question, stop: Option<Reason>) -> Result<Verdict> {
        let counting = question != Question::Solve;
        let none = self.impossibility();
        let counted = if counting { self.counted.or(none) } else { None };
        self.refuse_contradictions(none.is_some())?;

        let exists = match self.solutions.first() {
            Some(_) => self.beyond_check.or(Some(Evidence::Witness)),
            None if none.is_none() && question != Question::Explore => counted,
            None => None,
        };
        let best = self.objective.is_none() || self.optimal().is_some();
        let is_met = exists.is_some() || question == Question::Explore;
        let answered = is_met && best && (!counting || counted.is_some());
        let status = match stop {
            None if none.is_some() => Status::Impossible,
            None if answered => Status::Solved,
            _ => Status::Incomplete,
        };
        let settled = status != Status::Incomplete;
        let (counted, none) = if settled { (counted, none) } else { (None, None) };
        let evidence = [
            (Claim::Exists, exists),
            (Claim::Optimal, self.optimal().or(self.best_play)),
            (Claim::Count, counted),
            (Claim::None, none),
        ];
        let evidence: BTreeMap<_, _> =
            evidence.into_iter().filter_map(|(claim, why)| Some((claim, why?))).collect();
        if evidence.values().any(|&why| why == Evidence::Theorem)
            && !self.facts.contains_key(THEOREM)
        {
            return Err(Error::fault("it rests a claim on a theorem that it does not state"));
        }

        let proven = self.bound.map(|(value, _)| value);
        let bounds = match self.objective {
            Some(Objective::Least) if !settled && !best => {
                Bounds { lower: proven, upper: self.value }
            }
            Some(Objective::Greatest) if !settled && !best => {
                Bounds { lower: self.value, upper: proven }
            }
            _ => Bounds::default(),
        };
        // Solutions that may not be optimal say nothing about the number that are.
        let count = if best { self.count.clone() } else { BigUint::ZERO };
        Ok(Verdict {
            status,
            reason: stop.or((!settled).then_some(Reason::Method)),
            bounds,
            count: counting.then_some(count),
            evidence,
        })
    }

    /// The number of states at each distance: a list, unless it would be nearly all zeros.
    pub(crate) fn levels_fact(&self) -> Option<Fact> {
        const MOST_ZEROS: usize = 10_000;
        let length = self.levels.last()?.0 as usize + 1;
        if length > self.levels.len() + MOST_ZEROS {
            return Some(Fact::map(self.levels.iter().cloned()));
        }
        let mut list = vec![BigUint::ZERO; length];
        self.levels.iter().for_each(|(distance, states)| list[*distance as usize] += states);
        Some(Fact::list(list))
    }

    fn refuse_contradictions(&self, none: bool) -> Result<()> {
        if none && !(self.solutions.is_empty() && self.count == BigUint::ZERO) {
            return Err(Error::fault("it found a solution, and also claims that there is none"));
        }
        if self.objective.is_some() && !self.solutions.is_empty() && self.value.is_none() {
            return Err(Error::fault("the problem has an objective, but its solutions no value"));
        }
        if let (Some(objective), Some(value), Some((bound, _))) =
            (self.objective, self.value, self.bound)
            && objective.prefers(value, bound)
        {
            return Err(Error::fault(format!(
                "it reached {value}, beyond its own bound of {bound}"
            )));
        }
        Ok(())
    }
}
