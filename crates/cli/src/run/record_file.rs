//! Keeps a command's records in its `--out` file, where an unfinished one is the checkpoint.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use alcuin_core::{Error, Reason, Record, Result};

use super::solution_writer::SolutionWriter;
use crate::files::Destination;
use crate::outcome::{Failure, Outcome};
use crate::sweep::{Place, Remainder};

/// The names of the notes in a record.
pub(crate) const TO: &str = "to";
pub(crate) const SWEEP: &str = "sweep";

const USUAL_INTERVAL: Duration = Duration::from_secs(60);
/// A sweep works at least so many times as long as it saves.
const WORK_PER_SAVE: u32 = 20;

#[derive(Default)]
pub(crate) struct RecordFile {
    pub(crate) file: Option<Destination>,
    pub(crate) interval: Option<Duration>,
    pub(crate) solutions: Option<SolutionWriter>,
    /// While a sweep has instances left.
    pub(crate) sweep: Option<Remainder>,
    /// The number, from 1, of the instance that the sweep has come to, and that of its last.
    pub(crate) line: [usize; 2],
    /// The records so far, but for the last, and that one.
    earlier: String,
    last: Option<Record>,
    /// The name of the table that the file's last record has beside it.
    table: Option<PathBuf>,
    /// When the file was last written, and how often it has been.
    saved: Option<Instant>,
    saves: usize,
    /// How long the last save took.
    cost: Duration,
    /// Whether the file holds nothing but a run that has yet to search.
    is_blank: bool,
    /// Whether it holds a checkpoint that is later than the last record.
    pub(crate) is_ahead: bool,
    /// Why a checkpoint could not be saved.
    pub(crate) failure: Option<Failure>,
}

impl RecordFile {
    pub(crate) fn takes_checkpoints(&self) -> bool {
        self.file.as_ref().is_some_and(|file| !file.is_stream())
    }

    /// Each instance of a sweep offers one as it starts, so most of those are passed over.
    pub(crate) fn checkpoint(&mut self, record: &Record) -> Result<()> {
        let interval = self.interval.unwrap_or(USUAL_INTERVAL);
        let is_early = self.saved.is_some_and(|saved| saved.elapsed() < interval);
        if is_early && record.table().is_none() {
            return Ok(());
        }
        self.is_blank =
            self.saves == 0 && self.last.is_none() && record.answer().usage().steps() == 0;
        let saved = self.annotated(record.clone()).and_then(|record| Ok(self.write(Some(record))?));
        self.is_ahead = record.answer().usage().steps() > 0;
        self.failure = saved.err();
        self.failure.as_ref().map_or(Ok(()), |_| Err(Error::new("a checkpoint failed")))
    }

    /// Takes the record of a run that has ended, and returns it as it will be saved.
    pub(crate) fn keep(&mut self, record: Record) -> Outcome<Record> {
        let record = self.annotated(record)?;
        if self.file.is_some() {
            self.is_ahead = false;
            let earlier = self.last.replace(record.clone());
            self.earlier.extend(earlier.map(|earlier| format!("{earlier}\n")));
        }
        Ok(record)
    }

    fn annotated(&mut self, record: Record) -> Outcome<Record> {
        let (path, is_running) = (
            self.file.as_ref().map(Destination::path),
            record.answer().reason() == Some(Reason::Running),
        );
        let mark = self
            .solutions
            .as_mut()
            .map(|writer| writer.mark(path, is_running))
            .transpose()?
            .flatten();
        let record = match (&self.sweep, path) {
            (Some(sweep), Some(_)) => Place::new(sweep, self.line).mark(record)?,
            _ => record,
        };
        Ok(match mark {
            Some(mark) if record.answer().is_resumable() => record.with_note(TO, &mark)?,
            _ => record,
        })
    }

    pub(crate) fn save(&mut self) -> Result<()> {
        if self.last.is_some() { self.write(None) } else { Ok(()) }
    }

    /// Saves a sweep between instances, since the next may be long and have no checkpoints.
    pub(crate) fn save_if_cheap(&mut self) -> Result<()> {
        let is_due = self.saved.is_none_or(|saved| saved.elapsed() >= WORK_PER_SAVE * self.cost);
        if is_due && self.takes_checkpoints() { self.save() } else { Ok(()) }
    }

    fn write(&mut self, running: Option<Record>) -> Result<()> {
        let started = Instant::now();
        let Some(file) = &mut self.file else { return Ok(()) };
        let mut records: Vec<_> = self.last.iter().cloned().chain(running).collect();
        if let Some((last, sweep)) = records.last_mut().zip(self.sweep.as_ref()) {
            *last = last.clone().with_note(SWEEP, sweep)?;
        }
        let mut text = self.earlier.clone();
        text.extend(records.iter().map(|record| format!("{record}\n")));
        let is_kept = self.saves > 0 && file.path().is_file();
        file.save(text.as_bytes()).map_err(|error| match is_kept {
            true => Error::new(format!("{error}; it still holds the last checkpoint")),
            false => error,
        })?;
        let table = records.last().and_then(Record::table);
        if let Some(old) = std::mem::replace(&mut self.table, table)
            && self.table.as_ref() != Some(&old)
        {
            remove_table(file.path(), &old);
        }
        (self.saved, self.saves) = (Some(Instant::now()), self.saves + 1);
        self.cost = started.elapsed();
        Ok(())
    }

    /// Counts the file as saved, when it is the one being resumed.
    pub(crate) fn adopt(&mut self, last: &Record) {
        (self.saves, self.table) = (self.saves + 1, last.table());
    }

    /// A run that is refused before it has searched leaves the file as it was.
    pub(crate) fn withdraw(&mut self) {
        if let Some(file) = self.file.take()
            && self.is_blank
            && self.saves == 1
        {
            let _ = file.undo();
            self.solutions.take().into_iter().for_each(SolutionWriter::withdraw);
        }
    }
}

/// A table that is named for another file is that file's: this one may be a copy.
fn remove_table(record: &Path, table: &Path) {
    let is_own = table.with_extension("").file_stem() == record.file_name();
    if is_own && table.extension() == Some("table".as_ref()) {
        let _ = std::fs::remove_file(record.with_file_name(table));
    }
}
