//! Points in rows.
//!
//! - [`orchard()`]: the most rows of so many trees, in exact arithmetic over real number fields;
//! - [`no_three_in_line`]: two points in each row of a grid, and no three on any line.
//!
//! ```
//! use alcuin_core::{Claim, Evidence, Run};
//! use alcuin_orchard::{Orchard, orchard};
//!
//! let answer = orchard().solve(&Orchard::new(9), &Run::new())?;
//! assert_eq!(answer.solutions()[0].rows.len(), 10);
//! assert_eq!(answer.evidence(Claim::Optimal), Some(Evidence::Theorem));
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod lists;
mod no_three;
mod orchard;

pub use no_three::{Grid, NoThreeInLine, no_three_in_line};
pub use orchard::{Orchard, Planting, orchard};
