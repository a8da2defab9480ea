//! A puzzle as an exact cover: an item for each cell and each piece, and an option for each placement.

use alcuin_core::{Error, Result};
use alcuin_cover::{Covering, ExactCover, Symmetries};
use foldhash::HashMap;
use itertools::Itertools;

use crate::grid::{Cell, Moves, add};
use crate::instance::Polyforms;
use crate::puzzle::Puzzle;
use crate::rules::{Packing, Placement};

struct Encoding {
    matrix: Result<ExactCover>,
    /// By option: its piece, and its cells' places among the board's, ascending. They ascend too.
    options: Vec<(usize, Vec<u32>)>,
    cells: HashMap<Cell, u32>,
}

impl Encoding {
    fn of(puzzle: &Puzzle) -> Self {
        let board = puzzle.board.iter().map(|&place| puzzle.grid.cell(place)).collect_vec();
        let (cells, mut options): (HashMap<_, _>, _) =
            (board.iter().copied().zip(0..).collect(), Vec::new());
        for (number, piece) in
            puzzle.pieces.iter().enumerate().filter(|(_, piece)| piece.copies.most > 0)
        {
            for (pose, &anchor) in piece.poses.iter().cartesian_product(&board) {
                let Some(shift) = puzzle.grid.shift(pose.0[0], anchor) else { continue };
                let covered: Option<Vec<_>> =
                    pose.0.iter().map(|&cell| cells.get(&add(cell, shift)).copied()).collect();
                options.extend(
                    covered.map(|covered| {
                        (number, covered.into_iter().sorted_unstable().collect_vec())
                    }),
                );
            }
        }
        options.sort_unstable();
        Self { matrix: matrix(puzzle, &options), options, cells }
    }

    /// The image of each option under a motion of the board, if each has one of a piece with as many copies.
    fn images(&self, puzzle: &Puzzle, cells: &[u32]) -> Option<Vec<u32>> {
        let own = |piece: usize| {
            &self.options[self.options.partition_point(|it| it.0 < piece)
                ..self.options.partition_point(|it| it.0 <= piece)]
        };
        let (mut images, mut is_taken) = (Vec::new(), vec![false; puzzle.pieces.len()]);
        for (number, piece) in puzzle.pieces.iter().enumerate() {
            let moved = |(_, covered): &(usize, Vec<u32>)| {
                covered.iter().map(|&cell| cells[cell as usize]).sorted_unstable().collect_vec()
            };
            let moved = own(number).iter().map(moved).collect_vec();
            // Pieces that are drawn alike stay apart, each in its turn.
            let image = (0..puzzle.pieces.len()).find_map(|other| {
                let is_like = !is_taken[other]
                    && puzzle.pieces[other].copies == piece.copies
                    && own(other).len() == moved.len();
                let place = |covered: &Vec<u32>| {
                    self.options
                        .binary_search_by(|it| (it.0, &it.1).cmp(&(other, covered)))
                        .ok()
                        .map(|it| it as u32)
                };
                is_like
                    .then(|| Some((other, moved.iter().map(place).collect::<Option<Vec<_>>>()?)))?
            })?;
            is_taken[image.0] = true;
            images.extend(image.1);
        }
        Some(images)
    }
}

/// A piece whose copies are as good as unlimited needs no item, and so does not hinder `memo`.
fn matrix(puzzle: &Puzzle, options: &[(usize, Vec<u32>)]) -> Result<ExactCover> {
    let cells = puzzle
        .board
        .iter()
        .map(|place| place[..puzzle.grid.dimensions()].iter().join("."))
        .collect_vec();
    let limits = puzzle.pieces.iter().zip(1..).map(|(piece, number)| {
        let (least, most, room) =
            (piece.copies.least, piece.copies.most, (cells.len() / piece.size()) as u32);
        (least > 0 || (1..room).contains(&most)).then(|| (format!("p{number}"), least..=most))
    });
    let limits = limits.collect_vec();
    let mut matrix =
        ExactCover::new(limits.iter().flatten().map(|(name, _)| name).chain(&cells), [""; 0])?;
    limits
        .iter()
        .flatten()
        .try_for_each(|(name, copies)| matrix.set_multiplicity(name, copies.clone()))?;
    for (piece, covered) in options {
        matrix.add_option(
            limits[*piece]
                .iter()
                .map(|(name, _)| name)
                .chain(covered.iter().map(|&cell| &cells[cell as usize])),
        )?;
    }
    Ok(matrix)
}

impl Polyforms {
    fn encoded(&self) -> Option<(&Puzzle, &Encoding)> {
        self.puzzle().ok().zip(self.encoding(Encoding::of).ok())
    }
}

impl Covering for Polyforms {
    fn matrix(&self) -> Result<ExactCover> {
        self.encoding(Encoding::of)?.matrix.as_ref().cloned().map_err(Error::clone)
    }

    fn solution(&self, options: Vec<usize>) -> Packing {
        let Some((puzzle, encoding)) = self.encoded() else { return Packing::default() };
        let placement = |option: usize| {
            let (piece, covered) = &encoding.options[option];
            let cells = covered
                .iter()
                .map(|&cell| puzzle.board[cell as usize][..puzzle.grid.dimensions()].to_vec());
            Placement { piece: puzzle.pieces[*piece].name.clone(), cells: cells.collect() }
        };
        Packing { placements: options.into_iter().map(placement).collect() }
    }

    fn options_of(&self, packing: &Packing) -> Option<Vec<usize>> {
        let (puzzle, encoding) = self.encoded()?;
        let option = |placement: &Placement| {
            let piece = puzzle.pieces.iter().position(|piece| piece.name == placement.piece)?;
            let cells =
                placement.places().filter_map(|place| puzzle.board.binary_search(&place).ok());
            encoding
                .options
                .binary_search(&(piece, cells.map(|cell| cell as u32).sorted_unstable().collect()))
                .ok()
        };
        packing.placements.iter().map(option).collect()
    }

    fn symmetries(&self, _: &[&str]) -> Result<Symmetries> {
        let (puzzle, encoding) = (self.puzzle()?, self.encoding(Encoding::of)?);
        let symmetries = puzzle.grid.motions(Moves::Flip).into_iter().filter_map(|motion| {
            let moved = puzzle
                .board
                .iter()
                .map(|&place| motion.apply(puzzle.grid.cell(place)))
                .collect_vec();
            let shift = puzzle.grid.shift(*moved.iter().min()?, *encoding.cells.keys().min()?)?;
            let cells =
                moved.into_iter().map(|cell| encoding.cells.get(&add(cell, shift)).copied());
            encoding.images(puzzle, &cells.collect::<Option<Vec<_>>>()?)
        });
        Ok(Symmetries::Generated(symmetries.collect()))
    }
}
