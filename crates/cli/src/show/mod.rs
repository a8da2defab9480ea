//! What people see: reports, tables, pictures and progress.

pub(crate) mod pictures;
pub(crate) mod progress;
pub(crate) mod report;
pub(crate) mod table;
