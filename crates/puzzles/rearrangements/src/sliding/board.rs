//! A tray that is a 15-puzzle: a rectangle of single cells with one blank, all of which the goal shows.

use alcuin_graph::Shuffles;
use itertools::Itertools;

use super::plan::{DIRECTIONS, Tray};
use super::route::step;

const PARITY: &str = "each move changes both the parity of the arrangement and the colour of the blank's \
                      cell, and here only one of them differs from the goal (Johnson and Story, 1879)";
const ORDER: &str = "tiles in a single row cannot pass one another";

/// A tile is named by the cell of its goal, and so is the blank.
pub(super) struct Board {
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// By cell.
    pub(super) start: Vec<u8>,
    pub(super) neighbours: Vec<Vec<u8>>,
    pub(super) blank: u8,
}

impl Board {
    pub(super) fn of(tray: &Tray) -> Option<Self> {
        let cells = tray.cells();
        if tray.pieces.len() + 1 != cells || tray.is_wall.contains(&true) {
            return None;
        }
        let goals = tray.pieces.iter().map(|piece| piece.goal.filter(|_| piece.shape.len() == 1));
        let goals: Vec<_> = goals.collect::<Option<_>>()?;
        let blank = (0..cells).find(|cell| !goals.contains(cell))? as u8;
        let mut start = vec![blank; cells];
        tray.pieces.iter().zip(goals).for_each(|(piece, goal)| start[piece.start] = goal as u8);
        let beside = |cell| {
            let cells = DIRECTIONS.iter().filter_map(|&(_, by)| tray.beside(cell, by));
            cells.map(|cell| cell as u8).collect()
        };
        let neighbours = (0..cells).map(beside).collect();
        Some(Self { rows: tray.rows, columns: tray.columns, start, neighbours, blank })
    }

    pub(super) fn cells(&self) -> usize {
        self.start.len()
    }

    pub(super) fn distance(&self, one: usize, other: usize) -> usize {
        let columns = self.columns;
        (one / columns).abs_diff(other / columns) + (one % columns).abs_diff(other % columns)
    }

    /// The cell of the blank, and the tiles in the order of theirs.
    fn split(&self, tiles: &[u8]) -> (usize, Vec<u8>) {
        let blank = tiles.iter().position(|&tile| tile == self.blank).unwrap_or(0);
        let others = tiles.iter().filter(|&&tile| tile != self.blank);
        (blank, others.map(|&tile| tile - u8::from(tile > self.blank)).collect())
    }

    /// Why the goal cannot be reached, if it cannot.
    pub(super) fn obstacle(&self) -> Option<&'static str> {
        let (blank, tiles) = self.split(&self.start);
        if self.rows.min(self.columns) == 1 {
            return (!tiles.is_sorted()).then_some(ORDER);
        }
        let inversions = self.start.iter().tuple_combinations().filter(|(one, later)| one > later);
        (inversions.count() % 2 != self.distance(blank, self.blank.into()) % 2).then_some(PARITY)
    }

    /// A layout is the cell of the blank. There may be up to 16 tiles.
    pub(super) fn shuffles(&self) -> Shuffles<usize, u32> {
        let goal = (self.blank.into(), Vec::from_iter(0..self.cells() as u8 - 1));
        Shuffles::new(self.split(&self.start), goal, |&blank, tiles| {
            let slide = |&from: &u8| {
                let (cell, mut tiles) = (usize::from(from), tiles.to_vec());
                match cell < blank {
                    true => tiles[cell..blank].rotate_left(1),
                    false => tiles[blank..cell].rotate_right(1),
                }
                (step(from, blank as u8), cell, tiles)
            };
            self.neighbours[blank].iter().map(slide).collect()
        })
    }
}
