//! State spaces: the cheapest route to a goal, the number of such routes, and all that can be reached.
//!
//! An author implements [`StateSpace`], and [`Graph::graph`] adds the strategies. [`Shuffles`] is a
//! ready-made space, with a much faster search, for puzzles whose moves permute distinct pieces.
//! [`Graph::heuristic_search`] adds A* and IDA*, whose heuristic may be a [`PatternDatabase`].
//!
//! ```
//! use alcuin_core::{Describe, Objective, Problem, Result, Run, ensure};
//! use alcuin_graph::{Graph, StateSpace};
//!
//! /// Reach a number from 1 by adding 1 (`+`) and doubling (`*`).
//! #[derive(Clone)]
//! struct Reach(u64);
//!
//! impl Problem for Reach {
//!     type Solution = Vec<char>;
//!
//!     fn check(&self, moves: &Vec<char>) -> Result<()> {
//!         let step = |n: u64, &sign| n.saturating_add(if sign == '+' { 1 } else { n });
//!         ensure!(moves.iter().fold(1, step) == self.0, "it ends elsewhere");
//!         Ok(())
//!     }
//!
//!     fn objective(&self) -> Option<Objective> {
//!         Some(Objective::Least)
//!     }
//!
//!     fn value(&self, moves: &Vec<char>) -> Option<i64> {
//!         Some(moves.len() as i64)
//!     }
//! }
//!
//! impl StateSpace for Reach {
//!     type State = u64;
//!     type Move = char;
//!
//!     fn start(&self) -> u64 {
//!         1
//!     }
//!
//!     fn is_goal(&self, &n: &u64) -> bool {
//!         n == self.0
//!     }
//!
//!     fn moves(&self, &n: &u64, mut each: impl FnMut(char, u64)) {
//!         for (sign, next) in [('+', n + 1), ('*', 2 * n)] {
//!             if next <= self.0 {
//!                 each(sign, next);
//!             }
//!         }
//!     }
//! }
//!
//! let reach = Describe::new("reach", Reach(1)).graph(|one| Ok(one.clone()), |_, moves| moves.to_vec());
//! let answer = reach.count(&Reach(100), &Run::new())?;
//! assert_eq!((answer.value(), answer.count()), (Some(8), Some(&2_u8.into())));
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod bfs;
mod bidirectional;
mod compact;
mod dot;
mod erased;
mod informed;
mod method;
mod patterns;
mod reference;
mod routes;
mod search;
mod shuffles;
mod space;
mod strategies;
#[cfg(test)]
mod tests;

pub use bidirectional::{Meeting, bidirectional};
pub use compact::RankedInRows;
pub use dot::dot;
pub use informed::{AStar, IdaStar, Refine};
pub use method::{Method, compact_in_rows};
pub use patterns::PatternDatabase;
pub use shuffles::{Arrangement, Shuffles};
pub use space::StateSpace;
pub use strategies::Graph;
