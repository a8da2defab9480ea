//! Polyforms: pieces of squares, cubes, triangles or hexagons are to fill a board.
//!
//! It is also a model of a puzzle on exact cover. `rules` says what a packing is, `cover` gives the matrix and
//! its symmetries, and every strategy follows from that.
//!
//! ```
//! use alcuin_core::Run;
//! use alcuin_polyforms::{Polyforms, polyforms};
//!
//! let answer = polyforms().count(&Polyforms::new("soma", "3x3x3"), &Run::new().up_to("symmetry"))?;
//! assert_eq!(answer.count(), Some(&240_u32.into()));
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod cover;
mod grid;
mod instance;
mod picture;
mod puzzle;
mod read;
mod rules;
mod sets;
mod shape;
#[cfg(test)]
mod tests;

use alcuin_core::Describe;
use alcuin_cover::CoverStrategies;

pub use grid::Moves;
pub use instance::Polyforms;
pub use rules::{Packing, Placement};

/// The problem `polyforms`.
pub fn polyforms() -> Describe<Polyforms> {
    Describe::new("polyforms", Polyforms::default())
        .about("Pack polyominoes, polycubes, polyiamonds or polyhexes")
        .rules(
            "Pieces fill a board, with no gap and no overlap. Copies of a piece are alike.\n\
             Name a set of pieces and a board, or give a file in which they are drawn. The sets are dominoes, \
             trominoes, tetrominoes, pentominoes, hexominoes, soma, hexiamonds and tetrahexes; and polyominoes-N, \
             polycubes-N, polyiamonds-N and polyhexes-N. A board is a rectangle or rhombus such as 6x10, or a box \
             such as 3x4x5.",
        )
        .nouns("packing", "packings")
        .param("pieces", "A set of pieces, such as pentominoes or polycubes-4", |it| &mut it.change().pieces)
        .param("board", "Its sides, such as 6x10 or 3x4x5", |it| &mut it.change().board)
        .param("copies", "How many of each piece: a number, a range such as 2:8, or any", |it| &mut it.change().copies)
        .param("moves", "How a piece may be moved; unless given, flip in the plane and turn in space", |it| &mut it.change().moves)
        .file("file", "A grid, a board and pieces, drawn in TOML", |it, source| {
            read::read(source).map(|puzzle| it.change().file = Some(puzzle.into()))
        })
        .refutation(|problem| problem.puzzle().ok()?.wrong_area())
        .cover_strategies()
        .cover_equivalences(&[("symmetry", "The board's turns and reflections that take placements to placements")])
        .reader(|_, source| source.json_solutions("placements"))
        .text(picture::text)
        .picture(picture::draw)
        .known("count pieces=trominoes copies=any board=3x3", "count=10")
        .known("count pieces=trominoes copies=any board=3x3 --up-to symmetry", "count=2 facts.labelled=10")
        .known("solve pieces=pentominoes board=8x8", "status=impossible evidence.none=theorem")
        .known("count file=lozenges.toml", "count=2")
        .sample("lozenges.toml", "grid = 'triangle'\nboard = \"^v^\\nv^v\"\npieces = 'polyiamonds-2'\ncopies = 'any'\n")
}
