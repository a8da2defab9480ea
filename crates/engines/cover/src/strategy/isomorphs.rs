//! The search with isomorphic nodes merged, on a job: for a plain count, or for classes.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use alcuin_core::{
    AnySolution, BigUint, Error, Evidence, Fact, Job, Question, Result, Tally, Walk,
};
use serde::{Deserialize, Serialize};

use super::backtracking::{Backtracking, Plan};
use crate::covering::Covering;
use crate::orbits::{Classes, Merging, Seeds, Symmetry};
use crate::task::Task;

/// The covers below the seeds, by their weights; and the classes, by their numbers of automorphisms.
#[derive(Default, Serialize, Deserialize)]
struct Ledger {
    weight: BigUint,
    classes: BTreeMap<String, u64>,
}

impl Tally for Ledger {
    fn merge(&mut self, other: Self) {
        self.weight += other.weight;
        other
            .classes
            .into_iter()
            .for_each(|(order, classes)| *self.classes.entry(order).or_default() += classes);
    }
}

/// Counts the covers, or finds one. `begun` is what trials have grown of the seeds.
pub(super) fn covers<P: Covering>(
    problem: &P,
    job: &mut Job<P>,
    task: &Task,
    search: &Backtracking,
    begun: Option<Seeds>,
) -> Result<Seeds> {
    let (incidence, go_on) = (&task.problem.incidence, &job.limits());
    let begin = || {
        Seeds::begin(
            incidence,
            &Symmetry::of(incidence, go_on)?.into(),
            Merging::Subproblems,
            go_on,
        )
    };
    let seeds = grown(begun.map_or_else(begin, Ok)?, job)?;
    let completion = Completion {
        search,
        seeds: &seeds,
        classes: None,
        is_solve: job.question() == Question::Solve,
    };
    job.classify(
        |walk| completion.tally(problem, walk),
        |ledger, _, job| {
            if job.question() == Question::Count {
                job.count(ledger.weight / &seeds.unit, Evidence::Search);
            }
            Ok(())
        },
    )?;
    Ok(seeds)
}

/// Counts or lists one cover of each class.
pub(super) fn classes<P: Covering>(problem: &P, job: &mut Job<P>, plan: &Plan) -> Result<()> {
    let (incidence, go_on) = (&plan.task.problem.incidence, &job.limits());
    let symmetry = Arc::new(Symmetry::given(incidence, &problem.symmetries(job.up_to())?, go_on)?);
    job.fact("group", symmetry.order.clone());
    let Some(search) = &Backtracking::of(problem, job, plan)? else { return Ok(()) };
    let seeds = grown(Seeds::begin(incidence, &symmetry, Merging::PartialCovers, go_on)?, job)?;
    let classes = Some(Classes::new(&symmetry, &seeds, job.spare_bytes()));
    let completion = Completion { search, seeds: &seeds, classes, is_solve: false };
    job.classify(
        |walk| completion.tally(problem, walk),
        |ledger, is_whole, job| {
            if is_whole || job.question() == Question::Count {
                let (members, classes) =
                    ledger.balance(&symmetry.order, is_whole.then_some(&seeds.unit))?;
                job.labelled(members);
                job.fact("automorphisms", classes);
            }
            Ok(())
        },
    )
}

fn grown<P: Covering>(mut seeds: Seeds, job: &mut Job<P>) -> Result<Seeds> {
    seeds.grow(u64::MAX, &|tasks, each| job.map(0..tasks, each).map(drop), &job.limits())?;
    job.add_steps(seeds.steps);
    Ok(seeds)
}

impl Ledger {
    /// The members of all the classes, and the classes by their automorphisms. Given the weight of the root,
    /// the members, from the stabilisers, must be as many as the covers, from the seeds' weights.
    fn balance(self, group: &BigUint, unit: Option<&BigUint>) -> Result<(BigUint, Fact)> {
        let classes = self
            .classes
            .iter()
            .filter_map(|(order, &classes)| Some((order.parse().ok()?, classes)));
        let classes: BTreeMap<BigUint, u64> =
            classes.filter(|(order, _)| *order != BigUint::ZERO).collect();
        let members: BigUint =
            classes.iter().map(|(order, &classes)| group / order * classes).sum();
        match unit {
            Some(unit) if &members * unit != self.weight => Err(Error::fault(format!(
                "its classes have {members} members, but it counts {} covers",
                self.weight / unit
            ))),
            _ => Ok((members, Fact::map(classes))),
        }
    }
}

struct Completion<'a> {
    search: &'a Backtracking,
    seeds: &'a Seeds,
    classes: Option<Classes<'a>>,
    is_solve: bool,
}

impl Completion<'_> {
    fn tally<P: Covering>(&self, problem: &P, walk: &mut Walk<P::Solution, Ledger>) {
        let mut ledger = Ledger::default();
        walk.erased(|walk, eraser| {
            ledger = self.explore(walk, &|chosen, automorphisms| {
                eraser.erase(
                    automorphisms
                        .into_iter()
                        .fold(self.search.solution(problem, chosen), P::with_automorphisms),
                )
            });
        });
        walk.add(ledger);
    }

    /// The root's children are the seeds.
    fn explore(
        &self,
        walk: &mut Walk<AnySolution>,
        solution: &dyn Fn(&[u32], Option<&BigUint>) -> AnySolution,
    ) -> Ledger {
        let (ledger, mut sets) = (RefCell::new(Ledger::default()), None);
        for (seed, weight) in self.seeds.iter() {
            let Some(branch) = walk.enter() else { continue };
            // What the walk counts is a lower bound. A cover may be below many seeds that share its weight.
            let (covers, is_shown) =
                (Cell::new(0_u64), self.is_solve || *weight >= self.seeds.unit);
            self.search.explore(walk, Some((seed, &mut sets)), &|walk, chosen| {
                if !walk.is_counting() {
                    return;
                }
                covers.set(covers.get() + 1);
                if let Some(classes) = &self.classes {
                    if let Some(Some(class)) =
                        walk.prepare(|go_on| classes.counted_at(seed, chosen, go_on))
                    {
                        *ledger
                            .borrow_mut()
                            .classes
                            .entry(class.automorphisms.to_string())
                            .or_default() += 1;
                        walk.found(|| solution(&class.canonical, Some(&class.automorphisms)));
                    }
                } else if is_shown {
                    walk.found(|| solution(chosen, None));
                }
            });
            ledger.borrow_mut().weight += weight * covers.get();
            walk.leave(branch);
        }
        ledger.into_inner()
    }
}
