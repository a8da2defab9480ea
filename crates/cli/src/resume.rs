//! The verb `resume`: goes on with the run, or the sweep, that a file of records holds.

use std::io::Write;
use std::path::Path;
use std::time::Instant;

use alcuin_core::{Catalog, Error, Instance, Question, Reason, Record, Result, Run, ensure};

use crate::args::{Format, Resume, with_options};
use crate::files::{self, Destination};
use crate::inquiry::{Inquiry, Outputs};
use crate::keeper::{SWEEP, TO};
use crate::outcome::{Exit, Outcome};
use crate::records::restored;
use crate::session::Session;
use crate::stream::{Mark, Stream};
use crate::sweep::Remainder;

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
        outputs.keeper.file = in_place;
        outputs.keeper.adopt();
    }
    let session = Session::begin(started, &asked.limits)?;
    let settings = |run| with_options(run, &asked.options);

    let Some(remainder) = last.note::<Remainder>(SWEEP)? else {
        if !records.is_empty() {
            return show_ended(records.iter().chain([&last]), path, json, out);
        }
        let inquiry = Inquiry::new(instance, &session, outputs);
        let record = go_on(&inquiry, last, path, asked.to.as_deref(), &settings, json)?;
        return inquiry.conclude(record, json, out);
    };
    let (answer, sweep) = (last.answer().clone(), remainder.sweep(instance.entry())?);
    let settings = |run: Run| {
        let run = answer.up_to().into_iter().fold(remainder.settings(settings(run)), Run::up_to);
        run.seed(answer.seed())
    };
    outputs.keeper.sweep = Some(remainder.clone());
    // An instance that was stopped, and has no checkpoint, starts again.
    let resumed = Some(last.clone()).filter(|last| last.answer().is_resumable());
    records.extend(Some(last).filter(is_finished).map(|last| last.without_note(SWEEP)));
    let format = Some(asked.format.unwrap_or(Format::Table)).filter(|_| !json);
    let inquiry = Inquiry::new(instance, &session, outputs);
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

/// Whether its run did all that it set out to do.
pub(crate) fn is_finished(record: &Record) -> bool {
    matches!(record.answer().reason(), None | Some(Reason::Shard | Reason::Limit | Reason::Method))
}

/// Goes on with a record that was read from `path`. A finished one is returned as it is.
pub(crate) fn go_on(
    inquiry: &Inquiry,
    record: Record,
    path: &Path,
    to: Option<&Path>,
    settings: &dyn Fn(Run) -> Run,
    json: bool,
) -> Outcome<Record> {
    let (answer, blame) = (record.answer(), |error: Error| error.at(record.origin()));
    if is_finished(&record) {
        inquiry.instance.verify(&record, &Run::new()).map_err(blame)?;
        return Ok(record);
    }
    inquiry.instance.vet(&record).map_err(blame)?;
    let mark = record.note::<Mark>(TO).map_err(blame)?;
    inquiry.keeper().stream = solutions(&inquiry.instance, &record, mark, path, to)?;
    let listed = answer.count().and_then(|count| count.try_into().ok()).unwrap_or(0);
    inquiry.ask(answer.question(), &settings(inquiry.run()).resume(&record), json, listed)
}

/// The file of an enumeration's solutions.
fn solutions(
    instance: &Instance,
    record: &Record,
    mark: Option<Mark>,
    path: &Path,
    to: Option<&Path>,
) -> Result<Option<Stream>> {
    let Some(mark) = mark.filter(|_| record.answer().question() == Question::Enumerate) else {
        ensure!(to.is_none(), "the run was started without --to, so it has no file to go on with");
        return Ok(None);
    };
    Stream::resume(to.unwrap_or(&mark.find(path)), &mark, instance).map(Some)
}
