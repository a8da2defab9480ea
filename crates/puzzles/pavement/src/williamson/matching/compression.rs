//! Compression: adding up each p entries of a sequence that lie n / p apart (Đoković and Kotsireas, 2015).
//!
//! The four short sequences that result have autocorrelations that sum to zero too, and their spectra
//! are parts of the long ones'. A *short* is held as the least half that compresses to it, so all that
//! works on halves works on it.

use alcuin_bits::ones;

use crate::williamson::halves::{Half, Multiplier, fold};

pub(super) struct Compression {
    pub(super) length: usize,
    /// The p above.
    pub(super) factor: usize,
    /// The bits that add up to each entry in the first half of a short.
    pub(super) groups: Vec<Half>,
}

/// The lowest bits of a group.
#[inline(always)]
pub(super) fn lowest(count: u32, group: Half) -> Half {
    group ^ (0..count).fold(group, |rest, _| rest & (rest - 1))
}

impl Compression {
    pub(super) fn by_least_prime(length: usize) -> Self {
        Self::new(length, (3..length).find(|&one| length.is_multiple_of(one)).unwrap_or(length))
    }

    pub(super) fn new(length: usize, factor: usize) -> Self {
        let mut groups = vec![0; length / factor / 2 + 1];
        (1..=length / 2).for_each(|bit| groups[fold(bit, length / factor)] |= 1 << bit);
        Self { length, factor, groups }
    }

    #[inline(always)]
    pub(super) fn of(&self, half: Half) -> Half {
        self.groups.iter().map(|&group| lowest((half & group).count_ones(), group)).sum()
    }

    #[inline(always)]
    pub(super) fn is_lift(&self, half: Half, short: Half) -> bool {
        self.groups.iter().all(|group| (half & group).count_ones() == (short & group).count_ones())
    }

    /// A short's entries.
    pub(super) fn entries(&self, short: Half) -> impl Iterator<Item = i64> {
        let period = self.length / self.factor;
        (0..period).map(move |index| {
            // Entry 0 has each of its bits twice.
            let minuses =
                (short & self.groups[fold(index, period)]).count_ones() << u32::from(index == 0);
            self.factor as i64 - 2 * i64::from(minuses)
        })
    }

    /// For each group but the first, whether it has an odd number of bits set.
    #[inline(always)]
    pub(super) fn parities(&self, half: Half) -> usize {
        let parity = |group: &Half| (half & group).count_ones() as usize & 1;
        self.groups[1..].iter().rev().fold(0, |all, group| all << 1 | parity(group))
    }

    /// The number of values that `parities` has.
    pub(super) fn parity_count(&self) -> usize {
        1 << (self.groups.len() - 1)
    }

    /// The parities that no unit makes less.
    pub(super) fn least_parities(&self, units: &[Multiplier]) -> impl Iterator<Item = usize> {
        (0..self.parity_count()).filter(|&parities| {
            let half = ones(parities as u64).map(|bit| lowest(1, self.groups[bit + 1])).sum();
            units.iter().all(|unit| self.parities(unit.image(half)) >= parities)
        })
    }
}
