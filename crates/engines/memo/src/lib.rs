//! What the engines that count without listing have in common: a [`Table`] of remembered
//! subproblems, [`Count`]s of any size, and the [orders](Hypergraph) that keep subproblems few.

mod count;
mod order;
mod table;

pub use count::Count;
pub use order::{Heuristic, Hypergraph};
pub use table::Table;
