//! The part of a sum that comes from single values, which each add a weight if they are chosen.

use std::cmp::Reverse;

use alcuin_bits::ones;
use itertools::Itertools;

use crate::domains::layout::{Layout, Mask};
use crate::domains::store::Store;

/// With more weights than these to a word, a running total is quicker than counting bits.
const MOST_COUNTED: usize = 3;

/// Each value is of its own variable.
pub(super) struct Tally {
    /// The values of one word that have one weight, from the heaviest down.
    groups: Vec<(Mask, i64)>,
    running: Option<Running>,
}

struct Running {
    /// Each word, with the weights of its bits.
    words: Vec<(u32, [i64; 64])>,
    /// Where the state has the least and the greatest total, the first group that may be open, and each word's open values.
    memory: usize,
}

#[inline(always)]
fn open(store: &Store, Mask { word, bits }: Mask) -> u64 {
    store.possible(word) & !store.chosen(word) & bits
}

impl Tally {
    /// From each value's bit and weight.
    pub(super) fn new(layout: &mut Layout, mut values: Vec<(usize, i64)>) -> Self {
        values.sort_unstable_by_key(|&(bit, weight)| (Reverse(weight.abs()), weight, bit));
        let masks = |values: &[(usize, i64)]| Mask::united(values.iter().map(|it| Mask::of(it.0)));
        let groups = values.chunk_by(|one, other| one.1 == other.1);
        let groups =
            groups.flat_map(|alike| masks(alike).into_iter().map(|mask| (mask, alike[0].1)));
        let (groups, masks) = (groups.collect_vec(), masks(&values));
        if groups.len() <= MOST_COUNTED * masks.len() {
            return Self { groups, running: None };
        }
        let mut words = masks.iter().map(|mask| (mask.word, [0; 64])).collect_vec();
        for &(bit, weight) in &values {
            words[masks.partition_point(|mask| mask.word < Mask::of(bit).word)].1[bit % 64] =
                weight;
        }
        let totals = [i64::min, i64::max]
            .map(|end| values.iter().map(|it| end(it.1, 0)).sum::<i64>() as u64);
        let memory =
            layout.allot(totals.into_iter().chain([0]).chain(masks.iter().map(|mask| mask.bits)));
        Self { groups, running: Some(Running { words, memory }) }
    }

    /// The least and the greatest total, and the greatest weight of an open value.
    #[inline(always)]
    pub(super) fn range(&self, store: &mut Store) -> [i64; 3] {
        let Some(Running { words, memory }) = &self.running else {
            store.agenda.work += 2 * self.groups.len() as u64;
            let (mut least, mut most, mut widest) = (0, 0, 0);
            for &(Mask { word, bits }, weight) in &self.groups {
                let sure = weight * i64::from((store.chosen(word) & bits).count_ones());
                let all = weight * i64::from((store.possible(word) & bits).count_ones());
                (least, most) = (least + sure.min(all), most + sure.max(all));
                widest = widest.max(if sure == all { 0 } else { weight.abs() });
            }
            return [least, most, widest];
        };
        let (mut least, mut most) = (store.state[*memory] as i64, store.state[memory + 1] as i64);
        for (seen, (word, weights)) in (memory + 3..).zip(words) {
            let (before, chosen) = (store.state[seen], store.chosen(*word));
            store.state[seen] = open(store, Mask { word: *word, bits: before });
            for bit in ones(before & !store.state[seen]) {
                let change = if chosen >> bit & 1 == 1 { weights[bit] } else { -weights[bit] };
                (least, most) = (least + change.max(0), most + change.min(0));
                store.agenda.work += 2;
            }
        }
        let mut first = store.state[memory + 2] as usize;
        while self.groups.get(first).is_some_and(|group| open(store, group.0) == 0) {
            first += 1;
        }
        store.state[*memory..][..3].copy_from_slice(&[least as u64, most as u64, first as u64]);
        [least, most, self.groups.get(first).map_or(0, |group| group.1.abs())]
    }

    /// The total may rise only so far above its least, and fall so far below its most.
    #[inline(always)]
    pub(super) fn confine(&self, store: &mut Store, rise: i64, fall: i64) -> Option<()> {
        let first = self.running.as_ref().map_or(0, |it| store.state[it.memory + 2] as usize);
        for &(values, weight) in &self.groups[first..] {
            if weight.abs() <= rise.min(fall) {
                break;
            }
            store.agenda.work += 3;
            let (word, open) = (values.word, open(store, values));
            let (if_chosen, if_lost) = if weight > 0 { (rise, fall) } else { (fall, rise) };
            if weight.abs() > if_chosen {
                store.remove(Mask { word, bits: open })?;
            }
            for bit in ones(if weight.abs() > if_lost { open } else { 0 }) {
                store.narrow(store.layout.owner(64 * word as usize + bit), 1 << bit)?;
            }
        }
        Some(())
    }
}
