//! A model, ready to be searched.

use std::sync::OnceLock;

use alcuin_bits::Vectors;
use alcuin_core::{Question, Result, Trials};

use super::branching::Branching;
use super::compile::compile;
use super::operand::Operand;
use super::plan::Plan;
use super::program::Program;
use super::search::Searcher;
use super::trials::{Estimate, tune};
use crate::constraint::Var;
use crate::model::{Kept, Model};
use crate::presolve::{Form, presolve};

pub(crate) struct Compiled {
    pub(super) program: Program,
    pub(super) plan: Plan,
}

impl Compiled {
    /// With the plan that the model's annotation gives, and every inference.
    pub(crate) fn annotated(model: &Model, go_on: &dyn Fn() -> Result<()>) -> Result<Self> {
        let program = compile(presolve(model, Form::Whole)?, &model.statement.search, go_on)?;
        Ok(Self { plan: Plan::annotated(&program, &model.statement.search), program })
    }

    /// With the plan that wins the trials. The chooser and the strategy share it.
    pub(crate) fn tuned<'a>(model: &'a Model, trials: &Trials) -> Result<&'a (Self, Estimate)> {
        let wants_one = trials.question() == Question::Solve;
        // Trials that are stopped leave nothing behind.
        let kept = &model.kept(Kept::Tuned, <[OnceLock<_>; 2]>::default)[usize::from(wants_one)];
        if let Some(tuned) = kept.get() {
            return Ok(tuned);
        }
        let Self { program, plan } = Self::annotated(model, &|| trials.go_on())?;
        let (plan, estimate) = tune(&program, plan, &model.statement.search, wants_one, trials)?;
        Ok(kept.get_or_init(|| (Self { program, plan }, estimate)))
    }

    /// How many the presolve has left.
    pub(crate) fn variables(&self) -> usize {
        self.program.layout.bases.len()
    }

    /// Those that the presolve has left a shown variable.
    pub(crate) fn bounds(&self, var: Var) -> [i64; 2] {
        let Program { layout, network, .. } = &self.program;
        Operand::of(layout, &network.views[var.0]).range(&layout.root)
    }

    /// Gives nothing if the root is a dead end.
    pub(crate) fn searcher<'a>(
        &'a self,
        model: &Model,
        (vectors, rule): (Vectors, Option<&'a dyn Branching>),
    ) -> Option<Searcher<'a>> {
        let mut searcher = Searcher::new(&self.program, &self.plan, vectors)?;
        if let Some(rule) = rule {
            searcher.branch_by(rule, model.shown_variables());
        }
        Some(searcher)
    }
}
