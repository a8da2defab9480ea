//! The constructions. White is +1, so the product of two tiles is white when they are alike.

use std::fmt::{self, Display, Formatter};

use super::field::Field;
use crate::Board;

pub(super) enum Recipe {
    /// Of this order, a power of 2.
    Sylvester(usize),
    /// Of this order, a power of 2, by doubling it again and again with one of Ball's four tiles:
    /// the 2 × 2 boards with one black cell.
    Tiles(usize),
    /// From the field of this order q ≡ 3 (mod 4), a pavement of order q + 1.
    PaleyOne(usize),
    /// From the field of this order q ≡ 1 (mod 4), a pavement of order 2q + 2.
    PaleyTwo(usize),
    /// From a pavement of order n, an isochromatic one of order n².
    Bush {
        seed: Box<Recipe>,
        balanced: bool,
    },
    Kronecker(Box<[Recipe; 2]>),
}

impl Recipe {
    pub(super) fn follow(&self, random: &mut fastrand::Rng) -> Board {
        match *self {
            Self::Sylvester(order) => sylvester(order, 0, 0),
            // Each bit of the two masks moves the black cell of one tile.
            Self::Tiles(order) => sylvester(order, random.usize(..order), random.usize(..order)),
            Self::PaleyOne(q) => {
                let field = Field::new(q);
                Board::from_fn(q + 1, |i, j| match (i, j) {
                    (0, _) | (_, 0) => i == 0,
                    _ => i == j || field.differ_by_square(i - 1, j - 1),
                })
            }
            Self::PaleyTwo(q) => {
                let field = Field::new(q);
                Board::from_fn(2 * q + 2, |i, j| match (i / 2, j / 2) {
                    (a, b) if a == b => (i | j) & 1 == 0,
                    (0, _) | (_, 0) => i & j & 1 == 0,
                    (a, b) => field.differ_by_square(a - 1, b - 1) == (i & j & 1 == 0),
                })
            }
            Self::Bush { ref seed, balanced } => bush(&seed.follow(random), balanced),
            Self::Kronecker(ref factors) => {
                let [outer, inner] = factors.each_ref().map(|factor| factor.follow(random));
                let n = inner.rows.len();
                Board::from_fn(outer.rows.len() * n, |i, j| {
                    is_white(&outer, i / n, j / n) == is_white(&inner, i % n, j % n)
                })
            }
        }
    }
}

fn is_white(board: &Board, row: usize, column: usize) -> bool {
    board.rows[row].as_bytes()[column] == b'+'
}

fn sylvester(order: usize, rows: usize, columns: usize) -> Board {
    Board::from_fn(order, |i, j| ((i ^ rows) & (j ^ columns)).count_ones().is_multiple_of(2))
}

/// With the seed's first row made white, each of its rows times itself is an n × n block. Different
/// blocks are orthogonal, so any Latin square of them, with any signs, is a pavement. Only the first
/// block has lines whose sums are not 0; it lies on the diagonal, and its signs set the balance.
///
/// From Sylvester's rows, which read the same backwards up to sign, and the square `a ^ b`, the
/// result is symmetric about both diagonals if those signs are.
fn bush(seed: &Board, balanced: bool) -> Board {
    let n = seed.rows.len();
    Board::from_fn(n * n, |i, j| {
        let (a, b) = (i / n, j / n);
        let block = if n.is_power_of_two() { a ^ b } else { (n + a - b) % n };
        let tile = |place: usize| is_white(seed, block, place % n) == is_white(seed, 0, place % n);
        let is_negated = balanced && block == 0 && (n / 4..n / 4 + n / 2).contains(&a);
        (tile(i) == tile(j)) != is_negated
    })
}

impl Display for Recipe {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sylvester(order) => write!(f, "Sylvester({order})"),
            Self::Tiles(order) => write!(f, "Tiles({order})"),
            Self::PaleyOne(q) => write!(f, "Paley I(GF({q}))"),
            Self::PaleyTwo(q) => write!(f, "Paley II(GF({q}))"),
            Self::Bush { seed, .. } => write!(f, "Bush({seed})"),
            Self::Kronecker(factors) => write!(f, "{} ⊗ {}", factors[0], factors[1]),
        }
    }
}
