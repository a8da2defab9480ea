//! The flags that several verbs share, and the parsers of their values.

use std::path::PathBuf;
use std::time::Duration;

use alcuin_core::Run;
use clap::{ValueEnum, ValueHint};

#[derive(clap::Args)]
pub(crate) struct Subject {
    /// The problem; `list` names them
    pub(crate) problem: String,
    /// Its parameters and its strategy's options; a range such as size=2..12 makes a sweep
    #[arg(value_name = "NAME=VALUE", value_hint = ValueHint::AnyPath)]
    pub(crate) words: Vec<String>,
}

#[derive(clap::Args)]
pub(crate) struct Method {
    /// How to search [default: the fastest for the instance]
    #[arg(long, value_name = "NAME")]
    pub(crate) strategy: Option<String>,
    /// Count or list classes of solutions; `explain` names the equivalences
    #[arg(long, value_name = "NAME[+NAME]")]
    pub(crate) up_to: Option<String>,
    /// The seed for a strategy that makes random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
}

impl Method {
    pub(crate) fn settings(&self, run: Run) -> Run {
        let run = self.up_to.iter().fold(run.seed(self.seed), Run::up_to);
        self.strategy.iter().fold(run, Run::strategy)
    }
}

#[derive(Clone, clap::Args)]
pub(crate) struct Saving {
    /// Save the record, and checkpoints on the way
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
    /// The time between checkpoints [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub(crate) checkpoint_every: Option<Duration>,
    /// Save the certificate of a count, or SAT's proof in LRAT that there is no solution
    #[arg(long, value_name = "FILE")]
    pub(crate) proof: Option<PathBuf>,
    /// Draw the solution, or a sheet of them
    #[arg(long, value_name = "FILE")]
    pub(crate) svg: Option<PathBuf>,
    /// Overwrite files
    #[arg(long)]
    pub(crate) force: bool,
}

#[derive(Clone, Default, clap::Args)]
pub(crate) struct Limits {
    /// How many threads [default: the cores that the process may use]
    #[arg(long, value_name = "N")]
    pub(crate) threads: Option<usize>,
    /// Stop after this time, such as 90s or 2h, and print what is known
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub(crate) time_limit: Option<Duration>,
    /// Stop likewise at this much memory, such as 2G [default: what the machine allows]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub(crate) memory_limit: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// Aligned columns; two ranges give the rows and the columns
    Table,
    /// A heading, then a row for each instance
    Csv,
    /// An OEIS b-file
    Bfile,
    /// The table, in Markdown
    Markdown,
    /// The table, as a LaTeX tabular that needs no package
    Latex,
}

pub(crate) fn option(word: &str) -> Result<(String, String), String> {
    let (name, value) = word.split_once('=').ok_or("give one file of records, then name=value")?;
    Ok((name.to_owned(), value.to_owned()))
}

pub(crate) fn with_options(run: Run, options: &[(String, String)]) -> Run {
    options.iter().fold(run, |run, (name, value)| run.option(name, value))
}

pub(crate) fn with_shard(run: Run, shard: Option<(u32, u32)>) -> Run {
    shard.into_iter().fold(run, |run, (index, of)| run.shard(index, of))
}

pub(crate) fn shard(word: &str) -> Result<(u32, u32), String> {
    let numbers =
        word.split_once('/').and_then(|(index, of)| index.parse().ok().zip(of.parse().ok()));
    numbers.ok_or_else(|| "give a share from 0 and the number of shares, such as 0/16".to_owned())
}

/// A bare number is in seconds.
pub(crate) fn duration(word: &str) -> Result<Duration, String> {
    let time = match word.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(word).ok(),
    };
    time.ok_or_else(|| "give a time such as 500ms, 90s, 10m or 2h".to_owned())
}

/// K, M and G are powers of 1024, as for `ulimit` and Slurm.
pub(crate) fn bytes(word: &str) -> Result<u64, String> {
    let size = parse_size::Config::new().with_binary().parse_size(word);
    size.map_err(|_| "give a size such as 500M or 2G".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_read_as_people_write_them() {
        let milliseconds = |word| duration(word).ok().map(|time| time.as_millis());
        let times = ["90s", "1.5", "0.5s", "1h 30m", "-1", "soon", "nan"].map(milliseconds);
        assert_eq!(times, [Some(90_000), Some(1500), Some(500), Some(5_400_000), None, None, None]);
        let sizes = ["2G", "1.5k", "64MiB", "100", "-1", "much"].map(|word| bytes(word).ok());
        assert_eq!(sizes, [Some(2 << 30), Some(1536), Some(64 << 20), Some(100), None, None]);
    }
}
