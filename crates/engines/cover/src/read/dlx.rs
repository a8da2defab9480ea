//! Knuth's DLX format, with the multiplicities of his DLX3 and the costs of DLX5, read and written.

use std::collections::HashSet;
use std::fmt::{self, Display};

use alcuin_core::{Error, Result, Source, ensure, quote};
use itertools::Itertools;

use crate::incidence::ONCE;
use crate::matrix::ExactCover;

/// How many lines above the items may be titles that lack a comment mark.
const MOST_TITLES: usize = 4;

pub(super) type Line<'a> = (usize, &'a str);

/// An instance, and where its parts are in the file.
pub(super) struct Reading {
    pub(super) matrix: ExactCover,
    pub(super) items_line: usize,
    pub(super) option_lines: Vec<usize>,
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with('|') || line.starts_with("//")
}

pub(super) fn parse(source: &Source, lines: &[Line]) -> Result<Reading> {
    let last = || source.lines().count().max(1);
    let (&(number, items), options) =
        lines.split_first().ok_or_else(|| source.error(last(), "there is no line of items"))?;
    source.ensure_utf8(number, items)?;
    let mut matrix = parse_items(items).map_err(|cause| source.error(number, cause))?;
    for &(number, option) in options {
        source.ensure_utf8(number, option)?;
        matrix
            .add_option(option.split_whitespace())
            .map_err(|cause| source.error(number, cause))?;
    }
    Ok(Reading {
        matrix,
        items_line: number,
        option_lines: options.iter().map(|line| line.0).collect(),
    })
}

fn parse_items(line: &str) -> Result<ExactCover> {
    let (mut names, mut bars, mut multiplicities) = ([Vec::new(), Vec::new()], 0, Vec::new());
    for word in line.split_whitespace() {
        let is_bounds = |lead: &str| {
            lead.split(':').all(|it| !it.is_empty() && it.bytes().all(|b| b.is_ascii_digit()))
        };
        if let Some((lead, name)) = word.split_once('|').filter(|(lead, _)| is_bounds(lead)) {
            ensure!(bars == 0, "{} gives a multiplicity to a secondary item", quote(word));
            let (least, most) = lead.split_once(':').unwrap_or((lead, lead));
            let times =
                if name.is_empty() { None } else { least.parse().ok().zip(most.parse().ok()) };
            let (least, most) = times.ok_or_else(|| {
                Error::new(format!(
                    "{} is no item with a multiplicity, such as 2|p or 1:3|p",
                    quote(word)
                ))
            })?;
            multiplicities.push((name, least..=most));
            names[0].push(name);
            continue;
        }
        for (place, name) in word.split('|').enumerate() {
            bars += place.min(1);
            ensure!(bars < 2, "there is more than one |");
            if !name.is_empty() {
                names[bars].push(name);
            }
        }
    }
    let mut matrix = ExactCover::new(&names[0], &names[1])?;
    multiplicities
        .into_iter()
        .try_for_each(|(name, times)| matrix.set_multiplicity(name, times))?;
    Ok(matrix)
}

/// Tries a file that does not read as it stands without its first few lines. A faulty line of items
/// must not pass for a title, so a title may share few words with the items below it, and each
/// of those that is primary must be in some option. Nor is a line of bare numbers a title.
pub(super) fn below_titles(source: &Source, lines: &[Line]) -> Option<Reading> {
    let is_prose =
        |(_, line): &&Line| line.contains(|it: char| !it.is_ascii_digit() && !it.is_whitespace());
    let most = lines.iter().take(MOST_TITLES).take_while(is_prose).count();
    (1..=most).find_map(|titles| {
        let reading = parse(source, &lines[titles..]).ok()?;
        let (matrix, incidence) = (&reading.matrix, &reading.matrix.incidence);
        let words = lines[..titles].iter().flat_map(|(_, line)| line.split_whitespace());
        let words: HashSet<_> = words.flat_map(|word| word.split([':', '|'])).collect();
        let shared = (0..incidence.items as u32).filter(|&item| words.contains(matrix.word(item)));
        let used: HashSet<_> = incidence.marks.iter().collect();
        let all_used = (0..matrix.primaries() as u32).all(|item| used.contains(&item));
        if 2 * shared.count() >= incidence.items || !all_used {
            return None;
        }
        lines[..titles].iter().for_each(|&(number, _)| source.pass_over(number));
        Some(reading)
    })
}

impl Display for ExactCover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let primary = self.primary_items().zip(&self.incidence.multiplicities);
        let primary = primary.map(|(name, &times)| match times {
            ONCE => name.to_owned(),
            [least, most] => format!("{least}:{most}|{name}"),
        });
        write!(f, "{}", primary.format(" "))?;
        if self.incidence.items > self.primaries() {
            write!(f, " | {}", self.secondary_items().format(" "))?;
        }
        writeln!(f)?;
        for option in 0..self.options() {
            write!(f, "{}", self.option(option).into_iter().flatten().format(" "))?;
            match self.has_costs() {
                true => writeln!(f, " |{}", self.incidence.cost(option as u32))?,
                false => writeln!(f)?,
            }
        }
        Ok(())
    }
}
