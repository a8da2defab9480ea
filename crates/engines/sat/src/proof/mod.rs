//! Refutations. Solvers write DRAT, which lists lemmas; we turn it into LRAT, which also says why
//! each holds, and so can be checked without any search.

mod drat;
mod elaborate;
mod lrat;

pub(crate) use self::elaborate::elaborate;
pub(crate) use self::lrat::check;

/// A proof may bring in so many variables of its own.
const MOST_NEW_VARIABLES: usize = 1 << 24;
