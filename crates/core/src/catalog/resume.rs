//! Going on from an unfinished record: all that must hold before its saved searches are trusted.

use indexmap::IndexMap;
use serde_json::Value;

use crate::describe::{Description, History};
use crate::driver::{Journal, Pending, Shards};
use crate::ensure;
use crate::error::{Error, Result};
use crate::json::Json;
use crate::record::{Answer, Record};
use crate::run::Run;
use crate::terms::{Question, Reason};

/// The run that goes on from a record, and its journal.
pub(super) fn resumed(
    record: &Record,
    mut pending: Pending,
    question: Question,
    run: &Run,
) -> Result<(Run, History<'static>)> {
    let answer = record.answer();
    ensure!(answer.question == question, "it is a record of {}", answer.question);
    ensure!(
        pending.wants_proof == run.proof.is_some(),
        "the run was started {} --proof, and must go on so",
        if pending.wants_proof { "with" } else { "without" }
    );
    let is_begun =
        !pending.searches.is_empty() || pending.table.is_some() || !pending.receipts.is_empty();
    let shards = run.shards().or(answer.shards.clone());
    let awaits_round = answer.reason == Some(Reason::Round);
    let is_midway = answer.shards.is_none() && pending.rounds.is_some_and(|it| !it.are_over);
    let advice = if is_midway { "; resume it alone, as far as its next round" } else { "" };
    ensure!(
        !is_begun || awaits_round || shards == answer.shards,
        "a search that has begun cannot be shared{advice}"
    );
    if let Some(rounds) = &mut pending.rounds {
        rounds.are_over |= awaits_round && shards.is_none();
    }
    if let Some(shards) = shards.as_ref().filter(|shards| shards.held.len() > 1) {
        let missing = shards.missing();
        return Err(Error::new(format!("it is a merge: merge it again with shards {missing}")));
    }

    let shard = if is_begun && !awaits_round { None } else { run.shard };
    let mut run = Run { limit: pending.limit, shard, ..run.like(answer) };
    if std::mem::take(&mut pending.is_undecided) {
        (run.strategy, run.saved_options) = (None, Vec::new());
    }
    let journal = Journal { pending, shards, ..Journal::default() };
    // A merge adds up the times of its shards, so only one of them takes on that of the earlier rounds.
    let has_past = !awaits_round || shard.is_none_or(|(index, _)| index == 0);
    Ok((run, History::of(journal, has_past.then(|| answer.run.clone()))))
}

/// The saved searches of a record, once it is seen to be of the instance with these parameters.
pub(super) fn pending(
    description: &Description,
    params: &IndexMap<String, Value>,
    record: &Record,
) -> Result<Pending> {
    let answer = record.answer();
    vet_revision(description, answer)?;
    ensure!(answer.reason.is_some(), "it is finished");
    let Some(pending) = &answer.pending else {
        return Err(Error::new(format!(
            "the strategy {} saved no checkpoint of this run, so it can only start again",
            answer.strategy
        )));
    };
    record.check_seal()?;
    if let Some(name) = other_param(description, params, record) {
        return Err(Error::new(format!("it is of another instance: {name} differs")));
    }
    let is_sound = |Shards { held, of }: &Shards| {
        let is_rising = held.is_sorted_by(|one, other| one < other);
        is_rising && held.last().is_some_and(|last| last < of) && *of <= Shards::MOST
    };
    ensure!(answer.shards.iter().all(is_sound), "its shards are out of order");
    Ok(Pending { sha256: String::new(), ..pending.clone() })
}

/// A parameter that has another value in the record. A later release may have more of them.
pub(super) fn other_param<'a>(
    description: &'a Description,
    params: &IndexMap<String, Value>,
    record: &'a Record,
) -> Option<&'a str> {
    let omitted = description.params().filter(|param| param.is_omitted).map(|param| param.name);
    let mut names = record.params.keys().map(String::as_str).chain(omitted);
    names.find(|name| params.get(*name) != record.params.get(*name))
}

pub(super) fn vet_revision(description: &Description, answer: &Answer<Json>) -> Result<()> {
    let info = &description.strategy(&answer.strategy)?.info;
    ensure!(
        info.revision == answer.revision,
        "it was made by revision {} of the strategy {}, and this program has revision {}; \
             go on with the program that made it, version {}",
        answer.revision,
        info.name,
        info.revision,
        answer.run.version
    );
    Ok(())
}
