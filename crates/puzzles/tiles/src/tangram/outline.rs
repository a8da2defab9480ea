//! An outline: polygons, of which one inside another is a hole.

use alcuin_core::Result;
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use super::number::{Number, Point, double_area, edges};

/// What a user has drawn, at each [`Scale`]. It may be an outline at one of them only.
#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    pub(crate) as_drawn: Result<Outline>,
    pub(crate) fitted: Result<Outline>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Scale {
    #[default]
    #[serde(rename = "1")]
    AsDrawn,
    /// That at which the outline has the pieces' area.
    #[serde(rename = "fit")]
    Fit,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    /// Each has the figure on its left.
    pub(crate) rings: Vec<Vec<Point>>,
    /// What each decimal was taken for.
    pub(crate) snapped: Vec<String>,
    /// What it was multiplied by, to fit.
    pub(crate) factor: Option<f64>,
}

/// A built-in figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Figure {
    /// An arrow.
    Arrow,
    /// A bird at rest.
    Bird,
    /// A boat with two sails.
    Boat,
    /// A fir tree, in three parts.
    Fir,
    /// A house, whose pieces lie at 45° to one another.
    House,
    /// A mug, with a hole.
    Mug,
}

impl Drawing {
    pub(crate) fn at(&self, scale: Scale) -> &Result<Outline> {
        if scale == Scale::Fit { &self.fitted } else { &self.as_drawn }
    }
}

impl Outline {
    /// Turns each ring so that it has the figure on its left. On failure, gives the ring and the cause.
    pub(crate) fn oriented(mut self) -> Result<Self, (usize, &'static str)> {
        for (index, ring) in self.rings.iter_mut().enumerate() {
            *ring = edges(ring).filter(|(from, to)| from != to).map(|edge| edge.0).collect();
            match double_area(ring).sign() {
                0 => return Err((index, "this polygon has no area")),
                1 => {}
                _ => ring.reverse(),
            }
        }
        let holes = holes(
            &self
                .rings
                .iter()
                .map(|ring| ring.iter().map(|point| point.approximate()).collect())
                .collect_vec(),
        );
        self.rings.iter_mut().zip(holes).filter(|ring| ring.1).for_each(|(ring, _)| ring.reverse());
        let all = self
            .rings
            .iter()
            .enumerate()
            .flat_map(|(index, ring)| edges(ring).map(move |edge| (index, edge)))
            .collect_vec();
        let straddles = |(a, b): (Point, Point), (c, d): (Point, Point)| {
            (b - a).cross(c - a).sign() * (b - a).cross(d - a).sign() < 0
        };
        let is_covered_wrongly = |(from, to): (Point, Point)| {
            let stretches = split((from, to), all.iter().map(|(_, edge)| edge.0));
            iproduct!(stretches, [-1.0, 1.0]).any(|((from, to), side)| {
                !(0..=1).contains(&self.covers(beside(from.approximate(), to.approximate(), side)))
            })
        };
        let fault = all.iter().find(|&&(_, edge)| {
            all.iter().any(|&(_, other)| straddles(edge, other) && straddles(other, edge))
                || is_covered_wrongly(edge)
        });
        fault
            .map_or(Ok(()), |(index, _)| Err((*index, "this polygon crosses itself or another")))
            .map(|()| self)
    }

    pub(crate) fn double_area(&self) -> Number {
        self.rings.iter().fold(Number::default(), |sum, ring| sum + double_area(ring))
    }

    /// How often the rings wind round a point that is on none of them.
    pub(crate) fn covers(&self, point: [f64; 2]) -> i32 {
        self.rings.iter().map(|ring| winding(ring, point)).sum()
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = (Point, Point)> + Clone {
        self.rings.iter().flat_map(|ring| edges(ring))
    }
}

/// An edge in stretches, cut wherever one of the points lies on it.
pub(crate) fn split(
    (from, to): (Point, Point),
    points: impl Iterator<Item = Point>,
) -> Vec<(Point, Point)> {
    let is_between = |&point: &Point| {
        (point - from).cross(to - from).sign() == 0 && (point - from).dot(point - to).sign() < 0
    };
    let cuts = points
        .filter(is_between)
        .chain([from, to])
        .sorted_by_key(|&point| (point - from).dot(to - from));
    cuts.dedup().tuple_windows().collect()
}

type Near = [f64; 2];

/// For each ring, whether it lies inside an odd number of the others.
pub(crate) fn holes(rings: &[Vec<Near>]) -> Vec<bool> {
    let is_hole = |(index, ring): (usize, &Vec<Near>)| {
        let Some((from, to)) = ring.iter().copied().tuple_windows().find(|(from, to)| from != to)
        else {
            return false;
        };
        let sides = [1.0, -1.0].map(|side| beside(from, to, side));
        let inside = sides[usize::from(winding_near(ring.iter().copied(), sides[0]) == 0)];
        let others = rings.iter().enumerate().filter(|&(other, _)| other != index);
        others.filter(|(_, other)| winding_near(other.iter().copied(), inside) != 0).count() % 2
            == 1
    };
    rings.iter().enumerate().map(is_hole).collect()
}

/// A point just to the left of an edge, or for a `side` of −1 to the right.
fn beside([x, y]: Near, to: Near, side: f64) -> Near {
    let [dx, dy] = [to[0] - x, to[1] - y];
    let off = side * 1e-7 / dx.hypot(dy);
    [x + 0.4871 * dx - off * dy, y + 0.4871 * dy + off * dx]
}

pub(crate) fn winding(ring: &[Point], point: Near) -> i32 {
    winding_near(ring.iter().map(|corner| corner.approximate()), point)
}

fn winding_near(ring: impl Iterator<Item = Near> + Clone, [x, y]: Near) -> i32 {
    let crossing = |([a, b], [c, d]): (Near, Near)| {
        let passes_on_the_right = (b <= y) != (d <= y) && a + (y - b) / (d - b) * (c - a) > x;
        i32::from(passes_on_the_right) * if d > b { 1 } else { -1 }
    };
    ring.clone().zip(ring.cycle().skip(1)).map(crossing).sum()
}
