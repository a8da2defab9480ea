//! The problem `in-a-row`.

mod best_play;
mod board;
mod minimax;
mod picture;
mod positions;
mod rules;
mod solver;
#[cfg(test)]
mod tests;

use alcuin_core::{Describe, Question, Work};
use alcuin_graph::{Method, dot};

use self::board::Board;
use self::positions::{Positions, explore};
pub use self::rules::{Game, InARow};

/// The problem `in-a-row`.
pub fn in_a_row() -> Describe<InARow> {
    Describe::new("in-a-row", InARow::new(3, 3, 3))
        .about("Noughts and crosses, on any board and for any length of line")
        .rules(
            "Two players place in turn, x first. Play stops at the first run in a row, a column or a \
             diagonal, or when the board is full. A cell is written row:column, from 1.\n\
             solve gives the value for the player to move, a game of best play, and the fact \
             best_moves. count gives the complete games, and in the fact outcomes those that x wins, \
             that o wins, and that are drawn. explore gives the positions that play can reach.",
        )
        .nouns("game", "games")
        .value_unit(|_| "moves")
        .question(Question::Explore)
        .param("rows", "The board's height", |game| &mut game.rows)
        .within(1..=64)
        .param("columns", "Its width, for up to 64 cells", |game| &mut game.columns)
        .within(1..=64)
        .param("run", "How many in a line win", |game| &mut game.run)
        .within(1..=64)
        .param("position", "Where play starts, such as x../.o./...", |game| &mut game.position)
        .strategy("solver", "Prunes by threats, symmetry and potential, with a table", solver::solve)
        .work(|_, _| Work::Indivisible)
        .serves("solve", |_, question| question == Question::Solve)
        .strategy("minimax", "Visits every position once", minimax::answer)
        .work(|_, question| if question == Question::Enumerate { Work::TreeSearch } else { Work::Indivisible })
        .serves("all but explore, and solve up to 20 empty cells", |game, question| match question {
            Question::Solve => game.start().is_ok_and(|cells| cells.iter().filter(|cell| cell.is_none()).count() <= 20),
            other => other != Question::Explore,
        })
        .strategy("bfs", "Goes a move at a time, with one position for its images", |game, job| {
            explore(Method::Bfs, game, job)
        })
        .work(|_, _| Work::Indivisible)
        .serves("explore", |_, question| question == Question::Explore)
        .strategy("petgraph", "Builds the whole graph: the reference", |game, job| explore(Method::Petgraph, game, job))
        .work(|_, _| Work::Indivisible)
        .serves("explore", |_, question| question == Question::Explore)
        .up_to(&[("dihedral", "The board's rotations and reflections")], |game, _| {
            let board = Board::new(game)?;
            Ok(move |game: &Game| board.class_size(game))
        })
        .export("dot", |game, _| dot(&Positions::new(game, false)?))
        .outcome(InARow::outcome)
        .text(picture::text)
        .picture(picture::draw)
        .known("solve rows=3 columns=3 run=3", "value=draw evidence.optimal=search")
        .known("solve rows=3 columns=4 run=3", "value=win")
        .known("count", "count=255168 facts.outcomes=131184,77904,46080")
        .known("count position=o../.x./... --up-to dihedral", "status=solved")
        .known("explore --up-to dihedral", "count=765 facts.labelled=5478")
}
