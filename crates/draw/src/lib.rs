//! A picture as a value, and its SVG.
//!
//! A puzzle draws in its own units, with y growing downwards, and never thinks about pixels,
//! margins or escaping. A unit is about one cell of a board.
//!
//! ```
//! use alcuin_draw::{Colour, Picture};
//!
//! let mut picture = Picture::new();
//! picture.rectangle([0.0, 0.0], [1.0, 1.0], Colour::nth(0));
//! picture.line([0.0, 0.0], [1.0, 1.0], 0.05, Colour::INK);
//! assert!(picture.to_svg().contains("<line"));
//! ```

mod colour;
mod picture;
mod sheet;
mod svg;

pub use colour::Colour;
pub use picture::{Align, Picture};
