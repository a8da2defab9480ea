//! Regular polygons, as pictures show them.

use std::f64::consts::TAU;

use alcuin_draw::{Colour, Picture};

/// The corners of a regular polygon of side 1 that leaves a point on a heading, and turns left if
/// `hand` is 1 and right if it is −1.
pub(crate) fn polygon(start: [f64; 2], heading: f64, sides: usize, hand: f64) -> Vec<[f64; 2]> {
    let corners = (0..sides).scan(start, |at, side| {
        let (sin, cos) = (heading + hand * TAU * side as f64 / sides as f64).sin_cos();
        Some(std::mem::replace(at, [at[0] + cos, at[1] + sin]))
    });
    corners.collect()
}

pub(crate) fn tile(picture: &mut Picture, corners: &[[f64; 2]]) {
    let colour = [3, 4, 6, 8, 12]
        .iter()
        .position(|&sides| sides == corners.len())
        .map_or(corners.len(), |at| [6, 0, 2, 3, 5][at]);
    picture.polygon(corners.iter().copied(), Colour::nth(colour));
    picture.outline(corners.iter().copied(), 0.05, Colour::INK);
}
