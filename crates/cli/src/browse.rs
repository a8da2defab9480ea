//! The verbs that search nothing: `list`, `explain`, `export` and `completions`.

use std::io::{self, Write};
use std::path::Path;

use alcuin_core::{Catalog, Entry, Instance, Result, ensure};
use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use itertools::Itertools;

use crate::args::{Args, Export};
use crate::files::Destination;
use crate::outcome::{Exit, Outcome, warn};

pub(crate) fn list(catalog: &Catalog, json: bool, out: &mut impl Write) -> Outcome<Exit> {
    if json {
        serde_json::to_writer(&mut *out, &catalog.entries().collect_vec())
            .map_err(io::Error::from)?;
        writeln!(out)?;
        return Ok(Exit::Answered);
    }
    let width = catalog.entries().map(|entry| entry.name().len()).max().unwrap_or(0);
    for entry in catalog.entries() {
        writeln!(out, "{:width$}  {}", entry.name(), entry.about())?;
    }
    Ok(Exit::Answered)
}

pub(crate) fn explain(entry: &Entry, json: bool, out: &mut impl Write) -> Outcome<Exit> {
    if json {
        serde_json::to_writer(&mut *out, entry).map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        write!(out, "{entry}")?;
    }
    Ok(Exit::Answered)
}

pub(crate) fn export(catalog: &Catalog, export: &Export, out: &mut impl Write) -> Outcome<Exit> {
    let entry = catalog.find(&export.subject.problem)?;
    require(entry, "export")?;
    let file = export.out.as_ref().map(|path| Destination::new(path, export.force)).transpose()?;
    let model = instance(entry, &export.subject.words, None)?.export(&export.format)?;
    match file {
        Some(mut file) => file.save(model.as_bytes())?,
        None => out.write_all(model.as_bytes())?,
    }
    Ok(Exit::Answered)
}

pub(crate) fn completions(
    catalog: &Catalog,
    shell: clap_complete::Shell,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let names = PossibleValuesParser::new(catalog.entries().map(|entry| entry.name().to_owned()));
    let mut command = Args::command().mut_subcommands(|verb| {
        verb.mut_args(
            |arg| if arg.get_id() == "problem" { arg.value_parser(names.clone()) } else { arg },
        )
    });
    // An outside crate's program has a name of its own.
    let path = std::path::PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let program = path.file_stem().map_or("alcuin".into(), |name| name.to_string_lossy());
    // The generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, program, &mut script);
    out.write_all(&script)?;
    Ok(Exit::Answered)
}

/// Refuses a verb that the problem lacks.
pub(crate) fn require(entry: &Entry, verb: &str) -> Result<()> {
    let (name, verbs) = (entry.name(), entry.verbs());
    ensure!(
        verbs.iter().any(|has| has == verb),
        "{name} has no {verb}; it has: {}",
        verbs.join(", ")
    );
    Ok(())
}

/// Reads an instance's files, and passes on what their readers say.
pub(crate) fn instance(entry: &Entry, words: &[String], from: Option<&Path>) -> Result<Instance> {
    let instance = from.map_or_else(|| entry.instance(words), |from| entry.to_check(words, from));
    instance.inspect(|instance| instance.warnings().iter().for_each(warn))
}
