//! An instance of `sliding`, and the tray that it stands for.

use std::borrow::Cow;

use alcuin_core::{Error, Result, ensure, quote};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub(super) const MOST_CELLS: usize = 256;

/// The letter of each direction, and what it adds to a row and a column.
pub(super) const DIRECTIONS: [(char, [i32; 2]); 4] =
    [('U', [-1, 0]), ('L', [0, -1]), ('R', [0, 1]), ('D', [1, 0])];

/// Pieces that slide in a tray.
#[derive(Clone, Debug, Default)]
pub struct Sliding {
    pub(super) file: Option<Tray>,
    pub(super) tiles: Option<String>,
    pub(super) metric: Metric,
}

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Metric {
    /// A piece goes one cell.
    #[default]
    Steps,
    /// A piece goes any distance, round corners too.
    Moves,
}

/// Cells are numbered row by row.
#[derive(Clone, Debug)]
pub(super) struct Tray {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) is_wall: Vec<bool>,
    pub(super) pieces: Vec<Piece>,
}

/// Its place is that of its first cell, its *anchor*.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub(super) name: String,
    /// The row and the column of each cell, from the anchor.
    pub(super) shape: Vec<[i32; 2]>,
    /// Whether it may go up and down, and whether left and right.
    pub(super) axes: [bool; 2],
    pub(super) start: usize,
    pub(super) goal: Option<usize>,
}

impl Tray {
    pub(super) fn cells(&self) -> usize {
        self.is_wall.len()
    }

    /// The cell that lies so far from another, unless that is a wall or outside.
    pub(super) fn beside(&self, cell: usize, [down, right]: [i32; 2]) -> Option<usize> {
        let row = (cell / self.columns).checked_add_signed(down as isize)?;
        let column = (cell % self.columns).checked_add_signed(right as isize)?;
        let cell = row * self.columns + column;
        (row < self.rows && column < self.columns && !self.is_wall[cell]).then_some(cell)
    }

    /// The cells of a piece with this anchor, if the tray has them.
    pub(super) fn covered(&self, piece: &Piece, anchor: usize) -> Option<Vec<usize>> {
        piece.shape.iter().map(|&offset| self.beside(anchor, offset)).collect()
    }

    /// The anchor of a piece after one step in an empty tray, if it can take that.
    pub(super) fn stepped(&self, piece: &Piece, anchor: usize, by: [i32; 2]) -> Option<usize> {
        let to = self.beside(anchor, by).filter(|_| piece.axes[usize::from(by[0] == 0)])?;
        self.covered(piece, to).map(|_| to)
    }

    pub(super) fn start(&self) -> Vec<usize> {
        self.pieces.iter().map(|piece| piece.start).collect()
    }

    /// The number of the piece on each cell.
    pub(super) fn owners(&self, anchors: &[usize]) -> Vec<Option<usize>> {
        let mut owners = vec![None; self.cells()];
        for (number, (piece, &anchor)) in self.pieces.iter().zip(anchors).enumerate() {
            self.covered(piece, anchor)
                .into_iter()
                .flatten()
                .for_each(|at| owners[at] = Some(number));
        }
        owners
    }

    /// Each row, as a file draws it.
    pub(super) fn spelling(&self, anchors: &[usize]) -> Vec<String> {
        let width = self.pieces.iter().map(|piece| piece.name.chars().count()).max().unwrap_or(1);
        let cells = self.owners(anchors).into_iter().zip(&self.is_wall).map(|(owner, &is_wall)| {
            let bare = if is_wall { "#" } else { "." };
            format!("{:>width$}", owner.map_or(bare, |number| &self.pieces[number].name))
        });
        cells.collect_vec().chunks(self.columns).map(|row| row.join(" ")).collect()
    }

    fn of_tiles(text: &str) -> Result<Self> {
        let rows = text.split(['/', ';', '\n']).filter(|row| !row.trim().is_empty());
        let words = |row| str::split(row, [',', ' ', '\t', '\r']).filter(|word| !word.is_empty());
        let rows = rows.map(|row| words(row).collect_vec()).collect_vec();
        let (columns, words) = (rows.first().map_or(0, Vec::len), rows.concat());
        let cells = words.len();
        ensure!(cells > 1, "write the rows as in 8,6,7/2,5,4/3,0,1");
        ensure!(cells <= MOST_CELLS, "there can be at most {MOST_CELLS} cells");
        if let Some(row) = rows.iter().position(|row| row.len() != columns) {
            let (number, length) = (row + 1, rows[row].len());
            return Err(Error::new(format!(
                "row {number} has {length} cells, and row 1 has {columns}"
            )));
        }
        let mut starts = vec![None; cells];
        for (cell, word) in words.into_iter().enumerate() {
            let Some(start) = word.parse().ok().and_then(|tile: usize| starts.get_mut(tile)) else {
                let (word, last) = (quote(word), cells - 1);
                return Err(Error::new(format!("{word} is not 0 or a tile from 1 to {last}")));
            };
            ensure!(start.replace(cell).is_none(), "{word} is there twice");
        }
        let piece = |(tile, start): (usize, usize)| Piece {
            name: tile.to_string(),
            shape: vec![[0, 0]],
            axes: [true; 2],
            start,
            goal: Some(tile - 1),
        };
        let pieces = starts.into_iter().flatten().enumerate().skip(1).map(piece).collect();
        Ok(Self { rows: rows.len(), columns, is_wall: vec![false; cells], pieces })
    }
}

impl Sliding {
    /// The 15-puzzle of any size, by its rows with 0 for the blank, as in `8,6,7/2,5,4/3,0,1`.
    pub fn tiles(rows: impl Into<String>) -> Self {
        Self { tiles: Some(rows.into()), ..Self::default() }
    }

    /// What is to be least.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    pub(super) fn tray(&self) -> Result<Cow<'_, Tray>> {
        match (&self.file, &self.tiles) {
            (Some(tray), None) => Ok(Cow::Borrowed(tray)),
            (None, Some(text)) => Tray::of_tiles(text).map(Cow::Owned).map_err(|e| e.at("tiles")),
            _ => Err(Error::new("give just one of file= and tiles=")),
        }
    }
}
