//! One question, from its start to its saved record.

pub(crate) mod inquiry;
pub(crate) mod merging;
pub(crate) mod record_file;
pub(crate) mod resumption;
pub(crate) mod solution_writer;
pub(crate) mod supervisor;
pub(crate) mod watchdog;
