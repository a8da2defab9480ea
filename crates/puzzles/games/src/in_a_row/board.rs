//! The board in bits, with its lines and its symmetries.

use alcuin_core::Result;
use alcuin_symmetry::{BitPermutation, Motion};
use itertools::{Itertools, iproduct};

use super::rules::{Game, InARow};

/// A bit for each cell, in reading order.
pub(super) type Cells = u64;

/// The stones of the player to move, and those of the other.
pub(super) type Position = [Cells; 2];

pub(super) struct Board {
    columns: usize,
    pub(super) all: Cells,
    pub(super) lines: Vec<Cells>,
    pub(super) start: Position,
    /// The identity is first.
    pub(super) symmetries: Vec<Symmetry>,
}

/// Where the cells go.
pub(super) struct Symmetry(BitPermutation<Cells>);

impl Symmetry {
    pub(super) fn of(&self, [own, other]: Position) -> Position {
        [self.0.apply(own), self.0.apply(other)]
    }
}

pub(super) fn after([own, other]: Position, cell: usize) -> Position {
    [other, own | 1 << cell]
}

impl Board {
    pub(super) fn new(game: &InARow) -> Result<Self> {
        let InARow { rows, columns, run, .. } = *game;
        let bit = |[row, column]: [usize; 2]| 1 << (row * columns + column);
        let lines = iproduct!(0..rows, 0..columns, [[0, 1], [1, 0], [1, 1], [1, -1]]);
        let lines = lines.filter_map(|(row, column, [down, across]): (_, _, [isize; 2])| {
            let cell = |step: isize| {
                let row = row.checked_add_signed(down * step).filter(|&row| row < rows)?;
                Some(bit([
                    row,
                    column.checked_add_signed(across * step).filter(|&at| at < columns)?,
                ]))
            };
            (0..run as isize).map(cell).sum::<Option<Cells>>()
        });
        let symmetry = |motion: Motion| {
            let images =
                (0..rows * columns).map(|cell| motion.cell([cell / columns, cell % columns]));
            Symmetry(BitPermutation::new(images.map(|[row, column]| row * columns + column)))
        };
        let cells = game.start()?;
        let stones = |player| {
            cells.iter().positions(|&cell| cell == Some(player)).map(|cell| 1 << cell).sum()
        };
        let mover = super::rules::mover(&cells);
        Ok(Self {
            columns,
            all: Cells::MAX >> (64 - rows * columns),
            lines: lines.unique().collect(),
            start: [stones(mover), stones(1 - mover)],
            symmetries: Motion::all(rows, columns).map(symmetry).collect(),
        })
    }

    /// Whether the last move has won.
    pub(super) fn is_won(&self, [_, last]: Position) -> bool {
        self.lines.iter().any(|line| line & !last == 0)
    }

    /// The cells that may be played. There are none once the game is over.
    pub(super) fn choices(&self, position: Position) -> Cells {
        if self.is_won(position) { 0 } else { self.all & !(position[0] | position[1]) }
    }

    pub(super) fn images(&self, position: Position) -> impl Iterator<Item = Position> + Clone {
        self.symmetries.iter().map(move |symmetry| symmetry.of(position))
    }

    /// The least of a position's images.
    #[inline]
    pub(super) fn leader(&self, position: Position) -> Position {
        // As one number, two positions compare without a branch.
        let number = |[own, other]: Position| u128::from(own) << 64 | u128::from(other);
        let images = self.symmetries[1..].iter().map(|symmetry| number(symmetry.of(position)));
        let least = images.fold(number(position), u128::min);
        [(least >> 64) as Cells, least as Cells]
    }

    /// The symmetries that keep the start.
    pub(super) fn stabiliser(&self) -> impl Iterator<Item = &Symmetry> {
        self.symmetries.iter().filter(|symmetry| symmetry.of(self.start) == self.start)
    }

    /// A cell's row and column, from 1.
    pub(super) fn name(&self, cell: usize) -> [usize; 2] {
        [cell / self.columns + 1, cell % self.columns + 1]
    }

    pub(super) fn game(&self, cells: &[usize]) -> Game {
        Game::new(cells.iter().map(|&cell| self.name(cell)))
    }

    /// The size of a checked game's class, if it is the first of it.
    pub(super) fn class_size(&self, game: &Game) -> Option<usize> {
        let moves = game
            .moves
            .iter()
            .map(|[row, column]| 1 << ((row - 1) * self.columns + column - 1))
            .collect_vec();
        let images =
            self.stabiliser().map(|to| moves.iter().map(|&cell| to.of([cell, 0])[0]).collect_vec());
        let images = images.sorted_unstable().dedup().collect_vec();
        (images[0] == moves).then_some(images.len())
    }
}
