//! Estimates the size of a search from random probes: Knuth's method, with Chen's strata.
//!
//! A probe runs a unit for a moment and notes what it took. What the unit leaves is whole subtrees,
//! and those are pooled by depth. From each depth in turn a few are drawn and run likewise, each
//! weighted by all that it stands for. The weighted sum has the true totals as its mean.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::budget::{Allowance, Budget, Calls};
use super::dice::Dice;
use super::task::Task;
use super::unit::{Brood, Fork, Unit};
use super::walk::Tally;
use crate::error::Result;
use crate::watch::Watch;

const MOST_DRAWN: usize = 4096;
/// Subtrees at a depth are tried whole so many times, and from then on if half of them end.
const FREE_TRIES: u32 = 4;

/// Steps, solutions and seconds.
pub(crate) type Sizes = [f64; 3];

/// Subtrees that wait their turn, each standing for so many.
type Pool = BTreeMap<usize, Vec<(Rc<[Fork]>, Brood, f64)>>;

pub(super) struct Prober {
    dice: Dice,
    /// How many subtrees are drawn at each depth. It doubles while a probe takes less than `pace`.
    drawn: usize,
    pace: Duration,
    /// By depth: how often a subtree was tried whole, and how often it ended.
    tries: BTreeMap<usize, [u32; 2]>,
}

/// All that probes have found, with no weights.
pub(crate) type Met<T> = (u128, T);

/// One probe's result. The more it drew, the more it counts.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub(super) sizes: Sizes,
    pub(super) drawn: f64,
}

impl Prober {
    pub(super) fn new(seed: u64, pace: Duration) -> Self {
        Self { dice: Dice(seed), drawn: 1, pace, tries: BTreeMap::new() }
    }

    /// Estimates what these units hold. The task must take its parts in any order.
    pub(super) fn probe<S, T: Tally>(
        &mut self,
        task: &Task<S, T>,
        units: Vec<Unit>,
        watch: &Watch,
        calls: &Calls,
        met: &mut Met<T>,
    ) -> Result<Probe> {
        let (started, mut sizes, mut pool) = (Instant::now(), [0.0; 3], Pool::new());
        let mut level = (None, units.into_iter().map(|unit| (unit, 1.0)).collect::<Vec<_>>());
        loop {
            for (unit, weight) in level.1 {
                let tries = level.0.map(|depth| self.tries.entry(depth).or_default());
                let tries = tries.filter(|[tried, ended]| *tried < FREE_TRIES + 2 * *ended);
                let allowance =
                    if tries.is_some() { Allowance::Moment } else { Allowance::Steps(1) };
                let budget = Budget::new(allowance, watch, calls);
                budget.go_on()?;
                let slice = task.explore(&unit, 0, budget, None)?;
                if let Some([tried, ended]) = tries {
                    (*tried, *ended) = (*tried + 1, *ended + u32::from(slice.pause.is_none()));
                }
                sizes.iter_mut().zip(slice.sizes()).for_each(|(sum, size)| *sum += weight * size);
                met.0 = met.0.saturating_add(slice.count);
                met.1.merge(slice.tally);
                let forks: Rc<[Fork]> = slice.pause.unwrap_or_default().into();
                for brood in unit.broods(&forks) {
                    pool.entry(brood.depth).or_default().push((forks.clone(), brood, weight));
                }
            }
            let Some((depth, broods)) = pool.pop_first() else { break };
            level = (Some(depth), self.draw(&broods));
        }
        let probe = Probe { sizes, drawn: self.drawn as f64 };
        if started.elapsed() < self.pace {
            self.drawn = (2 * self.drawn).min(MOST_DRAWN);
        }
        Ok(probe)
    }

    /// Lays the subtrees end to end, each as long as its weight, and draws one from each stretch.
    fn draw(&mut self, broods: &[(Rc<[Fork]>, Brood, f64)]) -> Vec<(Unit, f64)> {
        // Weights past the range of a float would turn every sum into no number at all.
        const HEAVIEST: f64 = 1e290;
        let length = |(_, brood, weight): &(_, Brood, f64)| brood.len() as f64 * weight;
        let stretch = broods.iter().map(length).sum::<f64>() / self.drawn as f64;
        let (mut drawn, mut at, mut before) = (Vec::<(Unit, f64)>::new(), 0, 0.0);
        for number in 0..self.drawn {
            let point = (number as f64 + self.dice.fraction()) * stretch;
            while at + 1 < broods.len() && point >= before + length(&broods[at]) {
                before += length(&broods[at]);
                at += 1;
            }
            let (forks, brood, weight) = &broods[at];
            let unit = brood.unit(forks, (((point - before) / weight) as u32).min(brood.len() - 1));
            match drawn.last_mut() {
                Some((last, weight)) if last.start == unit.start => *weight += stretch,
                _ => drawn.push((unit, stretch.min(HEAVIEST))),
            }
        }
        drawn
    }
}
