//! What makes regular polygons fit round a point.

use alcuin_core::{Problem, Result, ensure};
use serde::{Deserialize, Serialize};

/// The ways in which regular polygons fill the angle round a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VertexFigures;

/// A solution of [`VertexFigures`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct VertexFigure {
    /// Their numbers of sides, in order round the point, from where and which way they read least.
    pub polygons: Vec<u8>,
}

impl VertexFigures {
    /// The one instance.
    pub fn new() -> Self {
        Self
    }
}

impl VertexFigure {
    /// The figure of these polygons.
    pub fn new(polygons: impl IntoIterator<Item = u8>) -> Self {
        Self { polygons: polygons.into_iter().collect() }
    }
}

impl Problem for VertexFigures {
    type Solution = VertexFigure;

    fn check(&self, VertexFigure { polygons }: &VertexFigure) -> Result<()> {
        ensure!(
            polygons.len() <= 6 && polygons.iter().all(|&sides| sides >= 3),
            "these are not up to 6 polygons"
        );
        let common: u64 = polygons.iter().map(|&sides| u64::from(sides)).product();
        let half_turns: u64 =
            polygons.iter().map(|&sides| common - 2 * common / u64::from(sides)).sum();
        ensure!(half_turns == 2 * common, "the angles do not add up to 360°");
        for start in 0..polygons.len() {
            let turned = polygons[start..].iter().chain(&polygons[..start]);
            ensure!(
                turned.clone().ge(polygons) && turned.rev().ge(polygons),
                "it reads less from elsewhere"
            );
        }
        Ok(())
    }
}
