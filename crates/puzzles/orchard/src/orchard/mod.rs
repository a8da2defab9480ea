//! The problem `orchard`.

mod bounds;
mod census;
mod construct;
mod cyclotomic;
mod picture;
mod read;
mod rules;
mod search;
mod strategies;
#[cfg(test)]
mod tests;

use alcuin_core::{Describe, Question, Work};
use alcuin_sat::Sat;

pub use self::rules::{Orchard, Planting};
use self::strategies::{by_construction, by_search, combined, first_rows, work_after};

const ATTEMPTS: &str = "How often to try for each further row; by default, more for more trees";

/// The problem `orchard`.
pub fn orchard() -> Describe<Orchard> {
    let of_three = |orchard: &Orchard, _| orchard.per_row == 3;
    Describe::new("orchard", Orchard::new(1))
        .about("Plant trees in the most rows, each with exactly so many of them")
        .rules(
            "A row is a straight line through exactly per-row trees. Longer lines are allowed, and do \
             not count. Coordinates are exact, in a real number field.\n\
             check reads lists of points: plain pairs, CSV, or Python or Mathematica lists, with \
             fractions and square roots.",
        )
        .nouns("planting", "plantings")
        .value_unit(|_| "rows")
        .questions([Question::Solve])
        .param("trees", "How many trees", |orchard| &mut orchard.trees)
        .within(1..=rules::MOST_TREES as i64)
        .required()
        .inferred(|planting| planting.points.len())
        .param("per-row", "The trees in a row", |orchard| &mut orchard.per_row)
        .within(2..=10)
        .param("at-least", "Any planting with so many rows, and not the best", |one| &mut one.at_least)
        .within(0..=20_000)
        .strategy("combined", "Constructs, bounds by theorem and by SAT, and then searches", combined)
        .work(|orchard, _| work_after(orchard, first_rows(orchard)))
        .option("attempts", ATTEMPTS, None::<u32>)
        .within(0..=1_000_000_000)
        .strategy("search", "Anneals in finite planes, and lifts to a real number field", by_search)
        .work(|orchard, _| work_after(orchard, construct::fan_rows(orchard)))
        .serves("up to 40 trees", |orchard, _| orchard.trees <= search::MOST_TREES)
        .option("attempts", ATTEMPTS, None::<u32>)
        .within(0..=1_000_000_000)
        .strategy("tangents", "Ball's chain of chords on a cubic", by_construction(construct::tangents))
        .work(|_, _| Work::Direct)
        .serves("rows of three", of_three)
        .strategy("pluperfect", "The same from a point at which it closes", by_construction(construct::pluperfect))
        .work(|_, _| Work::Direct)
        .serves("rows of three", of_three)
        .strategy("subgroup", "A cyclic subgroup of a cubic", by_construction(construct::subgroup))
        .work(|_, _| Work::Direct)
        .serves("rows of three", of_three)
        .strategy("hexagon", "A hexagon, and where its opposite sides meet", by_construction(|_| construct::hexagon()))
        .work(|_, _| Work::Direct)
        .serves("nine trees in rows of three", |orchard, _| (orchard.trees, orchard.per_row) == (9, 3))
        .relaxation("sat", "Refutes even arrangements of pseudolines", bounds::encode)
        .serves("at-least= for up to 16 trees", |orchard, _| {
            orchard.at_least.is_some() && orchard.trees <= bounds::MOST_TREES_ENCODED
        })
        .reader(read::read)
        .text(picture::text)
        .picture(picture::draw)
        .known("solve trees=9 --strategy combined", "value=10 evidence.optimal=theorem")
        .known("solve trees=9 --strategy hexagon", "value=10")
        .known("solve trees=7 --strategy search", "value=6")
        .known("solve trees=3", "value=1")
        .known("solve trees=5 at-least=2", "status=solved")
        .known("solve trees=7 at-least=7", "status=impossible")
        .known("check --from ball.txt", "count=1 value=10")
        .sample("ball.txt", "(2,0), (2,2), (2,4), (4,0), (4,2), (4,4), (0,0), (3,2), (6,4)\n")
}
