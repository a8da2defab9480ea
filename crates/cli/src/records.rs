//! The verbs that open saved records: `verify` and `draw`.

use std::io::Write;
use std::path::Path;
use std::time::Instant;

use alcuin_core::{Catalog, Claim, Instance, Question, Reason, Record, Result, Run};
use itertools::Itertools;

use crate::args::{Verify, with_options};
use crate::outcome::{Exit, Outcome};
use crate::pictures::Album;
use crate::report;
use crate::session::Session;

pub(crate) fn verify(
    catalog: &Catalog,
    asked: &Verify,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let started = Instant::now();
    let records = Record::open(&asked.record)?;
    let session = Session::begin(started, &asked.limits)?;
    let mut exit = Exit::Answered;
    for (index, record) in records.iter().enumerate() {
        let run = asked.proof.iter().fold(session.run(|_| {}), Run::proof);
        let instance = verified(catalog, record, &run)?;
        let run = with_options(session.run(|_| {}), &asked.options).seed(asked.seed);
        let redone = asked.deep.then(|| redo(&instance, record, asked.sample, &run)).transpose();
        session.meter().clear();
        let redone = redone.map_err(|error| error.at(record.origin()))?.flatten();
        exit = redone.iter().map(|(exit, _)| *exit).fold(exit, Exit::max);
        if json {
            writeln!(out, "{record}")?;
        } else {
            let (gap, place) = (if index > 0 { "\n" } else { "" }, record.origin());
            let redone = redone.map(|(_, words)| words);
            write!(out, "{gap}{place}: {}", report::verified(&instance, record, redone))?;
        }
        out.flush()?;
    }
    Ok(exit)
}

/// Searches again, if the record rests on a search that ended, and says what came of that.
fn redo(
    instance: &Instance,
    record: &Record,
    sample: Option<u32>,
    run: &Run,
) -> Result<Option<(Exit, String)>> {
    let answer = record.answer();
    if sample.is_some() || answer.reason() == Some(Reason::Shard) {
        let shards = instance.redo_shards(record, sample.unwrap_or(u32::MAX), run)?;
        let shards = shards.iter().join(", ");
        let words = format!(
            "these shards, which give the same again: {shards}; the counts of all add up to the record's"
        );
        return Ok(Some((Exit::Answered, words)));
    } else if answer.question() == Question::Check {
        return Ok(None);
    } else if answer.reason().is_some() && answer.evidence(Claim::Optimal).is_none() {
        let words = "no: it is incomplete, so nothing vouches for its count or its bounds";
        return Ok(Some((Exit::Answered, words.to_owned())));
    }
    let again = instance.redo(record, run)?;
    let words = match again.answer().reason() {
        None if answer.reason().is_some() => {
            format!("only the optimum, which {} confirms", again.answer().strategy())
        }
        None => format!("the strategy {} gives the same answer", again.answer().strategy()),
        Some(reason) => format!("not to the end: {}", report::explained(reason)),
    };
    Ok(Some((Exit::of(&again), words)))
}

pub(crate) fn draw(
    catalog: &Catalog,
    path: &Path,
    svg: &Path,
    force: bool,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let records = Record::open(path)?;
    let mut album = Album::new(catalog.find(records[0].problem())?, svg, force)?;
    for (index, record) in records.iter().enumerate() {
        let instance = verified(catalog, record, &Run::new())?;
        let label = if records.len() > 1 { format!("record {}", index + 1) } else { String::new() };
        album.add(&instance, record, &label)?;
    }
    album.save()?;
    for record in records.iter().filter(|_| json) {
        writeln!(out, "{record}")?;
    }
    Ok(Exit::Answered)
}

/// The instance that a record answers.
pub(crate) fn restored(catalog: &Catalog, record: &Record) -> Result<Instance> {
    let instance = catalog.find(record.problem()).and_then(|entry| entry.restore(record));
    instance.map_err(|error| error.at(record.origin()))
}

fn verified(catalog: &Catalog, record: &Record, run: &Run) -> Result<Instance> {
    let instance = restored(catalog, record)?;
    instance.verify(record, run).map_err(|error| error.at(record.origin()))?;
    Ok(instance)
}
