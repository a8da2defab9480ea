//! The puzzle: exactly so many squares from the fewest straight segments.

use alcuin_core::{Objective, Problem, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::census::census;

/// Keeps the checker's arithmetic within 64 bits.
const FARTHEST: i64 = 100_000_000;

/// An instance of `squares`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Squares {
    pub(super) target: u64,
    pub(super) model: Model,
    pub(super) lines: Option<u64>,
}

impl Squares {
    /// Asks for the fewest segments, of any kind, that make exactly `target` squares.
    pub fn new(target: u64) -> Self {
        Self { target, model: Model::Any, lines: None }
    }

    /// Allows only the figures of this model.
    pub fn model(self, model: Model) -> Self {
        Self { model, ..self }
    }

    /// Asks for exactly so many segments, instead of the fewest.
    pub fn lines(self, lines: u64) -> Self {
        Self { lines: Some(lines), ..self }
    }
}

/// Which figures are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Model {
    /// A block of unit cells.
    Grid,
    /// Two blocks that share their top-left corner, or one.
    Ell,
    /// Rows of unit cells, flush left, each no longer than the one above: a Young diagram.
    Staircase,
    /// Whole horizontal and vertical lines, at any offsets.
    FullLines,
    /// Any segments in any directions.
    Any,
}

/// Straight segments in the plane.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figure {
    /// Each is `[x1, y1, x2, y2]`. The second coordinate runs downwards.
    pub segments: Vec<[i64; 4]>,
}

impl Figure {
    /// The figure of these segments.
    pub fn new(segments: impl IntoIterator<Item = [i64; 4]>) -> Self {
        Self { segments: segments.into_iter().collect() }
    }
}

impl Problem for Squares {
    type Solution = Figure;

    fn check(&self, Figure { segments }: &Figure) -> Result<()> {
        for segment @ [x1, y1, x2, y2] in segments {
            let near = segment.iter().all(|place| (-FARTHEST..=FARTHEST).contains(place));
            ensure!(near, "the segment {segment:?} has a coordinate beyond {FARTHEST}");
            ensure!((x1, y1) != (x2, y2), "the segment {segment:?} has no length");
        }
        if let Some(lines) = self.lines {
            let drawn = segments.len() as u64;
            ensure!(drawn == lines, "the figure has {drawn} segments, not {lines}");
        }
        match self.model {
            Model::Grid => ensure!(row_lengths(segments)? == 1, "the rows differ in length"),
            Model::Ell => ensure!(row_lengths(segments)? <= 2, "the rows have over two lengths"),
            Model::Staircase => drop(row_lengths(segments)?),
            Model::FullLines => are_whole_lines(segments)?,
            Model::Any => {}
        }
        let made: u64 = census(segments)?.values().sum();
        ensure!(made == self.target, "the figure has {made} squares, not {}", self.target);
        Ok(())
    }

    fn objective(&self) -> Option<Objective> {
        self.lines.is_none().then_some(Objective::Least)
    }

    fn value(&self, figure: &Figure) -> Option<i64> {
        Some(figure.segments.len() as i64)
    }
}

/// The horizontal segments and the vertical ones, each as `[offset, from, to]`, sorted.
fn by_direction(segments: &[[i64; 4]]) -> Result<[Vec<[i64; 3]>; 2]> {
    let mut families = [Vec::new(), Vec::new()];
    for &[x1, y1, x2, y2] in segments {
        ensure!(x1 == x2 || y1 == y2, "the segment {:?} is slanted", [x1, y1, x2, y2]);
        if y1 == y2 {
            families[0].push([y1, x1.min(x2), x1.max(x2)]);
        } else {
            families[1].push([x1, y1.min(y2), y1.max(y2)]);
        }
    }
    for family in &mut families {
        family.sort_unstable();
        ensure!(family.len() >= 2, "a direction has fewer than two segments");
        ensure!(family.is_sorted_by(|a, b| a[0] < b[0]), "two segments are on one line");
    }
    Ok(families)
}

/// A segment that crosses every perpendicular one makes the squares that its whole line would.
fn are_whole_lines(segments: &[[i64; 4]]) -> Result<()> {
    let [horizontal, vertical] = by_direction(segments)?;
    for (family, crossed) in [(&horizontal, &vertical), (&vertical, &horizontal)] {
        let (first, last) = (crossed[0][0], crossed[crossed.len() - 1][0]);
        let is_whole = |&[_, from, to]: &[i64; 3]| from <= first && last <= to;
        ensure!(family.iter().all(is_whole), "a segment stops short of a perpendicular line");
    }
    Ok(())
}

/// How many different lengths the rows have, if the segments rule a Young diagram.
fn row_lengths(segments: &[[i64; 4]]) -> Result<usize> {
    let [horizontal, vertical] = by_direction(segments)?;
    let (left, top) = (vertical[0][0], horizontal[0][0]);
    // A row is as long as the line below it.
    let rows = horizontal[1..].iter().map(|[_, _, to]| to - left).collect_vec();
    ensure!(rows.is_sorted_by(|a, b| a >= b), "a row is longer than the one above");
    ensure!(rows[0] + 1 == vertical.len() as i64, "the first row is not ruled into unit cells");
    let across = (top..).zip([&rows[0]].into_iter().chain(&rows));
    let across = across.map(|(y, length)| [y, left, left + length]);
    let height = |column: i64| rows.partition_point(|&length| length >= column.max(1)) as i64;
    let down = (0..=rows[0]).map(|column| [left + column, top, top + height(column)]);
    ensure!(
        across.eq(horizontal.iter().copied()) && down.eq(vertical.iter().copied()),
        "the segments do not rule rows of unit cells that are flush left"
    );
    Ok(rows.iter().dedup().count())
}
