//! Estimates the size of a search from random probes: Knuth's method (1975), with the strata of
//! Chen's heuristic sampling (1992).
//!
//! A probe runs a unit for a moment and notes what it took. What the unit leaves is whole subtrees,
//! and those are pooled by depth. From each depth in turn a few are drawn and run likewise, each
//! weighted by all that it stands for. The weighted sum has the true totals as its mean.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::budget::{Allowance, Budget, Signals};
use super::limits::Limits;
use super::search::{Search, Sizes};
use super::splitmix::SplitMix64;
use super::unit::{Fork, Siblings, Unit};
use crate::error::Result;

const MOST_DRAWN: usize = 4096;
/// Subtrees at a depth are tried whole so many times, and from then on if half of them end.
const FREE_TRIES: u32 = 4;

/// Subtrees that wait their turn, each standing for so many.
type Strata = BTreeMap<usize, Vec<(Rc<[Fork]>, Siblings, f64)>>;

pub(super) struct Prober {
    random: SplitMix64,
    /// How many subtrees are drawn at each depth. It doubles while a probe takes less than `pace`.
    drawn: usize,
    pace: Duration,
    /// By depth: how often a subtree was tried whole, and how often it ended.
    tries: BTreeMap<usize, [u32; 2]>,
}

/// One probe's result. The more it drew, the more it counts.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub(super) sizes: Sizes,
    pub(super) drawn: f64,
}

impl Prober {
    pub(super) fn new(seed: u64, pace: Duration) -> Self {
        Self { random: SplitMix64(seed), drawn: 1, pace, tries: BTreeMap::new() }
    }

    /// Estimates what these units hold. The search must take its parts in any order.
    /// With `met`, what the probe finds is added to that and to the tally, with no weights.
    pub(super) fn probe(
        &mut self,
        search: &Search,
        units: Vec<Unit>,
        limits: &Limits,
        signals: &Signals,
        mut met: Option<&mut u128>,
    ) -> Result<Probe> {
        let (started, mut sizes, mut strata) = (Instant::now(), [0.0; 3], Strata::new());
        let mut level = (None, units.into_iter().map(|unit| (unit, 1.0)).collect::<Vec<_>>());
        loop {
            for (unit, weight) in level.1 {
                let tries = level.0.map(|depth| self.tries.entry(depth).or_default());
                let tries = tries.filter(|[tried, ended]| *tried < FREE_TRIES + 2 * *ended);
                let allowance =
                    if tries.is_some() { Allowance::Moment } else { Allowance::Steps(1) };
                let budget = Budget::new(allowance, limits, signals);
                budget.go_on()?;
                let findings = search.explore(&unit, 0, budget, None)?;
                if let Some([tried, ended]) = tries {
                    (*tried, *ended) = (*tried + 1, *ended + u32::from(findings.pause.is_none()));
                }
                sizes
                    .iter_mut()
                    .zip(findings.sizes())
                    .for_each(|(sum, size)| *sum += weight * size);
                if let Some(met) = &mut met {
                    **met = met.saturating_add(findings.count);
                    (findings.add_tally)();
                }
                let forks: Rc<[Fork]> = findings.pause.unwrap_or_default().into();
                for siblings in unit.siblings_left(&forks) {
                    strata.entry(siblings.depth).or_default().push((
                        forks.clone(),
                        siblings,
                        weight,
                    ));
                }
            }
            let Some((depth, stratum)) = strata.pop_first() else { break };
            level = (Some(depth), self.draw(&stratum));
        }
        let probe = Probe { sizes, drawn: self.drawn as f64 };
        if started.elapsed() < self.pace {
            self.drawn = (2 * self.drawn).min(MOST_DRAWN);
        }
        Ok(probe)
    }

    /// Lays the subtrees end to end, each as long as its weight, and draws one from each stretch.
    fn draw(&mut self, stratum: &[(Rc<[Fork]>, Siblings, f64)]) -> Vec<(Unit, f64)> {
        // Weights past the range of a float would turn every sum into no number at all.
        const HEAVIEST: f64 = 1e290;
        let length = |(_, siblings, weight): &(_, Siblings, f64)| siblings.len() as f64 * weight;
        let stretch = stratum.iter().map(length).sum::<f64>() / self.drawn as f64;
        let (mut drawn, mut at, mut before) = (Vec::<(Unit, f64)>::new(), 0, 0.0);
        for number in 0..self.drawn {
            let point = (number as f64 + self.random.fraction()) * stretch;
            while at + 1 < stratum.len() && point >= before + length(&stratum[at]) {
                before += length(&stratum[at]);
                at += 1;
            }
            let (forks, siblings, weight) = &stratum[at];
            let unit =
                siblings.unit(forks, (((point - before) / weight) as u32).min(siblings.len() - 1));
            match drawn.last_mut() {
                Some((last, weight)) if last.start == unit.start => *weight += stretch,
                _ => drawn.push((unit, stretch.min(HEAVIEST))),
            }
        }
        drawn
    }
}
