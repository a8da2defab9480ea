//! What makes a dissection right: the pieces' edges add up to the outline's.
//!
//! Two shapes with one boundary cover each point equally often, so the pieces then neither overlap nor
//! leave a gap.

use alcuin_core::{BuiltInOrFile, Error, Problem, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::number::{DOUBLE_AREA, Number, Point, double_area, edges};
use super::outline::{Drawing, Outline, Scale, split};
use super::pieces::PIECES;

/// The seven pieces are to fill an outline. They may be flipped.
#[derive(Clone, Debug, Default)]
pub struct Tangram {
    pub(crate) outline: Option<Typed>,
    pub(crate) drawing: BuiltInOrFile<Drawing>,
    pub(crate) pieces: Pieces,
    pub(crate) scale: Scale,
}

/// An outline from the command line.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub(crate) struct Typed {
    pub(crate) text: String,
    #[serde(skip)]
    pub(crate) drawing: Drawing,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Pieces {
    #[default]
    Tangram,
}

/// The convex polygons that the seven pieces fill.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConvexTangrams;

/// A solution of a [`Tangram`] or of [`ConvexTangrams`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dissection {
    /// All seven.
    pub pieces: Vec<Tan>,
}

/// A piece in its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tan {
    /// `large`, `medium` or `small` for a triangle, `square`, or `parallelogram`.
    pub name: String,
    /// Anticlockwise, each as in an outline: `1+sqrt2/2,0`.
    pub corners: Vec<String>,
}

impl Dissection {
    /// The dissection into these pieces, each a name and its corners.
    pub fn new(pieces: impl IntoIterator<Item = (String, Vec<String>)>) -> Self {
        Self { pieces: pieces.into_iter().map(|(name, corners)| Tan { name, corners }).collect() }
    }

    /// Each piece's kind and corners, if they are the seven.
    pub(crate) fn polygons(&self) -> Result<Vec<(usize, Vec<Point>)>> {
        let polygon = |Tan { name, corners }: &Tan| {
            let kind = PIECES
                .iter()
                .position(|piece| piece.name == name)
                .ok_or_else(|| Error::new(format!("{name:?} is no piece")))?;
            let model = PIECES[kind].corners.iter().copied().map(Point::whole).collect_vec();
            ensure!(corners.len() == model.len(), "the {name} piece has {} corners", model.len());
            let corners: Vec<_> =
                corners.iter().map(|corner| Point::parse(corner)).try_collect()?;
            let spans = |ring: &[Point]| {
                ring.iter()
                    .tuple_combinations()
                    .map(|(&a, &b)| (a - b).dot(a - b))
                    .sorted_unstable()
                    .collect_vec()
            };
            let is_congruent =
                spans(&corners) == spans(&model) && double_area(&corners) == double_area(&model);
            ensure!(is_congruent, "the {name} piece has the wrong shape, or runs clockwise");
            Ok((kind, corners))
        };
        ensure!(self.pieces.len() == 7, "there are {} pieces, not 7", self.pieces.len());
        let polygons: Vec<_> = self.pieces.iter().map(polygon).try_collect()?;
        for (kind, piece) in PIECES.iter().enumerate() {
            ensure!(
                polygons.iter().filter(|one| one.0 == kind).count() == piece.copies,
                "the {} pieces are not {}",
                piece.name,
                piece.copies
            );
        }
        Ok(polygons)
    }

    fn fills(&self, outline: impl Iterator<Item = (Point, Point)>) -> Result<()> {
        let polygons = self.polygons()?;
        let all = polygons
            .iter()
            .flat_map(|(_, ring)| edges(ring))
            .chain(outline.map(|(from, to)| (to, from)))
            .collect_vec();
        let stretches =
            all.iter().flat_map(|&edge| split(edge, all.iter().map(|edge| edge.0))).counts();
        match stretches
            .iter()
            .filter(|&(&(from, to), count)| stretches.get(&(to, from)) != Some(count))
            .min()
        {
            Some(((from, to), _)) => {
                Err(Error::new(format!("there is a gap or an overlap from {from} to {to}")))
            }
            None => Ok(()),
        }
    }
}

impl Tangram {
    fn drawing(&self) -> &Drawing {
        self.outline.as_ref().map_or_else(|| self.drawing.get(), |typed| &typed.drawing)
    }

    /// It may be asked of a valid instance only.
    pub(crate) fn shape(&self) -> &Outline {
        self.drawing().at(self.scale).as_ref().expect("a valid instance has an outline")
    }
}

impl Problem for Tangram {
    type Solution = Dissection;

    fn validate(&self) -> Result<()> {
        let given = self.drawing.given() + usize::from(self.outline.is_some());
        ensure!(given == 1, "tangram needs one of outline=, figure= and file=");
        match self.drawing().at(self.scale) {
            Ok(_) => Ok(()),
            Err(error) if self.outline.is_some() => Err(error.clone().at("outline")),
            Err(error) => Err(error.clone()),
        }
    }

    fn check(&self, dissection: &Dissection) -> Result<()> {
        dissection.fills(self.shape().edges())
    }
}

impl ConvexTangrams {
    /// The one instance.
    pub fn new() -> Self {
        Self
    }
}

impl Problem for ConvexTangrams {
    type Solution = Dissection;

    /// The pieces must fill their own convex hull.
    fn check(&self, dissection: &Dissection) -> Result<()> {
        let corners =
            dissection.polygons()?.into_iter().flat_map(|one| one.1).unique().collect_vec();
        let is_side = |&(a, b): &(Point, Point)| {
            a != b
                && corners.iter().all(|&c| match (b - a).cross(c - a).sign() {
                    0 => (c - a).dot(c - b) <= Number(0, 0),
                    side => side > 0,
                })
        };
        let hull = corners
            .iter()
            .copied()
            .cartesian_product(corners.iter().copied())
            .filter(is_side)
            .collect_vec();
        let area = hull.iter().fold(Number::default(), |sum, (from, to)| sum + from.cross(*to));
        ensure!(area == DOUBLE_AREA, "the figure is not convex");
        dissection.fills(hull.into_iter())
    }
}
