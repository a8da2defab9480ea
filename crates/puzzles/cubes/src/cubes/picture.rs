//! A block as the nets of its cubes, laid out as they lie in its two layers, with north up.

use alcuin_draw::{Align, Colour, Picture};
use itertools::Itertools;

use super::rules::{Block, ColourCubes};

/// Each face's column and row in a net. The top is in the middle, and the bottom on the right.
const NET: [[f64; 2]; 6] = [[3.0, 1.0], [1.0, 1.0], [2.0, 1.0], [1.0, 0.0], [0.0, 1.0], [1.0, 2.0]];

pub(super) fn text(_: &ColourCubes, Block { target, cubes }: &Block) -> String {
    let row = |name: &str, west: usize| {
        format!(
            "{name}   {} {}   {} {}",
            cubes[west],
            cubes[west + 1],
            cubes[west + 4],
            cubes[west + 5]
        )
    };
    [
        format!("target  {target}, as bottom, top, east, north, west, south"),
        "        bottom layer    top layer".to_owned(),
        "        west   east     west   east".to_owned(),
        row("north", 2),
        row("south", 0),
    ]
    .iter()
    .join("\n")
}

pub(super) fn draw(_: &ColourCubes, Block { target, cubes }: &Block) -> Picture {
    let mut picture = Picture::new();
    net(&mut picture, [0.0, 1.8], target);
    picture.label([2.0, -0.8], "target", 0.6, Align::Centre);
    for (layer, name) in ["bottom layer", "top layer"].into_iter().enumerate() {
        let left = 6.0 + 10.5 * layer as f64;
        picture.label([left + 4.3, -0.8], name, 0.6, Align::Centre);
        for corner in 0..4 {
            let at = [left + 4.6 * (corner & 1) as f64, 3.6 * (1 - corner / 2) as f64];
            net(&mut picture, at, &cubes[4 * layer + corner]);
        }
    }
    let key = "Seen from above, with north up. A net has its top in the middle and its bottom on the right.";
    picture.label([12.5, 7.5], key, 0.42, Align::Centre);
    picture
}

fn net(picture: &mut Picture, [left, top]: [f64; 2], cube: &str) {
    for (colour, [column, row]) in cube.bytes().zip(NET) {
        let [x, y] = [left + column, top + row];
        picture.rectangle([x, y], [1.0, 1.0], Colour::nth(1 + usize::from(colour - b'a')));
        picture.outline(
            [[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]],
            0.04,
            Colour::INK,
        );
        picture.label([x + 0.5, y + 0.5], char::from(colour), 0.55, Align::Centre);
    }
}
