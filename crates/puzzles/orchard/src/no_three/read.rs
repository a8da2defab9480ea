//! A user's grids: lists of points, Golly's run-length encoding, or Flammenkamp's code.

use alcuin_core::{Error, Result, Source, ensure, quote};

use super::rules::{Grid, NoThreeInLine};
use crate::lists::{self, List};

const MOST_CELLS: usize = 1000;
const SYMMETRY_SIGNS: [char; 9] = ['.', ':', '/', '-', 'o', 'c', 'x', '+', '*'];
const COLUMN_SIGNS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

pub(super) fn read(_: &NoThreeInLine, source: &Source) -> Result<Vec<(usize, Grid)>> {
    let lines: Vec<_> = source.content(&["#"]).collect();
    if lines.iter().any(|(_, text)| text.contains(['$', '!']) && is_run_length(text)) {
        return run_lengths(source, &lines);
    } else if lines
        .iter()
        .any(|(_, text)| text.split_whitespace().next().and_then(decode).is_some())
    {
        return codes(source, &lines);
    }
    let grid = |List { line, points, .. }: List| {
        let whole = points.iter().map(|[x, y]| {
            Some([usize::try_from(x.integer()?).ok()?, usize::try_from(y.integer()?).ok()?])
        });
        let points: Vec<_> = whole.collect::<Option<_>>().ok_or_else(|| {
            source.error(line, "a grid's coordinates are whole numbers from 0 or 1")
        })?;
        // A right grid has points in its first row and column, so it shows where it counts from.
        let first = usize::from(points.iter().flatten().all(|&k| k > 0));
        Ok((line, Grid::new(points.iter().map(|point| point.map(|k| k - first)))))
    };
    lists::read(source)?.into_iter().map(grid).collect()
}

/// Passes over text between encoded grids, unless it could be a grid in any of the forms.
fn pass_over(source: &Source, line: usize, text: &str) -> Result<()> {
    let is_code =
        |word: &str| word.starts_with(SYMMETRY_SIGNS) && word.matches(char::is_numeric).count() > 2;
    let has_points = Source::new("", text).coordinates().is_ok_and(|lines| {
        lines.iter().any(|line| {
            line.text
                .split(|one: char| !one.is_numeric())
                .filter(|digits| !digits.is_empty())
                .count()
                > 1
        })
    });
    if has_points || text.split_whitespace().any(|word| is_code(word) || word.contains('$')) {
        return Err(
            source.error(line, format_args!("{} is no grid in this file's form", quote(text)))
        );
    }
    source.pass_over(line);
    Ok(())
}

/// A sign for the symmetry, and then the two columns of each row. A word is taken for that if most of
/// its columns lie on its grid.
fn decode(word: &str) -> Option<Grid> {
    let columns = word.strip_prefix(SYMMETRY_SIGNS)?.chars().map(|sign| COLUMN_SIGNS.find(sign));
    let columns: Vec<_> = columns.collect::<Option<_>>()?;
    let size = columns.len() / 2;
    let on_grid = columns.iter().filter(|&&x| x < size).count();
    let is_code = size >= 2 && columns.len().is_multiple_of(2) && on_grid > size;
    is_code.then(|| Grid::new(columns.into_iter().enumerate().map(|(place, x)| [x, place / 2])))
}

fn codes(source: &Source, lines: &[(usize, &str)]) -> Result<Vec<(usize, Grid)>> {
    let mut grids = Vec::new();
    for &(line, text) in lines {
        let mut others = Vec::new();
        for word in text.split_whitespace() {
            match decode(word) {
                Some(grid) => grids.push((line, grid)),
                None => others.push(word),
            }
        }
        if !others.is_empty() {
            pass_over(source, line, &others.join(" "))?;
        }
    }
    Ok(grids)
}

/// Whether it is all runs, as far as the first `!`.
fn is_run_length(text: &str) -> bool {
    let runs = text.split('!').next().unwrap_or(text);
    runs.contains(['b', 'o', 'O', 'A', '$'])
        && runs
            .chars()
            .all(|sign| sign.is_ascii_digit() || sign.is_whitespace() || "boBO.A$".contains(sign))
}

fn run_lengths(source: &Source, lines: &[(usize, &str)]) -> Result<Vec<(usize, Grid)>> {
    let (mut grids, mut open) = (Vec::new(), None);
    for &(line, text) in lines {
        for part in text.split_inclusive('!').map(str::trim) {
            let is_spoilt =
                part.ends_with('!') && part.contains(char::is_numeric) && !part.contains(' ');
            if open.is_none() && !is_run_length(part) && !is_spoilt && !part.contains('$') {
                let is_header = part.replace(' ', "").to_lowercase().starts_with("x=");
                if !is_header {
                    pass_over(source, line, part)?;
                }
                continue;
            }
            let (first, pattern) = open.get_or_insert((line, Pattern::default()));
            pattern
                .extend(part.trim_end_matches('!'))
                .map_err(|cause| source.error(line, cause))?;
            if part.ends_with('!') {
                grids.push((*first, Grid::new(pattern.points.drain(..))));
                open = None;
            }
        }
    }
    open.map_or(Ok(grids), |(line, _)| Err(source.error(line, "this pattern lacks its closing !")))
}

/// A run-length pattern, as far as it has been read.
#[derive(Default)]
struct Pattern {
    points: Vec<[usize; 2]>,
    x: usize,
    y: usize,
    run: usize,
}

impl Pattern {
    fn extend(&mut self, text: &str) -> Result<()> {
        let Self { points, x, y, run } = self;
        for sign in text.chars().filter(|sign| !sign.is_whitespace()) {
            let times = (*run).max(1);
            *run = sign.to_digit(10).map_or(0, |digit| 10 * *run + digit as usize);
            match sign {
                '0'..='9' => {}
                'b' | 'B' | '.' => *x += times,
                'o' | 'O' | 'A' => {
                    points.extend((*x..*x + times).map(|x| [x, *y]));
                    *x += times;
                }
                '$' => (*x, *y) = (0, *y + times),
                _ => {
                    return Err(Error::new(format!("{sign:?} is no part of a run-length pattern")));
                }
            }
            ensure!(
                [*run, *x, *y, points.len()].iter().all(|&size| size <= MOST_CELLS),
                "a pattern's limit is {MOST_CELLS} points, rows and columns"
            );
        }
        Ok(())
    }
}
