//! Which search a strategy that backtracks makes of a question.

use alcuin_core::{Job, Result};

use super::backtracking::{Backtracking, Plan};
use super::certified::{certify, refuse_uncertifiable};
use super::isomorphs;
use crate::certificate::Guide;
use crate::covering::Covering;
use crate::orbits::Seeds;

/// `bitset` and `cells`. They merge isomorphic nodes only to find classes.
pub(super) fn plainly<P: Covering>(problem: &P, job: &mut Job<P>, plan: &Plan) -> Result<()> {
    refuse_uncertifiable(problem, job)?;
    if !job.up_to().is_empty() {
        return isomorphs::classes(problem, job, plan);
    } else if let Some(search) = Backtracking::of(problem, job, plan)? {
        search.answer(problem, job)?;
    }
    certify(job, &plan.task, &Guide::Fewest(plan.scales.as_deref()))
}

/// `orbits`. `begun` is what trials have grown of its seeds.
pub(super) fn merging<P: Covering>(
    problem: &P,
    job: &mut Job<P>,
    plan: &Plan,
    begun: Option<Seeds>,
) -> Result<()> {
    // Merged subproblems have lost their covers, which a list needs. Orbits of options have no graph.
    if !job.up_to().is_empty() || job.question().lists() || plan.task.problem.incidence.has_repeats
    {
        return plainly(problem, job, plan);
    }
    refuse_uncertifiable(problem, job)?;
    let Some(search) = Backtracking::of(problem, job, plan)? else { return Ok(()) };
    let seeds = isomorphs::covers(problem, job, &plan.task, &search, begun)?;
    certify(job, &plan.task, &Guide::Orbits(&seeds, plan.scales.as_deref()))
}
