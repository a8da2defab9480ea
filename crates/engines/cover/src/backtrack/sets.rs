//! Each item's live options, as a sparse set: Knuth's "dancing cells".
//!
//! An item's options lie in one run of `cells`, the live ones first. Removing an option swaps it
//! to just past the live ones of each of its items. Removals are undone last first, so growing
//! those sets again brings it back. A trail of the removed options is all that a level must keep,
//! and an option is on it at most once: memory is in proportion to the matrix at any depth.

use std::sync::Arc;

use alcuin_bits::ones;

use super::residual::{Next, Residual, key};
use super::tournament::Tournament;
use crate::incidence::{Incidence, Subproblem};
use crate::prices::Prices;

/// Up to this many primary items, looking at them all is quicker than keeping a tournament.
const MOST_SCANNED: usize = 192;
/// Without a tournament, and up to this many items in all, a level keeps a copy of their sizes:
/// that is quicker to put back than the trail is to undo.
const MOST_COPIED: usize = 512;
/// The scale of an item whose weight is 1.
const UNIT_SCALE: u32 = 1 << 16;

/// Picks an open item in place of the one with the fewest options.
pub(crate) type Rule = Arc<dyn Fn(&Sets) -> u32 + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Sets {
    incidence: Arc<Incidence>,
    items: Vec<Item>,
    /// By item: how many chosen options have it.
    uses: Vec<u32>,
    /// By primary item: the inverse of its weight; and while those are learnt, its dead ends.
    scales: Vec<u32>,
    failures: Vec<u32>,
    cells: Vec<Cell>,
    /// In step with the incidence's marks.
    entries: Vec<Entry>,
    trail: Vec<u32>,
    taken: Vec<u32>,
    /// The options from this one on are out for their price.
    dearest: u32,
    saved: Vec<Saved>,
    copies: Option<Vec<Item>>,
    usable: usize,
    open: usize,
    /// Without a tournament: the open items, as a bitset.
    scanned: [u64; MOST_SCANNED / 64],
    tournament: Option<Tournament>,
    pub(super) rule: Option<Rule>,
    /// The entries removed so far: a measure of time that is the same on every machine.
    pub(crate) work: u64,
}

#[derive(Clone, Copy, Default)]
struct Item {
    start: u32,
    live: u32,
    /// How many more options it must have. It is *open* while that is not 0.
    need: u32,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    entry: u32,
    option: u32,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    item: u32,
    cell: u32,
}

#[derive(Clone, Copy)]
struct Saved {
    trail: u32,
    taken: u32,
    dearest: u32,
}

impl Sets {
    /// Roughly the most that the sets and a search's stacks take.
    pub(crate) fn bytes(incidence: &Incidence) -> u64 {
        (16 * incidence.marks.len() + 8 * incidence.options() + 96 * incidence.items) as u64
    }

    pub(crate) fn new(incidence: &Arc<Incidence>) -> Self {
        let marks = &incidence.marks;
        let mut items = vec![Item::default(); incidence.items];
        marks.iter().for_each(|&mark| items[incidence.item_of(mark) as usize].live += 1);
        let (mut start, mut open, mut scanned) = (0, 0, [0; _]);
        for (number, item) in items.iter_mut().enumerate() {
            let (room, need) =
                (item.live, incidence.multiplicities.get(number).map_or(0, |it| it[0]));
            *item = Item { start, live: 0, need };
            start += room;
            open += usize::from(need > 0);
            if let Some(word) = scanned.get_mut(number / 64) {
                *word |= u64::from(need > 0) << (number % 64);
            }
        }
        let mut cells = vec![Cell::default(); marks.len()];
        let mut entries = vec![Entry::default(); marks.len()];
        let mut usable = 0;
        for option in incidence.usable() {
            usable += 1;
            for entry in incidence.span(option as usize) {
                let item = incidence.item_of(marks[entry]);
                let set = &mut items[item as usize];
                entries[entry] = Entry { item, cell: set.start + set.live };
                cells[(set.start + set.live) as usize] = Cell { entry: entry as u32, option };
                set.live += 1;
            }
        }
        let primaries = incidence.primaries();
        let tournament = (primaries > MOST_SCANNED).then(|| Tournament::new(primaries));
        Self {
            incidence: incidence.clone(),
            copies: (tournament.is_none() && items.len() <= MOST_COPIED).then(Vec::new),
            uses: vec![0; items.len()],
            scales: vec![1; primaries],
            failures: Vec::new(),
            items,
            cells,
            entries,
            trail: Vec::new(),
            taken: Vec::new(),
            dearest: incidence.options() as u32,
            saved: Vec::new(),
            usable,
            open,
            scanned,
            tournament,
            rule: None,
            work: 0,
        }
    }

    pub(super) fn weighed(incidence: &Arc<Incidence>, scales: &[u32]) -> Self {
        let mut sets = Self::new(incidence);
        sets.weigh(scales);
        sets
    }

    /// From here on each dead end adds to the weight of the item that it ran out of.
    pub(super) fn start_learning(&mut self) {
        self.failures = vec![1; self.scales.len()];
        self.weigh(&vec![UNIT_SCALE; self.scales.len()]);
    }

    pub(crate) fn scales(&self) -> &[u32] {
        &self.scales
    }

    pub(crate) fn weigh(&mut self, scales: &[u32]) {
        self.scales.copy_from_slice(scales);
        if let Some(tournament) = &mut self.tournament {
            (0..scales.len()).for_each(|item| tournament.touch(item));
        }
    }

    #[cold]
    fn blame(&mut self, item: usize) {
        self.failures[item] += 1;
        self.scales[item] = (UNIT_SCALE / self.failures[item]).max(1);
        self.tournament.iter_mut().for_each(|tournament| tournament.touch(item));
    }

    /// An item's live options, in no order, each with its mark for the item.
    pub(crate) fn holders(&self, item: usize) -> impl ExactSizeIterator<Item = (u32, u32)> {
        let Item { start, live, .. } = self.items[item];
        let cells = self.cells[start as usize..][..live as usize].iter();
        cells.map(|cell| (cell.option, self.incidence.marks[cell.entry as usize]))
    }

    pub(crate) fn need(&self, item: usize) -> u32 {
        self.items[item].need
    }

    /// How many more options may have an item without a colour.
    pub(crate) fn room(&self, item: usize) -> u32 {
        let most = self.incidence.multiplicities.get(item).map_or(1, |it| it[1]);
        most.saturating_sub(self.uses[item])
    }

    /// Of a usable option.
    pub(crate) fn is_live(&self, option: u32) -> bool {
        let Entry { item, cell } = self.entries[self.incidence.span(option as usize).start];
        cell < self.items[item as usize].start + self.items[item as usize].live
    }

    /// The options taken, in order.
    pub(crate) fn taken(&self) -> &[u32] {
        &self.taken
    }

    /// Whatever `work` does to them is undone.
    pub(crate) fn trying<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        self.save();
        let result = work(self);
        self.rewind();
        self.release();
        result
    }

    /// Takes a live option.
    pub(crate) fn choose(&mut self, option: u32) -> bool {
        self.exclude(option);
        self.take(option)
    }

    /// Takes options for as long as an item has no choice. Returns false at a dead end.
    pub(crate) fn take_forced(&mut self) -> bool {
        loop {
            let option = match self.next() {
                Next::Dead => return false,
                Next::Item { item, children: 1, .. } => self.holders(item as usize).min(),
                _ => return true,
            };
            if option.is_some_and(|(option, _)| !self.choose(option)) {
                return false;
            }
        }
    }

    /// Removes an item's options from the last, so that its own set needs no swaps. Returns whether
    /// the other open items still have enough, and if it may, gives up when one does not.
    #[inline(always)]
    fn empty(&mut self, item: usize, may_give_up: bool) -> bool {
        let Item { start, mut live, .. } = self.items[item];
        if self.incidence.has_repeats {
            while self.items[item].live > 0 {
                self.exclude(self.cells[start as usize].option);
            }
            return true;
        }
        let mut viable = true;
        while live > 0 && (viable || !may_give_up) {
            live -= 1;
            viable &= self.remove(self.cells[(start + live) as usize], 1);
        }
        self.items[item].live = live;
        viable
    }

    /// Notes that an option is taken, or taken back. Returns whether its items have room for it.
    #[inline(always)]
    fn count_uses(&mut self, option: u32, is_taken: bool) -> bool {
        let mut fits = true;
        for &Entry { item, .. } in &self.entries[self.incidence.span(option as usize)] {
            let uses = &mut self.uses[item as usize];
            let with = *uses + u32::from(is_taken);
            *uses = with - u32::from(!is_taken);
            let Some(&[least, most]) = self.incidence.multiplicities.get(item as usize) else {
                continue;
            };
            fits &= with <= most;
            self.items[item as usize].need = least.saturating_sub(*uses);
            if with == least {
                self.open = if is_taken { self.open - 1 } else { self.open + 1 };
                if let Some(word) = self.scanned.get_mut(item as usize / 64) {
                    *word ^= 1 << (item % 64);
                }
            }
        }
        self.touch(option);
        fits
    }

    /// Takes an option out of its items' sets, going round from a cell's entry but skipping so many
    /// first. Returns whether each of those items still has as many options as it needs.
    #[inline(always)]
    fn remove(&mut self, Cell { entry: first, option }: Cell, skipped: usize) -> bool {
        let (items, cells) = (&mut self.items[..], &mut self.cells[..]);
        let (entries, span) = (&mut self.entries[..], self.incidence.span(option as usize));
        let mut viable = true;
        for turn in first as usize + skipped..first as usize + span.len() {
            let entry = std::hint::select_unpredictable(
                turn < span.end,
                turn,
                turn.wrapping_sub(span.len()),
            );
            let Entry { item, cell } = entries[entry];
            let item = &mut items[item as usize];
            item.live -= 1;
            viable &= item.live >= item.need;
            let last = item.start + item.live;
            let other = cells[last as usize];
            cells[cell as usize] = other;
            cells[last as usize] = Cell { entry: entry as u32, option };
            entries[other.entry as usize].cell = cell;
            entries[entry].cell = last;
        }
        self.work += span.len() as u64;
        self.touch(option);
        self.trail.push(option);
        viable
    }

    #[inline(always)]
    fn touch(&mut self, option: u32) {
        if let Some(tournament) = &mut self.tournament {
            let entries = &self.entries[self.incidence.span(option as usize)];
            entries.iter().for_each(|entry| tournament.touch(entry.item as usize));
        }
    }

    /// Blames the item that the last removal left short.
    #[cold]
    fn blame_last(&mut self) {
        let items = self.trail.last().into_iter().flat_map(|&it| self.incidence.primaries_of(it));
        let short = items.into_iter().find(|&item| self.items[item].live < self.items[item].need);
        short.into_iter().for_each(|item| self.blame(item));
    }
}

impl Residual for Sets {
    fn next(&mut self) -> Next {
        if self.open == 0 {
            return Next::Covered;
        }
        let key_of = |number: usize| {
            let Item { live, need, .. } = self.items[number];
            key(number, live, need, self.scales[number]) | if need == 0 { u64::MAX } else { 0 }
        };
        let least = match &mut self.tournament {
            Some(tournament) => tournament.winner(|heat| heat.map(key_of).fold(u64::MAX, u64::min)),
            None => (0..).step_by(64).zip(self.scanned).fold(u64::MAX, |least, (first, word)| {
                ones(word).map(|bit| key_of(first + bit)).fold(least, u64::min)
            }),
        };
        self.work += 8 + self.open.min(MOST_SCANNED) as u64 / 3;
        let item = least as u32;
        let Item { live, need, .. } = self.items[item as usize];
        if live >= need {
            let item = self.rule.as_ref().map_or(item, |rule| rule(self));
            let Item { live, need, .. } = self.items[item as usize];
            let (children, is_exclusive) =
                ((live + 1 - need) as usize, self.room(item as usize) == 1);
            return Next::Item { item, children, is_exclusive };
        } else if !self.failures.is_empty() {
            self.blame(item as usize);
        }
        Next::Dead
    }

    /// They are sorted, since the order within a set depends on what was searched before.
    fn open_item(&mut self, item: u32, is_exclusive: bool, options: &mut Vec<u32>) {
        let start = options.len();
        options.extend(self.holders(item as usize).map(|(option, _)| option));
        options[start..].sort_unstable();
        if self.incidence.has_repeats {
            let mut own = options.split_off(start);
            own.dedup();
            options.append(&mut own);
        }
        if is_exclusive {
            self.empty(item as usize, false);
        }
    }

    fn list_live(&self, options: &mut Vec<u32>) {
        if self.live() > 0 {
            let holders = (0..self.incidence.primaries()).flat_map(|item| self.holders(item));
            let mut live: Vec<_> = holders.map(|(option, _)| option).collect();
            live.sort_unstable();
            live.dedup();
            options.append(&mut live);
        }
    }

    fn exclude(&mut self, option: u32) {
        self.remove(Cell { entry: self.incidence.span(option as usize).start as u32, option }, 0);
    }

    fn take(&mut self, option: u32) -> bool {
        self.taken.push(option);
        let viable = self.count_uses(option, true)
            && self.incidence.span(option as usize).all(|entry| {
                let (mark, item) = (self.incidence.marks[entry], self.entries[entry].item as usize);
                if mark as usize == item {
                    return self.room(item) > 0 || self.empty(item, true);
                }
                // If an earlier option gave the item this colour, all others are gone already.
                let Item { start, live, .. } = self.items[item];
                self.uses[item] > 1
                    || (start..start + live).rev().all(|place| {
                        let cell = self.cells[place as usize];
                        self.incidence.marks[cell.entry as usize] == mark || self.remove(cell, 0)
                    })
            });
        if !viable && !self.failures.is_empty() {
            self.blame_last();
        }
        viable
    }

    fn afford(&mut self, prices: &Prices, slack: i64) -> bool {
        while self.dearest > 0 && prices.reduced[self.dearest as usize - 1] > slack {
            self.dearest -= 1;
            if self.is_live(self.dearest) {
                self.exclude(self.dearest);
            }
        }
        self.work += (self.live() + self.incidence.primaries()) as u64;
        let open = (0..self.incidence.primaries()).filter(|&item| self.items[item].need > 0);
        let cheapest = |item| self.holders(item).map(|(option, _)| option).min();
        prices.allow(open.filter_map(|item| Some((cheapest(item)?, self.items[item].need))), slack)
    }

    fn save(&mut self) {
        let (trail, taken) = (self.trail.len() as u32, self.taken.len() as u32);
        self.saved.push(Saved { trail, taken, dearest: self.dearest });
        if let Some(copies) = &mut self.copies {
            copies.extend_from_slice(&self.items);
        }
    }

    fn rewind(&mut self) {
        let Saved { trail, taken, dearest } = self.saved[self.saved.len() - 1];
        self.dearest = dearest;
        while self.taken.len() > taken as usize
            && let Some(option) = self.taken.pop()
        {
            self.count_uses(option, false);
        }
        if let Some(copies) = &self.copies {
            let start = copies.len() - self.items.len();
            self.items.copy_from_slice(&copies[start..]);
        } else {
            for place in trail as usize..self.trail.len() {
                let option = self.trail[place];
                for entry in &self.entries[self.incidence.span(option as usize)] {
                    self.items[entry.item as usize].live += 1;
                }
                self.touch(option);
            }
        }
        self.trail.truncate(trail as usize);
    }

    fn release(&mut self) {
        self.saved.pop();
        if let Some(copies) = &mut self.copies {
            copies.truncate(copies.len() - self.items.len());
        }
    }

    fn number(&self, option: u32) -> u32 {
        option
    }

    fn live(&self) -> usize {
        self.usable - self.trail.len()
    }

    fn open(&self) -> usize {
        self.open
    }

    fn width(&self) -> Option<usize> {
        None
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn subproblem(&self) -> Subproblem {
        let mut options = Vec::new();
        self.list_live(&mut options);
        let items = (0..self.incidence.primaries()).filter(|&item| self.room(item) > 0);
        let items = items.map(|item| (item as u32, [self.need(item), self.room(item)])).collect();
        Subproblem { options, items }
    }
}
