//! `bitset` and `cells` on a job.

use alcuin_bits::Vectors;
use alcuin_core::{Evidence, Job, Problem, Question, Result, Walk};
use serde::{Deserialize, Serialize};

use crate::backtrack::{Engine, Explorer, learn_weights};
use crate::covering::Covering;
use crate::matrix::ExactCover;
use crate::minimise::minimise;
use crate::prices::Prices;
use crate::task::{Task, Wanted};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Branching {
    Fewest,
    Weighted,
}

pub(super) fn backtrack<P: Covering>(problem: &P, job: &mut Job<P>, engine: Engine) -> Result<()> {
    let (mut task, options) = (Task::of(&problem.matrix()?), job.options());
    job.reserve(Engine::Cells.bytes(&task.problem.incidence), 0)?;
    if options.get("simplify")? {
        task = task.simplified(&|| job.go_on())?;
    }
    let is_weighted = options.get::<Branching>("branch")? == Branching::Weighted;
    let learn = || learn_weights(&task.problem.incidence, options.get("warm-up")?, &|| job.go_on());
    let scales = is_weighted.then(learn).transpose()?;
    search(problem, job, engine, task, scales.as_deref())
}

pub(super) fn search<P: Covering>(
    problem: &P,
    job: &mut Job<P>,
    engine: Engine,
    Task { problem: mut reduction, wanted }: Task,
    scales: Option<&[u32]>,
) -> Result<()> {
    let (mut prices, mut floor) = (None, 0);
    if wanted != Wanted::All {
        let (found, sorted) = Prices::of(&reduction, &|| job.go_on())?;
        (floor, prices, reduction) = (found.lower_bound(), Some(found), sorted);
    }
    let vectors = vectors(job, engine, engine.bytes(&reduction.incidence))?;
    let explorer = Explorer::new(&reduction.incidence, vectors, scales, prices);
    let is_within = |chosen: &[u32], ceiling: Option<i64>| {
        ceiling.is_none_or(|most| reduction.cost(chosen) <= most)
    };
    let solution = |chosen: &[u32]| problem.solution(reduction.expand(chosen));
    let ceiling = match wanted {
        Wanted::All => None,
        Wanted::AtMost(cost) => Some(cost),
        Wanted::Cheapest => {
            let least = minimise(floor, &mut |lower, ceiling| {
                job.bound(lower, Evidence::Search);
                let first = job.first(|walk: &mut Walk<Vec<u32>>| {
                    walk.erased(|walk, eraser| {
                        explorer.explore(walk, ceiling, &|walk, chosen| {
                            if is_within(chosen, ceiling) {
                                walk.found(|| eraser.erase(chosen.to_vec()));
                            }
                        });
                    });
                })?;
                first
                    .map(|chosen| job.witness(solution(&chosen)).map(|()| reduction.cost(&chosen)))
                    .transpose()
            })?;
            match least {
                Some(least) => job.bound(least, Evidence::Search),
                None => job.impossible(Evidence::Search),
            }
            if least.is_none() || job.question() == Question::Solve {
                return Ok(());
            }
            least
        }
    };
    job.search(|walk| {
        walk.erased(|walk, eraser| {
            explorer.explore(walk, ceiling, &|walk, chosen| {
                if is_within(chosen, ceiling) {
                    walk.found(|| eraser.erase(solution(chosen)));
                }
            });
        });
    })
}

/// Reserves an engine's memory, and gives its vector level if it has one.
fn vectors<P: Problem>(job: &mut Job<P>, engine: Engine, bytes: u64) -> Result<Option<Vectors>> {
    job.reserve(bytes, bytes)?;
    Ok((engine == Engine::Bitset).then(|| Vectors::of(job)))
}

/// Reports every cover, whatever it costs, in the order of the plainest tree.
pub(crate) fn search_plainly<P: Problem>(
    matrix: &ExactCover,
    job: &mut Job<P>,
    report: &(dyn Fn(&mut Walk<P::Solution>, &[u32]) + Sync),
) -> Result<()> {
    let engine = Engine::suiting(&matrix.incidence);
    let vectors = vectors(job, engine, engine.bytes(&matrix.incidence))?;
    let explorer = Explorer::new(&matrix.incidence, vectors, None, None);
    job.search(|walk| {
        walk.erased(|walk, eraser| {
            explorer.explore(walk, None, &|walk, chosen| {
                eraser.restore(walk, |walk| report(walk, chosen))
            });
        });
    })
}
