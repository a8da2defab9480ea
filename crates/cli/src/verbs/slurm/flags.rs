//! The flags of `slurm` and `task`.

use std::path::PathBuf;
use std::time::Duration;

use alcuin_core::Question;
use clap::value_parser;

use crate::flags::{Limits, Method, Subject, duration, option};

#[derive(clap::Args)]
pub(crate) struct Slurm {
    /// solve, count or enumerate
    #[arg(value_parser = question)]
    pub(super) verb: Question,
    #[command(flatten)]
    pub(super) subject: Subject,
    /// How many shards, up to a million
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(super) shards: u32,
    /// Share each long search, in rounds of at least this time; each merge submits the next
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub(super) rounds: Option<Duration>,
    /// The folder for the scripts, the shards' records and the answer
    #[arg(long, value_name = "DIR")]
    pub(super) dir: PathBuf,
    /// The most tasks in the array; each does its shards in turn [default: 1000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(super) tasks: Option<u32>,
    /// Submit the tasks that have work left, and the merge
    #[arg(long)]
    pub(super) submit: bool,
    /// Options for sbatch, such as "--partition=long --time=12:00:00"
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true)]
    pub(super) sbatch: Vec<String>,
    #[command(flatten)]
    pub(super) method: Method,
    #[command(flatten)]
    pub(super) limits: Limits,
    /// The time between checkpoints [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub(super) checkpoint_every: Option<Duration>,
}

#[derive(clap::Args)]
pub(crate) struct ArrayTask {
    /// A folder that `slurm` laid out
    pub(super) dir: PathBuf,
    /// The run's solver, if it was not the default
    #[arg(value_name = "NAME=VALUE", value_parser = option)]
    pub(super) options: Vec<(String, String)>,
    /// How many shards the run has
    #[arg(long, value_name = "N")]
    pub(super) shards: u32,
    /// How many tasks share them
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(super) tasks: u32,
    /// Which task this is, from 0
    #[arg(long, value_name = "I", required_unless_present = "merge")]
    pub(super) task: Option<u32>,
    /// Merge the shards instead
    #[arg(long, conflicts_with = "task")]
    pub(super) merge: bool,
    /// The Slurm job to requeue, if SIGUSR1 stops the task
    #[arg(long, value_name = "JOB")]
    pub(super) requeue: Option<String>,
    #[command(flatten)]
    pub(super) limits: Limits,
    /// The time between checkpoints [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub(super) checkpoint_every: Option<Duration>,
}

fn question(word: &str) -> Result<Question, String> {
    word.parse().map_err(|error: alcuin_core::Error| error.to_string())
}
