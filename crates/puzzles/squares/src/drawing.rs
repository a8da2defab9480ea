//! Segments as text and as a picture. The second coordinate runs downwards.

use alcuin_draw::{Colour, Picture};
use itertools::Itertools;

/// `[x1, y1, x2, y2]`.
pub(crate) type Segment = [i64; 4];

/// A figure up to this many units each way is shown in box-drawing characters.
const MOST_UNITS: i64 = 48;
const MOST_LISTED: usize = 40;

/// Whole lines at these offsets, each drawn as far as the outermost that it crosses.
pub(crate) fn whole_lines(xs: &[i64], ys: &[i64]) -> Vec<Segment> {
    let reach = |offsets: &[i64]| match offsets.iter().copied().minmax().into_option() {
        Some((low, high)) if low < high => (low, high),
        _ => (0, 1),
    };
    let ((left, right), (top, bottom)) = (reach(xs), reach(ys));
    let across = ys.iter().map(|&y| [left, y, right, y]);
    across.chain(xs.iter().map(|&x| [x, top, x, bottom])).collect()
}

/// The top-left corner and the size of the box round the segments.
fn extent(segments: &[Segment]) -> ([i64; 2], [i64; 2]) {
    let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
        let places = segments.iter().flat_map(|segment| [segment[axis], segment[axis + 2]]);
        places.minmax().into_option().unwrap_or_default()
    });
    ([left, top], [right - left, bottom - top])
}

pub(crate) fn text(segments: &[Segment]) -> String {
    let ([left, top], [width, height]) = extent(segments);
    let upright = segments.iter().all(|[x1, y1, x2, y2]| x1 == x2 || y1 == y2);
    if !upright || width.max(height) > MOST_UNITS {
        return list(segments);
    }
    // A character is about half as wide as it is high. Its arms: left 1, right 2, up 4, down 8.
    let mut arms = vec![vec![0; 2 * width as usize + 1]; height as usize + 1];
    for &[x1, y1, x2, y2] in segments {
        let [x1, x2] = [x1.min(x2), x1.max(x2)].map(|x| 2 * (x - left) as usize);
        let [y1, y2] = [y1.min(y2), y1.max(y2)].map(|y| (y - top) as usize);
        for x in x1..x2 {
            arms[y1][x] |= 2;
            arms[y1][x + 1] |= 1;
        }
        for y in y1..y2 {
            arms[y][x1] |= 8;
            arms[y + 1][x1] |= 4;
        }
    }
    let shapes: Vec<char> = " ╴╶─╵┘└┴╷┐┌┬│┤├┼".chars().collect();
    let rows = arms.iter().map(|row| row.iter().map(|&arms: &usize| shapes[arms]).join(""));
    rows.map(|row| row.trim_end().to_owned()).join("\n")
}

fn list(segments: &[Segment]) -> String {
    let shown = segments.iter().take(MOST_LISTED);
    let lines = shown.map(|[x1, y1, x2, y2]| format!("({x1}, {y1}) to ({x2}, {y2})"));
    let rest = segments.len().saturating_sub(MOST_LISTED);
    lines.chain((rest > 0).then(|| format!("and {rest} more segments, in the record"))).join("\n")
}

/// Adds segments to a picture: level ones in one colour and the rest in another, each a little
/// overlong, so that the eye can count them.
pub(crate) fn draw(segments: &[Segment], mut picture: Picture) -> Picture {
    let (_, [width, height]) = extent(segments);
    let thickness = (width.max(height) as f64 / 250.0).clamp(0.06, 0.3);
    for segment in segments {
        let [x1, y1, x2, y2] = segment.map(|place| place as f64);
        let over = 0.2 / (x2 - x1).hypot(y2 - y1);
        let (dx, dy) = (over * (x2 - x1), over * (y2 - y1));
        let colour = if y1 == y2 { Colour::nth(0) } else { Colour::INK };
        picture.line([x1 - dx, y1 - dy], [x2 + dx, y2 + dy], thickness, colour);
    }
    picture
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_upright_figures_are_drawn_and_others_listed() {
        let ell =
            [[0, 0, 2, 0], [2, 1, 0, 1], [0, 2, 1, 2], [0, 0, 0, 2], [1, 0, 1, 2], [2, 0, 2, 1]];
        assert_eq!(text(&ell), "┌─┬─┐\n├─┼─┘\n└─┘");
        assert_eq!(text(&[[0, 0, 1, 1]]), "(0, 0) to (1, 1)");
    }
}
