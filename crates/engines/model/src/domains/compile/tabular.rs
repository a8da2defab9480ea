//! Primitives whose tuples can be listed.

use itertools::Itertools;

use super::compiler::{Compiler, on_change};
use crate::domains::layout::Slot;
use crate::domains::program::Extra;
use crate::domains::rule::{Rule, Table, Ternary};
use crate::presolve::{Primitive, Tuples};

/// On the tuples that are tried for one primitive, and for all together.
const MOST_TRIED: u64 = 1 << 18;
pub(super) const MOST_TRIED_IN_ALL: u64 = 1 << 25;
/// On the bits of one table's supports.
const MOST_SUPPORTS: u64 = 1 << 31;
const MOST_TERNARY_TABLES: usize = 4096;
/// A relation on three variables that forbids no more tuples than these is made of nogoods.
const MOST_NOGOODS: u64 = 16;

impl Compiler<'_> {
    /// Those of a primitive, if its variables have bits and there is time to list them.
    pub(super) fn tuples(&mut self, primitive: &Primitive) -> Option<Tuples> {
        let tries = self.network.product(&self.network.scope(primitive));
        if self.slots(primitive).iter().any(|slot| slot.words == 0) {
            return None;
        } else if !matches!(primitive, Primitive::Table(..)) {
            self.tries_left = self.tries_left.checked_sub(tries).filter(|_| tries <= MOST_TRIED)?;
        }
        Some(self.network.tuples(primitive))
    }

    /// Returns false unless the primitive has two variables, and has become rows.
    pub(super) fn binary(&mut self, primitive: &Primitive) -> bool {
        let [one, other] = self.slots(primitive)[..] else { return false };
        let rows =
            |own: Slot, its: Slot| own.size(&self.layout.root).saturating_mul(its.words.into());
        if one.words.min(other.words) != 1 && !matches!(primitive, Primitive::Linear(..))
            || !self.implications.affords(rows(one, other).saturating_add(rows(other, one)))
        {
            return false;
        }
        let Some(tuples) = self.tuples(primitive) else { return false };
        if let Some(rule) = self.implications.binary(&self.layout, &tuples) {
            self.post(Rule::Supports(rule), on_change([one, other]), Some(Extra::Supports));
        }
        true
    }

    /// Returns false unless the primitive has three variables and forbids few tuples. Those become nogoods, and any
    /// two values that no tuple has become one of their own.
    pub(super) fn few_nogoods(&mut self, primitive: &Primitive) -> bool {
        let (bases, slots) = (self.network.scope(primitive), self.slots(primitive));
        let product = self.network.product(&bases);
        let most = if matches!(primitive, Primitive::Table(..)) { 512 } else { 12 };
        if bases.len() != 3 || product > most {
            return false;
        }
        let Some(tuples) = self.tuples(primitive) else { return false };
        if product - tuples.rows().len() as u64 > MOST_NOGOODS
            || !self.implications.affords(9 * MOST_NOGOODS)
        {
            return false;
        }
        let all =
            bases.iter().map(|&base| self.network.domains[base].values()).multi_cartesian_product();
        let mut nogoods = Vec::new();
        for forbidden in all.filter(|row| !tuples.rows().contains(&&row[..])) {
            let is_unsupported = |places: &Vec<usize>| {
                tuples.rows().all(|row| places.iter().any(|&place| row[place] != forbidden[place]))
            };
            for places in
                (0..3).powerset().filter(|places| !places.is_empty()).filter(is_unsupported)
            {
                nogoods.push(places.iter().map(|&at| slots[at].bit(forbidden[at])).collect_vec());
            }
        }
        let is_minimal = |nogood: &&Vec<usize>| {
            let is_within = |other: &Vec<_>| other.iter().all(|bit| nogood.contains(bit));
            !nogoods.iter().any(|other| other.len() < nogood.len() && is_within(other))
        };
        nogoods.iter().unique().filter(is_minimal).for_each(|it| self.implications.nogood(it));
        true
    }

    /// Returns false unless the primitive has three fields, and has become a rule.
    pub(super) fn ternary(&mut self, primitive: &Primitive) -> bool {
        let Ok(slots) = <[Slot; 3]>::try_from(self.slots(primitive)) else { return false };
        if slots.iter().any(|slot| !slot.is_field()) || self.tables.len() == MOST_TERNARY_TABLES {
            return false;
        }
        let Some(tuples) = self.tuples(primitive) else { return false };
        let tables = Ternary::tables(slots, &tuples);
        let tables = self.tables.get(&tables).cloned().unwrap_or_else(|| tables.into());
        self.tables.insert(tables.clone());
        self.post(Rule::Ternary(Ternary(slots, tables)), on_change(slots), None);
        true
    }

    pub(super) fn table(&mut self, primitive: &Primitive) {
        if self.few_nogoods(primitive) {
            return;
        }
        let slots = self.slots(primitive);
        let values =
            slots.iter().map(|slot| slot.size(&self.layout.root)).fold(0, u64::saturating_add);
        match self.tuples(primitive) {
            Some(tuples) if tuples.rows().len() as u64 * values <= MOST_SUPPORTS => {
                self.compact_table(&tuples)
            }
            _ => self.test(primitive),
        }
    }

    pub(super) fn compact_table(&mut self, tuples: &Tuples) {
        let (rule, unsupported) = Table::new(&mut self.layout, tuples);
        self.implications.impossible.extend(unsupported);
        let slots = tuples.bases.iter().map(|&base| self.layout.slot(Some(base)));
        self.post(Rule::Table(rule), on_change(slots), None);
    }
}
