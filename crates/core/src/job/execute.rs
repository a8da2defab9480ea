//! One run of one strategy, from its first checkpoint to its answer.

use super::context::Context;
use super::estimate::estimated;
use super::raw::{RawJob, SolutionSink, two_searches};
use crate::driver::Journal;
use crate::ensure;
use crate::erased::Solution;
use crate::error::{Error, Result};
use crate::record::{Answer, Usage};
use crate::settings::Work;
use crate::terms::{Question, Reason, Status};

/// A strategy's function. It takes the job to wrap it in its typed shell, and gives it back.
pub(crate) type Body =
    dyn for<'a> Fn(Box<RawJob<'a>>) -> (Box<RawJob<'a>>, Result<()>) + Send + Sync;

/// Runs a strategy from where `journal` left it.
pub(crate) fn execute(
    context: &Context,
    body: &Body,
    journal: Journal,
    sink: Option<SolutionSink>,
) -> Result<Answer<Solution>> {
    let sink = sink.map(|SolutionSink { line, take }| SolutionSink { line, take });
    let mut job = Box::new(RawJob::new(context, journal, sink)?);
    let work = (context.strategy.work)(context.problem, job.question);
    let is_indivisible = work == Work::Indivisible
        || work == Work::Table && context.run.record_file.is_none()
        || job.question == Question::Sample;
    if is_indivisible || work == Work::Table {
        context.refuse_division(&job.driver.journal, !is_indivisible)?;
    }
    // A run that is killed before its first interval has passed can be resumed too.
    if context.earlier.is_none() || context.run.shard.is_some() {
        context.checkpoint(job.claims.copy(context.problem)?, &job.driver.journal, job.usage())?;
    }
    job.driver.journal.is_indivisible = is_indivisible;
    let (job, ending) = body(job);
    let stop = match ending {
        Ok(()) if job.has_lost_count => return Err(context.blame(two_searches())),
        Ok(()) => None,
        Err(error) => Some(error.reason().ok_or_else(|| context.blame(error))?),
    };
    conclude(*job, stop)
}

fn conclude(job: RawJob, stop: Option<Reason>) -> Result<Answer<Solution>> {
    let usage = job.usage();
    let RawJob { context, claims, driver, proof, probed, question, .. } = job;
    let mut journal = driver.journal;
    let mut stop = stop.or(journal.stop.as_ref().and_then(Error::reason));
    if stop.is_none() {
        ensure!(
            journal.opened >= journal.pending.searches.len(),
            "the strategy {} no longer makes the searches that were saved",
            context.strategy.name
        );
        let status = claims.verdict(question, None).map_err(|error| context.blame(error))?.status;
        let is_divided = journal.shards.is_some() || context.asked == Question::Estimate;
        // A strategy that searches may yet see at once that there is nothing to find.
        if is_divided && journal.opened == 0 && status != Status::Impossible {
            context.refuse_division(&journal, false)?;
        }
        stop = journal.shards.is_some().then_some(Reason::Shard);
    }
    if stop == Some(Reason::Shard) {
        journal.sign();
    }
    let answer = context.compose(claims, stop, &journal, Usage { proof, ..usage })?;
    Ok(if context.asked == Question::Estimate { estimated(answer, probed) } else { answer })
}
