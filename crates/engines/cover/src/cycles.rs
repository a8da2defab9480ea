//! A user's file of permutations in cycles.

use alcuin_core::{Result, Source};

/// Permutations of items by name, as they were read. The items may not have been read yet.
#[derive(Debug)]
pub(crate) struct Permutations {
    pub(crate) file: String,
    /// Each line's number, and its cycles.
    pub(crate) lines: Vec<(usize, Vec<Vec<String>>)>,
}

impl Permutations {
    pub(crate) fn read(source: &Source) -> Result<Self> {
        let lines = source.cycles()?;
        if lines.is_empty() {
            source.warn(1, "there is no permutation here, so the group is trivial");
        }
        Ok(Self { file: source.name().to_owned(), lines })
    }
}
