//! An index picks the result from an array of variables.

use alcuin_bits::ones;

use crate::domains::layout::{Layout, Mask, Slot};
use crate::domains::operand::{Aligned, Operand};
use crate::domains::store::{Store, Verdict};
use crate::domains::wiring::Wait;

pub(crate) struct Element {
    index: Slot,
    picks: Picks,
}

/// The result, and what each bit of the index's words picks.
enum Picks {
    /// Domain consistent.
    Bits(Aligned, Vec<Aligned>),
    Bounds(Operand, Vec<Operand>),
}

impl Element {
    /// The index has bits, and is within the array, which it numbers from 1.
    pub(crate) fn new(
        layout: &Layout,
        index: &Operand,
        array: &[Operand],
        result: Operand,
    ) -> (Self, Vec<Wait>) {
        let mut picks = Vec::new();
        for (bit, place) in index.results(&layout.root) {
            picks
                .resize(bit + 1 - 64 * index.slot.word as usize, array[place as usize - 1].clone());
        }
        let first = result.range(&layout.root)[0];
        let aligned = result.aligned(first).zip(picks.iter().map(|it| it.aligned(first)).collect());
        let wait =
            |it: &Operand| if aligned.is_some() { Wait::Change(it.slot) } else { Wait::range(it) };
        let waits =
            picks.iter().chain([&result]).map(wait).chain([Wait::Change(index.slot)]).collect();
        let picks = match aligned {
            Some((result, picks)) => Picks::Bits(result, picks),
            None => Picks::Bounds(result, picks),
        };
        (Self { index: index.slot, picks }, waits)
    }

    /// Keeps the values of the index whose picks fit. It gives the pick, if only one does.
    #[inline(always)]
    fn sift(
        &self,
        store: &mut Store,
        mut fits: impl FnMut(&[u64], usize) -> bool,
    ) -> Option<Option<usize>> {
        let (mut fitting, mut last) = (0, 0);
        for word in self.index.word..self.index.word + self.index.words {
            let (own, mut lost) = (store.possible(word) & self.index.mask, 0);
            store.agenda.work += 2 * u64::from(own.count_ones());
            for bit in ones(own) {
                let pick = 64 * (word - self.index.word) as usize + bit;
                let is_kept = fits(store.state, pick);
                (fitting, last) = if is_kept { (fitting + 1, pick) } else { (fitting, last) };
                lost |= u64::from(!is_kept) << bit;
            }
            store.remove(Mask { word, bits: lost })?;
        }
        Some((fitting == 1).then_some(last))
    }

    #[inline(always)]
    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        let (result, picks) = match &self.picks {
            Picks::Bits(result, picks) => (result, picks),
            Picks::Bounds(result, picks) => return self.apply_to_bounds(store, result, picks),
        };
        let (wanted, mut offered) = (result.bits(store.state), 0);
        let only = self.sift(
            store,
            #[inline(always)]
            |state, pick| {
                let shared = picks[pick].bits(state) & wanted;
                offered |= shared;
                shared != 0
            },
        )?;
        result.narrow(store, offered)?;
        let Some(only) = only else { return Some(Verdict::Awake) };
        picks[only].narrow(store, offered)?;
        Some(Verdict::Awake.unless_entailed(offered.is_power_of_two()))
    }

    fn apply_to_bounds(
        &self,
        store: &mut Store,
        result: &Operand,
        picks: &[Operand],
    ) -> Option<Verdict> {
        let ([floor, ceiling], mut hull) = (result.range(store.state), [i64::MAX, i64::MIN]);
        let only = self.sift(store, |state, pick| {
            let [least, most] = picks[pick].range(state);
            let fits = least <= ceiling && most >= floor;
            if fits {
                hull = [hull[0].min(least), hull[1].max(most)];
            }
            fits
        })?;
        result.confine(store, hull)?;
        only.map_or(Some(()), |only| picks[only].confine(store, [floor, ceiling]))?;
        Some(Verdict::Awake)
    }
}
