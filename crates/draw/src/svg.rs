//! SVG output. This is the one place where text meets markup, so it is the one place that escapes.

use std::fmt::{self, Display, Formatter, Write};

use crate::Colour;
use crate::picture::{Align, Picture, Shape};

/// Lengths are written in these, since viewers lay out text badly at sizes below one.
const PIXELS_PER_UNIT: f64 = 32.0;
/// A larger picture opens scaled down to this.
const LARGEST_SIDE: f64 = 1600.0;
const MARGIN: f64 = 0.5;

impl Picture {
    /// The picture as a complete SVG document, on white, with a margin.
    pub fn to_svg(&self) -> String {
        Document(self).to_string()
    }
}

struct Document<'a>(&'a Picture);

impl Display for Document<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (corner, size) = self.0.extent();
        let size = size.map(|length| length + 2.0 * MARGIN);
        let zoom = (LARGEST_SIDE / PIXELS_PER_UNIT / size[0].max(size[1])).min(1.0);
        let [shown_width, shown_height] = size.map(|length| pixels(length * zoom).round().max(1.0));
        let [x, y] = corner.map(|low| pixels(low - MARGIN));
        let [width, height] = size.map(pixels);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="{x} {y} {width} {height}" font-family="monospace" stroke-linecap="round" fill="{}">"#,
            Colour::INK
        )?;
        writeln!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="white"/>"#)?;
        write_shapes(f, self.0)?;
        writeln!(f, "</svg>")
    }
}

fn write_shapes(f: &mut Formatter<'_>, picture: &Picture) -> fmt::Result {
    picture.shapes.iter().try_for_each(|shape| match shape {
        Shape::Line { from, to, width, colour } => {
            let ([x1, y1], [x2, y2], width) = (from.map(pixels), to.map(pixels), pixels(*width));
            writeln!(
                f,
                r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{colour}" stroke-width="{width}"/>"#
            )
        }
        Shape::Rectangle { corner, size, colour } => {
            let ([x, y], [width, height]) = (corner.map(pixels), size.map(pixels));
            writeln!(
                f,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"/>"#
            )
        }
        Shape::Polygon { corners, colour } => {
            write!(f, r#"<polygon fill="{colour}" points=""#)?;
            corners.iter().try_for_each(|&[x, y]| write!(f, "{},{} ", pixels(x), pixels(y)))?;
            writeln!(f, r#""/>"#)
        }
        Shape::Disc { centre, radius, colour } => {
            let ([x, y], radius) = (centre.map(pixels), pixels(*radius));
            writeln!(f, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>"#)
        }
        Shape::Label { at, text, size, align } => {
            let ([x, y], size) = (at.map(pixels), pixels(*size));
            let (anchor, turn) = match align {
                Align::Centre => ("middle", ""),
                Align::End => ("end", ""),
                Align::Start => ("start", ""),
                Align::Upwards => ("start", " rotate(-90)"),
            };
            writeln!(
                f,
                r#"<text transform="translate({x} {y}){turn}" dy="0.35em" font-size="{size}" text-anchor="{anchor}">{}</text>"#,
                Escaped(text)
            )
        }
        Shape::Inset { at, scale, picture } => {
            let [x, y] = at.map(pixels);
            writeln!(f, r#"<g transform="translate({x} {y}) scale({})">"#, *scale as f32)?;
            write_shapes(f, picture)?;
            writeln!(f, "</g>")
        }
    })
}

fn pixels(units: f64) -> f64 {
    (units * PIXELS_PER_UNIT * 100.0).round() / 100.0
}

struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML cannot hold these at all, escaped or not.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(character),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_stays_text() {
        let mut picture = Picture::new();
        picture.label([0.0, 0.0], "</text><b a=\"1\">&amp;]]>\0", 1.0, Align::Centre);
        let svg = picture.to_svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let elements: Vec<_> = document.descendants().filter(|node| node.is_element()).collect();
        assert_eq!(elements.len(), 3);
        assert_eq!(elements[2].text(), Some("</text><b a=\"1\">&amp;]]>\u{fffd}"));
    }

    #[test]
    fn the_view_holds_every_shape_with_a_margin() {
        let mut picture = Picture::new();
        picture.rectangle([-1.0, 2.0], [3.0, 1.0], Colour::FAINT);
        assert!(picture.to_svg().contains(r#"viewBox="-48 48 128 64""#));
        assert!(Picture::sheet([]).to_svg().contains(r#"viewBox="-16 -16 32 32""#));
    }
}
