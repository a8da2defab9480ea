//! A cover as text, and drawn as its rows of the matrix.

use std::collections::HashMap;

use alcuin_draw::{Align, Colour, Picture};
use itertools::Itertools;

use crate::matrix::ExactCover;
use crate::rules::Cover;

const LETTERING: f64 = 0.6;

pub(crate) fn text(matrix: &ExactCover, cover: &Cover) -> String {
    let width = cover.options.iter().max().map_or(0, |most| most.to_string().len());
    let line = |&option: &usize| {
        let words = matrix.option(option).into_iter().flatten().join(" ");
        let cost =
            matrix.has_costs().then(|| format!(" |{}", matrix.incidence.cost(option as u32)));
        format!("option {option:width$}:  {words}{}", cost.unwrap_or_default())
    };
    cover.options.iter().map(line).join("\n")
}

/// A row for each option, and a column for each item that the cover uses, headed by its colour too.
pub(crate) fn draw(matrix: &ExactCover, cover: &Cover) -> Picture {
    let marks =
        cover.options.iter().flat_map(|&option| matrix.incidence.marks(option as u32)).copied();
    let mut picture = Picture::new();
    let mut lefts = HashMap::new();
    let mut width = 0.0;
    for (column, mark) in
        marks.sorted_by_key(|&mark| matrix.incidence.item_of(mark)).dedup().enumerate()
    {
        let left = column as f64 + if (mark as usize) < matrix.primaries() { 0.0 } else { 0.6 };
        picture.label([left + 0.5, -0.3], matrix.word(mark), LETTERING, Align::Upwards);
        lefts.insert(mark, left);
        width = left + 1.0;
    }
    for (row, &option) in cover.options.iter().enumerate() {
        let top = row as f64 + 0.08;
        picture.rectangle([0.0, top], [width, 0.84], Colour::FAINT);
        picture.label([-0.3, top + 0.42], format!("option {option}"), LETTERING, Align::End);
        for mark in matrix.incidence.marks(option as u32) {
            picture.rectangle([lefts[mark] + 0.08, top], [0.84, 0.84], Colour::nth(row));
        }
    }
    picture
}
