//! From a way to evaluate positions to the best moves and a line of best play.

use alcuin_bits::ones;
use alcuin_core::{Evidence, Fact, Job, Result};

use super::board::{Board, Position, after};
use super::rules::InARow;

/// For the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Value {
    Loss,
    Draw,
    Win,
}

impl Value {
    pub(super) fn for_the_other(self) -> Self {
        [Self::Win, Self::Draw, Self::Loss][self as usize]
    }
}

pub(super) trait Evaluator {
    /// Whether the player to move can do at least so well.
    fn reaches(&mut self, position: Position, value: Value, job: &mut Job<InARow>) -> Result<bool>;

    /// The cells that may be played, with the likeliest first.
    fn candidates(&self, board: &Board, position: Position) -> Vec<usize> {
        ones(board.choices(position)).collect()
    }

    /// Whether a move keeps the value of its position.
    fn keeps(
        &mut self,
        position: Position,
        cell: usize,
        value: Value,
        job: &mut Job<InARow>,
    ) -> Result<bool> {
        let reply = match value {
            Value::Loss => return Ok(true),
            Value::Draw => Value::Win,
            Value::Win => Value::Draw,
        };
        self.reaches(after(position, cell), reply, job).map(|reaches| !reaches)
    }
}

pub(super) fn solve(
    board: &Board,
    evaluator: &mut impl Evaluator,
    job: &mut Job<InARow>,
) -> Result<()> {
    let value = match evaluator.reaches(board.start, Value::Win, job)? {
        true => Value::Win,
        false if evaluator.reaches(board.start, Value::Draw, job)? => Value::Draw,
        false => Value::Loss,
    };
    let (mut position, mut line, mut current) = (board.start, Vec::new(), value);
    'play: loop {
        // Any move will do for the loser, but it is more natural to block than to look on.
        let wins = |stones: u64, cell: usize| board.is_won([0, stones | 1 << cell]);
        let mut candidates = evaluator.candidates(board, position);
        candidates.sort_by_key(|&cell| position.map(|stones| !wins(stones, cell)));
        for cell in candidates {
            if evaluator.keeps(position, cell, current, job)? {
                line.push(cell);
                (position, current) = (after(position, cell), current.for_the_other());
                continue 'play;
            }
        }
        break;
    }
    job.best_play(board.game(&line), Evidence::Search)?;
    let mut best = Vec::new();
    for cell in ones(board.choices(board.start)) {
        if evaluator.keeps(board.start, cell, value, job)? {
            let [row, column] = board.name(cell);
            best.push(format!("{row}:{column}"));
        }
    }
    job.fact("best_moves", Fact::list(best));
    Ok(())
}
