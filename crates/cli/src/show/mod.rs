//! What people see: reports, tables, pictures and progress.

mod markup;
pub(crate) mod pictures;
pub(crate) mod progress;
pub(crate) mod report;
mod rounding;
pub(crate) mod table;
