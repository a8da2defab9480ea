//! The verb `task`: one task of a job array, which starts or resumes each of its shards in turn, or
//! else the merge job.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use alcuin_core::{Catalog, Error, ErrorKind, Question, Reason, Record, Result, ensure};

use super::flags::ArrayTask;
use super::folder::{Folder, shards_of};
use super::lay_out::submit;
use crate::files::Destination;
use crate::flags::with_options;
use crate::lookup::restored;
use crate::outcome::{Exit, Failure, Outcome, is_finished, say};
use crate::run::inquiry::{Inquiry, Outputs};
use crate::run::merging;
use crate::run::resumption::go_on;
use crate::run::solution_writer::SolutionWriter;
use crate::run::supervisor::Supervisor;

pub(crate) fn task(
    catalog: &Catalog,
    asked: &ArrayTask,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let supervisor = Supervisor::begin(Instant::now(), &asked.limits)?;
    let folder = Folder::open(asked.dir.clone());
    let question = vetted(&folder, asked)?;
    let runner = TaskRunner { catalog, asked, supervisor: &supervisor, folder, question, json };
    let exit = match asked.task {
        Some(task) => runner.search(task, out),
        None => runner.merge(out),
    };
    let is_stopped = match &exit {
        Err(Failure::Error(error)) => error.kind() == ErrorKind::Stopped,
        exit => matches!(exit, Ok(Exit::Incomplete)),
    };
    if is_stopped
        && supervisor.is_warned()
        && let Some(job) = &asked.requeue
    {
        requeue(job)?;
    }
    exit
}

struct TaskRunner<'a> {
    catalog: &'a Catalog,
    asked: &'a ArrayTask,
    supervisor: &'a Supervisor,
    folder: Folder,
    question: Record,
    json: bool,
}

impl<'a> TaskRunner<'a> {
    fn search(&self, task: u32, out: &mut impl Write) -> Outcome<Exit> {
        let (of, question) = (self.asked.shards, self.question.answer().question());
        let start = Record::open(self.folder.start())?.remove(0);
        for shard in
            shards_of(task, self.asked.tasks, of).filter(|&shard| !self.folder.is_done(shard, of))
        {
            let path = self.folder.shard(shard, of);
            let (inquiry, saved) = self.inquiry(&path)?;
            let record = match saved {
                Some(record) => self.go_on(&inquiry, record, &path)?,
                None => {
                    if question == Question::Enumerate {
                        let file = Destination::new(&path.with_extension("jsonl"), true)?;
                        inquiry.records().solutions = Some(SolutionWriter::new(Some(file)));
                    }
                    let run = with_options(inquiry.run(), &self.asked.options);
                    inquiry.ask(question, &run.resume(&start).shard(shard, of), self.json, 0)?
                }
            };
            let is_done = is_finished(&record);
            inquiry.conclude(record, self.json, out)?;
            if !is_done {
                return Ok(Exit::Incomplete);
            }
        }
        Ok(Exit::Answered)
    }

    /// A merge that has had all the shards is never started again.
    fn merge(&self, out: &mut impl Write) -> Outcome<Exit> {
        let path = self.folder.merged();
        let (inquiry, saved) = self.inquiry(&path)?;
        let merged = match saved.filter(|record| record.answer().shards().is_none()) {
            Some(record) if record.answer().reason() == Some(Reason::Round) => record,
            Some(record) => self.go_on(&inquiry, record, &path)?,
            None => merging::join(
                &inquiry,
                None,
                &merging::records_in(&self.folder.shards())?,
                &self.asked.options,
            )?,
        };
        let awaits_round = merged.answer().reason() == Some(Reason::Round);
        let exit = merging::conclude(inquiry, merged, self.json, out)?;
        Ok(if awaits_round { self.hand_over()? } else { exit })
    }

    /// Makes the merged record the start of the next round. A Slurm job submits that round too.
    fn hand_over(&self) -> Result<Exit> {
        let next = self.folder.next_round();
        fs::create_dir_all(next.shards())
            .and_then(|()| fs::rename(self.folder.merged(), next.start()))
            .map_err(|cause| {
                Error::new(format!("cannot write {}: {cause}", next.start().display()))
            })?;
        if self.asked.requeue.as_deref().is_none_or(str::is_empty) {
            say(format_args!("the next round starts from {}", next.start().display()));
            return Ok(Exit::Incomplete);
        }
        let jobs = submit(&next.submit(), &Vec::from_iter(0..self.asked.tasks))?;
        say(format_args!("the next round is submitted as jobs {}", jobs.join(" and ")));
        Ok(Exit::Answered)
    }

    /// An inquiry that saves to `path`, and the record that is there already.
    fn inquiry(&self, path: &Path) -> Result<(Inquiry<'a>, Option<Record>)> {
        let mut outputs = Outputs::default();
        let file = Destination::new(path, true)?;
        let saved = path.exists().then(|| Record::open_through(path, &mut file.reopen()?));
        let saved = saved.transpose()?.and_then(|mut all| all.pop());
        outputs.records.file = Some(file);
        outputs.records.interval = self.asked.checkpoint_every;
        if let Some(saved) = &saved {
            outputs.records.adopt(saved);
        }
        Ok((Inquiry::new(restored(self.catalog, &self.question)?, self.supervisor, outputs), saved))
    }

    fn go_on(&self, inquiry: &Inquiry, record: Record, path: &Path) -> Outcome<Record> {
        go_on(inquiry, record, path, None, &|run| with_options(run, &self.asked.options), self.json)
    }
}

fn vetted(folder: &Folder, asked: &ArrayTask) -> Result<Record> {
    let question = Record::open(folder.question())?.remove(0);
    let of = question.answer().shards().map_or(0, |(_, of)| of);
    ensure!(of == asked.shards, "{} is of {of} shards, not {}", question.origin(), asked.shards);
    ensure!(asked.task < Some(asked.tasks), "tasks are numbered from 0 to {}", asked.tasks - 1);
    Ok(question)
}

fn requeue(job: &str) -> Result<()> {
    say(format_args!("the wall time is nearly up, so job {job} is requeued"));
    let status = Command::new("scontrol").args(["requeue", job]).status();
    let status = status.map_err(|cause| Error::new(format!("cannot run scontrol: {cause}")))?;
    // Slurm ends the job's processes as it requeues it, and scontrol is one of them.
    ensure!(
        status.code().is_none_or(|code| code == 0),
        "job {job} was not requeued; submit it again"
    );
    Ok(())
}
