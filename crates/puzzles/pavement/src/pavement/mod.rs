//! The problem `pavement`.

mod canonical;
mod classify;
mod construct;
mod equivalence;
mod notation;
mod obstacle;
mod picture;
mod read;
mod rules;
mod sat;
#[cfg(test)]
mod tests;

use alcuin_core::{Describe, Options, Question, Result, Run, ensure};
use alcuin_sat::Sat;

pub use self::canonical::Class;
use self::obstacle::obstacle;
use self::rules::Notation;
pub use self::rules::{Board, Pavement};

/// The problem `pavement`.
pub fn pavement() -> Describe<Pavement> {
    Describe::new("pavement", Pavement::new(1))
        .about("Anallagmatic pavements, that is Hadamard matrices")
        .rules(
            "Colour the tiles of a square board white (+) and black (-), so that any two rows agree \
             in half of their places. Any two columns then do so too.",
        )
        .nouns("pavement", "pavements")
        .param("order", "The tiles on a side", |pavement| &mut pavement.order)
        .within(1..=4096)
        .required()
        .inferred(|board| board.rows.len())
        .param(
            "isochromatic",
            "In each row and column, the colours differ by the square root of the order",
            |pavement| &mut pavement.isochromatic,
        )
        .param(
            "balanced",
            "Isochromatic, with more white in half of the rows and half of the columns",
            |pavement| &mut pavement.balanced,
        )
        .param("diagonals", "Symmetric about both diagonals", |pavement| &mut pavement.diagonals)
        .param("skew", "With H + Hᵀ = 2I", |pavement| &mut pavement.skew)
        .omitted_by_default()
        .param("notation", "How text shows a pavement", |pavement| &mut pavement.notation)
        .strategy("construct", "Builds one by a known method, or cites a theorem", construct::solve)
        .work(construct::work)
        .serves("solve, and any question that a theorem settles", |pavement, question| {
            question == Question::Solve || obstacle(pavement).is_some()
        })
        .suits(|pavement, _| obstacle(pavement).is_some() || construct::reaches(pavement))
        .option("method", "The last step of the construction", construct::Method::Auto)
        .export("signs", |pavement, options| export(pavement, options, Notation::Signs))
        .export("csv", |pavement, options| export(pavement, options, Notation::Csv))
        .export("hex", |pavement, options| export(pavement, options, Notation::Hex))
        .strategy("classify", "Finds the least of each class, by its first rows and a clique", classify::with_seeds)
        .serves(classify::SCOPE, classify::serves)
        .strategy("orderly", "The same, row by row to the end, as a check on it", classify::without_seeds)
        .serves(classify::SCOPE, classify::serves)
        .sat("sat", "A variable for each tile, and a count for each two rows", sat::encode, sat::decode)
        .serves("orders up to 48", |pavement, _| pavement.order <= 48)
        .suits(|pavement, _| pavement.order <= 24)
        .option("breaking", "How solve breaks symmetry", sat::Breaking::Auto)
        .up_to(equivalence::NAMES, equivalence::class_size)
        .reader(read::read)
        .remark("isochromatic", |pavement, board| pavement.finds_isochromatic(board).into())
        .canonical(equivalence::form)
        .automorphisms(|board| board.automorphisms.clone())
        .text(picture::text)
        .picture(picture::draw)
        .known("solve order=8", "status=solved")
        .known("solve order=28 --strategy construct", "status=solved")
        .known("solve order=6", "status=impossible")
        .known("solve order=102", "status=impossible evidence.none=theorem")
        .known("count order=2", "count=8")
        .known("count order=4 balanced=true", "count=144")
        .known("count order=4 --up-to equivalence", "count=1 facts.labelled=768")
        .known("count order=16 --up-to equivalence --strategy classify", "count=5")
        .known("solve order=92", "status=solved")
        .known("solve order=36 skew=true --strategy construct", "status=solved")
        .known("count order=4 skew=true", "count=16")
        .sample("fours.txt", "F A C 9\n7 B D E\n")
        .known("check --from fours.txt --up-to equivalence", "count=1 facts.labelled=2")
}

/// A file with nothing in it but a pavement.
fn export(instance: &Pavement, options: &Options, notation: Notation) -> Result<String> {
    let run = Run::new().strategy("construct").option("method", options.get::<String>("method")?);
    let answer = pavement().solve(instance, &run)?;
    ensure!(!answer.solutions().is_empty(), "no construction reaches this pavement");
    Ok(notation.write(&answer.solutions()[0]) + "\n")
}
