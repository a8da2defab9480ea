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
    let first =
        Record::open(files.first().ok_or_else(|| Error::new("there is no record to merge"))?)?;
    let instance = restored(catalog, &first[0])?;
    let outputs = Outputs::new(instance.entry(), saving, &None)?;
    let session = Session::begin(started, limits)?;
    let inquiry = Inquiry::new(instance, &session, outputs);
    let merged = join(&inquiry, Some(first), &files, &options)?;
    conclude(inquiry, merged, json, out)
}

/// The files are read one at a time, since each of thousands may hold a megabyte of input. The
/// records of the `first` may have been read already.
pub(crate) fn join(
    inquiry: &Inquiry,
    mut first: Option<Vec<Record>>,
    files: &[PathBuf],
    options: &[(String, String)],
) -> Result<Record> {
    let out = inquiry.out();
    let open = |file: &PathBuf| -> Result<_> {
        let records = first.take().map_or_else(|| Record::open(file), Ok)?;
        for name in records.iter().filter(|record| !is_finished(record)).map(Record::origin) {
            let is_out =
                out.as_ref().is_some_and(|out| same_file::is_same_file(out, file).unwrap_or(false));
            ensure!(!is_out, "{name} is unfinished, so the merge must not take its place");
            warn(format_args!("{name} is unfinished, and is left out; resume it"));
        }
        Ok(records)
    };
    inquiry
        .instance
        .merge(files.iter().map(open).flatten_ok(), &with_options(inquiry.run(), options))
}

pub(crate) fn conclude(
    inquiry: Inquiry,
    merged: Record,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let missing = merged.answer().missing_shards();
    let exit = inquiry.conclude(merged, json, out)?;
    Ok(missing.map_or(exit, |missing| {
        say(format_args!("incomplete: missing shards: {missing}"));
        Exit::Incomplete
    }))
}

/// The files of a folder whose names end in `.json`.
pub(crate) fn records_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths =
        folder.read_dir().and_then(|entries| entries.map_ok(|entry| entry.path()).collect());
    let mut paths: Vec<PathBuf> =
        paths.map_err(|cause| Error::new(format!("cannot read {}: {cause}", folder.display())))?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "json") && path.is_file());
    ensure!(!paths.is_empty(), "there is no .json file in {}", folder.display());
    paths.sort();
    Ok(paths)
}
