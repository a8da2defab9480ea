//! The verb `merge`: joins the records of shards.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use alcuin_core::{Catalog, Error, Record, Result, ensure};
use itertools::Itertools;

use crate::args::{Merge, with_options};
use crate::inquiry::{Inquiry, Outputs};
use crate::outcome::{Exit, Outcome, say, warn};
use crate::records::restored;
use crate::resume::is_finished;
use crate::session::Session;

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
    // They are read one at a time, since each of thousands may hold a megabyte of input.
    let mut records = files.iter().map(Record::open).flatten_ok();
    let first = records.next().unwrap_or_else(|| Err(Error::new("there is no record to merge")))?;
    let instance = restored(catalog, &first)?;
    let outputs = Outputs::new(instance.entry(), saving, &None)?;
    let session = Session::begin(started, limits)?;
    let inquiry = Inquiry::new(instance, &session, outputs);
    let records = [Ok(first)].into_iter().chain(records).inspect(|record| {
        if let Some(record) = record.as_ref().ok().filter(|record| !is_finished(record)) {
            warn(format_args!("{} is unfinished, and is left out; resume it", record.origin()));
        }
    });
    let merged = inquiry.instance.merge(records, &with_options(inquiry.run(), &options))?;
    let missing = merged.answer().missing_shards();
    let exit = inquiry.conclude(merged, json, out)?;
    Ok(missing.map_or(exit, |missing| {
        say(format_args!("incomplete: missing shards: {missing}"));
        Exit::Incomplete
    }))
}

/// The files of a folder whose names end in `.json`.
fn records_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths =
        folder.read_dir().and_then(|entries| entries.map_ok(|entry| entry.path()).collect());
    let mut paths: Vec<PathBuf> =
        paths.map_err(|cause| Error::new(format!("cannot read {}: {cause}", folder.display())))?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "json") && path.is_file());
    ensure!(!paths.is_empty(), "there is no .json file in {}", folder.display());
    paths.sort();
    Ok(paths)
}
