//! What makes a board anallagmatic.

use alcuin_core::{Problem, Result, ensure};
use serde::{Deserialize, Serialize};

/// A square board of white and black tiles on which any two rows agree in half of their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pavement {
    pub(crate) order: usize,
    pub(crate) isochromatic: bool,
    pub(crate) balanced: bool,
    pub(crate) diagonals: bool,
    pub(crate) skew: bool,
    /// How a board is shown. The rules pay it no heed.
    pub(crate) notation: Notation,
}

/// A way to write a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Notation {
    /// A line of `+` and `-` for each row.
    Signs,
    /// A line of 1 and -1 for each row.
    Csv,
    /// One line, with a word for each row: a bit set for white, and the last column lowest.
    Hex,
}

/// A solution of a [`Pavement`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Board {
    /// From the top, with `+` for white and `-` for black.
    pub rows: Vec<String>,
    /// The order of its automorphism group, where a classification gives it. The checker takes no
    /// notice of it, but verifying that classification's record does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub automorphisms: Option<String>,
}

impl Board {
    /// The board with these rows.
    pub fn new(rows: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { rows: rows.into_iter().map(Into::into).collect(), automorphisms: None }
    }

    pub(crate) fn is_white(&self, row: usize, column: usize) -> bool {
        self.rows[row].as_bytes()[column] == b'+'
    }

    pub(crate) fn from_fn(order: usize, is_white: impl Fn(usize, usize) -> bool) -> Self {
        let tile = |row, column| if is_white(row, column) { '+' } else { '-' };
        Self::new(
            (0..order).map(|row| (0..order).map(|column| tile(row, column)).collect::<String>()),
        )
    }
}

impl Pavement {
    /// The pavement with so many tiles a side, and no further condition.
    pub fn new(order: usize) -> Self {
        Self {
            order,
            isochromatic: false,
            balanced: false,
            diagonals: false,
            skew: false,
            notation: Notation::Signs,
        }
    }

    /// Whether, in each row and column, one colour must exceed the other by the order's square root.
    #[must_use]
    pub fn isochromatic(self, isochromatic: bool) -> Self {
        Self { isochromatic, ..self }
    }

    /// Whether it must be isochromatic, with more white in half of the rows and half of the columns.
    #[must_use]
    pub fn balanced(self, balanced: bool) -> Self {
        Self { balanced, ..self }
    }

    /// Whether it must be symmetric about both diagonals.
    #[must_use]
    pub fn diagonals(self, diagonals: bool) -> Self {
        Self { diagonals, ..self }
    }

    /// Whether H + Hᵀ must be 2I: the main diagonal is white, and tiles that mirror each other in it differ.
    #[must_use]
    pub fn skew(self, skew: bool) -> Self {
        Self { skew, ..self }
    }

    pub(crate) fn is_isochromatic(&self) -> bool {
        self.isochromatic || self.balanced
    }

    pub(crate) fn is_plain(&self) -> bool {
        !self.is_isochromatic() && !self.diagonals && !self.skew
    }

    /// Whether a board of this order is isochromatic, be that asked for or not.
    pub(crate) fn finds_isochromatic(&self, board: &Board) -> bool {
        let plain = Self::new(self.order);
        plain.check_colours("row", |row, at| board.is_white(row, at)).is_ok()
            && plain.check_colours("column", |column, at| board.is_white(at, column)).is_ok()
    }

    fn check_colours(&self, line: &str, is_white: impl Fn(usize, usize) -> bool) -> Result<()> {
        let (order, mut whiter) = (self.order, 0);
        for index in 0..order {
            let white = (0..order).filter(|&place| is_white(index, place)).count();
            let excess = white.abs_diff(order - white);
            ensure!(
                excess * excess == order,
                "in {line} {} the colours differ by {excess}",
                index + 1
            );
            whiter += usize::from(2 * white > order);
        }
        ensure!(
            !self.balanced || 2 * whiter == order,
            "{whiter} of {order} {line}s have more white"
        );
        Ok(())
    }
}

impl Problem for Pavement {
    type Solution = Board;

    fn check(&self, Board { rows, .. }: &Board) -> Result<()> {
        let order = self.order;
        ensure!(rows.len() == order, "there are {} rows, not {order}", rows.len());
        for (number, row) in (1..).zip(rows) {
            let is_sound = row.len() == order && row.bytes().all(|tile| b"+-".contains(&tile));
            ensure!(is_sound, "row {number} is not {order} signs + and -");
        }
        // A square matrix with orthogonal rows has orthogonal columns too.
        let word =
            |tiles: &[u8]| tiles.iter().fold(0, |word, &tile| word << 1 | u64::from(tile == b'+'));
        let packed: Vec<Vec<_>> =
            rows.iter().map(|row| row.as_bytes().chunks(64).map(word).collect()).collect();
        for (later, row) in packed.iter().enumerate() {
            for (earlier, other) in packed[..later].iter().enumerate() {
                let differing: u32 = row.iter().zip(other).map(|(a, b)| (a ^ b).count_ones()).sum();
                ensure!(
                    2 * differing as usize == order,
                    "row {} and row {} differ in {differing} of {order} places, not in half",
                    earlier + 1,
                    later + 1
                );
            }
        }
        let is_white = |row: usize, column: usize| rows[row].as_bytes()[column] == b'+';
        if self.is_isochromatic() {
            self.check_colours("row", is_white)?;
            self.check_colours("column", |column, row| is_white(row, column))?;
        }
        for row in (0..order).filter(|_| self.skew) {
            let is_opposed = |column| is_white(row, column) != is_white(column, row);
            ensure!(is_white(row, row) && (0..row).all(is_opposed), "row {} is not skew", row + 1);
        }
        if !self.diagonals {
            return Ok(());
        }
        for row in 0..order {
            let is_mirrored = |column| {
                let images = [is_white(column, row), is_white(order - 1 - column, order - 1 - row)];
                images == [is_white(row, column); 2]
            };
            ensure!(
                (0..order).all(is_mirrored),
                "row {} is not mirrored in both diagonals",
                row + 1
            );
        }
        Ok(())
    }
}
