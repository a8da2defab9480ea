//! `bitset` and `cells` on a job.

use std::sync::Arc;

use alcuin_bits::Vectors;
use alcuin_core::{AnySolution, Evidence, Job, Problem, Question, Result, Walk};
use serde::{Deserialize, Serialize};

use crate::backtrack::{Engine, Explorer, Report, Sets, learn_weights};
use crate::branching;
use crate::covering::Covering;
use crate::matrix::ExactCover;
use crate::minimise::minimise;
use crate::prices::Prices;
use crate::reduction::Reduction;
use crate::task::{Task, Wanted};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Branching {
    Fewest,
    Weighted,
}

/// A problem, and the way in which its tree is to be searched.
#[derive(Clone)]
pub(super) struct Plan {
    pub(super) task: Task,
    pub(super) engine: Engine,
    /// The inverses of the items' weights, if they have any.
    pub(super) scales: Option<Vec<u32>>,
}

impl Plan {
    /// As the strategy's options say. Classes and certificates are of the problem as it is written.
    pub(super) fn of<P: Covering>(
        problem: &P,
        job: &Job<P>,
        engine: Option<Engine>,
    ) -> Result<Self> {
        let (mut task, options) = (Task::of(&problem.matrix()?)?, job.options());
        job.reserve(Engine::Cells.bytes(&task.problem.incidence), 0)?;
        if options.get("simplify")? && job.up_to().is_empty() && !job.wants_proof() {
            task = task.simplified(&|| job.go_on())?;
        }
        let is_weighted = options.get::<Branching>("branch")? == Branching::Weighted;
        let learn =
            || learn_weights(&task.problem.incidence, options.get("warm-up")?, &|| job.go_on());
        let scales = is_weighted.then(learn).transpose()?;
        Ok(Self {
            engine: engine.unwrap_or(Engine::suiting(&task.problem.incidence)),
            task,
            scales,
        })
    }
}

/// A search that is ready to run. Its covers are in the numbers of its task.
pub(super) struct Backtracking {
    explorer: Explorer,
    problem: Reduction,
    /// With costs: the problem with its options in the order of their prices, and each option's place in that.
    sorted: Option<(Reduction, Vec<u32>)>,
    ceiling: Option<i64>,
}

impl Backtracking {
    /// With an objective, it first finds the least cost. It gives nothing if that answers the question.
    pub(super) fn of<P: Covering>(
        problem: &P,
        job: &mut Job<P>,
        plan: &Plan,
    ) -> Result<Option<Self>> {
        Self::by_rule(problem, job, plan, None)
    }

    /// A rule goes with the engine `cells`, and with a task whose items are the matrix's.
    pub(super) fn by_rule<P: Covering>(
        problem: &P,
        job: &mut Job<P>,
        plan: &Plan,
        rule: Option<Arc<dyn branching::Branching>>,
    ) -> Result<Option<Self>> {
        let Plan { task: Task { problem: reduction, wanted }, engine, scales } = plan;
        let priced =
            (*wanted != Wanted::All).then(|| Prices::of(&reduction.as_written(), &|| job.go_on()));
        let (prices, sorted) = priced.transpose()?.unzip();
        let floor = prices.as_ref().map_or(0, Prices::lower_bound);
        let incidence = &sorted.as_ref().unwrap_or(reduction).incidence;
        let vectors = vectors(job, *engine, engine.bytes(incidence))?;
        let mut search = Self {
            explorer: Explorer::new(incidence, vectors, scales.as_deref(), prices),
            sorted: sorted.map(|sorted| {
                let mut places = vec![0; reduction.incidence.options()];
                (0..sorted.incidence.options() as u32)
                    .for_each(|place| places[sorted.expand(&[place])[0]] = place);
                (sorted, places)
            }),
            problem: reduction.clone(),
            ceiling: if let Wanted::AtMost(cost) = wanted { Some(*cost) } else { None },
        };
        if let Some(rule) = rule {
            let order = search.sorted.as_ref().map_or(reduction, |(sorted, _)| sorted).clone();
            search.explorer.branch_by(branching::on_sets(rule, problem.matrix()?, order));
        }
        if *wanted != Wanted::Cheapest {
            return Ok(Some(search));
        }
        search.ceiling = minimise(floor, &mut |lower, ceiling| {
            job.bound(lower, Evidence::Search);
            search.ceiling = ceiling;
            let first = job.first(|walk: &mut Walk<Vec<u32>>| {
                walk.erased(|walk, eraser| {
                    search.explore(walk, None, &|walk, chosen| {
                        walk.found(|| eraser.erase(chosen.to_vec()))
                    })
                });
            })?;
            let Some(chosen) = first else { return Ok(None) };
            job.witness(search.solution(problem, &chosen)).map(|()| Some(reduction.cost(&chosen)))
        })?;
        match search.ceiling {
            Some(least) => job.bound(least, Evidence::Search),
            None => job.impossible(Evidence::Search),
        }
        Ok((search.ceiling.is_some() && job.question() != Question::Solve).then_some(search))
    }

    pub(super) fn solution<P: Covering>(&self, problem: &P, chosen: &[u32]) -> P::Solution {
        problem.solution(self.problem.expand(chosen))
    }

    pub(super) fn answer<P: Covering>(&self, problem: &P, job: &mut Job<P>) -> Result<()> {
        job.search(|walk| {
            walk.erased(|walk, eraser| {
                self.explore(walk, None, &|walk, chosen| {
                    walk.found(|| eraser.erase(self.solution(problem, chosen)))
                });
            });
        })
    }

    /// Reports the covers that are wanted: all, or those that have some options.
    pub(super) fn explore(
        &self,
        walk: &mut Walk<AnySolution>,
        seed: Option<(&[u32], &mut Option<Sets>)>,
        report: &Report,
    ) {
        let explore = |walk: &mut _, seed, report: &Report| match seed {
            Some(seed) => self.explorer.complete(walk, self.ceiling, seed, report),
            None => self.explorer.explore(walk, self.ceiling, report),
        };
        let Some((sorted, places)) = &self.sorted else { return explore(walk, seed, report) };
        let taken: Vec<_> =
            seed.iter().flat_map(|seed| seed.0).map(|&option| places[option as usize]).collect();
        explore(walk, seed.map(|seed| (&taken[..], seed.1)), &|walk, chosen| {
            if self.ceiling.is_none_or(|most| sorted.cost(chosen) <= most) {
                report(
                    walk,
                    &sorted
                        .expand(chosen)
                        .into_iter()
                        .map(|option| option as u32)
                        .collect::<Vec<_>>(),
                );
            }
        });
    }
}

/// Reserves an engine's memory, and gives its vector level if it has one.
fn vectors<P: Problem>(job: &mut Job<P>, engine: Engine, bytes: u64) -> Result<Option<Vectors>> {
    job.reserve(bytes, bytes)?;
    Ok((engine == Engine::Bitset).then(|| Vectors::of(job)))
}

type TypedReport<'a, S> = dyn Fn(&mut Walk<S>, &[u32]) + Sync + 'a;

/// Reports every cover, whatever it costs, in the order of the plainest tree.
pub(crate) fn search_plainly<P: Problem>(
    matrix: &ExactCover,
    job: &mut Job<P>,
    report: &TypedReport<P::Solution>,
) -> Result<()> {
    let explorer = plain_explorer(matrix, job)?;
    job.search(|walk| {
        walk.erased(|walk, eraser| {
            explorer.explore(walk, None, &|walk, chosen| {
                eraser.restore(walk, |walk| report(walk, chosen))
            });
        });
    })
}

pub(crate) fn first_plainly<P: Problem>(
    matrix: &ExactCover,
    job: &mut Job<P>,
) -> Result<Option<Vec<u32>>> {
    let explorer = plain_explorer(matrix, job)?;
    job.first(|walk: &mut Walk<Vec<u32>>| {
        walk.erased(|walk, eraser| {
            explorer
                .explore(walk, None, &|walk, chosen| walk.found(|| eraser.erase(chosen.to_vec())))
        });
    })
}

fn plain_explorer<P: Problem>(matrix: &ExactCover, job: &mut Job<P>) -> Result<Explorer> {
    let engine = Engine::suiting(&matrix.incidence);
    let vectors = vectors(job, engine, engine.bytes(&matrix.incidence))?;
    Ok(Explorer::new(&matrix.incidence, vectors, None, None))
}
