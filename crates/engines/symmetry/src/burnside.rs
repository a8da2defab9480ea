//! Counting orbits without listing them (Frobenius, 1887; Burnside, 1897).

use std::ops::{Add, Div, Mul};

/// The number of classes, by Burnside's lemma: the average number of objects that a symmetry fixes.
///
/// Each term is a number of fixed objects, and how many symmetries fix so many. Together the terms
/// must cover the whole group.
///
/// ```
/// // Necklaces of four beads in two colours: the identity, the half turn, and two quarter turns.
/// assert_eq!(alcuin_symmetry::burnside([(16_u64, 1), (4, 1), (2, 2)]), 6);
/// ```
///
/// # Panics
///
/// If there is no symmetry, or the average is not whole. The terms are then no group's.
pub fn burnside<N>(terms: impl IntoIterator<Item = (N, usize)>) -> N
where
    N: Clone + PartialEq + From<u64> + Add<Output = N> + Mul<Output = N> + Div<Output = N>,
{
    let (mut total, mut order) = (N::from(0), 0);
    for (fixed, symmetries) in terms {
        total = total + fixed * N::from(symmetries as u64);
        order += symmetries as u64;
    }
    let classes = total.clone() / N::from(order);
    assert!(classes.clone() * N::from(order) == total, "the symmetries are not a group");
    classes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Group, cycles};

    #[test]
    fn it_counts_the_colourings_of_a_board() {
        let fixed = |to: &[u32]| 1_u64 << cycles(9, |at| to[at] as usize).values().sum::<usize>();
        assert_eq!(burnside(Group::of_board(3, 3).elements().map(|to| (fixed(to), 1))), 102);
    }

    #[test]
    #[should_panic = "not a group"]
    fn a_missing_symmetry_is_noticed() {
        burnside([(16_u64, 1), (4, 1), (2, 1)]);
    }
}
