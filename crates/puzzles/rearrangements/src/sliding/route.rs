//! A search's moves, which name no piece, and the solution that they stand for.

use super::plan::{DIRECTIONS, Tray};
use super::rules::{Slide, Slides};

/// The move of the piece that has one anchor to another.
#[inline]
pub(super) fn step(from: u8, to: u8) -> u32 {
    u32::from(from) << 8 | u32::from(to)
}

pub(super) fn slides(tray: &Tray, route: &[u32]) -> Slides {
    let mut anchors = tray.start();
    let slide = |&step: &u32| {
        let (from, to, owners) = (step as usize >> 8, step as usize & 255, tray.owners(&anchors));
        let number = owners[from].expect("a move starts from a piece");
        anchors[number] = to;
        Slide {
            piece: tray.pieces[number].name.clone(),
            way: way(tray, &owners, number, [from, to]),
        }
    };
    Slides { moves: route.iter().map(slide).collect() }
}

/// A shortest way for one piece, among the others.
fn way(tray: &Tray, owners: &[Option<usize>], number: usize, [from, to]: [usize; 2]) -> String {
    let piece = &tray.pieces[number];
    let is_clear = |&anchor: &usize| {
        let mut cells = tray.covered(piece, anchor).into_iter().flatten();
        cells.all(|cell| owners[cell].is_none_or(|owner| owner == number))
    };
    let (mut ways, mut done) = (vec![(from, String::new())], 0);
    while let Some((anchor, way)) = ways.get(done).cloned() {
        if anchor == to {
            return way;
        }
        for (letter, by) in DIRECTIONS {
            if let Some(next) = tray.stepped(piece, anchor, by).filter(is_clear)
                && ways.iter().all(|known| known.0 != next)
            {
                ways.push((next, format!("{way}{letter}")));
            }
        }
        done += 1;
    }
    String::new()
}
