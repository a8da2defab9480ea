//! A packing as text and as a picture. A solid is shown by its layers, side by side.

use std::collections::{BTreeMap, BTreeSet};

use alcuin_draw::{Colour, Picture};
use itertools::Itertools;

use crate::grid::{Grid, Place};
use crate::instance::Polyforms;
use crate::puzzle::Puzzle;
use crate::rules::Packing;
use crate::shape::Shape;

const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/// The number of the placement on each cell, by where it is shown.
fn laid_out(puzzle: &Puzzle, packing: &Packing) -> BTreeMap<Place, usize> {
    let width = puzzle.board.iter().map(|place| place[1] + 2).max().unwrap_or(0);
    let placements = packing.placements.iter().enumerate();
    let cells = placements
        .flat_map(|(number, placement)| placement.places().map(move |place| (place, number)));
    cells.map(|([row, column, layer], number)| ([row, column + layer * width, 0], number)).collect()
}

/// Each placement has a letter. When those run out they come again, but never side by side.
pub(crate) fn text(problem: &Polyforms, packing: &Packing) -> String {
    let Ok(puzzle) = problem.puzzle() else { return String::new() };
    let (cells, mut letters) = (laid_out(puzzle, packing), vec![None; packing.placements.len()]);
    let mut beside = vec![BTreeSet::new(); letters.len()];
    for (&place, &own) in &cells {
        let neighbours = puzzle.grid.neighbours(puzzle.grid.cell(place)).into_iter();
        beside[own]
            .extend(neighbours.filter_map(|cell| cells.get(&puzzle.grid.place(cell))).copied());
    }
    for own in 0..letters.len() {
        let mut turns = LETTERS.iter().cycle().skip(own % LETTERS.len()).take(LETTERS.len());
        letters[own] =
            turns.find(|&letter| beside[own].iter().all(|&other| letters[other] != Some(letter)));
    }
    let mut rows = Vec::<String>::new();
    for ([row, column, _], own) in cells {
        rows.resize(row as usize + 1, String::new());
        let line = &mut rows[row as usize];
        line.extend(std::iter::repeat_n(' ', column as usize - line.len()));
        line.push(letters[own].map_or('?', |&letter| letter.into()));
    }
    rows.join("\n")
}

/// Each piece has a colour. If there is only one piece, each way in which it lies has.
pub(crate) fn draw(problem: &Polyforms, packing: &Packing) -> Picture {
    let (Ok(puzzle), mut picture) = (problem.puzzle(), Picture::new()) else {
        return Picture::new();
    };
    let (grid, cells) = (puzzle.grid, laid_out(puzzle, packing));
    let kinds = packing.placements.iter().map(|placement| match &puzzle.pieces[..] {
        [only] => {
            let shape = Shape::of(grid, placement.places().map(|place| grid.cell(place)));
            only.poses.iter().position(|pose| *pose == shape)
        }
        pieces => pieces.iter().position(|piece| piece.name == placement.piece),
    });
    let colours = kinds.map(|kind| colour(kind.unwrap_or(0))).collect_vec();
    // By the middle of each side: its ends, and the placements beside it.
    let mut sides = BTreeMap::<_, (_, Vec<_>)>::new();
    for (&place, &own) in &cells {
        let corners = grid.corners(place);
        for (&from, &to) in corners.iter().circular_tuple_windows() {
            let middle = [0, 1].map(|axis| ((from[axis] + to[axis]) * 100.0).round() as i64);
            sides.entry(middle).or_insert(([from, to], Vec::new())).1.push(own);
        }
        picture.polygon(corners, colours[own]);
    }
    let (seams, outlines): (Vec<_>, Vec<_>) = sides
        .into_values()
        .partition(|(_, beside)| matches!(beside[..], [one, other] if one == other));
    seams
        .into_iter()
        .for_each(|([from, to], beside)| picture.line(from, to, 0.04, colours[beside[0]]));
    let width = if grid == Grid::Triangle { 0.05 } else { 0.07 };
    outlines.into_iter().for_each(|([from, to], _)| picture.line(from, to, width, Colour::INK));
    picture
}

/// The usual seven, and then tints and shades of them.
fn colour(number: usize) -> Colour {
    let (towards, share) = [
        (Colour::PAPER, 0.0),
        (Colour::PAPER, 0.6),
        (Colour::INK, 0.35),
        (Colour::PAPER, 0.3),
        (Colour::PAPER, 0.82),
    ][number / 7 % 5];
    Colour::nth(number).blend(towards, share)
}
