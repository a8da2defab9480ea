//! Puts each of a problem's known answers to each of its strategies.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::Path;

use itertools::Itertools;
use serde_json::Value;

use super::fields::{are_alike, essence, have_one_gist, reread};
use super::repeats::{in_tiny_units, is_reproducible, merges, resumes};
use super::tampering::refuses_tampering;
use crate::catalog::{Entry, Instance, Style};
use crate::ensure;
use crate::error::{Error, ErrorKind, Result};
use crate::fact::names::LABELLED;
use crate::json::word;
use crate::record::{Input, Record};
use crate::run::Run;
use crate::source::Source;
use crate::terms::{Question, Reason, Status};

/// A count up to this is compared with the enumeration.
const MOST_LISTED: u32 = 20_000;

/// Tests a problem on its [known answers](crate::Describe::known). For each of them:
///
/// - every strategy that serves it gives the known fields, and they agree on the status, value
///   and count, though one that is not the default may give up by [`Reason::Method`];
/// - each strategy's record is the same on one thread and on several, at every vector level, and
///   when the search is cut into tiny units and saved and restored between them;
/// - a cancelled run is incomplete, or else right;
/// - if the strategy has checkpoints and shards, resuming and merging give the same record too;
/// - `solve`, `count` and `enumerate` agree, and no solution is listed twice;
/// - the classes of an equivalence have as many members as the plain count;
/// - the record reads back, verifies, and can be shown and drawn;
/// - the checker refuses a tampered solution.
///
/// The error says which of these failed, and where.
pub fn conformance(entry: &Entry) -> Result<()> {
    conforms(entry, false)
}

/// The [`conformance`] test, and beyond it: a strategy that has no shards must have
/// [declared](crate::Describe::work) so. The built-in problems pass it.
pub fn strict_conformance(entry: &Entry) -> Result<()> {
    conforms(entry, true)
}

fn conforms(entry: &Entry, is_strict: bool) -> Result<()> {
    let description = &entry.description;
    let test = || {
        ensure!(!description.known.is_empty(), "it has no known answer");
        ensure!(
            description.params().map(|param| param.name).all_unique(),
            "parameters share a name"
        );
        ensure!(
            description.strategies().map(|one| one.name).all_unique(),
            "strategies share a name"
        );
        let mut tried = HashSet::new();
        for (asked, fields) in &description.known {
            tried.extend(
                known_answer(entry, asked, fields, is_strict).map_err(|error| error.at(asked))?,
            );
        }
        for strategy in description.strategies.iter().filter(|one| one.as_variant.is_none()) {
            let name = strategy.info.name;
            ensure!(tried.contains(name), "no known answer tries {name}");
        }
        Ok(())
    };
    test().map_err(|error| error.at(description.name).of_kind(ErrorKind::Fault))
}

/// Returns the strategies that answered.
fn known_answer(
    entry: &Entry,
    asked: &str,
    fields: &str,
    is_strict: bool,
) -> Result<Vec<&'static str>> {
    let mut parts = asked.split(" --");
    let mut words = parts.next().unwrap_or_default().split_whitespace();
    let mut from = None;
    let base = parts.try_fold(Run::new(), |run, flag| match flag.split_once(' ') {
        Some(("up-to", sum)) => Ok(run.up_to(sum)),
        Some(("strategy", name)) => Ok(run.strategy(name)),
        Some(("from", name)) => {
            from = Some(Path::new(name));
            Ok(run)
        }
        _ => Err(Error::new(format!("a known answer cannot have --{flag}"))),
    })?;
    let question: Question = words.next().unwrap_or_default().parse()?;
    let instance = entry.instance_with(&words.map(str::to_owned).collect_vec(), from, &|path| {
        let name = &*path.to_string_lossy();
        let sample = entry.description.samples.iter().find(|(sample, _)| *sample == name);
        let (_, text) = sample.ok_or_else(|| Error::new(format!("there is no sample {name}")))?;
        Ok(Input::embed(Source::new(name, *text)))
    })?;
    let by_default = instance.answer(question, &base)?;
    has_fields(&by_default, fields)?;
    if question == Question::Check {
        return survives_saving(entry, &by_default).map(|()| Vec::new());
    }

    let mut answered = Vec::new();
    for name in entry.description.strategies().map(|strategy| strategy.name) {
        let run = base.clone().strategy(name).threads(1);
        let mut test = || {
            let record = instance.answer(question, &run)?;
            if record.answer.reason == Some(Reason::Method) && name != by_default.answer.strategy {
                return Ok(());
            }
            answered.push(name);
            has_fields(&record, fields)?;
            have_one_gist(&record, &by_default)
                .map_err(|error| error.at("it disagrees with the default strategy"))?;
            is_reproducible(&instance, &run, &record)?;
            resumes(&instance, &run, &record).map_err(|error| error.at("when it is resumed"))?;
            merges(&instance, &run, &record, is_strict).map_err(|error| error.at("in shards"))?;
            questions_agree(&instance, &run, &record)?;
            classes_add_up(&instance, &run, &record)?;
            survives_saving(entry, &record)?;
            refuses_tampering(&instance, &record)
        };
        let is_meant = base.strategy.as_ref().is_none_or(|only| only == name);
        if is_meant && instance.strategy_for(question, &run).is_some() {
            test().map_err(|error| error.at(format_args!("strategy {name}")))?;
        }
    }
    Ok(answered)
}

fn has_fields(record: &Record, fields: &str) -> Result<()> {
    let record = essence(record);
    ensure!(!fields.trim().is_empty(), "nothing is expected of it");
    for field in fields.split_whitespace() {
        let (path, expected) = field.split_once('=').unwrap_or((field, ""));
        let found = match path.split('.').fold(&record, |value, key| &value[key]) {
            Value::Array(items) => items.iter().map(word).join(","),
            value => word(value),
        };
        ensure!(found == expected, "{path} is {found}, not {expected}");
    }
    Ok(())
}

fn questions_agree(instance: &Instance, run: &Run, record: &Record) -> Result<()> {
    let (status, value) = (record.answer.status, record.answer.value());
    let is_count = status != Status::Incomplete && record.answer.question != Question::Explore;
    let (true, Some(count)) = (is_count, &record.answer.count) else {
        return Ok(());
    };
    if instance.strategy_for(Question::Solve, run).is_some() {
        let solved = instance.answer(Question::Solve, run)?.answer;
        ensure!(solved.status == status, "solve is {}, but count is {status}", solved.status);
        ensure!(
            solved.value() == value || !instance.has_objective(),
            "solve has another optimum: value is {:?}, not {value:?}",
            solved.value()
        );
    }
    if instance.strategy_for(Question::Enumerate, run).is_some() && *count <= MOST_LISTED.into() {
        let list = |run: &Run| {
            let mut lines = Vec::new();
            let record = instance.enumerate(run, Style::Json, |line| {
                lines.push(line.to_owned());
                ControlFlow::Continue(())
            })?;
            Ok::<_, Error>((lines, record))
        };
        let (lines, listed) = list(run)?;
        have_one_gist(&listed, record).map_err(|error| error.at("enumerate and count disagree"))?;
        ensure!(*count == lines.len().into(), "it counts {count}, but lists {}", lines.len());
        ensure!(lines.iter().all_unique(), "it lists a solution twice");
        let (again, _) = list(&in_tiny_units(run, &listed).threads(3))?;
        ensure!(again == lines, "it lists in another order on 3 threads");
    }
    Ok(())
}

fn classes_add_up(instance: &Instance, run: &Run, record: &Record) -> Result<()> {
    let plain = Run { up_to: None, ..run.clone() };
    let members = record.answer.fact(LABELLED).and_then(|fact| fact.parse());
    if members.is_some() && instance.strategy_for(record.answer.question, &plain).is_some() {
        let counted = instance.answer(record.answer.question, &plain)?.answer.count;
        let [counted, members] = [counted, members].map(Option::unwrap_or_default);
        ensure!(
            counted == members,
            "facts.{LABELLED} is not the plain count: {members}, not {counted}"
        );
    }
    Ok(())
}

fn survives_saving(entry: &Entry, record: &Record) -> Result<()> {
    let saved = reread(record)?;
    are_alike(&saved, record)
        .map_err(|error| error.at("the record changes when it is read back"))?;
    let instance = entry.restore(&saved)?;
    instance.verify(&saved, &Run::new())?;
    for solution in &saved.answer.solutions {
        instance.text(solution)?;
        if entry.description.picture.is_some() {
            let svg = instance.picture(solution)?.to_svg();
            ensure!(!svg.contains("NaN"), "a picture has a length that is not a number");
        }
    }
    Ok(())
}
