//! What follows at once from the choice or the loss of one value. The simplest constraints are nothing more than this.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::layout::{Layout, Mask};
use super::nogoods::{MOST_WORDS, Nogoods};
use super::operand::{Condition, Operand};
use super::rule::Supports;
use crate::presolve::Tuples;

/// On the masks of all rows and nogoods together.
const MOST_MASKS: u64 = 1 << 23;
/// A longer clause is cheaper as a rule.
const LONGEST_NOGOOD: usize = 32;

/// What follows from the choice of a value.
#[derive(Clone, Default)]
pub(super) struct Consequences {
    /// These values are removed.
    pub(super) rows: Vec<Mask>,
    pub(super) nogoods: Nogoods,
    /// Words of the bitset of rules.
    pub(super) wakes: Vec<Mask>,
}

pub(super) struct Implications {
    /// By bit.
    pub(super) of_choice: Vec<Consequences>,
    /// By bit: the values that go with it, since they have no other support.
    pub(super) of_loss: Vec<Vec<Mask>>,
    /// The values that go at the root.
    pub(super) impossible: Vec<Mask>,
    /// By bit: the rest of each nogood that has it, until they are grouped.
    nogoods: Vec<Vec<Vec<Mask>>>,
    masks_left: u64,
}

/// The bits that give each result, of any of some operands.
pub(super) fn by_result(layout: &Layout, operands: &[Operand]) -> BTreeMap<i64, Vec<usize>> {
    let mut bits = BTreeMap::<_, Vec<_>>::new();
    for (bit, result) in operands.iter().flat_map(|operand| operand.results(&layout.root)) {
        bits.entry(result).or_default().push(bit);
    }
    bits
}

impl Implications {
    pub(super) fn new(layout: &Layout) -> Self {
        let bits = layout.owners.len();
        Self {
            of_choice: vec![Consequences::default(); bits],
            of_loss: vec![Vec::new(); bits],
            impossible: Vec::new(),
            nogoods: vec![Vec::new(); bits],
            masks_left: MOST_MASKS,
        }
    }

    /// Whether there is room for so many more masks, which is then taken.
    pub(super) fn affords(&mut self, masks: u64) -> bool {
        self.masks_left.checked_sub(masks).map(|left| self.masks_left = left).is_some()
    }

    /// At most one of some values is chosen. One that is there twice is never chosen.
    pub(super) fn at_most_one(&mut self, bits: &[usize]) {
        let masks = Mask::united(bits.iter().copied().map(Mask::of));
        for (&bit, own) in bits.iter().map(|bit| (bit, Mask::of(*bit))) {
            let others = masks.iter().map(|&Mask { word, bits }| Mask {
                word,
                bits: if word == own.word { bits & !own.bits } else { bits },
            });
            self.of_choice[bit].rows.extend(others.filter(|mask| mask.bits != 0));
        }
        self.impossible.extend(bits.iter().copied().duplicates().map(Mask::of));
    }

    /// Whether there is room for a nogood, which is then taken.
    pub(super) fn affords_nogood(&mut self, bits: &[usize]) -> bool {
        let words = bits.iter().map(|bit| bit / 64).unique().count();
        bits.len() <= LONGEST_NOGOOD
            && words <= MOST_WORDS
            && self.affords((bits.len() * words) as u64)
    }

    /// Not all of some values are chosen. They are one or more, each of its own variable.
    pub(super) fn nogood(&mut self, bits: &[usize]) {
        for &bit in bits {
            let rest = bits.iter().copied().filter(|&other| other != bit).map(Mask::of);
            match bits.len() {
                1 => self.impossible.push(Mask::of(bit)),
                2 => self.of_choice[bit].rows.extend(rest),
                _ => self.nogoods[bit].push(Mask::united(rest)),
            }
        }
    }

    /// If a condition is false, another is true. Returns whether that is seen as soon as it is so.
    pub(super) fn unless(&mut self, layout: &Layout, one: Condition, other: Condition) -> bool {
        let falsifying = |it: Condition| Mask {
            word: it.slot.word,
            bits: it.slot.field(&layout.root) & !it.bits,
        };
        for bit in falsifying(one).ones() {
            self.of_choice[bit].rows.push(falsifying(other));
        }
        if falsifying(one).bits.is_power_of_two() {
            return true;
        } else if one.bits.is_power_of_two() {
            let bit = 64 * one.slot.word as usize + one.bits.trailing_zeros() as usize;
            self.of_loss[bit].push(falsifying(other));
        }
        one.bits.is_power_of_two()
    }

    /// An operand of either side is the place of one on the other, from 0, exactly when that is its own place.
    /// Returns false if they are too wide for rows.
    pub(super) fn inverse(&mut self, layout: &Layout, sides: &[Vec<Operand>; 2]) -> bool {
        let words: u64 = sides.iter().flatten().map(|it| u64::from(it.slot.words)).sum();
        let length = sides[0].len().max(sides[1].len()) as u64;
        if sides.iter().flatten().any(|it| it.slot.words == 0) || !self.affords(words * length) {
            return false;
        }
        let takers = |it: &Operand| by_result(layout, std::slice::from_ref(it));
        let takers = sides.each_ref().map(|side| side.iter().map(takers).collect_vec());
        for (side, (place, own)) in
            (0..2).flat_map(|side| (0..).zip(&takers[side]).map(move |it| (side, it)))
        {
            for (&its_place, bits) in own {
                let other = &sides[1 - side][its_place as usize];
                let partners =
                    takers[1 - side][its_place as usize].get(&place).into_iter().flatten();
                let partners = Mask::united(partners.copied().map(Mask::of));
                let rest = other.slot.masks(&layout.root).map(|Mask { word, bits }| {
                    let kept = partners.iter().find(|it| it.word == word).map_or(0, |it| it.bits);
                    Mask { word, bits: bits & !kept }
                });
                let rest = rest.collect_vec();
                bits.iter().for_each(|&bit| self.of_choice[bit].rows.extend(&rest));
                match bits[..] {
                    _ if partners.is_empty() => {
                        self.impossible.extend(bits.iter().copied().map(Mask::of))
                    }
                    [bit] => self.of_loss[bit].extend(partners),
                    _ => {}
                }
            }
        }
        true
    }

    /// Adds the rows of a relation on two variables that have bits. It gives the rule that arc consistency also needs,
    /// if some value has several supports and rules out several values.
    pub(super) fn binary(&mut self, layout: &Layout, tuples: &Tuples) -> Option<Supports> {
        let slots = [0, 1].map(|side| layout.slot(Some(tuples.bases[side])));
        let (mut rule, mut needs_rule) = (None, false);
        for side in [0, 1] {
            let (own, its) = (slots[side], slots[1 - side]);
            let (words, its_size) = (its.words as usize, its.size(&layout.root));
            let mut allowed = vec![0_u64; 64 * own.words as usize * words];
            for row in tuples.rows() {
                let [from, to] =
                    [row[side] - own.origin, row[1 - side] - its.origin].map(|bit| bit as usize);
                allowed[from * words + to / 64] |= 1 << (to % 64);
            }
            for value in own.values(&layout.root) {
                let allowed = &allowed[(value - own.origin) as usize * words..][..words];
                let row = its.masks(&layout.root).zip(allowed);
                let row = row.map(|(mask, allowed)| Mask { bits: mask.bits & !allowed, ..mask });
                self.of_choice[own.bit(value)].rows.extend(row.filter(|mask| mask.bits != 0));
                let supports =
                    (its.word..).zip(allowed).flat_map(|(word, &bits)| Mask { word, bits }.ones());
                let size: u64 = allowed.iter().map(|word| u64::from(word.count_ones())).sum();
                match size {
                    0 => self.impossible.push(Mask::of(own.bit(value))),
                    _ if size + 1 >= its_size => {}
                    1 => supports.for_each(|bit| self.of_loss[bit].push(Mask::of(own.bit(value)))),
                    _ => needs_rule = true,
                }
            }
            if its.is_field() {
                rule = Some(Supports([own, its], allowed));
            }
        }
        rule.filter(|_| needs_rule)
    }

    pub(super) fn finish(&mut self) {
        for (consequences, nogoods) in self.of_choice.iter_mut().zip(self.nogoods.drain(..)) {
            consequences.rows = Mask::united(consequences.rows.drain(..));
            consequences.wakes = Mask::united(consequences.wakes.drain(..));
            consequences.nogoods = Nogoods::new(nogoods);
        }
        self.of_loss.iter_mut().for_each(|rows| *rows = Mask::united(rows.drain(..)));
    }
}
