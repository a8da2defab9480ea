//! The CNF builder.
//!
//! A proof refers to clauses by their numbers, and saved proofs must verify for good. So the
//! clauses that a sequence of calls makes, and their order, never change.

mod cardinality;
mod cnf;
mod gadgets;
#[cfg(test)]
mod tests;
mod variables;

pub use self::cardinality::Count;
pub use self::cnf::Cnf;
pub(crate) use self::cnf::{Cardinality, Encoding, Purpose};
pub use self::variables::{Lit, Model, Variables};
