//! The positions that play can reach, as a state space.

use alcuin_bits::ones;
use alcuin_core::{BigUint, Job, Result};
use alcuin_graph::{Method, StateSpace};
use itertools::Itertools;

use super::board::{Board, Position, after};
use super::rules::InARow;

pub(super) struct Positions {
    board: Board,
    columns: usize,
    /// Whether a state stands for all its images.
    in_classes: bool,
}

impl Positions {
    pub(super) fn new(game: &InARow, in_classes: bool) -> Result<Self> {
        Ok(Self { board: Board::new(game)?, columns: game.columns, in_classes })
    }

    fn state(&self, position: Position) -> Position {
        if self.in_classes { self.board.leader(position) } else { position }
    }

    /// Whether an image of a position that can be reached can be reached too. It must hold the start,
    /// and if it is won, some stone placed since must lie in every winning line.
    fn is_reached(&self, image: Position) -> bool {
        let stones = |position: Position| (position[0] | position[1]).count_ones();
        let (board, [own, other]) = (&self.board, self.board.start);
        let start = if (stones(image) - stones(board.start)).is_multiple_of(2) {
            [own, other]
        } else {
            [other, own]
        };
        let winning = board.lines.iter().filter(|&&line| line & image[1] == line);
        let holds_start = start[0] & !image[0] == 0 && start[1] & !image[1] == 0;
        image == board.start
            || holds_start
                && !board.is_won(board.start)
                && winning.fold(image[1] & !start[1], |last, line| last & line) != 0
    }
}

pub(super) fn explore(method: Method, game: &InARow, job: &mut Job<InARow>) -> Result<()> {
    let positions = Positions::new(game, method != Method::Petgraph || !job.up_to().is_empty())?;
    method.answer(&positions, job, |cells| positions.board.game(cells))
}

impl StateSpace for Positions {
    type State = Position;
    type Move = usize;

    fn start(&self) -> Position {
        self.state(self.board.start)
    }

    fn is_goal(&self, &position: &Position) -> bool {
        self.board.choices(position) == 0
    }

    fn moves(&self, &position: &Position, mut each: impl FnMut(usize, Position)) {
        ones(self.board.choices(position))
            .for_each(|cell| each(cell, self.state(after(position, cell))));
    }

    fn label(&self, &[own, other]: &Position) -> String {
        let [x, o] =
            if own.count_ones() == other.count_ones() { [own, other] } else { [other, own] };
        let signs = ones(self.board.all)
            .map(|cell| ['.', 'x', 'o'][((x >> cell & 1) + 2 * (o >> cell & 1)) as usize]);
        signs.collect_vec().chunks(self.columns).map(String::from_iter).join("/")
    }

    fn members(&self, &position: &Position) -> Option<BigUint> {
        let images = || self.board.images(position).sorted_unstable().dedup();
        self.in_classes.then(|| images().filter(|&image| self.is_reached(image)).count().into())
    }
}
