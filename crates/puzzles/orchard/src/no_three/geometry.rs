//! The grid's lines and symmetries.

use alcuin_symmetry::{Group, Motion};
use itertools::{Itertools, iproduct};
use num_integer::Integer;

pub(super) type Cell = [usize; 2];

/// Every line with three cells or more.
pub(super) fn lines(size: usize) -> impl Iterator<Item = Vec<Cell>> {
    let reach = size as isize / 2;
    let steps =
        iproduct!(0..=reach, -reach..=reach).filter(|&(x, y)| x.gcd(&y) == 1 && (x, y) > (0, 0));
    iproduct!(steps, 0..size, 0..size).filter_map(move |((dx, dy), x, y)| {
        let moved = |[x, y]: Cell, times: isize| {
            Some([x.checked_add_signed(dx * times)?, y.checked_add_signed(dy * times)?])
                .filter(|to| to.iter().all(|&k| k < size))
        };
        let is_first = moved([x, y], -1).is_none() && moved([x, y], 2).is_some();
        is_first.then(|| std::iter::successors(Some([x, y]), |&cell| moved(cell, 1)).collect())
    })
}

/// Twice a row's or a column's distance from the middle.
pub(super) fn offset(size: usize, line: usize) -> usize {
    (2 * line + 1).abs_diff(size)
}

/// The orbits of the cells, from the middle outwards. Points there lie on the most lines, so a search
/// does best to decide them first.
pub(super) fn orbits(size: usize) -> Vec<Vec<Cell>> {
    let ring = |cell: &Cell| {
        let [x, y] = cell.map(|k| offset(size, k));
        (x * x + y * y, x.min(y))
    };
    let cells = iproduct!(0..size, 0..size).map(Cell::from).sorted_by_key(ring).collect_vec();
    cells.chunk_by(|a, b| ring(a) == ring(b)).map(<[Cell]>::to_vec).collect()
}

/// With the cells in the order of [`orbits`].
pub(super) fn symmetries(size: usize) -> Group<Cell> {
    Group::new(orbits(size).concat(), Motion::all(size, size), |motion, &cell| motion.cell(cell))
}
