use crate::colour::Colour;

pub(crate) type Point = [f64; 2];

/// A generous width for one character, as a share of the font size. The viewer picks the font.
pub(crate) const CHARACTER_WIDTH: f64 = 0.62;

/// Shapes in the order that they are painted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    pub(crate) shapes: Vec<Shape>,
}

/// How a label lies against its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// Centred on it.
    Centre,
    /// Ending at it.
    End,
    /// Starting at it, and reading upwards: for the heads of narrow columns.
    Upwards,
    /// Starting at it.
    Start,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Line { from: Point, to: Point, width: f64, colour: Colour },
    Rectangle { corner: Point, size: Point, colour: Colour },
    Polygon { corners: Vec<Point>, colour: Colour },
    Disc { centre: Point, radius: f64, colour: Colour },
    Label { at: Point, text: String, size: f64, align: Align },
    Inset { at: Point, scale: f64, picture: Picture },
}

impl Picture {
    /// A blank picture.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws a straight line with round ends.
    pub fn line(&mut self, from: [f64; 2], to: [f64; 2], width: f64, colour: Colour) {
        self.shapes.push(Shape::Line { from, to, width, colour });
    }

    /// Fills the rectangle with this top-left corner and this `[width, height]`.
    pub fn rectangle(&mut self, corner: [f64; 2], size: [f64; 2], colour: Colour) {
        self.shapes.push(Shape::Rectangle { corner, size, colour });
    }

    /// Fills the polygon with these corners.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = [f64; 2]>, colour: Colour) {
        let corners: Vec<_> = corners.into_iter().collect();
        if !corners.is_empty() {
            self.shapes.push(Shape::Polygon { corners, colour });
        }
    }

    /// Draws the edges of the polygon with these corners.
    pub fn outline(
        &mut self,
        corners: impl IntoIterator<Item = [f64; 2]>,
        width: f64,
        colour: Colour,
    ) {
        let corners: Vec<_> = corners.into_iter().collect();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(from, to, width, colour);
        }
    }

    /// Fills a circle.
    pub fn disc(&mut self, centre: [f64; 2], radius: f64, colour: Colour) {
        self.shapes.push(Shape::Disc { centre, radius, colour });
    }

    /// Writes one line of text. Any text is safe: none of it is taken for markup.
    pub fn label(&mut self, at: [f64; 2], text: impl Into<String>, size: f64, align: Align) {
        self.shapes.push(Shape::Label { at, text: text.into(), size, align });
    }

    /// The top-left corner and the size of the least box round every shape.
    pub(crate) fn extent(&self) -> (Point, Point) {
        let [low, high] = self.shapes.iter().map(Shape::corners).reduce(hull).unwrap_or_default();
        (low, [high[0] - low[0], high[1] - low[1]])
    }
}

/// The least box round two boxes.
fn hull([low, high]: [Point; 2], [from, to]: [Point; 2]) -> [Point; 2] {
    [[0, 1].map(|k| low[k].min(from[k])), [0, 1].map(|k| high[k].max(to[k]))]
}

impl Shape {
    fn corners(&self) -> [Point; 2] {
        match self {
            Self::Line { from, to, width, .. } => [
                [0, 1].map(|k| from[k].min(to[k]) - width / 2.0),
                [0, 1].map(|k| from[k].max(to[k]) + width / 2.0),
            ],
            Self::Rectangle { corner, size, .. } => [*corner, [0, 1].map(|k| corner[k] + size[k])],
            Self::Polygon { corners, .. } => {
                corners.iter().map(|&corner| [corner; 2]).reduce(hull).unwrap_or_default()
            }
            Self::Disc { centre, radius, .. } => [-radius, *radius].map(|r| centre.map(|c| c + r)),
            Self::Label { at: [x, y], text, size, align } => {
                let length = text.chars().count() as f64 * size * CHARACTER_WIDTH;
                let half = size / 2.0;
                match align {
                    Align::Centre => [[x - length / 2.0, y - half], [x + length / 2.0, y + half]],
                    Align::End => [[x - length, y - half], [*x, y + half]],
                    Align::Start => [[*x, y - half], [x + length, y + half]],
                    Align::Upwards => [[x - half, y - length], [x + half, *y]],
                }
            }
            Self::Inset { at, scale, picture } => {
                let (corner, size) = picture.extent();
                let low = [0, 1].map(|k| at[k] + corner[k] * scale);
                [low, [0, 1].map(|k| low[k] + size[k] * scale)]
            }
        }
    }
}
