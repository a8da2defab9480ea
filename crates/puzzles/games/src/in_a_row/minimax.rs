//! The strategy `minimax`: every position is visited once, with no pruning.

use alcuin_bits::ones;
use alcuin_core::{Evidence, Fact, Job, Question, Result, Walk};
use alcuin_symmetry::burnside;
use foldhash::HashMap;

use super::best_play::{self, Evaluator, Value};
use super::board::{Board, Cells, Position, Symmetry, after};
use super::rules::{Game, InARow};

/// Limits are checked each time that so many positions have been stored.
const STRIDE: usize = 1 << 12;

/// What lies below a position.
#[derive(Clone, Copy)]
struct Analysis {
    /// The complete games that end in each [`Value`]. No table that fits in memory overflows these.
    games: [u128; 3],
    value: Value,
}

struct Minimax<'a> {
    board: &'a Board,
    /// The cells on which play is allowed.
    allowed: Cells,
    known: HashMap<Position, Analysis>,
}

pub(super) fn answer(game: &InARow, job: &mut Job<InARow>) -> Result<()> {
    let board = &Board::new(game)?;
    match job.question() {
        Question::Solve => best_play::solve(board, &mut Minimax::new(board, board.all), job),
        Question::Count => count(board, job),
        _ => job.search(|walk| list(board, walk, board.start, &mut Vec::new())),
    }
}

/// By Burnside's lemma, the classes are the average number of games that a symmetry keeps: those in
/// which every move is to a cell that it keeps.
fn count(board: &Board, job: &mut Job<InARow>) -> Result<()> {
    let kept = |symmetry: &Symmetry| {
        ones(board.all).map(|cell| 1 << cell).filter(|&bit| symmetry.of([bit, 0])[0] == bit).sum()
    };
    let symmetries = board.stabiliser().take(if job.up_to().is_empty() { 1 } else { usize::MAX });
    let mut fixed = Vec::new();
    for allowed in symmetries.map(kept) {
        fixed.push(Minimax::new(board, allowed).analyse(board.start, job)?.games);
    }
    if !job.up_to().is_empty() {
        job.labelled(fixed[0].iter().sum::<u128>());
    }
    let [losses, draws, wins] =
        [0, 1, 2].map(|value| burnside(fixed.iter().map(|games| (games[value], 1))));
    let is_first = board.start[0].count_ones() == board.start[1].count_ones();
    job.fact(
        "outcomes",
        Fact::list(if is_first { [wins, losses, draws] } else { [losses, wins, draws] }),
    );
    job.count(wins + losses + draws, Evidence::Search);
    Ok(())
}

fn list(board: &Board, walk: &mut Walk<Game>, position: Position, moves: &mut Vec<usize>) {
    let choices = board.choices(position);
    if choices == 0 {
        walk.found(|| board.game(moves));
    }
    for cell in ones(choices) {
        moves.push(cell);
        walk.child(|walk| list(board, walk, after(position, cell), moves));
        moves.pop();
    }
}

impl<'a> Minimax<'a> {
    fn new(board: &'a Board, allowed: Cells) -> Self {
        Self { board, allowed, known: HashMap::default() }
    }

    fn analyse(&mut self, position: Position, job: &mut Job<InARow>) -> Result<Analysis> {
        let board = self.board;
        let key = if self.allowed == board.all { board.leader(position) } else { position };
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let (choices, mut analysis) =
            (board.choices(position), Analysis { games: [0; 3], value: Value::Loss });
        if choices == 0 {
            analysis.value = if board.is_won(position) { Value::Loss } else { Value::Draw };
            analysis.games[analysis.value as usize] = 1;
        }
        for cell in ones(choices & self.allowed) {
            let Analysis { games, value } = self.analyse(after(position, cell), job)?;
            analysis.games = [0, 1, 2].map(|value| analysis.games[value] + games[2 - value]);
            analysis.value = analysis.value.max(value.for_the_other());
        }
        if self.known.len().is_multiple_of(STRIDE) {
            let is_full = self.known.len() + STRIDE > self.known.capacity();
            let doubled = 5 * self.known.capacity() / 2 * size_of::<(Position, Analysis)>();
            job.reserve(if is_full { doubled as u64 } else { 0 }, 0)?;
            job.add_steps(STRIDE.min(self.known.len()) as u64);
        }
        self.known.insert(key, analysis);
        Ok(analysis)
    }
}

impl Evaluator for Minimax<'_> {
    fn reaches(&mut self, position: Position, value: Value, job: &mut Job<InARow>) -> Result<bool> {
        Ok(self.analyse(position, job)?.value >= value)
    }
}
