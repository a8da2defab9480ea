//! The canonical form of a pavement under permuting and negating its rows and columns, and its
//! automorphism group.
//!
//! It is individualisation and refinement (McKay, 1981), on the matrix itself instead of a graph.
//! Refinement learns nothing from fewer than four rows of a Hadamard matrix, so each two rows are
//! first coloured by their [profile]. Hashes only steer the search: a collision could slow it, but
//! forms are whole matrices.

mod profile;
mod refine;
mod scramble;
mod search;
#[cfg(test)]
mod tests;

use alcuin_bits::Vectors;
use alcuin_core::{BigUint, Problem, Result, ensure};

use self::refine::Matrix;
pub(super) use self::refine::Point;
pub(super) use self::search::Level;
use super::rules::{Board, Pavement};

/// The profile takes order⁵ steps, and some seconds at this order.
const LARGEST: usize = 512;

/// The pavements that one can be turned into, by permuting and negating its rows and columns.
///
/// Two values are equal exactly when their boards are equivalent.
///
/// ```
/// use alcuin_pavement::{Board, Class};
///
/// let class = Class::of(&Board::new(["++++", "+-+-", "++--", "+--+"]))?;
/// assert_eq!(class, Class::of(&Board::new(["-+++", "+-++", "++-+", "+++-"]))?);
/// assert_eq!(*class.automorphisms(), 192_u32.into());
/// # Ok::<(), alcuin_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Class {
    order: usize,
    /// The columns of the canonical form, in rising order, with a bit set for black.
    columns: Vec<u64>,
    automorphisms: BigUint,
}

impl Class {
    /// The class of a board. It must be a pavement, of order 512 at most.
    pub fn of(board: &Board) -> Result<Self> {
        within_reach(board.rows.len())?;
        Pavement::new(board.rows.len()).check(board)?;
        Ok(Self::of_checked(board, Vectors::allowed()?))
    }

    pub(super) fn of_checked(board: &Board, vectors: Vectors) -> Self {
        let (columns, chain) = search::least_leaf(&Matrix::new(board, vectors), vectors);
        let automorphisms = chain.iter().map(|level| BigUint::from(level.orbit.len())).product();
        Self { order: board.rows.len(), columns, automorphisms }
    }

    /// The canonical form: the member that stands for the class, with a white first row and column.
    /// Another version of Alcuin may pick another.
    pub fn board(&self) -> Board {
        let words = self.order.div_ceil(64);
        let bit = |row: usize, column| self.columns[column * words + row / 64] >> (row % 64) & 1;
        Board::from_fn(self.order, |row, column| bit(row, column) == bit(row, 0))
    }

    /// The number of pairs of signed permutations, of rows and of columns, that keep a member.
    /// Negating all rows and all columns is one of them.
    pub fn automorphisms(&self) -> &BigUint {
        &self.automorphisms
    }

    pub(super) fn members(&self) -> BigUint {
        moves(self.order) / &self.automorphisms
    }

    pub(super) fn into_parts(self) -> (Vec<u64>, BigUint) {
        (self.columns, self.automorphisms)
    }
}

/// The number of ways to permute and negate rows and columns: (2ⁿ n!)².
pub(super) fn moves(order: usize) -> BigUint {
    (1..=order).map(|line| BigUint::from(4 * line * line)).product()
}

/// A stabiliser chain of a pavement's automorphisms, as they act on its signed rows.
pub(super) fn chain(board: &Board, vectors: Vectors) -> Vec<Level> {
    search::least_leaf(&Matrix::new(board, vectors), vectors).1
}

pub(super) fn within_reach(order: usize) -> Result<()> {
    ensure!(
        (1..=LARGEST).contains(&order),
        "equivalence is for orders 1 to {LARGEST}, not {order}"
    );
    Ok(())
}
