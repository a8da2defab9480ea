//! The best value, by one decision search after another.
//!
//! Branch and bound would let one subtree prune another, and a node must depend on its path alone. So each
//! decision is a question of its own: for its length the job asks only to solve, and has fresh claims.

use super::claims::Claims;
use super::raw::{Decision, RawJob};
use super::typed::Job;
use crate::error::{Error, Result};
use crate::fact::names::THEOREM;
use crate::problem::{Objective, Problem};
use crate::terms::{Evidence, Question};

/// A decision that fails costs most, and small steps have only one. But after so many improvements, each
/// decision asks for twice as much more as the last, and once one fails the rest is halved.
const PATIENCE: u32 = 32;

#[derive(Default)]
struct Descent {
    improvements: u32,
    has_failed: bool,
    has_asked_for_proof: bool,
    has_given_up: bool,
}

impl<P: Problem> Job<'_, P> {
    /// Answers the question for the best value of the [objective](Problem::objective).
    ///
    /// `answer` is a strategy for the solutions that are as good as a bound at least, or for all if there is no
    /// bound. It may use any engine. It is asked to solve, for one bound after another, and then, if the optimal
    /// solutions are to be counted or listed, it is asked that. A [witness](Self::witness) or a
    /// [bound](Self::bound) that the job already has is a head start.
    ///
    /// A stopped run has its best solution and can be resumed. Shards share it [in rounds](crate::Run::rounds).
    pub fn optimise(
        &mut self,
        mut answer: impl FnMut(&mut Self, Option<i64>) -> Result<()>,
    ) -> Result<()> {
        let Some(objective) = self.raw.claims.objective else { return answer(self, None) };
        let mut descent = Descent::default();
        while let Some(bound) = self.raw.begin_decision(objective, &mut descent)? {
            let ending = answer(self, bound);
            self.raw.end_decision(objective, &mut descent, ending)?;
        }
        match (self.raw.claims.optimal(), self.question()) {
            (None, _) | (_, Question::Solve) => Ok(()),
            _ => answer(self, self.raw.claims.value),
        }
    }

    /// Whether the question is one of the decisions of [`optimise`](Self::optimise). Work that is no tree search
    /// should then be [done at a node](crate::Walk::work), so that a checkpoint holds its result.
    pub fn is_deciding(&self) -> bool {
        self.raw.decision.is_some()
    }
}

/// Turns values, so that less is better.
fn sign(objective: Objective) -> i128 {
    if objective == Objective::Greatest { -1 } else { 1 }
}

impl RawJob<'_> {
    /// Opens the next decision and gives its bound, unless there is no more to decide.
    fn begin_decision(
        &mut self,
        objective: Objective,
        descent: &mut Descent,
    ) -> Result<Option<Option<i64>>> {
        if self.decision.is_some() {
            return Err(Error::fault("it optimises within an optimisation"));
        } else if descent.has_given_up || self.claims.none.is_some() {
            return Ok(None);
        }
        let turned = |value: i64| sign(objective) * i128::from(value);
        let (best, floor) =
            (self.claims.value.map(turned), self.claims.bound.map(|bound| turned(bound.0)));
        let bound = match (best, floor) {
            (None, _) => None,
            (Some(best), Some(floor)) if floor >= best => {
                let can_prove =
                    self.context.run.proof.is_some() && self.context.bound_checker.is_some();
                let has_proof = self.claims.optimal() == Some(Evidence::Proof);
                if !can_prove || has_proof || descent.has_asked_for_proof {
                    return Ok(None);
                }
                descent.has_asked_for_proof = true;
                Some(best - 1)
            }
            (Some(best), Some(floor)) if descent.has_failed => {
                Some((floor + best - 1).div_euclid(2))
            }
            (Some(best), floor) => {
                let step = 1 << descent.improvements.saturating_sub(PATIENCE).min(64);
                Some((best - step).max(floor.unwrap_or(-i128::from(i64::MAX))).min(best - 1))
            }
        };
        let is_decisive = bound == best.map(|best| best - 1);
        let bound = bound.map(|bound| i64::try_from(sign(objective) * bound)).transpose();
        let bound = bound.map_err(|_| Error::new("the objective's values pass 64 bits"))?;
        self.decision = Some(Decision {
            bound,
            is_decisive,
            claims: std::mem::replace(&mut self.claims, Claims::new(Some(objective))),
            question: std::mem::replace(&mut self.question, Question::Solve),
            up_to: self.up_to.take(),
        });
        Ok(Some(bound))
    }

    fn end_decision(
        &mut self,
        objective: Objective,
        descent: &mut Descent,
        ending: Result<()>,
    ) -> Result<()> {
        let Some(Decision { bound, claims, question, up_to, .. }) = self.decision.take() else {
            return ending;
        };
        (self.question, self.up_to) = (question, up_to);
        let mut decided = std::mem::replace(&mut self.claims, claims);
        let none = decided.impossibility();
        if let Some(solution) = decided.solutions.drain(..).next() {
            let is_within = |value| bound.is_none_or(|bound| !objective.prefers(bound, value));
            if !decided.value.is_some_and(is_within) {
                return Err(Error::fault(
                    "its solution has no value within the bound that it was given",
                ));
            }
            self.claims.offer(solution, decided.value);
            descent.improvements += 1;
        } else if let (Some(evidence), Ok(())) = (none, &ending) {
            self.claims.facts.extend(decided.facts.remove_entry(THEOREM));
            descent.has_failed = true;
            match bound {
                Some(bound) => self.claims.bound(bound + sign(objective) as i64, evidence),
                None => self.claims.none = Some(evidence),
            }
        } else {
            descent.has_given_up = true;
        }
        ending
    }
}
