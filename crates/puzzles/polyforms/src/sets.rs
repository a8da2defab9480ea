//! The sets of pieces that have names. All are generated.

use alcuin_core::{Error, Result, ensure};
use itertools::Itertools;

use crate::grid::{Grid, Moves};
use crate::shape::Shape;

/// Each family's name, grid and greatest size.
const FAMILIES: [(&str, Grid, usize); 4] = [
    ("polyominoes", Grid::Square, 10),
    ("polycubes", Grid::Cube, 7),
    ("polyiamonds", Grid::Triangle, 12),
    ("polyhexes", Grid::Hexagon, 8),
];

const USUAL: [(&str, Grid, usize); 8] = [
    ("dominoes", Grid::Square, 2),
    ("trominoes", Grid::Square, 3),
    ("tetrominoes", Grid::Square, 4),
    ("pentominoes", Grid::Square, 5),
    ("hexominoes", Grid::Square, 6),
    ("soma", Grid::Cube, 0),
    ("hexiamonds", Grid::Triangle, 6),
    ("tetrahexes", Grid::Hexagon, 4),
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Set {
    pub(crate) grid: Grid,
    /// It is 0 for Soma.
    size: usize,
}

impl Set {
    pub(crate) fn named(name: &str) -> Result<Self> {
        let lower = name.trim().to_lowercase();
        let (family, size) = lower.rsplit_once('-').unwrap_or((&lower, ""));
        if let Some(&(_, grid, size)) = USUAL.iter().find(|usual| usual.0 == lower) {
            return Ok(Self { grid, size });
        }
        let Some(&(family, grid, most)) = FAMILIES.iter().find(|known| known.0 == family) else {
            let names = USUAL
                .iter()
                .map(|usual| usual.0.to_owned())
                .chain(FAMILIES.iter().map(|it| format!("{}-N", it.0)))
                .collect_vec();
            return Err(Error::unknown("set of pieces", name, names.iter().map(String::as_str)));
        };
        let size = size.parse().unwrap_or(0);
        ensure!((1..=most).contains(&size), "{family}-N needs an N from 1 to {most}");
        Ok(Self { grid, size })
    }

    /// Its pieces on a grid: its own, or the cubes for flat pieces of squares. Those are told apart as in the plane,
    /// where turning in space is turning over.
    pub(crate) fn shapes(self, grid: Grid, moves: Moves) -> Vec<Shape> {
        if self.size > 0 {
            let moves = if grid != self.grid && moves == Moves::Turn { Moves::Flip } else { moves };
            return Shape::all(self.grid, self.size, moves).into_iter().collect();
        }
        // Piet Hein's pieces are those of three or four cubes that are no boxes.
        let is_box = |shape: &Shape| {
            let extent = |axis: usize| shape.0.iter().map(|cell| cell[axis]).unique().count();
            (0..3).map(extent).product::<usize>() == shape.0.len()
        };
        (3..=4)
            .flat_map(|size| Shape::all(Grid::Cube, size, Moves::Turn))
            .filter(|shape| !is_box(shape))
            .collect()
    }
}
