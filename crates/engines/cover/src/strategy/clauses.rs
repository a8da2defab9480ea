//! An exact cover as clauses, for the strategy `sat`.

use alcuin_core::{Result, ensure};
use alcuin_sat::{Cnf, Model, Variables};

use crate::covering::Covering;
use crate::encoding;
use crate::reduction::Reduction;
use crate::task::{Task, Wanted};

pub(super) type Options = (Variables<u32>, Reduction);

pub(super) fn encode<P: Covering>(problem: &P, cnf: &mut Cnf) -> Result<Options> {
    let task = Task::of(&problem.matrix()?)?;
    ensure!(task.wanted == Wanted::All, "costs have no clauses");
    Ok((encoding::encode(&task.problem.incidence, cnf), task.problem))
}

pub(super) fn decode<P: Covering>(
    problem: &P,
    (options, reduction): &Options,
    model: &Model,
) -> P::Solution {
    problem.solution(reduction.expand(&encoding::decode(options, model)))
}
