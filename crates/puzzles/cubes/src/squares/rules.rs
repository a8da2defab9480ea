//! What makes a rectangle of MacMahon's squares right.

use alcuin_core::{Problem, Result, ensure};
use serde::{Deserialize, Serialize};

/// The 24 squares with edges in the colours `a`, `b` and `c` are to fill a rectangle, with edges that
/// meet alike, and the border all `a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MacMahonSquares {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

/// A solution of [`MacMahonSquares`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tiling {
    /// From the top. A square is written as it lies: north, east, south, west.
    pub rows: Vec<Vec<String>>,
}

impl Tiling {
    /// The tiling with these rows.
    pub fn new(rows: impl IntoIterator<Item: IntoIterator<Item: Into<String>>>) -> Self {
        Self {
            rows: rows.into_iter().map(|row| row.into_iter().map(Into::into).collect()).collect(),
        }
    }
}

impl MacMahonSquares {
    /// The puzzle on this rectangle, which must have 24 cells.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }
}

impl Problem for MacMahonSquares {
    type Solution = Tiling;

    fn validate(&self) -> Result<()> {
        let Self { rows, columns } = *self;
        ensure!(rows * columns == 24, "{rows} rows and {columns} columns do not hold 24 squares");
        Ok(())
    }

    fn check(&self, Tiling { rows }: &Tiling) -> Result<()> {
        let is_shaped = rows.len() == self.rows && rows.iter().all(|row| row.len() == self.columns);
        ensure!(is_shaped, "it is not {} rows of {} squares", self.rows, self.columns);
        let mut used = Vec::new();
        for square in rows.iter().flatten().map(String::as_bytes) {
            let is_sound = square.len() == 4 && square.iter().all(|edge| b"abc".contains(edge));
            ensure!(is_sound, "square {} is not four of the letters a, b and c", used.len() + 1);
            let turns = (0..4).map(|turn| [0, 1, 2, 3].map(|side| square[(side + turn) % 4]));
            let name = turns.min();
            ensure!(!used.contains(&name), "square {} is used twice", used.len() + 1);
            used.push(name);
        }
        // Beyond the border, every edge counts as `a`.
        let edge = |row: usize, column: usize, side: usize| {
            let square =
                rows.get(row.wrapping_sub(1)).and_then(|row| row.get(column.wrapping_sub(1)));
            square.map_or(b'a', |square| square.as_bytes()[side])
        };
        for row in 1..=self.rows {
            for column in 1..=self.columns {
                let beside =
                    [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)];
                for (side, (y, x)) in beside.into_iter().enumerate() {
                    let matches = edge(row, column, side) == edge(y, x, side ^ 2);
                    ensure!(matches, "an edge at row {row}, column {column} has the wrong colour");
                }
            }
        }
        Ok(())
    }
}
