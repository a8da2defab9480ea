//! Asking a record's question again, for `verify --deep`.

use std::time::Duration;

use super::instance::Instance;
use crate::describe::{agree, agree_in_full, is_confirmed};
use crate::ensure;
use crate::error::Result;
use crate::fact::names::THEOREM;
use crate::json::Json;
use crate::record::{Answer, Record};
use crate::run::Run;
use crate::terms::{Claim, Evidence, Question, Reason, Status};

/// Another strategy may list what the record's own counted at a stroke. It gets so many times as long.
const SLOWER: f64 = 100.0;
const LEAST_PATIENCE: Duration = Duration::from_secs(10);
const MOST_PATIENCE: Duration = Duration::from_secs(1 << 30);

impl Instance {
    /// Asks a finished record's question again, of another strategy if one can settle it, and
    /// returns the new record. It fails if that one finishes too, and disagrees. Facts and evidence
    /// that only the record's own strategy gives are held against a new run of that one.
    /// Of an unfinished record it redoes the optimum, if that is claimed.
    pub fn redo(&self, record: &Record, run: &Run) -> Result<Record> {
        let (description, old) = (&self.entry.description, &finished_part(record.answer())?);
        let mut run = Run { up_to: old.up_to.clone(), proof: None, ..run.clone() }.checking_all();
        if old.question == Question::Sample {
            run.limit = old.count.as_ref().and_then(|drawn| drawn.try_into().ok()).max(Some(1));
        }
        let other = self.redo_otherwise(old, &run).transpose()?;
        if let Some(other) = &other {
            if other.answer.reason.is_some() {
                return Ok(other.clone());
            }
            agree(old, &other.answer)?;
            if is_confirmed(description, old, &other.answer) {
                return Ok(other.clone());
            }
        }
        let info = description.strategies().find(|info| info.name == old.strategy);
        let recorded = info.into_iter().flat_map(|info| info.restored(&old.options));
        let its_own =
            |(name, _): &(String, _)| info.is_some_and(|info| info.option(name).is_some());
        let given = run.options.iter().filter(|option| other.is_none() || its_own(option));
        let options = recorded.chain(given.cloned()).collect();
        let run = Run { options, ..run }.strategy(&old.strategy).seed(old.seed);
        let same = self.answer(old.question, &run)?;
        match same.answer.reason {
            None => agree(old, &same.answer).and(agree_in_full(description, old, &same.answer))?,
            Some(_) => return Ok(same),
        }
        Ok(other.unwrap_or(same))
    }

    /// The answer of the first other strategy that does not give up, unless that is far too slow.
    fn redo_otherwise(&self, old: &Answer<Json>, run: &Run) -> Option<Result<Record>> {
        // What a construction or a theorem settles at once may be far beyond an unsuited search.
        let searched = old.claims().any(|(_, why)| why == Evidence::Search);
        let others = self.entry.description.strategies().filter(|info| info.name != old.strategy);
        let others = others.map(|info| run.clone().strategy(info.name)).filter(|run| {
            let info = self.strategy_for(old.question, run);
            info.is_some_and(|info| searched || (info.suits)(&*self.problem, old.question))
        });
        let gave_up = |again: &Record| again.answer.reason == Some(Reason::Method);
        let patience =
            Duration::try_from_secs_f64(SLOWER * old.run.cpu_seconds).unwrap_or(Duration::MAX);
        let patience = patience.clamp(LEAST_PATIENCE, MOST_PATIENCE);
        let is_patient = run.controls.time_limit.is_some_and(|limit| limit <= patience);
        let again = others
            .map(|run| {
                self.answer(old.question, &if is_patient { run } else { run.time_limit(patience) })
            })
            .find(|again| !again.as_ref().is_ok_and(gave_up))?;
        let is_late = again.as_ref().is_ok_and(|it| it.answer.reason == Some(Reason::TimeLimit));
        (is_patient || !is_late).then_some(again)
    }
}

/// All of a finished answer, or the optimum of an unfinished one.
fn finished_part(answer: &Answer<Json>) -> Result<Answer<Json>> {
    let mut answer = answer.clone();
    if answer.reason.take().is_some() {
        ensure!(
            answer.evidence(Claim::Optimal).is_some(),
            "the record is incomplete, so there is no search to redo"
        );
        (answer.question, answer.status) = (Question::Solve, Status::Solved);
        (answer.up_to, answer.count) = (None, None);
        answer.facts.retain(|name, _| name == THEOREM);
        answer.evidence.retain(|&claim, _| claim == Claim::Optimal);
    }
    Ok(answer)
}
