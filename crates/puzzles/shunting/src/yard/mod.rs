//! The problem `shunting`.

mod picture;
mod plan;
mod read;
mod rules;
mod space;
#[cfg(test)]
mod tests;

use alcuin_core::{Describe, Question};
use alcuin_graph::Graph;

pub use self::plan::{Engine, Metric, Shunting, Yard};
pub use self::rules::{Step, Working};
use self::space::Space;

/// The problem `shunting`.
pub fn shunting() -> Describe<Shunting> {
    Describe::new("shunting", Shunting::blank())
        .about("Work a yard with one engine, as in the Great Northern puzzle")
        .rules(
            "Tracks are rows of cells, and links join their ends. The engine moves a cell at a time. \
             It pushes all that is ahead, and pulls any number of the vehicles in contact behind; \
             nothing moves by itself. Buffering up makes contact, drawing away breaks it, and a push \
             follows it. A joint is coupled when it is first pulled.\n\
             Free moves can form cycles, so the optimal workings are infinitely many, and cannot be \
             counted or listed. A file is TOML; docs/puzzles/shunting.md has the keys.",
        )
        .nouns("working", "workings")
        .value_unit(|yard| if yard.metric == Metric::Reversals { "reversals" } else { "couplings" })
        .questions([Question::Solve])
        .param("yard", "A built-in yard", |shunting| shunting.plan.name_mut())
        .file("file", "A yard of your own", |shunting, source| shunting.plan.read(source))
        .param("metric", "What is to be least", |shunting| &mut shunting.metric)
        .param("engine", "Where the engine must end", |shunting| &mut shunting.engine)
        .graph(|shunting| Ok(Space::new(shunting)), space::working)
        .text(picture::text)
        .picture(picture::draw)
        .known("solve yard=great-northern", "value=16")
        .known("solve yard=great-northern metric=couplings engine=anywhere", "value=2")
}
