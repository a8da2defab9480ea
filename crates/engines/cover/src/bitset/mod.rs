//! The strategy `bitset`: the tree of [`cells`], searched with the live options as a bitset.
//!
//! A step down is an AND with the option's row, and the item to branch on is found by AND and
//! population count. As the options thin out, they are packed into a narrower [table].
//! A table takes memory quadratic in its options, so a matrix that is too large for one is searched
//! in sparse sets until what is left of it fits.

mod payoff;
mod table;

use alcuin_bits::{Sparsest, Vectors, ones};
use alcuin_core::{Job, Problem, Result, Walk};

use self::payoff::Payoff;
use self::table::{Capacity, Packer, Table, words_for};
use crate::Decode;
use crate::cells::{self, Relief, Sets};
use crate::matrix::ExactCover;

/// With more primary items than this, nearly all of a search is too far from its end for a table.
const MOST_PRIMARIES: usize = 8192;

pub(crate) fn suits(matrix: &ExactCover) -> bool {
    matrix.primaries() <= MOST_PRIMARIES && matrix.options() < 500_000
}

pub(crate) fn search<P: Problem>(
    matrix: &ExactCover,
    job: &mut Job<P>,
    decode: &Decode<P::Solution>,
) -> Result<()> {
    let (vectors, capacity) = (Vectors::of(job), Capacity::of(matrix));
    let table_bytes = capacity.bytes(matrix.options());
    let searcher = || Searcher {
        matrix,
        decode,
        vectors,
        capacity,
        packer: Packer::default(),
        payoff: Payoff::new(matrix, vectors),
        spare_tables: Vec::new(),
        spare_states: Vec::new(),
        chosen: Vec::new(),
        nodes: 0,
    };
    if capacity.holds(matrix.options(), matrix.primaries()) {
        job.reserve(table_bytes, table_bytes / 2)?;
        let table = searcher().pack(matrix.usable(), 0..matrix.primaries() as u32);
        job.search(|walk| searcher().search(walk, &table))
    } else {
        job.reserve(Sets::bytes(matrix), Sets::bytes(matrix) + table_bytes)?;
        let sets = Sets::new(matrix);
        job.search(|walk| cells::explore(sets.clone(), walk, decode, &mut searcher()))
    }
}

struct Searcher<'a, S> {
    matrix: &'a ExactCover,
    decode: &'a Decode<'a, S>,
    vectors: Vectors,
    capacity: Capacity,
    packer: Packer,
    payoff: Payoff,
    spare_tables: Vec<Table>,
    spare_states: Vec<Vec<u64>>,
    chosen: Vec<u32>,
    nodes: u64,
}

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

impl<S> Searcher<'_, S> {
    fn pack(
        &mut self,
        options: impl Iterator<Item = u32>,
        items: impl Iterator<Item = u32>,
    ) -> Table {
        let mut table = self.spare_tables.pop().unwrap_or_default();
        table.options.clear();
        table.options.extend(options);
        table.items.clear();
        table.items.extend(items);
        let (packer, matrix) = (&mut self.packer, self.matrix);
        with_width!(table.shape().0, WORDS => self.vectors.run(
            #[inline(always)]
            |_| packer.pack::<WORDS>(matrix, &mut table)
        ));
        table
    }

    /// Searches below the node at which all of a table is live and open.
    fn search(&mut self, walk: &mut Walk<S>, table: &Table) {
        let mut states = self.spare_states.pop().unwrap_or_default();
        table.start(&mut states);
        let (words, item_words) = table.shape();
        let (live, open) = states[..words + item_words].split_at(words);
        let first = self.vectors.run(
            #[inline(always)]
            |vectors| table.columns.sparsest(vectors, live, open),
        );
        let item = first.expect("a table has an item").column;
        with_width!(if item_words == 1 { words } else { 0 }, WORDS => {
            self.branch::<WORDS>(self.vectors, walk, table, &mut states, item);
        });
        self.spare_states.push(states);
    }

    /// Tries each live option of an item, at the node whose state comes first in `states`.
    /// Unless it is 0, `WORDS` is the table's width, and its items fit in one word.
    #[inline(always)]
    fn branch<const WORDS: usize>(
        &mut self,
        vectors: Vectors,
        walk: &mut Walk<S>,
        table: &Table,
        states: &mut [u64],
        item: usize,
    ) {
        vectors.run(
            #[inline(always)]
            move |vectors| {
                let (words, item_words) = if WORDS == 0 { table.shape() } else { (WORDS, 1) };
                let size = words + item_words;
                let (state, below) = states.split_at_mut(size);
                for word in 0..words {
                    for bit in ones(state[word] & table.columns.word(item, word)) {
                        let Some(branch) = walk.enter() else { continue };
                        let option = 64 * word + bit;
                        let row = &table.rows[option * size..][..size];
                        for ((child, state), row) in below[..size].iter_mut().zip(&*state).zip(row)
                        {
                            *child = state & row;
                        }
                        let (live, open) = below[..size].split_at(words);
                        let next = table.columns.sparsest(vectors, live, open);
                        self.nodes += 1;
                        if next.is_none_or(|next| next.count > 0) {
                            self.chosen.push(table.options[option]);
                            match next {
                                None => walk.found(|| (self.decode)(&self.chosen)),
                                Some(next) => {
                                    self.go_down::<WORDS>(vectors, walk, table, below, next)
                                }
                            }
                            self.chosen.pop();
                        }
                        walk.leave(branch);
                    }
                }
            },
        );
    }

    /// Branches in this table or, if that would pay, in one at most half as wide.
    #[inline(always)]
    fn go_down<const WORDS: usize>(
        &mut self,
        vectors: Vectors,
        walk: &mut Walk<S>,
        table: &Table,
        states: &mut [u64],
        next: Sparsest,
    ) {
        if matches!(WORDS, 1..=4) || next.count == 1 {
            return self.branch::<WORDS>(vectors, walk, table, states, next.column);
        }
        let (words, item_words) = if WORDS == 0 { table.shape() } else { (WORDS, 1) };
        let (options, items) = states[..words + item_words].split_at(words);
        let (live, open) = (population(options), population(items));
        let nodes_before = self.nodes;
        let cost = self.payoff.in_table(table.options.len(), table.items.len());
        if 2 * words_for(live) <= words && self.payoff.pays(cost, live, open) {
            self.repack(walk, members(options, &table.options), members(items, &table.items));
        } else {
            self.branch::<WORDS>(vectors, walk, table, states, next.column);
        }
        self.payoff.hear(live, self.nodes - nodes_before);
    }

    #[inline(never)]
    fn repack(
        &mut self,
        walk: &mut Walk<S>,
        options: impl Iterator<Item = u32>,
        items: impl Iterator<Item = u32>,
    ) {
        let table = self.pack(options, items);
        self.search(walk, &table);
        self.spare_tables.push(table);
    }
}

impl<S> Relief<S> for Searcher<'_, S> {
    fn relieve(&mut self, walk: &mut Walk<S>, sets: &Sets, chosen: &[u32]) -> bool {
        let (live, open) = (sets.live(), sets.open());
        // Listing the open items and copying the path take a look at each primary item.
        if !self.capacity.holds(live, open)
            || 64 * live < self.matrix.primaries()
            || !self.payoff.pays(self.payoff.in_sets(live), live, open)
        {
            return false;
        }
        let mut options: Vec<_> =
            sets.open_items().flat_map(|item| sets.options_of(item)).collect();
        options.sort_unstable();
        options.dedup();
        chosen.clone_into(&mut self.chosen);
        let nodes_before = self.nodes;
        self.repack(walk, options.into_iter(), sets.open_items());
        self.payoff.hear(live, self.nodes - nodes_before);
        true
    }

    fn hear(&mut self, live: usize, nodes: u64) {
        self.payoff.hear(live, nodes);
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}

#[inline(always)]
fn population(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// Those of `numbers` whose bits are set.
fn members(set: &[u64], numbers: &[u32]) -> impl Iterator<Item = u32> {
    let words = set.iter().zip(numbers.chunks(64));
    words.flat_map(|(&word, numbers)| ones(word).map(|bit| numbers[bit]))
}
