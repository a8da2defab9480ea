//! The verbs that open saved records: `verify` and `draw`.

use std::io::Write;
use std::path::Path;
use std::time::Instant;

use alcuin_core::{Catalog, Instance, Record, Result, Run};

use crate::args::Verify;
use crate::outcome::{Exit, Outcome};
use crate::pictures::Album;
use crate::report;
use crate::session::Session;

pub(crate) fn verify(
    catalog: &Catalog,
    Verify { record: path, options, deep, proof, limits }: &Verify,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let started = Instant::now();
    let records = Record::open(path)?;
    let session = Session::begin(started, limits)?;
    let mut exit = Exit::Answered;
    for (index, record) in records.iter().enumerate() {
        let place = place(path, index, &records);
        let run = proof.iter().fold(session.run(|_| {}), Run::proof);
        let instance = verified(catalog, record, &place, &run)?;
        let mut again = None;
        if *deep && record.answer().reason().is_none() {
            let option = |run: Run, (name, value): &(String, String)| run.option(name, value);
            let redone = instance.redo(record, &options.iter().fold(session.run(|_| {}), option));
            session.meter().clear();
            again = Some(redone.map_err(|error| error.at(&place))?);
        }
        exit = again.iter().map(Exit::of).fold(exit, Exit::max);
        if json {
            writeln!(out, "{record}")?;
        } else {
            let gap = if index > 0 { "\n" } else { "" };
            write!(out, "{gap}{place}: {}", report::verified(&instance, record, again.as_ref()))?;
        }
        out.flush()?;
    }
    Ok(exit)
}

pub(crate) fn draw(
    catalog: &Catalog,
    path: &Path,
    svg: &Path,
    force: bool,
    json: bool,
    out: &mut impl Write,
) -> Outcome<Exit> {
    let records = Record::open(path)?;
    let mut album = Album::new(catalog.find(records[0].problem())?, svg, force)?;
    for (index, record) in records.iter().enumerate() {
        let instance = verified(catalog, record, &place(path, index, &records), &Run::new())?;
        let label = if records.len() > 1 { format!("record {}", index + 1) } else { String::new() };
        album.add(&instance, record, &label)?;
    }
    album.save()?;
    for record in records.iter().filter(|_| json) {
        writeln!(out, "{record}")?;
    }
    Ok(Exit::Answered)
}

fn verified(catalog: &Catalog, record: &Record, place: &str, run: &Run) -> Result<Instance> {
    let instance = catalog.find(record.problem()).and_then(|entry| entry.restore(record));
    let instance = instance.and_then(|instance| instance.verify(record, run).map(|()| instance));
    instance.map_err(|error| error.at(place))
}

fn place(path: &Path, index: usize, records: &[Record]) -> String {
    let name = if path.as_os_str() == "-" { Path::new("standard input") } else { path }.display();
    match records.len() {
        1 => name.to_string(),
        _ => format!("{name}, record {}", index + 1),
    }
}
