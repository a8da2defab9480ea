//! Records of files that the first generation of readers misread.
//!
//! Those readers passed over some lines of data as titles. Such a record answers another instance than
//! its file states, so it cannot be verified. But its solutions are right for what was read, and can
//! be shown once the lines that were lost are found.

use std::ops::Range;

use super::entry::Entry;
use super::instance::Instance;
use crate::describe::FROM;
use crate::record::Record;
use crate::source::Source;

/// Lines are left out of the first so many.
const MOST_TRIED: usize = 200;
/// And no more than so many together, from the top.
const MOST_TITLES: usize = 16;

impl Entry {
    /// Whether the record has an input, and was made by readers that could pass over data.
    pub fn may_have_misread(&self, record: &Record) -> bool {
        record.answer.run.readers.is_none() && self.inputs_of(record).next().is_some()
    }

    /// If a record's input reads differently now, an instance that the record's solutions fit: that of
    /// the input without some line or lines. It serves to show them, and for nothing else.
    pub fn restore_as_misread(&self, record: &Record) -> Option<Instance> {
        if !self.may_have_misread(record) {
            return None;
        }
        let fitting = |record: &Record| {
            let instance = self.restore(record).ok()?;
            let mut solutions = record.answer.solutions.iter();
            solutions.all(|one| instance.checked(one, |_, _| Ok(())).is_ok()).then_some(instance)
        };
        let mut edited = record.clone();
        let is_check = edited.params.shift_remove(FROM).is_some();
        if let Some(instance) = fitting(&edited) {
            return is_check.then_some(instance);
        }
        self.inputs_of(record).find_map(|name| {
            let source = Source::new(name, record.params[name].as_str()?);
            let length = source.lines().count().min(MOST_TRIED);
            let titles = (1..length.min(MOST_TITLES)).map(|last| 1..last + 1);
            titles.chain((2..=length).map(|line| line..line + 1)).find_map(|lost| {
                let mut edited = edited.clone();
                edited.params.insert(name.to_owned(), without(&source, lost).into());
                fitting(&edited)
            })
        })
    }

    fn inputs_of(&self, record: &Record) -> impl Iterator<Item = &'static str> {
        let files = self.description.params().filter(|param| param.is_file).map(|param| param.name);
        files.chain([FROM]).filter(|name| record.params.get(*name).is_some_and(|it| !it.is_null()))
    }
}

fn without(source: &Source, lost: Range<usize>) -> String {
    let kept = source.lines().filter(|(number, _)| !lost.contains(number));
    kept.flat_map(|(_, line)| [line, "\n"]).collect()
}
