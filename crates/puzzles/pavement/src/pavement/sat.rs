//! The strategy `sat`: a variable for each tile, true for white.

use alcuin_core::{Result, ensure};
use alcuin_sat::{Cnf, Lit, Model, Variables};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::obstacle::obstacle;
use super::rules::{Board, Pavement};

type Tile = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Breaking {
    /// `Lex` where a theorem says that there is no pavement, since it speeds refuting and slows
    /// finding; elsewhere `Normal`.
    Auto,
    None,
    /// Negates lines, as far as the conditions allow, to make the first row and column white.
    Normal,
    /// Also sorts the rows and the columns, if they may be permuted: double lex (Flener and others, 2002).
    Lex,
}

pub(super) fn encode(pavement: &Pavement, cnf: &mut Cnf) -> Result<Variables<Tile>> {
    let order = pavement.order;
    ensure!(order <= 48, "the encoding is for orders up to 48, not {order}");
    let tiles = (0..order).cartesian_product(0..order);
    let white = cnf.variables("white", tiles.map(|tile| leader(pavement, tile)));
    let lines = |tile: fn(usize, usize) -> Tile| {
        let line =
            |line| (0..order).map(|at| white[leader(pavement, tile(line, at))]).collect_vec();
        (0..order).map(line).collect_vec()
    };
    let (rows, columns) = (lines(|row, at| (row, at)), lines(|column, at| (at, column)));

    let breaking = match cnf.options().get("breaking")? {
        Breaking::Auto if obstacle(pavement).is_some() => Breaking::Lex,
        Breaking::Auto => Breaking::Normal,
        chosen => chosen,
    };
    cnf.break_symmetry(|cnf| break_symmetry(pavement, breaking, cnf, [&rows, &columns]));
    for (row, other) in rows.iter().tuple_combinations() {
        let differ = row.iter().zip(other).map(|(&a, &b)| cnf.xor(a, b)).collect_vec();
        exactly_half(cnf, differ);
    }
    if pavement.skew {
        (0..order).for_each(|at| cnf.clause([rows[at][at]]));
        for (a, b) in (0..order).tuple_combinations() {
            cnf.clause([rows[a][b], rows[b][a]]);
            cnf.clause([!rows[a][b], !rows[b][a]]);
        }
    }
    if !pavement.is_isochromatic() {
        return Ok(white);
    }
    for lines in [&rows, &columns] {
        let whiter = lines.iter().map(|line| isochromatic(cnf, line)).collect_vec();
        if pavement.balanced {
            exactly_half(cnf, whiter);
        }
    }
    Ok(white)
}

pub(super) fn decode(pavement: &Pavement, white: &Variables<Tile>, model: &Model) -> Board {
    Board::from_fn(pavement.order, |row, column| {
        model.holds(white, leader(pavement, (row, column)))
    })
}

/// Tiles that must mirror each other share the variable of the first.
fn leader(pavement: &Pavement, (row, column): Tile) -> Tile {
    if !pavement.diagonals {
        return (row, column);
    }
    let (far_row, far_column) = (pavement.order - 1 - row, pavement.order - 1 - column);
    let images = [(column, row), (far_column, far_row), (far_row, far_column)];
    images.into_iter().fold((row, column), Tile::min)
}

fn exactly_half(cnf: &mut Cnf, literals: Vec<Lit>) {
    match literals.len() % 2 {
        0 => cnf.exactly(literals.len() / 2, literals),
        _ => cnf.clause([]),
    }
}

/// Constrains a line, and returns whether it has more white.
fn isochromatic(cnf: &mut Cnf, line: &[Lit]) -> Lit {
    let (order, whites) = (line.len(), cnf.count(line.iter().copied()));
    for wrong in (0..=order).filter(|white| (2 * white).abs_diff(order).pow(2) != order) {
        cnf.clause([!whites.at_least(wrong), whites.at_least(wrong + 1)]);
    }
    whites.at_least(order / 2 + 1)
}

/// Swapping the colours keeps every condition, and permuting lines all but the diagonals. Negating
/// one line keeps only a plain pavement.
///
/// Of the boards that these moves reach, take the greatest when read row by row, with white above
/// black. Its corner is white, its rows and its columns descend, and if lines may be negated, then
/// its first row and column are white. So it meets all that is asked here.
///
/// None of those moves keeps a pavement skew. Negating a row with its column does, which whitens the first row.
pub(super) fn break_symmetry(
    pavement: &Pavement,
    breaking: Breaking,
    cnf: &mut Cnf,
    sides: [&Vec<Vec<Lit>>; 2],
) {
    if breaking == Breaking::None {
        return;
    }
    if pavement.skew {
        let is_free = !pavement.is_isochromatic() && !pavement.diagonals;
        return sides[0][0].iter().filter(|_| is_free).for_each(|&tile| cnf.clause([tile]));
    }
    let may_negate = pavement.is_plain();
    for lines in sides {
        let whitened = if may_negate { &lines[0][..] } else { &lines[0][..1] };
        whitened.iter().for_each(|&tile| cnf.clause([tile]));
    }
    if breaking == Breaking::Lex && !pavement.diagonals {
        for (line, next) in sides.into_iter().flat_map(|lines| lines.iter().tuple_windows()) {
            cnf.lex(next.iter().copied(), line.iter().copied());
        }
    }
}
