//! Sets of cells, apart from where they lie.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::grid::{Cell, Grid, Motion, Moves, add};

/// Its cells ascend, and it is shifted so that the first is at the origin or, of triangles, beside it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape(pub(crate) Vec<Cell>);

impl Shape {
    pub(crate) fn of(grid: Grid, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().sorted_unstable().collect_vec();
        let home =
            |&first: &Cell| (0..2).find_map(|column| grid.shift(first, grid.cell([0, column, 0])));
        let shift = cells.first().and_then(home).unwrap_or_default();
        Self(cells.into_iter().map(|cell| add(cell, shift)).collect())
    }

    pub(crate) fn moved(&self, grid: Grid, motion: Motion) -> Self {
        Self::of(grid, self.0.iter().map(|&cell| motion.apply(cell)))
    }

    /// The different ways in which it can lie.
    pub(crate) fn poses(&self, grid: Grid, motions: &[Motion]) -> BTreeSet<Self> {
        motions.iter().map(|&motion| self.moved(grid, motion)).collect()
    }

    pub(crate) fn is_connected(&self, grid: Grid) -> bool {
        let (mut unreached, mut reached): (BTreeSet<_>, _) =
            (self.0.iter().skip(1).copied().collect(), self.0[..1].to_vec());
        while let Some(cell) = reached.pop() {
            reached.extend(grid.neighbours(cell).into_iter().filter(|next| unreached.remove(next)));
        }
        unreached.is_empty()
    }

    /// One of each connected shape of so many cells that these moves tell apart, grown a cell at a time.
    pub(crate) fn all(grid: Grid, size: usize, moves: Moves) -> BTreeSet<Self> {
        let motions = grid.motions(moves);
        let least = |shape: Self| shape.poses(grid, &motions).pop_first();
        let single = (0..2).filter_map(|column| least(Self::of(grid, [grid.cell([0, column, 0])])));
        (1..size).fold(single.collect(), |smaller: BTreeSet<Self>, _| {
            let grown = smaller.iter().flat_map(|shape| {
                let rim = shape
                    .0
                    .iter()
                    .flat_map(|&cell| grid.neighbours(cell))
                    .filter(|cell| !shape.0.contains(cell));
                rim.map(|cell| Self::of(grid, shape.0.iter().copied().chain([cell])))
            });
            grown.unique().filter_map(least).collect()
        })
    }
}
