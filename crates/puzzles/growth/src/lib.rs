//! Shapes that grow, and the formulas that their counts follow.
//!
//! - [`cross_shape()`]: the cells within so many steps of one, in any dimension;
//! - [`growth()`]: likewise the vertices of any periodic graph;
//! - [`formula()`]: an exact fit to a sequence's terms.
//!
//! ```
//! use alcuin_core::Run;
//! use alcuin_growth::{Sequence, formula};
//!
//! let answer = formula().solve(&Sequence::new([1, 5, 13, 25, 41], 1), &Run::new())?;
//! assert_eq!(answer.solutions()[0].polynomials, [["1", "-2", "2"]]);
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod cross_shape;
mod formula;
mod growth;
mod polynomial;

pub use cross_shape::{Cross, CrossShape, cross_shape};
pub use formula::{Formula, Kind, Sequence, formula};
pub use growth::{Growth, Net, Unlisted, growth};
