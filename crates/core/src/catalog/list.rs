//! The catalogue.

use super::entry::Entry;
use crate::error::{Error, Result};

/// The problems that a program offers, by name.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Catalog {
    entries: Vec<Entry>,
}

impl Catalog {
    /// A catalogue with no problems.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a problem. It takes the place of one with the same name.
    pub fn with(mut self, entry: Entry) -> Self {
        match self.entries.iter_mut().find(|old| old.name() == entry.name()) {
            Some(old) => *old = entry,
            None => self.entries.push(entry),
        }
        self
    }

    /// The problems, in the order in which they were added.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter()
    }

    /// The problem of this name. The error lists the others, nearest first.
    pub fn find(&self, name: &str) -> Result<&Entry> {
        let found = self.entries().find(|entry| entry.name() == name);
        found.ok_or_else(|| Error::unknown("problem", name, self.entries().map(Entry::name)))
    }
}
