//! Permutations in cycles.

use super::text::Source;
use crate::error::Result;

type Cycles = Vec<Vec<String>>;

impl Source {
    /// Each line's number and its cycles of words, as in `(a b c)(d e)`. `#` starts a comment.
    pub fn cycles(&self) -> Result<Vec<(usize, Cycles)>> {
        let mut lines = Vec::new();
        for (number, line) in self.content(&["#"]) {
            self.ensure_utf8(number, line)?;
            if !line.contains(['(', ')'])
                && lines.is_empty()
                && self.content(&["#"]).any(|it| it.1.contains('('))
            {
                self.pass_over(number);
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
            let refusal =
                || self.error(number, "a line is one permutation in cycles, such as (a b c)(d e)");
            lines.push((number, cycles.collect::<Option<_>>().ok_or_else(refusal)?));
        }
        Ok(lines)
    }
}
