//! The command line's flags, from a dictionary.

use std::path::PathBuf;
use std::time::Duration;

use alcuin::{Error, Result, Run};
use pyo3::prelude::*;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings {
    strategy: Option<String>,
    up_to: Option<String>,
    seed: Option<u64>,
    threads: Option<usize>,
    limit: Option<u64>,
    shard: Option<(u32, u32)>,
    time_limit: Option<String>,
    memory_limit: Option<String>,
    checkpoint_every: Option<String>,
    proof: Option<PathBuf>,
    pub(crate) out: Option<PathBuf>,
    options: Vec<(String, String)>,
}

impl Settings {
    pub(crate) fn run(&self) -> Result<Run> {
        let mut run = Run::new().seed(self.seed.unwrap_or(0));
        run = self.strategy.iter().fold(run, Run::strategy);
        run = self.up_to.iter().fold(run, Run::up_to);
        run = self.threads.into_iter().fold(run, Run::threads);
        run = self.limit.into_iter().fold(run, Run::limit);
        run = self.shard.into_iter().fold(run, |run, (index, of)| run.shard(index, of));
        run = self.proof.iter().fold(run, Run::proof);
        run = self.out.iter().fold(run, Run::record_file);
        run = self.options.iter().fold(run, |run, (name, value)| run.option(name, value));
        if let Some(time) = &self.time_limit {
            run = run.time_limit(duration("time_limit", time)?);
        }
        if let Some(time) = &self.checkpoint_every {
            run = run.checkpoint_every(duration("checkpoint_every", time)?);
        }
        if let Some(size) = &self.memory_limit {
            let bytes = parse_size::Config::new().with_binary().parse_size(size);
            let bytes =
                bytes.map_err(|_| Error::new("memory_limit: give a size such as 500M or 2G"))?;
            // A run weighs the whole process, and what the host holds already is not the search's.
            let held = memory_stats::memory_stats().map_or(0, |all| all.physical_mem as u64);
            run = run.memory_limit(bytes.saturating_add(held));
        }
        Ok(run)
    }
}

/// A bare number is in seconds.
fn duration(name: &str, word: &str) -> Result<Duration> {
    let time = match word.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(word).ok(),
    };
    time.ok_or_else(|| Error::new("give a time such as 500ms, 90s, 10m or 2h").at(name))
}
