//! Many bitsets of one length, laid out so that all can be measured against another at once.
//!
//! Word `w` of eight neighbouring columns is one vector. Each lane then sums its own column, and
//! the costly sum across lanes, which a column at a time would need for each, is never taken.

use crate::block::{Block, LANES, NO_KEY, least_key};
use crate::vectors::{Level, Vectors};

/// The columns of a bit matrix that is small enough to be read whole, again and again.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    /// By group of columns, then by word.
    blocks: Vec<Block>,
    words: usize,
}

/// The column that has the fewest rows in common with a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sparsest {
    /// Its number.
    pub column: usize,
    /// The rows in common.
    pub count: usize,
}

impl Columns {
    /// Makes this so many empty columns of `words` words each, keeping its memory.
    ///
    /// # Panics
    ///
    /// Unless there are from 1 to 1023 words, and fewer than 2¹⁶ columns.
    pub fn reset(&mut self, columns: usize, words: usize) {
        assert!((1..1 << 10).contains(&words) && columns < 1 << 16, "a key would overflow");
        self.words = words;
        self.blocks.clear();
        self.blocks.resize(columns.div_ceil(LANES) * words, Block::default());
    }

    /// A column's words.
    #[inline(always)]
    pub fn words(&self, column: usize) -> impl ExactSizeIterator<Item = u64> {
        let blocks = &self.blocks[column / LANES * self.words..][..self.words];
        blocks.iter().map(move |block| block.0[column % LANES])
    }

    /// Replaces a column's words.
    #[inline(always)]
    pub fn set(&mut self, column: usize, words: &[u64]) {
        let blocks = &mut self.blocks[column / LANES * self.words..][..self.words];
        for (block, &word) in blocks.iter_mut().zip(words) {
            block.0[column % LANES] = word;
        }
    }

    /// Of the columns in the bitset `open`, the first with the fewest rows in the bitset `within`.
    /// Call it inside [`Vectors::run`].
    ///
    /// # Panics
    ///
    /// If `within` is not as long as a column. `open` must have a word for every 64 columns.
    #[inline(always)]
    pub fn sparsest(&self, vectors: Vectors, within: &[u64], open: &[u64]) -> Option<Sparsest> {
        assert!(within.len() == self.words && !within.is_empty());
        let key = match vectors.level() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: a `Vectors` holds only a level that the processor has.
            Level::Avx512 => unsafe { crate::x86::least_key_avx512(&self.blocks, within, open) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: likewise. On short columns, it is quicker to pass over those not open.
            Level::Avx2 if within.len() > 4 => unsafe {
                match crate::x86::first_empty_avx2(&self.blocks, within, open) {
                    NO_KEY => crate::x86::least_key_avx2(&self.blocks, within, open),
                    empty => empty,
                }
            },
            _ => least_key(&self.blocks, within, open),
        };
        let (count, column) = (key as usize >> 16, key as usize & 0xffff);
        (key != NO_KEY).then_some(Sparsest { column, count })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_agrees_with_counting_bit_by_bit() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut columns = Columns::default();
        for _ in 0..400 {
            let (count, words) = (random.usize(1..150), random.usize(1..70));
            let thinning = random.usize(0..9);
            let mut bitset = |words, thinning| -> Vec<u64> {
                let mut word = || (0..thinning).fold(!0, |word, _| word & random.u64(..));
                (0..words).map(|_| word()).collect()
            };
            let plain: Vec<_> = (0..count).map(|_| bitset(words, thinning)).collect();
            let within = bitset(words, thinning / 2);
            let mut open = bitset(count.div_ceil(64), thinning / 2);
            open[(count - 1) / 64] &= !0 >> (63 - (count - 1) % 64);
            columns.reset(count, words);
            plain.iter().enumerate().for_each(|(column, words)| columns.set(column, words));
            assert_eq!(columns.words(count - 1).collect::<Vec<_>>(), plain[count - 1]);

            let has = |set: &[u64], bit: usize| set[bit / 64] >> (bit % 64) & 1 == 1;
            let measure = |column: usize| {
                let rows = (0..64 * words).filter(|&row| has(&plain[column], row));
                Sparsest { column, count: rows.filter(|&row| has(&within, row)).count() }
            };
            let expected = (0..count).filter(|&column| has(&open, column)).map(measure);
            let expected = expected.min_by_key(|sparsest| sparsest.count);
            for vectors in Vectors::all() {
                let found = vectors.run(|vectors| columns.sparsest(vectors, &within, &open));
                assert_eq!(found, expected, "{vectors:?}");
            }
        }
    }
}
