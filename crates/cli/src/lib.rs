//! Alcuin's command line, for any [`Catalog`]. It names no problem, and it is the only crate that
//! knows of terminals and signals.

// Each module uses only those listed before it. `cargo xtask lint` holds them to this order.
mod outcome;

mod flags;

mod files;

mod sweep;

mod lookup;

mod show;

mod run;

mod verbs;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use alcuin_core::{Catalog, Question, program_name};
use clap::builder::PossibleValuesParser;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::outcome::{Complaint, Exit, Failure, Outcome};
use crate::verbs::{ask, bench, browse, draw, export, merge, resume, slurm, verify};

const EXAMPLES: [[&str; 3]; 3] = [
    ["solve", "squares", "target=100"],
    ["count", "exact-cover", "file=puzzle.dlx"],
    ["count", "square-grid", "rows=1..8 columns=1..8"],
];
const EXIT_CODES: &str =
    "Exit codes: 0 answered, 1 something failed a check, 2 bad usage or input, 3 incomplete.";

/// Exact answers to combinatorial questions, with what they rest on
#[derive(Parser)]
#[command(name = "alcuin", version, max_term_width = 100)]
struct Args {
    #[command(subcommand)]
    verb: Verb,
    /// Print JSON instead of text; a record is one line
    #[arg(long, global = true)]
    json: bool,
    /// Also print an error on standard output, as JSON; `bench` reads it
    #[arg(long, global = true, hide = true)]
    json_errors: bool,
}

#[derive(Subcommand)]
enum Verb {
    /// Find one solution; the best, where the problem has an objective
    Solve(ask::Asked),
    /// Count the solutions; with an objective, the optimal ones
    Count(ask::Asked),
    /// List those solutions as they are found
    Enumerate(ask::Enumerate),
    /// Draw some of those solutions, independently and uniformly
    Sample(ask::Enumerate),
    /// Count the states that can be reached from the start, at each distance
    Explore(ask::Asked),
    /// Check your own solutions, and name each rule that they break
    Check(ask::Check),
    /// Estimate the steps, time and solutions of a count, without running it
    Estimate(ask::Asked),
    /// Go on with an unfinished run
    Resume(resume::Resume),
    /// Join the records of shards
    Merge(merge::Merge),
    /// Write a Slurm job array for a sharded run, and its merge job
    Slurm(slurm::Slurm),
    /// Do one task of such an array; its script calls this
    Task(slurm::ArrayTask),
    /// Compare strategies, parameters or options, over instances and seeds
    Bench(bench::Bench),
    /// Check a saved record, and say what each of its claims rests on
    Verify(verify::Verify),
    /// Draw a saved record's solutions
    Draw(draw::Draw),
    /// Write an instance in a format for other solvers
    Export(export::Export),
    /// List the problems
    List,
    /// Show a problem's rules, parameters, limits and strategies
    Explain {
        /// The problem; `list` names them
        problem: String,
    },
    /// Print a script of shell completions
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the process's command line on the catalogue. Call it once, as the whole of `main`.
pub fn main(catalog: &Catalog) -> ExitCode {
    main_with(catalog, std::env::args_os().collect())
}

/// Like [`main`], with these arguments for the process's. The first is the program's name.
pub fn main_with(catalog: &Catalog, args: Vec<std::ffi::OsString>) -> ExitCode {
    let mut out = std::io::BufWriter::new(std::io::stdout());
    // An outside crate's program has a name of its own.
    if let Some(name) = args.first().map(Path::new).and_then(Path::file_stem) {
        alcuin_core::set_program_name(name.to_string_lossy().into_owned());
    }
    let words: Vec<_> =
        args.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    if let [verb, words @ ..] = &words[..]
        && let Some(ending) = catalog
            .entries()
            .find_map(|entry| entry.run_command(verb, words, &mut std::io::stdout()))
    {
        return outcome::conclude(ending.map(|()| Exit::Answered).map_err(Failure::from));
    }
    let commands = catalog
        .entries()
        .flat_map(|entry| entry.commands())
        .map(|(verb, about)| clap::Command::new(verb).about(about));
    let matches = grammar(catalog).subcommands(commands).get_matches_from(args);
    let Args { verb, json, json_errors } =
        Args::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let subject = matches.subcommand().filter(|(verb, _)| *verb != "explain").map(|(_, verb)| verb);
    let problem = subject.and_then(|verb| verb.try_get_one::<String>("problem").ok()?);
    let outcome = dispatch(catalog, verb, json, &mut out).map_err(|failure| {
        let advice = problem.and_then(|problem| lookup::advice_on_file(catalog, problem, &words));
        advice.map_or(failure, Failure::from)
    });
    if json_errors && let Err(Failure::Error(error)) = &outcome {
        let _ = writeln!(out, "{}", Complaint::of(error));
    }
    let flushed = out.flush();
    outcome::conclude(outcome.and_then(|exit| Ok(flushed.map(|()| exit)?)))
}

/// The examples are of those problems that the program has.
fn grammar(catalog: &Catalog) -> clap::Command {
    let name = program_name();
    let examples = EXAMPLES.iter().filter(|[_, problem, _]| catalog.find(problem).is_ok());
    let examples: String =
        examples.map(|words| format!("  {name} {}\n", words.join(" "))).collect();
    let examples = if examples.is_empty() { format!("  {name} list\n") } else { examples };
    Args::command().name(name).after_help(format!("Examples:\n{examples}\n{EXIT_CODES}"))
}

fn dispatch(catalog: &Catalog, verb: Verb, json: bool, out: &mut impl Write) -> Outcome<Exit> {
    match verb {
        Verb::Solve(asked) => ask::answer(catalog, Question::Solve, &asked, json, out),
        Verb::Count(asked) => ask::answer(catalog, Question::Count, &asked, json, out),
        Verb::Explore(asked) => ask::answer(catalog, Question::Explore, &asked, json, out),
        Verb::Check(asked) => ask::check(catalog, &asked, json, out),
        Verb::Enumerate(asked) => ask::list(catalog, Question::Enumerate, &asked, json, out),
        Verb::Sample(asked) => ask::list(catalog, Question::Sample, &asked, json, out),
        Verb::Estimate(asked) => ask::answer(catalog, Question::Estimate, &asked, json, out),
        Verb::Resume(asked) => resume::resume(catalog, &asked, json, out),
        Verb::Merge(asked) => merge::merge(catalog, &asked, json, out),
        Verb::Slurm(asked) => slurm::slurm(catalog, &asked, json, out),
        Verb::Task(asked) => slurm::task(catalog, &asked, json, out),
        Verb::Bench(asked) => bench::bench(catalog, &asked, json, out),
        Verb::Verify(asked) => verify::verify(catalog, &asked, json, out),
        Verb::Draw(asked) => draw::draw(catalog, &asked, json, out),
        Verb::Export(asked) => export::export(catalog, &asked, out),
        Verb::List => browse::list(catalog, json, out),
        Verb::Explain { problem } => browse::explain(catalog.find(&problem)?, json, out),
        Verb::Completions { shell } => completions(catalog, shell, out),
    }
}

fn completions(
    catalog: &Catalog,
    shell: clap_complete::Shell,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let names = PossibleValuesParser::new(catalog.entries().map(|entry| entry.name().to_owned()));
    let mut command = grammar(catalog).mut_subcommands(|verb| {
        verb.mut_args(
            |arg| if arg.get_id() == "problem" { arg.value_parser(names.clone()) } else { arg },
        )
    });
    // The generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, program_name(), &mut script);
    out.write_all(&script)?;
    Ok(Exit::Answered)
}
