//! Which space each strategy searches, and which strategy is the default.

use alcuin_core::{Choice, Job, Question, Result, Trials};
use alcuin_graph::{AStar, IdaStar, Method, Refine, bidirectional, dot};

use super::blocks::Blocks;
use super::board::Board;
use super::guided::Guided;
use super::plan::Sliding;
use super::route::slides;
use super::tiles::Tiles;
use crate::space::Space;
use crate::strategies::{Rearranging, Strategy};

const MOST_COMPACT_CELLS: usize = 16;
/// With more, the table of `compact` is over 64 GB.
const MOST_EXPLORED_CELLS: usize = 14;

pub(super) fn export(problem: &Sliding) -> Result<String> {
    dot(&Space::new(Blocks::new(&*problem.tray()?, problem.metric)))
}

impl Rearranging for Sliding {
    const SCOPES: [&str; 2] = [
        "all but explore, if the goal shows every piece",
        "rectangles of up to 15 distinct tiles and one blank",
    ];

    fn has_many_routes(&self) -> bool {
        self.tray().is_ok_and(|tray| Board::of(&tray).is_none())
    }

    fn has_one_goal(&self) -> bool {
        self.tray().is_ok_and(|tray| tray.pieces.iter().all(|piece| piece.goal.is_some()))
    }

    fn is_compact(&self, _: Question) -> bool {
        let board = self.tray().ok().and_then(|tray| Board::of(&tray));
        board.is_some_and(|board| board.cells() <= MOST_COMPACT_CELLS)
    }

    fn answer(&self, strategy: Strategy, job: &mut Job<Self>) -> Result<()> {
        let tray = &*self.tray()?;
        let board = Board::of(tray);
        if job.question() != Question::Explore
            && strategy != Strategy::Petgraph
            && let Some(obstacle) = board.as_ref().and_then(Board::obstacle)
        {
            let theorem = job.theorem(obstacle);
            job.impossible(theorem);
            return Ok(());
        }
        let solution: &(dyn Fn(&[u32]) -> _ + Sync) = &|route| slides(tray, route);
        let blocks = || Blocks::new(tray, self.metric);
        match (strategy, &board) {
            (Strategy::AStar, Some(board)) if Tiles::suits(board) => {
                AStar::new(&Tiles::first(board, job)?)
                    .refined(&Tiles::refined)
                    .answer(job, solution)
            }
            (Strategy::IdaStar, Some(board)) if Tiles::suits(board) => {
                let tiles = Tiles::first(board, job)?;
                let search = IdaStar::new(&tiles).has_route(true).keeps_parity();
                search.refined(&Tiles::refined).answer(job, solution)
            }
            (Strategy::AStar | Strategy::IdaStar, _) => {
                let blocks = blocks();
                let space = Guided::new(&blocks, 1, job)?;
                let refine: Refine<Guided, _> = &Guided::refined;
                if strategy == Strategy::AStar {
                    return AStar::new(&space).refined(refine).answer(job, solution);
                }
                IdaStar::new(&space)
                    .has_route(board.is_some())
                    .refined(refine)
                    .answer(job, solution)
            }
            (Strategy::Compact, Some(board)) => {
                board.shuffles().answer(Method::Compact, job, solution)
            }
            (Strategy::Compact, None) => {
                Method::Compact.answer(&Space::new(blocks()), job, solution)
            }
            (Strategy::Bidirectional, _) => bidirectional(&Space::new(blocks()), job, solution),
            (Strategy::Bfs, _) => Method::Bfs.answer(&Space::new(blocks()), job, solution),
            (Strategy::Petgraph, _) => {
                Method::Petgraph.answer(&Space::new(blocks()), job, solution)
            }
        }
    }
}

/// Where pieces move independently, many routes lead to each state, and only a table keeps those apart. The
/// heuristic sees only the pieces that the goal shows.
pub(super) fn choose(problem: &Sliding, trials: &Trials) -> Result<Choice<Sliding>> {
    let tray = problem.tray()?;
    let (board, shown) =
        (Board::of(&tray), tray.pieces.iter().filter_map(|piece| piece.goal).count());
    Ok(Choice::of(match (trials.question(), board) {
        (Question::Explore, Some(board)) if board.cells() <= MOST_EXPLORED_CELLS => "compact",
        (Question::Explore, _) => "bfs",
        (_, Some(board)) if Tiles::suits(&board) => "ida-star",
        _ if trials.needs_tree_search() => "ida-star",
        _ if 2 * shown >= tray.pieces.len() => "a-star",
        _ => "bfs",
    }))
}
