//! A game as numbered moves, and as a strip of boards.

use alcuin_draw::{Colour, Picture};
use itertools::Itertools;

use super::rules::{Cells, Game, InARow, mover};

const SIGNS: [char; 2] = ['x', 'o'];

fn captions(start: &Cells, game: &Game) -> Vec<String> {
    let moves = game.moves.iter().zip(mover(start)..).zip(1..);
    moves
        .map(|(([row, column], turn), number)| {
            format!("{number}. {} {row}:{column}", SIGNS[turn % 2])
        })
        .collect()
}

pub(super) fn text(problem: &InARow, game: &Game) -> String {
    let (start, end) =
        (problem.start().unwrap_or_default(), problem.replay(game).unwrap_or_default());
    let cell = |(cell, player): (usize, &Option<usize>)| {
        let name = [cell / problem.columns + 1, cell % problem.columns + 1];
        let number =
            game.moves.iter().position(|&one| one == name).map(|index| (index + 1).to_string());
        format!("{}{:2}", player.map_or('.', |player| SIGNS[player]), number.unwrap_or_default())
    };
    let cells = end.iter().enumerate().map(cell).collect_vec();
    let board =
        cells.chunks(problem.columns).map(|row| row.join(" ").trim_end().to_owned()).join("\n");
    let moves = captions(&start, game).chunks(6).map(|line| line.join("   ")).join("\n");
    format!("{board}\n\n{moves}").trim_end().to_owned()
}

pub(super) fn draw(problem: &InARow, game: &Game) -> Picture {
    let mut cells = problem.start().unwrap_or_default();
    let captions = captions(&cells, game);
    let mut scenes = vec![("start".to_owned(), board(problem, &cells, None))];
    for (caption, [row, column]) in captions.into_iter().zip(&game.moves) {
        let cell = (row - 1) * problem.columns + column - 1;
        cells[cell] = Some(mover(&cells));
        scenes.push((caption, board(problem, &cells, Some(cell))));
    }
    Picture::strip(scenes)
}

fn board(problem: &InARow, cells: &Cells, last: Option<usize>) -> Picture {
    let mut picture = Picture::new();
    for (cell, player) in cells.iter().enumerate() {
        let [x, y] = [cell % problem.columns, cell / problem.columns].map(|k| k as f64);
        let ground = if Some(cell) == last { Colour::nth(6) } else { Colour::FAINT };
        picture.rectangle([x + 0.03, y + 0.03], [0.94, 0.94], ground);
        if *player == Some(0) {
            picture.line([x + 0.27, y + 0.27], [x + 0.73, y + 0.73], 0.12, Colour::nth(0));
            picture.line([x + 0.27, y + 0.73], [x + 0.73, y + 0.27], 0.12, Colour::nth(0));
        } else if player.is_some() {
            picture.disc([x + 0.5, y + 0.5], 0.32, Colour::nth(5));
            picture.disc([x + 0.5, y + 0.5], 0.2, ground);
        }
    }
    picture
}
