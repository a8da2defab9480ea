//! A symmetry that acts on bitboards, by a table lookup for each byte.

use std::ops::BitOr;

/// A permutation of the bits of a word `W`: a `u16`, a `u32` or a `u64`.
///
/// ```
/// use alcuin_symmetry::BitPermutation;
///
/// let reversal = BitPermutation::<u16>::new([3, 2, 1, 0]);
/// assert_eq!(reversal.apply(0b0011), 0b1100);
/// ```
#[derive(Clone, Debug)]
pub struct BitPermutation<W> {
    /// For each byte that is in use, and for at least two, the image of each of its values.
    tables: Box<[[W; 256]]>,
}

impl<W: Copy + BitOr<Output = W> + Into<u64> + TryFrom<u64>> BitPermutation<W> {
    /// Bit 0 goes to the first of `images`, and so on. The bits past the last are dropped.
    ///
    /// # Panics
    ///
    /// If a bit or its image lies outside the word.
    pub fn new(images: impl IntoIterator<Item = usize>) -> Self {
        let narrow = |word| W::try_from(word).ok().expect("every image is within the word");
        let tables = tabulate(&Vec::from_iter(images), 8 * size_of::<W>());
        Self { tables: tables.iter().map(|table| table.map(narrow)).collect() }
    }

    /// The word with its bits moved.
    #[inline(always)]
    pub fn apply(&self, word: W) -> W {
        let [first, second, rest @ ..] = &*self.tables else { unreachable!("two are always made") };
        let byte = |at: usize| usize::from((word.into() >> (8 * at)) as u8);
        let mut image = first[byte(0)] | second[byte(1)];
        for (at, table) in (2..size_of::<W>()).zip(rest) {
            image = image | table[byte(at)];
        }
        image
    }
}

fn tabulate(images: &[usize], width: usize) -> Vec<[u64; 256]> {
    let mut tables = vec![[0; 256]; images.len().div_ceil(8).max(2)];
    for (bit, &image) in images.iter().enumerate() {
        assert!(bit < width && image < width, "the word has {width} bits");
        for (value, moved) in tables[bit / 8].iter_mut().enumerate() {
            *moved |= (value as u64 >> (bit % 8) & 1) << image;
        }
    }
    tables
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_agree_with_moving_bit_by_bit() {
        arbtest::arbtest(|random| {
            let word: u64 = random.arbitrary()?;
            let mut images = Vec::from_iter(0..random.int_in_range(0..=64)?);
            for bit in 0..images.len() {
                images.swap(bit, random.int_in_range(0..=bit)?);
            }
            let moved = images.iter().enumerate().map(|(bit, image)| (word >> bit & 1) << image);
            let expected: u64 = moved.sum();
            assert_eq!(BitPermutation::<u64>::new(images.clone()).apply(word), expected);
            if images.len() <= 16 {
                assert_eq!(BitPermutation::<u16>::new(images).apply(word as u16), expected as u16);
            }
            Ok(())
        });
    }
}
