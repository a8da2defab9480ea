//! The strategy `domains`: bitset domains, copied at each node.
//!
//! Fixing a variable ANDs precomputed rows into the others, and visits the clauses that it may have broken.
//! All else is a rule, which is woken when one of its variables changes.

mod compile;
mod program;
mod propagate;
mod rule;
mod search;
mod store;

pub(crate) use self::compile::compile;
pub(crate) use self::program::Program;
pub(crate) use self::search::Searcher;
