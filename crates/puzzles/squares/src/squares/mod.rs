//! The problem `squares`.

mod arrangements;
mod bound;
mod census;
mod diagrams;
mod holes;
mod offsets;
mod rules;
#[cfg(test)]
mod tests;

use alcuin_core::{Describe, Fact, Question};
use alcuin_draw::Picture;

pub use self::rules::{Figure, Model, Squares};
use crate::drawing;

/// A figure with a larger square has its fact `by_size` as a map, since a list would be all zeros.
const LARGEST_LISTED_SIDE: u64 = 10_000;

/// The problem `squares`.
pub fn squares() -> Describe<Squares> {
    Describe::new("squares", Squares::new(1))
        .about("The fewest straight segments that make exactly so many squares")
        .rules(
            "A square of any size counts when all four of its sides are drawn. The fact by_size \
             has the first figure's numbers of squares of side 1, 2 and so on.\n\
             The model says which figures are allowed. grid: a block of unit cells. ell: two such \
             blocks that share their top-left corner, or one. staircase: rows of unit cells, flush \
             left, each no longer than the one above. full-lines: whole horizontal and vertical \
             lines, at any real offsets. any: any segments in any directions.\n\
             The first three can be counted and listed. A figure's transpose is another figure.",
        )
        .nouns("figure", "figures")
        .value_unit(|_| "lines")
        .param("target", "How many squares", |squares| &mut squares.target)
        .within(1..=1_000_000)
        .required()
        .param("model", "Which figures are allowed", |squares| &mut squares.model)
        .param("lines", "Exactly so many segments, and not the fewest", |squares| {
            &mut squares.lines
        })
        .within(0..=10_000)
        .strategy("diagrams", "Searches rows of cells, a block at a time", diagrams::search)
        .serves("the models grid, ell and staircase", |squares, _| is_diagram(squares.model))
        .strategy(
            "arrangements",
            "Tries nearly even spacings, then searches all real offsets and segment ends",
            arrangements::solve,
        )
        .serves("solve in the models full-lines and any", |squares, question| {
            question == Question::Solve && !is_diagram(squares.model)
        })
        .option("reach", "The most lines for which the complete search is run", offsets::MOST_LINES)
        .within(0..=offsets::MOST_LINES as i64)
        .fact("by_size", by_size)
        .text(|_, figure| drawing::text(&figure.segments))
        .picture(|_, figure| drawing::draw(&figure.segments, Picture::new()))
        .known("solve target=100", "value=15 evidence.optimal=theorem")
        .known("solve target=104", "value=16 evidence.optimal=search")
        .known("solve target=18 model=full-lines", "value=10")
        .known("solve target=100 lines=14", "status=impossible")
        .known("solve target=104 model=grid", "value=23 facts.by_size=54,34,16")
        .known("count target=100 model=ell lines=17", "count=10")
        .known("count target=100 model=staircase lines=17", "count=30")
        .known("count target=100 model=ell", "value=15 count=4")
}

fn is_diagram(model: Model) -> bool {
    matches!(model, Model::Grid | Model::Ell | Model::Staircase)
}

fn by_size(_: &Squares, figure: &Figure) -> Fact {
    let sides = census::census(&figure.segments).unwrap_or_default();
    match sides.keys().last() {
        Some(&largest) if largest <= LARGEST_LISTED_SIDE => {
            Fact::list((1..=largest).map(|side| sides.get(&side).copied().unwrap_or(0)))
        }
        _ => Fact::map(sides),
    }
}
