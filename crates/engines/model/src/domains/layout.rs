//! Where each variable is in a state.
//!
//! A state starts with a bit for each value that a variable may still take. A variable of up to 64 values has a
//! *field* of one word, and a wider one has words of its own. As many words again have the bit of each variable that
//! is fixed. Then come the bounds of the variables that are no fields, and whatever the rules remember.

use alcuin_bits::ones;

use crate::domain::{Domain, MOST_BITS};
use crate::presolve::Network;

/// Past this, the widest variables are only their bounds too.
const MOST_BITS_IN_ALL: u64 = 1 << 21;

/// A variable's place. With no words, it is just its two bounds.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The value that bit 0 of its first word would stand for.
    pub(super) origin: i64,
    /// Its part of each of its words.
    pub(super) mask: u64,
    pub(super) word: u32,
    pub(super) words: u32,
    /// Where its bounds are, unless it is a field.
    pub(super) ends: u32,
    pub(super) var: u32,
}

/// Some bits of one word of a state.
#[derive(Clone, Copy)]
pub(super) struct Mask {
    pub(super) word: u32,
    pub(super) bits: u64,
}

impl Mask {
    /// The one bit that has this number in the whole state.
    pub(super) fn of(bit: usize) -> Self {
        Self { word: (bit / 64) as u32, bits: 1 << (bit % 64) }
    }

    /// The numbers of its bits in the whole state.
    pub(super) fn ones(self) -> impl Iterator<Item = usize> {
        ones(self.bits).map(move |bit| 64 * self.word as usize + bit)
    }

    /// One mask for each word, in order.
    pub(super) fn united(masks: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut masks: Vec<_> = masks.into_iter().collect();
        masks.sort_unstable_by_key(|mask| mask.word);
        masks.dedup_by(|mask, kept| {
            kept.bits |= if mask.word == kept.word { mask.bits } else { 0 };
            mask.word == kept.word
        });
        masks
    }
}

/// The highest bit of each field of a word that has a bit set, given the highest bits of them all.
#[inline(always)]
pub(super) fn occupied(bits: u64, tops: u64) -> u64 {
    (((bits & !tops) + !tops) | bits) & tops
}

impl Slot {
    pub(super) fn is_field(self) -> bool {
        self.words == 1
    }

    /// The number, in the whole state, of a value's bit.
    #[inline(always)]
    pub(super) fn bit(self, value: i64) -> usize {
        64 * self.word as usize + (value - self.origin) as usize
    }

    /// The value that has a bit of the whole state.
    #[inline(always)]
    pub(super) fn value(self, bit: usize) -> i64 {
        self.origin + (bit - 64 * self.word as usize) as i64
    }

    /// Its bits in its first word.
    #[inline(always)]
    pub(super) fn field(self, state: &[u64]) -> u64 {
        state[self.word as usize] & self.mask
    }

    #[inline(always)]
    pub(super) fn bounds(self, state: &[u64]) -> [i64; 2] {
        if self.words != 1 {
            return [state[self.ends as usize] as i64, state[self.ends as usize + 1] as i64];
        }
        let bits = self.field(state);
        [bits.trailing_zeros(), bits.leading_zeros() ^ 63].map(|bit| self.origin + i64::from(bit))
    }

    #[inline(always)]
    pub(super) fn size(self, state: &[u64]) -> u64 {
        if self.words == 1 { self.field(state).count_ones().into() } else { self.wide_size(state) }
    }

    #[inline(always)]
    fn wide_size(self, state: &[u64]) -> u64 {
        let [low, high] = self.bounds(state);
        if self.words == 0 || low >= high {
            return (high - low + 1) as u64;
        }
        let words = &state[self.bit(low) / 64..=self.bit(high) / 64];
        words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// It is for a value within the bounds.
    #[inline(always)]
    pub(super) fn has(self, state: &[u64], value: i64) -> bool {
        self.words == 0 || state[self.bit(value) / 64] >> (self.bit(value) % 64) & 1 == 1
    }

    /// Its words, with the bits that it has in a state.
    pub(super) fn masks(self, state: &[u64]) -> impl Iterator<Item = Mask> {
        (self.word..self.word + self.words)
            .map(move |word| Mask { word, bits: state[word as usize] & self.mask })
    }

    /// Those of a variable that has bits.
    pub(super) fn values(self, state: &[u64]) -> impl Iterator<Item = i64> {
        self.masks(state).flat_map(Mask::ones).map(move |bit| self.value(bit))
    }
}

pub(super) struct Layout {
    /// By variable. Those are the network's bases, numbered afresh, and last one that is always 0.
    pub(super) slots: Vec<Slot>,
    /// Those that are only their bounds.
    bitless: Vec<Slot>,
    /// By variable, but for the last.
    pub(super) bases: Vec<usize>,
    /// By base of the network.
    var_of: Vec<usize>,
    /// By bit: its variable.
    pub(super) owners: Vec<u32>,
    /// By word of values: the highest bit of each field. The last field reaches to the end of the word.
    pub(super) tops: Vec<u64>,
    /// The state before anything is inferred.
    pub(super) root: Vec<u64>,
}

impl Layout {
    pub(super) fn new(network: &Network) -> Self {
        let (zero, mut var_of) = (Domain::from(0..=0), vec![usize::MAX; network.views.len()]);
        network.bases().enumerate().for_each(|(var, base)| var_of[base] = var);
        let domains: Vec<_> =
            network.bases().map(|base| &network.domains[base]).chain([&zero]).collect();
        let (mut slots, mut owners) = (Vec::new(), Vec::<u32>::new());
        let fill = |owners: &mut Vec<u32>| {
            owners.resize(owners.len().next_multiple_of(64), owners.last().copied().unwrap_or(0));
        };
        let bits = |widest: u64| {
            domains.iter().map(|it| it.span()).filter(|&span| span <= widest).sum::<u64>()
        };
        let mut widest = MOST_BITS;
        while widest > 64 && bits(widest) > MOST_BITS_IN_ALL {
            widest /= 2;
        }
        for (var, domain) in (0..).zip(&domains) {
            let span = if domain.span() <= widest { domain.span().max(1) as usize } else { 0 };
            if owners.len() % 64 + span > 64 {
                fill(&mut owners);
            }
            let shift = owners.len() % 64;
            slots.push(Slot {
                origin: domain.bounds()[0] - shift as i64,
                mask: u64::MAX >> (64 - span.clamp(1, 64)) << shift,
                word: if span == 0 { 0 } else { owners.len() as u32 / 64 },
                words: span.div_ceil(64) as u32,
                ends: 0,
                var,
            });
            owners.extend(std::iter::repeat_n(var, span));
            if span > 64 {
                fill(&mut owners);
            }
        }
        fill(&mut owners);
        let is_top = |word: &[u32], bit: usize| word.get(bit + 1) != Some(&word[bit]);
        let tops: Vec<u64> = owners
            .chunks(64)
            .map(|word| (0..64).map(|bit| u64::from(is_top(word, bit)) << bit).sum())
            .collect();
        let mut root = vec![0; 2 * tops.len()];
        for (slot, domain) in slots.iter_mut().zip(domains) {
            if !slot.is_field() {
                slot.ends = root.len() as u32;
                root.extend(domain.bounds().map(|bound| bound as u64));
            }
            if slot.words == 0 {
                continue;
            }
            for Mask { word, bits } in domain.values().map(|value| Mask::of(slot.bit(value))) {
                root[word as usize] |= bits;
            }
        }
        let bitless = slots.iter().copied().filter(|slot| slot.words == 0).collect();
        Self { slots, bitless, bases: network.bases().collect(), var_of, owners, tops, root }
    }

    /// That of a base. A constant has none, and gets that of 0.
    pub(super) fn slot(&self, base: Option<usize>) -> Slot {
        self.slots[base.map_or(self.slots.len() - 1, |base| self.var_of[base])]
    }

    #[inline(always)]
    pub(super) fn owner(&self, bit: usize) -> Slot {
        self.slots[self.owners[bit] as usize]
    }

    #[inline(always)]
    pub(super) fn is_all_fixed(&self, state: &[u64]) -> bool {
        let (possible, chosen) = state.split_at(self.tops.len());
        possible.iter().zip(chosen).fold(0, |open, (possible, chosen)| open | (possible ^ chosen))
            == 0
            && self.bitless.iter().all(|slot| slot.size(state) == 1)
    }

    /// Adds words for a rule to remember things in, and gives the place of the first.
    pub(super) fn allot(&mut self, words: impl IntoIterator<Item = u64>) -> usize {
        let first = self.root.len();
        self.root.extend(words);
        first
    }
}
