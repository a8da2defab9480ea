//! A tiling as text and as a picture.

use alcuin_draw::{Colour, Picture};
use itertools::Itertools;

use super::placement::placements_of;
use super::rules::{MacMahonSquares, Tiling};

const SIDE: f64 = 2.0;

/// The corners of the squares, with each edge's colour between them.
pub(super) fn text(_: &MacMahonSquares, Tiling { rows }: &Tiling) -> String {
    let across = |row: &[String], side: usize| {
        row.iter().map(|square| format!("+─{}─", &square[side..=side])).join("") + "+"
    };
    let lines = rows.iter().flat_map(|row| {
        let wests = row.iter().map(|square| &square[3..]);
        [across(row, 0), wests.chain(row.last().map(|square| &square[1..2])).join("   ")]
    });
    lines.chain(rows.last().map(|row| across(row, 2))).join("\n")
}

pub(super) fn draw(_: &MacMahonSquares, tiling: &Tiling) -> Picture {
    let mut picture = Picture::new();
    let corners = |[row, column]: [usize; 2]| {
        [[0, 0], [1, 0], [1, 1], [0, 1]]
            .map(|[x, y]| [column + x, row + y].map(|k| k as f64 * SIDE))
    };
    for placement in placements_of(tiling) {
        let corners = corners(placement.cell);
        let middle = corners[0].map(|k| k + SIDE / 2.0);
        for (side, colour) in placement.edges.into_iter().enumerate() {
            let colour =
                [Colour::FAINT, Colour::nth(0), Colour::nth(1)][usize::from(colour - b'a')];
            picture.polygon([middle, corners[side], corners[(side + 1) % 4]], colour);
        }
    }
    placements_of(tiling).for_each(|one| picture.outline(corners(one.cell), 0.05, Colour::INK));
    picture
}
