//! For a search that finds one solution of each class, and can make the others from it.

use crate::driver::Walk;
use crate::job::Job;
use crate::problem::Problem;

/// Whether a job wants the classes of an equivalence, or all their members.
#[derive(Clone, Copy, Debug)]
pub struct Expansion {
    wants_members: bool,
}

impl Expansion {
    /// What this job wants.
    pub fn of<P: Problem>(job: &Job<P>) -> Self {
        Self { wants_members: job.up_to().is_empty() }
    }

    /// Reports a class: the solution that stands for it, or else all that `members` finds.
    #[inline]
    pub fn report<S, T>(
        self,
        walk: &mut Walk<S, T>,
        representative: impl FnOnce() -> S,
        members: impl FnOnce(&mut Walk<S, T>),
    ) {
        if self.wants_members { members(walk) } else { walk.found(representative) }
    }
}
