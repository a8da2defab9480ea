//! What makes a design of diagonal tiles right.

use alcuin_core::{Problem, Result, ensure};
use serde::{Deserialize, Serialize};

/// A rectangle of square tiles, each cut along a diagonal into black and white.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Truchet {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) symmetry: Symmetry,
}

/// The symmetry that a design must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Symmetry {
    /// None.
    None,
    /// The left mirrors the right.
    Mirror,
    /// A half turn.
    HalfTurn,
    /// Every rotation of the rectangle.
    Rotation,
    /// Every rotation and reflection of the rectangle.
    Dihedral,
}

/// A solution of [`Truchet`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Design {
    /// From the top. A digit is a tile's black corner: 0 is north-west, and the others follow clockwise.
    pub rows: Vec<String>,
}

impl Design {
    /// The design with these rows.
    pub fn new(rows: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { rows: rows.into_iter().map(Into::into).collect() }
    }

    /// Each cell of a checked design with its black corner.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = ([usize; 2], usize)> {
        self.rows.iter().enumerate().flat_map(|(row, tiles)| {
            tiles
                .bytes()
                .enumerate()
                .map(move |(column, tile)| ([row, column], usize::from(tile - b'0')))
        })
    }
}

impl Truchet {
    /// Any design on this rectangle.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, symmetry: Symmetry::None }
    }

    /// The symmetry that a design must have.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }
}

impl Problem for Truchet {
    type Solution = Design;

    fn check(&self, design: &Design) -> Result<()> {
        let is_row = |row: &String| {
            row.len() == self.columns && row.bytes().all(|tile| b"0123".contains(&tile))
        };
        let is_shaped = design.rows.len() == self.rows && design.rows.iter().all(is_row);
        ensure!(is_shaped, "it is not {} rows of {} digits from 0 to 3", self.rows, self.columns);
        let is = |row: usize, column: usize, corner: usize| {
            design.rows[row].as_bytes()[column] == b'0' + corner as u8
        };
        let turns = [Symmetry::Rotation, Symmetry::Dihedral].contains(&self.symmetry);
        for ([row, column], corner) in design.tiles() {
            let (far_row, far_column) = (self.rows - 1 - row, self.columns - 1 - column);
            let mirrors = [Symmetry::Mirror, Symmetry::Dihedral].contains(&self.symmetry);
            let is_kept = (!mirrors || is(row, far_column, corner ^ 1))
                && (!turns && self.symmetry != Symmetry::HalfTurn
                    || is(far_row, far_column, corner ^ 2))
                && (!turns || self.rows != self.columns || is(column, far_row, (corner + 1) % 4));
            ensure!(
                is_kept,
                "the tile in row {}, column {} breaks the symmetry",
                row + 1,
                column + 1
            );
        }
        Ok(())
    }
}
