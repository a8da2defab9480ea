//! Exact coordinates for geometric puzzles: sums of square roots, and the one parser of them.
//!
//! ```
//! use alcuin_core::surd::Surd;
//!
//! assert_eq!("2/(sqrt5 - 1)".parse::<Surd>()?, "GoldenRatio".parse()?);
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod expression;
mod number;

pub use self::expression::{Parser, Value};
pub use self::number::Surd;
