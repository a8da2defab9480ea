//! A cross-shape as text, and as its layers with an isometric view.

use alcuin_draw::{Colour, Picture};
use itertools::{Itertools, iproduct};

use super::rules::{Cross, CrossShape};
use crate::polynomial::spelling;

const LARGEST_WRITTEN: i64 = 16;
/// A picture shows no larger size than this in the plane, or than that in space.
const LARGEST_DRAWN: [i64; 2] = [100, 12];
/// The size that stands for all.
const SAMPLE: i64 = 4;

pub(super) fn text(shape: &CrossShape, cross: &Cross) -> String {
    let radius = shape.size.unwrap_or(1) as i64 - 1;
    match cross {
        Cross::Coefficients(coefficients) => format!("cells(n) = {}", spelling(coefficients)),
        Cross::Layers(_) if shape.dimension == 2 && radius < LARGEST_WRITTEN => {
            let sign = |away: i64| ['■', '□', ' '][((away - radius).signum() + 1) as usize];
            let row = |y: i64| {
                (-radius..=radius).map(|x| sign(x.abs() + y.abs())).join(" ").trim_end().to_owned()
            };
            (-radius..=radius).map(row).join("\n")
        }
        Cross::Layers(layers) if radius < LARGEST_WRITTEN => {
            format!("{} layers: {}", layers.len(), layers.join(" + "))
        }
        Cross::Layers(layers) => {
            format!("{} layers, the largest of {} cells", layers.len(), layers[radius as usize])
        }
    }
}

/// In more than three dimensions, the middle slice of three.
pub(super) fn draw(shape: &CrossShape, _: &Cross) -> Picture {
    let size = shape
        .size
        .map_or(SAMPLE, |size| size as i64)
        .min(LARGEST_DRAWN[usize::from(shape.dimension > 2)]);
    let caption = format!("size {size}{}", if shape.dimension > 3 { ", middle slice" } else { "" });
    if shape.dimension <= 2 {
        return Picture::sheet([(
            caption,
            layer(size - 1, if shape.dimension == 1 { 0 } else { size - 1 }),
        )]);
    }
    let layers = (1 - size..size)
        .zip(1..)
        .map(|(z, number)| (format!("layer {number}"), layer(size - 1 - z.abs(), size)));
    Picture::sheet([(caption, isometric(size - 1))].into_iter().chain(layers))
}

/// The border is in another colour.
fn layer(radius: i64, height: i64) -> Picture {
    let mut picture = Picture::new();
    for (x, y) in
        iproduct!(-radius..=radius, -height..=height).filter(|(x, y)| x.abs() + y.abs() <= radius)
    {
        picture.rectangle(
            [x as f64, y as f64],
            [0.92, 0.92],
            Colour::nth(usize::from(x.abs() + y.abs() == radius)),
        );
    }
    picture
}

fn isometric(radius: i64) -> Picture {
    let (mut picture, span) = (Picture::new(), -radius..=radius);
    let cubes = iproduct!(span.clone(), span.clone(), span)
        .filter(|(x, y, z)| x.abs() + y.abs() + z.abs() == radius);
    let shades = [Colour::rgb(0xf7, 0xd0, 0x7a), Colour::nth(1), Colour::rgb(0xb0, 0x74, 0x00)];
    for (x, y, z) in cubes.sorted_by_key(|(x, y, z)| x + y + z) {
        let faces = [
            [[0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]],
            [[0, 1, 0], [1, 1, 0], [1, 1, 1], [0, 1, 1]],
            [[1, 0, 0], [1, 1, 0], [1, 1, 1], [1, 0, 1]],
        ];
        for (face, shade) in faces.into_iter().zip(shades) {
            let corners = face
                .map(|[a, b, c]| [x + a, y + b, z + c].map(|k| k as f64))
                .map(|[x, y, z]| [(x - y) * 0.866, (x + y) / 2.0 - z]);
            picture.polygon(corners, shade);
            picture.outline(corners, 0.03, Colour::INK);
        }
    }
    picture
}
