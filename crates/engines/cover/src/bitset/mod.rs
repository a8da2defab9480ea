//! The strategy `bitset`: the tree of [`cells`], searched with the live options as a bitset.
//!
//! A step down is an AND with the option's row, and the item to branch on is found by AND and
//! population count. As the options thin out, they are packed into a narrower [table].
//! A table takes memory quadratic in its options, so a matrix that is too large for one is searched
//! in sparse sets until what is left of it fits.

mod candidates;
mod payoff;
mod searcher;
mod table;

use std::sync::{Mutex, PoisonError};

use alcuin_bits::Vectors;
use alcuin_core::{Job, Problem, Result};

use self::searcher::Searcher;
use self::table::Capacity;
use crate::Report;
use crate::cells::{self, Sets};
use crate::matrix::ExactCover;

/// Beyond either of these, only the very end of a search can be in a table, and many searches
/// never get there. The plainer engine is then the default.
const MOST_PRIMARIES: usize = 8192;
const MOST_OPTIONS: usize = 1 << 18;

pub(crate) fn suits(matrix: &ExactCover) -> bool {
    matrix.primaries() <= MOST_PRIMARIES && matrix.options() <= MOST_OPTIONS
}

pub(crate) fn search<P: Problem>(
    matrix: &ExactCover,
    job: &mut Job<P>,
    report: &Report<P::Solution>,
) -> Result<()> {
    let (vectors, capacity) = (Vectors::of(job), Capacity::of(matrix));
    let table_bytes = capacity.bytes(matrix.options());
    let searcher = || Searcher::new(matrix, report, vectors, capacity);
    // A searcher's memory, and what it has learnt of payoffs, serve one unit of work after another.
    let idle = Mutex::new(Vec::new());
    let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
    let with_searcher = |search: &mut dyn FnMut(&mut Searcher<P::Solution>)| {
        let mut searcher = idle().pop().unwrap_or_else(searcher);
        search(&mut searcher);
        idle().push(searcher);
    };
    if capacity.holds(matrix.options(), matrix.primaries()) {
        job.reserve(table_bytes, table_bytes)?;
        let table = searcher().pack(matrix.usable(), 0..matrix.primaries() as u32);
        job.search(|walk| with_searcher(&mut |searcher| searcher.search(walk, &table)))
    } else {
        job.reserve(Sets::bytes(matrix), Sets::bytes(matrix) + table_bytes)?;
        let sets = Sets::new(matrix);
        job.search(|walk| {
            with_searcher(&mut |searcher| cells::explore(sets.clone(), walk, report, searcher));
        })
    }
}
