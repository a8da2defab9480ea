//! What makes a grid right.

use alcuin_core::{Problem, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Twice as many points of a square grid as it has rows, with no three on a line of any slope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoThreeInLine {
    pub(crate) size: usize,
}

/// A solution of [`NoThreeInLine`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grid {
    /// Each `[x, y]`, from 0. Searches list them in ascending order.
    pub points: Vec<[usize; 2]>,
}

impl Grid {
    /// The grid with these points.
    pub fn new(points: impl IntoIterator<Item = [usize; 2]>) -> Self {
        Self { points: points.into_iter().sorted_unstable().collect() }
    }
}

impl NoThreeInLine {
    /// The problem on a grid with so many points a side.
    pub fn new(size: usize) -> Self {
        Self { size }
    }
}

impl Problem for NoThreeInLine {
    type Solution = Grid;

    fn check(&self, Grid { points }: &Grid) -> Result<()> {
        ensure!(
            points.len() == 2 * self.size,
            "there are {} points, not {}",
            points.len(),
            2 * self.size
        );
        for (index, point) in points.iter().enumerate() {
            ensure!(point.iter().all(|&k| k < self.size), "{point:?} is off the grid");
            ensure!(!points[..index].contains(point), "{point:?} is there twice");
        }
        for (a, b, c) in points.iter().tuple_combinations() {
            let [[x, y], [u, v]] = [b, c].map(|to| [0, 1].map(|k| to[k] as i64 - a[k] as i64));
            ensure!(x * v != y * u, "{a:?}, {b:?} and {c:?} are in line");
        }
        Ok(())
    }
}
