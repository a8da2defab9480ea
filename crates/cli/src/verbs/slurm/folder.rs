//! Where the files of a sharded run are, and which task has which shards.

use std::path::PathBuf;

use alcuin_core::Record;

use crate::outcome::is_finished;

/// The folder of one run.
pub(super) struct Folder(pub(super) PathBuf);

impl Folder {
    pub(super) fn question(&self) -> PathBuf {
        self.0.join("question.json")
    }

    pub(super) fn shards(&self) -> PathBuf {
        self.0.join("shards")
    }

    pub(super) fn logs(&self) -> PathBuf {
        self.0.join("logs")
    }

    pub(super) fn merged(&self) -> PathBuf {
        self.0.join("merged.json")
    }

    /// The numbers have one width, so that they sort.
    pub(super) fn shard(&self, shard: u32, of: u32) -> PathBuf {
        self.shards().join(format!("{shard:0width$}.json", width = (of - 1).to_string().len()))
    }

    pub(super) fn is_done(&self, shard: u32, of: u32) -> bool {
        Record::open(self.shard(shard, of)).is_ok_and(|records| records.iter().all(is_finished))
    }
}

/// Task `task` of `tasks` does every so many shards.
pub(super) fn shards_of(task: u32, tasks: u32, of: u32) -> impl Iterator<Item = u32> {
    (task..of).step_by(tasks as usize)
}
