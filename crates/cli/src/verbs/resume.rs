//! The verb `resume`: goes on with the run, or the sweep, that a file of records holds.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use alcuin_core::{Catalog, Error, Instance, Record, Result, Run};

use crate::files::{self, Destination};
use crate::flags::{Format, Limits, Saving, option, shard, with_options, with_shard};
use crate::lookup::restored;
use crate::outcome::{Exit, Outcome, is_finished, warn};
use crate::run::inquiry::{Inquiry, Outputs};
use crate::run::record_file::SWEEP;
use crate::run::resumption::go_on;
use crate::run::supervisor::Supervisor;
use crate::run::watchdog::Watchdog;
use crate::sweep::{Place, Remainder, Sweep};

#[derive(clap::Args)]
pub(crate) struct Resume {
    /// The checkpoint; unless --out is given, it is brought up to date in place
    record: PathBuf,
    /// The run's solver, if it was not the default: a record never names a command to run
    #[arg(value_name = "NAME=VALUE", value_parser = option)]
    options: Vec<(String, String)>,
    /// Do only share I, from 0, of N of the round for which the record waits
    #[arg(long, value_name = "I/N", value_parser = shard, requires = "out")]
    shard: Option<(u32, u32)>,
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
    if asked.shard.is_some() && saving.out.is_none() {
        return Err(Error::new(
            "the other shards start from this record too, so --out must be another file",
        )
        .into());
    }
    // Shards only read it, and all at once.
    let is_file = !files::is_stream(path) && path.exists() && asked.shard.is_none();
    let reading = Watchdog::over("reading", started, &asked.limits);
    let in_place =
        (is_file && saving.out.is_none()).then(|| Destination::new(path, true)).transpose()?;
    let mut lock = if is_file && in_place.is_none() { files::lock(path)? } else { None };
    let mut records = match (&in_place, &mut lock) {
        (Some(file), _) => Record::open_through(path, &mut file.reopen()?)?,
        (None, Some(file)) => Record::open_through(path, file)?,
        (None, None) => Record::open(path)?,
    };
    let last = records.pop().expect("a file holds a record at least");
    if let Some(((index, of), held)) = asked.shard.zip(last.answer().shards())
        && is_finished(&last)
        && held != (&[index][..], of)
    {
        return Err(Error::new("it is the record of another shard").at(last.origin()).into());
    }
    let mut instance = restored(catalog, &last)?;
    drop(reading);
    let mut outputs = Outputs::new(instance.entry(), &saving, &asked.to)?;
    if in_place.is_some() {
        outputs.records.file = in_place;
        outputs.records.adopt(&last);
    }
    let supervisor = Supervisor::begin(started, &asked.limits)?;
    let settings = |run| with_shard(with_options(run, &asked.options), asked.shard);

    // A later record of a sweep, in a file of its own, is resumed by itself.
    let place = Place::of(&last)?.filter(|place| place.number == 1 || !records.is_empty());
    let (noted, placed) = (last.note::<Remainder>(SWEEP)?, place.map(|place| place.sweep));
    let mut remainder = noted.clone().or(placed);
    if let Some(sweep) = remainder.as_ref().map(|it| it.sweep(instance.entry())).transpose()? {
        vet_lines(&sweep, records.iter().chain([&last]), &mut instance)?;
        if noted.is_none() && sweep.points().count() == records.len() + 1 {
            remainder = None;
        } else if noted.is_none() {
            warn(format_args!(
                "{} has lost its last records, so they are made again",
                path.display()
            ));
        }
    }
    let Some(remainder) = remainder else {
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

/// Refuses a file whose records are not those of the sweep's first instances, in order.
fn vet_lines<'a>(
    sweep: &Sweep,
    records: impl Iterator<Item = &'a Record>,
    instance: &mut Instance,
) -> Result<()> {
    let mut points = sweep.points();
    for record in records {
        let refusal = |cause: String| Error::new(cause).at(record.origin());
        let point =
            points.next().ok_or_else(|| refusal("it is past the sweep's end".to_owned()))?;
        sweep.visit(&point, instance)?;
        if !instance.is_answered_by(record) {
            let label = sweep.label(&point);
            return Err(refusal(format!(
                "it is not the sweep's record of {label}; is a line lost?"
            )));
        }
    }
    Ok(())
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
