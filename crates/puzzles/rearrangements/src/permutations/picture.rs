//! A word as text, and as a braid: a row of labels for each move, with lines from where they were.

use alcuin_draw::{Align, Colour, Picture};
use itertools::Itertools;

use super::plan::Permutations;
use super::rules::Word;

const WIDTH: usize = 88;
const MOST_ROWS: usize = 150;
const PITCH: f64 = 2.0;

pub(super) fn text(problem: &Permutations, word: &Word) -> String {
    let Ok(plan) = problem.plan() else { return String::new() };
    if word.moves.is_empty() {
        return "The start is the goal.".to_owned();
    }
    let length = |words: &[String]| words.iter().map(|one| one.chars().count()).max().unwrap_or(0);
    let (name_width, width) = (length(&word.moves), length(&plan.start));
    if name_width + 1 + plan.start.len() * (width + 1) > WIDTH {
        return textwrap::fill(&word.moves.join(" "), WIDTH);
    }
    let names = [""].into_iter().chain(word.moves.iter().map(String::as_str));
    let rows = names.zip(plan.replay(word).unwrap_or_default()).map(|(name, labels)| {
        let labels = labels.iter().map(|label| format!("{label:>width$}")).join(" ");
        format!("{name:name_width$}  {labels}")
    });
    rows.format("\n").to_string()
}

pub(super) fn draw(problem: &Permutations, word: &Word) -> Picture {
    let mut picture = Picture::new();
    let Ok(plan) = problem.plan() else { return picture };
    let (scenes, kinds) =
        (plan.replay(word).unwrap_or_default(), plan.goal.iter().unique().collect_vec());
    // Few labels have a colour each. Many have one for each stretch of the goal.
    let colour = |label: &str| {
        let kind = kinds.iter().position(|kind| *kind == label).unwrap_or(0);
        Colour::nth(kind / kinds.len().div_ceil(7))
    };
    for (row, labels) in scenes.iter().enumerate().take(MOST_ROWS) {
        let y = row as f64 * PITCH;
        if let Some(name) = word.moves.get(row) {
            let name = if row + 1 < MOST_ROWS { name } else { "and so on" };
            picture.label([-0.9, y + PITCH / 2.0], name, 0.5, Align::End);
        }
        let images = word.moves.get(row).and_then(|name| plan.images(name).ok());
        for (from, &to) in images.into_iter().flatten().enumerate() {
            let (width, colour) = if from == to as usize {
                (0.04, Colour::FAINT)
            } else {
                (0.08, colour(labels[from]))
            };
            picture.line([from as f64, y + 0.4], [f64::from(to), y + PITCH - 0.4], width, colour);
        }
        for (place, label) in labels.iter().enumerate() {
            let (at, length) = ([place as f64, y], label.chars().count() as f64);
            picture.disc(at, 0.45, colour(label));
            picture.disc(at, 0.36, Colour::PAPER);
            picture.label(at, *label, (1.0 / length).min(0.45), Align::Centre);
        }
    }
    picture
}
