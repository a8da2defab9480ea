//! A puzzle's file: TOML, with drawings.

use alcuin_core::{Result, Source, quote};
use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;

use crate::grid::{Grid, Place};
use crate::puzzle::{Copies, MOST_CELLS, Piece, Puzzle, plain_board, sides};
use crate::sets::Set;
use crate::shape::Shape;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    grid: Option<Spanned<String>>,
    board: Spanned<String>,
    pieces: Option<Spanned<String>>,
    copies: Option<Copies>,
    moves: Option<Spanned<String>>,
    #[serde(default)]
    piece: IndexMap<String, Drawn>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Drawn {
    shape: Spanned<String>,
    copies: Option<Copies>,
    moves: Option<Spanned<String>>,
}

pub(crate) fn read(source: &Source) -> Result<Puzzle> {
    let file: File = source.toml()?;
    let at = |word: &Spanned<String>| {
        let start = word.span().start;
        move |cause| source.error_at(start, cause)
    };
    let set = file
        .pieces
        .as_ref()
        .map(|name| Set::named(name.get_ref()).map_err(at(name)))
        .transpose()?;
    let is_size = file.board.get_ref().trim_start().starts_with(|it: char| it.is_ascii_digit());
    let sides =
        is_size.then(|| sides(file.board.get_ref()).map_err(at(&file.board))).transpose()?;
    let grid = word(source, &file.grid)?.unwrap_or(implied_grid(set, sides.as_deref()));
    let board = match sides {
        Some(sides) => plain_board(grid, &sides).map_err(at(&file.board))?,
        None => drawing(source, grid, &file.board)?,
    };
    let (copies, moves) = (
        file.copies.unwrap_or(Copies::ONE),
        word(source, &file.moves)?.unwrap_or(grid.usual_moves()),
    );
    let of_set = set
        .zip(file.pieces.as_ref())
        .map(|(set, name)| Piece::of_set(set, grid, copies, moves).map_err(at(name)));
    let mut pieces = of_set.transpose()?.unwrap_or_default();
    for (name, drawn) in file.piece {
        let shape = Shape::of(
            grid,
            drawing(source, grid, &drawn.shape)?.into_iter().map(|place| grid.cell(place)),
        );
        let refusal = |cause| {
            Err(source.error_at(
                drawn.shape.span().start,
                format_args!("the piece {} {cause}", quote(&name)),
            ))
        };
        if !shape.is_connected(grid) {
            return refusal("is in several parts");
        } else if pieces.iter().any(|other| other.name == name) {
            return refusal("has the number of a piece of the set");
        }
        let moves = word(source, &drawn.moves)?.unwrap_or(moves);
        pieces.push(Piece::new(name, &shape, grid, drawn.copies.unwrap_or(copies), moves));
    }
    if pieces.is_empty() {
        return Err(source.error(
            1,
            "there are no pieces: name a set by pieces =, or draw each under [piece.NAME]",
        ));
    }
    Puzzle::new(grid, board, pieces).map_err(at(&file.board))
}

pub(crate) fn implied_grid(set: Option<Set>, sides: Option<&[i32]>) -> Grid {
    match (set.map_or(Grid::Square, |set| set.grid), sides) {
        (Grid::Square, Some([_, _, _])) => Grid::Cube,
        (grid, _) => grid,
    }
}

/// A variant of an enum, in any letter case.
fn word<T: DeserializeOwned>(source: &Source, word: &Option<Spanned<String>>) -> Result<Option<T>> {
    let read = |word: &Spanned<String>| {
        let read = T::deserialize(word.get_ref().to_lowercase().into_deserializer());
        read.map_err(|cause: serde::de::value::Error| source.error_at(word.span().start, cause))
    };
    word.as_ref().map(read).transpose()
}

fn drawing(source: &Source, grid: Grid, text: &Spanned<String>) -> Result<Vec<Place>> {
    // TOML drops the line end that follows the opening quotes.
    let last_line = source.line_of(text.span().end - 1);
    let first_line = (last_line.saturating_sub(text.get_ref().matches('\n').count()))
        .max(source.line_of(text.span().start));
    let (mut places, mut row, mut layer, mut parity) = (Vec::new(), 0, 0, None);
    let blanks = text.get_ref().lines().take_while(|line| line.trim().is_empty()).count();
    for (number, line) in (first_line..).zip(text.get_ref().trim_end().lines()).skip(blanks) {
        let refusal = |cause: &str| Err(source.error(number.min(last_line), cause));
        if line.trim().is_empty() {
            if grid != Grid::Cube {
                return refusal(
                    "a blank line parts layers, which only grid = \"cube\" has; draw an empty row with a dot",
                );
            }
            (layer, row) = (layer + i32::from(row > 0), 0);
            continue;
        }
        for (column, mark) in (0..).zip(line.trim_end().chars()) {
            let is_down = match (grid, mark) {
                (_, '.' | ' ') => continue,
                (Grid::Triangle, '^' | 'v' | 'V') => mark != '^',
                (Grid::Triangle, _) => {
                    return refusal(&format!(
                        "{mark:?} is no mark: a triangle is ^ or v, and a gap is a dot"
                    ));
                }
                (_, '#') => false,
                _ => {
                    return refusal(&format!(
                        "{mark:?} is no mark: a cell is #, and a gap is a dot"
                    ));
                }
            };
            let own = if matches!(grid, Grid::Triangle | Grid::Hexagon) {
                (row + column + i32::from(is_down)) % 2
            } else {
                0
            };
            if *parity.get_or_insert(own) != own {
                let cause = if grid == Grid::Triangle {
                    "triangle points the wrong way"
                } else {
                    "hexagon lies between two places"
                };
                return refusal(&format!("in column {}, the {cause}", column + 1));
            } else if places.len() == MOST_CELLS {
                return refusal(&format!("a drawing has at most {MOST_CELLS} cells"));
            }
            places.push([row, column + own, layer]);
        }
        row += 1;
    }
    if places.is_empty() {
        Err(source.error(first_line, "the drawing has no cell"))
    } else {
        Ok(places)
    }
}
