//! The theorem that bounds the lines from below.

use alcuin_core::Job;

use super::rules::Squares;

pub(super) const BOUND: &str = "L segments make at most U(L) squares, where U(L) is L(L-1)(L-2)/24 for even L \
    and (L-3)(L-1)(L+1)/24 for odd L. To make more than U(L-1), they must lie on L different lines \
    in two perpendicular directions.";

pub(super) fn cite_bound(job: &mut Job<Squares>, least: u64) {
    let theorem = job.theorem(BOUND);
    job.bound(least as i64, theorem);
}
