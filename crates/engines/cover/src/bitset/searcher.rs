//! The search within tables, and the moves from one table to a narrower one.

use alcuin_bits::{Sparsest, Vectors, ones};
use alcuin_core::Walk;

use super::candidates::Candidates;
use super::payoff::Payoff;
use super::table::{Capacity, Packer, Table, words_for};
use crate::Report;
use crate::cells::{Relief, Sets};
use crate::matrix::ExactCover;

pub(super) struct Searcher<'a, S> {
    matrix: &'a ExactCover,
    report: &'a Report<'a, S>,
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

/// What is known of a child before it is entered, in one word to go beside its state.
#[derive(Clone, Copy)]
struct Step(u64);

impl Step {
    /// In place of a count: no item is open.
    const COVERED: usize = 0xffff;

    #[inline(always)]
    fn new(option: usize, next: Option<Sparsest>) -> Self {
        let (count, item) = next.map_or((Self::COVERED, 0xffff), |next| (next.count, next.column));
        Self((option as u64) << 32 | (count << 16 | item) as u64)
    }

    /// The option that leads to the child.
    #[inline(always)]
    fn option(self) -> usize {
        (self.0 >> 32) as usize
    }

    /// The item on which the child branches.
    #[inline(always)]
    fn item(self) -> usize {
        usize::from(self.0 as u16)
    }

    /// The live options of that item.
    #[inline(always)]
    fn count(self) -> usize {
        usize::from((self.0 >> 16) as u16)
    }
}

impl<'a, S> Searcher<'a, S> {
    pub(super) fn new(
        matrix: &'a ExactCover,
        report: &'a Report<'a, S>,
        vectors: Vectors,
        capacity: Capacity,
    ) -> Self {
        Self {
            matrix,
            report,
            vectors,
            capacity,
            packer: Packer::default(),
            payoff: Payoff::new(matrix, vectors),
            spare_tables: Vec::new(),
            spare_states: Vec::new(),
            chosen: Vec::new(),
            nodes: 0,
        }
    }

    pub(super) fn pack(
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
    pub(super) fn search(&mut self, walk: &mut Walk<S>, table: &Table) {
        let mut states = self.spare_states.pop().unwrap_or_default();
        let (words, item_words) = table.shape();
        // Each child of each node on a path has an option of its own.
        let room = (table.options.len() + 1) * (words + item_words + 1);
        states.resize(states.len().max(room), 0);
        let (node, below) = states.split_at_mut(words + item_words + 1);
        let (live, open) = node[..words + item_words].split_at_mut(words);
        fill(live, table.options.len());
        fill(open, table.items.len());
        let next = self.vectors.run(
            #[inline(always)]
            |vectors| table.columns.sparsest(vectors, live, open),
        );
        node[words + item_words] = Step::new(0, next).0;
        with_width!(if item_words == 1 { words } else { 0 }, WORDS => {
            self.branch::<WORDS>(self.vectors, walk, table, node, below);
        });
        self.spare_states.push(states);
    }

    /// Searches below a node: a state, followed by a [`Step`].
    /// Unless it is 0, `WORDS` is the table's width, and its items fit in one word.
    ///
    /// All the children are measured before any is entered. The processor can then overlap the
    /// measurements, and has each result ready by the time that it must branch on it.
    #[inline(always)]
    fn branch<const WORDS: usize>(
        &mut self,
        vectors: Vectors,
        walk: &mut Walk<S>,
        table: &Table,
        node: &[u64],
        room: &mut [u64],
    ) {
        vectors.run(
            #[inline(always)]
            move |vectors| {
                let (words, item_words) = if WORDS == 0 { table.shape() } else { (WORDS, 1) };
                let size = words + item_words;
                let (state, step) = (&node[..size], Step(node[size]));
                let (children, room) = room.split_at_mut(step.count() * (size + 1));
                let mut candidates = Candidates::<WORDS>::new(table, &state[..words], step.item());
                for index in 0..step.count() {
                    let (option, child) =
                        (candidates.next(), &mut children[index * (size + 1)..][..=size]);
                    let row = &table.rows[option * size..][..size];
                    for ((child, state), row) in child[..size].iter_mut().zip(state).zip(row) {
                        *child = state & row;
                    }
                    let (live, open) = child[..size].split_at(words);
                    child[size] = Step::new(option, table.columns.sparsest(vectors, live, open)).0;
                }
                self.nodes += step.count() as u64;
                for index in 0..step.count() {
                    let Some(branch) = walk.enter() else { continue };
                    let child = &children[index * (size + 1)..][..=size];
                    let step = Step(child[size]);
                    if step.count() > 0 {
                        self.chosen.push(table.options[step.option()]);
                        match step.count() {
                            Step::COVERED => (self.report)(walk, &self.chosen),
                            _ if matches!(WORDS, 1..=2) => {
                                self.branch::<WORDS>(vectors, walk, table, child, room)
                            }
                            1 => self.branch::<WORDS>(vectors, walk, table, child, room),
                            _ => self.branch_or_repack::<WORDS>(vectors, walk, table, child, room),
                        }
                        self.chosen.pop();
                    }
                    walk.leave(branch);
                }
            },
        );
    }

    /// Branches in this table or, if that would pay, in one at most half as wide.
    #[inline(always)]
    fn branch_or_repack<const WORDS: usize>(
        &mut self,
        vectors: Vectors,
        walk: &mut Walk<S>,
        table: &Table,
        node: &[u64],
        room: &mut [u64],
    ) {
        let (words, item_words) = if WORDS == 0 { table.shape() } else { (WORDS, 1) };
        let (options, items) = node[..words + item_words].split_at(words);
        let (live, open) = (population(options), population(items));
        let nodes_before = self.nodes;
        let cost = self.payoff.in_table(table.options.len(), table.items.len());
        if 2 * words_for(live) <= words && self.payoff.pays(cost, live, open) {
            self.repack(walk, members(options, &table.options), members(items, &table.items));
        } else {
            self.branch::<WORDS>(vectors, walk, table, node, room);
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

/// Makes a bitset that of the first so many numbers.
fn fill(set: &mut [u64], count: usize) {
    for (index, word) in set.iter_mut().enumerate() {
        *word = match count.saturating_sub(64 * index) {
            64.. => !0,
            rest => (1 << rest) - 1,
        };
    }
}
