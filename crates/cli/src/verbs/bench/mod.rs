//! The verb `bench`: runs strategies against each other, each run in a process of its own.

mod cactus;
mod conflicts;
mod flags;
mod plan;
mod process;
mod race;
mod sheet;
mod suite;
mod summary;

pub(crate) use self::flags::Bench;
pub(crate) use self::race::bench;
