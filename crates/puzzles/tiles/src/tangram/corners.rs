//! The strategy `corners`: fill the lowest corner of what remains.
//!
//! A shape with edges at multiples of 45° is known by where its edges start and end. Laying a piece
//! subtracts its own ends, and edges that lie along each other cancel. The lowest end left is a convex
//! corner, so some piece has a corner there and an edge along its lower side; each dissection is thus
//! found once. A piece that juts out leaves a negative shape, which shows when the search gets there,
//! or at once if it reaches farther than what remains.

use alcuin_core::Walk;
use itertools::Itertools;

use super::number::{Point, edges};
use super::pieces::PIECES;
use super::rules::Dissection;

/// Pieces by kind, with their corners anticlockwise from the lowest.
pub(super) type Laid = Vec<(usize, Vec<Point>)>;

/// For each point and each direction up from it, in eighths of a turn: the edges that leave that way,
/// less those that come back. It is sorted, and has no zeros.
#[derive(Clone, PartialEq)]
pub(super) struct Boundary(Vec<((Point, usize), i32)>);

/// The line of an edge, in eighths of a turn from the horizontal, if it is at one.
pub(super) fn direction((from, to): (Point, Point)) -> Option<usize> {
    let Point { x, y } = to - from;
    [y, x - y, x, x + y].iter().position(|across| across.sign() == 0)
}

impl Boundary {
    pub(super) fn of(all: impl Iterator<Item = (Point, Point)>) -> Option<Self> {
        let ends =
            all.map(|edge| direction(edge).map(|line| [((edge.0, line), 1), ((edge.1, line), -1)]));
        Some(Self::sum(ends.collect::<Option<Vec<_>>>()?.into_iter().flatten().sorted_unstable()))
    }

    fn sum(sorted: impl Iterator<Item = ((Point, usize), i32)>) -> Self {
        let mut ends: Vec<_> = sorted.collect();
        ends.dedup_by(|later, first| {
            let is_same = later.0 == first.0;
            first.1 += if is_same { later.1 } else { 0 };
            is_same
        });
        ends.retain(|end| end.1 != 0);
        Self(ends)
    }

    fn less(&self, piece: &Self, at: Point) -> Self {
        let piece = piece.0.iter().map(|&((point, line), count)| ((point + at, line), -count));
        Self::sum(self.0.iter().copied().merge(piece))
    }

    pub(super) fn lowest(&self) -> Point {
        self.0.first().map(|end| end.0.0).unwrap_or_default()
    }
}

/// A polygon after a motion, anticlockwise from its lowest corner.
pub(super) fn moved(ring: &[Point], motion: usize) -> Vec<Point> {
    let mut ring = ring.iter().map(|point| point.moved(motion)).collect_vec();
    if motion >= 8 {
        ring.reverse();
    }
    let lowest = ring.iter().position_min().unwrap_or(0);
    ring.rotate_left(lowest);
    ring
}

pub(super) fn shifted(ring: &[Point], by: Point) -> Vec<Point> {
    ring.iter().map(|&point| point + by).collect()
}

/// Each way that each kind of piece can lie, with its lowest corner at the origin.
pub(super) fn poses() -> Laid {
    let poses = PIECES.iter().enumerate().flat_map(|(kind, piece)| {
        let ring = piece.corners.iter().copied().map(Point::whole).collect_vec();
        (0..16)
            .map(move |motion| moved(&ring, motion))
            .map(move |ring| (kind, shifted(&ring, Point::default() - ring[0])))
    });
    poses.unique().collect()
}

pub(super) fn dissection(laid: &Laid) -> Dissection {
    let spelt = |(kind, ring): &(usize, Vec<Point>)| {
        (PIECES[*kind].name.to_owned(), ring.iter().map(Point::to_string).collect())
    };
    Dissection::new(laid.iter().sorted_unstable().map(spelt))
}

/// About how far some points reach in each direction but downwards.
fn reach(points: impl Iterator<Item = Point>) -> [f64; 7] {
    points.map(Point::approximate).fold([f64::MIN; 7], |most, [x, y]| {
        let own = [x - y, x, x + y, y, y - x, -x, -x - y];
        std::array::from_fn(|k| most[k].max(own[k]))
    })
}

pub(super) struct CornerSearch(Vec<(usize, Vec<Point>, Boundary)>);

impl CornerSearch {
    pub(super) fn new() -> Self {
        let with_ends = |(kind, ring): (usize, Vec<Point>)| {
            Some((kind, ring.clone(), Boundary::of(edges(&ring))?))
        };
        Self(poses().into_iter().filter_map(with_ends).collect())
    }

    /// The pieces that could go in the lowest corner, each with what it would leave.
    fn choices<'a>(
        &'a self,
        rest: &'a Boundary,
        laid: &Laid,
    ) -> impl Iterator<Item = ((usize, Vec<Point>), Boundary)> + use<'a> {
        let is_spare: Vec<_> = (0..PIECES.len())
            .map(|kind| laid.iter().filter(|one| one.0 == kind).count() < PIECES[kind].copies)
            .collect();
        let corner = rest.0.first().filter(|end| end.1 > 0).map(|end| end.0);
        let limits = reach(rest.0.iter().map(|end| end.0.0));
        self.0.iter().filter_map(move |(kind, ring, ends)| {
            let (at, _) = corner.filter(|&(_, line)| is_spare[*kind] && ends.0[0].0.1 == line)?;
            let reach = reach(ring.iter().map(|&point| point + at));
            let juts_out = reach.iter().zip(limits).any(|(reach, limit)| *reach > limit + 1e-6);
            (!juts_out).then(|| ((*kind, shifted(ring, at)), rest.less(ends, at)))
        })
    }

    pub(super) fn fill(&self, walk: &mut Walk<Dissection>, rest: &Boundary, laid: &mut Laid) {
        if rest.0.is_empty() {
            return walk.found(|| dissection(laid));
        }
        for (piece, rest) in self.choices(rest, laid) {
            laid.push(piece);
            walk.child(|walk| self.fill(walk, &rest, laid));
            laid.pop();
        }
    }

    /// The first dissection that `fill` would find.
    pub(super) fn first(&self, rest: &Boundary, laid: &Laid) -> Option<Dissection> {
        if rest.0.is_empty() {
            return Some(dissection(laid));
        }
        self.choices(rest, laid)
            .find_map(|(piece, rest)| self.first(&rest, &[&laid[..], &[piece]].concat()))
    }
}
