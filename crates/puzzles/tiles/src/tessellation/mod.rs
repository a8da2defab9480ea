//! The problem `tessellation`.

mod glue;
mod rules;
mod stars;

use std::collections::{HashSet, VecDeque};
use std::f64::consts::{PI, TAU};

use alcuin_core::Describe;
use alcuin_draw::Picture;
use itertools::Itertools;

pub use self::rules::{Symbol, Tessellation};
use crate::polygons::{polygon, tile};
use crate::vertex_figures::least_reading;

/// The problem `tessellation`.
pub fn tessellation() -> Describe<Tessellation> {
    Describe::new("tessellation", Tessellation::new(1))
        .about("Tilings of the plane by regular polygons, with so many orbits of vertices")
        .rules("Tiles meet edge to edge. Mirror images are one tiling. A solution is its minimal Delaney-Dress symbol.")
        .nouns("tiling", "tilings")
        .param("uniformity", "The orbits of vertices", |problem| &mut problem.uniformity)
        .within(1..=glue::MOST_ORBITS as i64)
        .param("regular", "All tiles are alike", |problem| &mut problem.regular)
        .strategy("glue", "Joins vertices edge to edge, and keeps each tiling once", glue::search)
        .text(text)
        .picture(draw)
        .known("count", "count=11")
        .known("count regular=true", "count=3")
        .known("count uniformity=3", "count=61")
}

/// The figure at each orbit of vertices.
fn text(_: &Tessellation, symbol: &Symbol) -> String {
    let figures =
        symbol.orbits(&[1, 2]).into_iter().unique().filter_map(|flag| symbol.figure(flag));
    let figures = figures
        .map(|polygons| least_reading(&polygons))
        .sorted_unstable()
        .map(|polygons| polygons.iter().join("."))
        .join("; ");
    format!("{figures}  ({} orbits of flags)", symbol.sides.len())
}

/// A round patch, grown a tile at a time.
fn draw(problem: &Tessellation, Symbol { neighbours, sides }: &Symbol) -> Picture {
    let radius = 5.0 + problem.uniformity as f64 * 0.6;
    let (mut picture, mut seen) = (Picture::new(), HashSet::new());
    let mut waiting = VecDeque::from([(0, [0.0; 2], 0.0, 1.0)]);
    while let Some((mut flag, start, heading, hand)) = waiting.pop_front() {
        let count = usize::from(sides[flag]);
        let corners = polygon(start, heading, count, hand);
        let [x, y] =
            [0, 1].map(|k| corners.iter().map(|corner| corner[k]).sum::<f64>() / count as f64);
        if x.hypot(y) <= radius && seen.insert([x, y].map(|k| (k * 8.0 + 1.0 / PI).floor() as i64))
        {
            tile(&mut picture, &corners);
            for (side, &corner) in corners.iter().enumerate() {
                waiting.push_back((
                    neighbours[flag][2],
                    corner,
                    heading + hand * TAU * side as f64 / count as f64,
                    -hand,
                ));
                flag = neighbours[neighbours[flag][0]][1];
            }
        }
    }
    picture
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use alcuin_core::Run;

    use super::*;

    /// The symbol's least numbering by breadth-first search.
    fn form(symbol: &Symbol) -> Vec<usize> {
        let reading = |first: usize| {
            let (mut order, mut reading) = (vec![first], Vec::new());
            for done in 0..symbol.sides.len() {
                reading.push(usize::from(symbol.sides[order[done]]));
                for next in symbol.neighbours[order[done]] {
                    order.extend((!order.contains(&next)).then_some(next));
                    reading.extend(order.iter().position(|&flag| flag == next));
                }
            }
            reading
        };
        (0..symbol.sides.len()).map(reading).min().unwrap()
    }

    /// The numbers are those of OEIS A068599.
    #[test]
    fn the_published_numbers_of_different_tilings_pass_the_checker() {
        for (uniformity, expected) in (1..).zip([11, 20, 61, 151, 332]) {
            let mut forms = Vec::new();
            let each = |symbol: &Symbol| {
                forms.push(form(symbol));
                ControlFlow::Continue(())
            };
            tessellation().enumerate(&Tessellation::new(uniformity), &Run::new(), each).unwrap();
            assert!(
                forms.len() == expected && forms.iter().all_unique(),
                "{uniformity}: {}",
                forms.len()
            );
        }
    }
}
