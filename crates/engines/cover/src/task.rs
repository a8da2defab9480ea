//! What the engines are asked of a matrix.

use alcuin_core::Result;

use crate::matrix::ExactCover;
use crate::reduction::Reduction;

/// Which covers are solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    All,
    Cheapest,
    AtMost(i64),
}

#[derive(Clone)]
pub(crate) struct Task {
    pub(crate) problem: Reduction,
    pub(crate) wanted: Wanted,
}

impl Task {
    pub(crate) fn of(matrix: &ExactCover) -> Result<Self> {
        let priced = matrix.at_most.map_or(Wanted::Cheapest, Wanted::AtMost);
        let wanted = if matrix.has_costs() { priced } else { Wanted::All };
        let problem = match &matrix.invariant_under {
            Some(group) => Reduction::to_orbits(&matrix.incidence, &group.on_options(matrix)?),
            None => Reduction::identity(matrix.incidence.clone()),
        };
        Ok(Self { problem, wanted })
    }

    pub(crate) fn simplified(&self, go_on: &dyn Fn() -> Result<()>) -> Result<Self> {
        Ok(Self { problem: self.problem.simplified(go_on)?, wanted: self.wanted })
    }

    /// The most that the options which are not forced may cost, if that is given.
    pub(crate) fn ceiling(&self) -> Option<i64> {
        match self.wanted {
            Wanted::AtMost(cost) => Some(cost - self.problem.forced_cost),
            _ => None,
        }
    }
}
