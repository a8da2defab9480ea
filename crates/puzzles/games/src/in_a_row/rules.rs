//! What makes a game complete, and who has won it.

use alcuin_core::{Error, Problem, Result, ensure};
use serde::{Deserialize, Serialize};

/// Two players place in turn, `x` first, until one has a run in a line or the board is full.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InARow {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) run: usize,
    pub(crate) position: Option<String>,
}

/// A solution of [`InARow`]: the moves from its position to the end of play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Game {
    /// Each a row and a column, from 1 at the top left.
    pub moves: Vec<[usize; 2]>,
}

impl Game {
    /// The game of these moves.
    pub fn new(moves: impl IntoIterator<Item = [usize; 2]>) -> Self {
        Self { moves: moves.into_iter().collect() }
    }
}

/// In reading order: the player who has each cell, 0 for `x` and 1 for `o`.
pub(crate) type Cells = Vec<Option<usize>>;

pub(crate) fn mover(cells: &Cells) -> usize {
    cells.iter().flatten().count() % 2
}

impl InARow {
    /// The empty board of up to 64 cells, on which so many in a line win.
    pub fn new(rows: usize, columns: usize, run: usize) -> Self {
        Self { rows, columns, run, position: None }
    }

    /// Starts from a position: rows of `x`, `o` and `.`, with `/` between them.
    #[must_use]
    pub fn position(self, position: impl Into<String>) -> Self {
        Self { position: Some(position.into()), ..self }
    }

    pub(crate) fn start(&self) -> Result<Cells> {
        let text = self.position.as_deref().unwrap_or("").replace(char::is_whitespace, "");
        if text.is_empty() {
            return Ok(vec![None; self.rows * self.columns]);
        }
        let cell = |sign: char| match sign.to_ascii_lowercase() {
            'x' => Ok(Some(0)),
            'o' => Ok(Some(1)),
            '.' | '-' | '_' => Ok(None),
            _ => Err(Error::new(format!("{sign:?} is not x, o or ."))),
        };
        let cells =
            text.chars().filter(|&sign| sign != '/').map(cell).collect::<Result<Cells>>()?;
        let is_ruled =
            !text.contains('/') || text.split_terminator('/').all(|row| row.len() == self.columns);
        ensure!(
            is_ruled && cells.len() == self.rows * self.columns,
            "it is not {} rows of {} cells",
            self.rows,
            self.columns
        );
        let [x, o] =
            [0, 1].map(|player| cells.iter().filter(|&&cell| cell == Some(player)).count());
        ensure!(x == o || x == o + 1, "x moves first, so it cannot have {x} against {o}");
        let could_be_last = |cell| {
            let mut before = cells.clone();
            before[cell] = None;
            cells[cell] == Some(1 - mover(&cells)) && self.winner(&before).is_none()
        };
        ensure!(
            self.winner(&cells).is_none() || (0..cells.len()).any(could_be_last),
            "play went on after a win"
        );
        Ok(cells)
    }

    fn winner(&self, cells: &Cells) -> Option<usize> {
        (0..cells.len()).find_map(|first| {
            let at = |step: usize, [down, across]: [isize; 2]| {
                let row = (first / self.columns).checked_add_signed(down * step as isize)?;
                let column = (first % self.columns).checked_add_signed(across * step as isize)?;
                if column < self.columns { *cells.get(row * self.columns + column)? } else { None }
            };
            let is_run = |way| (0..self.run).all(|step| at(step, way) == cells[first]);
            let player = cells[first]?;
            [[0, 1], [1, 0], [1, 1], [1, -1]].into_iter().any(is_run).then_some(player)
        })
    }

    /// The last position of a complete game.
    pub(crate) fn replay(&self, game: &Game) -> Result<Cells> {
        let mut cells = self.start()?;
        for (number, &[row, column]) in (1..).zip(&game.moves) {
            ensure!(self.winner(&cells).is_none(), "move {number} comes after a win");
            let is_on_board =
                (1..=self.rows).contains(&row) && (1..=self.columns).contains(&column);
            ensure!(is_on_board, "move {number} is off the board");
            let (cell, player) = ((row - 1) * self.columns + column - 1, mover(&cells));
            ensure!(
                cells[cell].replace(player).is_none(),
                "move {number} is to a cell that is taken"
            );
        }
        ensure!(self.winner(&cells).is_some() || !cells.contains(&None), "the game is not over");
        Ok(cells)
    }

    /// How a checked game ends for the player who moves first in it.
    pub(crate) fn outcome(&self, game: &Game) -> &'static str {
        let first = self.start().map_or(0, |cells| mover(&cells));
        match self.replay(game).ok().and_then(|cells| self.winner(&cells)) {
            None => "draw",
            Some(winner) if winner == first => "win",
            Some(_) => "loss",
        }
    }
}

impl Problem for InARow {
    type Solution = Game;

    fn validate(&self) -> Result<()> {
        ensure!(self.rows * self.columns <= 64, "rows × columns is over the limit of 64 cells");
        self.start().map(drop).map_err(|error| error.at("position"))
    }

    fn check(&self, game: &Game) -> Result<()> {
        self.replay(game).map(drop)
    }
}
