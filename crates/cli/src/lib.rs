//! Alcuin's command line, for any [`Catalog`]. It names no problem, and it is the only crate that
//! knows of terminals and signals.

mod args;
mod ask;
mod bench;
mod browse;
mod files;
mod inquiry;
mod keeper;
mod merge;
mod outcome;
mod pictures;
mod progress;
mod records;
mod report;
mod resume;
mod session;
mod slurm;
mod stream;
mod sweep;
mod table;

use std::io::Write;
use std::process::ExitCode;

use alcuin_core::{Catalog, Question};
use clap::Parser;

use crate::args::{Args, Verb};
use crate::outcome::{Exit, Outcome};

/// Runs the process's command line on the catalogue. Call it once, as the whole of `main`.
pub fn main(catalog: &Catalog) -> ExitCode {
    let mut out = std::io::BufWriter::new(std::io::stdout());
    let outcome = dispatch(catalog, Args::parse(), &mut out);
    let flushed = out.flush();
    outcome::conclude(outcome.and_then(|exit| Ok(flushed.map(|()| exit)?)))
}

fn dispatch(catalog: &Catalog, Args { verb, json }: Args, out: &mut impl Write) -> Outcome<Exit> {
    match verb {
        Verb::Solve(asked) => ask::answer(catalog, Question::Solve, &asked, json, out),
        Verb::Count(asked) => ask::answer(catalog, Question::Count, &asked, json, out),
        Verb::Explore(asked) => ask::answer(catalog, Question::Explore, &asked, json, out),
        Verb::Check(checking) => ask::check(catalog, &checking, json, out),
        Verb::Enumerate(listing) => ask::enumerate(catalog, &listing, json, out),
        Verb::Estimate(asked) => ask::answer(catalog, Question::Estimate, &asked, json, out),
        Verb::Resume(asked) => resume::resume(catalog, &asked, json, out),
        Verb::Merge(asked) => merge::merge(catalog, &asked, json, out),
        Verb::Slurm(asked) => slurm::slurm(catalog, &asked, json, out),
        Verb::Task(asked) => slurm::task(catalog, &asked, json, out),
        Verb::Bench(asked) => bench::bench(catalog, &asked, json, out),
        Verb::Verify(asked) => records::verify(catalog, &asked, json, out),
        Verb::Draw { record, svg, force } => {
            records::draw(catalog, &record, &svg, force, json, out)
        }
        Verb::Export(export) => browse::export(catalog, &export, out),
        Verb::List => browse::list(catalog, json, out),
        Verb::Explain { problem } => browse::explain(catalog.find(&problem)?, json, out),
        Verb::Completions { shell } => browse::completions(catalog, shell, out),
    }
}
