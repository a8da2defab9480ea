//! [`Question::Sample`]: ranks are drawn, and the solutions that have them are listed.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::raw::RawJob;
use crate::driver::{
    Found, Hooks, MOST_KEPT, MOST_KEPT_BYTES, Order, Search, Sharing, SplitMix64, Tree,
};
use crate::erased::Solution;
use crate::error::{Error, Result};
use crate::fact::names::POPULATION;
use crate::terms::{Evidence, Question, Reason};

impl RawJob<'_> {
    fn ranks(&self, population: &BigUint) -> impl Iterator<Item = BigUint> + use<> {
        let (run, population) = (self.context.run, population.clone());
        let mut random = SplitMix64(run.controls.seed);
        let draws = if population == BigUint::ZERO { 0 } else { run.limit.unwrap_or(1) };
        (0..draws).map(move |_| random.rank_below(&population))
    }

    pub(super) fn sample(
        &mut self,
        population: &BigUint,
        of_rank: &mut dyn FnMut(&BigUint) -> Result<Solution>,
    ) -> Result<()> {
        if self.question != Question::Sample {
            return Err(Error::fault(format!("it answers {} with a sample", self.question)));
        }
        self.claims.facts.insert(POPULATION.to_owned(), population.clone().into());
        let (check, mut kept_bytes) = (self.checker(), 0);
        for rank in self.ranks(population) {
            self.context.limits.check()?;
            let solution = of_rank(&rank)?;
            check(&solution)?;
            let line = self.sink.as_ref().map(|sink| (sink.line)(&solution)).transpose()?;
            let (members, place) = Default::default();
            let found = Found { solution, line: line.unwrap_or_default(), members, place };
            let wants_more = self.sink.as_mut().is_none_or(|sink| (sink.take)(&found));
            if self.claims.count == BigUint::ZERO {
                self.claims.solutions.clear();
                self.claims.value = self.context.problem.value(&found.solution);
            }
            self.claims.count += 1_u8;
            if self.claims.solutions.len() < MOST_KEPT && kept_bytes < MOST_KEPT_BYTES {
                kept_bytes += found.solution.json()?.as_str().len();
                self.claims.solutions.push(found.solution);
            }
            if !wants_more {
                return Err(Error::stopped(Reason::Limit));
            }
        }
        self.claims.counted = Some(Evidence::Search);
        Ok(())
    }

    /// Counts the solutions, and then goes through them as far as the last rank drawn.
    pub(super) fn sample_by_search(&mut self, tree: &dyn Tree) -> Result<()> {
        let (problem, limits) = (self.context.problem, self.context.limits);
        let counting = Search::unchecked(tree, 0, Order::Any);
        let (totals, ending) = self.on_driver(&counting, Sharing::Never, &|_, _| {})?;
        let (population, mut drawn) = (ending.map(|()| totals.count.into())?, BTreeMap::new());
        for rank in self.ranks(&population) {
            limits.check()?;
            drawn.insert(u64::try_from(rank).unwrap_or(u64::MAX), None);
            if drawn.len() as u128 == totals.count {
                break;
            }
        }
        if let Some((&last, _)) = drawn.last_key_value() {
            let mut ranks = 0..;
            let sink = &mut |found: &Found| {
                if let Some(slot) = ranks.next().and_then(|rank| drawn.get_mut(&rank)) {
                    *slot = found.solution.json().ok();
                }
                true
            };
            let listing = Search::unchecked(tree, last.saturating_add(1), Order::Search);
            self.driver.drive(&listing, Sharing::Never, Hooks { sink, save: None })?.1?;
        }
        self.sample(&population, &mut |rank| {
            let json = u64::try_from(rank).ok().and_then(|rank| drawn.get(&rank)?.as_ref());
            problem.parse(json.ok_or_else(|| Error::fault("it lists fewer than it counts"))?)
        })
    }
}
