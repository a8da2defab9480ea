//! The verbs that put a new question: `solve`, `count`, `enumerate`, `explore`, `estimate` and `check`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use alcuin_core::{Catalog, Instance, Question, Result, Run, ensure};

use crate::args::{Asked, Checking, Format, Listing};
use crate::files::Destination;
use crate::inquiry::{Inquiry, Outputs};
use crate::outcome::{Exit, Outcome, say};
use crate::session::Session;
use crate::stream::Stream;
use crate::sweep::{Remainder, Sweep};
use crate::{browse, report};

pub(crate) fn answer(
    catalog: &Catalog,
    question: Question,
    asked: &Asked,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let (instance, sweep, outputs, session) = prepare(catalog, question, asked, None, &None)?;
    let inquiry = Inquiry::new(instance, &session, outputs);
    if sweep.dimensions() == 0 && asked.format.is_none() {
        let record = inquiry.ask(question, &asked.settings(inquiry.run()), json, 0)?;
        return inquiry.conclude(record, json, out);
    }
    let remainder = Remainder::new(&sweep, &asked.method.strategy, inquiry.instance.options());
    inquiry.keeper().sweep = Some(remainder).filter(|_| sweep.dimensions() > 0);
    let format = Some(asked.format.unwrap_or(Format::Table)).filter(|_| !json);
    inquiry.sweep((question, &sweep, format), &|run| asked.settings(run), (Vec::new(), None), out)
}

pub(crate) fn enumerate(
    catalog: &Catalog,
    Listing { asked, limit, to }: &Listing,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let (instance, _, mut outputs, session) =
        prepare(catalog, Question::Enumerate, asked, None, to)?;
    let file = to.as_ref().map(|path| Destination::new(path, asked.saving.force)).transpose()?;
    outputs.keeper.stream = Some(Stream::new(file));
    let inquiry = Inquiry::new(instance, &session, outputs);
    let run = limit.iter().copied().fold(asked.settings(inquiry.run()), Run::limit);
    let record = inquiry.ask(Question::Enumerate, &run, json || to.is_some(), 0)?;
    inquiry.conclude(record, json, out)
}

pub(crate) fn check(
    catalog: &Catalog,
    Checking { asked, from }: &Checking,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let (instance, _, outputs, session) =
        prepare(catalog, Question::Check, asked, Some(from), &None)?;
    let inquiry = Inquiry::new(instance, &session, outputs);
    let record = inquiry.ask(Question::Check, &asked.settings(inquiry.run()), json, 0)?;
    let broken = report::broken(record.answer()).to_vec();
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
) -> Result<(Instance, Sweep, Outputs, Session)> {
    let (started, saving) = (Instant::now(), &asked.saving);
    let entry = catalog.find(&asked.subject.problem)?;
    let needed = if question == Question::Estimate { Question::Count } else { question };
    browse::require(entry, &needed.to_string())?;
    let (sweep, words) = Sweep::parse(entry, &asked.subject.words)?;
    if sweep.dimensions() > 0 || asked.format.is_some() {
        let sweeps = [Question::Solve, Question::Count, Question::Explore].contains(&question);
        ensure!(sweeps, "only solve, count and explore make sweeps");
        ensure!(saving.proof.is_none(), "--proof is for one instance, not for a sweep");
        ensure!(asked.shard.is_none(), "--shard is for one instance, not for a sweep");
    }
    let is_bfile = asked.format == Some(Format::Bfile);
    ensure!(!is_bfile || sweep.dimensions() == 1, "a b-file needs exactly one range");
    let outputs = Outputs::new(entry, saving, to)?;
    ensure!(
        saving.checkpoint_every.is_none() || outputs.keeper.takes_checkpoints(),
        "--checkpoint-every needs --out, with a plain file"
    );

    let mut instance = browse::instance(entry, &words, from)?;
    sweep.vet(&mut instance)?;
    if let Some(out) = outputs.keeper.file.as_ref().filter(|out| !out.is_stream()) {
        save_piped_inputs(&mut instance, out.path(), saving.force)?;
    }
    Ok((instance, sweep, outputs, Session::begin(started, &asked.limits)?))
}

/// Saves each large input that came from a pipe beside the record, with its parameter's name added.
pub(crate) fn save_piped_inputs(instance: &mut Instance, record: &Path, force: bool) -> Result<()> {
    instance.save_piped_inputs(|name, bytes| {
        let mut path = record.as_os_str().to_owned();
        path.push(format!(".{}", name.trim_start_matches('-')));
        Destination::new(path.as_ref(), force)?.save(bytes).map(|()| path.into())
    })
}
