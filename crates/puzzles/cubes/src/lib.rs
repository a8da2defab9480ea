//! MacMahon's coloured pieces.
//!
//! - [`colour_cubes`]: eight of his 30 cubes make a double-size copy of another;
//! - [`macmahon_squares`]: his 24 squares fill a rectangle, with their edges matching.
//!
//! ```
//! use alcuin_core::Run;
//! use alcuin_cubes::{ColourCubes, colour_cubes};
//!
//! let answer = colour_cubes().count(&ColourCubes::new(), &Run::new().up_to("selection"))?;
//! assert_eq!(answer.count(), Some(&1_u8.into()));
//! assert_eq!(answer.fact("labelled").and_then(|fact| fact.parse()), Some(2));
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod cubes;
mod squares;

pub use cubes::{Block, ColourCubes, colour_cubes};
pub use squares::{MacMahonSquares, Tiling, macmahon_squares};
