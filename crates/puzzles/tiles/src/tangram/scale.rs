//! From the words of a drawing to an exact outline: as it is drawn, or scaled to the pieces' area.

use alcuin_core::surd::Surd;
use alcuin_core::{BigInt, Error, Result, Source, ensure, quote};
use itertools::Itertools;

use super::number::{DOUBLE_AREA, Number, PARTS, Point};
use super::outline::{Outline, holes};

/// The least and the most by which a decimal may be out.
const TOLERANCES: [f64; 2] = [0.002, 0.05];

pub(super) struct Vertex {
    pub(super) line: usize,
    /// From 1, over all the polygons.
    pub(super) number: usize,
    pub(super) words: [String; 2],
}

pub(super) fn as_drawn(source: &Source, polygons: &[Vec<Vertex>]) -> Result<Outline> {
    outline(source, polygons, &mut |word, _| {
        let (decimal, unit) =
            word.strip_suffix("sqrt2").map_or((word, Number(1, 0)), |times| (times, Number(0, 1)));
        if !word.contains('.') {
            return Ok((Number::parse(word)?, false));
        }
        let value = decimal.parse::<f64>().ok().filter(|value| value.abs() < 1e4);
        let value = value.ok_or_else(|| Error::new(format!("{} is no number", quote(word))))?;
        let Some(last_place) = rounding(decimal) else {
            return Ok((Number((4.0 * value) as i128 * PARTS / 4, 0) * unit, false));
        };
        ensure!(unit.1 == 0, "{word} is near no simple a + b sqrt2; write it exactly");
        Ok((snap(word, value, last_place)?, true))
    })
}

/// The first vertex goes to the origin. If no exact factor fits, the outline stays as it is drawn.
pub(super) fn fitted(source: &Source, polygons: &[Vec<Vertex>]) -> Result<Outline> {
    let origin = coordinates(source, &polygons[0][0], &mut |word, _| in_field(word))?;
    let mut offset = |word: &str, axis: usize| Ok(in_field(word)?.plus(&origin[axis].negated()));
    let rings = rings(source, polygons, &mut offset)?;
    let blame = |cause: &str| source.error(polygons[0][0].line, cause);
    let area = double_area(&rings)?;
    let factor = (16.0 / area.approximate()).sqrt();
    if !factor.is_normal() {
        return Err(blame("this polygon has no area"));
    }
    let exact =
        square_root(&area).map(|root| root.inverse()?.times(&Surd::whole(4))).transpose()?;
    let scaled = exact.map(|exact| {
        outline(source, polygons, &mut |word, axis| {
            let number = Number::of(&offset(word, axis)?.times(&exact)?);
            Ok((
                number.ok_or_else(|| Error::new(format!("to scale, {word} is not in 240ths")))?,
                false,
            ))
        })
    });
    let words = polygons.iter().flatten().flat_map(|vertex| &vertex.words);
    let outline = match (scaled, words.filter_map(|word| rounding(word)).reduce(f64::min)) {
        (Some(Ok(outline)), _) => outline,
        (Some(Err(error)), None) => return Err(error),
        (None, None) => return as_drawn(source, polygons),
        (_, Some(last_place)) => {
            // The origin and the area are rounded too.
            let tolerance = 3.0 * factor * last_place;
            let outline = outline(source, polygons, &mut |word, axis| {
                Ok((snap(word, factor * offset(word, axis)?.approximate(), tolerance)?, true))
            })?;
            if outline.double_area() != DOUBLE_AREA {
                return Err(blame(
                    "to scale, the decimals are near no figure of area 8; write them exactly",
                ));
            }
            outline
        }
    };
    Ok(Outline { factor: Some(factor), ..outline })
}

/// Reads a coordinate from its word and its axis.
type Read<'a, T> = &'a mut dyn FnMut(&str, usize) -> Result<T>;

fn coordinates<T>(source: &Source, vertex: &Vertex, read: Read<T>) -> Result<[T; 2]> {
    let Vertex { line, number, words: [x, y] } = vertex;
    let both = read(x, 0).and_then(|x| Ok([x, read(y, 1)?]));
    both.map_err(|error| source.error(*line, error.at(format_args!("vertex {number}"))))
}

fn rings<T>(source: &Source, polygons: &[Vec<Vertex>], read: Read<T>) -> Result<Vec<Vec<[T; 2]>>> {
    let mut ring = |polygon: &Vec<Vertex>| {
        polygon.iter().map(|vertex| coordinates(source, vertex, read)).collect()
    };
    polygons.iter().map(&mut ring).collect()
}

/// `read` also says whether it has snapped the word.
fn outline(
    source: &Source,
    polygons: &[Vec<Vertex>],
    read: Read<(Number, bool)>,
) -> Result<Outline> {
    let mut snapped = Vec::new();
    let rings = rings(source, polygons, &mut |word, axis| {
        let (number, is_snapped) = read(word, axis)?;
        ensure!(number.0 % 2 == 0 && number.1 % 2 == 0, "{word} is not in 240ths");
        let note = format!("{word} as {number}");
        if is_snapped && !snapped.contains(&note) {
            snapped.push(note);
        }
        Ok(number)
    })?;
    let rings =
        rings.iter().map(|ring| ring.iter().map(|&[x, y]| Point { x, y }).collect()).collect();
    let outline = Outline { rings, snapped, factor: None }.oriented();
    outline.map_err(|(ring, cause)| source.error(polygons[ring][0].line, cause))
}

/// One in the last place of a decimal that may have been rounded. Quarters are exact.
fn rounding(word: &str) -> Option<f64> {
    let (value, (_, places)) = (word.parse::<f64>().ok()?, word.split_once('.')?);
    ((4.0 * value).fract() != 0.0).then(|| 0.1_f64.powi(places.len().min(9) as i32))
}

/// The simplest (a + b√2)/2 that is so near a value.
fn snap(word: &str, value: f64, tolerance: f64) -> Result<Number> {
    let tolerance = tolerance.clamp(TOLERANCES[0], TOLERANCES[1]);
    let mut candidates = (0..=8).flat_map(|halves| [halves, -halves]).map(|halves| {
        let root = Number(0, halves * PARTS / 2);
        root + Number(
            (2.0 * (value - root.approximate())).round().clamp(-2e4, 2e4) as i128 * PARTS / 2,
            0,
        )
    });
    let near = candidates.find(|number| (number.approximate() - value).abs() <= tolerance);
    near.ok_or_else(|| {
        Error::new(format!("{word} is near no simple a + b sqrt2; write it exactly"))
    })
}

fn in_field(word: &str) -> Result<Surd> {
    let number =
        word.parse().ok().filter(|surd: &Surd| surd.radicands().all(|radicand| radicand <= 2));
    number.ok_or_else(|| Error::new(format!("{} is not a + b sqrt2", quote(word))))
}

/// Twice the area of the rings, less their holes.
fn double_area(rings: &[Vec<[Surd; 2]>]) -> Result<Surd> {
    let reach = rings.iter().flatten().flatten().map(|x| x.approximate().abs()).fold(0.0, f64::max);
    let near = |point: &[Surd; 2]| point.each_ref().map(|x| x.approximate() / reach);
    let holes = holes(&rings.iter().map(|ring| ring.iter().map(near).collect()).collect_vec());
    let mut total = Surd::default();
    for (ring, is_hole) in rings.iter().zip(holes) {
        let mut area = Surd::default();
        for ([x, y], [u, v]) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            area = area.plus(&x.times(v)?).plus(&y.times(u)?.negated());
        }
        total =
            total.plus(&if is_hole == (area.approximate() < 0.0) { area } else { area.negated() });
    }
    Ok(total)
}

/// The positive root, if it is a + b√2 too. Cleared of fractions it is p + q√2 with p and q whole, so the
/// square gives p² + 2q², and the square's norm gives p² − 2q² up to sign.
fn square_root(square: &Surd) -> Option<Surd> {
    let [(a, under_a), (b, under_b)] = [1, 2].map(|radicand| square.coefficient(radicand));
    let common = &under_a * &under_b;
    let (a, b) = (a * &under_b * &common, b * &under_a * &common);
    let root = |number: BigInt| (number >= BigInt::ZERO).then(|| number.sqrt());
    let difference = root(&a * &a - &b * &b * 2)?;
    [&a + &difference, &a - &difference].into_iter().find_map(|twice| {
        let (p, q) = (root(&twice / 2)?, root((&a * 2 - &twice) / 4)?);
        let q = if b < BigInt::ZERO { -q } else { q };
        let whole = Surd::whole(p).plus(&Surd::root(2).times(&Surd::whole(q)).ok()?);
        let root = whole.times(&Surd::whole(common.clone()).inverse().ok()?).ok()?;
        let root = if root.approximate() < 0.0 { root.negated() } else { root };
        (root.times(&root).ok()? == *square).then_some(root)
    })
}
