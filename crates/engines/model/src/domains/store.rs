//! The domains at one node, and what has changed in them.

use alcuin_bits::ones;

use super::program::{Mask, Program, Slot};
use crate::presolve::View;

/// What is still to be propagated.
#[derive(Default)]
pub(super) struct Agenda {
    pub(super) fixed: Vec<u32>,
    /// A bitset of rules.
    pub(super) due: Vec<u64>,
    /// For a circuit: each node's successor, and whether it starts a path.
    pub(super) nodes: Vec<(Option<usize>, bool)>,
    /// A measure of time that is the same on every machine.
    pub(super) work: u64,
}

/// Whatever narrows a domain returns false if that is left empty.
pub(super) struct Store<'a> {
    pub(super) program: &'a Program,
    pub(super) state: &'a mut [u64],
    pub(super) agenda: &'a mut Agenda,
}

impl Slot {
    #[inline(always)]
    pub(super) fn of(self, state: &[u64]) -> &[u64] {
        &state[self.start as usize..][..self.words as usize]
    }

    #[inline(always)]
    pub(super) fn bounds(self, state: &[u64]) -> [i64; 2] {
        let start = self.start as usize;
        let [low, high] = match self.words {
            0 => return [state[start] as i64, state[start + 1] as i64],
            1 => [start; 2],
            _ => [
                self.of(state).iter().position(|&word| word != 0),
                self.of(state).iter().rposition(|&word| word != 0),
            ]
            .map(|at| start + at.unwrap_or(0)),
        };
        let first = |word: usize| self.first + 64 * (word - start) as i64;
        [
            first(low) + i64::from(state[low].trailing_zeros()),
            first(high) + 63 - i64::from(state[high].leading_zeros()),
        ]
    }

    #[inline(always)]
    pub(super) fn size(self, state: &[u64]) -> u64 {
        match self.words {
            0 => state[self.start as usize + 1]
                .wrapping_sub(state[self.start as usize])
                .wrapping_add(1),
            1 => state[self.start as usize].count_ones().into(),
            _ => self.of(state).iter().map(|word| u64::from(word.count_ones())).sum(),
        }
    }
}

impl Store<'_> {
    #[inline(always)]
    pub(super) fn bounds(&self, var: usize) -> [i64; 2] {
        self.program.slots[var].bounds(self.state)
    }

    /// Of a variable that has one word.
    #[inline(always)]
    pub(super) fn word(&self, var: usize) -> u64 {
        self.state[self.program.slots[var].start as usize]
    }

    #[inline(always)]
    pub(super) fn value(&self, view: &View) -> Option<i64> {
        let [low, high] = view.base().map_or([0; 2], |base| self.bounds(self.program.var_of[base]));
        (low == high).then(|| view.at(low))
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, Mask { bits, word, var }: Mask) -> bool {
        let (old, new) = (self.state[word as usize], self.state[word as usize] & bits);
        if new == old {
            return true;
        }
        self.state[word as usize] = new;
        self.wake(var as usize);
        if new & new.wrapping_sub(1) != 0 {
            return true;
        }
        let slot = self.program.slots[var as usize];
        let size = if slot.words == 1 { u64::from(new != 0) } else { slot.size(self.state) };
        if size == 1 {
            self.agenda.fixed.push(var);
        }
        size > 0
    }

    #[inline(always)]
    pub(super) fn keep_in_word(&mut self, var: usize, word: u32, bits: u64) -> bool {
        self.keep(Mask { bits, word: self.program.slots[var].start + word, var: var as u32 })
    }

    #[inline(always)]
    fn wake(&mut self, var: usize) {
        for &(word, rules) in &self.program.watchers[var] {
            self.agenda.due[word as usize] |= rules;
        }
    }

    #[inline(always)]
    pub(super) fn confine(&mut self, var: usize, [low, high]: [i64; 2]) -> bool {
        let slot = self.program.slots[var];
        if slot.words == 0 {
            let [old_low, old_high] = slot.bounds(self.state);
            if low > old_low || high < old_high {
                self.state[slot.start as usize..][..2]
                    .copy_from_slice(&[low.max(old_low) as u64, high.min(old_high) as u64]);
                self.wake(var);
            }
            return low.max(old_low) <= high.min(old_high);
        }
        let mut is_viable = true;
        for word in 0..slot.words {
            let first = slot.first + 64 * i64::from(word);
            let below =
                |value: i64| ((1_u128 << value.saturating_sub(first).clamp(0, 64)) - 1) as u64;
            is_viable = is_viable
                && self.keep_in_word(var, word, below(high.saturating_add(1)) & !below(low));
        }
        is_viable
    }

    /// Of a variable that is only its bounds, no other value can be removed.
    #[inline(always)]
    pub(super) fn remove(&mut self, var: usize, value: i64) -> bool {
        let (slot, [low, high]) = (self.program.slots[var], self.bounds(var));
        match slot.words {
            _ if value < low || value > high => true,
            0 => {
                self.confine(var, [low + i64::from(value == low), high - i64::from(value == high)])
            }
            _ => self.keep_in_word(
                var,
                ((value - slot.first) / 64) as u32,
                !(1 << ((value - slot.first) % 64)),
            ),
        }
    }

    /// Removes the values that give a view this one.
    #[inline(always)]
    pub(super) fn forbid(&mut self, view: &View, result: i64) -> bool {
        let Some(var) = view.base().map(|base| self.program.var_of[base]) else {
            return view.at(0) != result;
        };
        match *view {
            View::Affine(_, 1, plus) => self.remove(var, result - plus),
            View::Affine(_, times, plus) => {
                (result - plus) % times != 0 || self.remove(var, (result - plus) / times)
            }
            View::Listed(..) => self.sift(var, |value| view.at(value) != result),
        }
    }

    /// It leaves a variable alone that is only its bounds.
    #[inline(always)]
    pub(super) fn sift(&mut self, var: usize, is_kept: impl Fn(i64) -> bool) -> bool {
        let slot = self.program.slots[var];
        (0..slot.words).all(|word| {
            let kept = ones(self.state[(slot.start + word) as usize])
                .filter(|&bit| is_kept(slot.first + i64::from(64 * word) + bit as i64));
            self.keep_in_word(var, word, kept.fold(0, |bits, bit| bits | 1 << bit))
        })
    }
}
