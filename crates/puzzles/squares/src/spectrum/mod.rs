//! The problem `square-spectrum`.

mod histogram;
mod rules;
mod tiles;

use alcuin_core::{Describe, Question};
use alcuin_draw::{Align, Picture};
use itertools::Itertools;

pub use self::rules::{Spacing, SquareSpectrum};
use crate::drawing::{self, Segment};

/// The squares of so many lines each way fit in 16 bits.
const MOST_LINES: i64 = 58;

/// The problem `square-spectrum`.
pub fn square_spectrum() -> Describe<SquareSpectrum> {
    Describe::new("square-spectrum", SquareSpectrum::new(1, 1, 0))
        .about("How many squares each spacing of whole lines makes")
        .rules(
            "Whole lines run across and down, at distinct whole offsets from 0 to the span. One \
             line each way is at 0. The count is that of all such spacings.\n\
             The fact histogram maps each number of squares to the spacings that make it, and \
             distinct is how many such numbers there are. The solutions are one spacing for each.",
        )
        .nouns("spacing", "spacings")
        .questions([Question::Count])
        .param("across", "Lines that run across", |spectrum| &mut spectrum.across)
        .within(1..=MOST_LINES)
        .required()
        .param("down", "Lines that run down", |spectrum| &mut spectrum.down)
        .within(1..=MOST_LINES)
        .required()
        .param("span", "The greatest offset", |spectrum| &mut spectrum.span)
        .within(0..=63)
        .required()
        .strategy(
            "profiles",
            "Takes dot products of distance profiles, in vectors",
            histogram::count,
        )
        .text(text)
        .picture(picture)
        .known("count across=3 down=3 span=3", "count=9 facts.histogram.3=8 facts.histogram.5=1")
        .known("count across=7 down=7 span=14", "count=9018009 facts.histogram.91=2")
        .known("count across=5 down=2 span=3", "status=impossible")
}

fn segments(spacing: &Spacing) -> Vec<Segment> {
    let [xs, ys] = [&spacing.down, &spacing.across]
        .map(|offsets| offsets.iter().copied().map(i64::from).collect_vec());
    drawing::whole_lines(&xs, &ys)
}

fn text(_: &SquareSpectrum, spacing: &Spacing) -> String {
    let [across, down] = [&spacing.across, &spacing.down].map(|offsets| offsets.iter().join(" "));
    let figure = drawing::text(&segments(spacing));
    format!("{figure}\nsquares: {}; across at {across}; down at {down}", spacing.squares)
}

fn picture(_: &SquareSpectrum, spacing: &Spacing) -> Picture {
    let mut picture = Picture::new();
    let middle = f64::from(spacing.down.iter().copied().max().unwrap_or(0)) / 2.0;
    picture.label([middle, -0.8], format!("squares: {}", spacing.squares), 0.6, Align::Centre);
    drawing::draw(&segments(spacing), picture)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use alcuin_core::{Fact, Run};
    use itertools::iproduct;

    use super::*;

    /// Goes by the definition: every pair of sets, and every pair of pairs in them.
    fn plainly(across: u32, down: u32, span: u32) -> BTreeMap<u64, u64> {
        let distances = |lines: u32| {
            let sets = (1..=span).combinations(lines as usize - 1);
            let pairs = |set: Vec<u32>| [0].into_iter().chain(set).tuple_combinations();
            sets.map(|set| pairs(set).map(|(low, high)| high - low).collect_vec()).collect_vec()
        };
        let mut histogram = BTreeMap::new();
        for (one, other) in iproduct!(&distances(across), &distances(down)) {
            let squares = iproduct!(one, other).filter(|(one, other)| one == other).count();
            *histogram.entry(squares as u64).or_default() += 1;
        }
        histogram
    }

    #[test]
    fn the_histogram_is_that_of_every_pair_with_a_witness_for_each_bin() {
        let small = iproduct!(1..=5, 1..=5, 0..=7);
        let several_tiles = [(2, 5, 22), (5, 2, 22), (4, 4, 25), (3, 2, 63), (2, 58, 58)];
        for (across, down, span) in small.chain(several_tiles) {
            let spectrum = SquareSpectrum::new(across, down, span);
            let answer = square_spectrum().count(&spectrum, &Run::new()).unwrap();
            let expected = plainly(across, down, span);
            assert_eq!(answer.fact("histogram"), Some(&Fact::map(expected.clone())));
            assert_eq!(answer.count(), Some(&expected.values().sum::<u64>().into()));
            assert!(answer.solutions().iter().map(|one| one.squares).eq(expected.into_keys()));
        }
    }

    #[test]
    fn the_most_lines_do_not_overflow() {
        let answer = square_spectrum().count(&SquareSpectrum::new(58, 58, 57), &Run::new());
        assert_eq!(answer.unwrap().solutions()[0].squares, 63_365);
    }
}
