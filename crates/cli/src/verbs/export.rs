//! The verb `export`: writes an instance in a format for other solvers.

use std::io::Write;
use std::path::PathBuf;

use alcuin_core::Catalog;

use crate::files::Destination;
use crate::flags::Subject;
use crate::lookup::{instance, require};
use crate::outcome::{Exit, Outcome};

#[derive(clap::Args)]
pub(crate) struct Export {
    #[command(flatten)]
    subject: Subject,
    /// The format; `alcuin explain` names those of a problem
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
