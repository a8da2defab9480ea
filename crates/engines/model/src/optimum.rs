//! Branch and bound for `domains`, as a series of searches that each go on where the last found a solution.

use alcuin_bits::Vectors;
use alcuin_core::{Evidence, Job, Objective, Result};

use crate::assignment::Assignment;
use crate::constraint::Var;
use crate::domains::{Branching, Compiled, Decision};
use crate::model::Model;

/// After so many solutions the job would soon ask for leaps, and each that fails costs most of a proof. So a
/// decision then takes many small steps. Until then, a checkpoint shows each solution as soon as it is found.
const SINGLE_STEPS: usize = 10;
const STEPS_IN_A_DECISION: usize = 100;

pub(crate) struct Descent<'a> {
    model: &'a Model,
    objective: (Objective, Var),
    how: (Vectors, Option<&'a dyn Branching>),
    /// The program for an earlier bound, which serves all better ones.
    compiled: Option<Compiled>,
    /// The way to the last solution.
    way: Vec<Decision>,
    solutions: usize,
    is_optimal: bool,
}

impl<'a> Descent<'a> {
    pub(crate) fn new(
        model: &'a Model,
        objective: (Objective, Var),
        how: (Vectors, Option<&'a dyn Branching>),
    ) -> Self {
        Self {
            model,
            objective,
            how,
            compiled: None,
            way: Vec::new(),
            solutions: 0,
            is_optimal: false,
        }
    }

    /// Gives the job a solution that is as good as a bound at least, or says that there is none. The bound must be
    /// better than every solution so far.
    pub(crate) fn decide(&mut self, job: &mut Job<Model>, mut bound: Option<i64>) -> Result<()> {
        let ((sense, var), before) = (self.objective, self.solutions);
        let most = if before < SINGLE_STEPS { 1 } else { STEPS_IN_A_DECISION };
        while !self.is_optimal && self.solutions < before + most {
            let Some(solution) = self.next(job, bound)? else {
                self.is_optimal = self.solutions > before;
                break;
            };
            bound =
                Some(solution.completion[var.0] + if sense == Objective::Least { -1 } else { 1 });
            self.solutions += 1;
            job.witness(solution)?;
        }
        if self.solutions == before {
            job.impossible(Evidence::Search);
        }
        Ok(())
    }

    fn next(&mut self, job: &mut Job<Model>, bound: Option<i64>) -> Result<Option<Assignment>> {
        let (model, (sense, var)) = (self.model, self.objective);
        let range = match (bound, sense) {
            (None, _) => [i64::MIN, i64::MAX],
            (Some(bound), Objective::Least) => [i64::MIN, bound],
            (Some(bound), Objective::Greatest) => [bound, i64::MAX],
        };
        // A new presolve makes domains narrower, and so quicker. It is worth it once the bound has come a good way.
        let is_stale = |compiled: &Compiled| {
            let [low, high] = compiled.bounds(var);
            high.min(range[1]).saturating_sub(low.max(range[0])) < (high - low) / 8 * 7
        };
        let fresh = match &self.compiled {
            Some(compiled) if !is_stale(compiled) => None,
            _ => Some(Compiled::annotated(&model.bounded(bound), &job.limits())?),
        };
        let Some(compiled) = fresh.as_ref().or(self.compiled.as_ref()) else { return Ok(None) };
        let found = job.first(|walk| {
            let Some(mut searcher) = compiled.searcher(model, self.how) else { return };
            walk.erased(|walk, eraser| {
                searcher.resume(walk, (var, range), &self.way, &|leaf| {
                    eraser.erase((leaf.completion(model.statement.domains.len()), leaf.decisions()))
                });
            });
        })?;
        // After a failure the next bound is looser, so the program for this one is of no use.
        let Some((completion, way)) = found else { return Ok(None) };
        (self.way, self.compiled) = (way, fresh.or(self.compiled.take()));
        Ok(Some(Assignment::of_all(model, completion)))
    }
}
