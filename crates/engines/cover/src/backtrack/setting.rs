//! What the searchers of one search share, and what each keeps for itself.

use std::sync::Arc;

use alcuin_bits::Vectors;
use alcuin_core::Simd;

use super::columns::Columns;
use super::payoff::Payoff;
use super::table::{Capacity, Packer, Table, with_width};
use crate::incidence::{Incidence, Subproblem};
use crate::prices::Prices;

/// What all the searchers of one search share.
pub(super) struct Setting {
    pub(super) incidence: Arc<Incidence>,
    /// Without them, it keeps to sparse sets.
    vectors: Option<Vectors>,
    capacity: Capacity,
    pub(super) scales: Vec<u32>,
    pub(super) prices: Option<Prices>,
    /// Tables know nothing of multiplicities, weights and prices.
    is_plain: bool,
}

impl Setting {
    pub(super) fn new(
        incidence: &Arc<Incidence>,
        vectors: Option<Vectors>,
        scales: Option<&[u32]>,
        prices: Option<Prices>,
    ) -> Self {
        Self {
            incidence: incidence.clone(),
            vectors: if incidence.has_repeats { None } else { vectors },
            capacity: Capacity::of(incidence),
            is_plain: incidence.is_plain() && scales.is_none() && prices.is_none(),
            scales: scales.map_or_else(|| vec![1; incidence.primaries()], <[u32]>::to_vec),
            prices,
        }
    }

    pub(super) fn takes_table(&self, options: usize, items: usize) -> bool {
        self.vectors.is_some() && self.is_plain && items > 0 && self.capacity.holds(options, items)
    }

    pub(super) fn takes_columns(&self, options: usize) -> bool {
        self.vectors.is_some() && self.capacity.holds_columns(options)
    }

    pub(super) fn vectors(&self) -> Vectors {
        self.vectors.expect("only the engine bitset packs")
    }
}

/// What one searcher keeps from one unit to the next.
pub(super) struct Memory {
    pub(super) payoff: Payoff,
    packer: Packer,
    places: Vec<u32>,
    pub(super) spare_tables: Vec<Table>,
    pub(super) spare_columns: Vec<Columns>,
    pub(super) spare_states: Vec<Vec<u64>>,
}

impl Memory {
    pub(super) fn new(setting: &Setting) -> Self {
        let word_cost = match setting.vectors.map(Vectors::simd) {
            Some(Simd::Avx512) => 0.15,
            Some(Simd::Avx2) => 0.35,
            _ => 0.7,
        };
        Self {
            payoff: Payoff::new(&setting.incidence, word_cost),
            packer: Packer::default(),
            places: Vec::new(),
            spare_tables: Vec::new(),
            spare_columns: Vec::new(),
            spare_states: Vec::new(),
        }
    }

    pub(super) fn table(
        &mut self,
        setting: &Setting,
        options: impl Iterator<Item = u32>,
        items: impl Iterator<Item = u32>,
    ) -> Table {
        let mut table = self.spare_tables.pop().unwrap_or_default();
        table.options.clear();
        table.options.extend(options);
        table.items.clear();
        table.items.extend(items);
        self.fill_table(setting, &mut table);
        table
    }

    fn fill_table(&mut self, setting: &Setting, table: &mut Table) {
        with_width!(table.shape().0, WORDS => setting.vectors().run(
            #[inline(always)]
            |_| self.packer.pack::<WORDS>(&setting.incidence, table)
        ));
    }

    pub(super) fn columns(&mut self, setting: &Setting, left: Subproblem) -> Columns {
        let mut columns = self.spare_columns.pop().unwrap_or_default();
        self.places.resize(setting.incidence.words(), u32::MAX);
        columns.pack(&setting.incidence, left, &setting.scales, &mut self.places);
        columns
    }
}
