//! Each item's live options, as a sparse set: Knuth's "dancing cells".
//!
//! An item's options lie in one run of `cells`, the live ones first. Removing an option swaps it
//! to just past the live ones of each of its items. Removals are undone last first, so growing
//! those sets again brings it back. A trail of the removed options is all that a level must keep,
//! and an option is on it at most once: memory is in proportion to the matrix at any depth.

use alcuin_bits::ones;

use super::tournament::Tournament;
use crate::matrix::ExactCover;

/// Up to this many primary items, looking at them all is quicker than keeping a tournament.
const MOST_SCANNED: usize = 192;
/// Without a tournament, and up to this many items in all, a level keeps a copy of their sizes:
/// that is quicker to put back than the trail is to undo.
const MOST_COPIED: usize = 512;

#[derive(Clone)]
pub(crate) struct Sets<'a> {
    matrix: &'a ExactCover,
    items: Vec<Item>,
    cells: Vec<Cell>,
    /// In step with the matrix's marks.
    entries: Vec<Entry>,
    trail: Vec<u32>,
    copies: Option<Vec<Item>>,
    usable: usize,
    open: usize,
    /// Without a tournament: the open items, as a bitset.
    scanned: [u64; MOST_SCANNED / 64],
    tournament: Option<Tournament>,
}

#[derive(Clone, Copy, Default)]
struct Item {
    start: u32,
    live: u32,
    /// How many chosen options have it; one more for a secondary item. So 0 means open.
    uses: u32,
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

impl<'a> Sets<'a> {
    /// Roughly the most that the sets and a search's stacks take.
    pub(crate) fn bytes(matrix: &ExactCover) -> u64 {
        (16 * matrix.all_marks().len() + 4 * matrix.options() + 64 * matrix.items()) as u64
    }

    pub(crate) fn new(matrix: &'a ExactCover) -> Self {
        let marks = matrix.all_marks();
        let mut items = vec![Item::default(); matrix.items()];
        marks.iter().for_each(|&mark| items[matrix.item_of(mark) as usize].live += 1);
        let mut start = 0;
        for (number, item) in items.iter_mut().enumerate() {
            let room = item.live;
            *item = Item { start, live: 0, uses: u32::from(number >= matrix.primaries()) };
            start += room;
        }
        let mut cells = vec![Cell::default(); marks.len()];
        let mut entries = vec![Entry::default(); marks.len()];
        for option in matrix.usable() {
            for entry in matrix.span(option as usize) {
                let item = matrix.item_of(marks[entry]);
                let set = &mut items[item as usize];
                entries[entry] = Entry { item, cell: set.start + set.live };
                cells[(set.start + set.live) as usize] = Cell { entry: entry as u32, option };
                set.live += 1;
            }
        }
        let open = matrix.primaries();
        let tournament = (open > MOST_SCANNED).then(|| Tournament::new(open));
        let copies = (tournament.is_none() && items.len() <= MOST_COPIED).then(Vec::new);
        let usable = matrix.usable().count();
        let mut scanned = [0; _];
        (0..open.min(MOST_SCANNED)).for_each(|item| scanned[item / 64] |= 1 << (item % 64));
        Self {
            matrix,
            items,
            cells,
            entries,
            trail: Vec::new(),
            copies,
            usable,
            open,
            scanned,
            tournament,
        }
    }

    /// The first open item with the fewest live options, and how many it has.
    pub(super) fn sparsest(&mut self) -> Option<(usize, usize)> {
        let key_of = |number: usize| {
            let Item { live, uses, .. } = self.items[number];
            u64::from(uses) << 63 | u64::from(live) << 32 | number as u64
        };
        let key = match &mut self.tournament {
            Some(tournament) => tournament.winner(|heat| heat.map(key_of).fold(u64::MAX, u64::min)),
            None => (0..).step_by(64).zip(self.scanned).fold(u64::MAX, |least, (first, word)| {
                ones(word).map(|bit| key_of(first + bit)).fold(least, u64::min)
            }),
        };
        (self.open > 0).then_some((key as u32 as usize, (key >> 32) as usize))
    }

    pub(crate) fn live(&self) -> usize {
        self.usable - self.trail.len()
    }

    pub(crate) fn open(&self) -> usize {
        self.open
    }

    pub(crate) fn open_items(&self) -> impl Iterator<Item = u32> {
        (0..self.matrix.primaries() as u32).filter(|&item| self.items[item as usize].uses == 0)
    }

    pub(crate) fn options_of(&self, item: u32) -> impl Iterator<Item = u32> {
        let Item { start, live, .. } = self.items[item as usize];
        self.cells[start as usize..][..live as usize].iter().map(|cell| cell.option)
    }

    pub(super) fn trail(&self) -> &[u32] {
        &self.trail
    }

    /// Removes an item's options, which are then the end of the trail. They are sorted there,
    /// since the order within a set depends on what was searched before.
    pub(super) fn branch_on(&mut self, item: usize) {
        let start = self.trail.len();
        self.empty(item, false);
        self.trail[start..].sort_unstable();
        if let Some(copies) = &mut self.copies {
            copies.extend_from_slice(&self.items);
        }
    }

    /// Undoes the last [`branch_on`](Self::branch_on), before which the trail had this length.
    pub(super) fn unbranch(&mut self, length: usize) {
        if let Some(copies) = &mut self.copies {
            copies.truncate(copies.len() - self.items.len());
        }
        self.restore(length);
    }

    /// Takes an option that is already removed, and removes those that clash with it.
    /// It gives up, and returns false, as soon as an open item has no option left.
    pub(super) fn choose(&mut self, option: u32) -> bool {
        let matrix = self.matrix;
        self.count_uses(option, 1);
        matrix.marks(option as usize).iter().all(|&mark| {
            let item = matrix.item_of(mark);
            if mark == item {
                return self.empty(item as usize, true);
            }
            // If an earlier option gave the item this colour, all others are gone already.
            let Item { start, live, uses } = self.items[item as usize];
            uses > 2
                || (start..start + live).rev().all(|place| {
                    let cell = self.cells[place as usize];
                    matrix.all_marks()[cell.entry as usize] == mark || self.remove(cell, 0)
                })
        })
    }

    /// Removes an item's options from the last, so that its own set needs no swaps. Returns whether
    /// the other open items still have options, and if it may, gives up when one does not.
    #[inline(always)]
    fn empty(&mut self, item: usize, may_give_up: bool) -> bool {
        let Item { start, mut live, .. } = self.items[item];
        let mut viable = true;
        while live > 0 && (viable || !may_give_up) {
            live -= 1;
            viable &= self.remove(self.cells[(start + live) as usize], 1);
        }
        self.items[item].live = live;
        viable
    }

    /// Undoes the last [`choose`](Self::choose), before which the trail had this length.
    pub(super) fn unchoose(&mut self, option: u32, length: usize) {
        self.count_uses(option, -1);
        if let Some(copies) = &self.copies {
            let start = copies.len() - self.items.len();
            self.items.copy_from_slice(&copies[start..]);
            self.trail.truncate(length);
        } else {
            self.restore(length);
        }
    }

    fn count_uses(&mut self, option: u32, change: i32) {
        for &Entry { item, .. } in &self.entries[self.matrix.span(option as usize)] {
            let uses = &mut self.items[item as usize].uses;
            *uses = uses.wrapping_add_signed(change);
            if (item as usize) < self.matrix.primaries() {
                self.open = self.open.wrapping_add_signed(-change as isize);
                if let Some(word) = self.scanned.get_mut(item as usize / 64) {
                    *word ^= 1 << (item % 64);
                }
            }
        }
        // The tournament heard of these items when the option was removed, but may have been
        // played since.
        self.touch(option);
    }

    /// Takes an option out of its items' sets, going round from a cell's entry but skipping so many
    /// first. Returns whether each of those items that is open still has an option.
    #[inline(always)]
    fn remove(&mut self, Cell { entry: first, option }: Cell, skipped: usize) -> bool {
        let (items, cells) = (&mut self.items[..], &mut self.cells[..]);
        let (entries, span) = (&mut self.entries[..], self.matrix.span(option as usize));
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
            viable &= item.live | item.uses != 0;
            let last = item.start + item.live;
            let other = cells[last as usize];
            cells[cell as usize] = other;
            cells[last as usize] = Cell { entry: entry as u32, option };
            entries[other.entry as usize].cell = cell;
            entries[entry].cell = last;
        }
        self.touch(option);
        self.trail.push(option);
        viable
    }

    /// Brings back the options removed since the trail had this length.
    fn restore(&mut self, length: usize) {
        for place in length..self.trail.len() {
            let option = self.trail[place];
            for entry in &self.entries[self.matrix.span(option as usize)] {
                self.items[entry.item as usize].live += 1;
            }
            self.touch(option);
        }
        self.trail.truncate(length);
    }

    #[inline(always)]
    fn touch(&mut self, option: u32) {
        if let Some(tournament) = &mut self.tournament {
            let entries = &self.entries[self.matrix.span(option as usize)];
            entries.iter().for_each(|entry| tournament.touch(entry.item as usize));
        }
    }
}
