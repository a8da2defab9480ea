//! Constraints that are given by their tuples.

use std::sync::Arc;

use alcuin_bits::ones;
use itertools::Itertools;

use crate::domains::layout::{Layout, Mask, Slot};
use crate::domains::store::{Store, Verdict};
use crate::presolve::Tuples;

/// A ternary rule waits until two of its variables have no more pairs than this, or one is fixed.
const MOST_PAIRS: u32 = 12;

/// Compact-Table (Demeulenaere and others, 2016): a bitset of the tuples that are left. It is domain consistent.
pub(crate) struct Table {
    /// Its variables' values, each word with the number of the values before it.
    parts: Vec<(Mask, usize)>,
    /// For each value, the bitset of the tuples that have it.
    supports: Vec<u64>,
    /// The length of such a bitset.
    words: usize,
    /// Where the state has the tuples that are left, and then for each part the values that were open when it last ran.
    memory: usize,
}

impl Table {
    /// It also gives the values that are in no tuple, which must be removed before it runs.
    pub(crate) fn new(layout: &mut Layout, tuples: &Tuples) -> (Self, Vec<Mask>) {
        let slots = tuples.bases.iter().map(|&base| layout.slot(Some(base))).collect_vec();
        let masks = Mask::united(slots.iter().flat_map(|slot| slot.masks(&layout.root)));
        let bits = masks.iter().flat_map(|mask| mask.ones()).collect_vec();
        let rank = |bit: usize| bits.partition_point(|&other| other < bit);
        let words = tuples.rows().len().div_ceil(64).max(1);
        let (mut supports, mut all) = (vec![0; bits.len() * words], vec![0; words]);
        for (number, row) in tuples.rows().enumerate() {
            all[number / 64] |= 1 << (number % 64);
            for (slot, &value) in slots.iter().zip(row) {
                supports[rank(slot.bit(value)) * words + number / 64] |= 1 << (number % 64);
            }
        }
        let unsupported = bits.iter().zip(supports.chunks(words));
        let unsupported = unsupported.filter(|(_, tuples)| tuples.iter().all(|&word| word == 0));
        let unsupported = Mask::united(unsupported.map(|(&bit, _)| Mask::of(bit)));
        let memory = layout.allot(all.into_iter().chain(masks.iter().map(|mask| mask.bits)));
        let parts = masks.into_iter().map(|mask| (mask, rank(64 * mask.word as usize))).collect();
        (Self { parts, supports, words, memory }, unsupported)
    }

    #[inline(always)]
    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        if self.words == 1 {
            return self.apply_within(store, 1, 0, 1);
        }
        let left = &store.state[self.memory..][..self.words];
        let first = left.iter().position(|&word| word != 0)?;
        let last = left.iter().rposition(|&word| word != 0)?;
        self.apply_within(store, self.words, first, last + 1 - first)
    }

    /// The tuples that are left lie in so many words from a first one.
    #[inline(always)]
    fn apply_within(
        &self,
        store: &mut Store,
        words: usize,
        first: usize,
        length: usize,
    ) -> Option<Verdict> {
        let support = |&(mask, before): &(Mask, usize), bit: usize| {
            let rank = before + (mask.bits & !(u64::MAX << bit)).count_ones() as usize;
            &self.supports[rank * words + first..][..length]
        };
        let (left, seen, mut dropped) = (self.memory + first, self.memory + words, 0);
        for (place, part @ &(Mask { word, .. }, _)) in self.parts.iter().enumerate() {
            let (was_open, chosen) = (store.state[seen + place], store.chosen(word));
            let mut lost = was_open & !store.possible(word);
            store.state[seen + place] &= !(lost | chosen);
            let mut sift = |bit: usize, flip: u64| {
                store.agenda.work += 2 + length as u64 / 2;
                for (left, &its) in store.state[left..][..length].iter_mut().zip(support(part, bit))
                {
                    dropped |= *left & (its ^ flip);
                    *left &= !(its ^ flip);
                }
            };
            for bit in ones(was_open & chosen) {
                sift(bit, u64::MAX);
                lost &= !store.layout.owner(64 * word as usize + bit).mask;
            }
            for bit in ones(lost) {
                sift(bit, 0);
            }
        }
        if dropped == 0 {
            return Some(Verdict::Asleep);
        } else if store.state[left..][..length].iter().all(|&word| word == 0) {
            return None;
        }
        let mut open = 0;
        for (place, part @ &(Mask { word, .. }, _)) in self.parts.iter().enumerate() {
            let (was_open, mut lost) = (store.state[seen + place], 0);
            store.agenda.work += u64::from(was_open.count_ones()) * (1 + length as u64 / 4);
            for bit in ones(was_open) {
                let mut pairs = store.state[left..][..length].iter().zip(support(part, bit));
                lost |= u64::from(pairs.all(|(left, its)| left & its == 0)) << bit;
            }
            store.remove(Mask { word, bits: lost })?;
            store.state[seen + place] &= !(lost | store.chosen(word));
            open |= store.state[seen + place];
        }
        Some(Verdict::Asleep.unless_entailed(open == 0))
    }
}

/// Arc consistency for two variables, the second a field. For each bit of the first's words, it has what the second may be.
pub(crate) struct Supports(pub(crate) [Slot; 2], pub(crate) Vec<u64>);

impl Supports {
    #[inline(always)]
    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        let Self([one, other], supports) = self;
        let (others, mut supported) = (other.field(store.state), 0);
        for (word, supports) in (one.word..).zip(supports.as_chunks::<64>().0) {
            let (own, mut lost) = (store.possible(word) & one.mask, 0);
            store.agenda.work += u64::from(own.count_ones());
            for bit in ones(own) {
                let allowed = supports[bit] & others;
                (supported, lost) = (supported | allowed, lost | u64::from(allowed == 0) << bit);
            }
            store.remove(Mask { word, bits: lost })?;
        }
        store.narrow(*other, supported)?;
        Some(Verdict::Asleep.unless_entailed(supported.is_power_of_two()))
    }
}

/// For each of three fields and the next, and each two of their values, what the third may be. Each field starts at bit 0.
pub(crate) type TernaryTables = [Vec<u64>; 3];

pub(crate) struct Ternary(pub(crate) [Slot; 3], pub(crate) Arc<TernaryTables>);

impl Ternary {
    pub(crate) fn tables(slots: [Slot; 3], tuples: &Tuples) -> TernaryTables {
        let mut tables = slots.map(|slot| vec![0; 64 * slot.mask.count_ones() as usize]);
        for (row, first) in tuples.rows().cartesian_product(0..3) {
            let [one, next, third] = [first, (first + 1) % 3, (first + 2) % 3]
                .map(|at| slots[at].bit(row[at]) % 64 - slots[at].mask.trailing_zeros() as usize);
            tables[first][64 * one + next] |= 1 << third;
        }
        tables
    }

    #[inline(always)]
    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        let Self(slots, tables) = self;
        let field = |at: usize| slots[at].field(store.state) >> slots[at].mask.trailing_zeros();
        let fields = [field(0), field(1), field(2)];
        let sizes = [fields[0].count_ones(), fields[1].count_ones(), fields[2].count_ones()];
        // The largest is looked up, and the others are run through.
        let turn @ [first, second, third] = match sizes[2] >= sizes[0].max(sizes[1]) {
            true => [0, 1, 2],
            false if sizes[0] >= sizes[1] => [1, 2, 0],
            false => [2, 0, 1],
        };
        let pairs = sizes[first] * sizes[second];
        if pairs > MOST_PAIRS && sizes[first].min(sizes[second]) > 1 {
            return Some(Verdict::Asleep);
        }
        store.agenda.work += 5 + 2 * u64::from(pairs);
        let (mut kept, mut tuples) = ([0_u64; 3], 0);
        for one in ones(fields[first]) {
            let row = &tables[first][64 * one..][..64];
            for other in ones(fields[second]) {
                let allowed = row[other] & fields[third];
                tuples += allowed.count_ones();
                kept[0] |= u64::from(allowed != 0) << one;
                kept[1] |= u64::from(allowed != 0) << other;
                kept[2] |= allowed;
            }
        }
        let mut product = 1;
        for (at, kept) in turn.into_iter().zip(kept) {
            store.narrow(slots[at], kept << slots[at].mask.trailing_zeros())?;
            product *= kept.count_ones();
        }
        Some(Verdict::Asleep.unless_entailed(product == tuples))
    }
}
