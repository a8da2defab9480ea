//! SAT: write a puzzle as clauses, and get a strategy that solves, counts, lists, exports and proves.
//!
//! An author gives [`Sat::sat`] two functions. One states the rules in a [`Cnf`]; the other reads a
//! solution off a [`Model`]. [`cnf`] is the problem for users' own DIMACS files.
//!
//! ```
//! use alcuin_core::{Describe, Problem, Result, Run, ensure};
//! use alcuin_sat::{Cnf, Model, Sat, Variables};
//!
//! /// Three seats of a row, no two of them side by side.
//! #[derive(Clone)]
//! struct Row {
//!     seats: usize,
//! }
//!
//! impl Problem for Row {
//!     type Solution = [usize; 3];
//!
//!     fn check(&self, &[a, b, c]: &[usize; 3]) -> Result<()> {
//!         ensure!(a < b && b < c && c < self.seats, "the seats are not in order");
//!         ensure!(b - a > 1 && c - b > 1, "two seats are side by side");
//!         Ok(())
//!     }
//! }
//!
//! fn encode(row: &Row, cnf: &mut Cnf) -> Result<Variables<usize>> {
//!     let taken = cnf.variables("taken", 0..row.seats);
//!     cnf.exactly(3, taken.all());
//!     for seat in 1..row.seats {
//!         cnf.clause([!taken[seat - 1], !taken[seat]]);
//!     }
//!     Ok(taken)
//! }
//!
//! fn decode(_: &Row, taken: &Variables<usize>, model: &Model) -> [usize; 3] {
//!     let seats: Vec<_> = model.chosen(taken).collect();
//!     [*seats[0], *seats[1], *seats[2]]
//! }
//!
//! let row = Describe::new("row", Row { seats: 5 }).sat("sat", "A variable a seat", encode, decode);
//! assert_eq!(row.count(&Row { seats: 10 }, &Run::new())?.count(), Some(&56_u32.into()));
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod answer;
mod builder;
mod clauses;
mod components;
mod counting;
mod cubes;
mod erased;
mod formula;
mod proof;
mod propagator;
mod solver;
mod strategy;
#[cfg(test)]
mod tests;
mod trial;

pub use builder::{Cnf, Count, Lit, Model, Variables};
pub use formula::{Assignment, Formula, cnf};
pub use solver::{SatSolver, SolverCall, Verdict, register_solver};
pub use strategy::{Sat, refutes};
pub use trial::Trial;
