//! Where the files of a sharded run are, and which task has which shards.

use std::path::PathBuf;

use alcuin_core::Record;

use crate::outcome::is_finished;

/// The folder of one run.
pub(super) struct Folder {
    pub(super) path: PathBuf,
    /// How many merges have handed over to another round of shards.
    round: u32,
}

impl Folder {
    pub(super) fn open(path: PathBuf) -> Self {
        let mut folder = Self { path, round: 0 };
        while folder.next_round().start().exists() {
            folder.round += 1;
        }
        folder
    }

    pub(super) fn next_round(&self) -> Self {
        Self { path: self.path.clone(), round: self.round + 1 }
    }

    /// The record from which the round's shards start.
    pub(super) fn start(&self) -> PathBuf {
        match self.round {
            0 => self.question(),
            round => self.path.join(format!("round-{round}.json")),
        }
    }

    pub(super) fn submit(&self) -> PathBuf {
        self.path.join("submit.sh")
    }

    pub(super) fn question(&self) -> PathBuf {
        self.path.join("question.json")
    }

    pub(super) fn shards(&self) -> PathBuf {
        match self.round {
            0 => self.path.join("shards"),
            round => self.path.join(format!("shards-{round}")),
        }
    }

    pub(super) fn logs(&self) -> PathBuf {
        self.path.join("logs")
    }

    pub(super) fn merged(&self) -> PathBuf {
        self.path.join("merged.json")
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
