//! Puzzles that are put in order by moves.
//!
//! - [`permutations()`]: any Cayley or coset graph, such as those of pancakes and Rubik's cube;
//! - [`sliding()`]: pieces that slide in a tray, such as the 15-puzzle and Klotski.
//!
//! ```
//! use alcuin_core::Run;
//! use alcuin_rearrangements::{Permutations, Sliding, permutations, sliding};
//!
//! let group = Permutations::generated("(1 2);(1 2 3 4 5)");
//! assert_eq!(permutations().explore(&group, &Run::new())?.count(), Some(&120_u8.into()));
//! let answer = sliding().solve(&Sliding::tiles("8,6,7/2,5,4/3,0,1"), &Run::new())?;
//! assert_eq!(answer.solutions()[0].moves.len(), 31);
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod packed;
mod permutations;
mod sliding;
mod space;
mod strategies;

pub use permutations::{Permutations, Puzzle, Word, permutations};
pub use sliding::{Metric, Slide, Slides, Sliding, sliding};
