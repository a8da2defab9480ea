//! The lines of a file of points, without their comments, titles and labels.

use itertools::Itertools;

use super::text::Source;
use crate::error::{Result, quote};

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];
const LABEL_ENDS: [char; 2] = ['=', ':'];

/// A line that holds coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coordinates {
    /// Its number in the file.
    pub line: usize,
    /// What is left of it.
    pub text: String,
    /// How many labels it had, such as `A =` or `hole:`.
    pub labels: usize,
    /// Whether an empty line or a title comes before it.
    pub follows_gap: bool,
    /// Whether a bracket of an earlier line is still open.
    pub is_continuation: bool,
}

impl Source {
    /// The lines that may hold points. Comments start with `#` or `//`, or lie between `(*` and `*)`.
    /// A title starts with a word, and has no two numbers that could be a point.
    pub fn coordinates(&self) -> Result<Vec<Coordinates>> {
        let (mut all, mut depth, mut follows_gap) = (Vec::new(), 0, false);
        for (line, whole) in self.lines() {
            if let Some(word) = spoilt_coordinate(whole.trim()) {
                let word = quote(word);
                return Err(self.error(line, format_args!("{word} stands where a number should")));
            }
            let data = uncommented(whole);
            let data = data.trim();
            if data.is_empty() {
                follows_gap |= whole.trim().is_empty();
            } else if depth <= 0 && is_title(data) {
                self.pass_over(line);
                follows_gap = true;
            } else {
                let ((text, labels), is_continuation) = (unlabelled(data), depth > 0);
                depth = depth.max(0) + imbalance(&text);
                all.push(Coordinates { line, text, labels, follows_gap, is_continuation });
                follows_gap = false;
            }
        }
        Ok(all)
    }
}

fn uncommented(line: &str) -> String {
    let mut parts = line.split("(*");
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once("*)").map_or("", |(_, after)| after));
    let mut text = [first].into_iter().chain(rest).join(" ");
    text.truncate(
        ["#", "//"].iter().filter_map(|mark| text.find(mark)).min().unwrap_or(usize::MAX),
    );
    text
}

fn imbalance(text: &str) -> isize {
    text.matches(OPENING).count() as isize - text.matches(CLOSING).count() as isize
}

fn is_number(word: &str) -> bool {
    let word = word.trim_start_matches(['-', '−', '+', '.']);
    let starts_well = word.starts_with(|first: char| first.is_ascii_digit() || first == '√');
    let rest = word.replace("sqrt", "").replace("Sqrt", "");
    (starts_well || is_function(word))
        && !rest.contains(|one: char| one.is_alphabetic() && one != 'e')
        || word == "GoldenRatio"
}

/// Whether it starts with a name that numbers and lists are written with.
fn is_function(text: &str) -> bool {
    let name = text.split(|one: char| !one.is_alphabetic() && one != '.').next().unwrap_or(text);
    match name.rsplit('.').next().unwrap_or(name) {
        "sqrt" | "Sqrt" | "GoldenRatio" => true,
        "Fraction" | "Rational" | "S" | "array" | "Point" | "List" => {
            text[name.len()..].starts_with(OPENING)
        }
        _ => false,
    }
}

fn starts_with_word(text: &str) -> bool {
    let text = text.trim_start_matches(['"', '\'', ',', ';']);
    text.starts_with(char::is_alphabetic) && !is_function(text)
}

/// For each word, whether it is a number. A time of day is none.
fn numbers(text: &str) -> Vec<bool> {
    let words = text.split(|one: char| one.is_whitespace() || ",;=()[]{}\"'".contains(one));
    words
        .filter(|word| !word.is_empty())
        .map(|word| is_number(word) && !word.contains(':'))
        .collect()
}

fn is_title(text: &str) -> bool {
    // In "9 trees" a number counts what follows it, and is no coordinate.
    let numbers = [numbers(&text.replace(": ", " : ")), vec![true]].concat();
    let after_label = text.rsplit(LABEL_ENDS).next().unwrap_or(text).trim_start();
    let is_assignment = after_label.len() < text.len()
        && (after_label.starts_with(OPENING) || is_function(after_label) || is_pair(after_label));
    starts_with_word(text)
        && imbalance(text) <= 0
        && !is_assignment
        && !numbers.windows(3).any(|run| run == [true; 3])
}

fn is_pair(text: &str) -> bool {
    numbers(text) == [true; 2]
}

/// The first cell of a table's row, if the other is a number and this is not: `NaN`, or `#DIV/0!`. Such a
/// row must not pass for a title or a comment.
fn spoilt_coordinate(line: &str) -> Option<&str> {
    let (first, last) = line.split_once([',', ';', '\t']).or_else(|| {
        let is_missing =
            |word: &str| ["nan", "inf", "infinity", "na", "n/a"].contains(&&*word.to_lowercase());
        line.split_once(' ').filter(|(first, _)| is_missing(first))
    })?;
    let is_word =
        starts_with_word(first.trim_start_matches('#')) && !first.contains([' ', '=', ':']);
    (is_word && numbers(last) == [true] && !first.contains(OPENING)).then_some(first)
}

/// The text without a heading such as `grid 2:`, and without the names in `A = (0, 0), B = (1, 1)`.
fn unlabelled(text: &str) -> (String, usize) {
    let is_heading = |head: &str| {
        let has_point = numbers(head).windows(2).any(|two| two == [true; 2]);
        let is_serial = head.bytes().all(|digit| digit.is_ascii_digit());
        is_serial || starts_with_word(head) && imbalance(head) == 0 && !has_point
    };
    // A heading is short, and may have a few marks of its own.
    let marks = text.match_indices(LABEL_ENDS).take(8).map(|(at, _)| at);
    let start = marks.filter(|&at| is_heading(&text[..at])).last().map_or(0, |at| at + 1);
    let (mut rest, mut labels) = (String::new(), usize::from(start > 0));
    for (at, letter) in text[start..].char_indices() {
        if LABEL_ENDS.contains(&letter) && text[start + at + 1..].trim_start().starts_with(OPENING)
        {
            let is_name = |one: char| one.is_alphanumeric() || "_'\"".contains(one);
            let before = rest.trim_end().trim_end_matches(is_name).len();
            if starts_with_word(&rest[before..]) {
                rest.truncate(before);
                labels += 1;
                continue;
            }
        }
        rest.push(letter);
    }
    (rest.trim().to_owned(), labels)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (Vec<String>, usize) {
        let source = Source::new("f", text);
        let lines = source.coordinates().unwrap().into_iter().map(|one| one.text).collect();
        (lines, source.warnings().len())
    }

    #[test]
    fn titles_are_passed_over_with_a_warning() {
        for title in
            ["x,y", "n=7", "N = 7:", "Grid 2, 14 points", "Found so far, up to n=7. More soon"]
        {
            assert_eq!(read(&format!("{title}\n1 2")), (vec!["1 2".to_owned()], 1), "{title}");
        }
    }

    #[test]
    fn no_line_with_a_point_is() {
        for (line, data) in [
            ("P=(1,2), Q=(3,4)", "(1,2), (3,4)"),
            ("grid 3 (n=2): 1 2", "1 2"),
            ("sqrt 3, 1", "sqrt 3, 1"),
            ("oak,1,2", "oak,1,2"),
            ("(* first *) {1, 2} // last", "{1, 2}"),
            ("0,0 then: 1,1", "0,0 then: 1,1"),
        ] {
            assert_eq!(read(line), (vec![data.to_owned()], 0));
        }
    }
}
