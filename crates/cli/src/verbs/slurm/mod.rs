//! The verb `slurm`: lays out a folder for a sharded run, with a job array and a merge job.
//!
//! All state is in the folder: the question, as a record that has not begun to search, and a record
//! for each shard that has. So a task can be killed, requeued or submitted again at any time.

mod flags;
mod folder;
mod lay_out;
mod scripts;
mod task;

pub(crate) use self::flags::{ArrayTask, Slurm};
pub(crate) use self::lay_out::slurm;
pub(crate) use self::task::task;
