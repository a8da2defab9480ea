//! Which lines of an input are data.

use super::text::Source;
use crate::error::Result;

/// What a spreadsheet writes in a cell that it could not work out. Such a cell is faulty data, and no comment.
const FAULTY_CELLS: [&str; 8] =
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"];

impl Source {
    /// The numbered lines that are not empty, each trimmed and cut at the first of the marks that
    /// start a comment. A spreadsheet's `#N/A` and the like start none.
    pub fn content<'a>(
        &'a self,
        comment_marks: &'a [&str],
    ) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        let lines = self.lines().map(move |(number, line)| {
            let is_comment =
                |&at: &usize| !FAULTY_CELLS.iter().any(|cell| line[at..].starts_with(cell));
            let start_of =
                |mark: &&str| line.match_indices(mark).map(|(at, _)| at).find(is_comment);
            let end = comment_marks.iter().filter_map(start_of).min();
            (number, line[..end.unwrap_or(line.len())].trim())
        });
        lines.filter(|(_, line)| !line.is_empty())
    }

    /// Passes over a line that cannot be data, with a warning that names it.
    pub fn pass_over(&self, line: usize) {
        self.warn(line, "taken for a title, and passed over");
    }

    /// Those of `lines` from the first that `may_be_data` on. The others are
    /// [passed over](Self::pass_over).
    pub fn below_titles<'a, 'b>(
        &self,
        lines: &'b [(usize, &'a str)],
        may_be_data: impl Fn(&str) -> bool,
    ) -> &'b [(usize, &'a str)] {
        let titles = lines.iter().take_while(|(_, line)| !may_be_data(line)).count();
        lines[..titles].iter().for_each(|&(number, _)| self.pass_over(number));
        &lines[titles..]
    }

    /// Refuses data that held bytes of another encoding. Those all read as U+FFFD, so a reader of
    /// names must call this, or two names could become one. A reader of numbers fails on them anyway.
    pub fn ensure_utf8(&self, line: usize, data: &str) -> Result<()> {
        if self.is_malformed() && data.contains(char::REPLACEMENT_CHARACTER) {
            return Err(self.not_utf8(line));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_titles_are_warned_of() {
        let source = Source::new("f", "# note\nSquares\n\n 1 4 // two\nnine\n");
        let lines: Vec<_> = source.content(&["#", "//"]).collect();
        let data = source.below_titles(&lines, |line| line.contains(char::is_numeric));
        assert_eq!(data, [(4, "1 4"), (5, "nine")]);
        assert_eq!(source.warnings(), ["f, line 2: taken for a title, and passed over"]);
    }
}
