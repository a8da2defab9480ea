//! The domains at one node, and what has changed in them.

use alcuin_bits::ones;

use super::layout::{Layout, Mask, Slot, occupied};
use super::wiring::{Wiring, Word};

/// Wide bounds can creep towards each other for years. After so many moves they wake no rule until they meet,
/// and the search, which can be stopped, takes over.
const MOST_MOVES: u32 = 1 << 15;

/// What is still to be propagated.
#[derive(Default)]
pub(super) struct Agenda {
    /// The bits of the values that variables have been fixed to.
    pub(super) chosen: Vec<u32>,
    /// Values that are gone, and whose loss has rows.
    pub(super) lost: Vec<Mask>,
    /// A bitset of rules.
    pub(super) due: Vec<u64>,
    /// How often variables that are only their bounds have changed in this propagation.
    pub(super) moves: u32,
    /// A measure of time, in about nanoseconds, that is the same on every machine.
    pub(super) work: u64,
}

/// What a rule that has met no dead end says of itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// Its own inferences may give it more to say.
    Awake,
    /// Only those of others can.
    Asleep,
    /// It holds in the whole subtree.
    Entailed,
}

impl Verdict {
    #[inline(always)]
    pub(super) fn unless_entailed(self, is_entailed: bool) -> Self {
        if is_entailed { Self::Entailed } else { self }
    }
}

/// Whatever narrows a domain gives nothing if that is left empty, and the state is then of no use.
pub(super) struct Store<'a> {
    pub(super) layout: &'a Layout,
    pub(super) wiring: &'a Wiring,
    pub(super) state: &'a mut [u64],
    pub(super) agenda: &'a mut Agenda,
}

/// Whether some values that a field has lost held one of its bounds.
#[inline(always)]
fn has_moved(lost: u64, left: u64) -> bool {
    (lost > left) | (lost.trailing_zeros() < left.trailing_zeros())
}

impl Store<'_> {
    /// The values of a word that may still be taken.
    #[inline(always)]
    pub(super) fn possible(&self, word: u32) -> u64 {
        self.state[word as usize]
    }

    /// Those of them that are the only ones of their variables.
    #[inline(always)]
    pub(super) fn chosen(&self, word: u32) -> u64 {
        self.state[self.layout.tops.len() + word as usize]
    }

    #[inline(always)]
    pub(super) fn choose(&mut self, bit: usize) {
        self.state[self.layout.tops.len() + bit / 64] |= 1 << (bit % 64);
        self.agenda.chosen.push(bit as u32);
    }

    #[inline(always)]
    fn wake(&mut self, var: u32, lost: u64, has_moved: bool) {
        let watches = &self.wiring.watches[var as usize];
        self.agenda.work += 3 + watches.len() as u64;
        for watch in watches {
            let on_loss = if lost & watch.values != 0 { watch.on_loss } else { 0 };
            self.agenda.due[watch.word as usize] |=
                on_loss | if has_moved { watch.on_bounds } else { 0 };
        }
    }

    /// Takes values that are there out of a word.
    #[inline(always)]
    fn take_out(&mut self, word: u32, lost: u64) -> Word {
        let about = self.wiring.words[word as usize];
        self.state[word as usize] ^= lost;
        self.agenda.work += 4;
        if lost & about.missed != 0 {
            self.agenda.lost.push(Mask { word, bits: lost & about.missed });
        }
        about
    }

    /// Removes values of any of the variables of a word, and looks at all its fields at once.
    #[inline(always)]
    pub(super) fn remove(&mut self, Mask { word, bits }: Mask) -> Option<()> {
        let (lost, left) = (self.possible(word) & bits, self.possible(word) & !bits);
        if lost == 0 {
            return Some(());
        }
        let (Word { tops, watched, .. }, first) = (self.take_out(word, lost), 64 * word as usize);
        if tops == 0 {
            return self.after_wide_loss(word, lost);
        } else if occupied(left, tops) != tops {
            return None;
        }
        // No field is empty, so none borrows from the next.
        let (changed, open) =
            (occupied(lost, tops), occupied(left & (left - (tops << 1 | 1)), tops));
        for top in ones(changed & !open) {
            self.choose(first + top - (left << (63 - top)).leading_zeros() as usize);
        }
        for top in ones(changed & watched) {
            let Slot { var, mask, .. } = self.layout.owner(first + top);
            self.wake(var, lost & mask, has_moved(lost & mask, left & mask));
        }
        Some(())
    }

    fn after_wide_loss(&mut self, word: u32, lost: u64) -> Option<()> {
        let slot = self.layout.owner(64 * word as usize);
        self.settle_wide(slot, slot.bounds(self.state), lost)
    }

    /// Finds the bounds of a wide variable that has lost values, and has none left outside these.
    #[inline(always)]
    fn settle_wide(&mut self, slot: Slot, [mut low, mut high]: [i64; 2], lost: u64) -> Option<()> {
        if slot.words > 0 {
            let mut words = slot.bit(low) / 64..=slot.bit(high) / 64;
            let first = words.find(|&word| self.state[word] != 0)?;
            let last = words.rfind(|&word| self.state[word] != 0).unwrap_or(first);
            low = slot.value(64 * first + self.state[first].trailing_zeros() as usize);
            high = slot.value(64 * last + self.state[last].ilog2() as usize);
            if low == high {
                self.choose(slot.bit(low));
            }
        }
        let has_moved = slot.bounds(self.state) != [low, high];
        self.state[slot.ends as usize..][..2].copy_from_slice(&[low as u64, high as u64]);
        self.agenda.work += 6;
        self.agenda.moves += u32::from(slot.words == 0);
        if self.agenda.moves < MOST_MOVES || slot.words > 0 || low == high {
            self.wake(slot.var, lost, has_moved);
        }
        Some(())
    }

    /// Leaves a field no more than some bits.
    #[inline(always)]
    pub(super) fn narrow(&mut self, slot: Slot, bits: u64) -> Option<()> {
        let (lost, left) = (slot.field(self.state) & !bits, slot.field(self.state) & bits);
        if lost == 0 {
            return Some(());
        } else if left == 0 {
            return None;
        }
        self.take_out(slot.word, lost);
        if left & (left - 1) == 0 {
            self.choose(64 * slot.word as usize + left.trailing_zeros() as usize);
        }
        self.wake(slot.var, lost, has_moved(lost, left));
        Some(())
    }

    /// The new bounds are each no looser than the old.
    #[inline(always)]
    pub(super) fn confine(&mut self, slot: Slot, [low, high]: [i64; 2]) -> Option<()> {
        if low > high {
            None
        } else if slot.is_field() {
            let (from, to) = (low - slot.origin, high - slot.origin);
            self.narrow(slot, u64::MAX << from & u64::MAX >> (63 - to))
        } else {
            self.confine_wide(slot, [low, high])
        }
    }

    fn confine_wide(&mut self, slot: Slot, [low, high]: [i64; 2]) -> Option<()> {
        let [least, most] = slot.bounds(self.state);
        if [least, most] == [low, high] {
            return Some(());
        } else if slot.words > 0 {
            let [least, low, high, most] = [least, low, high, most].map(|value| slot.bit(value));
            for word in least / 64..=low / 64 {
                let kept = if word == low / 64 { u64::MAX << (low % 64) } else { 0 };
                self.take_out(word as u32, self.state[word] & !kept);
            }
            for word in high / 64..=most / 64 {
                let kept = if word == high / 64 { u64::MAX >> (63 - high % 64) } else { 0 };
                self.take_out(word as u32, self.state[word] & !kept);
            }
        }
        self.settle_wide(slot, [low, high], u64::MAX)
    }

    /// Keeps the values that pass a test, which may read the state. It leaves a variable alone that is only its bounds.
    pub(super) fn sift(&mut self, slot: Slot, is_kept: &dyn Fn(&[u64], i64) -> bool) -> Option<()> {
        (0..slot.words).try_for_each(|word| {
            let (first, word) = (slot.origin + 64 * i64::from(word), slot.word + word);
            let own = self.possible(word) & slot.mask;
            self.agenda.work += 3 * u64::from(own.count_ones());
            let lost = ones(own).filter(|&bit| !is_kept(self.state, first + bit as i64));
            self.remove(Mask { word, bits: lost.map(|bit| 1 << bit).sum() })
        })
    }
}
