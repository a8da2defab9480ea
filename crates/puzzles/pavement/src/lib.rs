//! Sylvester's anallagmatic pavements, which are now called Hadamard matrices, and Williamson's
//! sequences, which make some of them.
//!
//! ```
//! use alcuin_core::Run;
//! use alcuin_pavement::{Pavement, pavement};
//!
//! let balls = Pavement::new(16).balanced(true).diagonals(true);
//! let answer = pavement().solve(&balls, &Run::new())?;
//! assert_eq!(answer.solutions()[0].rows.len(), 16);
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod pavement;
mod williamson;

pub use pavement::{Board, Class, Pavement, pavement};
pub use williamson::{Quartet, Williamson, williamson};
