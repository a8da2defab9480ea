//! Word kernels, and the one place where Alcuin chooses vector instructions.
//!
//! A plain build targets the oldest processors of its family. [`Vectors::run`] compiles a safe
//! kernel once for each level and picks one at run time, so that build loses no speed.
//! This is the only crate of the workspace that may use `unsafe`.

mod block;
mod columns;
mod ones;
mod reordering;
mod vectors;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use columns::{Columns, Sparsest};
pub use ones::ones;
pub use reordering::Reordering;
pub use vectors::Vectors;
