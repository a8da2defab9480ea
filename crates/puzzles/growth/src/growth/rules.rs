//! A periodic graph, and the instance that asks how it grows.

use alcuin_core::{BuiltInOrFile, Problem, Result, ensure};
use serde::{Deserialize, Serialize};

pub(crate) const MOST_DIMENSIONS: usize = 6;

/// Which copy of the unit cell.
pub(crate) type Shift = [i32; MOST_DIMENSIONS];

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    /// For each vertex of a cell: its neighbours, each with the shift to its cell.
    pub(crate) neighbours: Vec<Vec<(u32, Shift)>>,
    pub(crate) start: u32,
}

/// A built-in periodic graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Net {
    /// The square lattice.
    Square,
    /// The cubic lattice.
    Cubic,
    /// A knight's moves on an endless board.
    Knight,
    /// The bonds of diamond.
    Diamond,
}

/// The vertices within so many steps of one, in a periodic graph.
#[derive(Clone, Debug)]
pub struct Growth {
    pub(crate) graph: BuiltInOrFile<Graph>,
    pub(crate) radius: usize,
}

/// A [`Growth`] is only counted, so it has no solutions to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Unlisted {}

impl Growth {
    /// A built-in graph, to this radius.
    pub fn new(net: Net, radius: usize) -> Self {
        Self { graph: BuiltInOrFile::named(net), radius }
    }
}

impl Problem for Growth {
    type Solution = Unlisted;

    fn validate(&self) -> Result<()> {
        ensure!(self.graph.given() == 1, "growth needs either net= or file=");
        Ok(())
    }

    fn check(&self, solution: &Unlisted) -> Result<()> {
        match *solution {}
    }
}
