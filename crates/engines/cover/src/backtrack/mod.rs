//! Backtracking: the strategies `bitset` and `cells`. They search [one tree](residual).
//!
//! `cells` keeps what is left in [sparse sets](sets) throughout. `bitset` moves, as the options thin
//! out, to whichever is quickest of those, of [columns] and of ever narrower [tables](table).

mod candidates;
mod columns;
mod explorer;
mod payoff;
mod probe;
mod residual;
mod searcher;
mod sets;
mod setting;
mod table;
mod tournament;

pub(crate) use self::explorer::{Engine, Explorer};
pub(crate) use self::probe::{Dives, Run, learn_weights};
pub(crate) use self::residual::Residual;
pub(crate) use self::searcher::Report;
pub(crate) use self::sets::{Rule, Sets};
