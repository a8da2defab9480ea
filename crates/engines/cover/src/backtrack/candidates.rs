//! An item's live options, in order.
//!
//! A loop over each word's bits ends at a point that no processor can predict, once for each word.
//! In a narrow table that would be most of a node's time, so there the next bit is found without
//! a branch, and the caller loops as often as it knows that there are options.

use super::table::Table;

/// `WORDS` is the table's width, or 0 for any.
pub(super) struct Candidates<'a, const WORDS: usize> {
    /// In a narrow table: the options still to come, and which of those words are not 0.
    words: [u64; WORDS],
    occupied: u32,
    /// In any other: how many words have been read, and what is left of the last.
    read: usize,
    rest: u64,
    table: &'a Table,
    live: &'a [u64],
    item: usize,
}

impl<'a, const WORDS: usize> Candidates<'a, WORDS> {
    #[inline(always)]
    pub(super) fn new(table: &'a Table, live: &'a [u64], item: usize) -> Self {
        let (mut words, mut occupied) = ([0; WORDS], 0);
        for (index, (word, column)) in words.iter_mut().zip(table.columns.words(item)).enumerate() {
            *word = live[index] & column;
            occupied |= u32::from(*word != 0) << index;
        }
        Self { words, occupied, read: 0, rest: 0, table, live, item }
    }

    /// There must be one.
    #[inline(always)]
    pub(super) fn next(&mut self) -> usize {
        let (index, word) = if WORDS == 0 {
            if self.rest == 0 {
                let words = self.table.columns.words(self.item).zip(self.live).skip(self.read);
                for (column, live) in words {
                    (self.read, self.rest) = (self.read + 1, column & live);
                    if self.rest != 0 {
                        break;
                    }
                }
            }
            (self.read - 1, &mut self.rest)
        } else {
            let index = if WORDS == 1 { 0 } else { self.occupied.trailing_zeros() as usize };
            (index, &mut self.words[index])
        };
        let bit = word.trailing_zeros() as usize;
        *word &= word.wrapping_sub(1);
        if WORDS > 1 {
            self.occupied ^= u32::from(*word == 0) << index;
        }
        64 * index + bit
    }
}
