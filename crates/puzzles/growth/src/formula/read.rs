//! Terms from a list, or from a table of indices and terms such as an OEIS b-file.

use alcuin_core::{Error, Result, Row, Source, ensure, quote};
use itertools::Itertools;
use num_bigint::BigInt;

use super::rules::{MOST_TERMS, Sequence, Typed};

pub(super) const FARTHEST_INDEX: i64 = 1_000_000_000_000_000;
const MOST_DIGITS: usize = 100_000;

const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];
const ELLIPSES: [&str; 2] = ["...", "…"];

/// The words of a row, with the line on which it starts.
type Fields = (usize, Vec<String>);

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;[]{}()\"".contains(c))
        .filter(|word| !word.is_empty() && !ELLIPSES.contains(word))
}

fn term(word: &str) -> Result<BigInt> {
    let number = Some(word)
        .filter(|word| word.len() <= MOST_DIGITS && !word.contains('_'))
        .and_then(|word| word.replace('−', "-").parse().ok());
    number.ok_or_else(|| {
        Error::new(format!("{} is no whole number of up to {MOST_DIGITS} digits", quote(word)))
    })
}

impl TryFrom<String> for Typed {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        words(&text).map(term).collect::<Result<_>>().map(Self)
    }
}

impl From<Typed> for String {
    fn from(typed: Typed) -> Self {
        typed.0.iter().join(",")
    }
}

impl Sequence {
    /// Reads a table in which each row is an index and a term, or else a list of terms from index 0.
    pub fn read(source: &Source) -> Result<Self> {
        let lines = data(source)?;
        let (rows, is_wrapped) = match pairs(&lines) {
            Some(rows) => (rows, false),
            None => (rows(source, &lines)?, is_wrapped(&lines)),
        };
        let &(first, _) = rows.first().ok_or_else(|| source.error(1, "there are no terms here"))?;
        if let Some((line, _)) = rows.get(MOST_TERMS) {
            return Err(source.error(*line, format_args!("the limit is {MOST_TERMS} terms")));
        }
        let mut terms = Vec::new();
        for (line, fields) in &rows {
            let read = fields.iter().map(|field| term(field)).try_collect();
            terms.push(read.map_err(|error: Error| source.error(*line, error))?);
        }
        let (offset, terms) = match layout(&terms, is_wrapped) {
            Layout::List => (None, terms.concat()),
            Layout::Indexed => indexed(source, &rows, terms)?,
            Layout::Table => {
                let cause = "this is a table of several columns; keep the indices and one sequence, or put a list in brackets";
                return Err(source.error(first, cause));
            }
        };
        if terms.len() > MOST_TERMS {
            return Err(source.error(first, format_args!("the limit is {MOST_TERMS} terms")));
        }
        Ok(Self { file: Some((offset, terms)), ..Self::default() })
    }
}

/// The lines below the titles. The first loses its label, as in `squares = [1, 4,` or `A000290 1, 4,`.
fn data(source: &Source) -> Result<Vec<(usize, &str)>> {
    let mut lines = source
        .content(&["#"])
        .filter(|(_, text)| words(text).next().is_some() || text.contains(BRACKETS));
    while let Some((line, text)) = lines.next() {
        match after_label(text).map_err(|error| source.error(line, error))? {
            Some(terms) => return Ok([(line, terms)].into_iter().chain(lines).collect()),
            None => source.pass_over(line),
        }
    }
    Ok(Vec::new())
}

/// The terms of a line, unless it is a title.
fn after_label(text: &str) -> Result<Option<&str>> {
    if !words(text).next().is_some_and(|word| word.starts_with(char::is_alphabetic)) {
        return Ok(Some(text));
    }
    let is_term = |word: &str| term(word).is_ok();
    // The label runs to the end of its last word, or to a = or : after that.
    let past_letters = text.trim_end_matches(|one: char| !one.is_alphabetic()).len();
    let rest =
        text[past_letters..].trim_start_matches(|one: char| one.is_ascii_digit() || one == '_');
    let rest = rest.rsplit(['=', ':']).next().unwrap_or(rest);
    let label = &text[..text.len() - rest.len()];
    let count = if words(rest).all(is_term) { words(rest).count() } else { 0 };
    let runs_on = rest.ends_with(',') && !rest.ends_with(",,") || rest.contains(['[', '{']);
    let fewest_terms = if label.len() == 7 && label.strip_prefix('A').is_some_and(is_term) {
        1
    } else if label.ends_with(['=', ':']) || label.contains('=') && runs_on {
        if runs_on { 1 } else { 2 }
    } else if words(label).count() == 1 {
        3
    } else {
        usize::MAX
    };
    if count >= fewest_terms {
        return Ok(Some(rest));
    }
    let has_three_terms = words(text).map(is_term).tuple_windows().any(|(a, b, c)| a && b && c);
    let is_spoilt_row =
        count == 1 && words(label).count() == 1 && rest.starts_with([',', ';', '\t']);
    ensure!(
        !(has_three_terms || is_spoilt_row || count == 2 && runs_on),
        "this could be a title or terms; put # before a title, or = between a name and its terms"
    );
    Ok(None)
}

/// The innermost brackets of `[(1, 1), (2, 4)]`, if all the numbers lie in several such.
fn pairs(lines: &[(usize, &str)]) -> Option<Vec<Fields>> {
    let (mut rows, mut is_open) = (Vec::<Fields>::new(), false);
    for &(line, text) in lines {
        for part in text.split_inclusive(BRACKETS) {
            for word in words(part) {
                if !std::mem::replace(&mut is_open, true) {
                    rows.push((line, Vec::new()));
                }
                rows.last_mut()?.1.push(word.to_owned());
            }
            is_open &= !part.ends_with(BRACKETS);
        }
    }
    (rows.len() > 1).then_some(rows)
}

fn rows(source: &Source, lines: &[(usize, &str)]) -> Result<Vec<Fields>> {
    let is_string = |text: &str| lines.len() == 1 && text.matches('"').count() == 2;
    let bare = lines.iter().map(|&(line, text)| {
        let text = text.replace(BRACKETS, " ").replace(';', ",");
        (line, if is_string(&text) { text.replace('"', "") } else { text })
    });
    let bare = bare.collect_vec();
    let table =
        source.table(&bare.iter().map(|(line, text)| (*line, text.trim())).collect_vec())?;
    let mut rows = Vec::new();
    for Row { line, mut fields, .. } in table {
        fields.pop_if(|last| ELLIPSES.contains(&&**last));
        fields.drain(..fields.iter().take_while(|field| field.is_empty()).count());
        let is_thousands = |field: &&String| field.len() == 3 && field.starts_with('0');
        if let Some(field) = fields.iter().skip(1).find(is_thousands) {
            return Err(source.error(
                line,
                format_args!("is {field} a term? Write thousands with no separator"),
            ));
        }
        rows.extend((!fields.is_empty()).then_some((line, fields)));
    }
    Ok(rows)
}

/// Whether brackets or commas show that the lines run on. A table's lines all end alike.
fn is_wrapped(lines: &[(usize, &str)]) -> bool {
    let Some((last, others)) = lines.split_last() else { return false };
    last.1.contains(BRACKETS)
        || !last.1.ends_with(',') && others.iter().all(|line| line.1.ends_with(','))
}

enum Layout {
    List,
    /// Each row is an index and a term.
    Indexed,
    Table,
}

fn layout(rows: &[Vec<BigInt>], is_wrapped: bool) -> Layout {
    let steps = rows.iter().tuple_windows().map(|(row, next)| &next[0] - &row[0]);
    let counts_rows =
        rows.len() > 2 && steps.into_iter().all_equal_value().is_ok_and(|step| step.bits() == 1);
    let have = |width: fn(usize) -> bool| {
        2 * rows.iter().filter(|row| width(row.len())).count() > rows.len()
    };
    if rows.len() == 1 || is_wrapped && !counts_rows {
        Layout::List
    } else if have(|width| width == 2) {
        Layout::Indexed
    } else if have(|width| width > 2)
        && (counts_rows
            || rows.iter().map(Vec::len).all_equal() && !rows.iter().flatten().is_sorted())
    {
        Layout::Table
    } else {
        Layout::List
    }
}

/// The least index, and the terms from there. The indices may descend.
fn indexed(
    source: &Source,
    lines: &[Fields],
    rows: Vec<Vec<BigInt>>,
) -> Result<(Option<i64>, Vec<BigInt>)> {
    let step = if rows[1][0] < rows[0][0] { -1 } else { 1 };
    let (mut indices, mut terms) = (Vec::new(), Vec::new());
    for ((line, _), mut row) in lines.iter().zip(rows) {
        let index = i64::try_from(&row[0])
            .ok()
            .filter(|index| index.unsigned_abs() <= FARTHEST_INDEX as u64);
        let (Some(index), 2) = (index, row.len()) else {
            return Err(source.error(*line, "a b-file's line is an index and a term"));
        };
        let due = indices.last().map_or(index, |last| last + step);
        if index != due {
            return Err(source.error(
                *line,
                format_args!("there is a gap in the indices: {due} is due, not {index}"),
            ));
        }
        indices.push(index);
        terms.extend(row.pop());
    }
    if step < 0 {
        terms.reverse();
    }
    Ok((indices.into_iter().min(), terms))
}
