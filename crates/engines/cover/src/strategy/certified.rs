//! Certificates on a job.

use std::io::BufRead;

use alcuin_core::{BigUint, Job, Problem, Result, ensure};

use crate::certificate::{self, Guide};
use crate::covering::Covering;
use crate::task::Task;

pub(super) fn refuse_uncertifiable<P: Covering>(problem: &P, job: &Job<P>) -> Result<()> {
    if !job.wants_proof() {
        return Ok(());
    }
    ensure!(
        job.up_to().is_empty(),
        "a certificate is of a plain count, so --proof does not go with --up-to"
    );
    certificate::admit(&problem.matrix()?)
}

pub(super) fn certify<P: Problem>(job: &mut Job<P>, task: &Task, guide: &Guide) -> Result<()> {
    let go_on = &job.limits();
    job.certify(&|count, out| certificate::write(&task.problem.incidence, guide, count, out, go_on))
}

pub(super) fn check<P: Covering>(problem: &P, certificate: &mut dyn BufRead) -> Result<BigUint> {
    certificate::check(&problem.matrix()?, certificate)
}
