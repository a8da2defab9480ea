//! Turns the winner of the [trials](crate::portfolio) into a strategy with a head start.

use std::sync::Mutex;

use alcuin_bits::Vectors;
use alcuin_core::{Choice, Error, Evidence, Job, Question, Result, Trials};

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
    let winner = race(task, trials)?;
    let backtracking = |name, scales: &Option<_>| {
        Choice::of(name)
            .option("branch", if scales.is_some() { "weighted" } else { "fewest" })
            .option("simplify", winner.is_simplified)
    };
    let choice = match &winner.method {
        Method::Backtrack(scales) => {
            backtracking(Engine::suiting(&winner.task.problem.incidence).name(), scales)
        }
        Method::Orbits(scales, _) => backtracking("orbits", scales),
        Method::Memo(..) => Choice::of("memo"),
        Method::Sat if !is_answered(&winner, trials) => return Ok(Choice::of("sat")),
        Method::Sat => Choice::of("sat"),
    };
    let (is_answered, winner) = (is_answered(&winner, trials), Mutex::new(Some(winner)));
    Ok(choice.head_start(move |problem, job| {
        let winner = winner.lock().ok().and_then(|mut winner| winner.take());
        go_on(problem, job, winner.ok_or_else(|| Error::fault("it is started twice"))?, is_answered)
    }))
}

/// Answers a job's question by whichever method of `exact-cover` wins its trials. It is for a strategy that is one
/// of several, and that lowers its problem to a cover. Classes are sifted from a list.
pub fn answer<P: Covering>(problem: &P, job: &mut Job<P>) -> Result<()> {
    let (matrix, trials) = (problem.matrix()?, job.trials());
    if !job.up_to().is_empty() || job.wants_proof() {
        return matrix.search(job, |options| problem.solution(options.to_vec()));
    }
    let winner = race(Task::of(&matrix)?, &trials)?;
    let is_answered = is_answered(&winner, &trials);
    go_on(problem, job, winner, is_answered)
}

fn is_answered(winner: &Winner, trials: &Trials) -> bool {
    winner.settled.is_some()
        && !trials.question().lists()
        && !trials.needs_tree_search()
        && !trials.wants_proof()
}

fn go_on<P: Covering>(
    problem: &P,
    job: &mut Job<P>,
    Winner { method, task, settled, .. }: Winner,
    is_answered: bool,
) -> Result<()> {
    let engine = Engine::suiting(&task.problem.incidence);
    match (settled, method) {
        (Some(settled), method) if is_answered => {
            if engine == Engine::Bitset && !matches!(method, Method::Sat) {
                Vectors::of(job);
            }
            report(problem, job, &task, &settled)
        }
        (_, Method::Backtrack(scales)) => {
            trees::plainly(problem, job, &Plan { task, engine, scales })
        }
        (_, Method::Orbits(scales, seeds)) => {
            trees::merging(problem, job, &Plan { task, engine, scales }, Some(*seeds))
        }
        (_, Method::Memo(forest, memo)) => memoised::answer(problem, job, &task, &forest, &*memo),
        (_, Method::Sat) => trees::plainly(problem, job, &Plan { task, engine, scales: None }),
    }
}

fn report<P: Covering>(
    problem: &P,
    job: &mut Job<P>,
    task: &Task,
    settled: &Settled,
) -> Result<()> {
    job.add_steps(settled.steps);
    let mut solutions =
        settled.specimens.iter().map(|it| problem.solution(task.problem.expand(it)));
    match solutions.next() {
        Some(first) => job.witness(first)?,
        None => job.impossible(Evidence::Search),
    }
    solutions
        .try_for_each(|solution| problem.check(&solution))
        .map_err(|rule| Error::fault(format!("its solution is wrong: {rule}")))?;
    if job.question() == Question::Count {
        job.count(settled.covers.clone(), Evidence::Search);
    }
    Ok(())
}
