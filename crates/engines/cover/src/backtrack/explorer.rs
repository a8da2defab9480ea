//! A search that is set up once, and then run for each unit of work.

use std::sync::{Arc, Mutex, PoisonError};

use alcuin_bits::Vectors;
use alcuin_core::{AnySolution, Walk};

use super::columns::Columns;
use super::residual::Residual;
use super::searcher::{Report, Searcher};
use super::sets::{Rule, Sets};
use super::setting::{Memory, Setting};
use super::table::{Capacity, Table};
use crate::incidence::{Incidence, Subproblem};
use crate::prices::Prices;

/// Beyond either of these, only the very end of a search can be in bitsets, and many searches
/// never get there. The plainer engine is then the default.
const MOST_PRIMARIES: usize = 8192;
const MOST_OPTIONS: usize = 1 << 18;
/// Nodes get cheaper in bitsets as a search goes down, so those win at the root unless they lose by this.
const BITSET_ALLOWANCE: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    Bitset,
    Cells,
}

impl Engine {
    pub(crate) fn suiting(incidence: &Incidence) -> Self {
        match incidence.primaries() <= MOST_PRIMARIES && incidence.options() <= MOST_OPTIONS {
            true => Self::Bitset,
            false => Self::Cells,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Bitset => "bitset",
            Self::Cells => "cells",
        }
    }

    /// Roughly the most that one thread takes.
    pub(crate) fn bytes(self, incidence: &Incidence) -> u64 {
        Sets::bytes(incidence)
            + if self == Self::Bitset {
                Capacity::of(incidence).bytes(incidence.options())
            } else {
                0
            }
    }
}

pub(crate) struct Explorer {
    setting: Setting,
    root: Root,
    /// A searcher's memory, and what it has learnt of payoffs, serve one unit after another.
    idle: Mutex<Vec<Memory>>,
}

enum Root {
    Table(Table),
    Columns(Box<Columns>),
    Sets(Box<Sets>),
}

impl Explorer {
    /// Without `vectors` it is the engine `cells`. `scales` are the inverses of the items' weights.
    pub(crate) fn new(
        incidence: &Arc<Incidence>,
        vectors: Option<Vectors>,
        scales: Option<&[u32]>,
        prices: Option<Prices>,
    ) -> Self {
        let setting = Setting::new(incidence, vectors, scales, prices);
        let mut memory = Memory::new(&setting);
        let (options, items) = (incidence.options(), incidence.primaries());
        let allowed = BITSET_ALLOWANCE * memory.payoff.in_sets(options, items);
        let root = if setting.takes_table(options, items)
            && memory.payoff.in_table(options, items) <= allowed
        {
            Root::Table(memory.table(&setting, incidence.usable(), 0..items as u32))
        } else if setting.takes_columns(options)
            && memory.payoff.in_columns(options, items) <= allowed
        {
            Root::Columns(memory.columns(&setting, Subproblem::whole(incidence)).into())
        } else {
            Root::Sets(Sets::weighed(incidence, &setting.scales).into())
        };
        Self { setting, root, idle: vec![memory].into() }
    }

    /// Has the engine `cells` branch by another rule.
    pub(crate) fn branch_by(&mut self, rule: Rule) {
        if let Root::Sets(sets) = &mut self.root {
            sets.rule = Some(rule);
        }
    }

    /// Searches the whole tree. With prices, it leaves out only covers that cost more than `ceiling`.
    pub(crate) fn explore(
        &self,
        walk: &mut Walk<AnySolution>,
        ceiling: Option<i64>,
        report: &Report,
    ) {
        let prices = self.setting.prices.as_ref();
        let slack = prices.map_or(0, |prices| prices.slack(ceiling));
        self.with_searcher(report, |searcher| {
            searcher.path.slack = slack;
            match &self.root {
                Root::Table(table) => searcher.search(walk, table),
                Root::Columns(columns) => searcher.search_columns(walk, &mut columns.clone(), true),
                Root::Sets(sets) => searcher.search_sets(walk, &mut sets.clone()),
            }
        });
    }

    /// Searches likewise below the node at which some options are taken. `sets` serves one call after another.
    pub(crate) fn complete(
        &self,
        walk: &mut Walk<AnySolution>,
        ceiling: Option<i64>,
        (taken, sets): (&[u32], &mut Option<Sets>),
        report: &Report,
    ) {
        let sets = sets
            .get_or_insert_with(|| Sets::weighed(&self.setting.incidence, &self.setting.scales));
        let price = |prices: &Prices| {
            taken.iter().map(|&option| prices.reduced[option as usize]).fold(0, i64::saturating_add)
        };
        let slack = self
            .setting
            .prices
            .as_ref()
            .map_or(0, |it| it.slack(ceiling).saturating_sub(price(it)));
        sets.save();
        if slack >= 0 && taken.iter().all(|&option| sets.choose(option)) {
            self.with_searcher(report, |searcher| {
                (searcher.path.slack, searcher.path.chosen) = (slack, taken.to_vec());
                searcher.search_sets(walk, sets);
            });
        }
        sets.rewind();
        sets.release();
    }

    fn with_searcher(&self, report: &Report, search: impl FnOnce(&mut Searcher)) {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let memory = idle().pop().unwrap_or_else(|| Memory::new(&self.setting));
        let mut searcher = Searcher::new(&self.setting, report, memory);
        search(&mut searcher);
        idle().push(searcher.memory);
    }
}
