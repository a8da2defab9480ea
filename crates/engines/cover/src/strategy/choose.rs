//! Turns the winner of the [trials](crate::portfolio) into a strategy with a head start.

use std::sync::Mutex;

use alcuin_bits::Vectors;
use alcuin_core::{Choice, Evidence, Job, Question, Result, Trials};

use super::backtracking::Plan;
use super::{memoised, trees};
use crate::backtrack::Engine;
use crate::covering::Covering;
use crate::portfolio::{Method, Settled, Winner, race};
use crate::task::{Task, Wanted};

pub(super) fn choose<P: Covering>(problem: &P, trials: &Trials) -> Result<Choice<P>> {
    let task = Task::of(&problem.matrix()?)?;
    if !trials.up_to().is_empty() {
        return Ok(Choice::of("orbits"));
    } else if trials.wants_proof()
        && task.wanted == Wanted::All
        && trials.question() != Question::Count
    {
        return Ok(Choice::of("sat"));
    }
    let Winner { method, task, is_simplified, settled } = race(task, trials)?;
    let engine = Engine::suiting(&task.problem.incidence);
    let backtracking = |name, scales: &Option<_>| {
        Choice::of(name)
            .option("branch", if scales.is_some() { "weighted" } else { "fewest" })
            .option("simplify", is_simplified)
    };
    let choice = match &method {
        Method::Backtrack(scales) => backtracking(engine.name(), scales),
        Method::Orbits(scales, _) => backtracking("orbits", scales),
        Method::Memo(..) => Choice::of("memo"),
        Method::Sat => Choice::of("sat"),
    };
    let is_answer =
        !trials.question().lists() && !trials.needs_tree_search() && !trials.wants_proof();
    let is_vectorised =
        engine == Engine::Bitset && matches!(method, Method::Backtrack(_) | Method::Orbits(..));
    Ok(match (settled, method) {
        (Some(settled), _) if is_answer => choice.head_start(move |problem, job| {
            if is_vectorised {
                Vectors::of(job);
            }
            report(problem, job, &task, &settled)
        }),
        (_, Method::Backtrack(scales)) => {
            let plan = Plan { task, engine, scales };
            choice.head_start(move |problem, job| trees::plainly(problem, job, &plan))
        }
        (_, Method::Orbits(scales, seeds)) => {
            let (plan, seeds) = (Plan { task, engine, scales }, Mutex::new(Some(*seeds)));
            choice.head_start(move |problem, job| {
                trees::merging(problem, job, &plan, seeds.lock().ok().and_then(|mut it| it.take()))
            })
        }
        (_, Method::Memo(forest, memo)) => choice
            .head_start(move |problem, job| memoised::answer(problem, job, &task, &forest, &*memo)),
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
        job.count(settled.covers.clone(), Evidence::Search);
    }
    Ok(())
}
