//! The parameters of `polyforms`, and the puzzle that they give.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use alcuin_core::{Error, Result, Source, ensure};

use crate::grid::Moves;
use crate::puzzle::{Copies, Piece, Puzzle, plain_board, sides};
use crate::read::{implied_grid, read};
use crate::sets::Set;

/// Pieces that are to fill a board.
#[derive(Clone, Debug)]
pub struct Polyforms {
    pub(crate) given: Given,
    derived: Arc<Derived>,
}

#[derive(Clone, Debug)]
pub(crate) struct Given {
    pub(crate) pieces: Option<String>,
    pub(crate) board: Option<String>,
    pub(crate) copies: Copies,
    pub(crate) moves: Option<Moves>,
    pub(crate) file: Option<Arc<Puzzle>>,
}

/// What is worked out once, and shared by an instance's clones.
#[derive(Debug, Default)]
struct Derived {
    puzzle: OnceLock<Result<Arc<Puzzle>>>,
    /// A strategy's, of which the rules know nothing.
    encoding: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl Default for Polyforms {
    fn default() -> Self {
        let given =
            Given { pieces: None, board: None, copies: Copies::ONE, moves: None, file: None };
        Self { given, derived: Arc::default() }
    }
}

impl Polyforms {
    /// One of each piece of a set, such as `pentominoes`, on a board such as `6x10`.
    pub fn new(pieces: impl Into<String>, board: impl Into<String>) -> Self {
        let mut new = Self::default();
        (new.given.pieces, new.given.board) = (Some(pieces.into()), Some(board.into()));
        new
    }

    /// What a file describes.
    pub fn read(source: &Source) -> Result<Self> {
        let mut new = Self::default();
        new.given.file = Some(read(source)?.into());
        Ok(new)
    }

    /// Says how many of each piece of a set are used: `2`, `2:8` or `any`.
    pub fn copies(mut self, copies: &str) -> Result<Self> {
        self.change().copies = copies.parse()?;
        Ok(self)
    }

    /// Says how the pieces of a set may be moved.
    #[must_use]
    pub fn moves(mut self, moves: Moves) -> Self {
        self.change().moves = Some(moves);
        self
    }

    pub(crate) fn change(&mut self) -> &mut Given {
        self.derived = Arc::default();
        &mut self.given
    }

    pub(crate) fn puzzle(&self) -> Result<&Puzzle> {
        self.derived.puzzle.get_or_init(|| self.given.puzzle()).as_deref().map_err(Error::clone)
    }

    /// Every call must be for one type.
    pub(crate) fn encoding<T: Any + Send + Sync>(
        &self,
        encode: impl FnOnce(&Puzzle) -> T,
    ) -> Result<&T> {
        let puzzle = self.puzzle()?;
        let encoding = self.derived.encoding.get_or_init(|| Box::new(encode(puzzle)));
        encoding.downcast_ref().ok_or_else(|| Error::fault("it has two encodings"))
    }
}

impl Given {
    fn puzzle(&self) -> Result<Arc<Puzzle>> {
        let (pieces, board) = match (&self.pieces, &self.board, &self.file) {
            (Some(pieces), Some(board), None) => (pieces, board),
            (None, None, Some(file)) => {
                ensure!(
                    self.copies == Copies::ONE && self.moves.is_none(),
                    "with a file, copies and moves go in the file"
                );
                return Ok(file.clone());
            }
            _ => return Err(Error::new("give pieces= and board=, or else file=")),
        };
        let (set, sides) = (Set::named(pieces)?, sides(board)?);
        let grid = implied_grid(Some(set), Some(&sides));
        let board = plain_board(grid, &sides)?;
        Puzzle::new(
            grid,
            board,
            Piece::of_set(set, grid, self.copies, self.moves.unwrap_or(grid.usual_moves()))?,
        )
        .map(Arc::new)
    }
}
