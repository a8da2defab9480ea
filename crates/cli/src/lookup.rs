//! From a command's words, or from a record, to an instance of a problem.

use std::path::Path;

use alcuin_core::{Catalog, Entry, Instance, Record, Result, Run, ensure};

use crate::outcome::warn;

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

/// The instance that a record answers.
pub(crate) fn restored(catalog: &Catalog, record: &Record) -> Result<Instance> {
    let instance = catalog.find(record.problem()).and_then(|entry| entry.restore(record));
    instance.map_err(|error| error.at(record.origin()))
}

/// The same, once the record has been checked.
pub(crate) fn verified(catalog: &Catalog, record: &Record, run: &Run) -> Result<Instance> {
    let instance = restored(catalog, record)?;
    instance.verify(record, run).map_err(|error| error.at(record.origin()))?;
    Ok(instance)
}
