//! Knuth's DLX format, read and written.

use std::collections::HashSet;
use std::fmt::{self, Display};

use alcuin_core::{Error, Result, Source, ensure, quote};
use itertools::Itertools;

use crate::matrix::ExactCover;

/// How many lines above the items may be titles that lack a comment mark.
const MOST_TITLES: usize = 4;

type Line<'a> = (usize, &'a str);

impl ExactCover {
    /// Reads Knuth's DLX format. Errors name the line, and warnings go to the source.
    pub fn read(source: &Source) -> Result<Self> {
        let lines = source.lines().map(|(number, line)| (number, line.trim_start()));
        let lines = lines.filter(|(_, line)| !line.is_empty() && !is_comment(line));
        let (titles, matrix) = match parse(source, lines.clone()) {
            Ok(matrix) => (0, matrix),
            Err(error) => below_titles(source, lines.clone()).ok_or(error)?,
        };
        for (number, _) in lines.clone().take(titles) {
            source.warn(number, "taken for a title; start it with | to make it a comment");
        }
        if matrix.usable().count() < matrix.options() {
            let options = lines.skip(titles + 1).enumerate();
            for (_, (number, _)) in options.filter(|&(option, _)| !matrix.has_primary(option)) {
                source.warn(number, "this option has no primary item, and is dropped");
            }
        }
        Ok(matrix)
    }
}

fn is_comment(line: &str) -> bool {
    line.starts_with('|') || line.starts_with("//")
}

fn parse<'a>(source: &Source, mut lines: impl Iterator<Item = Line<'a>>) -> Result<ExactCover> {
    let last = || source.lines().count().max(1);
    let (number, items) =
        lines.next().ok_or_else(|| source.error(last(), "there is no line of items"))?;
    let mut matrix = parse_items(items).map_err(|cause| source.error(number, cause))?;
    for (number, option) in lines {
        matrix
            .add_option(option.split_whitespace())
            .map_err(|cause| source.error(number, cause))?;
    }
    Ok(matrix)
}

fn parse_items(line: &str) -> Result<ExactCover> {
    let is_bounds = |text: &str| text.split(':').all(|bound| bound.parse::<u64>().is_ok());
    let has_bounds = |word: &&str| word.split_once('|').is_some_and(|(lead, _)| is_bounds(lead));
    if let Some(word) = line.split_whitespace().find(has_bounds) {
        return Err(Error::new(format!(
            "multiplicities, as in {}, are not supported",
            quote(word)
        )));
    }
    let words = line.split_whitespace();
    ensure!(words.clone().filter(|&word| word == "|").count() < 2, "there is more than one |");
    let is_name = |word: &&str| *word != "|";
    ExactCover::new(words.clone().take_while(is_name), words.skip_while(is_name).skip(1))
}

/// Tries a file that does not read as it stands without its first few lines. A faulty line of items
/// must not pass for a title, so a title may share few words with the items below it, and each
/// of those that is primary must be in some option.
fn below_titles<'a>(
    source: &Source,
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> Option<(usize, ExactCover)> {
    (1..=MOST_TITLES).find_map(|titles| {
        let matrix = parse(source, lines.clone().skip(titles)).ok()?;
        let words = lines.clone().take(titles).flat_map(|(_, line)| line.split_whitespace());
        let words: HashSet<_> = words.flat_map(|word| word.split([':', '|'])).collect();
        let shared = (0..matrix.items() as u32).filter(|&item| words.contains(matrix.word(item)));
        let used: HashSet<_> = matrix.all_marks().iter().collect();
        let all_used = (0..matrix.primaries() as u32).all(|item| used.contains(&item));
        (2 * shared.count() < matrix.items() && all_used).then_some((titles, matrix))
    })
}

impl Display for ExactCover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |items: std::ops::Range<usize>| items.map(|item| self.word(item as u32));
        write!(f, "{}", names(0..self.primaries()).format(" "))?;
        if self.items() > self.primaries() {
            write!(f, " | {}", names(self.primaries()..self.items()).format(" "))?;
        }
        writeln!(f)?;
        (0..self.options())
            .filter_map(|option| self.option(option))
            .try_for_each(|words| writeln!(f, "{}", words.format(" ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<(String, Vec<String>)> {
        let source = Source::new("f", text);
        ExactCover::read(&source).map(|matrix| (matrix.to_string(), source.warnings()))
    }

    #[test]
    fn files_as_people_save_them_read_as_clean_ones() {
        let clean = "a b | x\na x:red\nb x\n";
        for text in [
            clean,
            "\u{feff}a b | x\r\na x:red\r\nb x",
            "| title\n\n// note\n\ta\tb\t|\tx \n  | note\na  x:red\n \nb\u{a0}x\n\n",
        ] {
            assert_eq!(read(text).unwrap(), (clean.to_owned(), vec![]));
        }
        let (text, warnings) = read(&format!("Puzzle 7: a test\n# 2 options\n{clean}")).unwrap();
        assert_eq!((text.as_str(), warnings.len()), (clean, 2));
        assert!(warnings[1].starts_with("f, line 2: taken for a title"));
    }

    #[test]
    fn an_option_without_a_primary_item_keeps_its_number_and_is_warned_of() {
        let (text, warnings) = read("a | x\n\nx:red\na\n").unwrap();
        assert_eq!(text, "a | x\nx:red\na\n");
        assert_eq!(warnings, ["f, line 3: this option has no primary item, and is dropped"]);
    }

    #[test]
    fn each_fault_is_named_with_its_line() {
        for (text, message) in [
            ("", "line 1: there is no line of items"),
            ("| a\n| b\n", "line 2: there is no line of items"),
            ("a b c\na b\nc d\n", "line 3: the item \"d\" is not on"),
            ("a b\nc\n", "line 2: the item \"c\" is not on"),
            ("a b a\na b\na\nb\n", "line 1: the item \"a\" is declared twice"),
            ("a | x | y\na\n", "line 1: there is more than one |"),
            ("2:3|a b\na b\na\nb\n", "line 1: multiplicities, as in \"2:3|a\""),
            ("2|a\na\na\n", "line 1: multiplicities"),
            ("a |x\na\n", "line 1: \"|x\" cannot name an item"),
            ("a | x:red\na\n", "line 1: \"x:red\" cannot name an item"),
            ("a | x\na:red\n", "line 2: \"a:red\" gives a colour to a primary item"),
            ("a | x\na x:\n", "line 2: \"x:\" needs one word of colour"),
            ("a | x\na :red\n", "line 2: the item \":red\" is not on"),
            ("a | x\n\na x:red x:blue\n", "line 3: the item \"x\" is twice in one option"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.starts_with(&format!("f, {message}")), "{text:?} gives {error}");
        }
    }

    #[test]
    fn arbitrary_text_is_refused_or_reads_back_the_same() {
        let pieces = ["a", "b", "x", "é", " ", " ", "\n", "\n", "|", ":", "2", "//", "\r", "\t"];
        let mut random = fastrand::Rng::with_seed(1);
        let mut accepted = 0;
        for _ in 0..20_000 {
            let text: String =
                (0..random.usize(0..14)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            if let Ok((written, _)) = read(&text) {
                assert_eq!(read(&written).unwrap().0, written, "{text:?}");
                accepted += 1;
            }
        }
        assert!(accepted > 1000);
    }
}
