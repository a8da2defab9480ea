//! Short looks at a search, off the driver. They are measured in [work](Sets::work), never in seconds.

use std::sync::Arc;

use alcuin_core::{Result, SplitMix64};

use super::payoff::Payoff;
use super::residual::{Guide, Next, Path, Residual, explore};
use super::sets::Sets;
use crate::incidence::Incidence;
use crate::prices::Prices;
use crate::specimens::Specimens;

/// The limits are looked at once in so many nodes.
const NODES_BETWEEN_LOOKS: u64 = 256;

/// Estimates stop growing here, so that they stay numbers.
const HUGE: f64 = 1e140;

type Test<'a> = &'a dyn Fn(&[u32]) -> bool;

/// The start of a search, up to a number of nodes or an amount of work.
pub(crate) struct Run<'a> {
    most_nodes: u64,
    most_work: u64,
    /// It ends at the first cover that this accepts, if there is such a test.
    wanted: Option<Test<'a>>,
    prices: Option<&'a Prices>,
    go_on: &'a dyn Fn() -> Result<()>,
    path: Path,
    is_cut_short: bool,
    pub(crate) covers: u64,
    pub(crate) specimens: Specimens,
}

impl<'a> Run<'a> {
    pub(crate) fn for_work(most_work: u64, go_on: &'a dyn Fn() -> Result<()>) -> Self {
        let path = Path::default();
        Self {
            most_nodes: u64::MAX,
            most_work,
            wanted: None,
            prices: None,
            go_on,
            path,
            is_cut_short: false,
            covers: 0,
            specimens: Specimens::default(),
        }
    }

    pub(crate) fn until(self, wanted: Test<'a>) -> Self {
        Self { wanted: Some(wanted), ..self }
    }

    pub(crate) fn within(mut self, prices: &'a Prices, ceiling: Option<i64>) -> Self {
        (self.prices, self.path.slack) = (Some(prices), prices.slack(ceiling));
        self
    }

    /// It leaves the sets as they were.
    pub(crate) fn on(mut self, sets: &mut Sets) -> Result<Self> {
        self.most_work = self.most_work.saturating_add(sets.work);
        sets.save();
        explore(sets, &mut self, false);
        sets.rewind();
        sets.release();
        (self.go_on)().map(|()| self)
    }

    /// Whether it came to the end of the tree, or to the cover that it wanted.
    pub(crate) fn is_finished(&self) -> bool {
        !self.is_cut_short || self.wanted.is_some() && self.covers > 0
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.path.nodes
    }
}

impl Guide for Run<'_> {
    type Branch = ();

    fn enter(&mut self, work: u64) -> Option<()> {
        self.is_cut_short = self.is_cut_short
            || work >= self.most_work
            || self.path.nodes >= self.most_nodes
            || self.path.nodes % NODES_BETWEEN_LOOKS == 1 && (self.go_on)().is_err();
        (!self.is_cut_short).then_some(())
    }

    fn leave(&mut self, (): ()) {}

    fn found(&mut self) {
        if self.wanted.is_none_or(|wanted| wanted(&self.path.chosen)) {
            self.covers += 1;
            self.specimens.offer(&self.path.chosen);
            self.is_cut_short |= self.wanted.is_some();
        }
    }

    fn path(&mut self) -> &mut Path {
        &mut self.path
    }

    fn prices(&self) -> Option<&Prices> {
        self.prices
    }
}

/// Weighs each item by the dead ends at which it ran out, over searches of so many nodes in all. That is
/// the rule dom/wdeg of Boussemart et al. (2004), with restarts as in Grimes and Wallace (2007).
/// Returns the inverses of the weights.
pub(crate) fn learn_weights(
    incidence: &Arc<Incidence>,
    mut nodes: u64,
    go_on: &dyn Fn() -> Result<()>,
) -> Result<Vec<u32>> {
    let mut sets = Sets::new(incidence);
    sets.start_learning();
    let between_restarts = 300 + 2 * incidence.primaries() as u64;
    while nodes > 0 {
        let run = Run { most_nodes: between_restarts.min(nodes), ..Run::for_work(u64::MAX, go_on) }
            .on(&mut sets)?;
        nodes = if run.is_finished() { 0 } else { nodes - run.nodes() };
    }
    Ok(sets.scales().to_vec())
}

/// The size of a tree, estimated from random paths (Knuth, 1975).
pub(crate) struct Dives {
    random: SplitMix64,
    payoff: Payoff,
    /// Whether a search could use tables.
    is_plain: bool,
    dives: f64,
    cycles: f64,
    /// The sum of the squares of each dive's cycles.
    squares: f64,
    covers: f64,
    nodes: f64,
    /// The work of all the nodes, if they were in sparse sets.
    in_sets: f64,
}

impl Dives {
    pub(crate) fn new(incidence: &Incidence, is_weighted: bool) -> Self {
        let (random, payoff) = (SplitMix64::new(0), Payoff::new(incidence, 0.35));
        let is_plain = incidence.is_plain() && !is_weighted;
        Self {
            random,
            payoff,
            is_plain,
            dives: 0.0,
            cycles: 0.0,
            squares: 0.0,
            covers: 0.0,
            nodes: 0.0,
            in_sets: 0.0,
        }
    }

    /// Dives at least once, and until so much more work is done.
    pub(crate) fn go_on(
        &mut self,
        sets: &mut Sets,
        work: u64,
        go_on: &dyn Fn() -> Result<()>,
    ) -> Result<()> {
        let (end, mut candidates) = (sets.work + work.max(1), Vec::new());
        sets.save();
        while sets.work < end && go_on().is_ok() {
            let before = self.cycles;
            self.dive(sets, &mut candidates);
            self.squares += (self.cycles - before).powi(2);
            sets.rewind();
            sets.work += 32;
        }
        sets.release();
        go_on()
    }

    fn dive(&mut self, sets: &mut Sets, candidates: &mut Vec<u32>) {
        self.dives += 1.0;
        let mut width = 1.0;
        loop {
            let (work, live, open) = (sets.work, sets.live(), sets.open());
            candidates.clear();
            let (children, is_exclusive) = match sets.next() {
                Next::Dead => return,
                Next::Covered => {
                    self.covers += width;
                    sets.list_live(candidates);
                    (usize::MAX, false)
                }
                Next::Item { item, children, is_exclusive } => {
                    sets.open_item(item, is_exclusive, candidates);
                    (children, is_exclusive)
                }
            };
            let children = children.min(candidates.len());
            if children == 0 {
                return;
            }
            let pick = self.random.below(children);
            if !is_exclusive {
                candidates[..=pick].iter().for_each(|&option| sets.exclude(option));
            }
            let is_viable = sets.take(candidates[pick]);
            // Bitsets are seldom as narrow as they could be.
            let in_bitsets = match self.is_plain {
                true => 20.0 + self.payoff.in_table(2 * live, open),
                false => self.payoff.in_columns(2 * live, open),
            };
            width = HUGE.min(width * children as f64);
            self.nodes += width;
            self.in_sets += width * (sets.work - work) as f64;
            self.cycles += width * f64::from(in_bitsets).min(8.0 * (sets.work - work) as f64);
            if !is_viable {
                return;
            }
        }
    }

    /// What the whole search would take, in the units of [`Sets::work`]. It is infinite until there have
    /// been a few dives.
    pub(crate) fn work(&self) -> f64 {
        if self.dives < 4.0 { f64::INFINITY } else { self.cycles / self.dives / 8.0 }
    }

    /// The factor by which the work may well be more. It is large while a few dives make up the whole estimate,
    /// since more of their kind, and larger, are then likely to have been missed.
    pub(crate) fn doubt(&self) -> f64 {
        let effective = (self.cycles * self.cycles / self.squares.max(1.0)).max(1.0);
        1.0 + 400.0 / effective.powi(3)
    }

    pub(crate) fn work_per_node(&self) -> u64 {
        (self.in_sets / self.nodes.max(1.0)) as u64
    }

    pub(crate) fn covers(&self) -> f64 {
        self.covers / self.dives.max(1.0)
    }

    pub(crate) fn nodes(&self) -> f64 {
        self.nodes / self.dives.max(1.0)
    }
}
