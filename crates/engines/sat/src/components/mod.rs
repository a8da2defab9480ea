//! The strategy `components`: counting models without listing them.
//!
//! The formula is [simplified](mod@simplify) into a [system]. The [counter] then branches on a variable,
//! [propagates](engine), [splits](split) what is left into components, and remembers their counts. Some have
//! a [formula](direct), and small ones a [truth table](truth_table). The
//! [learner] refutes hopeless components, and settles those with no shown variable. [Trials](trials)
//! choose between branching by an [order] and by the clauses left.
//!
//! What is remembered or learnt changes only the time. All that shapes an answer (the driver's [tree], the
//! order of a [list], the model of a [rank]) follows from the formula and the decisions alone.

mod answer;
mod counter;
mod direct;
mod engine;
mod formula;
mod learner;
mod list;
mod literal;
mod order;
mod parity;
mod rank;
mod simplify;
mod split;
mod system;
#[cfg(test)]
mod tests;
mod tree;
mod trials;
mod truth_table;
mod tuning;

pub(crate) use self::answer::answer;
pub(crate) use self::formula::Components;
pub(crate) use self::trials::beats_listing;
pub(crate) use self::tuning::{Branching, Tuning};
