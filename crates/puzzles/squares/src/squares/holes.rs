//! Looks for whole lines that make the target among the nearly even spacings: those at 0, 1, 2 and
//! so on, but for a few holes. They come close to the bound, and give most counts just below it.
//! Finding none proves nothing.

use alcuin_bits::Vectors;
use alcuin_core::Walk;
use itertools::Itertools;

use super::rules::Figure;
use crate::block::splits;
use crate::drawing::whole_lines;
use crate::profiles::{Profiles, squares_of};

/// How many spacings are tried in each direction, those with the fewest holes first.
const MOST_SPACINGS: usize = 1024;
const MOST_HOLES: usize = 8;

/// Lines at the offsets from 0 to `span`, but for the holes.
struct Spacing {
    span: usize,
    holes: Vec<usize>,
}

pub(super) fn search(walk: &mut Walk<Figure>, vectors: Vectors, target: u64, lines: u64) {
    for (fewer, more) in splits(lines, target) {
        walk.child(|walk| {
            let columns = spacings(more).collect_vec();
            let mut profiles =
                Profiles::new(fewer + MOST_HOLES, columns.iter().map(Spacing::profile));
            for rows in spacings(fewer) {
                walk.child(|walk| {
                    let profile = rows.profile();
                    let squares = vectors.run(
                        #[inline(always)]
                        |_| profiles.squares_with(&profile),
                    );
                    let alike = columns.iter().zip(squares).filter(|(_, n)| **n == target as u16);
                    for (columns, _) in alike {
                        if squares_of(&profile, &columns.profile()) == target {
                            walk.found(|| {
                                Figure::new(whole_lines(&columns.offsets(), &rows.offsets()))
                            });
                        }
                    }
                });
            }
        });
    }
}

fn spacings(lines: usize) -> impl Iterator<Item = Spacing> {
    let with_holes = move |count| {
        let span = lines - 1 + count;
        (1..span).combinations(count).map(move |holes| Spacing { span, holes })
    };
    (0..=MOST_HOLES).flat_map(with_holes).take(MOST_SPACINGS)
}

impl Spacing {
    fn offsets(&self) -> Vec<i64> {
        (0..=self.span).filter(|offset| !self.holes.contains(offset)).map(|x| x as i64).collect()
    }

    /// The pairs of all offsets, less those with a hole at either end.
    fn profile(&self) -> Vec<u16> {
        let mut pairs = (1..=self.span as u16).rev().collect_vec();
        for (low, high) in self.holes.iter().tuple_combinations() {
            pairs[high - low - 1] += 1;
        }
        for &hole in &self.holes {
            for reach in [hole, self.span - hole] {
                pairs[..reach].iter_mut().for_each(|pairs| *pairs -= 1);
            }
        }
        pairs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_counts_the_pairs_at_each_distance() {
        for spacing in (2..8).flat_map(spacings) {
            let mut expected = vec![0; spacing.span];
            for (low, high) in spacing.offsets().into_iter().tuple_combinations() {
                expected[(high - low - 1) as usize] += 1;
            }
            assert_eq!(spacing.profile(), expected);
        }
    }
}
