//! Every member of a class, once, in constant memory.
//!
//! Two arrangements of the rows give the same set of columns exactly when an automorphism takes one to
//! the other. Of those, just one has each base of a stabiliser chain before the rest of its orbit.
//! The columns differ even up to sign, so all their arrangements do.

use alcuin_bits::Vectors;
use alcuin_core::Walk;

use crate::pavement::canonical::{Level, Point, chain};
use crate::pavement::rules::Board;

pub(super) fn list(walk: &mut Walk<Board>, board: &Board, vectors: Vectors) {
    arrange(walk, board, &chain(board, vectors), &mut Vec::new());
}

/// `placed` has signed rows, and after all of those, signed columns.
fn arrange(walk: &mut Walk<Board>, board: &Board, chain: &[Level], placed: &mut Vec<Point>) {
    let order = board.rows.len();
    if placed.len() == 2 * order {
        return walk.found(|| {
            Board::from_fn(order, |row, column| {
                let (row, column) = (placed[row], placed[order + column]);
                board.is_white(row / 2, column / 2) == (row % 2 == column % 2)
            })
        });
    }
    let (start, levels) = if placed.len() < order { (0, chain) } else { (order, &[][..]) };
    for point in 0..2 * order {
        let is_placed = |point: Point| placed[start..].iter().any(|other| other / 2 == point / 2);
        let jumps_ahead = |Level { base, orbit }: &Level| {
            let first = [point, point ^ 1].into_iter().find(|one| orbit.contains(one));
            first.is_some_and(|first| first != *base) && !is_placed(*base)
        };
        if !is_placed(point) && !levels.iter().any(jumps_ahead) {
            placed.push(point);
            walk.child(|walk| arrange(walk, board, chain, placed));
            placed.pop();
        }
    }
}
