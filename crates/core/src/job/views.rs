//! The little that a run needs of a problem's description.

use crate::erased::{AnyProblem, Solution, View};
use crate::fact::Fact;
use crate::record::Valuation;
use crate::settings::Param;

#[derive(Default)]
pub(crate) struct Views {
    pub(crate) params: Vec<Param>,
    pub(crate) facts: Vec<(&'static str, View<Option<Fact>>)>,
    pub(crate) outcome: Option<View<&'static str>>,
}

impl Views {
    /// The facts that are read off a first solution.
    pub(crate) fn facts_of(
        &self,
        problem: &dyn AnyProblem,
        first: &Solution,
    ) -> Vec<(String, Fact)> {
        let facts =
            self.facts.iter().map(|(name, read)| Some((name.to_string(), read(problem, first)?)));
        facts.flatten().collect()
    }

    /// The value of a game, from its line of best play.
    pub(crate) fn outcome_of(
        &self,
        problem: &dyn AnyProblem,
        line: &Solution,
    ) -> Option<Valuation> {
        Some(Valuation::Word(self.outcome.as_ref()?(problem, line).to_owned()))
    }
}
