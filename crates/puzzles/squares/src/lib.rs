//! Squares made by straight lines.
//!
//! - [`squares()`]: the fewest segments that make exactly so many squares, after Dudeney's puzzle
//!   of the 100 squares;
//! - [`square_grid`]: the squares in a block of unit cells;
//! - [`square_spectrum`]: how many squares each way of spacing whole lines makes.
//!
//! ```
//! use alcuin_core::{Claim, Evidence, Run};
//! use alcuin_squares::{Squares, squares};
//!
//! let answer = squares().solve(&Squares::new(100), &Run::new())?;
//! assert_eq!(answer.solutions()[0].segments.len(), 15);
//! assert_eq!(answer.evidence(Claim::Optimal), Some(Evidence::Theorem));
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod block;
mod drawing;
mod grid;
mod profiles;
mod spectrum;
mod squares;

pub use grid::{Square, SquareGrid, square_grid};
pub use spectrum::{Spacing, SquareSpectrum, square_spectrum};
pub use squares::{Figure, Model, Squares, squares};
