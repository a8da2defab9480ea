//! An outline, and how one is read.
//!
//! A vertex is `x,y`. Polygons are parted by `;` or by blank lines; one inside another is a hole.

use alcuin_core::{Error, Result, Source, ensure, quote};
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use super::number::{Number, PARTS, Point, double_area, edges};

const MOST_VERTICES: usize = 200;

#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    /// Each has the figure on its left.
    pub(crate) rings: Vec<Vec<Point>>,
    /// What each decimal was taken for.
    pub(crate) snapped: Vec<String>,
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

impl Figure {
    pub(crate) fn text(self) -> &'static str {
        match self {
            Self::Arrow => include_str!("../../figures/arrow.txt"),
            Self::Bird => include_str!("../../figures/bird.txt"),
            Self::Boat => include_str!("../../figures/boat.txt"),
            Self::Fir => include_str!("../../figures/fir.txt"),
            Self::House => include_str!("../../figures/house.txt"),
            Self::Mug => include_str!("../../figures/mug.txt"),
        }
    }
}

impl Outline {
    pub(crate) fn read(source: &Source) -> Result<Self> {
        let (mut outline, mut starts, mut is_open) = (Self::default(), Vec::new(), false);
        for (number, line) in source.lines() {
            let data = line
                .split('#')
                .next()
                .unwrap_or(line)
                .replace(['(', ')', '[', ']', '"'], " ")
                .replace("sqrt 2 ", "sqrt2");
            let is_title =
                data.trim().starts_with(char::is_alphabetic) && !data.trim().starts_with("sqrt2");
            for (index, part) in data.split(';').enumerate() {
                is_open &= index == 0 && !is_title && !line.trim().is_empty();
                let words = part
                    .split([',', ' ', '\t'])
                    .filter(|word| !word.is_empty() && !is_title)
                    .collect_vec();
                if words.len() % 2 == 1 {
                    return Err(source.error(number, "a vertex is x,y, and one here lacks its y"));
                }
                for (x, y) in words.into_iter().tuples() {
                    if !std::mem::replace(&mut is_open, true) {
                        outline.rings.push(Vec::new());
                        starts.push(number);
                    }
                    let vertex = outline.rings.iter().map(Vec::len).sum::<usize>() + 1;
                    let added = outline.add(vertex, [x, y]);
                    added.map_err(|error| {
                        source.error(number, error.at(format_args!("vertex {vertex}")))
                    })?;
                }
            }
        }
        outline
            .orient()
            .map_err(|(ring, cause)| source.error(starts.get(ring).copied().unwrap_or(1), cause))
    }

    fn add(&mut self, vertex: usize, words: [&str; 2]) -> Result<()> {
        ensure!(vertex <= MOST_VERTICES, "the limit is {MOST_VERTICES} vertices");
        let [x, y] = words.map(|word| {
            let number = if word.contains('.') { self.snap(word)? } else { Number::parse(word)? };
            ensure!(number.0 % 2 == 0 && number.1 % 2 == 0, "{word} is not in 240ths");
            Ok(number)
        });
        let point = Point { x: x?, y: y? };
        self.rings.last_mut().into_iter().for_each(|ring| ring.push(point));
        Ok(())
    }

    /// The simplest (a + b√2)/2 within one in the last decimal place. Quarters are exact.
    fn snap(&mut self, word: &str) -> Result<Number> {
        let (decimal, unit) =
            word.strip_suffix("sqrt2").map_or((word, Number(1, 0)), |times| (times, Number(0, 1)));
        let value = decimal.parse::<f64>().ok().filter(|value| value.abs() < 1e4);
        let value = value.ok_or_else(|| Error::new(format!("{} is no number", quote(word))))?;
        if (4.0 * value).fract() == 0.0 {
            return Ok(Number((4.0 * value) as i128 * PARTS / 4, 0) * unit);
        }
        let places = decimal.rsplit('.').next().map_or(0, str::len).min(9);
        let tolerance = 0.1_f64.powi(places as i32).clamp(0.002, 0.05);
        let candidates = (0..=8).flat_map(|halves| [halves, -halves]).map(|halves| {
            let root = Number(0, halves * PARTS / 2);
            root + Number((2.0 * (value - root.approximate())).round() as i128 * PARTS / 2, 0)
        });
        let is_near = |number: &Number| (number.approximate() - value).abs() <= tolerance;
        let near = if unit.1 == 0 { candidates.into_iter().find(is_near) } else { None };
        let near = near.ok_or_else(|| {
            Error::new(format!("{word} is near no simple a + b sqrt2; write it exactly"))
        })?;
        let note = format!("{word} as {near}");
        self.snapped.extend((!self.snapped.contains(&note)).then_some(note));
        Ok(near)
    }

    /// On failure, gives the polygon at fault and the cause.
    fn orient(mut self) -> Result<Self, (usize, &'static str)> {
        self.rings.first().ok_or((0, "there is no outline here"))?;
        for (index, ring) in self.rings.iter_mut().enumerate() {
            *ring = edges(ring).filter(|(from, to)| from != to).map(|edge| edge.0).collect();
            match double_area(ring).sign() {
                0 => return Err((index, "this polygon has no area")),
                1 => {}
                _ => ring.reverse(),
            }
        }
        let is_hole = |(index, ring): (usize, &Vec<Point>)| {
            let inside = beside(ring[0], ring[1], 1.0);
            self.rings
                .iter()
                .enumerate()
                .filter(|&(other, ring)| other != index && winding(ring, inside) != 0)
                .count()
                % 2
                == 1
        };
        let holes = self.rings.iter().enumerate().map(is_hole).collect_vec();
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
        let is_covered_wrongly = |(from, to)| {
            let stretches = split((from, to), all.iter().map(|(_, edge)| edge.0));
            iproduct!(stretches, [-1.0, 1.0])
                .any(|((from, to), side)| !(0..=1).contains(&self.covers(beside(from, to, side))))
        };
        let fault = all.iter().find(|&&(_, edge)| {
            all.iter().any(|&(_, other)| straddles(edge, other) && straddles(other, edge))
                || is_covered_wrongly(edge)
        });
        fault
            .map_or(Ok(()), |(index, _)| Err((*index, "this polygon crosses itself or another")))
            .map(|()| self)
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

/// A point just to the left of an edge, or for a `side` of −1 to the right.
fn beside(from: Point, to: Point, side: f64) -> [f64; 2] {
    let ([x, y], [dx, dy]) = (from.approximate(), (to - from).approximate());
    let off = side * 1e-7 / dx.hypot(dy);
    [x + 0.4871 * dx - off * dy, y + 0.4871 * dy + off * dx]
}

pub(crate) fn winding(ring: &[Point], [x, y]: [f64; 2]) -> i32 {
    let crossing = |(from, to): (Point, Point)| {
        let ([a, b], [c, d]) = (from.approximate(), to.approximate());
        let passes_on_the_right = (b <= y) != (d <= y) && a + (y - b) / (d - b) * (c - a) > x;
        i32::from(passes_on_the_right) * if d > b { 1 } else { -1 }
    };
    edges(ring).map(crossing).sum()
}
