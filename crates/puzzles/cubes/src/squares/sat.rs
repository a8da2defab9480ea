//! The strategy `sat`: a variable for each colour of each inner edge, and for each placement.

use alcuin_core::Result;
use alcuin_sat::{Cnf, Model, Variables};
use itertools::iproduct;

use super::placement::{Placement, cells, edges, placements, squares, tiling};
use super::rules::{MacMahonSquares, Tiling};

pub(super) fn encode(board: &MacMahonSquares, cnf: &mut Cnf) -> Result<Variables<Placement>> {
    let shows = cnf.variables("edge", iproduct!(edges(board), 'a'..='c'));
    let lies = cnf.variables("square", placements(board));
    for edge in edges(board) {
        cnf.exactly_one(('a'..='c').map(|colour| shows[(edge, colour)]));
    }
    // A placement is chosen exactly when its cell's edges have its colours.
    for (placement, placed) in lies.iter() {
        let colours = || placement.joints(board).map(|(edge, colour)| shows[(edge, colour.into())]);
        colours().for_each(|shown| cnf.clause([!placed, shown]));
        cnf.clause(colours().map(|shown| !shown).chain([placed]));
    }
    for cell in cells(board) {
        cnf.clause(lies.select(|placement| placement.cell == cell));
    }
    for square in squares() {
        cnf.exactly_one(lies.select(|placement| placement.square() == square));
    }
    Ok(lies)
}

pub(super) fn decode(
    board: &MacMahonSquares,
    lies: &Variables<Placement>,
    model: &Model,
) -> Tiling {
    tiling(board, model.chosen(lies))
}
