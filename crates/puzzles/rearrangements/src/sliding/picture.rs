//! The moves as text, and as a strip of trays.

use alcuin_draw::{Align, Colour, Picture};
use itertools::Itertools;

use super::plan::{Sliding, Tray};
use super::rules::Slides;

const WIDTH: usize = 88;
/// A piece keeps so far from the edges of its cells.
const MARGIN: f64 = 0.06;
const WALL: Colour = Colour::rgb(0x6b, 0x72, 0x7c);
const PLAIN: Colour = Colour::rgb(0xc3, 0xc9, 0xd1);
const SHOWN: Colour = Colour::nth(4);
const MOVING: Colour = Colour::nth(1);

pub(super) fn text(problem: &Sliding, slides: &Slides) -> String {
    let Ok(tray) = problem.tray() else { return String::new() };
    if slides.moves.is_empty() {
        return "The start is the goal.".to_owned();
    }
    let mut anchors = tray.start();
    let before = tray.spelling(&anchors);
    slides.moves.iter().for_each(|slide| drop(tray.slide(&mut anchors, slide)));
    let trays =
        before.iter().zip(tray.spelling(&anchors)).enumerate().map(|(row, (before, after))| {
            format!("{before}  {}  {after}", if row == tray.rows / 2 { "->" } else { "  " })
        });
    let moves = slides.moves.iter().map(|slide| format!("{}:{}", slide.piece, slide.way)).join(" ");
    format!("{}\n\n{}", trays.format("\n"), textwrap::fill(&moves, WIDTH))
}

pub(super) fn draw(problem: &Sliding, slides: &Slides) -> Picture {
    let Ok(tray) = problem.tray() else { return Picture::new() };
    let (mut anchors, end) = (tray.start(), slides.moves.len());
    Picture::strip((0..=end).map(|number| {
        let before = anchors.clone();
        let slide = slides.moves.get(number);
        let caption = slide.map(|slide| format!("{}. {}:{}", number + 1, slide.piece, slide.way));
        let moving = slide.and_then(|slide| tray.slide(&mut anchors, slide).ok());
        (caption.unwrap_or("goal".to_owned()), scene(&tray, &before, moving))
    }))
}

/// `moving` is a piece that is about to move, with its anchors on the way.
fn scene(tray: &Tray, anchors: &[usize], moving: Option<(usize, Vec<usize>)>) -> Picture {
    let (mut picture, owners) = (Picture::new(), tray.owners(anchors));
    let corner = |cell: usize| [(cell % tray.columns) as f64, (cell / tray.columns) as f64];
    let size = [tray.columns as f64, tray.rows as f64];
    picture.rectangle([-0.15; 2], size.map(|side| side + 0.3), WALL);
    picture.rectangle([0.0; 2], size, Colour::PAPER);
    for (cell, &owner) in owners.iter().enumerate() {
        let Some(number) = owner else {
            if tray.is_wall[cell] {
                picture.rectangle(corner(cell).map(|at| at - 0.01), [1.02; 2], WALL);
            }
            continue;
        };
        let colour = match (&moving, tray.pieces[number].goal) {
            (Some((moved, _)), _) if *moved == number => MOVING,
            (_, Some(_)) => SHOWN,
            _ => PLAIN,
        };
        // Each block of cells that is all of the piece is filled, so that its cells are joined.
        let is_own = |by| tray.beside(cell, by).is_some_and(|other| owners[other] == owner);
        for [down, right] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
            if [[down, 0], [0, right], [down, right]].into_iter().all(is_own) {
                let size = [right, down].map(|more| f64::from(more) + 1.0 - 2.0 * MARGIN);
                picture.rectangle(corner(cell).map(|at| at + MARGIN), size, colour);
            }
        }
    }
    let centre = |cell| corner(cell).map(|at| at + 0.5);
    if let Some((_, trail)) = moving {
        arrow(&mut picture, &trail.into_iter().map(centre).collect_vec());
    }
    for (piece, &anchor) in tray.pieces.iter().zip(anchors) {
        let size = (1.3 / piece.name.chars().count() as f64).min(0.5);
        picture.label(centre(anchor), &piece.name, size, Align::Centre);
    }
    picture
}

/// Along steps of one cell. It starts clear of the label.
fn arrow(picture: &mut Picture, points: &[[f64; 2]]) {
    for (number, (&from, &to)) in points.iter().tuple_windows().enumerate() {
        let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
        let at = |along: f64, aside: f64| {
            [from[0] + along * dx - aside * dy, from[1] + along * dy + aside * dx]
        };
        picture.line(at(if number == 0 { 0.4 } else { 0.0 }, 0.0), to, 0.08, Colour::INK);
        if number + 2 == points.len() {
            picture.polygon([at(1.2, 0.0), at(0.85, 0.2), at(0.85, -0.2)], Colour::INK);
        }
    }
}
