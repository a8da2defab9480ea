//! The strategy `domains`: bitset domains, packed into words and copied at each node.
//!
//! Fixing a variable ANDs precomputed rows into the others, and tests the [nogoods] that hold its value.
//! All else is a [rule], which is woken when one of its variables changes. [Trials](trials) settle
//! the order of the variables, and which of the optional inferences repay their cost.

mod branching;
mod children;
mod compile;
mod compiled;
mod equations;
mod implications;
mod layout;
mod nogoods;
mod operand;
mod order;
mod plan;
mod program;
mod propagate;
mod rule;
mod search;
mod store;
#[cfg(test)]
mod tests;
mod trials;
mod wiring;

pub use self::branching::{Branching, Node};
pub(crate) use self::compiled::Compiled;
pub(crate) use self::search::Decision;
pub(crate) use self::trials::Estimate;
