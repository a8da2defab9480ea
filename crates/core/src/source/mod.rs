//! The input layer. Every reader starts here, so all take the same files and blame alike.
//!
//! It has one rule: **a line is passed over only if it cannot be data, and a warning names it.** A
//! comment or an empty line needs no warning. What is ambiguous is refused.

mod bytes;
mod coordinates;
mod cycles;
mod json;
mod lines;
mod table;
mod text;

pub(crate) use bytes::{is_standard_input, name_of, read_bytes};
pub use coordinates::Coordinates;
pub use table::Row;
pub use text::Source;
