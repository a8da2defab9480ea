//! The search within tables, and the moves from one way of holding what is left to a quicker one.

use alcuin_bits::{Sparsest, Vectors};
use alcuin_core::{AnySolution, Branch, Walk};

use super::candidates::Candidates;
use super::columns::Columns;
use super::residual::{Guide, Path, Residual, explore};
use super::sets::Sets;
use super::setting::{Memory, Setting};
use super::table::{Table, fill, members, population, with_width, words_for};
use crate::incidence::Subproblem;
use crate::prices::Prices;

/// Tells the walk of a cover. Its options come in the order of their choosing.
pub(crate) type Report<'a> = dyn Fn(&mut Walk<AnySolution>, &[u32]) + 'a;

pub(super) struct Searcher<'a> {
    setting: &'a Setting,
    report: &'a Report<'a>,
    pub(super) memory: Memory,
    pub(super) path: Path,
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

impl<'a> Searcher<'a> {
    pub(super) fn new(setting: &'a Setting, report: &'a Report<'a>, memory: Memory) -> Self {
        Self { setting, report, memory, path: Path::default() }
    }

    pub(super) fn search_sets(&mut self, walk: &mut Walk<AnySolution>, sets: &mut Sets) {
        explore(sets, &mut OnDriver { searcher: self, walk }, true);
    }

    #[inline(never)]
    pub(super) fn search_columns(
        &mut self,
        walk: &mut Walk<AnySolution>,
        columns: &mut Columns,
        is_root: bool,
    ) {
        self.setting.vectors().run(
            #[inline(always)]
            |_| explore(columns, &mut OnDriver { searcher: self, walk }, is_root),
        );
    }

    #[inline(never)]
    fn search_packed(&mut self, walk: &mut Walk<AnySolution>, left: Subproblem, as_table: bool) {
        if as_table {
            return self.repack(
                walk,
                left.options.into_iter(),
                left.items.iter().map(|item| item.0),
            );
        }
        let mut columns = self.memory.columns(self.setting, left);
        self.search_columns(walk, &mut columns, false);
        self.memory.spare_columns.push(columns);
    }

    /// Searches below the node at which all of a table is live and open.
    pub(super) fn search(&mut self, walk: &mut Walk<AnySolution>, table: &Table) {
        let mut states = self.memory.spare_states.pop().unwrap_or_default();
        let (words, item_words) = table.shape();
        // Each child of each node on a path has an option of its own.
        let room = (table.options.len() + 1) * (words + item_words + 1);
        states.resize(states.len().max(room), 0);
        let (node, below) = states.split_at_mut(words + item_words + 1);
        let (live, open) = node[..words + item_words].split_at_mut(words);
        fill(live, table.options.len());
        fill(open, table.items.len());
        let next = self.setting.vectors().run(
            #[inline(always)]
            |vectors| table.columns.sparsest(vectors, live, open),
        );
        node[words + item_words] = Step::new(0, next).0;
        with_width!(if item_words == 1 { words } else { 0 }, WORDS => {
            self.branch::<WORDS>(self.setting.vectors(), walk, table, node, below);
        });
        self.memory.spare_states.push(states);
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
        walk: &mut Walk<AnySolution>,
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
                self.path.nodes += step.count() as u64;
                for index in 0..step.count() {
                    let Some(branch) = walk.enter() else { continue };
                    let child = &children[index * (size + 1)..][..=size];
                    let step = Step(child[size]);
                    if step.count() > 0 {
                        self.path.chosen.push(table.options[step.option()]);
                        match step.count() {
                            Step::COVERED => (self.report)(walk, &self.path.chosen),
                            _ if matches!(WORDS, 1..=2) => {
                                self.branch::<WORDS>(vectors, walk, table, child, room)
                            }
                            1 => self.branch::<WORDS>(vectors, walk, table, child, room),
                            _ => self.branch_or_repack::<WORDS>(vectors, walk, table, child, room),
                        }
                        self.path.chosen.pop();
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
        walk: &mut Walk<AnySolution>,
        table: &Table,
        node: &[u64],
        room: &mut [u64],
    ) {
        let (words, item_words) = if WORDS == 0 { table.shape() } else { (WORDS, 1) };
        let (options, items) = node[..words + item_words].split_at(words);
        let (live, open) = (population(options), population(items));
        let nodes_before = self.path.nodes;
        let cost = self.memory.payoff.in_table(table.options.len(), table.items.len());
        if 2 * words_for(live) <= words && self.memory.payoff.of_table(cost, live, open) > 0.0 {
            self.repack(walk, members(options, &table.options), members(items, &table.items));
        } else {
            self.branch::<WORDS>(vectors, walk, table, node, room);
        }
        self.memory.payoff.hear(live, self.path.nodes - nodes_before);
    }

    #[inline(never)]
    fn repack(
        &mut self,
        walk: &mut Walk<AnySolution>,
        options: impl Iterator<Item = u32>,
        items: impl Iterator<Item = u32>,
    ) {
        let table = self.memory.table(self.setting, options, items);
        self.search(walk, &table);
        self.memory.spare_tables.push(table);
    }
}

struct OnDriver<'a, 's, 'w> {
    searcher: &'a mut Searcher<'s>,
    walk: &'a mut Walk<'w, AnySolution>,
}

impl Guide for OnDriver<'_, '_, '_> {
    type Branch = Branch;

    #[inline(always)]
    fn enter(&mut self, _: u64) -> Option<Branch> {
        self.walk.enter()
    }

    #[inline(always)]
    fn leave(&mut self, branch: Branch) {
        self.walk.leave(branch);
    }

    #[inline(always)]
    fn found(&mut self) {
        (self.searcher.report)(self.walk, &self.searcher.path.chosen);
    }

    #[inline(always)]
    fn path(&mut self) -> &mut Path {
        &mut self.searcher.path
    }

    #[inline(always)]
    fn prices(&self) -> Option<&Prices> {
        self.searcher.setting.prices.as_ref()
    }

    #[inline(always)]
    fn delegate(&mut self, residual: &impl Residual, live: usize) -> bool {
        let (setting, payoff) = (self.searcher.setting, &self.searcher.memory.payoff);
        let (open, width) = (residual.open(), residual.width());
        let cost = match width {
            Some(width) => payoff.in_columns(width, open),
            // Listing what is left of sparse sets takes a look at each primary item.
            None if 64 * live < setting.incidence.primaries() => return false,
            None => payoff.in_sets(live, open),
        };
        let is_narrower = width.is_none_or(|width| 2 * words_for(live) <= words_for(width));
        let of_table =
            if setting.takes_table(live, open) { payoff.of_table(cost, live, open) } else { 0.0 };
        let takes_columns = is_narrower && setting.takes_columns(live);
        let of_columns = if takes_columns { payoff.of_columns(cost, live, open) } else { 0.0 };
        if of_table.max(of_columns) <= 0.0 {
            return false;
        }
        let nodes_before = self.searcher.path.nodes;
        self.searcher.search_packed(self.walk, residual.subproblem(), of_table >= of_columns);
        self.hear(live, self.searcher.path.nodes - nodes_before);
        true
    }

    #[inline(always)]
    fn hear(&mut self, live: usize, nodes: u64) {
        self.searcher.memory.payoff.hear(live, nodes);
    }
}
