//! A square as it lies in a cell, and the symmetries that move such placements.

use alcuin_symmetry::{Group, Motion};
use itertools::{Itertools, iproduct};

use super::rules::{MacMahonSquares, Tiling};

/// Every symmetry takes this square to itself, and none leaves it as it lies. So with its
/// placements first, an eighth of them lead their orbits, and no class is searched twice.
pub(super) const ANCHOR: [u8; 4] = *b"bcbc";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Placement {
    pub(super) cell: [usize; 2],
    /// North, east, south and west.
    pub(super) edges: [u8; 4],
}

/// An inner edge: the cell to its north or west, and that cell's side, south or east.
pub(super) type Edge = ([usize; 2], usize);

impl Placement {
    /// Which square it is: the first of its turns in the alphabet.
    pub(super) fn square(self) -> [u8; 4] {
        let turned = |turn: usize| [0, 1, 2, 3].map(|side| self.edges[(side + turn) % 4]);
        (1..4).map(turned).fold(self.edges, Ord::min)
    }

    /// Its inner edges, with their colours.
    pub(super) fn joints(self, board: &MacMahonSquares) -> impl Iterator<Item = (Edge, u8)> {
        (0..4).filter_map(move |side| Some((edge(board, self.cell, side)?, self.edges[side])))
    }
}

impl std::fmt::Debug for Placement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at {:?}", word(self.edges), self.cell)
    }
}

pub(super) fn word(edges: [u8; 4]) -> String {
    edges.into_iter().map(char::from).collect()
}

pub(super) fn cells(board: &MacMahonSquares) -> impl Iterator<Item = [usize; 2]> + Clone + use<> {
    iproduct!(0..board.rows, 0..board.columns).map(<[usize; 2]>::from)
}

/// What lies at a cell's side, unless it is the border.
fn edge(board: &MacMahonSquares, [row, column]: [usize; 2], side: usize) -> Option<Edge> {
    match side {
        0 => Some(([row.checked_sub(1)?, column], 2)),
        1 => (column + 1 < board.columns).then_some(([row, column], 1)),
        2 => (row + 1 < board.rows).then_some(([row, column], 2)),
        _ => Some(([row, column.checked_sub(1)?], 1)),
    }
}

pub(super) fn edges(board: &MacMahonSquares) -> impl Iterator<Item = Edge> + Clone {
    iproduct!(cells(board), 1..3).filter_map(|(cell, side)| edge(board, cell, side))
}

/// The 24, in alphabetical order.
pub(super) fn squares() -> impl Iterator<Item = [u8; 4]> {
    colourings().filter(|&edges| Placement { cell: [0, 0], edges }.square() == edges)
}

fn colourings() -> impl Iterator<Item = [u8; 4]> + Clone {
    (0..81).map(|code| [27, 9, 3, 1].map(|unit| b'a' + code / unit % 3))
}

/// Those that keep the border's colour, with the anchor's first.
pub(super) fn placements(board: &MacMahonSquares) -> Vec<Placement> {
    let all = iproduct!(cells(board), colourings()).map(|(cell, edges)| Placement { cell, edges });
    all.filter(|one| {
        (0..4).all(|side| one.edges[side] == b'a' || edge(board, one.cell, side).is_some())
    })
    .sorted_by_key(|one| one.square() != ANCHOR)
    .collect()
}

/// The rectangle's motions, with or without a swap of `b` and `c`.
pub(super) fn symmetries(board: &MacMahonSquares) -> Group<Placement> {
    let moves = iproduct!(Motion::all(board.rows, board.columns), [b"abc", b"acb"]);
    Group::new(placements(board), moves, |(motion, colours), placement| {
        let mut edges = [0; 4];
        for (side, colour) in placement.edges.into_iter().enumerate() {
            edges[motion.side(side)] = colours[usize::from(colour - b'a')];
        }
        Placement { cell: motion.cell(placement.cell), edges }
    })
}

pub(super) fn tiling<'a>(
    board: &MacMahonSquares,
    all: impl IntoIterator<Item = &'a Placement>,
) -> Tiling {
    let mut rows = vec![vec![String::new(); board.columns]; board.rows];
    all.into_iter().for_each(|one| rows[one.cell[0]][one.cell[1]] = word(one.edges));
    Tiling { rows }
}

/// The placements of a checked tiling.
pub(super) fn placements_of(tiling: &Tiling) -> impl Iterator<Item = Placement> {
    tiling.rows.iter().enumerate().flat_map(|(row, squares)| {
        squares.iter().enumerate().map(move |(column, square)| Placement {
            cell: [row, column],
            edges: std::array::from_fn(|side| square.as_bytes()[side]),
        })
    })
}
