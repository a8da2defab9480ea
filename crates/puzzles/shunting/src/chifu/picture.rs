//! A reversal as numbered moves, and as a strip of scenes.

use alcuin_draw::Picture;
use itertools::Itertools;

use super::rules::{ChifuChemulpo, End, Lines, Reversal};
use crate::scenery::{rails, vehicle};

fn name(vehicle: &u8) -> String {
    if *vehicle == 0 { "e".to_owned() } else { vehicle.to_string() }
}

pub(super) fn spelling<'a>(
    main: impl IntoIterator<Item = &'a u8>,
    side: impl IntoIterator<Item = &'a u8>,
) -> String {
    format!("{} | {}", main.into_iter().map(name).join(" "), side.into_iter().map(name).join(" "))
}

fn scenes(puzzle: &ChifuChemulpo, reversal: &Reversal) -> impl Iterator<Item = (String, Lines)> {
    let scenes = puzzle.replay(reversal).unwrap_or_default();
    let captions = reversal.moves.iter().enumerate().map(|(before, transfer)| {
        let side = &scenes[before + usize::from(transfer.onto_loop)][1];
        let (moved, end) =
            if transfer.end == End::Left { (side.front(), "left") } else { (side.back(), "right") };
        let line = if transfer.onto_loop { "loop" } else { "main" };
        format!("{:2}. {} to the {line}, {end}", before + 1, moved.map(name).unwrap_or_default())
    });
    ["    start".to_owned()].into_iter().chain(captions.collect_vec()).zip(scenes)
}

pub(super) fn text(puzzle: &ChifuChemulpo, reversal: &Reversal) -> String {
    let lines = scenes(puzzle, reversal)
        .map(|(caption, [main, side])| format!("{caption:28}{}", spelling(&main, &side)));
    format!("{:28}main | loop\n{}", "", lines.format("\n"))
}

pub(super) fn draw(puzzle: &ChifuChemulpo, reversal: &Reversal) -> Picture {
    let top = puzzle.loop_room as f64 / 2.0;
    let end = (puzzle.wagons as f64 / 2.0).max(top + 1.0) + 0.4;
    Picture::strip(scenes(puzzle, reversal).map(|(caption, lines)| {
        let mut picture = Picture::new();
        rails(&mut picture, &[[-end, 1.3], [end, 1.3]]);
        rails(&mut picture, &[[-top - 1.0, 1.3], [-top, 0.0], [top, 0.0], [top + 1.0, 1.3]]);
        for (line, y) in lines.iter().zip([1.3, 0.0]) {
            for (place, one) in line.iter().enumerate() {
                vehicle(
                    &mut picture,
                    [place as f64 - (line.len() - 1) as f64 / 2.0, y],
                    &name(one),
                    *one == 0,
                );
            }
        }
        (caption.trim().to_owned(), picture)
    }))
}
