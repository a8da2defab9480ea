//! The verb `merge`: joins the records of shards.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use alcuin_core::{Catalog, Error, Record};

use crate::flags::{Limits, Saving};
use crate::lookup::restored;
use crate::outcome::{Exit, Outcome};
use crate::run::inquiry::{Inquiry, Outputs};
use crate::run::merging::{conclude, join, records_in};
use crate::run::supervisor::Supervisor;

#[derive(clap::Args)]
pub(crate) struct Merge {
    /// The shards' records, or folders of them; and solver=NAME, if that was not the default
    #[arg(required = true, value_name = "RECORD")]
    records: Vec<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    saving: Saving,
}

pub(crate) fn merge(
    catalog: &Catalog,
    Merge { records, saving, limits }: &Merge,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let started = Instant::now();
    let (mut files, mut options) = (Vec::new(), Vec::new());
    for word in records {
        match word.to_str().and_then(|word| word.split_once('=')) {
            Some((name, value)) if !word.exists() && !name.contains('/') => {
                options.push((name.to_owned(), value.to_owned()));
            }
            _ if word.is_dir() => files.extend(records_in(word)?),
            _ => files.push(word.clone()),
        }
    }
    let first =
        Record::open(files.first().ok_or_else(|| Error::new("there is no record to merge"))?)?;
    let instance = restored(catalog, &first[0])?;
    let outputs = Outputs::new(instance.entry(), saving, &None)?;
    let supervisor = Supervisor::begin(started, limits)?;
    let inquiry = Inquiry::new(instance, &supervisor, outputs);
    let merged = join(&inquiry, Some(first), &files, &options)?;
    conclude(inquiry, merged, json, out)
}
