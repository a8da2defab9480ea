//! Some live options and open items, numbered afresh and packed into bitsets.
//!
//! A *state* is the bitset of the live options followed by that of the open items. An option's
//! *row* is the state that choosing it would leave of a full one, so a step down is one AND.
//! Packing keeps the order of options and of items, and hence the shape of the search.

use alcuin_bits::{Columns, ones};

use crate::incidence::Incidence;

/// Rows take the square of this in bits: 8 MB.
const MOST_OPTIONS: usize = 8192;
/// The search recurses once for each item, at most.
const MOST_ITEMS: usize = 1024;
/// The most words in the columns, which every node reads, and in the packer's own bitsets.
const MOST_COLUMN_WORDS: usize = 1 << 15;
const MOST_SCRATCH_WORDS: usize = 1 << 21;

/// Evaluates `$body` with the constant `$name` set to a width that has code of its own, or to 0.
macro_rules! with_width {
    ($width:expr, $name:ident => $body:expr) => {
        with_width!($width, $name => $body, 1 2 3 4 5 6 7 8)
    };
    ($width:expr, $name:ident => $body:expr, $($fixed:literal)+) => {
        match $width {
            $($fixed => { const $name: usize = $fixed; $body })+
            _ => { const $name: usize = 0; $body }
        }
    };
}
pub(super) use with_width;

#[derive(Default)]
pub(super) struct Table {
    /// The incidence's numbers for them, ascending.
    pub(super) options: Vec<u32>,
    pub(super) items: Vec<u32>,
    /// Each item's options.
    pub(super) columns: Columns,
    pub(super) rows: Vec<u64>,
}

impl Table {
    /// The words in a state's bitset of options, and in that of items.
    #[inline(always)]
    pub(super) fn shape(&self) -> (usize, usize) {
        (words_for(self.options.len()), words_for(self.items.len()))
    }
}

#[inline(always)]
pub(super) fn words_for(bits: usize) -> usize {
    bits.div_ceil(64).max(1)
}

#[inline(always)]
pub(super) fn population(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// Those of `numbers` whose bits are set.
pub(super) fn members(set: &[u64], numbers: &[u32]) -> impl Iterator<Item = u32> {
    let words = set.iter().zip(numbers.chunks(64));
    words.flat_map(|(&word, numbers)| ones(word).map(|bit| numbers[bit]))
}

/// Makes a bitset that of the first so many numbers.
pub(super) fn fill(set: &mut [u64], count: usize) {
    for (index, word) in set.iter_mut().enumerate() {
        *word = match count.saturating_sub(64 * index) {
            64.. => !0,
            rest => (1 << rest) - 1,
        };
    }
}

/// How large the tables of one incidence can be.
#[derive(Clone, Copy)]
pub(super) struct Capacity {
    marks: usize,
    longest: usize,
}

impl Capacity {
    /// The tables on a path halve in width, so this bounds them, their states and the packer.
    const MOST_BYTES: usize = 3 * MOST_OPTIONS * MOST_OPTIONS / 8 + 8 * MOST_SCRATCH_WORDS;

    pub(super) fn of(incidence: &Incidence) -> Self {
        let longest = (0..incidence.options()).map(|option| incidence.span(option).len()).max();
        Self { marks: incidence.words(), longest: longest.unwrap_or(0) }
    }

    pub(super) fn holds(self, options: usize, items: usize) -> bool {
        let words = words_for(options);
        options <= MOST_OPTIONS
            && items <= MOST_ITEMS
            && items * words <= MOST_COLUMN_WORDS
            && self.holds_columns(options)
    }

    /// Whether [columns](super::columns) of so many options would be small enough.
    pub(super) fn holds_columns(self, options: usize) -> bool {
        self.marks.min(2 * options * self.longest) * words_for(options) <= MOST_SCRATCH_WORDS
    }

    /// Roughly the most that one thread's tables take.
    pub(super) fn bytes(self, options: usize) -> u64 {
        let tables = (3 * options + self.marks).saturating_mul(8 * words_for(options));
        (tables.min(Self::MOST_BYTES) + 4 * self.marks) as u64
    }
}

/// Makes tables, and keeps its memory from one to the next.
#[derive(Default)]
pub(super) struct Packer {
    /// For each mark, the place of its bitset in `users`. Place 0 is an empty set, for no mark.
    places: Vec<u32>,
    marks: Vec<u32>,
    /// The options that have a colour, or that have an item in any way.
    users: Vec<u64>,
}

impl Packer {
    /// Fills in a table whose options and items are listed. `WORDS` is its width, or 0.
    #[inline(always)]
    pub(super) fn pack<const WORDS: usize>(&mut self, incidence: &Incidence, table: &mut Table) {
        let (words, item_words) = table.shape();
        let words = if WORDS == 0 { words } else { WORDS };
        self.find_users(incidence, table, words);
        let users = |mark: u32| &self.users[self.places[mark as usize] as usize * words..][..words];

        table.columns.reset(table.items.len(), words);
        for (column, &item) in table.items.iter().enumerate() {
            table.columns.set(column, users(item));
        }
        table.rows.clear();
        table.rows.resize(table.options.len() * (words + item_words), !0);
        for (row, &option) in table.rows.chunks_exact_mut(words + item_words).zip(&table.options) {
            let (live, open) = row.split_at_mut(words);
            for &mark in incidence.marks(option) {
                let item = incidence.item_of(mark);
                let alike = if mark == item { &self.users[..words] } else { users(mark) };
                for ((live, any), alike) in live.iter_mut().zip(users(item)).zip(alike) {
                    *live &= !any | alike;
                }
                let column = self.places[item as usize] as usize - 1;
                if column < table.items.len() {
                    open[column / 64] &= !(1 << (column % 64));
                }
            }
        }
        self.marks.drain(..).for_each(|mark| self.places[mark as usize] = 0);
    }

    /// The table's items get the places from 1 on, in order.
    #[inline(always)]
    fn find_users(&mut self, incidence: &Incidence, table: &Table, words: usize) {
        self.places.resize(incidence.words(), 0);
        self.marks.extend(&table.items);
        (1..).zip(&table.items).for_each(|(place, &item)| self.places[item as usize] = place);
        self.users.clear();
        self.users.resize((table.items.len() + 1) * words, 0);
        for (index, &option) in table.options.iter().enumerate() {
            for &mark in incidence.marks(option) {
                self.add_user(mark, index, words);
                if mark as usize >= incidence.items {
                    self.add_user(incidence.item_of(mark), index, words);
                }
            }
        }
    }

    #[inline(always)]
    fn add_user(&mut self, mark: u32, index: usize, words: usize) {
        let place = &mut self.places[mark as usize];
        if *place == 0 {
            self.marks.push(mark);
            *place = self.marks.len() as u32;
            self.users.resize(self.users.len() + words, 0);
        }
        self.users[*place as usize * words + index / 64] |= 1 << (index % 64);
    }
}
