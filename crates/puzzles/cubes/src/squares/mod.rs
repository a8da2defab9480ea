//! The problem `macmahon-squares`.

mod cover;
mod picture;
mod placement;
mod rules;
mod sat;

use alcuin_core::{Describe, Question};
use alcuin_sat::Sat;

use self::placement::{placements, placements_of, symmetries};
pub use self::rules::{MacMahonSquares, Tiling};

/// The problem `macmahon-squares`.
pub fn macmahon_squares() -> Describe<MacMahonSquares> {
    Describe::new("macmahon-squares", MacMahonSquares::new(4, 6))
        .about("MacMahon's 24 three-coloured squares fill a rectangle, with their edges matching")
        .rules(
            "Three colours, a to c, paint the edges of a square in 24 ways, if it may be turned but \
             not flipped. Fill a rectangle with all of them, so that edges that meet are alike and \
             the border is all a. A square is written as it lies: north, east, south, west.",
        )
        .nouns("tiling", "tilings")
        .param("rows", "The rectangle's height", |board| &mut board.rows)
        .within(1..=24)
        .param("columns", "Its width, to make 24 cells", |board| &mut board.columns)
        .within(1..=24)
        .strategy("cover", "Exact cover, with colours for the edges", cover::search)
        .export("dlx", |board, _| Ok(cover::matrix(board, &placements(board))?.to_string()))
        .sat("sat", "A variable for each edge's colour and each placement", sat::encode, sat::decode)
        .suits(|_, question| question == Question::Solve)
        .up_to(&[("all", "The rectangle's symmetries, and swapping b and c")], |board, _| {
            let group = symmetries(board);
            Ok(move |tiling: &Tiling| group.class_size(placements_of(tiling)))
        })
        .text(picture::text)
        .picture(picture::draw)
        .known("solve --strategy cover", "status=solved")
        .known("count rows=2 columns=12 --up-to all", "count=0 facts.labelled=0")
}
