//! The strategies on a job, and the choice among them.

use alcuin_bits::Vectors;
use alcuin_core::{Choice, Job, Problem, Question, Result, Trials, Walk};
use alcuin_cover::Covering;
use alcuin_sat::Trial;

use crate::assignment::Assignment;
use crate::cover::Lowering;
use crate::domains::{Program, Searcher, compile};
use crate::encoding;
use crate::model::Model;
use crate::presolve::{Form, presolve};

/// A unit of work is about three nanoseconds. A search of less than this is not worth a second look.
const SHORT: f64 = 3e6;
const FIRST_LOOK: u64 = 200_000;
const LONGEST_LOOK: f64 = 3e7;
/// Beyond this, a search that visits each solution is no use.
const HOPELESS: f64 = 1e11;
const MOST_CONFLICTS: f64 = 1e5;

fn program(model: &Model) -> Result<Program> {
    Ok(compile(presolve(model, Form::Whole)?, &model.statement.search))
}

fn explore<S>(
    model: &Model,
    program: &Program,
    vectors: Vectors,
    walk: &mut Walk<S>,
    solution: fn(Assignment) -> S,
) {
    let Some(mut searcher) = Searcher::new(program) else { return };
    walk.erased(|walk, eraser| {
        let completion = |value: &dyn Fn(usize) -> i64| {
            program.network.completion(model.statement.domains.len(), value)
        };
        searcher.explore(walk, vectors, &|value| {
            eraser.erase(solution(Assignment::of_all(model, completion(value))))
        });
    });
}

pub(crate) fn domains(model: &Model, job: &mut Job<Model>) -> Result<()> {
    let vectors = Vectors::of(job);
    job.optimise(|job, bound| {
        let model = &model.bounded(bound);
        let program = program(model)?;
        job.search(|walk| explore(model, &program, vectors, walk, |solution| solution))
    })
}

pub(crate) fn cover(model: &Model, job: &mut Job<Model>) -> Result<()> {
    job.optimise(|job, bound| {
        let model = &model.bounded(bound);
        match job.is_deciding() {
            true => model.matrix()?.search(job, |options| model.solution(options.to_vec())),
            false => alcuin_cover::answer(model, job),
        }
    })
}

/// Dives estimate the trees of `domains` and `cover`. Clause learning gets a turn only where both are long.
pub(crate) fn choose(model: &Model, trials: &Trials) -> Result<Choice<Model>> {
    let (program, go_on, question) = (program(model)?, &|| trials.go_on(), trials.question());
    if trials.wants_proof() && model.objective().is_none() {
        return Ok(Choice::of("sat"));
    }
    let (Some(mut searcher), None) = (Searcher::new(&program), model.objective()) else {
        return Ok(Choice::of("domains"));
    };
    let [work, _] = searcher.estimate(FIRST_LOOK, go_on)?;
    if work < SHORT {
        return Ok(Choice::of("domains"));
    }
    let look = (work / 100.0).min(LONGEST_LOOK);
    let [work, solutions] = searcher.estimate(FIRST_LOOK + look as u64, go_on)?;
    let is_dense = solutions > work / 1e5;
    if is_dense && matches!(question, Question::Solve | Question::Enumerate) {
        return Ok(Choice::of("domains"));
    }
    let cover = Lowering::is_within(model, (work / 100.0).min(2e7) as u64)
        .then(|| model.matrix()?.work(look as u64, trials))
        .transpose()?;
    let least = cover.map_or(work, |cover| cover.min(work));
    if least > HOPELESS && !(question == Question::Solve && trials.needs_tree_search()) {
        let (clauses, encoded) = Trial::new(|cnf| encoding::encode(model, cnf));
        if encoded.is_ok() && !is_dense {
            let (models, is_complete) = clauses.models(1, MOST_CONFLICTS as u64, go_on)?;
            if is_complete || question == Question::Solve && !models.is_empty() {
                return Ok(Choice::of("sat"));
            }
        }
    }
    // Where solutions are too many to visit, only `cover` has a way round.
    Ok(Choice::of(if cover.is_some_and(|cover| cover < work || is_dense && work > HOPELESS) {
        "cover"
    } else {
        "domains"
    }))
}
