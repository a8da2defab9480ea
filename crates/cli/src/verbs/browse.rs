//! The verbs that describe the catalogue: `list` and `explain`.

use std::io::{self, Write};

use alcuin_core::{Catalog, Entry};
use itertools::Itertools;

use crate::outcome::{Exit, Outcome};

pub(crate) fn list(catalog: &Catalog, json: bool, out: &mut impl Write) -> Outcome<Exit> {
    if json {
        serde_json::to_writer(&mut *out, &catalog.entries().collect_vec())
            .map_err(io::Error::from)?;
        writeln!(out)?;
        return Ok(Exit::Answered);
    }
    let width = catalog.entries().map(|entry| entry.name().len()).max().unwrap_or(0);
    let headings = catalog.entries().map(Entry::heading).unique().collect_vec();
    for (place, &heading) in headings.iter().enumerate() {
        if place > 0 {
            writeln!(out)?;
        }
        if headings != [None] {
            writeln!(out, "{}:", heading.unwrap_or("Other problems"))?;
        }
        for entry in catalog.entries().filter(|entry| entry.heading() == heading) {
            writeln!(out, "{:width$}  {}", entry.name(), entry.about())?;
        }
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
