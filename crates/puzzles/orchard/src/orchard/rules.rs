//! What makes a planting right.

use alcuin_core::{Objective, Problem, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::census::Plane;

pub(crate) const MOST_TREES: usize = 200;

/// Trees in the real plane, with the most lines through exactly so many of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orchard {
    pub(crate) trees: usize,
    pub(crate) per_row: usize,
    pub(crate) at_least: Option<usize>,
}

/// A solution of an [`Orchard`], in the real number field Q(`root`).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Planting {
    /// An irreducible polynomial, low degree first. It is `[0, 1]` for the rationals.
    pub field: Vec<i128>,
    /// Near the real root that is meant.
    pub root: f64,
    /// Each coordinate is a list of rationals, such as `-3/2`: the coefficients of the root's powers.
    pub points: Vec<[Vec<String>; 2]>,
    /// Every row, by the points' places from 0.
    pub rows: Vec<Vec<usize>>,
}

impl Planting {
    /// The planting with these fields.
    pub fn new(
        field: Vec<i128>,
        root: f64,
        points: Vec<[Vec<String>; 2]>,
        rows: Vec<Vec<usize>>,
    ) -> Self {
        Self { field, root, points, rows }
    }

    pub(crate) fn plane(&self) -> Result<Plane> {
        Plane::new(&self.field, self.root, &self.points)
    }
}

impl Orchard {
    /// So many trees, in the most rows of three.
    pub fn new(trees: usize) -> Self {
        Self { trees, per_row: 3, at_least: None }
    }

    /// The trees in a row.
    #[must_use]
    pub fn per_row(self, per_row: usize) -> Self {
        Self { per_row, ..self }
    }

    /// Asks for any planting with so many rows, and not for the best.
    #[must_use]
    pub fn at_least(self, rows: usize) -> Self {
        Self { at_least: Some(rows), ..self }
    }
}

impl Problem for Orchard {
    type Solution = Planting;

    fn check(&self, planting: &Planting) -> Result<()> {
        let (trees, listed) = (planting.points.len(), planting.rows.len());
        ensure!(trees == self.trees, "there are {trees} trees, not {}", self.trees);
        let mut rows = planting.plane()?.lines()?;
        rows.retain(|line| line.len() == self.per_row);
        let claimed =
            planting.rows.iter().map(|row| row.iter().copied().sorted_unstable().collect_vec());
        for row in claimed.clone() {
            ensure!(
                rows.binary_search(&row).is_ok(),
                "the trees {row:?} are no row of exactly {}",
                self.per_row
            );
        }
        ensure!(claimed.into_iter().all_unique(), "a row is listed twice");
        ensure!(listed == rows.len(), "there are {} rows, but {listed} are listed", rows.len());
        ensure!(listed >= self.at_least.unwrap_or(0), "there are only {listed} rows");
        Ok(())
    }

    fn objective(&self) -> Option<Objective> {
        self.at_least.is_none().then_some(Objective::Greatest)
    }

    fn value(&self, planting: &Planting) -> Option<i64> {
        Some(planting.rows.len() as i64)
    }
}
