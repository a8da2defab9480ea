//! What is left of a problem, as a bitset of the live options and one for each mark.
//!
//! Unlike a [table](super::table) it has no rows, so its memory is not quadratic, and a step is an AND
//! for each of an option's marks. It also takes multiplicities, weights and prices. A mark's bitset
//! is kept only from its first option to its last, since files list like options together.

use std::ops::Range;

use alcuin_bits::ones;

use super::residual::{Next, Residual, key};
use super::table::{fill, members, population, words_for};
use crate::incidence::{Incidence, Subproblem};
use crate::prices::Prices;

#[derive(Clone, Default)]
pub(super) struct Columns {
    /// The incidence's numbers for them, ascending.
    options: Vec<u32>,
    items: Vec<Item>,
    /// The primary items come first, each with its options. A secondary mark has those that clash with it.
    columns: Vec<Column>,
    bits: Vec<u64>,
    /// Each option's columns, end to end, and where each option starts.
    entries: Vec<u32>,
    starts: Vec<u32>,
    /// The live options, then the open items; and a stack of those.
    state: Vec<u64>,
    words: usize,
    saved: Vec<u64>,
    /// The options taken, and how many were at each saved state.
    taken: Vec<u32>,
    depths: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Item {
    number: u32,
    need: i32,
    room: u32,
    scale: u32,
}

#[derive(Clone, Copy)]
struct Column {
    /// The words of the live options that it spans, and where its own begin.
    first: u32,
    end: u32,
    offset: u32,
    /// That of its item, if it is of a colour.
    parent: u32,
}

impl Column {
    #[inline(always)]
    fn words(self) -> Range<usize> {
        self.first as usize..self.end as usize
    }

    #[inline(always)]
    fn bits(self) -> Range<usize> {
        self.offset as usize..(self.offset + self.end - self.first) as usize
    }
}

impl Columns {
    /// Takes up a subproblem, and keeps its own memory. `places` has a `u32::MAX` for each mark.
    pub(super) fn pack(
        &mut self,
        of: &Incidence,
        left: Subproblem,
        scales: &[u32],
        places: &mut [u32],
    ) {
        let item = |&(number, [need, room]): &(u32, [u32; 2])| Item {
            number,
            need: need as i32,
            room,
            scale: scales[number as usize],
        };
        self.items.clear();
        self.items.extend(left.items.iter().map(item));
        (self.words, self.options) = (words_for(left.options.len()), left.options);
        self.number_columns(of, places);
        self.fill_columns();
        self.state.clear();
        self.state.resize(self.words + words_for(self.items.len()), 0);
        let (live, open) = self.state.split_at_mut(self.words);
        fill(live, self.options.len());
        for (place, item) in self.items.iter().enumerate() {
            open[place / 64] |= u64::from(item.need > 0) << (place % 64);
        }
    }

    fn number_columns(&mut self, of: &Incidence, places: &mut [u32]) {
        let Self { columns, entries, starts, .. } = self;
        let mut marks = Vec::new();
        columns.clear();
        let mut place_of = |mark: u32, parent: Option<u32>, columns: &mut Vec<Column>| {
            let place = &mut places[mark as usize];
            if *place == u32::MAX {
                *place = columns.len() as u32;
                marks.push(mark);
                columns.push(Column {
                    first: u32::MAX,
                    end: 0,
                    offset: 0,
                    parent: parent.unwrap_or(*place),
                });
            }
            *place
        };
        for item in &self.items {
            place_of(item.number, None, columns);
        }
        entries.clear();
        starts.clear();
        for (index, &option) in (0..).zip(&self.options) {
            starts.push(entries.len() as u32);
            for &mark in of.marks(option) {
                let item = place_of(of.item_of(mark), None, columns);
                let column = &mut columns[item as usize];
                (column.first, column.end) = (column.first.min(index / 64), index / 64 + 1);
                let is_coloured = mark as usize >= of.items;
                entries.push(if is_coloured { place_of(mark, Some(item), columns) } else { item });
            }
        }
        starts.push(entries.len() as u32);
        marks.into_iter().for_each(|mark| places[mark as usize] = u32::MAX);
    }

    fn fill_columns(&mut self) {
        let mut length = 0;
        for place in 0..self.columns.len() {
            let Column { first, end, .. } = self.columns[self.columns[place].parent as usize];
            let column = &mut self.columns[place];
            (column.first, column.end, column.offset) = (first.min(end), end, length);
            length += end - column.first;
        }
        self.bits.clear();
        self.bits.resize(length as usize, 0);
        for (index, span) in self.starts.windows(2).enumerate() {
            for &place in &self.entries[span[0] as usize..span[1] as usize] {
                let column = self.columns[place as usize];
                for Column { first, offset, .. } in [column, self.columns[column.parent as usize]] {
                    self.bits[offset as usize + index / 64 - first as usize] |= 1 << (index % 64);
                }
            }
        }
        for (_, column) in (0..).zip(&self.columns).filter(|(place, it)| it.parent != *place) {
            for (own, any) in column.bits().zip(self.columns[column.parent as usize].bits()) {
                self.bits[own] ^= self.bits[any];
            }
        }
    }

    /// A column's live options, a word at a time, from its first.
    #[inline(always)]
    fn live_in(&self, place: usize) -> impl Iterator<Item = u64> {
        let column = self.columns[place];
        self.bits[column.bits()]
            .iter()
            .zip(&self.state[column.words()])
            .map(|(own, live)| own & live)
    }

    #[inline(always)]
    fn open_items(&self) -> impl Iterator<Item = usize> {
        let words = self.state[self.words..].iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
    }

    #[inline(always)]
    fn span(&self, option: u32) -> Range<usize> {
        self.starts[option as usize] as usize..self.starts[option as usize + 1] as usize
    }
}

impl Residual for Columns {
    #[inline(always)]
    fn next(&mut self) -> Next {
        let (mut least, mut its_live) = (u64::MAX, 0);
        for index in self.words..self.state.len() {
            for place in ones(self.state[index]).map(|bit| 64 * (index - self.words) + bit) {
                let (mut live, Item { need, scale, .. }) = (0, self.items[place]);
                for word in self.live_in(place) {
                    live += word.count_ones();
                }
                if live < need as u32 {
                    return Next::Dead;
                }
                let key = key(place, live, need as u32, scale);
                its_live = if key < least { live } else { its_live };
                least = least.min(key);
            }
        }
        let Some(Item { need, room, .. }) = self.items.get(least as u32 as usize) else {
            return Next::Covered;
        };
        let children = (its_live + 1 - *need as u32) as usize;
        Next::Item { item: least as u32, children, is_exclusive: *room == 1 }
    }

    #[inline(always)]
    fn open_item(&mut self, item: u32, _: bool, options: &mut Vec<u32>) {
        for (index, word) in (self.columns[item as usize].first..).zip(self.live_in(item as usize))
        {
            ones(word).for_each(|bit| options.push(64 * index + bit as u32));
        }
    }

    #[inline(always)]
    fn list_live(&self, options: &mut Vec<u32>) {
        for (index, &word) in (0..).zip(&self.state[..self.words]) {
            ones(word).for_each(|bit| options.push(64 * index + bit as u32));
        }
    }

    #[inline(always)]
    fn exclude(&mut self, option: u32) {
        self.state[option as usize / 64] &= !(1 << (option % 64));
    }

    #[inline(always)]
    fn take(&mut self, option: u32) -> bool {
        self.taken.push(option);
        for place in self.entries[self.span(option)].iter().map(|&place| place as usize) {
            if let Some(item) = self.items.get_mut(place) {
                (item.need, item.room) = (item.need - 1, item.room - 1);
                self.state[self.words + place / 64] ^= u64::from(item.need == 0) << (place % 64);
                if item.room > 0 {
                    continue;
                }
            }
            let column = self.columns[place];
            for (live, clashing) in
                self.state[column.words()].iter_mut().zip(&self.bits[column.bits()])
            {
                *live &= !clashing;
            }
        }
        true
    }

    #[inline(always)]
    fn afford(&mut self, prices: &Prices, slack: i64) -> bool {
        let cheap =
            self.options.partition_point(|&option| prices.reduced[option as usize] <= slack);
        if let [partly, dear @ ..] = &mut self.state[cheap / 64..self.words] {
            *partly &= (1 << (cheap % 64)) - 1;
            dear.fill(0);
        }
        let cheapest = |place: usize| {
            let mut words = (self.columns[place].first as usize..).zip(self.live_in(place));
            let (index, word) = words.find(|&(_, word)| word != 0)?;
            let option = self.options[64 * index + word.trailing_zeros() as usize];
            Some((option, self.items[place].need as u32))
        };
        prices.allow(self.open_items().filter_map(cheapest), slack)
    }

    #[inline(always)]
    fn save(&mut self) {
        self.saved.extend_from_slice(&self.state);
        self.depths.push(self.taken.len());
    }

    #[inline(always)]
    fn rewind(&mut self) {
        let start = self.saved.len() - self.state.len();
        self.state.copy_from_slice(&self.saved[start..]);
        while self.depths.last() < Some(&self.taken.len())
            && let Some(option) = self.taken.pop()
        {
            for &place in &self.entries[self.span(option)] {
                if let Some(item) = self.items.get_mut(place as usize) {
                    (item.need, item.room) = (item.need + 1, item.room + 1);
                }
            }
        }
    }

    #[inline(always)]
    fn release(&mut self) {
        self.saved.truncate(self.saved.len() - self.state.len());
        self.depths.pop();
    }

    #[inline(always)]
    fn number(&self, option: u32) -> u32 {
        self.options[option as usize]
    }

    #[inline(always)]
    fn live(&self) -> usize {
        population(&self.state[..self.words])
    }

    #[inline(always)]
    fn open(&self) -> usize {
        population(&self.state[self.words..])
    }

    fn width(&self) -> Option<usize> {
        Some(self.options.len())
    }

    fn subproblem(&self) -> Subproblem {
        let items = self.items.iter().filter(|item| item.room > 0);
        Subproblem {
            options: members(&self.state[..self.words], &self.options).collect(),
            items: items.map(|item| (item.number, [item.need.max(0) as u32, item.room])).collect(),
        }
    }
}
