//! Turns the winner of the [trials](crate::portfolio) into a strategy with a head start.

use alcuin_core::{Choice, Evidence, Job, Question, Result, Trials};

use super::{backtracking, memoised};
use crate::backtrack::Engine;
use crate::covering::Covering;
use crate::portfolio::{Method, Settled, Winner, race};
use crate::task::{Task, Wanted};

pub(super) fn choose<P: Covering>(problem: &P, trials: &Trials) -> Result<Choice<P>> {
    let task = Task::of(&problem.matrix()?);
    if trials.wants_proof() && task.wanted == Wanted::All {
        return Ok(Choice::of("sat"));
    }
    let Winner { method, task, is_simplified, settled } = race(task, trials)?;
    let engine = Engine::suiting(&task.problem.incidence);
    let choice = match &method {
        Method::Backtrack(scales) => Choice::of(engine.name())
            .option("branch", if scales.is_some() { "weighted" } else { "fewest" })
            .option("simplify", is_simplified),
        Method::Memo(_) => Choice::of("memo"),
        Method::Sat => Choice::of("sat"),
    };
    let is_answer =
        matches!(trials.question(), Question::Solve | Question::Count) && trials.up_to().is_empty();
    Ok(match (settled, method) {
        (Some(settled), _) if is_answer && !trials.needs_tree_search() => {
            choice.head_start(move |problem, job| report(problem, job, &task, &settled))
        }
        (_, Method::Backtrack(scales)) => choice.head_start(move |problem, job| {
            backtracking::search(problem, job, engine, task.clone(), scales.as_deref())
        }),
        (_, Method::Memo(memo)) => {
            choice.head_start(move |problem, job| memoised::answer(problem, job, &task, &*memo))
        }
        (_, Method::Sat) => choice,
    })
}

fn report<P: Covering>(
    problem: &P,
    job: &mut Job<P>,
    task: &Task,
    settled: &Settled,
) -> Result<()> {
    job.add_steps(settled.steps);
    match &settled.first {
        Some(chosen) => job.witness(problem.solution(task.problem.expand(chosen)))?,
        None => job.impossible(Evidence::Search),
    }
    if job.question() == Question::Count {
        job.count(settled.covers, Evidence::Search);
    }
    Ok(())
}
