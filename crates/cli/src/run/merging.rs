//! Joins the files of shards into one record.

use std::io::Write;
use std::path::{Path, PathBuf};

use alcuin_core::{Record, Result, ensure};
use itertools::Itertools;

use super::inquiry::Inquiry;
use crate::files::paths_in;
use crate::flags::with_options;
use crate::outcome::{Exit, Outcome, is_finished, say, warn};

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
    let mut paths = paths_in(folder)?;
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "json") && path.is_file());
    ensure!(!paths.is_empty(), "there is no .json file in {}", folder.display());
    Ok(paths)
}
