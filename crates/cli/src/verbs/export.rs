//! The verb `export`: writes an instance in a format for other solvers.

use std::io::Write;
use std::path::{Path, PathBuf};

use alcuin_core::{Catalog, Record, Result, Run, ensure};
use clap::ValueHint;

use crate::files::Destination;
use crate::lookup::{instance, require, restored};
use crate::outcome::{Exit, Outcome};

#[derive(clap::Args)]
pub(crate) struct Export {
    /// The problem; or else a record, for the model that its strategy searched
    #[arg(value_name = "PROBLEM|RECORD", value_hint = ValueHint::AnyPath)]
    problem: String,
    /// The problem's parameters and its strategy's options
    #[arg(value_name = "NAME=VALUE", value_hint = ValueHint::AnyPath)]
    words: Vec<String>,
    /// Whose model [default: the first that has the format and takes the options]
    #[arg(long, value_name = "NAME")]
    strategy: Option<String>,
    /// The format; `explain` names those of a problem
    #[arg(long = "as", value_name = "FORMAT")]
    format: String,
    /// Write to a file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Overwrite that file
    #[arg(long)]
    force: bool,
}

pub(crate) fn export(catalog: &Catalog, export: &Export, out: &mut impl Write) -> Outcome<Exit> {
    let file = export.out.as_ref().map(|path| Destination::new(path, export.force)).transpose()?;
    let model = model(catalog, export)?;
    match file {
        Some(mut file) => file.save(model.as_bytes())?,
        None => out.write_all(model.as_bytes())?,
    }
    Ok(Exit::Answered)
}

fn model(
    catalog: &Catalog,
    Export { problem, words, strategy, format, .. }: &Export,
) -> Result<String> {
    let run = strategy.iter().fold(Run::new(), Run::strategy);
    if catalog.find(problem).is_ok() || !Path::new(problem).is_file() {
        let entry = catalog.find(problem)?;
        require(entry, "export")?;
        return instance(entry, words, None)?.export_for(format, &run);
    }
    let records = Record::open(problem)?;
    ensure!(records.len() == 1, "{problem} holds {} records; export takes one", records.len());
    ensure!(words.is_empty(), "{problem} has the parameters and options, so give none");
    let instance = restored(catalog, &records[0])?;
    require(instance.entry(), "export")?;
    match strategy {
        Some(_) => instance.export_for(format, &run),
        None => instance.export_like(format, &records[0]),
    }
}
