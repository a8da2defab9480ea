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
        let mut lines = Vec::new();
        for (number, line) in source.content(&["#"]) {
            source.ensure_utf8(number, line)?;
            if !line.contains(['(', ')'])
                && lines.is_empty()
                && source.content(&["#"]).any(|it| it.1.contains('('))
            {
                source.pass_over(number);
                continue;
            }
            let cycles = line.split_inclusive(')').map(|cycle| {
                let inside = cycle
                    .trim()
                    .strip_prefix('(')?
                    .strip_suffix(')')
                    .filter(|it| !it.contains('('))?;
                Some(inside.split_whitespace().map(str::to_owned).collect())
            });
            let refusal = || {
                source.error(number, "a line is one permutation in cycles, such as (a b c)(d e)")
            };
            lines.push((number, cycles.collect::<Option<_>>().ok_or_else(refusal)?));
        }
        Ok(Self { file: source.name().to_owned(), lines })
    }
}
