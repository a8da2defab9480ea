//! Whole lines at whole offsets, and the squares that they make.

use alcuin_core::{Problem, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// An instance of `square-spectrum`.
#[derive(Clone, Debug)]
pub struct SquareSpectrum {
    pub(super) across: u32,
    pub(super) down: u32,
    pub(super) span: u32,
}

impl SquareSpectrum {
    /// So many lines across and down, at offsets from 0 to `span`.
    pub fn new(across: u32, down: u32, span: u32) -> Self {
        Self { across, down, span }
    }
}

/// One way to space the lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spacing {
    /// The squares that the lines make.
    pub squares: u64,
    /// The offsets of the lines that run across, ascending from 0.
    pub across: Vec<u32>,
    /// Those of the lines that run down.
    pub down: Vec<u32>,
}

impl Spacing {
    /// Lines at these offsets, which are claimed to make so many squares.
    pub fn new(squares: u64, across: Vec<u32>, down: Vec<u32>) -> Self {
        Self { squares, across, down }
    }
}

impl Problem for SquareSpectrum {
    type Solution = Spacing;

    fn check(&self, spacing: &Spacing) -> Result<()> {
        let Spacing { squares, across, down } = spacing;
        for (way, offsets, wanted) in [("across", across, self.across), ("down", down, self.down)] {
            let lines = offsets.len();
            ensure!(lines == wanted as usize, "there are {lines} lines {way}, not {wanted}");
            ensure!(offsets.first() == Some(&0), "the lines {way} do not start at 0");
            ensure!(
                offsets.is_sorted_by(|a, b| a < b),
                "the lines {way} are not in ascending order"
            );
            ensure!(offsets.last() <= Some(&self.span), "the lines {way} pass the span");
        }
        // A square is a pair of lines each way, both at one distance.
        let distances = |offsets: &[u32]| {
            offsets
                .iter()
                .tuple_combinations()
                .map(|(low, high)| high - low)
                .sorted_unstable()
                .collect_vec()
        };
        let widths = distances(down);
        let alike = |heights: &[u32]| {
            let start = widths.partition_point(|&width| width < heights[0]);
            heights.len() * (widths.partition_point(|&width| width <= heights[0]) - start)
        };
        let made = distances(across).chunk_by(u32::eq).map(alike).sum::<usize>() as u64;
        ensure!(made == *squares, "the lines make {made} squares, not {squares}");
        Ok(())
    }
}
