//! A board and its pieces, however they were given.

use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::str::FromStr;

use alcuin_core::{Error, Result, ensure, quote};
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use crate::grid::{Grid, Moves, Place};
use crate::sets::Set;
use crate::shape::Shape;

pub(crate) const MOST_CELLS: usize = 100_000;
/// On the cells of all the pieces' poses, times those of the board.
const MOST_WORK: usize = 200_000_000;

/// How many copies of a piece are used: so many, from one number to another, or any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Spelling", into = "Spelling")]
pub(crate) struct Copies {
    pub(crate) least: u32,
    pub(crate) most: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Spelling {
    Number(i64),
    Text(String),
}

impl Copies {
    pub(crate) const ONE: Self = Self { least: 1, most: 1 };
    const ANY: Self = Self { least: 0, most: u32::MAX };
}

impl FromStr for Copies {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (least, most) = text.split_once(':').unwrap_or((text, text));
        let [least, most] = [least, most]
            .map(|number| number.trim().parse().ok().filter(|&it| it as usize <= MOST_CELLS));
        match least.zip(most) {
            Some((least, most)) if least <= most => Ok(Self { least, most }),
            _ if text.trim().eq_ignore_ascii_case("any") => Ok(Self::ANY),
            _ => Err(Error::new(format!(
                "copies are a number up to {MOST_CELLS}, a range such as 2:8, or any; not {}",
                quote(text)
            ))),
        }
    }
}

impl Display for Copies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ANY => write!(f, "any"),
            Self { least, most } if least == most => write!(f, "{least}"),
            Self { least, most } => write!(f, "{least}:{most}"),
        }
    }
}

impl TryFrom<Spelling> for Copies {
    type Error = Error;

    fn try_from(spelling: Spelling) -> Result<Self> {
        match spelling {
            Spelling::Number(number) => number.to_string().parse(),
            Spelling::Text(text) => text.parse(),
        }
    }
}

impl From<Copies> for Spelling {
    fn from(copies: Copies) -> Self {
        if copies.least == copies.most {
            Self::Number(copies.least.into())
        } else {
            Self::Text(copies.to_string())
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) name: String,
    pub(crate) copies: Copies,
    pub(crate) poses: BTreeSet<Shape>,
}

impl Piece {
    pub(crate) fn new(
        name: String,
        shape: &Shape,
        grid: Grid,
        copies: Copies,
        moves: Moves,
    ) -> Self {
        Self { name, copies, poses: shape.poses(grid, &grid.motions(moves)) }
    }

    /// They are named by their numbers from 1.
    pub(crate) fn of_set(set: Set, grid: Grid, copies: Copies, moves: Moves) -> Result<Vec<Self>> {
        ensure!(
            set.grid == grid || [set.grid, grid] == [Grid::Square, Grid::Cube],
            "the pieces and the board are not of one grid"
        );
        let piece = |(shape, number): (&Shape, u32)| {
            Self::new(number.to_string(), shape, grid, copies, moves)
        };
        Ok(set.shapes(grid, moves).iter().zip(1..).map(piece).collect())
    }

    pub(crate) fn size(&self) -> usize {
        self.poses.first().map_or(0, |pose| pose.0.len())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub(crate) grid: Grid,
    /// Ascending. A drawing is moved one column to the right, if its triangles or hexagons then lie as
    /// [`Grid::cell`] has them.
    pub(crate) board: Vec<Place>,
    pub(crate) pieces: Vec<Piece>,
}

impl Puzzle {
    pub(crate) fn new(grid: Grid, mut board: Vec<Place>, pieces: Vec<Piece>) -> Result<Self> {
        let cells: usize = pieces.iter().map(|piece| piece.poses.len() * piece.size()).sum();
        ensure!(
            cells.saturating_mul(board.len()) <= MOST_WORK,
            "the board's cells times those of all the pieces' poses may be {MOST_WORK} at most"
        );
        board.sort_unstable();
        Ok(Self { grid, board, pieces })
    }

    /// The least and the greatest area that the pieces can have.
    fn areas(&self) -> [u64; 2] {
        let area = |copies: fn(Copies) -> u32| {
            self.pieces.iter().map(|it| it.size() as u64 * u64::from(copies(it.copies))).sum()
        };
        [area(|copies| copies.least), area(|copies| copies.most)]
    }

    /// Why the pieces cannot have the area of the board, if that is plain.
    pub(crate) fn wrong_area(&self) -> Option<String> {
        let ([least, most], cells) = (self.areas(), self.board.len() as u64);
        let varying = self.pieces.iter().filter(|piece| piece.copies.least < piece.copies.most);
        let step = varying.map(|piece| piece.size() as u64).fold(0, num_integer::gcd);
        let pieces = if least > cells || most < cells {
            let bound = if least == most {
                ""
            } else if least > cells {
                "at least "
            } else {
                "at most "
            };
            format!("{bound}{}", cells.clamp(least, most))
        } else {
            let short = (cells - least).checked_rem(step).filter(|&short| short > 0)?;
            format!("{} or {} at the nearest", cells - short, cells - short + step)
        };
        Some(format!("the board has an area of {cells} cells, and the pieces {pieces}"))
    }
}

/// The sides of a board such as `6x10`.
pub(crate) fn sides(text: &str) -> Result<Vec<i32>> {
    let sides: Option<Vec<i32>> = text
        .split(['x', 'X', '×'])
        .map(|side| side.trim().parse().ok().filter(|&it| it > 0))
        .collect();
    let sides = sides.filter(|sides| matches!(sides.len(), 2 | 3));
    sides
        .ok_or_else(|| Error::new(format!("a board is such as 6x10 or 3x4x5, not {}", quote(text))))
}

/// A rectangle, a rhombus or a box. A box's layers are counted by its first side.
pub(crate) fn plain_board(grid: Grid, sides: &[i32]) -> Result<Vec<Place>> {
    ensure!(sides.len() == 2 || grid == Grid::Cube, "only cubes and squares fill a box");
    let halves = if grid == Grid::Triangle { 2 } else { 1 };
    let cells =
        sides.iter().fold(halves as usize, |cells, &side| cells.saturating_mul(side as usize));
    ensure!(cells <= MOST_CELLS, "a board has at most {MOST_CELLS} cells");
    let (&columns, &rows, &layers) =
        sides.iter().rev().chain(&[1]).next_tuple().unwrap_or((&0, &0, &0));
    let place = |(row, column, layer)| match grid {
        Grid::Square | Grid::Cube => [row, column, layer],
        Grid::Triangle => [row, row + column + 1, 0],
        Grid::Hexagon => [row, row + 2 * column, 0],
    };
    Ok(iproduct!(0..rows, 0..halves * columns, 0..layers).map(place).collect())
}
