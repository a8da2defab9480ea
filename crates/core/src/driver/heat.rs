//! A search that is run a little at a time, outside any job.

use super::budget::{Allowance, Budget, Signals};
use super::limits::Limits;
use super::search::{Order, Search};
use super::tree::TypedTree;
use super::unit::{Cut, Unit};
use super::walk::Walk;
use crate::erased::Solution;
use crate::error::Result;

/// How far a search has come that is [tried](crate::Trials::advance) in several turns.
pub struct Heat {
    left: Option<Unit>,
    steps: u64,
}

impl Default for Heat {
    fn default() -> Self {
        Self { left: Some(Unit::whole()), steps: 0 }
    }
}

impl Heat {
    /// Whether it has come to the end of its tree, or has found something.
    pub fn is_over(&self) -> bool {
        self.left.is_none()
    }

    /// The nodes that it has entered.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub(crate) fn advance(
        &mut self,
        steps: u64,
        search: &(dyn Fn(&mut Walk<()>) + Sync),
        limits: &Limits,
    ) -> Result<()> {
        let Some(unit) = &self.left else { return Ok(()) };
        let (tree, signals) =
            (TypedTree::new(search, |()| Ok(Solution::new(()))), Signals::default());
        let budget = Budget::new(Allowance::Steps(steps.max(1)), limits, &signals);
        let findings = Search::unchecked(&tree, 1, Order::Search).explore(unit, 1, budget, None)?;
        self.steps += findings.steps;
        self.left = findings.pause.and_then(|forks| unit.remainder(&forks, 0, Cut::Coarse).pop());
        limits.check()
    }
}
