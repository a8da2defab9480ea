//! The verb `draw`: pictures the solutions of saved records.

use std::io::Write;
use std::path::PathBuf;

use alcuin_core::{Catalog, Record, Run};

use crate::lookup::{misread, verified};
use crate::outcome::{Exit, Outcome, warn};
use crate::show::pictures::Album;

#[derive(clap::Args)]
pub(crate) struct Draw {
    /// A file of records, or - for standard input
    record: PathBuf,
    /// Where to put the picture, or - for standard output
    #[arg(long, value_name = "FILE")]
    svg: PathBuf,
    /// Overwrite a file that is not a picture
    #[arg(long)]
    force: bool,
}

pub(crate) fn draw(
    catalog: &Catalog,
    Draw { record, svg, force }: &Draw,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let records = Record::open(record)?;
    let mut album = Album::new(catalog.find(records[0].problem())?, svg, *force)?;
    for (index, record) in records.iter().enumerate() {
        let instance = verified(catalog, record, &Run::new())
            .or_else(|error| misread(catalog, record).inspect(|_| warn(&error)).ok_or(error))?;
        let label = if records.len() > 1 { format!("record {}", index + 1) } else { String::new() };
        album.add(&instance, record, &label)?;
    }
    album.save()?;
    if json {
        records.iter().try_for_each(|record| writeln!(out, "{record}"))?;
    }
    Ok(Exit::Answered)
}
