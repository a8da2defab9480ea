//! The verbs and flags. These definitions feed the parser, the help and the completions.

use std::path::PathBuf;
use std::time::Duration;

use alcuin_core::Run;
use clap::{Parser, Subcommand, ValueEnum, ValueHint};

use crate::bench::Bench;
use crate::slurm::{Slurm, Task};

const AFTER_HELP: &str = "\
Examples:
  alcuin solve squares target=100
  alcuin count exact-cover file=puzzle.dlx
  alcuin count square-grid rows=1..8 columns=1..8

Exit codes: 0 answered, 1 something failed a check, 2 bad usage or input, 3 incomplete.";

/// Exact answers to combinatorial questions, with what they rest on
#[derive(Parser)]
#[command(name = "alcuin", version, after_help = AFTER_HELP, max_term_width = 100)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) verb: Verb,
    /// Print JSON instead of text; a record is one line
    #[arg(long, global = true)]
    pub(crate) json: bool,
}

#[derive(Subcommand)]
pub(crate) enum Verb {
    /// Find one solution; the best, where the problem has an objective
    Solve(Asked),
    /// Count the solutions; with an objective, the optimal ones
    Count(Asked),
    /// List those solutions as they are found
    Enumerate(Listing),
    /// Count the states that can be reached from the start, at each distance
    Explore(Asked),
    /// Check your own solutions, and name each rule that they break
    Check(Checking),
    /// Estimate the steps, time and solutions of a count, without running it
    Estimate(Asked),
    /// Go on with an unfinished run
    Resume(Resume),
    /// Join the records of shards
    Merge(Merge),
    /// Write a Slurm job array for a sharded run, and its merge job
    Slurm(Slurm),
    /// Do one task of such an array; its script calls this
    Task(Task),
    /// Compare strategies, parameters or options, over instances and seeds
    Bench(Bench),
    /// Check a saved record, and say what each of its claims rests on
    Verify(Verify),
    /// Draw a saved record's solutions
    Draw {
        /// A file of records, or - for standard input
        record: PathBuf,
        /// Where to put the picture, or - for standard output
        #[arg(long, value_name = "FILE")]
        svg: PathBuf,
        /// Overwrite a file that is not a picture
        #[arg(long)]
        force: bool,
    },
    /// Write an instance in a format for other solvers
    Export(Export),
    /// List the problems
    List,
    /// Show a problem's rules, parameters, limits and strategies
    Explain {
        /// The problem; `alcuin list` names them
        problem: String,
    },
    /// Print a script of shell completions
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args)]
pub(crate) struct Subject {
    /// The problem; `alcuin list` names them
    pub(crate) problem: String,
    /// Its parameters and its strategy's options; a range such as size=2..12 makes a sweep
    #[arg(value_name = "NAME=VALUE", value_hint = ValueHint::AnyPath)]
    pub(crate) words: Vec<String>,
}

#[derive(clap::Args)]
pub(crate) struct Asked {
    #[command(flatten)]
    pub(crate) subject: Subject,
    #[command(flatten)]
    pub(crate) method: Method,
    /// Do only share I, from 0, of N; `alcuin merge` joins the records
    #[arg(long, value_name = "I/N", value_parser = shard)]
    pub(crate) shard: Option<(u32, u32)>,
    #[command(flatten)]
    pub(crate) limits: Limits,
    #[command(flatten)]
    pub(crate) saving: Saving,
    /// How to print a sweep, unless --json is given [default: table]
    #[arg(long)]
    pub(crate) format: Option<Format>,
}

impl Asked {
    pub(crate) fn settings(&self, run: Run) -> Run {
        self.shard
            .into_iter()
            .fold(self.method.settings(run), |run, (index, of)| run.shard(index, of))
    }
}

#[derive(clap::Args)]
pub(crate) struct Method {
    /// How to search [default: the fastest for the instance]
    #[arg(long, value_name = "NAME")]
    pub(crate) strategy: Option<String>,
    /// Count or list classes of solutions; `alcuin explain` names the equivalences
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
    /// If SAT finds no solution, save its proof in the LRAT format
    #[arg(long, value_name = "FILE")]
    pub(crate) proof: Option<PathBuf>,
    /// Draw the solution, or a sheet of them
    #[arg(long, value_name = "FILE")]
    pub(crate) svg: Option<PathBuf>,
    /// Overwrite files
    #[arg(long)]
    pub(crate) force: bool,
}

#[derive(clap::Args)]
pub(crate) struct Resume {
    /// The checkpoint; unless --out is given, it is brought up to date in place
    pub(crate) record: PathBuf,
    /// The run's solver, if it was not the default: a record never names a command to run
    #[arg(value_name = "NAME=VALUE", value_parser = option)]
    pub(crate) options: Vec<(String, String)>,
    #[command(flatten)]
    pub(crate) limits: Limits,
    #[command(flatten)]
    pub(crate) saving: Saving,
    /// Where an enumeration's file of solutions is now, if it has moved
    #[arg(long, value_name = "FILE")]
    pub(crate) to: Option<PathBuf>,
    /// How to print a sweep, unless --json is given [default: table]
    #[arg(long)]
    pub(crate) format: Option<Format>,
}

#[derive(clap::Args)]
pub(crate) struct Merge {
    /// The shards' records, or folders of them; and solver=NAME, if that was not the default
    #[arg(required = true, value_name = "RECORD")]
    pub(crate) records: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) limits: Limits,
    #[command(flatten)]
    pub(crate) saving: Saving,
}

#[derive(clap::Args)]
pub(crate) struct Listing {
    #[command(flatten)]
    pub(crate) asked: Asked,
    /// Stop after so many solutions
    #[arg(long, value_name = "N")]
    pub(crate) limit: Option<u64>,
    /// Write the solutions to a file, one line of JSON each
    #[arg(long, value_name = "FILE")]
    pub(crate) to: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct Checking {
    #[command(flatten)]
    pub(crate) asked: Asked,
    /// The file of solutions, or - for standard input
    #[arg(long, value_name = "FILE")]
    pub(crate) from: PathBuf,
}

#[derive(clap::Args)]
pub(crate) struct Verify {
    /// A file of records, or - for standard input
    pub(crate) record: PathBuf,
    /// Options for the new search; an external solver must be named here again
    #[arg(value_name = "NAME=VALUE", value_parser = option, requires = "deep")]
    pub(crate) options: Vec<(String, String)>,
    /// Also redo the search, by another strategy if there is one
    #[arg(long)]
    pub(crate) deep: bool,
    /// Redo only so many shards of a merged run, drawn at random
    #[arg(long, value_name = "N", requires = "deep")]
    pub(crate) sample: Option<u32>,
    /// The seed for that draw
    #[arg(long, value_name = "N", default_value_t = 0, requires = "deep")]
    pub(crate) seed: u64,
    /// Check this proof, and not the one that the record names
    #[arg(long, value_name = "FILE")]
    pub(crate) proof: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

#[derive(clap::Args)]
pub(crate) struct Export {
    #[command(flatten)]
    pub(crate) subject: Subject,
    /// The format; `alcuin explain` names those of a problem
    #[arg(long = "as", value_name = "FORMAT")]
    pub(crate) format: String,
    /// Write to a file instead of standard output
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
    /// Overwrite that file
    #[arg(long)]
    pub(crate) force: bool,
}

#[derive(Default, clap::Args)]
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
}

pub(crate) fn option(word: &str) -> Result<(String, String), String> {
    let (name, value) = word.split_once('=').ok_or("give one file of records, then name=value")?;
    Ok((name.to_owned(), value.to_owned()))
}

pub(crate) fn with_options(run: Run, options: &[(String, String)]) -> Run {
    options.iter().fold(run, |run, (name, value)| run.option(name, value))
}

fn shard(word: &str) -> Result<(u32, u32), String> {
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
