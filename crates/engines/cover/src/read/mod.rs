//! Users' files: an instance in Knuth's format or as a matrix, and their own solutions.

mod covers;
mod dlx;
#[cfg(test)]
mod tests;
mod zero_one;

use std::hash::BuildHasher;

use alcuin_core::{Result, Source, quote};
use itertools::Itertools;

pub(crate) use self::covers::solutions;
use self::dlx::{Line, Reading, is_comment};
use crate::matrix::ExactCover;

impl ExactCover {
    /// Reads Knuth's DLX format, or else a matrix of 0 and 1 with a row for each option. Errors name
    /// the line, and warnings go to the source.
    pub fn read(source: &Source) -> Result<Self> {
        let lines = source.content(&[]).filter(|(_, line)| !is_comment(line)).collect_vec();
        let parsed = dlx::parse(source, &lines);
        // Such a header may pass for a line of items, but then no option holds the first of them.
        if let Some(line) = miniexact_header(&lines)
            && !parsed.as_ref().is_ok_and(|reading| reading.matrix.incidence.marks.contains(&0))
        {
            return Err(
                source.error(line, "this is a format of miniexact; give Knuth's, or a matrix")
            );
        }
        let reading = match parsed {
            Ok(reading) => {
                if zero_one::could_be_matrix(&lines) {
                    let cause = "this could be a matrix, but is read as items and options; commas make it one";
                    source.warn(reading.items_line, cause);
                }
                reading
            }
            Err(_) if zero_one::is_mostly_matrix(source) => zero_one::parse(source)?,
            Err(error) => dlx::below_titles(source, &lines).ok_or(error)?,
        };
        warn_of_oddities(source, &reading);
        Ok(reading.matrix)
    }
}

/// It is `p xc 4 0`, or the items in brackets, perhaps below comments.
fn miniexact_header(lines: &[Line]) -> Option<usize> {
    let is_header = |(_, line): &&Line| {
        let words = line.split_whitespace().collect_vec();
        let has_brackets =
            line.starts_with('<') && lines.iter().any(|(_, line)| line.contains(';'));
        has_brackets
            || matches!(words[..], ["p", "xc" | "xcc", items, ..] if items.parse::<u32>().is_ok())
    };
    lines.iter().take(64).find(is_header).map(|line| line.0)
}

fn warn_of_oddities(source: &Source, Reading { matrix, items_line, option_lines }: &Reading) {
    let incidence = &matrix.incidence;
    let (mut is_held, mut hashes) = (vec![false; incidence.primaries()], Vec::new());
    let hasher = foldhash::quality::FixedState::default();
    for (option, &line) in (0..).zip(option_lines) {
        if incidence.primaries_of(option).map(|item| is_held[item] = true).count() == 0 {
            source.warn(line, "this option has no primary item, and is dropped");
        } else {
            let marks = incidence.marks(option).iter().map(|mark| hasher.hash_one(mark));
            hashes.push((marks.fold(0, u64::wrapping_add), option));
        }
    }
    for (name, _) in matrix.primary_items().zip(is_held).filter(|(_, is_held)| !is_held) {
        source.warn(*items_line, format_args!("no option holds the item {}", quote(name)));
    }
    hashes.sort_unstable();
    let marks = |option| incidence.marks(option).iter().sorted_unstable();
    let repeats = hashes
        .into_iter()
        .tuple_windows()
        .filter(|(one, next)| one.0 == next.0 && marks(one.1).eq(marks(next.1)));
    for (later, earlier) in repeats.map(|(one, next)| (next.1 as usize, one.1 as usize)).sorted() {
        let cause = format_args!(
            "this option repeats that of line {}, and both are counted",
            option_lines[earlier]
        );
        source.warn(option_lines[later], cause);
    }
}
