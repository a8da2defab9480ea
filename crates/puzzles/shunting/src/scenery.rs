//! Rails and vehicles, for all the pictures.

use alcuin_draw::{Align, Colour, Picture};

const RAIL: Colour = Colour::rgb(0x9a, 0xa0, 0xa6);

pub(crate) fn rails(picture: &mut Picture, points: &[[f64; 2]]) {
    points.windows(2).for_each(|pair| picture.line(pair[0], pair[1], 0.14, RAIL));
}

/// The dead end beyond a cell. Returns where it is.
pub(crate) fn buffer_stop(picture: &mut Picture, [x, y]: [f64; 2], [dx, dy]: [f64; 2]) -> [f64; 2] {
    let at = |aside: f64| [x + 0.7 * dx - aside * dy, y + 0.7 * dy + aside * dx];
    rails(picture, &[[x, y], at(0.0)]);
    picture.line(at(-0.35), at(0.35), 0.14, Colour::INK);
    at(0.0)
}

pub(crate) fn vehicle(picture: &mut Picture, at: [f64; 2], name: &str, is_engine: bool) {
    picture.disc(at, 0.45, Colour::INK);
    picture.disc(at, 0.4, Colour::nth(if is_engine { 1 } else { 4 }));
    picture.label(at, name, 0.55_f64.min(1.1 / name.chars().count() as f64), Align::Centre);
}
