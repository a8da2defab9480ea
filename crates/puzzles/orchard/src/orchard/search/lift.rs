//! Lifts an arrangement over a prime field to one modulo a high power of the prime, a digit at a time.
//! This is Hensel's lifting (1908).
//!
//! Four trees are fixed as a frame, and so is each coordinate that the rows leave free. If the rows can
//! be had in characteristic 0, the rest then converge to algebraic numbers. Most arrangements that
//! belong to the finite field alone fail at the second digit.

use itertools::{Itertools, iproduct};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::plane::{Point, cross, dot, inverse};

/// The precision that is reached.
const BITS: u64 = 640;

pub(super) struct Lifted {
    pub(super) modulus: BigInt,
    /// Finite points.
    pub(super) points: Vec<[BigInt; 2]>,
    pub(super) rows: Vec<Vec<usize>>,
}

pub(super) fn lift(points: &[Point], prime: i64, per_row: usize) -> Option<Lifted> {
    let line = |(a, b): (usize, usize)| {
        points.iter().positions(|&c| dot(cross(points[a], points[b]), c) % prime == 0).collect_vec()
    };
    let rows = (0..points.len())
        .tuple_combinations()
        .map(line)
        .filter(|line| line.len() == per_row)
        .unique()
        .collect_vec();
    let (frame, start) = framed(points, &rows, prime)?;
    let equations =
        rows.iter().flat_map(|row| row[2..].iter().map(|&c| [row[0], row[1], c])).collect_vec();
    let pinned = |point: usize| start[point].iter().position(|&k| k != 0);
    let unknowns = iproduct!(0..points.len(), 0..3)
        .filter(|&(at, k)| !frame.contains(&at) && pinned(at) != Some(k))
        .collect_vec();

    // Each row has an equation's derivatives, and then which equations it is a sum of.
    let derivatives = equations.iter().enumerate().map(|(index, trio)| {
        let slope = |&(at, k): &(usize, usize)| {
            let place = trio.iter().position(|&one| one == at);
            place.map_or(0, |place| {
                cross(start[trio[(place + 1) % 3]], start[trio[(place + 2) % 3]])[k]
            })
        };
        unknowns
            .iter()
            .map(slope)
            .chain((0..equations.len()).map(|other| i64::from(other == index)))
            .collect()
    });
    let (system, pivots) = reduced(derivatives.collect(), unknowns.len(), prime);

    let (mut exact, mut modulus) =
        (start.iter().map(|point| point.map(BigInt::from)).collect_vec(), BigInt::from(prime));
    while modulus.bits() < BITS {
        let error = |trio: &[usize; 3]| {
            (determinant(trio.map(|at| &exact[at])) / &modulus % prime).to_i64().unwrap_or(0)
        };
        let errors = equations.iter().map(error).collect_vec();
        for (index, row) in system.iter().enumerate() {
            let digit =
                -row[unknowns.len()..].iter().zip(&errors).map(|(a, b)| a * b).sum::<i64>() % prime;
            match pivots.get(index).map(|&pivot| unknowns[pivot]) {
                Some((at, k)) => exact[at][k] += &modulus * digit,
                None if digit != 0 => return None,
                None => {}
            }
        }
        modulus *= prime;
    }

    // A line that misses every tree in the finite plane misses them all here too.
    let lines =
        iproduct!(1..prime, -prime / 2..=prime / 2, -prime / 2..=prime / 2).map(Point::from);
    let misses = lines.filter(|&line| start.iter().all(|&point| dot(line, point) % prime != 0));
    let [a, b, c] = misses.min_by_key(|line| line.iter().map(|k| k.abs()).sum::<i64>())?;
    let finite = |[x, y, z]: &[BigInt; 3]| {
        let scale = (x * a + y * b + z * c).modinv(&modulus)?;
        Some([y, z].map(|top| (top * &scale).mod_floor(&modulus)))
    };
    Some(Lifted { points: exact.iter().map(finite).collect::<Option<_>>()?, modulus, rows })
}

fn determinant([a, b, c]: [&[BigInt; 3]; 3]) -> BigInt {
    let term =
        |k: usize| &a[k] * (&b[(k + 1) % 3] * &c[(k + 2) % 3] - &b[(k + 2) % 3] * &c[(k + 1) % 3]);
    (0..3).map(term).fold(BigInt::zero(), |sum, term| sum + term)
}

/// Four trees of many rows, no three in line, and all the trees in coordinates that make those four
/// the standard frame. Each starts with a 1, and its other coordinates are as small as can be.
fn framed(points: &[Point], rows: &[Vec<usize>], prime: i64) -> Option<([usize; 4], Vec<Point>)> {
    let busiest =
        (0..points.len()).sorted_by_key(|at| rows.iter().filter(|row| !row.contains(at)).count());
    let is_general = |four: &[usize; 4]| {
        four.iter()
            .array_combinations()
            .all(|[&a, &b, &c]| dot(cross(points[a], points[b]), points[c]) % prime != 0)
    };
    let frame = busiest.array_combinations().find(is_general)?;
    let sides = [0, 1, 2].map(|k| cross(points[frame[(k + 1) % 3]], points[frame[(k + 2) % 3]]));
    let moved = points.iter().map(|&point| {
        let point = sides
            .map(|side| dot(side, point) * inverse(dot(side, points[frame[3]]), prime) % prime);
        let scale = inverse(point.into_iter().find(|&k| k != 0).unwrap_or(1), prime);
        point.map(|k| (k * scale + prime / 2).rem_euclid(prime) - prime / 2)
    });
    Some((frame, moved.collect()))
}

/// The reduced echelon form in the first so many columns, and each leading row's pivot.
fn reduced(mut rows: Vec<Vec<i64>>, columns: usize, prime: i64) -> (Vec<Vec<i64>>, Vec<usize>) {
    let mut pivots = Vec::new();
    for column in 0..columns {
        let Some(found) = (pivots.len()..rows.len()).find(|&row| rows[row][column] % prime != 0)
        else {
            continue;
        };
        let scale = inverse(rows[found][column] % prime, prime);
        let leading = rows.remove(found).iter().map(|entry| entry * scale % prime).collect_vec();
        for row in &mut rows {
            let factor = row[column] % prime;
            row.iter_mut().zip(&leading).for_each(|(entry, lead)| *entry -= factor * lead);
        }
        rows.insert(pivots.len(), leading);
        pivots.push(column);
    }
    (rows, pivots)
}
