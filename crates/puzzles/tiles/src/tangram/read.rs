//! Reading an outline. A vertex is `x,y`, and polygons are parted by `;`, blank lines, titles or labels.

use alcuin_core::{BuiltIn, BuiltInOrFile, Coordinates, Problem, Result, Source};
use itertools::Itertools;
use serde::{Deserialize, Deserializer};

use super::outline::{Drawing, Figure, Scale};
use super::rules::{Tangram, Typed};
use super::scale::{Vertex, as_drawn, fitted};

const MOST_VERTICES: usize = 200;

impl Tangram {
    /// A built-in figure.
    pub fn new(figure: Figure) -> Self {
        Self { drawing: BuiltInOrFile::named(figure), ..Self::default() }
    }

    /// Reads an outline: vertices `x,y`, with `;` or a blank line between polygons.
    pub fn read(source: &Source) -> Result<Self> {
        Self::read_at(source, Scale::AsDrawn)
    }

    /// Reads an outline at any scale, and gives it the pieces' area.
    pub fn read_to_fit(source: &Source) -> Result<Self> {
        Self::read_at(source, Scale::Fit)
    }

    fn read_at(source: &Source, scale: Scale) -> Result<Self> {
        let tangram = Self { drawing: BuiltInOrFile::of_file(source)?, scale, ..Self::default() };
        tangram.validate().map(|()| tangram)
    }
}

impl<'de> Deserialize<'de> for Typed {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        let drawing = Drawing::read(&Source::new("its text", &text));
        Ok(Self { drawing: drawing.map_err(serde::de::Error::custom)?, text })
    }
}

impl BuiltIn for Drawing {
    type Name = Figure;

    fn text(figure: Figure) -> &'static str {
        match figure {
            Figure::Arrow => include_str!("../../figures/arrow.txt"),
            Figure::Bird => include_str!("../../figures/bird.txt"),
            Figure::Boat => include_str!("../../figures/boat.txt"),
            Figure::Fir => include_str!("../../figures/fir.txt"),
            Figure::House => include_str!("../../figures/house.txt"),
            Figure::Mug => include_str!("../../figures/mug.txt"),
        }
    }

    fn read(source: &Source) -> Result<Self> {
        let polygons = polygons(source)?;
        Ok(Self { as_drawn: as_drawn(source, &polygons), fitted: fitted(source, &polygons) })
    }
}

fn words(text: &str) -> Vec<String> {
    let text = ["sqrt(2)", "Sqrt[2]", "sqrt 2"]
        .iter()
        .fold(text.to_owned(), |text, root| text.replace(root, "sqrt2"));
    let words = text.split(|one: char| one.is_whitespace() || ",;()[]{}\"".contains(one));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn polygons(source: &Source) -> Result<Vec<Vec<Vertex>>> {
    let (mut polygons, mut is_open, mut number) = (Vec::<Vec<_>>::new(), false, 0);
    for Coordinates { line, text, labels, follows_gap, .. } in source.coordinates()? {
        // In `4;0` the semicolon parts two cells of a table. A label names a polygon, or else a vertex.
        let is_row = text.split(';').all(|cell| words(cell).len() < 2);
        is_open &= !follows_gap && (labels != 1 || words(&text).len() == 2);
        for (index, part) in text.split(|one| one == ';' && !is_row).enumerate() {
            is_open &= index == 0;
            let words = words(part);
            if words.len() % 2 == 1 {
                return Err(source.error(line, "a vertex is x,y, and one here lacks its y"));
            }
            for (x, y) in words.into_iter().tuples() {
                number += 1;
                if number > MOST_VERTICES {
                    return Err(
                        source.error(line, format_args!("the limit is {MOST_VERTICES} vertices"))
                    );
                }
                if !std::mem::replace(&mut is_open, true) {
                    polygons.push(Vec::new());
                }
                let last = polygons.len() - 1;
                polygons[last].push(Vertex { line, number, words: [x, y] });
            }
        }
    }
    if polygons.is_empty() {
        Err(source.error(1, "there is no outline here"))
    } else {
        Ok(polygons)
    }
}
