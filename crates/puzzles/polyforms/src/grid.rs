//! The four grids. Each is a set of points of a lattice, so that every motion is a linear map and a shift.
//!
//! A square or a cube is its row, column and layer. A hexagon has three coordinates that add up to 0. A
//! triangle has three odd ones, that add up to 1 if it points up, and to -1 if down.

use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

pub(crate) type Cell = [i32; 3];

/// A cell's row, column and layer in a drawing.
pub(crate) type Place = [i32; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Grid {
    Square,
    Cube,
    Triangle,
    Hexagon,
}

/// How a piece may be moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Moves {
    /// Only shifted.
    Slide,
    /// Turned too.
    Turn,
    /// Turned over too. In space, that is to be reflected.
    Flip,
}

/// A turn or a reflection: each coordinate of the image is one of the cell's, with a sign.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    axes: [usize; 3],
    signs: [i32; 3],
}

impl Motion {
    pub(crate) fn apply(self, cell: Cell) -> Cell {
        [0, 1, 2].map(|axis| self.signs[axis] * cell[self.axes[axis]])
    }
}

pub(crate) fn add(one: Cell, other: Cell) -> Cell {
    [0, 1, 2].map(|axis| one[axis] + other[axis])
}

impl Grid {
    pub(crate) fn usual_moves(self) -> Moves {
        if self == Self::Cube { Moves::Turn } else { Moves::Flip }
    }

    pub(crate) fn dimensions(self) -> usize {
        if self == Self::Cube { 3 } else { 2 }
    }

    /// The identity is first.
    pub(crate) fn motions(self, moves: Moves) -> Vec<Motion> {
        let all = iproduct!((0..3).permutations(3), [1, -1], [1, -1], [1, -1]);
        let all = all
            .map(|(axes, a, b, c)| Motion { axes: [axes[0], axes[1], axes[2]], signs: [a, b, c] });
        let is_allowed = |&Motion { axes, signs }: &Motion| {
            let parity = if (axes[0] + 1) % 3 == axes[1] { 1 } else { -1 };
            let (keeps_grid, sense) = match self {
                Self::Square => (axes[2] == 2 && signs[2] == 1, parity * signs[0] * signs[1]),
                Self::Cube => (true, parity * signs[0] * signs[1] * signs[2]),
                Self::Triangle | Self::Hexagon => (signs.iter().all_equal(), parity),
            };
            keeps_grid && (sense == 1 || moves == Moves::Flip)
        };
        all.filter(is_allowed).take(if moves == Moves::Slide { 1 } else { usize::MAX }).collect()
    }

    /// The cells that share a side, or a face, with one.
    pub(crate) fn neighbours(self, cell: Cell) -> Vec<Cell> {
        let step = |axis: usize, by: i32| {
            [0, 1, 2].map(|other| cell[other] + if other == axis { by } else { 0 })
        };
        match self {
            Self::Square => iproduct!(0..2, [1, -1]).map(|(axis, by)| step(axis, by)).collect(),
            Self::Cube => iproduct!(0..3, [1, -1]).map(|(axis, by)| step(axis, by)).collect(),
            Self::Triangle => {
                (0..3).map(|axis| step(axis, -2 * cell.iter().sum::<i32>())).collect()
            }
            Self::Hexagon => [[0, 1, -1], [1, 0, -1], [1, -1, 0]]
                .into_iter()
                .flat_map(|by| [by, by.map(|it: i32| -it)])
                .map(|by| add(cell, by))
                .collect(),
        }
    }

    /// The shift that takes one cell to another, unless they are triangles that point different ways.
    pub(crate) fn shift(self, from: Cell, to: Cell) -> Option<Cell> {
        let shift = add(to, from.map(|it| -it));
        (self != Self::Triangle || shift.iter().sum::<i32>() == 0).then_some(shift)
    }

    /// A triangle points up where its row and column add up to an even number. Hexagons are only at such places.
    pub(crate) fn cell(self, [row, column, layer]: Place) -> Cell {
        let (along, is_odd) = ((column - row).div_euclid(2), (column - row).rem_euclid(2));
        match self {
            Self::Square | Self::Cube => [row, column, layer],
            Self::Hexagon => [row, along, -row - along],
            Self::Triangle => [1 - 2 * row, 2 * (row + along) + 1, -2 * (along + is_odd) - 1],
        }
    }

    pub(crate) fn place(self, cell: Cell) -> Place {
        match self {
            Self::Square | Self::Cube => cell,
            Self::Hexagon => [cell[0], 2 * cell[1] + cell[0], 0],
            Self::Triangle => [(1 - cell[0]) / 2, (cell[1] - cell[2]) / 2 - 1, 0],
        }
    }

    /// A cell's corners in a picture, in order. A cube is drawn as a square.
    pub(crate) fn corners(self, [row, column, _]: Place) -> Vec<[f64; 2]> {
        const HEIGHT: f64 = 0.866_025_403_784_438_6;
        let (y, x) = (f64::from(row), f64::from(column));
        let (unit, offsets): (_, &[[f64; 2]]) = match self {
            Self::Square | Self::Cube => {
                ([1.0, 1.0], &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])
            }
            Self::Triangle if (row + column) % 2 == 0 => {
                ([0.5, HEIGHT], &[[0.0, 0.0], [1.0, 1.0], [-1.0, 1.0]])
            }
            Self::Triangle => ([0.5, HEIGHT], &[[-1.0, 0.0], [1.0, 0.0], [0.0, 1.0]]),
            Self::Hexagon => {
                const THIRD: f64 = 1.0 / 3.0;
                (
                    [0.5, HEIGHT],
                    &[
                        [0.0, -2.0 * THIRD],
                        [1.0, -THIRD],
                        [1.0, THIRD],
                        [0.0, 2.0 * THIRD],
                        [-1.0, THIRD],
                        [-1.0, -THIRD],
                    ],
                )
            }
        };
        offsets
            .iter()
            .map(|[across, down]| [(x + across) * unit[0], (y + down) * unit[1]])
            .collect()
    }
}
