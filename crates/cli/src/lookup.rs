//! From a command's words, or from a record, to an instance of a problem.

use std::path::Path;

use alcuin_core::{
    Catalog, Entry, Error, ErrorKind, Instance, Question, Record, Result, Run, ensure, program_name,
};
use itertools::Itertools;

use crate::outcome::warn;

/// If a file stands among a command's `words` where a problem should, gives the command that was meant.
pub(crate) fn advice_on_file(catalog: &Catalog, problem: &str, words: &[String]) -> Option<Error> {
    if catalog.find(problem).is_ok() {
        return None;
    }
    let place = words.iter().position(|word| word == problem)?;
    let command = |(entry, parameter): (&Entry, &str)| {
        let quoted = |word: &str| shlex::try_quote(word).map_or(word.to_owned(), String::from);
        let spelt = |word: &String| match word.split_once('=') {
            Some((name, value)) => format!("{}={}", quoted(name), quoted(value)),
            None => quoted(word),
        };
        let meant = [entry.name().to_owned(), format!("{parameter}={problem}")];
        let words = words[..place].iter().chain(&meant).chain(&words[place + 1..]);
        format!("\n  {} {}", program_name(), words.map(spelt).join(" "))
    };
    let commands = catalog.takers_of(Path::new(problem)).into_iter().map(command).collect_vec();
    let which = if commands.len() > 1 { " one of" } else { "" };
    let advice =
        format!("{problem} names a file, not a problem; type{which}:{}", commands.concat());
    (!commands.is_empty()).then(|| Error::new(advice))
}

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
    let instance = catalog.find(record.problem()).and_then(|entry| entry.restore(record));
    let instance = instance.and_then(|instance| instance.verify(record, run).map(|()| instance));
    instance.map_err(|error| blame(catalog, record, error))
}

/// For a record that fails its check, the instance that its solutions fit, if its input was misread.
pub(crate) fn misread(catalog: &Catalog, record: &Record) -> Option<Instance> {
    catalog.find(record.problem()).ok()?.restore_as_misread(record)
}

/// Names the record whose check failed, and says if its input is, or may be, the cause.
pub(crate) fn blame(catalog: &Catalog, record: &Record, error: Error) -> Error {
    let is_old = catalog.find(record.problem()).is_ok_and(|entry| entry.may_have_misread(record));
    let error = if !is_old || error.kind() == ErrorKind::Stopped {
        error
    } else if record.answer().question() != Question::Check && misread(catalog, record).is_some() {
        error.at("its input now reads differently, so ask its question again")
    } else {
        error.at("either its input now reads differently, or it was changed")
    };
    error.at(record.origin())
}
