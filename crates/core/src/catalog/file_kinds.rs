//! Which problems a file may be meant for. It serves to advise a user, and never decides how a file is read.

use std::path::Path;

use itertools::Itertools;

use super::entry::Entry;
use super::list::Catalog;
use crate::source::Source;

const PACKED: [&str; 3] = ["gz", "xz", "bz2"];
/// A larger file is judged by its name alone.
const MOST_BYTES_TRIED: u64 = 1 << 20;

impl Catalog {
    /// The problems that a file may be for, each with the parameter that would take it. They are those
    /// with its [extension](Entry::with_extensions); if that does not settle it, those that can read it.
    pub fn takers_of(&self, path: &Path) -> Vec<(&Entry, &str)> {
        let extension = extension(path);
        let is_named = |entry: &&Entry| entry.extensions.contains(&extension.as_str());
        let mut takers = self.entries().filter(is_named).collect_vec();
        let is_small = path.metadata().is_ok_and(|it| it.is_file() && it.len() <= MOST_BYTES_TRIED);
        if takers.len() != 1
            && is_small
            && let Ok(source) = Source::open(path)
        {
            let tried = self.entries().filter(|entry| takers.is_empty() || is_named(entry));
            let readers = tried.filter(|entry| entry.can_read(&source)).collect_vec();
            if !readers.is_empty() {
                takers = readers;
            }
        }
        let with_parameter = |entry| Some((entry, Entry::first_file(entry)?.setting.name));
        takers.into_iter().filter_map(with_parameter).collect()
    }
}

impl Entry {
    fn can_read(&self, source: &Source) -> bool {
        let mut problem = self.description.defaults.duplicate();
        self.first_file().is_some_and(|param| param.read(&mut *problem, source).is_ok())
    }
}

/// In lower case, and that of the file within if it is packed.
fn extension(path: &Path) -> String {
    let last = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if PACKED.contains(&last.as_str()) { extension(&path.with_extension("")) } else { last }
}
