//! Answers, and the records that hold them. `docs/reference/records.md` has the format.

mod answer;
mod file;
mod input;
mod usage;

pub use self::answer::{Answer, Estimates};
pub(crate) use self::answer::{Bounds, Valuation};
pub use self::file::Record;
pub(crate) use self::input::Input;
pub(crate) use self::usage::ProofFile;
pub use self::usage::Usage;
