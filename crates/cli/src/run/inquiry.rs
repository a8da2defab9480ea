//! A question that has been vetted: running it, saving its records, and showing them.

use std::cell::Cell;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use alcuin_core::{
    Entry, ErrorKind, Instance, Question, Reason, Record, Result, Run, Style, ensure,
};

use super::record_file::RecordFile;
use super::solution_writer::SolutionWriter;
use super::supervisor::{Supervisor, lock};
use crate::files::{Destination, all_differ};
use crate::flags::{Format, Saving};
use crate::outcome::{Exit, Failure, Outcome, say, warn};
use crate::show::pictures::Album;
use crate::show::report;
use crate::show::table::Rows;
use crate::sweep::Sweep;

/// The files that an inquiry will write.
#[derive(Default)]
pub(crate) struct Outputs {
    pub(crate) records: RecordFile,
    album: Option<Album>,
    proof: Option<PathBuf>,
}

impl Outputs {
    /// `to` is a file of solutions, which the caller sees to.
    pub(crate) fn new(entry: &Entry, saving: &Saving, to: &Option<PathBuf>) -> Result<Self> {
        let Saving { out, checkpoint_every, proof, svg, force } = saving;
        all_differ([out, proof, svg, to])?;
        let mut records = RecordFile::default();
        records.file = out.as_ref().map(|path| Destination::new(path, *force)).transpose()?;
        records.interval = *checkpoint_every;
        let album = svg.as_ref().map(|path| Album::new(entry, path, *force)).transpose()?;
        if let Some(proof) = proof {
            let is_plain = !Destination::new(proof, *force)?.is_stream();
            ensure!(is_plain, "--proof needs a plain file, since the proof is read back");
        }
        Ok(Self { records, album, proof: proof.clone() })
    }
}

pub(crate) struct Inquiry<'a> {
    pub(crate) instance: Instance,
    supervisor: &'a Supervisor,
    records: Arc<Mutex<RecordFile>>,
    album: Option<Album>,
    proof: Option<PathBuf>,
    /// Whether the user has been told that there will be no proof.
    lacks_proofs: Cell<bool>,
}

/// Turns a supervisor's settings into those of one run.
pub(crate) type Settings<'a> = &'a dyn Fn(Run) -> Run;

impl<'a> Inquiry<'a> {
    pub(crate) fn new(instance: Instance, supervisor: &'a Supervisor, outputs: Outputs) -> Self {
        let Outputs { records, album, proof } = outputs;
        let records = Arc::new(Mutex::new(records));
        Self { instance, supervisor, records, album, proof, lacks_proofs: Cell::new(false) }
    }

    pub(crate) fn records(&self) -> MutexGuard<'_, RecordFile> {
        lock(&self.records)
    }

    pub(crate) fn run(&self) -> Run {
        let (records, cancel) = (self.records.clone(), self.supervisor.cancel());
        let run = self.supervisor.run(move |meter| {
            if lock(&records)
                .solutions
                .as_mut()
                .is_some_and(|writer| writer.flush(meter).is_break())
            {
                cancel.cancel();
            }
        });
        let run = self.records().interval.into_iter().fold(run, Run::checkpoint_every);
        let run = self.proof.iter().fold(run, Run::proof);
        let records = self.records.clone();
        let takes_checkpoints = self.records().takes_checkpoints();
        match self.out() {
            Some(out) if takes_checkpoints => {
                run.record_file(out).on_checkpoint(move |record| lock(&records).checkpoint(record))
            }
            _ => run,
        }
    }

    pub(crate) fn out(&self) -> Option<PathBuf> {
        self.records().file.as_ref().map(|file| file.path().to_owned())
    }

    /// An enumeration numbers its solutions on from `listed`.
    pub(crate) fn ask(
        &self,
        question: Question,
        run: &Run,
        json: bool,
        listed: u64,
    ) -> Outcome<Record> {
        if let Some(path) = &self.proof
            && !self.instance.has_proofs(question, run)
        {
            let path = path.display();
            warn(format_args!("no strategy for this has proofs, so {path} will not be written"));
            self.lacks_proofs.set(true);
        }
        let record = match question.lists() {
            true => self.list(question, run, json, listed),
            false => self.instance.answer(question, run),
        };
        record.map_err(|error| {
            let mut records = self.records();
            if records.failure.is_none() && error.kind() == ErrorKind::Input {
                records.withdraw();
            }
            records.failure.take().unwrap_or(Failure::Error(error))
        })
    }

    fn list(&self, question: Question, run: &Run, json: bool, mut number: u64) -> Result<Record> {
        let has_file =
            self.records().solutions.get_or_insert_with(|| SolutionWriter::new(None)).has_file();
        let style = if json || has_file { Style::Json } else { Style::Text };
        let noun = self.instance.entry().noun(false);
        let each = |solution: &str| {
            number += 1;
            let mut meter = self.supervisor.meter();
            let mut records = self.records();
            records.solutions.as_mut().expect("it was just made").write(
                &mut meter,
                |to| match style {
                    Style::Text => write!(to, "{noun} {number}\n{solution}\n\n"),
                    _ => writeln!(to, "{solution}"),
                },
            )
        };
        match question {
            Question::Sample => self.instance.sample_solutions(run, style, each),
            _ => self.instance.enumerate(run, style, each),
        }
    }

    /// Saves and shows the one record. It is shown even if it cannot be saved.
    pub(crate) fn conclude(
        mut self,
        record: Record,
        json: bool,
        out: &mut impl Write,
    ) -> Outcome<Exit> {
        self.supervisor.meter().clear();
        if let (Some(path), None) = (&self.proof, record.answer().usage().proof())
            && !self.lacks_proofs.get()
        {
            let path = path.display();
            warn(format_args!("no solver proved it impossible, so {path} was not written"));
        }
        let record = self.records().keep(record)?;
        let text = if json {
            Ok(format!("{record}\n"))
        } else {
            report::answered(&self.instance, &record)
        };
        let saved = self.records().save();
        let shown = out.write_all(text?.as_bytes()).and_then(|()| out.flush());
        let drawing = self.supervisor.watch("drawing");
        let drawn = self.draw(&record, "").and(self.album.take().map_or(Ok(()), Album::save));
        drop(drawing);
        saved.and(drawn)?;
        let records = self.records();
        let checkpoint = records.file.as_ref().filter(|file| !file.is_stream());
        if let Some(file) = checkpoint
            && record.answer().is_resumable()
        {
            let awaits_round = record.answer().reason() == Some(Reason::Round);
            let how =
                if awaits_round { " with --shard for each shard, and merge those" } else { "" };
            say(format_args!("to go on, resume {}{how}", file.path().display()));
        }
        Ok(shown.map(|()| Exit::of(&record))?)
    }

    /// Answers each instance of a sweep. The first are `done`, and the next goes on from `resumed`.
    pub(crate) fn sweep(
        mut self,
        (question, sweep, format): (Question, &Sweep, Option<Format>),
        settings: Settings,
        (done, resumed): (Vec<Record>, Option<Record>),
        out: &mut impl Write,
    ) -> Outcome<Exit> {
        let mut rows = Rows::new(sweep, format, question);
        let instances = sweep.points().count();
        let is_resumed = !done.is_empty() || resumed.is_some();
        let (mut done, mut resumed, mut exit) = (done.into_iter(), resumed, Exit::Answered);
        let mut answer_all = || {
            for (index, point) in sweep.points().enumerate() {
                let label = sweep.label(&point);
                let is_new = done.len() == 0 && resumed.is_none() && index > 0;
                if is_new && let Some(reason) = self.supervisor.ending() {
                    self.supervisor.meter().clear();
                    warn(format_args!(
                        "the sweep ends before {label}: {}",
                        report::explained(reason)
                    ));
                    return Ok(Exit::Incomplete);
                }
                self.supervisor.meter().label = format!("{label}: ");
                sweep.visit(&point, &mut self.instance).map_err(|error| error.at(&label))?;
                let is_asked = done.len() == 0;
                self.records().line = [index + 1, instances];
                let record = match (done.next(), &resumed) {
                    (Some(record), _) => record,
                    (None, None) => self.ask(question, &settings(self.run()), true, 0)?,
                    (None, Some(record)) => {
                        let run = settings(self.run()).resume(record);
                        resumed = None;
                        self.ask(question, &run, true, 0)?
                    }
                };
                let record = self.records().keep(record)?;
                if is_asked {
                    self.records().save_if_cheap()?;
                }
                self.draw(&record, &label)?;
                exit = exit.max(Exit::of(&record));
                if rows.prints_at_once() {
                    self.supervisor.meter().make_way();
                }
                if !rows.add(&point, &record, out)? {
                    // No more can be printed, but the file must not lose the rest.
                    for record in done.by_ref().chain(resumed.take()) {
                        self.records().line[0] += 1;
                        self.records().keep(record)?;
                    }
                    return Ok(exit);
                }
            }
            // A sweep that was stopped in its last instance is not done.
            if self.supervisor.ending().is_none() || exit == Exit::Answered {
                self.records().sweep = None;
            }
            Ok(exit)
        };
        // Whatever ends the sweep, the answers so far are saved and shown.
        let exit: Outcome<Exit> = answer_all();
        self.supervisor.meter().clear();
        // After an error, the file may hold more than the records here do.
        let is_behind = exit.is_err() && (is_resumed || self.records().is_ahead);
        let (saved, shown) = (if is_behind { Ok(()) } else { self.save() }, rows.finish(out));
        saved?;
        exit.and_then(|exit| shown.map(|()| exit))
    }

    fn draw(&mut self, record: &Record, label: &str) -> Result<()> {
        self.album.as_mut().map_or(Ok(()), |album| album.add(&self.instance, record, label))
    }

    fn save(&mut self) -> Result<()> {
        let saved = self.records().save();
        saved.and(self.album.take().map_or(Ok(()), Album::save))
    }
}
