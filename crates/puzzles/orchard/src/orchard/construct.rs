//! Constructions. Three points of a cubic are collinear exactly when they sum to 0 in its group
//! (Sylvester, 1867; Burr, Grünbaum and Sloane, 1974).

use std::collections::HashMap;

use itertools::{Itertools, iproduct};
use num_rational::BigRational;

use super::cyclotomic::on_acnodal_cubic;
use super::rules::{Orchard, Planting};

/// The rows of three among points that have these values in the integers, or modulo some number.
fn zero_sums(values: &[i64], modulus: Option<i64>) -> Vec<Vec<usize>> {
    let reduced = |value: i64| modulus.map_or(value, |modulus| value.rem_euclid(modulus));
    let places: HashMap<_, _> = values.iter().map(|&value| reduced(value)).zip(0..).collect();
    let row = |(a, b): (usize, usize)| {
        places.get(&reduced(-values[a] - values[b])).filter(|&&c| c > b).map(|&c| vec![a, b, c])
    };
    (0..values.len()).tuple_combinations().filter_map(row).collect()
}

/// Of homogeneous points, whose last coordinates are not 0.
fn rational(points: &[[i64; 3]], rows: Vec<Vec<usize>>) -> Planting {
    let point = |&[x, y, z]: &[i64; 3]| {
        [x, y].map(|top| vec![BigRational::new(top.into(), z.into()).to_string()])
    };
    Planting::new(vec![0, 1], 0.0, points.iter().map(point).collect(), rows)
}

/// Ball's first: from any point P of a cubic, tangents and chords reach −2P, 4P, −5P, 7P, and so on.
/// It has ⌊(n−1)²/8⌋ rows. The cubic is y = x³, whose group is that of x.
pub(super) fn tangents(trees: usize) -> Planting {
    let values = (0..trees as i64)
        .map(|k| if k % 2 == 0 { 1 + 3 * k / 2 } else { -(3 * k + 1) / 2 })
        .collect_vec();
    rational(&values.iter().map(|&x| [x, x * x * x, 1]).collect_vec(), zero_sums(&values, None))
}

/// Ball's second, after Sylvester: the same from a point at which the chain closes, for
/// ⌊(n−1)(n−2)/6⌋ rows. Unless 3 divides n, that is a projection of the subgroup.
pub(super) fn pluperfect(trees: usize) -> Planting {
    if !trees.is_multiple_of(3) {
        return subgroup(trees);
    }
    on_cubic(3 * trees, (0..trees).map(|k| 3 * k + 1).collect())
}

/// A cyclic subgroup of a cubic, for ⌊n(n−3)/6⌋ + 1 rows.
pub(super) fn subgroup(trees: usize) -> Planting {
    if trees < 3 { tangents(trees) } else { on_cubic(trees, (0..trees).collect()) }
}

fn on_cubic(order: usize, indices: Vec<usize>) -> Planting {
    let rows =
        zero_sums(&indices.iter().map(|&index| index as i64).collect_vec(), Some(order as i64));
    Planting { rows, ..on_acnodal_cubic(order, &indices) }
}

/// The corners of a regular hexagon, and the three points at infinity where opposite sides meet.
pub(super) fn hexagon() -> Planting {
    let corners =
        std::iter::successors(Some([1, 0]), |&[x, y]| Some([x - y, x])).take(6).collect_vec();
    let sides = corners
        .windows(2)
        .take(3)
        .map(|side| [side[1][0] - side[0][0], side[1][1] - side[0][1], 0]);
    let points = corners.iter().map(|&[x, y]| [x, y, 1]).chain(sides);
    // This line misses all nine, so it can be sent to infinity instead.
    with_rows(&points.map(|[x, y, z]| [x, y, x + 2 * y + 4 * z]).collect_vec(), 3)
}

/// Rows of any length that all start from one tree; the trees left over stand apart. With rows of two,
/// every pair is one.
pub(super) fn fan(orchard @ &Orchard { trees, per_row, .. }: &Orchard) -> Planting {
    let arm = per_row - 1;
    let attempt = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let slopes = iproduct!(1..=trees as i64, 0..arm).map(|(slope, _)| slope);
        let points =
            slopes.map(|slope| (random.i64(1..1 << 20), slope)).map(|(x, slope)| [x, x * slope, 1]);
        let points = [[0, 0, 1]].into_iter().chain(points).take(trees).collect_vec();
        let planting = with_rows(&points, per_row);
        (points.iter().all_unique() && planting.rows.len() == fan_rows(orchard)).then_some(planting)
    };
    (0..).find_map(attempt).expect("nearly all choices are general")
}

pub(super) fn fan_rows(&Orchard { trees, per_row, .. }: &Orchard) -> usize {
    if per_row == 2 { trees * (trees - 1) / 2 } else { (trees - 1) / (per_row - 1) }
}

fn with_rows(points: &[[i64; 3]], per_row: usize) -> Planting {
    let line = |(a, b): (usize, usize)| {
        let [p, q] = [a, b].map(|at| points[at].map(i128::from));
        let normal =
            [0, 1, 2].map(|k| p[(k + 1) % 3] * q[(k + 2) % 3] - p[(k + 2) % 3] * q[(k + 1) % 3]);
        let on = points
            .iter()
            .positions(|r| (0..3).map(|k| normal[k] * i128::from(r[k])).sum::<i128>() == 0)
            .collect_vec();
        (on.len() == per_row && on[..2] == [a, b]).then_some(on)
    };
    rational(points, (0..points.len()).tuple_combinations().filter_map(line).collect())
}
