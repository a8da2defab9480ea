//! Tells rows apart, and columns, and finds their signs, by what no relabelling can change.
//!
//! Each line has a rank, which it shares with those that it is not yet told from, and perhaps a
//! sign. A line with a sign has a pseudo-random value by its rank, and multiplying the matrix by those
//! values gives each crossing line a sum. The sum's size splits ranks, and its sign signs the line.

use alcuin_bits::Vectors;

use super::profile::profiles;
use super::scramble::scramble;
use crate::pavement::rules::Board;

/// A signed row: twice its index, plus 1 if it is negated.
pub(crate) type Point = usize;

pub(super) struct Matrix {
    pub(super) order: usize,
    /// The tiles as ±1, row by row.
    rows: Vec<i32>,
    columns: Vec<i32>,
    /// Of each two rows, and of each two columns.
    profiles: [Vec<i32>; 2],
    /// By rank.
    values: Vec<i32>,
}

#[derive(Clone, Copy, Default)]
struct Line {
    /// The number of lines known to come before it.
    rank: u16,
    /// ±1, or 0 if it is not known.
    sign: i8,
}

/// What is known of the rows and the columns at a node of the search.
#[derive(Clone)]
pub(super) struct Colouring {
    rows: Vec<Line>,
    columns: Vec<Line>,
    /// A hash of how the last refinement went. It is odd if all rows are settled.
    pub(super) trace: u64,
}

impl Matrix {
    pub(super) fn new(board: &Board, vectors: Vectors) -> Self {
        let order = board.rows.len();
        let tiles = board.rows.iter().flat_map(|row| row.bytes());
        let rows: Vec<_> = tiles.map(|tile| if tile == b'+' { 1 } else { -1 }).collect();
        let column = |column: usize| rows[column..].iter().step_by(order).copied();
        let columns: Vec<_> = (0..order).flat_map(column).collect();
        Self {
            order,
            profiles: [&rows, &columns].map(|lines| profiles(lines, order, vectors)),
            rows,
            columns,
            values: (0..order as u64).map(|rank| scramble(rank) as i32 | 1).collect(),
        }
    }

    /// With these signed rows from the top, and the first of them made white: the sorted columns.
    pub(super) fn form(&self, rows: &[Point]) -> Vec<u64> {
        let words = self.order.div_ceil(64);
        let mut bits = vec![0; self.order * words];
        for (bits, column) in bits.chunks_mut(words).zip(self.columns.chunks(self.order)) {
            let is_black = |point: Point| (column[point / 2] < 0) != (point % 2 == 1);
            let first = is_black(rows[0]);
            for (place, &point) in rows.iter().enumerate() {
                bits[place / 64] |= u64::from(is_black(point) != first) << (place % 64);
            }
        }
        let mut columns: Vec<_> = bits.chunks(words).collect();
        columns.sort_unstable();
        columns.concat()
    }

    /// Adds to `sums` each line of `table`, times a factor.
    #[inline(always)]
    fn add(&self, sums: &mut [i32], table: &[i32], lines: &[Line], is_signed: bool) {
        for (line, entries) in lines.iter().zip(table.chunks_exact(self.order)) {
            let sign = if is_signed { line.sign.into() } else { 1 };
            let factor = self.values[usize::from(line.rank)].wrapping_mul(sign);
            if factor != 0 {
                for (sum, entry) in sums.iter_mut().zip(entries) {
                    *sum = sum.wrapping_add(entry.wrapping_mul(factor));
                }
            }
        }
    }
}

impl Colouring {
    pub(super) fn root(matrix: &Matrix, vectors: Vectors) -> Self {
        let lines = vec![Line::default(); matrix.order];
        Self { rows: lines.clone(), columns: lines, trace: 0 }.refined(matrix, vectors)
    }

    /// With one signed row put before the others of its rank.
    pub(super) fn singling_out(&self, point: Point, matrix: &Matrix, vectors: Vectors) -> Self {
        let (mut child, rank) = (self.clone(), self.rows[point / 2].rank);
        child.rows.iter_mut().for_each(|row| row.rank += u16::from(row.rank == rank));
        child.rows[point / 2] = Line { rank, sign: if point.is_multiple_of(2) { 1 } else { -1 } };
        child.refined(matrix, vectors)
    }

    /// The signed rows of the rank that has fewest, but more than one. None, if all are settled.
    pub(super) fn choices(&self) -> Vec<Point> {
        let mut sizes = vec![0; self.rows.len()];
        self.rows
            .iter()
            .for_each(|row| sizes[usize::from(row.rank)] += 2 - usize::from(row.sign != 0));
        let open = (0..).zip(sizes).filter(|&(_, size)| size > 1);
        let Some((rank, _)) = open.min_by_key(|&(_, size)| size) else { return Vec::new() };
        let is_choice = |point: &Point| {
            let row = self.rows[point / 2];
            row.rank == rank && row.sign != [-1, 1][point % 2]
        };
        (0..2 * self.rows.len()).filter(is_choice).collect()
    }

    /// The signed rows by rank, once all are settled.
    pub(super) fn ranking(&self) -> Vec<Point> {
        let mut ranking = vec![0; self.rows.len()];
        for (index, row) in self.rows.iter().enumerate() {
            ranking[usize::from(row.rank)] = 2 * index + usize::from(row.sign < 0);
        }
        ranking
    }

    fn refined(mut self, matrix: &Matrix, vectors: Vectors) -> Self {
        let order = matrix.order;
        let (mut scratch, mut keys) = (vec![0; 2 * order], Vec::with_capacity(order));
        let (mut known, mut is_settled) = (0, false);
        vectors.run(
            #[inline(always)]
            |_| {
                while !is_settled {
                    scratch.fill(0);
                    let (sums, extras) = scratch.split_at_mut(order);
                    matrix.add(sums, &matrix.rows, &self.rows, true);
                    matrix.add(extras, &matrix.profiles[1], &self.columns, false);
                    let mut now =
                        split(&mut self.columns, sums, extras, &mut keys, &mut self.trace);
                    sums.fill(0);
                    extras.fill(0);
                    matrix.add(sums, &matrix.columns, &self.columns, true);
                    matrix.add(extras, &matrix.profiles[0], &self.rows, false);
                    let of_rows = split(&mut self.rows, sums, extras, &mut keys, &mut self.trace);
                    (now, is_settled) = (now + of_rows, of_rows == 2 * order);
                    if std::mem::replace(&mut known, now) == now {
                        break;
                    }
                }
            },
        );
        self.trace = self.trace << 1 | u64::from(is_settled);
        self
    }
}

/// Splits ranks by `sums`, which change sign with their lines, and `extras`, which do not.
/// Returns the number of ranks plus that of signs.
#[inline(always)]
fn split(
    lines: &mut [Line],
    sums: &[i32],
    extras: &[i32],
    keys: &mut Vec<u64>,
    trace: &mut u64,
) -> usize {
    let mut known = 0;
    keys.clear();
    for (index, (line, (&sum, &extra))) in lines.iter_mut().zip(sums.iter().zip(extras)).enumerate()
    {
        // The least integer is its own negative, so it has no more sign than 0.
        if line.sign == 0 && sum != i32::MIN {
            line.sign = sum.signum() as i8;
        }
        let hash = sum.wrapping_mul(line.sign.into()).wrapping_add(extra).cast_unsigned();
        let old = u64::from(line.rank) << 1 | u64::from(line.sign != 0);
        keys.push(old << 48 | u64::from(hash) << 16 | index as u64);
        known += usize::from(line.sign != 0);
    }
    keys.sort_unstable();
    let (mut rank, mut digest) = (0, 0_u64);
    for cell in keys.chunk_by(|one, next| one >> 16 == next >> 16) {
        cell.iter().for_each(|&key| lines[usize::from(key as u16)].rank = rank);
        digest = digest.wrapping_add(scramble(cell[0] >> 16 << 16 | u64::from(rank)));
        rank += cell.len() as u16;
        known += 1;
    }
    *trace = scramble(*trace ^ digest);
    known
}
