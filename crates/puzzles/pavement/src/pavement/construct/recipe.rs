//! The constructions. White is +1, so the product of two tiles is white when they are alike.
//!
//! They are those of Sylvester (1867), Paley (1933), Williamson (1944) and Bush (1971), and the
//! [arrays](super::arrays) of later authors.

use std::fmt::{self, Display, Formatter};

use alcuin_core::{Job, Result};

use super::arrays::{cooper_wallis, goethals_seidel, miyamoto, williamson_array};
use super::family::DifferenceFamily;
use super::field::{Field, prime_of};
use super::t_sequences::TSequences;
use crate::pavement::rules::{Board, Pavement};
use crate::williamson;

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
    /// From a Latin square of order 6, an isochromatic pavement of order 36.
    Latin {
        balanced: bool,
    },
    /// From a search for Williamson's sequences of this length n, a pavement of order 4n.
    Williamson(usize),
    /// From a skew pavement, a skew one of twice the order.
    Doubling(Box<Recipe>),
    /// From the field of this order q ≡ 1 (mod 4) and a pavement of order q − 1, one of order 4q.
    Miyamoto(usize, Box<Recipe>),
    /// From T-sequences of length t and Williamson's of this length w, a pavement of order 4tw.
    CooperWallis(TSequences, usize),
    /// From a difference family modulo n, a pavement of order 4n.
    Family(DifferenceFamily),
}

/// Whether a product needs a search for Williamson's sequences of this length, since no field gives them.
pub(super) fn is_searched(length: usize) -> bool {
    length > 1 && prime_of(2 * length - 1).is_none()
}

impl Recipe {
    /// Whether any step of it is a search.
    pub(super) fn searches(&self) -> bool {
        match self {
            Self::Williamson(_) | Self::Family(_) => true,
            Self::CooperWallis(sequences, w) => sequences.effort() > 0 || is_searched(*w),
            Self::Bush { seed, .. } | Self::Doubling(seed) | Self::Miyamoto(_, seed) => {
                seed.searches()
            }
            Self::Kronecker(factors) => factors.iter().any(Self::searches),
            _ => false,
        }
    }

    /// `None`, if a search that it needs finds nothing.
    pub(super) fn follow(
        &self,
        random: &mut fastrand::Rng,
        job: &mut Job<Pavement>,
    ) -> Result<Option<Board>> {
        Ok(Some(match *self {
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
            Self::Bush { ref seed, balanced } => {
                return Ok(seed.follow(random, job)?.map(|seed| bush(&seed, balanced)));
            }
            Self::Kronecker(ref factors) => {
                let [outer, inner] =
                    [factors[0].follow(random, job)?, factors[1].follow(random, job)?];
                let Some((outer, inner)) = outer.zip(inner) else { return Ok(None) };
                let n = inner.rows.len();
                Board::from_fn(outer.rows.len() * n, |i, j| {
                    outer.is_white(i / n, j / n) == inner.is_white(i % n, j % n)
                })
            }
            Self::Latin { balanced } => latin(balanced),
            Self::Williamson(length) => {
                return Ok(williamson::first(length, job)?.as_ref().map(williamson_array));
            }
            Self::Doubling(ref seed) => return Ok(seed.follow(random, job)?.as_ref().map(doubled)),
            Self::Miyamoto(q, ref seed) => {
                return Ok(seed.follow(random, job)?.map(|seed| miyamoto(q, &seed)));
            }
            Self::CooperWallis(sequences, w) => {
                let Some(sequences) = sequences.find(job)? else { return Ok(None) };
                let quartet = match w {
                    1 => Some(["+"; 4].map(String::from)),
                    _ if is_searched(w) => williamson::first(w, job)?.map(|found| found.sequences),
                    _ => Some(Field::williamson(w)),
                };
                return Ok(quartet.map(|quartet| cooper_wallis(&sequences, &quartet)));
            }
            Self::Family(ref family) => {
                let Some(blocks) = family.find(job)? else { return Ok(None) };
                goethals_seidel([blocks[0].len(), 1], |block, [at, _]| blocks[block][at] > 0)
            }
        }))
    }
}

/// The lines stand for the cells of the square `a + b` modulo 6, and a tile is black if two different
/// cells share a row, a column or a symbol. Each cell has 15 such, and any two have 6 in common.
/// Negating the rows for three of the square's rows negates the sums of half of the columns too.
fn latin(balanced: bool) -> Board {
    let marks = |cell: usize| [cell / 6, cell % 6, (cell / 6 + cell % 6) % 6];
    Board::from_fn(36, |i, j| {
        let is_black = i != j && marks(i).into_iter().zip(marks(j)).any(|(a, b)| a == b);
        is_black == (balanced && i >= 18)
    })
}

/// H, H over −Hᵀ, Hᵀ.
fn doubled(seed: &Board) -> Board {
    let n = seed.rows.len();
    Board::from_fn(2 * n, |i, j| match i < n {
        true => seed.is_white(i, j % n),
        false => seed.is_white(j % n, i - n) == (j >= n),
    })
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
        let tile = |place: usize| seed.is_white(block, place % n) == seed.is_white(0, place % n);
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
            Self::Latin { .. } => write!(f, "Latin(6)"),
            Self::Williamson(length) => write!(f, "Williamson({length})"),
            Self::Doubling(seed) => write!(f, "Doubling({seed})"),
            Self::Miyamoto(q, seed) => write!(f, "Miyamoto(GF({q}), {seed})"),
            Self::CooperWallis(sequences, 1) => write!(f, "Goethals–Seidel({sequences})"),
            Self::CooperWallis(sequences, w) => {
                write!(f, "Cooper–Wallis({sequences}, Williamson({w}))")
            }
            Self::Family(family) => write!(f, "Goethals–Seidel({family})"),
        }
    }
}
