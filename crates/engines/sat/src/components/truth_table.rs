//! Counts a small component by its truth table, 64 assignments to a word.
//!
//! The first six variables pick a bit, and the others a word. The shown ones come first.

use super::engine::{Engine, OPEN, TRUE};
use super::literal::Literal;
use super::split::{Component, Splitter};

/// The bits at which each of the first six variables is true.
const COLUMNS: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

pub(super) struct TruthTable {
    words: Vec<u64>,
    /// By variable: its column, if it picks a bit; or else its bit in the number of a word.
    places: Vec<(u64, usize)>,
}

impl TruthTable {
    pub(super) fn new(variables: usize) -> Self {
        Self { words: Vec::new(), places: vec![(0, 0); variables] }
    }

    pub(super) fn count(
        &mut self,
        engine: &mut Engine,
        splitter: &Splitter,
        component: &Component,
    ) -> u64 {
        let Engine { system, trail, .. } = engine;
        let (variables, mut next) = (splitter.variables(component), [component.shown, 0]);
        for &variable in variables {
            let place = &mut next[usize::from(system.is_shown(variable))];
            self.places[variable as usize] = match COLUMNS.get(*place) {
                Some(&column) => (column, 0),
                None => (0, 1 << (*place - COLUMNS.len())),
            };
            *place += 1;
        }
        self.words.clear();
        self.words.resize(1 << variables.len().saturating_sub(COLUMNS.len()), u64::MAX);
        for &variable in variables {
            for binary in system.binaries.get(variable as usize) {
                if trail.value(binary[1]) == OPEN {
                    self.require_clause(binary.iter().copied());
                }
            }
        }
        for index in splitter.constraints(component) {
            let literals = system.constraints.get(index).iter().copied();
            let open = literals.clone().filter(|&literal| trail.value(literal) == OPEN);
            if index < system.first_parity {
                self.require_clause(open);
            } else {
                let holding = literals.filter(|&literal| trail.value(literal) == TRUE).count();
                self.require_parity(open, holding % 2 == 0);
            }
        }
        trail.steps +=
            ((component.clauses + 4 * component.parities) * (4 + self.words.len() / 8)) as u64;
        self.count_shown(component.shown)
    }

    #[inline]
    fn require_clause(&mut self, literals: impl Iterator<Item = Literal>) {
        // The words in which the later literals are false have `pattern` at the bits `fixed`.
        let (mut allowed, mut fixed, mut pattern) = (0, 0, 0);
        for literal in literals {
            let ((column, bit), is_negated) =
                (self.places[literal.place()], !literal.is_positive());
            allowed |= if is_negated && bit == 0 { !column } else { column };
            fixed |= bit;
            pattern |= if is_negated { bit } else { 0 };
        }
        // They come in runs, which vector instructions take whole.
        let run = 1 << (fixed | self.words.len()).trailing_zeros();
        let (varying, mut start) = ((self.words.len() - run) & !fixed, 0);
        loop {
            self.words[start | pattern..][..run].iter_mut().for_each(|word| *word &= allowed);
            start = start.wrapping_sub(varying) & varying;
            if start == 0 {
                return;
            }
        }
    }

    fn require_parity(&mut self, literals: impl Iterator<Item = Literal>, is_odd: bool) {
        let (mut allowed, mut bits) = (if is_odd { 0 } else { u64::MAX }, 0);
        for literal in literals {
            let (column, bit) = self.places[literal.place()];
            allowed ^= if literal.is_positive() { column } else { !column };
            bits |= bit;
        }
        for (number, word) in self.words.iter_mut().enumerate() {
            *word &= if (number & bits).count_ones() % 2 == 0 { allowed } else { !allowed };
        }
    }

    /// Folds the table in half for each hidden variable.
    fn count_shown(&mut self, shown: usize) -> u64 {
        let (kept, others) = self.words.split_at_mut(1 << shown.saturating_sub(COLUMNS.len()));
        for copy in others.chunks(kept.len()) {
            kept.iter_mut().zip(copy).for_each(|(word, other)| *word |= other);
        }
        for (place, column) in COLUMNS.iter().enumerate().skip(shown) {
            kept[0] = (kept[0] | kept[0] >> (1 << place)) & !column;
        }
        kept.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}
