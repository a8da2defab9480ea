//! The problem `sliding`.

mod blocks;
mod board;
mod guided;
mod patterns;
mod picture;
mod plan;
mod read;
mod route;
mod rules;
mod search;
mod sizing;
#[cfg(test)]
mod tests;
mod tiles;

use alcuin_core::Describe;

pub use self::plan::{Metric, Sliding};
pub use self::rules::{Slide, Slides};
use crate::strategies::strategies;

const SAMPLE: &str =
    "start = '''\nA A .\nB C .\nD # .\n'''\ngoal = '''\n. . .\n. A A\n. # .\n'''\n";

/// The problem `sliding`.
pub fn sliding() -> Describe<Sliding> {
    let describe = Describe::new("sliding", Sliding::default())
        .about("Slide your own pieces in a tray, as in the 15-puzzle, Klotski and car parks")
        .rules(
            "Pieces slide over empty cells, and never turn. The goal shows only the pieces that matter; \
             the others are alike if their shapes are. With metric=steps a move takes a piece one cell, \
             and with metric=moves any distance, round corners too.\n\
             A file is TOML, with the drawings start and goal. Cells with one name are one piece, a dot \
             is empty and # is a wall. With lengthwise = true, a piece moves only along its length. There \
             can be 256 cells.",
        )
        .nouns("solution", "solutions")
        .value_unit(|one| if one.metric == Metric::Steps { "steps" } else { "moves" })
        .file("file", "A tray of your own", |one, source| {
            one.file = Some(read::tray(source)?);
            Ok(())
        })
        .param("tiles", "A 15-puzzle of any size, by rows, with 0 for the blank", |one| &mut one.tiles)
        .param("metric", "What is to be least", |one| &mut one.metric);
    strategies(describe)
        .chooser(search::choose)
        .export("dot", |one, _| search::export(one))
        .text(picture::text)
        .picture(picture::draw)
        .sample("tray.toml", SAMPLE)
        .known("count tiles=4,5,0/1,2,3", "value=21")
        .known("solve tiles=8,6,7/2,5,4/3,0,1 --strategy ida-star", "value=31")
        .known("explore tiles=1,2,3/4,5,0", "count=360 value=21")
        .known("solve tiles=2,1/3,0", "status=impossible")
        .known("count file=tray.toml metric=moves", "status=solved")
}
