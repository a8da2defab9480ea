//! Symmetric sequences as words, and their equivalence.

use alcuin_bits::ones;
use alcuin_core::Result;
use itertools::Itertools;

use super::rules::{Quartet, Williamson};

/// A symmetric sequence of length n that starts with +1. Bit i, from 1 to (n − 1) / 2, is set if
/// entry i is −1.
pub(super) type Half = u32;

/// The bit that holds an entry.
pub(super) fn fold(index: usize, length: usize) -> usize {
    (index % length).min(length - index % length)
}

/// A unit, as it moves the bits of a half.
pub(super) struct Multiplier([u8; Half::BITS as usize]);

impl Multiplier {
    /// One of each unit and its negative, since those act alike.
    pub(super) fn all(length: usize) -> Vec<Self> {
        let is_unit =
            |&unit: &usize| (2..=unit).all(|one| unit % one != 0 || !length.is_multiple_of(one));
        let moves = |unit| Self(std::array::from_fn(|bit| fold(bit * unit, length) as u8));
        (1..=(length / 2).max(1)).filter(is_unit).map(moves).collect()
    }

    #[inline(always)]
    pub(super) fn image(&self, half: Half) -> Half {
        ones(half.into()).fold(0, |image, bit| image | 1 << self.0[bit])
    }
}

/// Each multiple of the four halves, in each order. Some may come more than once.
pub(super) fn images(halves: [Half; 4], units: &[Multiplier]) -> impl Iterator<Item = [Half; 4]> {
    units.iter().flat_map(move |unit| {
        let [a, b, c, d] = halves.map(|half| unit.image(half));
        [[a, b, c, d], [b, a, c, d], [c, a, b, d], [d, a, b, c]].into_iter().flat_map(
            |[w, x, y, z]| {
                [[w, x, y, z], [w, x, z, y], [w, y, x, z], [w, y, z, x], [w, z, x, y], [w, z, y, x]]
            },
        )
    })
}

/// The members of a class that start with four +1, from the least.
pub(super) fn orbit(halves: [Half; 4], units: &[Multiplier]) -> Vec<[Half; 4]> {
    images(halves, units).sorted_unstable().dedup().collect()
}

/// With the sequences negated that have a bit in `negated`.
pub(super) fn quartet(halves: [Half; 4], negated: u32, length: usize) -> Quartet {
    Quartet::new(std::array::from_fn(|which| {
        let is_plus = |index| halves[which] >> fold(index, length) & 1 == negated >> which & 1;
        (0..length).map(|index| if is_plus(index) { '+' } else { '-' }).collect::<String>()
    }))
}

/// The least of those that start with four +1 stands for a class.
pub(super) fn class_size(
    &Williamson { length }: &Williamson,
    _: &[&str],
) -> Result<impl Fn(&Quartet) -> Option<usize> + use<>> {
    let units = Multiplier::all(length);
    Ok(move |Quartet { sequences }: &Quartet| {
        let halves = sequences.each_ref().map(|signs| {
            let minuses = signs.bytes().take(length / 2 + 1).positions(|sign| sign == b'-');
            minuses.fold(0, |half: Half, bit| half | 1 << bit)
        });
        let orbit = halves.iter().all(|half| half & 1 == 0).then(|| orbit(halves, &units))?;
        (orbit[0] == halves).then_some(16 * orbit.len())
    })
}
