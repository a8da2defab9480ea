//! The strategy `cover`, for an outline on the lattice of the small triangle's leg. The diagonals cut
//! each cell into quarters, and the pieces cover those.

use alcuin_core::{Job, Result};
use alcuin_cover::ExactCover;
use itertools::{Itertools, iproduct};

use super::corners::{Laid, direction, dissection, moved, poses, shifted};
use super::number::{PARTS, Point, edges};
use super::outline::{Outline, winding};
use super::pieces::PIECES;
use super::rules::Tangram;

const WANG_AND_HSIUNG: &str =
    "Where the pieces fill a convex polygon, they all lie on one lattice (Wang and Hsiung).";

fn is_whole(point: Point) -> bool {
    [point.x, point.y].iter().all(|k| k.1 == 0 && k.0 % PARTS == 0)
}

/// The turn, of no eighths or one, after which the outline is on a lattice through its first vertex.
pub(super) fn turn(outline: &Outline) -> Option<usize> {
    let is_on = |turn, edge: (Point, Point)| {
        direction(edge).is_some() && is_whole((edge.0 - outline.rings[0][0]).moved(turn))
    };
    (0..2).find(|&turn| outline.edges().all(|edge| is_on(turn, edge)))
}

/// The middles of the quarters that a polygon on the lattice winds round, in quarters of a leg.
fn quarters(ring: &[Point]) -> impl Iterator<Item = [i128; 2]> {
    let span = |axis: fn(&Point) -> i128| {
        ring.iter().map(axis).min().unwrap_or(0) / PARTS
            ..ring.iter().map(axis).max().unwrap_or(0) / PARTS
    };
    let all = iproduct!(
        span(|point| point.x.0),
        span(|point| point.y.0),
        [[2, 1], [3, 2], [2, 3], [1, 2]]
    );
    all.map(|(x, y, [dx, dy])| [4 * x + dx, 4 * y + dy])
        .filter(|middle| winding(ring, middle.map(|k| k as f64 / 4.0)) != 0)
}

pub(super) fn search(tangram: &Tangram, job: &mut Job<Tangram>) -> Result<()> {
    let (outline, turn) = (tangram.shape(), turn(tangram.shape()).unwrap_or(0));
    let origin = outline.rings[0][0];
    let rings = outline
        .rings
        .iter()
        .map(|ring| moved(&shifted(ring, Point::default() - origin), turn))
        .collect_vec();
    if rings
        .iter()
        .flat_map(|ring| edges(ring))
        .any(|(from, to)| (to - from).approximate().iter().any(|k| k.abs() > 20.0))
    {
        return Ok(());
    }
    let region = Outline { rings, ..Outline::default() };
    let inside = region.rings.iter().flat_map(|ring| quarters(ring)).unique();
    let inside =
        inside.filter(|middle| region.covers(middle.map(|k| k as f64 / 4.0)) == 1).collect_vec();
    let name = |&[x, y]: &[i128; 2]| format!("{x},{y}");
    let copies = PIECES
        .iter()
        .flat_map(|piece| (0..piece.copies).map(|copy| format!("{}{copy}", piece.name)));
    let (mut matrix, mut options) =
        (ExactCover::new(inside.iter().map(name).chain(copies), [""; 0])?, Vec::new());
    let anchors = inside
        .iter()
        .flat_map(|&[x, y]| [0, 1].map(|right| [x.div_euclid(4) + right, y.div_euclid(4)]))
        .unique();
    for (anchor, (kind, pose)) in
        iproduct!(anchors, poses()).filter(|(_, pose)| pose.1.iter().copied().all(is_whole))
    {
        let ring = shifted(&pose, Point::whole(anchor));
        if !quarters(&ring).all(|middle| inside.contains(&middle)) {
            continue;
        }
        for copy in 0..PIECES[kind].copies {
            matrix.add_option(
                quarters(&ring)
                    .map(|middle| name(&middle))
                    .chain([format!("{}{copy}", PIECES[kind].name)]),
            )?;
            options.push((kind, copy, shifted(&moved(&ring, (8 - turn) % 8), origin)));
        }
    }
    matrix.search_with(job, |walk, chosen| {
        // Twins are interchangeable, so take them in one order only.
        let chosen = chosen.iter().map(|&option| &options[option]);
        if chosen.clone().tuple_combinations().all(|(a, b)| a.0 != b.0 || a.1 < b.1) {
            walk.found(|| {
                dissection(&chosen.map(|(kind, _, ring)| (*kind, ring.clone())).collect::<Laid>())
            });
        }
    })?;
    let turns_left = |ring: &Vec<Point>| {
        edges(ring)
            .collect_vec()
            .iter()
            .circular_tuple_windows()
            .all(|(a, b)| (a.1 - a.0).cross(b.1 - b.0).sign() >= 0)
    };
    if outline.rings.len() == 1 && turns_left(&outline.rings[0]) {
        job.theorem(WANG_AND_HSIUNG);
    } else {
        job.may_have_missed();
    }
    Ok(())
}
