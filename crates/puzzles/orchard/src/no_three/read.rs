//! A user's grids: lists of points, or Golly's run-length encoding.

use alcuin_core::{Result, Source};

use super::{Grid, NoThreeInLine};
use crate::lists::{self, List};

const MOST_CELLS: usize = 1000;

pub(super) fn read(_: &NoThreeInLine, source: &Source) -> Result<Vec<(usize, Grid)>> {
    if source.lines().any(|(_, line)| is_encoded(line.trim()) && line.contains(['$', '!'])) {
        return run_lengths(source);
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

fn is_encoded(line: &str) -> bool {
    line.chars()
        .all(|sign| sign.is_ascii_digit() || sign.is_whitespace() || "bo.A$!".contains(sign))
}

fn run_lengths(source: &Source) -> Result<Vec<(usize, Grid)>> {
    let (mut grids, mut points, mut start) = (Vec::new(), Vec::new(), None);
    let (mut x, mut y, mut run) = (0, 0, 0);
    for (number, line) in
        source.lines().map(|(number, line)| (number, line.split('#').next().unwrap_or(line)))
    {
        // Between patterns come Golly's header, and perhaps a title.
        if start.is_none() && !is_encoded(line) && !line.contains('$') {
            continue;
        }
        for sign in line.chars().filter(|sign| !sign.is_whitespace()) {
            let (first, times) = (*start.get_or_insert(number), run.max(1));
            run = sign.to_digit(10).map_or(0, |digit| 10 * run + digit as usize);
            match sign {
                '0'..='9' => {}
                'b' | '.' => x += times,
                'o' | 'A' => {
                    points.extend((x..x + times).map(|x| [x, y]));
                    x += times;
                }
                '$' => (x, y) = (0, y + times),
                '!' => {
                    grids.push((first, Grid::new(points.drain(..))));
                    (x, y, start) = (0, 0, None);
                }
                _ => {
                    return Err(source.error(
                        number,
                        format_args!("{sign:?} is no part of a run-length pattern"),
                    ));
                }
            }
            if run.max(x).max(y).max(points.len()) > MOST_CELLS {
                return Err(source.error(
                    number,
                    format_args!("a pattern's limit is {MOST_CELLS} points, rows and columns"),
                ));
            }
        }
    }
    start.map_or(Ok(grids), |line| Err(source.error(line, "this pattern lacks its closing !")))
}
