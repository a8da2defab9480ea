//! The problem `vertex-figures`.

mod rules;

use std::f64::consts::{PI, TAU};

use alcuin_core::Describe;
use alcuin_draw::Picture;
use itertools::Itertools;

pub use self::rules::{VertexFigure, VertexFigures};
use crate::polygons::{polygon, tile};

/// The problem `vertex-figures`.
pub fn vertex_figures() -> Describe<VertexFigures> {
    Describe::new("vertex-figures", VertexFigures)
        .about("The ways in which regular polygons fit round a point")
        .rules("A figure is a cyclic sequence of polygons, up to reflection. Not all extend over the plane.")
        .nouns("figure", "figures")
        .strategy("angles", "Adds angles, the smallest first", |_, job| {
            let all = all();
            job.search(|walk| all.iter().for_each(|polygons| walk.found(|| VertexFigure::new(polygons.clone()))))
        })
        .up_to(&[("order", "The same polygons in any order")], |_, _| {
            Ok(|figure: &VertexFigure| figure.polygons.is_sorted().then(|| orders(&figure.polygons).count()))
        })
        .text(|_, figure| figure.polygons.iter().join("."))
        .picture(draw)
        .known("count", "count=21")
        .known("count --up-to order", "count=17")
}

/// Every figure, the fewest polygons first.
pub(crate) fn all() -> Vec<Vec<u8>> {
    /// The exterior angles of those still to come must add up to `top / bottom` turns.
    fn extend(chosen: &mut Vec<u8>, left: u64, [top, bottom]: [u64; 2], all: &mut Vec<Vec<u8>>) {
        if left == 0 && top == 0 {
            all.extend(orders(chosen));
        }
        if left == 0 || top == 0 {
            return;
        }
        for sides in chosen.last().map_or(3, |&last| u64::from(last)).max(bottom.div_ceil(top))
            ..=left * bottom / top
        {
            chosen.push(u8::try_from(sides).expect("none has over 42 sides"));
            extend(chosen, left - 1, [top * sides - bottom, bottom * sides], all);
            chosen.pop();
        }
    }
    let mut all = Vec::new();
    (3..=6).for_each(|count| extend(&mut Vec::new(), count, [count - 2, 2], &mut all));
    all
}

/// A cyclic sequence, from where and which way it reads least.
pub(crate) fn least_reading(polygons: &[u8]) -> Vec<u8> {
    let turned = (0..polygons.len()).map(|start| [&polygons[start..], &polygons[..start]].concat());
    turned.flat_map(|one| [one.iter().rev().copied().collect(), one]).min().unwrap_or_default()
}

fn orders(polygons: &[u8]) -> impl Iterator<Item = Vec<u8>> + use<> {
    polygons
        .iter()
        .copied()
        .permutations(polygons.len())
        .map(|order| least_reading(&order))
        .sorted_unstable()
        .dedup()
}

fn draw(_: &VertexFigures, figure: &VertexFigure) -> Picture {
    let (mut picture, mut heading) = (Picture::new(), 0.0);
    for &sides in &figure.polygons {
        tile(&mut picture, &polygon([0.0; 2], heading, sides.into(), 1.0));
        heading += PI - TAU / f64::from(sides);
    }
    picture
}
