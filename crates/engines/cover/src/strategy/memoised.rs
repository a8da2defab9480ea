//! `memo` on a job.

use alcuin_core::{AnySolution, BigUint, Evidence, Job, Question, Result, Walk};

use super::certified::{certify, refuse_uncertifiable};
use crate::certificate::Guide;
use crate::covering::Covering;
use crate::memo::{Forest, Goal, Memo, memo};
use crate::task::{Task, Wanted};

/// A range of ranks is listed as so many ranges.
const RANGES: u32 = 16;

pub(super) fn from_the_start<P: Covering>(problem: &P, job: &mut Job<P>) -> Result<()> {
    let task = Task::of(&problem.matrix()?)?;
    // A certificate is of the problem as it is written.
    let task = if job.wants_proof() { task } else { task.simplified(&|| job.go_on())? };
    let forest = Forest::best(&task.problem.incidence, task.ceiling(), false, &|| job.go_on())?;
    job.reserve(forest.plan_bytes(), 0)?;
    let memo = memo(&task.problem.incidence, &forest, task.ceiling(), job.spare_bytes());
    answer(problem, job, &task, &forest, &*memo)
}

pub(super) fn answer<P: Covering>(
    problem: &P,
    job: &mut Job<P>,
    task: &Task,
    forest: &Forest,
    memo: &dyn Memo,
) -> Result<()> {
    refuse_uncertifiable(problem, job)?;
    let ending = answer_uncounted(problem, job, task, memo);
    job.add_steps(memo.steps_and_hits()[0]);
    ending.and_then(|()| certify(job, task, &Guide::Forest(forest)))
}

fn answer_uncounted<P: Covering>(
    problem: &P,
    job: &mut Job<P>,
    task: &Task,
    memo: &dyn Memo,
) -> Result<()> {
    let (question, is_priced) = (job.question(), task.wanted == Wanted::Cheapest);
    let solution = |goal, rank: &BigUint, go_on: &dyn Fn() -> Result<()>| {
        Ok(problem.solution(task.problem.expand(&memo.cover(goal, rank, go_on)?)))
    };
    // Classes are sifted from a list.
    let question = if job.up_to().is_empty() { question } else { Question::Enumerate };
    if question == Question::Count && !is_priced {
        job.total(|walk| walk.erased_total(|walk, _| memo.count(walk)))?;
    }
    let goal = if is_priced || question.lists() { Goal::All } else { Goal::Any };
    let Some(value) = memo.value(goal, u64::MAX, &|| job.go_on())? else { return Ok(()) };
    let population = BigUint::from(&value.ways);
    if !value.ways.is_zero() && (is_priced || question == Question::Count) {
        job.witness(solution(goal, &BigUint::ZERO, &|| job.go_on())?)?;
        job.bound(value.least + task.problem.forced_cost, Evidence::Search);
    }
    match question {
        Question::Count if is_priced => job.total(|walk| walk.count(&population)),
        Question::Count => Ok(()),
        Question::Sample => job.sample(&population, |rank, go_on| solution(goal, rank, go_on)),
        _ => job.search(|walk| {
            walk.erased(|walk, eraser| {
                let solution = |rank: &BigUint, go_on: &dyn Fn() -> Result<()>| {
                    Ok(eraser.erase(solution(goal, rank, go_on)?))
                };
                list(walk, &population, &solution);
            });
        }),
    }
}

type OfRank<'a> = dyn Fn(&BigUint, &dyn Fn() -> Result<()>) -> Result<AnySolution> + 'a;

/// The tree is that of the ranks' digits, the highest first.
fn list(walk: &mut Walk<AnySolution>, population: &BigUint, solution: &OfRank) {
    let digits = population.bits().div_ceil(RANGES.ilog2().into()).max(1) as usize;
    // The first rank of the range in hand, and each level's digit.
    let (mut first, mut levels, mut digit) = (BigUint::ZERO, Vec::new(), 0);
    loop {
        let size = BigUint::from(RANGES).pow((digits - 1 - levels.len()) as u32);
        let rank = &first + &size * digit;
        if digit == RANGES || rank >= *population {
            let Some((branch, above)) = levels.pop() else { return };
            walk.leave(branch);
            (first, digit) = (first - size * RANGES * above, above + 1);
            continue;
        }
        match walk.enter() {
            Some(branch) if levels.len() + 1 < digits => {
                levels.push((branch, digit));
                (first, digit) = (rank, 0);
                continue;
            }
            Some(branch) => {
                walk.work(|go_on| solution(&rank, go_on))
                    .into_iter()
                    .for_each(|found| walk.found(|| found));
                walk.leave(branch);
            }
            None => {}
        }
        digit += 1;
    }
}
