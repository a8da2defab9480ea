//! The problem `williamson`.

mod halves;
mod matching;
mod rules;
mod sat;
#[cfg(test)]
mod tests;

use alcuin_core::Describe;
use alcuin_sat::Sat;

pub(crate) use self::matching::first;
pub use self::rules::{Quartet, Williamson};

/// Half a sequence fits a word.
pub(crate) const LONGEST: usize = 63;

/// The problem `williamson`.
pub fn williamson() -> Describe<Williamson> {
    Describe::new("williamson", Williamson::new(1))
        .about("Williamson's sequences, which make a Hadamard matrix of four times their length")
        .rules(
            "Find four sequences of +1 and -1, of one odd length n. Each is symmetric: entry i equals \
             entry n - i. At every shift but 0, their periodic autocorrelations sum to zero.",
        )
        .nouns("quartet", "quartets")
        .param("length", "The length of each sequence, which is odd", |one| &mut one.length)
        .within(1..=LONGEST as i64)
        .required()
        .strategy("match", "Matches compressed sequences, lifts two, and solves for the others", matching::compressed)
        .strategy("pairs", "The same with no compression, as a check on it", matching::uncompressed)
        .sat("sat", "A variable for each sign, and a count for each shift", sat::encode, sat::decode)
        .up_to(
            &[("equivalence", "Reordering, negating, and multiplying all indices by a unit")],
            halves::class_size,
        )
        .text(|_, quartet| quartet.sequences.join("\n"))
        .known("count length=9 --up-to equivalence --strategy match", "count=3")
        .known("count length=3 --up-to equivalence", "count=1 facts.labelled=64")
        .known("solve length=7", "status=solved")
}
