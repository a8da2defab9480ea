//! The TOML format of a tray: a drawing of the start, and one of the goal.

use std::fmt::Display;

use alcuin_core::{Error, Result, Source, quote};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::Deserialize;
use toml::Spanned;

use super::plan::{MOST_CELLS, Piece, Sliding, Tray};

const EMPTY: &str = ".";
const WALL: &str = "#";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "title")]
    _title: Option<String>,
    #[serde(default)]
    lengthwise: bool,
    start: Spanned<String>,
    goal: Spanned<String>,
}

impl Sliding {
    /// Reads a tray in TOML.
    pub fn read(source: &Source) -> Result<Self> {
        Ok(Self { file: Some(tray(source)?), ..Self::default() })
    }
}

struct Drawing<'a> {
    source: &'a Source,
    /// The line of each row.
    lines: Vec<usize>,
    columns: usize,
    cells: Vec<String>,
}

impl<'a> Drawing<'a> {
    /// If no row has a separator, each character is a cell.
    fn new(source: &'a Source, text: &Spanned<String>) -> Result<Self> {
        let [first, last] = [text.span().start, text.span().end - 1].map(|at| source.line_of(at));
        // TOML drops a line end that follows the opening quotes.
        let skipped = (last - first).saturating_sub(text.as_ref().matches('\n').count());
        let rows = (first + skipped..).map(|line| line.min(last)).zip(text.as_ref().split('\n'));
        let rows = rows.map(|(line, row)| (line, row.trim())).filter(|row| !row.1.is_empty());
        let is_separator = |c: char| c.is_whitespace() || c == ',';
        let is_spaced = rows.clone().any(|(_, row)| row.contains(is_separator));
        let mut drawing = Self { source, lines: Vec::new(), columns: 0, cells: Vec::new() };
        for (line, row) in rows {
            let cells = match is_spaced {
                true => {
                    row.split(is_separator).filter(|word| !word.is_empty()).map_into().collect()
                }
                false => row.chars().map(String::from).collect_vec(),
            };
            let (length, columns) = (cells.len(), drawing.columns);
            if !drawing.lines.is_empty() && length != columns || length == 0 {
                let cause = format!("this row has {length} cells, and the first has {columns}");
                return Err(source.error(line, cause));
            } else if drawing.cells.len() + length > MOST_CELLS {
                return Err(source.error(line, format!("a tray has at most {MOST_CELLS} cells")));
            }
            drawing.lines.push(line);
            drawing.columns = length;
            drawing.cells.extend(cells);
        }
        if drawing.pieces().is_empty() {
            return Err(source.error(first, "this drawing shows no piece"));
        }
        Ok(drawing)
    }

    fn error(&self, cell: usize, cause: impl Display) -> Error {
        self.source.error(self.lines[cell / self.columns], cause)
    }

    /// Each piece's anchor and shape.
    fn pieces(&self) -> IndexMap<&str, (usize, Vec<[i32; 2]>)> {
        let mut pieces = IndexMap::<_, (_, Vec<_>)>::new();
        let place = |cell: usize| [cell / self.columns, cell % self.columns].map(|at| at as i32);
        for (cell, name) in self.cells.iter().enumerate() {
            if name != EMPTY && name != WALL {
                let (anchor, shape) = pieces.entry(name.as_str()).or_insert((cell, Vec::new()));
                shape.push([0, 1].map(|axis| place(cell)[axis] - place(*anchor)[axis]));
            }
        }
        pieces
    }
}

fn is_connected(shape: &[[i32; 2]]) -> bool {
    let (mut joined, mut rest) = (vec![shape[0]], shape[1..].to_vec());
    while let Some([row, column]) = joined.pop() {
        joined.extend(rest.extract_if(.., |[a, b]| (*a - row).abs() + (*b - column).abs() == 1));
    }
    rest.is_empty()
}

pub(super) fn tray(source: &Source) -> Result<Tray> {
    let file: File = source.toml()?;
    let (start, goal) = (Drawing::new(source, &file.start)?, Drawing::new(source, &file.goal)?);
    let (rows, columns) = (start.lines.len(), start.columns);
    if (goal.lines.len(), goal.columns) != (rows, columns) {
        let size = format!("{} rows of {}", goal.lines.len(), goal.columns);
        return Err(
            goal.error(0, format!("the goal has {size}, and the start {rows} of {columns}"))
        );
    }
    let is_wall = start.cells.iter().map(|cell| cell == WALL).collect_vec();
    let differs =
        |cell: usize| goal.cells[cell] != EMPTY && (goal.cells[cell] == WALL) != is_wall[cell];
    if let Some(cell) = (0..is_wall.len()).find(|&cell| differs(cell)) {
        return Err(goal.error(cell, "the goal's walls are not those of the start"));
    }

    let (drawn, mut wanted, mut pieces) = (start.pieces(), goal.pieces(), Vec::new());
    for (&name, (anchor, shape)) in &drawn {
        let aim = wanted.shift_remove(name);
        if let Some((cell, _)) = aim.as_ref().filter(|aim| aim.1 != *shape) {
            return Err(
                goal.error(*cell, format!("{} has another shape at the start", quote(name)))
            );
        }
        let span = |axis: usize| shape.iter().map(|cell| cell[axis]).unique().count();
        let axes = [0, 1].map(|axis| !file.lengthwise || span(axis) >= span(1 - axis));
        let warn =
            |cause| source.warn(start.lines[anchor / columns], format!("{} {cause}", quote(name)));
        if !is_connected(shape) {
            warn("is in several parts, which will move as one piece");
        }
        if file.lengthwise && axes == [true; 2] {
            warn("is as wide as it is long, so it moves both ways");
        }
        let (name, shape, goal) = (name.to_owned(), shape.clone(), aim.map(|aim| aim.0));
        pieces.push(Piece { name, shape, axes, start: *anchor, goal });
    }
    match wanted.first() {
        Some((name, (cell, _))) => {
            Err(goal.error(*cell, format!("the start has no piece {}", quote(name))))
        }
        None => Ok(Tray { rows, columns, is_wall, pieces }),
    }
}
