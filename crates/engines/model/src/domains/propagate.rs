//! Narrows the domains until nothing more follows.

use alcuin_bits::{Vectors, ones};

use super::layout::{Mask, Slot};
use super::program::Program;
use super::store::{Store, Verdict};

impl Program {
    /// Confines a variable, and follows that up. Returns false at a dead end, and leaves the agenda empty either way.
    #[inline(never)]
    pub(super) fn propagate(
        &self,
        store: &mut Store,
        vectors: Vectors,
        slot: Slot,
        range: [i64; 2],
    ) -> bool {
        store.agenda.moves = 0;
        let is_viable = vectors.run(
            #[inline(always)]
            |_| {
                // With a store of its own, the compiler knows that writing to the state changes nothing else.
                let Store { layout, wiring, state, agenda } = store;
                let store = &mut Store { layout, wiring, state, agenda };
                store.confine(slot, range).is_some() && self.reach_fixpoint(store).is_some()
            },
        );
        if !is_viable {
            store.agenda.chosen.clear();
            store.agenda.lost.clear();
            store.agenda.due.fill(0);
        }
        is_viable
    }

    /// Goes round the rules that are due, and draws all implications before each.
    #[inline(always)]
    fn reach_fixpoint(&self, store: &mut Store) -> Option<()> {
        let words = store.agenda.due.len();
        // The rules of a word that are yet to run in this round.
        let (mut word, mut batch) = (words.wrapping_sub(1), 0_u64);
        loop {
            self.draw_implications(store)?;
            let mut idle = 0;
            while batch == 0 {
                if idle == words {
                    return Some(());
                }
                (word, idle) = (if word + 1 == words { 0 } else { word + 1 }, idle + 1);
                let ready = store.state[self.live + word] & store.state[self.live + words + word];
                store.agenda.due[word] &= ready;
                batch = store.agenda.due[word];
            }
            let (number, bit) =
                (64 * word + batch.trailing_zeros() as usize, batch & batch.wrapping_neg());
            batch ^= bit;
            store.agenda.due[word] ^= bit;
            let verdict = self.rules[number].apply(store, &self.network)?;
            store.agenda.due[word] &= !if verdict == Verdict::Awake { 0 } else { bit };
            store.state[self.live + word] &= !if verdict == Verdict::Entailed { bit } else { 0 };
        }
    }

    #[inline(always)]
    fn draw_implications(&self, store: &mut Store) -> Option<()> {
        loop {
            while let Some(bit) = store.agenda.chosen.pop() {
                let consequences = &self.implications.of_choice[bit as usize];
                store.agenda.work += 6 + consequences.rows.len() as u64;
                for &row in &consequences.rows {
                    store.remove(row)?;
                }
                consequences.nogoods.apply(store)?;
                for &Mask { word, bits } in &consequences.wakes {
                    store.state[self.live + store.agenda.due.len() + word as usize] |= bits;
                    store.agenda.due[word as usize] |= bits;
                }
            }
            let Some(Mask { word, bits }) = store.agenda.lost.pop() else { return Some(()) };
            for bit in ones(bits) {
                let rows = &self.implications.of_loss[64 * word as usize + bit];
                store.agenda.work += 3 + rows.len() as u64;
                for &row in rows {
                    store.remove(row)?;
                }
            }
        }
    }
}
