//! The verb `resume`: goes on with the run, or the sweep, that a file of records holds.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use alcuin_core::{Catalog, Error, Record, Run};

use crate::files::{self, Destination};
use crate::flags::{Format, Limits, Saving, option, with_options};
use crate::lookup::restored;
use crate::outcome::{Exit, Outcome, is_finished};
use crate::run::inquiry::{Inquiry, Outputs};
use crate::run::record_file::SWEEP;
use crate::run::resumption::go_on;
use crate::run::supervisor::Supervisor;
use crate::sweep::Remainder;

#[derive(clap::Args)]
pub(crate) struct Resume {
    /// The checkpoint; unless --out is given, it is brought up to date in place
    record: PathBuf,
    /// The run's solver, if it was not the default: a record never names a command to run
    #[arg(value_name = "NAME=VALUE", value_parser = option)]
    options: Vec<(String, String)>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    saving: Saving,
    /// Where an enumeration's file of solutions is now, if it has moved
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
    /// How to print a sweep, unless --json is given [default: table]
    #[arg(long)]
    format: Option<Format>,
}

pub(crate) fn resume(
    catalog: &Catalog,
    asked: &Resume,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let (started, path, mut saving) = (Instant::now(), &asked.record, asked.saving.clone());
    // It is locked before it is read, so that what is read is not another process's old checkpoint.
    saving.out.take_if(|out| same_file::is_same_file(out, path).unwrap_or(false));
    let is_file = !files::is_stream(path) && path.exists();
    let in_place =
        (is_file && saving.out.is_none()).then(|| Destination::new(path, true)).transpose()?;
    let _lock = (is_file && in_place.is_none()).then(|| files::lock(path)).transpose()?;
    let mut records = Record::open(path)?;
    let last = records.pop().expect("a file holds a record at least");
    let instance = restored(catalog, &last)?;
    let mut outputs = Outputs::new(instance.entry(), &saving, &asked.to)?;
    if in_place.is_some() {
        outputs.records.file = in_place;
        outputs.records.adopt();
    }
    let supervisor = Supervisor::begin(started, &asked.limits)?;
    let settings = |run| with_options(run, &asked.options);

    let Some(remainder) = last.note::<Remainder>(SWEEP)? else {
        if !records.is_empty() {
            return show_ended(records.iter().chain([&last]), path, json, out);
        }
        let inquiry = Inquiry::new(instance, &supervisor, outputs);
        let record = go_on(&inquiry, last, path, asked.to.as_deref(), &settings, json)?;
        return inquiry.conclude(record, json, out);
    };
    let (answer, sweep) = (last.answer().clone(), remainder.sweep(instance.entry())?);
    let settings = |run: Run| {
        let run = answer.up_to().into_iter().fold(remainder.settings(settings(run)), Run::up_to);
        run.seed(answer.seed())
    };
    outputs.records.sweep = Some(remainder.clone());
    // An instance that was stopped, and has no checkpoint, starts again.
    let resumed = Some(last.clone()).filter(|last| last.answer().is_resumable());
    records.extend(Some(last).filter(is_finished).map(|last| last.without_note(SWEEP)));
    let format = (!json).then(|| asked.format.unwrap_or(Format::Table));
    let inquiry = Inquiry::new(instance, &supervisor, outputs);
    inquiry.sweep((answer.question(), &sweep, format), &settings, (records, resumed), out)
}

/// A sweep that has ended has nothing left to do.
fn show_ended<'a>(
    records: impl Iterator<Item = &'a Record>,
    path: &Path,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let mut exit = Exit::Answered;
    for record in records {
        if !is_finished(record) {
            let cause =
                "it is unfinished, but its sweep has ended; resume it from a file of its own";
            return Err(Error::new(cause).at(record.origin()).into());
        } else if json {
            writeln!(out, "{record}")?;
        }
        exit = exit.max(Exit::of(record));
    }
    if !json {
        writeln!(out, "The sweep in {} has ended.", path.display())?;
    }
    Ok(exit)
}
