//! The flags of `bench`.

use std::path::PathBuf;

use clap::{ValueHint, value_parser};

use crate::flags::Limits;

#[derive(clap::Args)]
#[command(
    after_help = "Each run has one thread and 60s, unless the flags or the suite say otherwise."
)]
pub(crate) struct Bench {
    /// solve, count, enumerate or explore; or else a suite, as a TOML file
    #[arg(value_name = "VERB|SUITE", value_hint = ValueHint::AnyPath)]
    pub(super) verb: String,
    /// The problem; `list` names them
    pub(super) problem: Option<String>,
    /// Its parameters and its strategies' options; a range such as size=8..12 makes several instances, and so does a folder for a file
    #[arg(value_name = "NAME=VALUE", value_hint = ValueHint::AnyPath)]
    pub(super) words: Vec<String>,
    /// Try each value of a parameter, an option or `strategy`; quote a value with commas as in CSV
    #[arg(long, value_name = "NAME=A,B", requires = "problem")]
    pub(super) vary: Vec<String>,
    /// Only this strategy [default: each that serves the instance and takes the options, and `default`]
    #[arg(long, value_name = "NAME", requires = "problem")]
    pub(super) strategy: Option<String>,
    /// Count or list classes of solutions
    #[arg(long, value_name = "NAME[+NAME]", requires = "problem")]
    pub(super) up_to: Option<String>,
    /// Run each with so many seeds [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub(super) seeds: Option<u32>,
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,
    #[command(flatten)]
    pub(super) limits: Limits,
    /// Write a row for each run; the runs that the file has already are not done again
    #[arg(long, value_name = "FILE")]
    pub(super) csv: Option<PathBuf>,
    /// Draw a cactus plot
    #[arg(long, value_name = "FILE")]
    pub(super) svg: Option<PathBuf>,
    /// Overwrite files, and start again
    #[arg(long)]
    pub(super) force: bool,
}
