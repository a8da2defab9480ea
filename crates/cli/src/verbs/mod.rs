//! The verbs, each with its own flags. No verb uses another.

pub(crate) mod ask;
pub(crate) mod bench;
pub(crate) mod browse;
pub(crate) mod draw;
pub(crate) mod export;
pub(crate) mod merge;
pub(crate) mod resume;
pub(crate) mod slurm;
pub(crate) mod verify;
