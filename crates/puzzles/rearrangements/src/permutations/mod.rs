//! The problem `permutations`.

mod cayley;
mod cosets;
mod gaps;
mod group;
mod guided;
mod membership;
mod picture;
mod plan;
mod pruning;
mod ranks;
mod read;
mod rules;
mod search;
#[cfg(test)]
mod tests;

use alcuin_core::Describe;

pub use self::plan::{Permutations, Puzzle};
pub use self::rules::Word;
use crate::strategies::strategies;

/// The problem `permutations`.
pub fn permutations() -> Describe<Permutations> {
    let describe = Describe::new("permutations", Permutations::blank())
        .about("Shortest words, growth and diameter, for your own moves that permute places")
        .rules(
            "Places are numbered from 1, and the cycle (1 2 3) takes what is in place 1 to place 2. Two \
             moves that are the same permutation are one. A solution is a shortest word that takes the \
             start to the goal; explore gives the growth of the graph from the start.\n\
             Labels may be any words, and may repeat. A file is TOML: under [moves], each line is such \
             as U = \"(1 2 3 4)\". There can be 1000 places.",
        )
        .nouns("word", "words")
        .value_unit(|_| "moves")
        .param("generators", "The moves, as in \"(1 2);(1 2 3 4)\"", |one| &mut one.generators)
        .param("puzzle", "Built-in moves", |one| &mut one.puzzle)
        .param("size", "The puzzle's places, unless the start shows them", |one| &mut one.size)
        .within(1..=plan::MOST_PLACES as i64)
        .file("file", "Moves by name", |one, source| {
            one.file = Some(read::written(source)?);
            Ok(())
        })
        .param("start", "The label in each place, as in 3,1,2,1; else 1, 2, …", |one| &mut one.start)
        .param("goal", "The same for the goal; else the start sorted", |one| &mut one.goal)
        .param("inverses", "Whether each move's inverse is a move", |one| &mut one.inverses);
    strategies(describe)
        .chooser(search::choose)
        .export("dot", |one, _| search::export(one))
        .text(picture::text)
        .picture(picture::draw)
        .known("explore puzzle=pancake size=6", "count=720 value=7")
        .known("count puzzle=pancake start=4,6,2,5,1,3", "value=7")
        .known("solve puzzle=top-spin start=6,5,4,3,1,2", "status=solved")
        .known(
            "count generators=(1,2,3,4,5,6);(1,2) start=1,2,3,1,2,3 inverses=false",
            "status=solved",
        )
        .known("explore generators=(1,2,3,4,5,6,7);(2,3)(4,7)", "count=168")
        .known("solve generators=(1,2,3);(3,4,5) start=2,1,3,4,5", "status=impossible")
}
