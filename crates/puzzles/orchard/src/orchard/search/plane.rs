//! Projective planes over prime fields, and their rotations.

use itertools::{Itertools, iproduct};

pub(super) type Point = [i64; 3];

/// Points and lines have the same coordinates, so one table serves for both.
pub(super) struct Plane {
    pub(super) prime: i64,
    /// The last coordinate that is not 0 is 1.
    pub(super) points: Vec<Point>,
    /// The lines through each point, which are also the points on each line.
    pub(super) incident: Vec<Vec<u16>>,
}

pub(super) fn cross(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|k| a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3])
}

pub(super) fn dot(a: Point, b: Point) -> i64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// Of a number that the prime does not divide.
pub(super) fn inverse(number: i64, prime: i64) -> i64 {
    (1..prime).find(|other| (number * other - 1) % prime == 0).expect("it is a unit")
}

impl Plane {
    pub(super) fn new(prime: i64) -> Self {
        let finite = iproduct!(0..prime, 0..prime).map(|(x, y)| [x, y, 1]);
        let points = finite.chain((0..prime).map(|x| [x, 1, 0])).chain([[1, 0, 0]]).collect_vec();
        let on = |&line: &Point| {
            points
                .iter()
                .positions(|&point| dot(line, point) % prime == 0)
                .map(|at| at as u16)
                .collect()
        };
        Self { prime, incident: points.iter().map(on).collect(), points }
    }

    fn place(&self, point: Point) -> usize {
        let q = self.prime;
        (match point.map(|k| k.rem_euclid(q)) {
            [x, y, 1] => x * q + y,
            [_, 0, _] => q * q + q,
            [x, y, _] => q * q + x * inverse(y, q) % q,
        }) as usize
    }

    /// The orbits of a rotation of this order about the origin, perhaps with a reflection, if the plane
    /// has one. A rotation's trace is 2 cos 2π/order; `choice` picks among the values that this has here.
    pub(super) fn orbits(
        &self,
        order: usize,
        reflects: bool,
        choice: usize,
    ) -> Option<Vec<Vec<usize>>> {
        let turn = |trace: i64, [x, y, z]: Point| match order {
            1 => [x, y, z],
            2 => [-x, -y, z],
            _ => [-y, x + trace * y, z],
        };
        let has_order = |&trace: &i64| {
            let images = std::iter::successors(Some([1, 0, 1]), |&at| {
                Some(turn(trace, at).map(|k| k.rem_euclid(self.prime)))
            });
            images.skip(1).take(order).position(|at| at == [1, 0, 1]) == Some(order - 1)
        };
        let traces = (0..self.prime).filter(has_order).collect_vec();
        let trace = *traces.get(choice.checked_rem(traces.len())?)?;
        let mut is_seen = vec![false; self.points.len()];
        let orbit = |first: usize| {
            let [x, y, z] = self.points[first];
            let starts = [[x, y, z], [y, x, z]].into_iter().take(1 + usize::from(reflects));
            let images = starts.flat_map(|start| {
                std::iter::successors(Some(self.place(start)), move |&at| {
                    Some(self.place(turn(trace, self.points[at])))
                })
                .take(order)
            });
            (!is_seen[first])
                .then(|| images.filter(|&at| !std::mem::replace(&mut is_seen[at], true)).collect())
        };
        Some((0..self.points.len()).filter_map(orbit).collect())
    }
}
