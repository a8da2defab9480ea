//! What makes a packing. It goes by shapes, and knows nothing of options.

use alcuin_core::{Error, Problem, Result, ensure, quote};
use serde::{Deserialize, Serialize};

use crate::instance::Polyforms;
use crate::shape::Shape;

/// A solution of [`Polyforms`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Packing {
    /// Copies are alike, so their order means nothing.
    pub placements: Vec<Placement>,
}

/// One piece on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Placement {
    /// Its name. Those of a set are numbered from 1.
    pub piece: String,
    /// Each is a row and a column of the board's drawing, from 0, and in a solid a layer.
    pub cells: Vec<Vec<i32>>,
}

impl Placement {
    pub(crate) fn places(&self) -> impl Iterator<Item = [i32; 3]> {
        self.cells.iter().map(|cell| [0, 1, 2].map(|axis| cell.get(axis).copied().unwrap_or(0)))
    }
}

impl Problem for Polyforms {
    type Solution = Packing;

    fn validate(&self) -> Result<()> {
        self.puzzle().map(drop)
    }

    fn check(&self, packing: &Packing) -> Result<()> {
        let puzzle = self.puzzle()?;
        let (mut is_covered, mut copies) =
            (vec![false; puzzle.board.len()], vec![0; puzzle.pieces.len()]);
        for placement in &packing.placements {
            let name = || quote(&placement.piece);
            let piece = puzzle.pieces.iter().position(|piece| piece.name == placement.piece);
            let piece = piece.ok_or_else(|| Error::new(format!("there is no piece {}", name())))?;
            for (place, cell) in placement.places().zip(&placement.cells) {
                ensure!(
                    cell.len() == puzzle.grid.dimensions(),
                    "{cell:?} has not {} coordinates",
                    puzzle.grid.dimensions()
                );
                let found = puzzle
                    .board
                    .binary_search(&place)
                    .map_err(|_| Error::new(format!("{cell:?} is no cell of the board")))?;
                ensure!(
                    !std::mem::replace(&mut is_covered[found], true),
                    "{cell:?} is covered twice"
                );
            }
            let shape =
                Shape::of(puzzle.grid, placement.places().map(|place| puzzle.grid.cell(place)));
            ensure!(
                puzzle.pieces[piece].poses.contains(&shape),
                "the piece {} cannot lie on {:?}",
                name(),
                placement.cells
            );
            copies[piece] += 1;
        }
        if let Some(bare) = is_covered.iter().position(|&is_covered| !is_covered) {
            return Err(Error::new(format!(
                "{:?} is not covered",
                &puzzle.board[bare][..puzzle.grid.dimensions()]
            )));
        }
        for (piece, used) in puzzle.pieces.iter().zip(copies) {
            let is_right = (piece.copies.least..=piece.copies.most).contains(&used);
            ensure!(
                is_right,
                "the piece {} is used {used} times, not {}",
                quote(&piece.name),
                piece.copies
            );
        }
        Ok(())
    }
}
