//! The verbs that put a new question: `solve`, `count`, `enumerate`, `sample`, `explore`, `estimate` and `check`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use alcuin_core::{Catalog, Instance, Question, Result, Run, ensure};

use crate::files::{Destination, save_piped_inputs};
use crate::flags::{Format, Limits, Method, Saving, Subject, duration, shard, with_shard};
use crate::lookup;
use crate::outcome::{Exit, Outcome, say};
use crate::run::inquiry::{Inquiry, Outputs};
use crate::run::solution_writer::SolutionWriter;
use crate::run::supervisor::Supervisor;
use crate::run::watchdog::Watchdog;
use crate::sweep::{Remainder, Sweep};

#[derive(clap::Args)]
pub(crate) struct Asked {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    method: Method,
    /// Do only share I, from 0, of N; `merge` joins the records
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u32, u32)>,
    /// Share each long search, in rounds of at least this time; stop at the first, unless this is a shard
    #[arg(long, value_name = "TIME", value_parser = duration, requires = "out")]
    rounds: Option<Duration>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    saving: Saving,
    /// How to print a sweep, unless --json is given [default: table]
    #[arg(long)]
    format: Option<Format>,
}

impl Asked {
    fn settings(&self, run: Run) -> Run {
        let run = self.rounds.into_iter().fold(self.method.settings(run), Run::rounds);
        with_shard(run, self.shard)
    }
}

#[derive(clap::Args)]
pub(crate) struct Enumerate {
    #[command(flatten)]
    asked: Asked,
    /// Stop after so many solutions; a sample has one, unless this is given
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// Write the solutions to a file, one line of JSON each
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct Check {
    #[command(flatten)]
    asked: Asked,
    /// The file of solutions, or - for standard input
    #[arg(long, value_name = "FILE")]
    from: PathBuf,
}

pub(crate) fn answer(
    catalog: &Catalog,
    question: Question,
    asked: &Asked,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let (instance, sweep, outputs, supervisor) = prepare(catalog, question, asked, None, &None)?;
    let inquiry = Inquiry::new(instance, &supervisor, outputs);
    if sweep.dimensions() == 0 && asked.format.is_none() {
        let record = inquiry.ask(question, &asked.settings(inquiry.run()), json, 0)?;
        return inquiry.conclude(record, json, out);
    }
    let remainder = Remainder::new(&sweep, &asked.method.strategy, inquiry.instance.options());
    inquiry.records().sweep = (sweep.dimensions() > 0).then_some(remainder);
    let format = (!json).then(|| asked.format.unwrap_or(Format::Table));
    inquiry.sweep((question, &sweep, format), &|run| asked.settings(run), (Vec::new(), None), out)
}

pub(crate) fn list(
    catalog: &Catalog,
    question: Question,
    Enumerate { asked, limit, to }: &Enumerate,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let (instance, _, mut outputs, supervisor) = prepare(catalog, question, asked, None, to)?;
    let file = to.as_ref().map(|path| Destination::new(path, asked.saving.force)).transpose()?;
    outputs.records.solutions = Some(SolutionWriter::new(file));
    let inquiry = Inquiry::new(instance, &supervisor, outputs);
    let run = limit.iter().copied().fold(asked.settings(inquiry.run()), Run::limit);
    let record = inquiry.ask(question, &run, json || to.is_some(), 0)?;
    inquiry.conclude(record, json, out)
}

pub(crate) fn check(
    catalog: &Catalog,
    Check { asked, from }: &Check,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let (instance, _, outputs, supervisor) =
        prepare(catalog, Question::Check, asked, Some(from), &None)?;
    let inquiry = Inquiry::new(instance, &supervisor, outputs);
    let record = inquiry.ask(Question::Check, &asked.settings(inquiry.run()), json, 0)?;
    let broken = record.answer().broken_rules().to_vec();
    let exit = inquiry.conclude(record, json, out);
    let name = if from.as_os_str() == "-" { Path::new("standard input") } else { from };
    broken.iter().for_each(|rule| say(format_args!("wrong: {}, {rule}", name.display())));
    if broken.is_empty() { exit } else { exit.map(|_| Exit::Wrong) }
}

/// Vets the question and its outputs, and reads its inputs.
fn prepare(
    catalog: &Catalog,
    question: Question,
    asked: &Asked,
    from: Option<&Path>,
    to: &Option<PathBuf>,
) -> Result<(Instance, Sweep, Outputs, Supervisor)> {
    let (started, saving) = (Instant::now(), &asked.saving);
    let entry = catalog.find(&asked.subject.problem)?;
    let needed = if question == Question::Estimate { Question::Count } else { question };
    lookup::require(entry, &needed.to_string())?;
    let (sweep, words) = Sweep::parse(entry, &asked.subject.words)?;
    if sweep.dimensions() > 0 || asked.format.is_some() {
        let sweeps = [Question::Solve, Question::Count, Question::Explore].contains(&question);
        ensure!(sweeps, "only solve, count and explore make sweeps");
        ensure!(saving.proof.is_none(), "--proof is for one instance, not for a sweep");
        ensure!(asked.shard.is_none(), "--shard is for one instance, not for a sweep");
        ensure!(asked.rounds.is_none(), "a sweep has no rounds");
    }
    let is_bfile = asked.format == Some(Format::Bfile);
    ensure!(!is_bfile || sweep.dimensions() == 1, "a b-file needs exactly one range");
    let outputs = Outputs::new(entry, saving, to)?;
    ensure!(
        saving.checkpoint_every.is_none() || outputs.records.takes_checkpoints(),
        "--checkpoint-every needs --out, with a plain file"
    );

    let reading = Watchdog::over("reading", started, &asked.limits);
    let mut instance = lookup::instance(entry, &words, from)?;
    sweep.vet(&mut instance)?;
    drop(reading);
    if let Some(out) = outputs.records.file.as_ref().filter(|out| !out.is_stream()) {
        save_piped_inputs(&mut instance, out.path(), saving.force)?;
    }
    Ok((instance, sweep, outputs, Supervisor::begin(started, &asked.limits)?))
}
