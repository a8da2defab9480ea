//! The problems `tangram` and `convex-tangrams`.

mod corners;
mod cover;
mod number;
mod outline;
mod pieces;
mod read;
mod rules;
mod scale;
#[cfg(test)]
mod tests;

use alcuin_core::{Describe, Error, Fact, Job, Problem, Result};
use alcuin_draw::{Colour, Picture};
use itertools::{Itertools, iproduct};

use self::corners::{Boundary, CornerSearch, Laid, direction, moved, shifted};
use self::number::{DOUBLE_AREA, PARTS, Point, edges};
pub use self::outline::Figure;
use self::outline::{Outline, Scale};
pub use self::rules::{ConvexTangrams, Dissection, Tan, Tangram};

const HALF_SQUARES: &str = "The pieces are 16 equal half-squares, and a convex polygon made of those is a \
    lattice rectangle with its corners cut at 45° (Wang and Hsiung).";

/// Take a map of the reals that is linear over Q(√2), keeps 1, and sends the factor to 0. Applied to all
/// coordinates, it keeps each piece's shape and each edge's direction, but shrinks the outline to a point.
const NO_FACTOR: &str = "The outline has the pieces' area only when it is scaled by a factor outside Q(√2), in which \
    the pieces' sides all lie, and by Dehn's argument it is then no sum of theirs.";

/// The problem `tangram`.
pub fn tangram() -> Describe<Tangram> {
    Describe::new("tangram", Tangram::default())
        .about("Fill an outline with the seven tangram pieces, exactly")
        .rules(
            "An outline is vertices such as \"0,0 2,0 2,2 2sqrt2,2 0,2+2sqrt2\", in units of the small \
             triangle's leg, so its area is 8. Polygons are parted by ; or by blank lines, and one inside \
             another is a hole. Decimals snap to a + b sqrt2. Pieces may be flipped, and twins are \
             interchangeable.",
        )
        .nouns("dissection", "dissections")
        .param("outline", "The vertices", |tangram| &mut tangram.outline)
        .param("figure", "A built-in outline", |tangram| tangram.drawing.name_mut())
        .file("file", "An outline of up to 200 vertices", |tangram, source| {
            tangram.drawing.read(source)?;
            tangram.validate()
        })
        .param("pieces", "The set of pieces", |tangram| &mut tangram.pieces)
        .param("scale", "fit gives the outline the pieces' area", |tangram| &mut tangram.scale)
        .omitted_by_default()
        .strategy("corners", "Fills the lowest corner of what remains", |tangram, job| {
            let (Some(whole), search) = (vetted(tangram, job)?, CornerSearch::new()) else { return Ok(()) };
            job.search(|walk| search.fill(walk, &whole, &mut Vec::new()))
        })
        .strategy("cover", "Exact cover on one lattice; complete only for a convex outline", |tangram, job| {
            vetted(tangram, job)?.map_or(Ok(()), |_| cover::search(tangram, job))
        })
        .serves("outlines on one lattice", |tangram, _| cover::turn(tangram.shape()).is_some())
        .up_to(&[("outline", "The outline's symmetries")], |tangram, _| Ok(classifier(tangram.shape())))
        .text(|_, dissection| text(dissection))
        .picture(|_, dissection| draw(dissection))
        .known("solve figure=house", "status=solved")
        .known("solve outline=0,0,6,0,6,6 scale=fit", "status=solved facts.scaled_by=0.666666667")
        .known("count outline=0,0,4,0,4,4 --up-to outline", "count=6 facts.labelled=12")
        .known("solve outline=0,0,3,0,3,3,0,3", "status=impossible evidence.none=theorem")
}

/// The problem `convex-tangrams`.
pub fn convex_tangrams() -> Describe<ConvexTangrams> {
    Describe::new("convex-tangrams", ConvexTangrams)
        .about("The convex polygons that the seven tangram pieces fill")
        .rules("Each polygon counts once, up to congruence. The fact candidates is the number that 16 half-squares make.")
        .nouns("polygon", "polygons")
        .strategy("corners", "Tries each cut rectangle of the right area", |_, job| {
            let (candidates, search) = (cut_rectangles(), CornerSearch::new());
            job.theorem(HALF_SQUARES);
            job.fact("candidates", candidates.len());
            job.search(|walk| {
                for shape in &candidates {
                    walk.child(|walk| search.first(shape, &Vec::new()).into_iter().for_each(|one| walk.found(|| one)));
                }
            })
        })
        .text(|_, dissection| text(dissection))
        .picture(|_, dissection| draw(dissection))
        .known("solve", "status=solved facts.candidates=20")
}

/// The shape to fill, unless its area or its angles show that it cannot be.
fn vetted(tangram: &Tangram, job: &mut Job<Tangram>) -> Result<Option<Boundary>> {
    let outline = tangram.shape();
    if let Some(factor) = outline.factor {
        job.fact("scaled_by", format!("{factor:.9}").trim_end_matches('0').trim_end_matches('.'));
    }
    if !outline.snapped.is_empty() {
        job.fact("snapped", Fact::list(outline.snapped.clone()));
    }
    let area = outline.double_area();
    let is_askew = |ring: &Vec<Point>| {
        let sides = edges(ring).map(|(from, to)| to - from).collect_vec();
        sides.iter().circular_tuple_windows().any(|(a, b)| {
            direction((Point::default(), Point { x: a.dot(*b), y: a.cross(*b) })).is_none()
        })
    };
    let obstacle = if area != DOUBLE_AREA && tangram.scale == Scale::AsDrawn {
        format!(
            "The outline's area is {:.4}, and the pieces' area is 8; scale=fit would scale it.",
            area.approximate() / 2.0 / PARTS as f64
        )
    } else if outline.rings.len() == 1
        && outline.rings[0].iter().all_unique()
        && is_askew(&outline.rings[0])
    {
        "The outline has an angle that is no multiple of 45°, as the pieces' angles all are."
            .to_owned()
    } else if let Some((from, to)) = outline.edges().find(|&edge| direction(edge).is_none()) {
        return Err(Error::new(format!(
            "the edge from {from} to {to} is at no multiple of 45°; turn the figure"
        )));
    } else if area != DOUBLE_AREA {
        NO_FACTOR.to_owned()
    } else {
        return Ok(Boundary::of(outline.edges()));
    };
    let theorem = job.theorem(obstacle);
    job.impossible(theorem);
    Ok(None)
}

/// A shape after each motion, with the shift that brings its lowest point back to `home`.
fn images(
    rings: &[Vec<Point>],
    home: Point,
) -> impl Iterator<Item = (usize, Point, Option<Boundary>)> {
    let ends = |rings: &[Vec<Point>]| Boundary::of(rings.iter().flat_map(|ring| edges(ring)));
    (0..16).map(move |motion| {
        let rings = rings.iter().map(|ring| moved(ring, motion)).collect_vec();
        let shift = home - ends(&rings).map(|ends| ends.lowest()).unwrap_or_default();
        (motion, shift, ends(&rings.iter().map(|ring| shifted(ring, shift)).collect_vec()))
    })
}

fn classifier(outline: &Outline) -> impl Fn(&Dissection) -> Option<usize> + use<> {
    let own = Boundary::of(outline.edges());
    let home = own.as_ref().map(Boundary::lowest).unwrap_or_default();
    let symmetries = images(&outline.rings, home)
        .filter(|image| image.2 == own)
        .map(|image| (image.0, image.1))
        .collect_vec();
    move |dissection| {
        let laid = dissection.polygons().ok()?;
        let image = |&(motion, shift): &(usize, Point)| -> Laid {
            laid.iter()
                .map(|(kind, ring)| (*kind, shifted(&moved(ring, motion), shift)))
                .sorted_unstable()
                .collect()
        };
        let class = symmetries.iter().map(image).sorted_unstable().dedup().collect_vec();
        (class[0] == image(&symmetries[0])).then_some(class.len())
    }
}

/// The lattice rectangles, with corners cut at 45°, of area 8, up to congruence.
fn cut_rectangles() -> Vec<Boundary> {
    let mut shapes = Vec::new();
    // A thin diagonal strip is the widest, and its box is 9 by 8.
    for (width, height) in iproduct!(1..=10, 1..=10).filter(|(width, height)| width >= height) {
        for (a, b, c, d) in iproduct!(0..=height, 0..=height, 0..=height, 0..=height) {
            if (a + b).max(c + d) <= width
                && (b + c).max(d + a) <= height
                && 2 * width * height - a * a - b * b - c * c - d * d == 16
            {
                let (w, h) = (width, height);
                let corners = [
                    [a, 0],
                    [w - b, 0],
                    [w, b],
                    [w, h - c],
                    [w - c, h],
                    [d, h],
                    [0, h - d],
                    [0, a],
                ];
                let ring = [corners.into_iter().unique().map(Point::whole).collect_vec()];
                let forms =
                    images(&ring, Point::default()).filter_map(|image| image.2).collect_vec();
                if !forms.iter().any(|form| shapes.contains(form)) {
                    shapes.push(forms[0].clone());
                }
            }
        }
    }
    shapes
}

fn text(dissection: &Dissection) -> String {
    dissection
        .pieces
        .iter()
        .map(|Tan { name, corners }| format!("{name:13}  {}", corners.join("  ")))
        .join("\n")
}

fn draw(dissection: &Dissection) -> Picture {
    let (mut picture, polygons) = (Picture::new(), dissection.polygons().unwrap_or_default());
    let corners = |ring: &[Point]| {
        ring.iter().map(|point| point.approximate()).map(|[x, y]| [2.0 * x, -2.0 * y]).collect_vec()
    };
    polygons
        .iter()
        .enumerate()
        .for_each(|(index, (_, ring))| picture.polygon(corners(ring), Colour::nth(index)));
    polygons.iter().for_each(|(_, ring)| picture.outline(corners(ring), 0.05, Colour::INK));
    picture
}
