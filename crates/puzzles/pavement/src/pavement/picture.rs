//! A board as text and as a picture.

use alcuin_draw::{Colour, Picture};
use itertools::Itertools;

use super::rules::{Board, Notation, Pavement};

/// A wider board is written with no spaces between its tiles.
const WIDEST_SPACED: usize = 44;
/// A larger board has no lines between its tiles.
const LARGEST_RULED: usize = 128;
/// A larger board would take a picture of tens of megabytes, so only a corner of it is drawn.
const LARGEST_DRAWN: usize = 1024;

pub(super) fn text(pavement: &Pavement, board: &Board) -> String {
    let tiles = match pavement.notation {
        Notation::Signs if pavement.order <= WIDEST_SPACED => {
            board.rows.iter().map(|row| row.chars().join(" ")).join("\n")
        }
        notation => notation.write(board),
    };
    match &board.automorphisms {
        Some(automorphisms) => format!("{tiles}\nautomorphisms: {automorphisms}"),
        None => tiles,
    }
}

pub(super) fn draw(pavement: &Pavement, board: &Board) -> Picture {
    let (mut picture, shown) = (Picture::new(), pavement.order.min(LARGEST_DRAWN));
    let side = shown as f64;
    for (y, row) in board.rows[..shown].iter().enumerate() {
        let mut x = 0;
        for run in row.as_bytes()[..shown].chunk_by(|tile, next| tile == next) {
            if run[0] == b'-' {
                picture.rectangle([x as f64, y as f64], [run.len() as f64, 1.0], Colour::INK);
            }
            x += run.len();
        }
    }
    let ruled = if shown <= LARGEST_RULED { shown } else { 0 };
    for line in (1..ruled).map(|line| line as f64) {
        let grey = Colour::rgb(0x90, 0x95, 0x9b);
        picture.line([0.0, line], [side, line], 0.03, grey);
        picture.line([line, 0.0], [line, side], 0.03, grey);
    }
    picture.outline([[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]], 0.08, Colour::INK);
    if shown < pavement.order {
        let caption = format!("the top left {shown} × {shown} tiles of order {}", pavement.order);
        picture.label([side / 2.0, side * 1.03], caption, side / 40.0, alcuin_draw::Align::Centre);
    }
    picture
}
