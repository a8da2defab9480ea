//! The verb `verify`: checks saved records, and can redo their searches.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use alcuin_core::{Catalog, Claim, Instance, Question, Reason, Record, Result, Run};
use itertools::Itertools;

use crate::flags::{Limits, option, with_options};
use crate::lookup::{blame, verified};

use crate::outcome::{Exit, Outcome, warn};
use crate::run::supervisor::Supervisor;
use crate::run::watchdog::Watchdog;
use crate::show::report::{self, Redone};
use crate::sweep::Place;

/// The fields that a deep check cannot vouch for.
const OF_FINISHED: &str =
    "strategy, revision, options, seed, and which solutions are shown and facts left out";
const OF_UNFINISHED: &str = "strategy, revision, options, seed, reason, count, bounds, facts, \
    evidence other than witnesses, and which solutions are shown";

#[derive(clap::Args)]
pub(crate) struct Verify {
    /// A file of records, or - for standard input
    record: PathBuf,
    /// Options for the new search; an external solver must be named here again
    #[arg(value_name = "NAME=VALUE", value_parser = option, requires = "deep")]
    options: Vec<(String, String)>,
    /// Also redo the search, by another strategy if there is one
    #[arg(long)]
    deep: bool,
    /// Redo only so many shards of a merged run, drawn at random
    #[arg(long, value_name = "N", requires = "deep")]
    sample: Option<u32>,
    /// The seed for that draw
    #[arg(long, value_name = "N", default_value_t = 0, requires = "deep")]
    seed: u64,
    /// Check this proof, and not the one that the record names
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

pub(crate) fn verify(
    catalog: &Catalog,
    asked: &Verify,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let started = Instant::now();
    let reading = Watchdog::over("reading", started, &asked.limits);
    let records = Record::open(&asked.record)?;
    drop(reading);
    if let Some(line) = Place::first_lost(&records)? {
        warn(format_args!("{} lacks record {line} of its sweep", asked.record.display()));
    }
    let supervisor = Supervisor::begin(started, &asked.limits)?;
    let mut exit = Exit::Answered;
    for (index, record) in records.iter().enumerate() {
        let run = asked.proof.iter().fold(supervisor.run(|_| {}), Run::proof);
        let instance = verified(catalog, record, &run)?;
        let run = with_options(supervisor.run(|_| {}), &asked.options).seed(asked.seed);
        let redone = asked.deep.then(|| redo(&instance, record, asked.sample, &run)).transpose();
        supervisor.meter().clear();
        let redone = redone.map_err(|error| blame(catalog, record, error))?.flatten();
        exit = redone.iter().map(|(exit, _)| *exit).fold(exit, Exit::max);
        if json {
            writeln!(out, "{record}")?;
        } else {
            let (gap, place) = (if index > 0 { "\n" } else { "" }, record.origin());
            let (redone, proof) = (redone.map(|(_, redone)| redone), record.find_proof());
            let proof = asked.proof.as_deref().or(proof.as_deref());
            write!(out, "{gap}{place}: {}", report::verified(&instance, record, proof, redone))?;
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
) -> Result<Option<(Exit, Redone)>> {
    let answer = record.answer();
    if sample.is_some() || answer.reason() == Some(Reason::Shard) {
        let shards = instance.redo_shards(record, sample.unwrap_or(u32::MAX), run)?;
        let shards = shards.iter().join(", ");
        let words = format!(
            "these shards, which give the same again: {shards}; the counts of all add up to the record's"
        );
        return Ok(Some((Exit::Answered, Redone { words, unchecked: None })));
    } else if answer.question() == Question::Check {
        let words = "the check of its whole file".to_owned();
        let unchecked = Some(if answer.reason().is_some() { OF_UNFINISHED } else { OF_FINISHED });
        return Ok(Some((Exit::Answered, Redone { words, unchecked })));
    } else if answer.reason().is_some() && answer.evidence(Claim::Optimal).is_none() {
        let words = "no: it is incomplete, so nothing vouches for its count or its bounds";
        return Ok(Some((
            Exit::Answered,
            Redone { words: words.to_owned(), unchecked: Some(OF_UNFINISHED) },
        )));
    }
    let again = instance.redo(record, run)?;
    let words = match again.answer().reason() {
        None if answer.reason().is_some() => {
            format!("only the optimum, which {} confirms", again.answer().strategy())
        }
        None => format!("the strategy {} gives the same answer", again.answer().strategy()),
        Some(reason) => format!("not to the end: {}", report::explained(reason)),
    };
    let is_whole = answer.reason().or(again.answer().reason()).is_none();
    let unchecked = Some(if is_whole { OF_FINISHED } else { OF_UNFINISHED });
    Ok(Some((Exit::of(&again), Redone { words, unchecked })))
}
