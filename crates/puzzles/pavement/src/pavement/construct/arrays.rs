//! Pavements that are four blocks by four: those of Williamson (1944), Goethals and Seidel (1970), Cooper and
//! Wallis (1972), and Miyamoto (1991).

use super::complementary::Sequences;
use super::field::Field;
use crate::pavement::rules::Board;
use crate::williamson::Quartet;

/// The signs with which the quaternions multiply. Row i and column j have the unit i ^ j.
const QUATERNIONS: [&[u8; 4]; 4] = [b"++++", b"-+-+", b"-++-", b"--++"];

/// The four circulants, laid out and signed as the quaternions multiply.
pub(super) fn williamson_array(Quartet { sequences }: &Quartet) -> Board {
    let n = sequences[0].len();
    Board::from_fn(4 * n, |i, j| {
        sequences[(i / n) ^ (j / n)].as_bytes()[(n + j % n - i % n) % n]
            == QUATERNIONS[i / n][j / n]
    })
}

/// `is_plus` gives four complementary functions on the product of two cyclic groups of these orders. The
/// pavement is skew if the first is.
///
/// A tile of a diagonal block goes by the difference of its column and its row. The others go by their sum,
/// and so are symmetric; away from the first row and column of blocks, by the negative of that.
pub(super) fn goethals_seidel(
    [t, w]: [usize; 2],
    is_plus: impl Fn(usize, [usize; 2]) -> bool,
) -> Board {
    const SIGNS: [&[u8; 4]; 4] = [b"++++", b"-++-", b"--++", b"-+-+"];
    let n = t * w;
    Board::from_fn(4 * n, |i, j| {
        let (row, column) = (i / n, j / n);
        let combined = |x: usize, y: usize, order: usize| match (row, column) {
            _ if row == column => (order + y - x) % order,
            (0, _) | (_, 0) => (x + y) % order,
            _ => (2 * order - x - y) % order,
        };
        let element = [combined(i % n / w, j % n / w, t), combined(i % w, j % w, w)];
        is_plus(row ^ column, element) == (SIGNS[row][column] == b'+')
    })
}

/// At each place just one T-sequence is not 0, and it picks a block from each row of Williamson's array.
pub(super) fn cooper_wallis(t_sequences: &Sequences, williamson: &[String; 4]) -> Board {
    goethals_seidel([t_sequences[0].len(), williamson[0].len()], |row, [x, y]| {
        let column = t_sequences.iter().position(|sequence| sequence[x] != 0).unwrap_or(0);
        let is_plus = williamson[row ^ column].as_bytes()[y] == QUATERNIONS[row][column];
        is_plus == (t_sequences[column][x] > 0)
    })
}

/// `seed` has the order q − 1. Each block has a border, and within it U + V on two quarters and U − V on
/// the others. U is a quarter of Paley's matrix, split by squares and non-squares, and V one of the seed or of
/// the identity. At each place just one of the two is not 0.
pub(super) fn miyamoto(q: usize, seed: &Board) -> Board {
    const SIGNS: [&[u8; 4]; 4] = [b"++++", b"-++-", b"--++", b"-+-+"];
    let (field, half) = (Field::new(q), (q - 1) / 2);
    let (squares, others) = (1..q).partition(|&element| field.differ_by_square(element, 0));
    let elements: [Vec<usize>; 2] = [squares, others];
    let of_seed = |[row, column]: [usize; 2], [a, b]: [usize; 2]| {
        seed.is_white(row * half + a, column * half + b) != (row > column)
    };
    Board::from_fn(4 * q, |i, j| {
        let (row, column) = (i / q, j / q);
        let is_plus = match [i % q, j % q].map(|at| at.checked_sub(1)) {
            [None, None] => true,
            [None, _] | [_, None] => row != column,
            [Some(x), Some(y)] => {
                let (a, b, is_sum) = (x % half, y % half, x / half == y / half);
                match (row / 2, column / 2) {
                    (0, 1) => of_seed([row, column - 2], [a, b]) == is_sum,
                    (1, 0) => of_seed([column, row - 2], [b, a]) == is_sum,
                    _ if row == column && a == b => is_sum,
                    _ => {
                        let [x, y] = [elements[row % 2][a], elements[column % 2][b]];
                        field.differ_by_square(x, y) != (row % 2 + column % 2 == 0)
                    }
                }
            }
        };
        is_plus == (SIGNS[row][column] == b'+')
    })
}
