//! Narrows the domains until nothing more follows.

use super::program::{Mask, Rule};
use super::store::Store;

impl Store<'_> {
    /// Returns false at a dead end, and leaves the agenda empty either way.
    #[inline(always)]
    pub(super) fn propagate(&mut self, is_viable: bool) -> bool {
        let is_viable = is_viable && self.reach_fixpoint();
        if !is_viable {
            self.agenda.fixed.clear();
            self.agenda.due.fill(0);
        }
        is_viable
    }

    #[inline(always)]
    fn reach_fixpoint(&mut self) -> bool {
        let program = self.program;
        loop {
            while let Some(var) = self.agenda.fixed.pop() {
                if !self.follow(var as usize) {
                    return false;
                }
            }
            // The cheapest rules have the lowest numbers.
            let live = &self.state[program.live..];
            let mut word = 0;
            while word < live.len() && self.agenda.due[word] & live[word] == 0 {
                word += 1;
            }
            if word == live.len() {
                self.agenda.due.fill(0);
                return true;
            }
            let bit = (self.agenda.due[word] & live[word]).trailing_zeros() as usize;
            self.agenda.due[word] &= !(1 << bit);
            let rule = &program.rules[64 * word + bit];
            let Some(is_done) = self.apply(rule) else { return false };
            self.state[program.live + word] &= !(u64::from(is_done) << bit);
            // These reach their own fixpoint at once.
            if matches!(rule, Rule::Supports(..) | Rule::Ternary(..)) {
                self.agenda.due[word] &= !(1 << bit);
            }
        }
    }

    #[inline(always)]
    fn follow(&mut self, var: usize) -> bool {
        let (program, slot) = (self.program, self.program.slots[var]);
        let consequences = &program.consequences
            [slot.event as usize + (slot.bounds(self.state)[0] - slot.first) as usize];
        self.agenda.work += 4 + (consequences.rows.len() + 2 * consequences.clauses.len()) as u64;
        for &row in &consequences.rows {
            if !self.keep(row) {
                return false;
            }
        }
        for &[start, end] in &consequences.clauses {
            let (mut open, mut last) = (0, 0);
            let literals = &program.literals[start as usize..end as usize];
            for (place, &Mask { bits, word, .. }) in literals.iter().enumerate() {
                let is_open = self.state[word as usize] & bits != 0;
                (open, last) = (open + usize::from(is_open), if is_open { place } else { last });
            }
            if open == 0 || open == 1 && !self.keep(literals[last]) {
                return false;
            }
        }
        true
    }
}
