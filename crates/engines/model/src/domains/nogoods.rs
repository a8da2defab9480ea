//! Sets of values that must not all be chosen, tested eight at a time.
//!
//! Each is listed under each of its values, and is looked at when that is chosen. If it then lacks only one value, that is removed.

use itertools::Itertools;

use super::layout::Mask;
use super::store::Store;

const LANES: usize = 8;
/// A nogood's values lie in no more words than these.
pub(super) const MOST_WORDS: usize = 4;

/// The rest of each nogood that has some value.
#[derive(Clone, Default)]
pub(super) struct Nogoods {
    groups: Vec<Group>,
    /// Those of two values, where they are too scattered for a group.
    pairs: Vec<[Mask; 2]>,
}

/// Nogoods that lie in the same few words.
#[derive(Clone)]
struct Group {
    words: Vec<u32>,
    /// For each eight of them, their masks of each word.
    masks: Vec<[u64; LANES]>,
}

impl Nogoods {
    /// Each nogood is given by its masks, in order.
    pub(super) fn new(mut nogoods: Vec<Vec<Mask>>) -> Self {
        fn words(nogood: &[Mask]) -> impl Iterator<Item = u32> {
            nogood.iter().map(|mask| mask.word)
        }
        nogoods.sort_by(|one, other| words(one).cmp(words(other)));
        let (mut all, mut rest) = (Self::default(), &nogoods[..]);
        while !rest.is_empty() {
            let (mut shared, mut length) = (Vec::new(), 0);
            for nogood in rest {
                let new = words(nogood).filter(|word| !shared.contains(word)).collect_vec();
                if shared.len() + new.len() > MOST_WORDS {
                    break;
                }
                shared.extend(new);
                length += 1;
            }
            let group = rest.split_off(..length).unwrap_or_default();
            let pair = |nogood: &Vec<Mask>| {
                nogood.iter().flat_map(|mask| mask.ones()).map(Mask::of).collect_array()
            };
            if length <= 3 * shared.len()
                && let Some(pairs) = group.iter().map(pair).collect::<Option<Vec<_>>>()
            {
                all.pairs.extend(pairs);
                continue;
            }
            let mut masks = Vec::new();
            for (eight, &word) in group.chunks(LANES).cartesian_product(&shared) {
                // Spare lanes repeat the others.
                let own = |lane: usize| eight[lane % eight.len()].iter().find(|it| it.word == word);
                masks.push(std::array::from_fn(|lane| own(lane).map_or(0, |mask| mask.bits)));
            }
            all.groups.push(Group { words: shared, masks });
        }
        all
    }

    #[inline(always)]
    pub(super) fn apply(&self, store: &mut Store) -> Option<()> {
        store.agenda.work += 2 * self.pairs.len() as u64;
        for &[one, other] in &self.pairs {
            let is_chosen = |mask: Mask| store.chosen(mask.word) & mask.bits != 0;
            let Mask { word, bits } = if is_chosen(one) { other } else { one };
            store.remove(Mask {
                word,
                bits: if is_chosen(one) | is_chosen(other) { bits } else { 0 },
            })?;
        }
        for group in &self.groups {
            group.apply(store)?;
        }
        Some(())
    }
}

impl Group {
    #[inline(always)]
    fn apply(&self, store: &mut Store) -> Option<()> {
        store.agenda.work += (4 * self.words.len() + self.masks.len()) as u64;
        let mut removed = [0; MOST_WORDS];
        match self.words.len() {
            1 => self.find_lacking::<1>(store, &mut removed),
            2 => self.find_lacking::<2>(store, &mut removed),
            3 => self.find_lacking::<3>(store, &mut removed),
            _ => self.find_lacking::<MOST_WORDS>(store, &mut removed),
        }?;
        for (&word, bits) in self.words.iter().zip(removed) {
            store.remove(Mask { word, bits })?;
        }
        Some(())
    }

    /// Finds the values that are all that some nogood lacks. It gives nothing if one lacks none.
    #[inline(always)]
    fn find_lacking<const WORDS: usize>(&self, store: &Store, found: &mut [u64]) -> Option<()> {
        let mut unchosen = [0; WORDS];
        for (unchosen, &word) in unchosen.iter_mut().zip(&self.words) {
            *unchosen = !store.chosen(word);
        }
        let (mut lone, mut whole) = ([[0; LANES]; WORDS], [0; LANES]);
        for masks in self.masks.as_chunks::<WORDS>().0 {
            for lane in 0..LANES {
                let (mut any, mut more) = (0, 0);
                for word in 0..WORDS {
                    let lacking = masks[word][lane] & unchosen[word];
                    more |= lacking & if any == 0 { lacking.wrapping_sub(1) } else { u64::MAX };
                    any |= lacking;
                }
                whole[lane] |= u64::from(any == 0);
                for word in 0..WORDS {
                    lone[word][lane] |= if more == 0 { masks[word][lane] } else { 0 };
                }
            }
        }
        let united = |lanes: [u64; LANES]| lanes.into_iter().fold(0, |all, lane| all | lane);
        for word in 0..WORDS {
            found[word] = united(lone[word]) & unchosen[word];
        }
        (united(whole) == 0).then_some(())
    }
}
