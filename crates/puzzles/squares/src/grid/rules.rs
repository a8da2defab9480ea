//! A block of unit cells, and the squares along its lines.

use alcuin_core::{Problem, Result, ensure};
use serde::{Deserialize, Serialize};

/// An instance of `square-grid`.
#[derive(Clone, Debug)]
pub struct SquareGrid {
    pub(super) rows: u64,
    pub(super) columns: u64,
}

impl SquareGrid {
    /// A block with so many rows and columns of cells.
    pub fn new(rows: u64, columns: u64) -> Self {
        Self { rows, columns }
    }
}

/// One square of a block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Square {
    /// The row of its top-left cell, from 0.
    pub row: u64,
    /// The column of that cell, from 0.
    pub column: u64,
    /// Its side, in cells.
    pub size: u64,
}

impl Square {
    /// The square with this top-left cell and this side.
    pub fn new(row: u64, column: u64, size: u64) -> Self {
        Self { row, column, size }
    }
}

impl Problem for SquareGrid {
    type Solution = Square;

    fn check(&self, square: &Square) -> Result<()> {
        ensure!(square.size > 0, "the square has no size");
        ensure!(square.row.saturating_add(square.size) <= self.rows, "it passes the last row");
        let right = square.column.saturating_add(square.size);
        ensure!(right <= self.columns, "it passes the last column");
        Ok(())
    }
}
