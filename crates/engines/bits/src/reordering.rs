//! Moving the bits of a 128-bit word to other places.

use std::sync::OnceLock;

use crate::vectors::{Level, Vectors};

const BITS: usize = u128::BITS as usize;

/// For each value of each byte of a word, the bits that it fills.
type Table = [[u128; 256]; BITS / 8];

/// A rule that fills each bit of a word from some bit of another, made once and applied often.
///
/// ```
/// use alcuin_bits::{Reordering, Vectors};
///
/// let reversal = Reordering::new([3, 2, 1, 0]);
/// for vectors in Vectors::all() {
///     assert_eq!(vectors.run(|vectors| reversal.apply(vectors, 0b1_0011)), 0b1100);
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Reordering {
    /// For each place, the byte that holds its source, and that bit of the byte.
    bytes: [u8; BITS],
    masks: [u8; BITS],
    /// It is large, and only the scalar level asks for it.
    table: OnceLock<Box<Table>>,
}

impl Reordering {
    /// Bit 0 is filled from the first source, and so on. The bits past the last are 0.
    ///
    /// # Panics
    ///
    /// If there are over 128 sources, or one is 128 or more.
    pub fn new(sources: impl IntoIterator<Item = u32>) -> Self {
        let (mut bytes, mut masks) = ([0; BITS], [0; BITS]);
        for (place, source) in sources.into_iter().enumerate() {
            assert!(place < BITS && source < u128::BITS, "a word has {BITS} bits");
            (bytes[place], masks[place]) = (source as u8 / 8, 1 << (source % 8));
        }
        Self { bytes, masks, table: OnceLock::new() }
    }

    /// The word with its bits moved. Call it inside [`Vectors::run`].
    #[inline(always)]
    pub fn apply(&self, vectors: Vectors, word: u128) -> u128 {
        match vectors.level() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a `Vectors` holds only a level that the processor has, and each has those below.
            Level::Avx2 | Level::Avx512 => unsafe {
                crate::x86::pick_bits_avx2(word, &self.bytes, &self.masks)
            },
            Level::Scalar => {
                let parts =
                    self.table.get_or_init(|| self.tabulate()).iter().zip(word.to_le_bytes());
                parts.fold(0, |moved, (part, byte)| moved | part[usize::from(byte)])
            }
        }
    }

    fn tabulate(&self) -> Box<Table> {
        let mut table = Box::new([[0; 256]; BITS / 8]);
        for (place, (&byte, &mask)) in self.bytes.iter().zip(&self.masks).enumerate() {
            for (value, filled) in (0..=u8::MAX).zip(&mut table[usize::from(byte)]) {
                *filled |= u128::from(value & mask != 0) << place;
            }
        }
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_agrees_with_moving_bit_by_bit() {
        let mut random = fastrand::Rng::with_seed(1);
        for places in 0..=BITS {
            let sources: Vec<_> = (0..places).map(|_| random.u32(..u128::BITS)).collect();
            let reordering = Reordering::new(sources.iter().copied());
            for word in [0, u128::MAX, random.u128(..), random.u128(..)] {
                let expected = sources.iter().rev().fold(0, |all, at| all << 1 | word >> at & 1);
                for vectors in Vectors::all() {
                    let found = vectors.run(|vectors| reordering.apply(vectors, word));
                    assert_eq!(found, expected, "{vectors:?}, {sources:?}");
                }
            }
        }
    }
}
