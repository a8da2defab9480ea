//! A matrix of 0 and 1, with a row for each option, as spreadsheets, NumPy, pandas and R save it.

use alcuin_core::{Result, Row, Source, quote};
use itertools::Itertools;

use super::dlx::{Line, Reading, is_comment};
use crate::matrix::ExactCover;

fn bit(field: &str) -> Option<bool> {
    match field {
        "0" => Some(false),
        "1" => Some(true),
        _ if field.eq_ignore_ascii_case("false") || field.parse() == Ok(0.0) => Some(false),
        _ if field.eq_ignore_ascii_case("true") || field.parse() == Ok(1.0) => Some(true),
        _ => None,
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|it: char| it.is_whitespace() || ",;\"".contains(it)).filter(|word| !word.is_empty())
}

/// More than half of its words are bits. The others are faults, or the row's label.
fn may_be_row(line: &str) -> bool {
    2 * words(line).filter_map(bit).count() > words(line).count()
}

pub(super) fn could_be_matrix(lines: &[Line]) -> bool {
    let is_row = |(_, line): &Line| words(line).all(|word| bit(word).is_some());
    lines.len() > 1
        && lines.iter().all(is_row)
        && lines.iter().map(|it| words(it.1).count()).all_equal()
}

/// The lines that would be a matrix's: here `#` starts a comment too, and a row of empty cells is no row.
fn content(source: &Source) -> impl Iterator<Item = Line<'_>> + Clone {
    source.content(&["#"]).filter(|(_, line)| !is_comment(line) && words(line).next().is_some())
}

pub(super) fn is_mostly_matrix(source: &Source) -> bool {
    let lines = content(source);
    let is_row = |(_, line): &Line| may_be_row(line);
    lines.clone().last().filter(is_row).is_some()
        && 3 * lines.clone().filter(is_row).count() >= lines.count()
}

pub(super) fn parse(source: &Source) -> Result<Reading> {
    let lines = content(source).collect_vec();
    // The last line of prose is a header if it is as wide as the rows.
    let is_prose = |line: &str| !may_be_row(line) && line.contains(char::is_alphabetic);
    let prose = lines.iter().take_while(|(_, line)| is_prose(line)).count();
    let with_header = source.table(&lines[prose.saturating_sub(1)..]);
    let with_header =
        with_header.ok().filter(|rows| rows.iter().take(2).map(|row| row.fields.len()).all_equal());
    let (titles, mut rows) = match with_header {
        Some(rows) => (prose.saturating_sub(1), rows),
        None => (prose, source.table(&lines[prose..])?),
    };
    lines[..titles].iter().for_each(|&(number, _)| source.pass_over(number));
    source.width(&rows)?;
    let items_line = rows.first().map_or(1, |row| row.line);
    let is_headed = titles < prose || rows.first().is_some_and(is_numbering);
    if is_headed && rows[0].fields[0].is_empty() {
        rows.iter_mut().for_each(|row| drop(row.fields.remove(0)));
    }
    let numbered =
        || ExactCover::new((0..source.width(&rows)?).map(|column| column.to_string()), [""; 0]);
    let named = is_headed.then(|| ExactCover::new(&rows[0].fields, [""; 0]).ok()).flatten();
    let mut matrix =
        named.map_or_else(numbered, Ok).map_err(|cause| source.error(items_line, cause))?;
    let rows = &rows[usize::from(is_headed)..];
    for Row { line, fields, .. } in rows {
        let mut marks = Vec::new();
        for (item, field) in (0..).zip(fields) {
            let refusal =
                || source.error(*line, format_args!("{} is not 0, 1, true or false", quote(field)));
            marks.extend(bit(field).ok_or_else(refusal)?.then_some(item));
        }
        matrix.add_marks(&marks, None).map_err(|cause| source.error(*line, cause))?;
    }
    Ok(Reading { matrix, items_line, option_lines: rows.iter().map(|row| row.line).collect() })
}

/// Whether a row numbers the columns from 0 or from 1, and so far that it is no row of bits.
fn is_numbering(row: &Row) -> bool {
    let numbers = row
        .fields
        .iter()
        .skip_while(|field| field.is_empty())
        .map(|field| field.parse::<usize>().ok());
    let counts_from = |first| numbers.clone().zip(first..).all(|(field, due)| field == Some(due));
    (counts_from(0) || counts_from(1)) && row.fields.iter().any(|field| bit(field).is_none())
}
