//! A planting as text, and as a picture in a projection that shows it well.

use alcuin_draw::{Colour, Picture};
use itertools::Itertools;

use super::rules::{Orchard, Planting};

type Point = [f64; 2];

/// Of a higher degree, exact coordinates are left to the record.
const GREATEST_DEGREE_SHOWN: usize = 3;
const MOST_ROWS_SHOWN: usize = 200;
/// About how many distances are measured in looking for a projection.
const EFFORT: usize = 20_000_000;

fn near(planting: &Planting) -> Vec<Point> {
    planting.plane().map(|plane| plane.near).unwrap_or_default()
}

fn polynomial(terms: impl Iterator<Item = String>) -> String {
    let term = |(power, times): (usize, String)| {
        let unit = if power == 1 { "t".to_owned() } else { format!("t^{power}") };
        match (power, times.as_str()) {
            (_, "0") => None,
            (0, _) => Some(times),
            (_, "1" | "-1") => Some(times.replace('1', &unit)),
            _ => Some(format!("{times} {unit}")),
        }
    };
    let sum = terms.enumerate().filter_map(term).join(" + ").replace("+ -", "- ");
    if sum.is_empty() { "0".to_owned() } else { sum }
}

pub(super) fn text(_: &Orchard, planting: &Planting) -> String {
    let (degree, root) = (planting.field.len() - 1, planting.root);
    let field = match degree {
        1 => "The coordinates are rational.".to_owned(),
        2..=8 => format!(
            "t = {root:.6}… is a root of {}.",
            polynomial(planting.field.iter().map(i128::to_string))
        ),
        _ => format!("The field has degree {degree}; the record has the exact coordinates."),
    };
    let points = match degree {
        ..=GREATEST_DEGREE_SHOWN => {
            let exact = planting.points.iter().map(|point| {
                point.iter().map(|terms| polynomial(terms.iter().cloned())).join(", ")
            });
            exact.collect_vec()
        }
        _ => near(planting).iter().map(|[x, y]| format!("{x:.6}…, {y:.6}…")).collect(),
    };
    let points =
        points.iter().enumerate().map(|(tree, point)| format!("{tree:3}  ({point})")).join("\n");
    let shown =
        planting.rows.iter().take(MOST_ROWS_SHOWN).map(|row| row.iter().join("-")).collect_vec();
    let rows = shown.chunks(8).map(|line| format!("  {}", line.join("  "))).join("\n");
    let more = if planting.rows.len() > shown.len() { "\n  …" } else { "" };
    format!("{field}\n\n{points}\n\n{} rows:\n{rows}{more}", planting.rows.len())
        .trim_end()
        .to_owned()
}

pub(super) fn draw(_: &Orchard, planting: &Planting) -> Picture {
    let side = 6.0 + planting.points.len() as f64 / 3.0;
    let points = best_view(&near(planting), &planting.rows);
    let points = points.iter().map(|&[x, y]| [x * side, -y * side]).collect_vec();
    let (mut picture, width) =
        (Picture::new(), if planting.rows.len() > 100 { 0.015 } else { 0.04 });
    for (index, row) in planting.rows.iter().enumerate() {
        let (from, to) = ends(&points, row);
        picture.line(from, to, width, Colour::nth(index % 6));
    }
    points.iter().for_each(|&point| picture.disc(point, 0.13, Colour::INK));
    picture
}

fn distance(a: Point, b: Point) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

fn ends(points: &[Point], row: &[usize]) -> (Point, Point) {
    let pairs = row.iter().map(|&tree| points[tree]).tuple_combinations();
    pairs.max_by(|&(a, b), &(c, d)| distance(a, b).total_cmp(&distance(c, d))).unwrap_or_default()
}

/// Centred, and within the unit circle's half. With `evenly`, as wide as it is high in every direction.
fn fitted(mut points: Vec<Point>, evenly: bool) -> Vec<Point> {
    let centre =
        [0, 1].map(|k| points.iter().map(|point| point[k]).sum::<f64>() / points.len() as f64);
    points.iter_mut().for_each(|point| *point = [0, 1].map(|k| point[k] - centre[k]));
    let [xx, xy, yy] = [(0, 0), (0, 1), (1, 1)]
        .map(|(j, k)| points.iter().map(|point| point[j] * point[k]).sum::<f64>());
    let root = (xx * yy - xy * xy).sqrt();
    if evenly && root > 0.0 {
        points
            .iter_mut()
            .for_each(|[x, y]| (*x, *y) = ((yy + root) * *x - xy * *y, (xx + root) * *y - xy * *x));
    }
    let reach = points
        .iter()
        .map(|&point| 2.0 * distance(point, [0.0; 2]))
        .fold(f64::MIN_POSITIVE, f64::max);
    points.iter().map(|point| point.map(|k| k / reach)).collect()
}

/// Low if the trees are far from each other, and from the rows that they are not in.
fn crowding(points: &[Point], rows: &[Vec<usize>]) -> f64 {
    let mut crowding: f64 =
        points.iter().tuple_combinations().map(|(&a, &b)| distance(a, b).powi(-4)).sum();
    let rows = if rows.len() <= 100 { rows } else { &[] };
    for row in rows {
        let (from, to) = ends(points, row);
        let along = [to[0] - from[0], to[1] - from[1]];
        for (_, &point) in points.iter().enumerate().filter(|(tree, _)| !row.contains(tree)) {
            let share = ((point[0] - from[0]) * along[0] + (point[1] - from[1]) * along[1])
                / distance(from, to).powi(2);
            let foot = [0, 1].map(|k| from[k] + share.clamp(0.0, 1.0) * along[k]);
            crowding += (4.0 * distance(point, foot) + 1e-9).powi(-4);
        }
    }
    if crowding.is_nan() { f64::INFINITY } else { crowding }
}

/// Projections keep rows, so any line that misses the trees may be sent to infinity. The coordinates'
/// own view is kept unless another is much clearer.
fn best_view(points: &[Point], rows: &[Vec<usize>]) -> Vec<Point> {
    let (own, mut random) = (fitted(points.to_vec(), false), fastrand::Rng::with_seed(0));
    let mut best = fitted(own.clone(), true);
    let mut least = crowding(&best, rows);
    let tries = (EFFORT / (points.len() * (points.len() + rows.len().min(100)) + 1)).min(4000);
    for attempt in 0..tries {
        // The first half look anywhere among the trees, and the rest adjust the best so far.
        let (slope, near) =
            ([(); 2].map(|()| random.f64() - 0.5), best[random.usize(..best.len())]);
        let scale = 0.1_f64.powf(2.0 * random.f64());
        let horizon = |[x, y]: Point| match 2 * attempt < tries {
            true => slope[0] * (x - near[0]) + slope[1] * (y - near[1]) + 0.2 * scale,
            false => 1.0 + scale * (slope[0] * x + slope[1] * y),
        };
        let lift = if 2 * attempt < tries { [slope[1], -slope[0]] } else { [0.0; 2] };
        let view = best.iter().map(|&point| match 2 * attempt < tries {
            true => [lift[0] * point[0] + lift[1] * point[1], 1.0].map(|k| k / horizon(point)),
            false => point.map(|k| k / horizon(point)),
        });
        let view = fitted(view.collect(), true);
        let crowded = crowding(&view, rows);
        if crowded < least {
            (best, least) = (view, crowded);
        }
    }
    if crowding(&own, rows) < 10.0 * least { own } else { best }
}
