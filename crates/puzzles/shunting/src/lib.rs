//! Shunting puzzles.
//!
//! - [`shunting`]: any yard that an engine works, such as the Great Northern;
//! - [`chifu_chemulpo`]: reverse a train by way of a loop;
//! - [`inglenook()`]: sort wagons in a fan of sidings.
//!
//! ```
//! use alcuin_core::Run;
//! use alcuin_shunting::{Inglenook, inglenook};
//!
//! let yard = Inglenook::new([3, 2, 2], 2, 5);
//! let answer = inglenook().explore(&yard, &Run::new())?;
//! assert_eq!((answer.count(), answer.value()), (Some(&2640_u32.into()), Some(15)));
//! let sorted = inglenook().solve(&yard.start("321/45/"), &Run::new())?;
//! assert!(sorted.solutions()[0].moves[0].wagons > 0);
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod chifu;
mod inglenook;
mod scenery;
mod shuffling;
mod yard;

pub use chifu::{ChifuChemulpo, End, Reversal, Transfer, chifu_chemulpo};
pub use inglenook::{Cut, Inglenook, Sorting, inglenook};
pub use yard::{Engine, Metric, Shunting, Step, Working, Yard, shunting};
