//! Asking a record's question again, for `verify --deep`.

use super::instance::Instance;
use crate::describe::agree;
use crate::ensure;
use crate::error::Result;
use crate::record::Record;
use crate::run::Run;
use crate::terms::{Claim, Evidence, Question, Reason, Status};

impl Instance {
    /// Asks a finished record's question again, of another strategy if one can settle it, and
    /// returns the new record. It fails if that one finishes too, and disagrees. Of an unfinished
    /// record it redoes the optimum, if that is claimed.
    pub fn redo(&self, record: &Record, run: &Run) -> Result<Record> {
        let old = record.answer();
        if old.reason.is_some() {
            ensure!(
                old.evidence(Claim::Optimal).is_some(),
                "the record is incomplete, so there is no search to redo"
            );
            let mut optimum = record.clone();
            let answer = &mut optimum.answer;
            (answer.question, answer.status, answer.reason) =
                (Question::Solve, Status::Solved, None);
            (answer.up_to, answer.count, answer.facts) = Default::default();
            return self.redo(&optimum, run);
        }
        let run = Run { up_to: old.up_to.clone(), proof: None, ..run.clone() };
        let strategies = self.entry.description.strategies();
        // What a construction or a theorem settles at once may be far beyond an unsuited search.
        let searched = old.claims().any(|(_, evidence)| evidence == Evidence::Search);
        let others = strategies.clone().filter(|info| info.name != old.strategy);
        let others = others.map(|info| run.clone().strategy(info.name)).filter(|run| {
            let info = self.strategy_for(old.question, run);
            info.is_some_and(|info| searched || (info.suits)(&*self.problem, old.question))
        });
        let mut again = others.map(|run| self.answer(old.question, &run));
        let gave_up = |again: &Record| again.answer.reason == Some(Reason::Method);
        let again =
            again.find(|again| !again.as_ref().is_ok_and(gave_up)).unwrap_or_else(|| {
                let info = strategies.clone().find(|info| info.name == old.strategy);
                let recorded = info.into_iter().flat_map(|info| info.restored(&old.options));
                let options = recorded.chain(run.options.iter().cloned()).collect();
                let same = Run { options, ..run.clone() }.strategy(&old.strategy).seed(old.seed);
                self.answer(old.question, &same)
            })?;
        if again.answer.reason.is_none() {
            agree(old, &again.answer)?;
        }
        Ok(again)
    }
}
