//! The strategies on a job, and the choice among them.

use alcuin_bits::Vectors;
use alcuin_core::{Choice, Describe, Error, Job, Problem, Question, Result, Trials};
use alcuin_cover::Covering;
use alcuin_sat::Trial;

use crate::assignment::Assignment;
use crate::cover::Lowering;
use crate::domains::{Branching, Compiled, Estimate};
use crate::encoding;
use crate::model::Model;
use crate::optimum::Descent;

/// Work is in about nanoseconds, and the exact cover engine has a unit of so many.
const COVER_UNIT: f64 = 5.0;
const LONGEST_LOOK: f64 = 1e8;
/// Beyond this, a search that visits each solution is no use.
const HOPELESS: f64 = 3e11;
/// The work for each solution, where they are dense and very dense.
const DENSE: f64 = 3e5;
const VERY_DENSE: f64 = 1e3;
const MOST_CONFLICTS: f64 = 1e5;

pub(crate) fn domains(
    model: &Model,
    job: &mut Job<Model>,
    rule: Option<&dyn Branching>,
) -> Result<()> {
    let how = (Vectors::of(job), rule);
    let mut descent =
        model.statement.objective.map(|objective| Descent::new(model, objective, how));
    job.optimise(|job, bound| {
        if let Some(descent) = &mut descent
            && job.is_deciding()
        {
            return descent.decide(job, bound);
        }
        let model = &model.bounded(bound);
        let compiled = match rule {
            Some(_) => &Compiled::annotated(model, &job.limits())?,
            None => &Compiled::tuned(model, &job.trials())?.0,
        };
        search(model, job, compiled, how)
    })
}

pub(crate) fn search(
    model: &Model,
    job: &mut Job<Model>,
    compiled: &Compiled,
    how: (Vectors, Option<&dyn Branching>),
) -> Result<()> {
    job.search(|walk| {
        let Some(mut searcher) = compiled.searcher(model, how) else { return };
        walk.erased(|walk, eraser| {
            searcher.explore(walk, &|leaf| {
                eraser.erase(Assignment::of_all(
                    model,
                    leaf.completion(model.statement.domains.len()),
                ))
            });
        });
    })
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for alcuin_core::Describe<crate::model::Model> {}
}

/// Adds branching rules of one's own to the description of `model`.
pub trait DomainBranching: sealed::Sealed {
    /// Adds a strategy that is `domains` with this rule, and with every inference that it has. The values are tried in ascending order.
    #[must_use]
    fn branching(self, name: impl AsRef<str>, about: impl AsRef<str>, rule: impl Branching)
    -> Self;
}

impl DomainBranching for Describe<Model> {
    fn branching(
        self,
        name: impl AsRef<str>,
        about: impl AsRef<str>,
        rule: impl Branching,
    ) -> Self {
        self.strategy(name, about, move |model, job| domains(model, job, Some(&rule)))
    }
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

/// Samples estimate the trees of `domains` and `cover`. Clause learning gets a turn only where both are long.
pub(crate) fn choose(model: &Model, trials: &Trials) -> Result<Choice<Model>> {
    let (go_on, question) = (&|| trials.go_on(), trials.question());
    if trials.wants_proof() {
        return Ok(Choice::of("sat"));
    } else if model.objective().is_some() {
        return Ok(Choice::of("domains"));
    }
    let (compiled, estimate) = Compiled::tuned(model, trials)?;
    let Estimate { work, solutions } = *estimate;
    let is_dense = solutions > work / DENSE;
    if estimate.is_short() || is_dense && matches!(question, Question::Solve | Question::Enumerate)
    {
        return Ok(Choice::of("domains"));
    }
    let look = (work / 100.0).min(LONGEST_LOOK) / COVER_UNIT;
    // Chains of new variables propagate weakly, so that dives die early and make the tree seem small.
    let most_variables =
        if is_dense && work > HOPELESS { usize::MAX } else { compiled.variables() * 5 / 4 };
    let cover = Lowering::is_within(model, look as u64, most_variables)
        .then(|| Ok::<_, Error>(COVER_UNIT * model.matrix()?.work(look as u64, trials)?))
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
    // Where solutions are dense, `cover` may remember or merge subproblems, which its estimate does not know.
    // Where they are too many to visit, that is the only way.
    let allowance = match is_dense {
        true if work > HOPELESS => f64::INFINITY,
        true if solutions > work / VERY_DENSE => 2.0,
        _ => 1.0,
    };
    Ok(Choice::of(if cover.is_some_and(|cover| cover < allowance * work) {
        "cover"
    } else {
        "domains"
    }))
}
