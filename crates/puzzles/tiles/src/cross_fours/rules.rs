//! What makes a Cross-Fours square right.

use alcuin_core::{Problem, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Sixteen tiles, one for each upper colour with each lower colour, are to make a square in which each
/// row, column and diagonal shows exactly so many colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CrossFours {
    pub(crate) colours: usize,
}

/// A solution of [`CrossFours`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layout {
    /// From the top. A tile is its upper colour, `a` to `d`, and its lower, `1` to `4`.
    pub rows: [[String; 4]; 4],
}

impl Layout {
    /// The layout with these rows.
    pub fn new(rows: [[String; 4]; 4]) -> Self {
        Self { rows }
    }
}

impl CrossFours {
    /// So many colours in each line, from 2 to 8.
    pub fn new(colours: usize) -> Self {
        Self { colours }
    }
}

impl Problem for CrossFours {
    type Solution = Layout;

    fn check(&self, Layout { rows }: &Layout) -> Result<()> {
        let mut tiles = 0_u16;
        for tile in rows.iter().flatten() {
            if let &[upper @ b'a'..=b'd', lower @ b'1'..=b'4'] = tile.as_bytes() {
                tiles |= 1 << (4 * (upper - b'a') + lower - b'1');
            }
        }
        ensure!(tiles == u16::MAX, "it is not each of the tiles a1 to d4, once");
        let straight =
            (0..4).flat_map(|k| [[0, 1, 2, 3].map(|at| [k, at]), [0, 1, 2, 3].map(|at| [at, k])]);
        for line in
            straight.chain([[0, 1, 2, 3].map(|at| [at, at]), [0, 1, 2, 3].map(|at| [at, 3 - at])])
        {
            let tiles = line.map(|[row, column]| &rows[row][column]);
            let shown = tiles
                .iter()
                .flat_map(|tile| tile.bytes())
                .fold(0_u128, |all, colour| all | 1 << colour)
                .count_ones();
            ensure!(
                shown as usize == self.colours,
                "the line {} shows {shown} colours",
                tiles.iter().join(" ")
            );
        }
        Ok(())
    }
}
