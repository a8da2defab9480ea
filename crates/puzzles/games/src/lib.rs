//! Games of position: noughts and crosses, on any board and for any length of line.
//!
//! ```
//! use alcuin_core::Run;
//! use alcuin_games::{InARow, in_a_row};
//!
//! let answer = in_a_row().solve(&InARow::new(3, 3, 3).position("xo./.../..."), &Run::new())?;
//! assert_eq!(answer.outcome(), Some("win"));
//! assert_eq!(answer.fact("best_moves").unwrap().to_string(), "2:1, 2:2, 3:1");
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod in_a_row;

pub use in_a_row::{Game, InARow, in_a_row};
