//! Going on from an unfinished record: all that must hold before its saved searches are trusted.

use std::sync::Arc;

use itertools::Itertools;

use crate::answer::Answer;
use crate::ensure;
use crate::error::{Error, Result};
use crate::instance::Instance;
use crate::journal::{Journal, Pending, Shards};
use crate::record::{Json, Record};
use crate::run::Run;
use crate::terms::Question;

impl Run {
    /// Goes on from an [unfinished record](Answer::is_resumable), when its [`Instance`] is asked
    /// the same question again. The answer is that of a run that was never stopped, and an
    /// enumeration starts after the solutions that the record counts.
    ///
    /// The strategy, its options, the equivalence, the seed and the limit on solutions are the
    /// record's, except that an option which [can name a command](crate::Describe::never_restored)
    /// must be given again. If the record has not begun to search, any [shard](Self::shard) can
    /// start from it.
    pub fn resume(self, record: &Record) -> Self {
        Self { resumed: Some(Arc::new(record.clone())), ..self }
    }

    /// The same limits, for the question of a record, put to the same strategy in the same way.
    pub(crate) fn like(&self, answer: &Answer<Json>) -> Self {
        let run = self.clone().strategy(&answer.strategy).seed(answer.seed);
        Self { up_to: answer.up_to.clone(), saved_options: answer.options.words(), ..run }
    }
}

impl Instance {
    /// The run with its journal, which is empty unless it resumes a record.
    pub(crate) fn journalled(&self, question: Question, run: Run) -> Result<Run> {
        let Some(record) = &run.resumed else { return Ok(run) };
        let answer = record.answer();
        let pending = self.pending(record)?;
        ensure!(answer.question == question, "it is a record of {}", answer.question);
        ensure!(
            pending.wants_proof == run.proof.is_some(),
            "the run was started {} --proof, and must go on so",
            if pending.wants_proof { "with" } else { "without" }
        );
        let is_begun = !pending.searches.is_empty() || !pending.receipts.is_empty();
        let shards = run.journal.shards.clone().or(answer.shards.clone());
        ensure!(!is_begun || shards == answer.shards, "a search that has begun cannot be shared");
        if let Some(shards) = shards.as_ref().filter(|shards| shards.held.len() > 1) {
            let missing = shards.missing();
            return Err(Error::new(format!("it is a merge: merge it again with shards {missing}")));
        }
        Ok(Run {
            limit: pending.limit,
            shard: run.shard.filter(|_| !is_begun),
            journal: Journal { pending, shards, ..Journal::default() },
            earlier: Some(answer.run.clone()),
            ..run.like(answer)
        })
    }

    /// Says why an unfinished record cannot be resumed or merged, if it cannot: it is corrupt, say,
    /// or of another instance, or of another revision of its strategy.
    pub fn vet(&self, record: &Record) -> Result<()> {
        self.pending(record).map(drop)
    }

    pub(crate) fn pending(&self, record: &Record) -> Result<Pending> {
        let answer = record.answer();
        self.vet_revision(answer)?;
        ensure!(answer.reason.is_some(), "it is finished");
        let Some(pending) = &answer.pending else {
            return Err(Error::new(format!(
                "the strategy {} saved no checkpoint of this run, so it can only start again",
                answer.strategy
            )));
        };
        record.check_seal()?;
        let params = self.params();
        let names = params.keys().chain(record.params.keys());
        // A later release may have more parameters.
        let mut names = names.filter(|name| record.params.contains_key(*name));
        if let Some(name) = names.find(|name| params.get(*name) != record.params.get(*name)) {
            return Err(Error::new(format!("it is of another instance: {name} differs")));
        }
        let is_sound = |Shards { held, of }: &Shards| {
            let is_rising = held.is_sorted_by(|one, other| one < other);
            is_rising && held.last().is_some_and(|last| last < of) && *of <= Shards::MOST
        };
        ensure!(answer.shards.iter().all(is_sound), "its shards are out of order");
        Ok(Pending { sha256: String::new(), ..pending.clone() })
    }

    pub(crate) fn vet_revision(&self, answer: &Answer<Json>) -> Result<()> {
        let cards = &self.entry().card.strategies;
        let card = cards.iter().find(|card| card.name == answer.strategy).ok_or_else(|| {
            Error::unknown("strategy", &answer.strategy, cards.iter().map(|card| card.name))
        })?;
        ensure!(
            card.revision == answer.revision,
            "it was made by revision {} of the strategy {}, and this program has revision {}; \
             go on with the program that made it, version {}",
            answer.revision,
            card.name,
            card.revision,
            answer.run.version
        );
        Ok(())
    }
}

impl Shards {
    pub(crate) const MOST: u32 = 1_000_000;

    /// Those that are not held, as ranges.
    pub(crate) fn missing(&self) -> String {
        let starts = [0].into_iter().chain(self.held.iter().map(|held| held + 1));
        let gaps =
            starts.zip(self.held.iter().chain([&self.of])).filter(|(first, end)| first < end);
        let spelt = |(first, &end): (u32, &u32)| match end - first {
            1 => first.to_string(),
            _ => format!("{first}-{}", end - 1),
        };
        gaps.map(spelt).join(", ")
    }
}
