//! The verb `task`: one task of a job array, which starts or resumes each of its shards in turn.

use std::io::Write;
use std::process::Command;
use std::time::Instant;

use alcuin_core::{Catalog, Error, Question, Record, Result, ensure};

use super::{Folder, Task, shards_of};
use crate::args::with_options;
use crate::files::Destination;
use crate::inquiry::{Inquiry, Outputs};
use crate::outcome::{Exit, Outcome, say};
use crate::records::restored;
use crate::resume::{go_on, is_finished};
use crate::session::Session;
use crate::stream::Stream;

pub(crate) fn task(
    catalog: &Catalog,
    asked: &Task,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let session = Session::begin(Instant::now(), &asked.limits)?;
    let (folder, of) = (Folder(asked.dir.clone()), asked.shards);
    let question = vetted(&folder, asked)?;
    for shard in shards_of(asked.task, asked.tasks, of).filter(|&shard| !folder.is_done(shard, of))
    {
        let (path, mut outputs) = (folder.shard(shard, of), Outputs::default());
        outputs.keeper.file = Some(Destination::new(&path, true)?);
        outputs.keeper.interval = asked.checkpoint_every;
        let settings = |run| with_options(run, &asked.options);
        let inquiry = Inquiry::new(restored(catalog, &question)?, &session, outputs);
        let record = if path.exists() {
            inquiry.keeper().adopt();
            go_on(&inquiry, Record::open(&path)?.remove(0), &path, None, &settings, json)?
        } else {
            let asked = question.answer().question();
            if asked == Question::Enumerate {
                let file = Destination::new(&path.with_extension("jsonl"), true)?;
                inquiry.keeper().stream = Some(Stream::new(Some(file)));
            }
            inquiry.ask(
                asked,
                &settings(inquiry.run()).resume(&question).shard(shard, of),
                json,
                0,
            )?
        };
        let is_done = is_finished(&record);
        inquiry.conclude(record, json, out)?;
        if !is_done {
            asked
                .requeue
                .iter()
                .filter(|_| session.is_warned())
                .try_for_each(|job| requeue(job))?;
            return Ok(Exit::Incomplete);
        }
    }
    Ok(Exit::Answered)
}

fn vetted(folder: &Folder, asked: &Task) -> Result<Record> {
    let question = Record::open(folder.question())?.remove(0);
    let of = question.answer().shards().map_or(0, |(_, of)| of);
    ensure!(of == asked.shards, "{} is of {of} shards, not {}", question.origin(), asked.shards);
    ensure!(asked.task < asked.tasks, "tasks are numbered from 0 to {}", asked.tasks - 1);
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
