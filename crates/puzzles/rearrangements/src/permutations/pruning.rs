//! An automaton that refuses a word if a part of it does what a better word does (Taylor and Korf, 1993).
//!
//! A better word is a shorter one or, if one route is enough, one as long that comes first in a dictionary.
//! The first of the shortest routes has no such part (Burch and Holte, 2012), so it is never lost.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

/// The words that are tried hold about so many places in all.
const MOST_PLACES: usize = 1 << 19;
const REFUSED: u32 = u32::MAX;

/// A state is the longest ending of the word that has been tried. The empty word is state 0.
pub(super) struct Automaton {
    moves: usize,
    next: Vec<u32>,
}

impl Automaton {
    /// Each move is given by its images.
    pub(super) fn new(moves: &[Vec<u16>], places: usize, keeps_equals: bool) -> Self {
        let identity = Vec::from_iter(0..places as u16);
        let mut lengths = HashMap::from_iter([(identity.clone(), 0)]);
        // Each word's product and length, and the state of the word without its first move.
        let (mut words, mut next, mut done) = (vec![(identity, 0, 0)], Vec::new(), 0);
        while let Some((product, length, ending)) = words.get(done).cloned() {
            let is_tried = done == 0 || (done + 1) * moves.len() * places.max(16) <= MOST_PLACES;
            for (step, images) in moves.iter().enumerate() {
                let onward = if done == 0 { 0 } else { next[ending as usize * moves.len() + step] };
                if onward == REFUSED || !is_tried {
                    next.push(onward);
                    continue;
                }
                let product = Vec::from_iter(product.iter().map(|&at| images[usize::from(at)]));
                match lengths.entry(product.clone()) {
                    Entry::Occupied(known) if *known.get() <= length || !keeps_equals => {
                        next.push(REFUSED);
                    }
                    entry => {
                        entry.or_insert(length + 1);
                        next.push(words.len() as u32);
                        words.push((product, length + 1, onward));
                    }
                }
            }
            done += 1;
        }
        Self { moves: moves.len(), next }
    }

    /// The moves that may follow, each with the state that it leads to.
    #[inline]
    pub(super) fn moves(&self, state: u32) -> impl Iterator<Item = (usize, u32)> {
        let next = self.next[state as usize * self.moves..][..self.moves].iter().copied();
        next.enumerate().filter(|&(_, next)| next != REFUSED)
    }
}
