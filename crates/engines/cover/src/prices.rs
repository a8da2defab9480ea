//! A lower bound on the cost of a cover, from the dual of its linear relaxation.
//!
//! Each item gets a *price*, and an option's *reduced cost* is its own less those of its items. If none
//! is negative, a cover costs at least the prices of what it must hold, plus the reduced costs of its
//! options. The prices are found in floating point, by Sinkhorn's scaling (1967) at a falling
//! temperature. They are then rounded and repaired in integers, so the bound is exact however good they are.

use alcuin_core::Result;

use crate::incidence::{Incidence, Multiplicity, Subproblem};
use crate::reduction::Reduction;

/// Prices are in parts of a unit of cost.
const PARTS: i64 = 256;
/// No ceiling, and no reduced cost, is taken to be more. Sums of a few such do not overflow.
const UNLIMITED: i64 = i64::MAX / 8;
const TEMPERATURES: usize = 24;
const COOLING: f64 = 0.7;
/// The sweeps at each temperature visit about so many marks, within limits on their number.
const MARKS_PER_TEMPERATURE: usize = 12_000;

#[derive(Clone, Debug)]
pub(crate) struct Prices {
    /// By option, and ascending.
    pub(crate) reduced: Vec<i64>,
    /// No cover costs less, the forced options included.
    base: i128,
    /// The most primary items in an option.
    longest: i64,
}

impl Prices {
    /// The prices, and the same problem with its options in the order of their reduced costs.
    pub(crate) fn of(
        problem: &Reduction,
        go_on: &dyn Fn() -> Result<()>,
    ) -> Result<(Self, Reduction)> {
        let incidence = &*problem.incidence;
        let dual = Dual::new(incidence);
        let (prices, reduced) = dual.repair(&dual.scale(go_on)?);
        let held = |(item, &price): (usize, &i128)| {
            price * i128::from(dual.bounds[item][usize::from(price < 0)])
        };
        let base = prices.iter().enumerate().map(held).sum::<i128>();
        let mut sorted = Subproblem::whole(incidence);
        sorted.options.sort_by_key(|&option| reduced[option as usize]);
        let capped = |&option: &u32| reduced[option as usize].min(UNLIMITED.into()) as i64;
        let longest =
            sorted.options.iter().map(|&option| incidence.primaries_of(option).count()).max();
        let prices = Self {
            reduced: sorted.options.iter().map(capped).collect(),
            base: base + i128::from(problem.forced_cost) * i128::from(PARTS),
            longest: longest.unwrap_or(1) as i64,
        };
        Ok((prices, problem.restricted(&sorted, &[])))
    }

    pub(crate) fn lower_bound(&self) -> i64 {
        (self.base.clamp(0, UNLIMITED.into()) as i64 + PARTS - 1) / PARTS
    }

    /// The most that the reduced costs of a cover within the ceiling can add up to.
    pub(crate) fn slack(&self, ceiling: Option<i64>) -> i64 {
        let slack = ceiling
            .map_or(i128::MAX, |ceiling| i128::from(ceiling) * i128::from(PARTS) - self.base);
        if slack >= UNLIMITED.into() { i64::MAX } else { slack.max(-1) as i64 }
    }

    /// Whether items can be covered within `slack`, given each one's cheapest option and its need.
    /// An option's reduced cost is shared among its items.
    #[inline(always)]
    pub(crate) fn allow(&self, cheapest: impl Iterator<Item = (u32, u32)>, slack: i64) -> bool {
        let mut shares = 0_i128;
        for (option, need) in cheapest {
            shares += i128::from(self.reduced[option as usize]) * i128::from(need);
        }
        shares <= i128::from(slack) * i128::from(self.longest)
    }
}

/// The items that can have a price: the primary ones, and the secondary ones as held without a colour.
struct Dual<'a> {
    incidence: &'a Incidence,
    holders: Vec<Vec<u32>>,
    bounds: Vec<Multiplicity>,
}

impl<'a> Dual<'a> {
    fn new(incidence: &'a Incidence) -> Self {
        let mut holders = vec![Vec::new(); incidence.items];
        for option in incidence.usable() {
            let plain =
                incidence.marks(option).iter().filter(|&&mark| (mark as usize) < incidence.items);
            plain.for_each(|&item| holders[item as usize].push(option));
        }
        let mut bounds = incidence.multiplicities.clone();
        bounds.resize(incidence.items, [0, 1]);
        Self { incidence, holders, bounds }
    }

    /// Each price in turn is moved until the item's options, each weighted by exp(−reduced cost ÷
    /// temperature), weigh as much as the item may hold. `libm` gives the same bits on every machine.
    fn scale(&self, go_on: &dyn Fn() -> Result<()>) -> Result<Vec<f64>> {
        let options = 0..self.incidence.options() as u32;
        let mut reduced: Vec<_> =
            options.map(|option| self.incidence.cost(option) as f64).collect();
        let mut prices = vec![0.0; self.holders.len()];
        let mut temperature =
            (reduced.iter().sum::<f64>() / reduced.len().max(1) as f64).max(1.0) / 4.0;
        let sweeps = (MARKS_PER_TEMPERATURE / (self.incidence.marks.len() + 1)).clamp(4, 12);
        for _ in 0..TEMPERATURES {
            for _ in 0..sweeps {
                go_on()?;
                for ((holders, price), [least, most]) in
                    self.holders.iter().zip(&mut prices).zip(&self.bounds)
                {
                    let costs = holders.iter().map(|&option| reduced[option as usize]);
                    let Some(cheapest) = costs.clone().reduce(f64::min) else { continue };
                    let near =
                        costs.map(|cost| (cheapest - cost) / temperature).filter(|&it| it > -12.0);
                    let weight: f64 = near.map(libm::exp).sum();
                    let holding = |&times: &u32| {
                        *price + cheapest + temperature * libm::log(f64::from(times) / weight)
                    };
                    let new = holding(least).max(0.0).min(holding(most));
                    holders.iter().for_each(|&option| reduced[option as usize] -= new - *price);
                    *price = new;
                }
            }
            temperature *= COOLING;
        }
        Ok(prices)
    }

    /// Whole prices that leave no reduced cost negative, and those reduced costs.
    fn repair(&self, prices: &[f64]) -> (Vec<i128>, Vec<i128>) {
        let options = 0..self.incidence.options() as u32;
        let mut reduced: Vec<_> =
            options.map(|option| i128::from(self.incidence.cost(option) * PARTS)).collect();
        let mut whole = vec![0; prices.len()];
        let raise = |item: usize, by: i128, whole: &mut [i128], reduced: &mut [i128]| {
            whole[item] += by;
            self.holders[item].iter().for_each(|&option| reduced[option as usize] -= by);
        };
        for (item, price) in prices.iter().enumerate() {
            raise(item, ((price * PARTS as f64) as i64).into(), &mut whole, &mut reduced);
        }
        // Lowering a price raises reduced costs, so one pass over the primary items leaves none negative.
        // A second takes up what room that left.
        for may_rise in [false, true] {
            for item in 0..self.incidence.primaries() {
                let costs = self.holders[item].iter().map(|&option| reduced[option as usize]);
                let cheapest = costs.min().unwrap_or(0);
                if cheapest < 0 || may_rise && !self.incidence.has_repeats {
                    raise(item, cheapest, &mut whole, &mut reduced);
                }
            }
        }
        (whole, reduced)
    }
}
