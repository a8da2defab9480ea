//! Difference families for the Goethals–Seidel array: four complementary sequences of one odd period, each of
//! which a group of multipliers keeps (Đoković, 1992). That leaves one sign, and one equation, for each orbit.

use std::fmt::{self, Display, Formatter};

use alcuin_core::{Job, Result};
use itertools::Itertools;

use super::complementary::{Complementary, Form, MOST_CELLS, Sequences};
use crate::pavement::rules::Pavement;

/// A search is tried if about one quartet in 2 to this power will do, or more,
const GREATEST_RARITY: f64 = 74.0;
/// and if 2 to this power should do in all, since they come in large classes.
const LEAST_SURPLUS: f64 = 24.0;
/// A skew sequence's autocorrelations vary more, which adds about so much to the first power.
const SKEW_RARITY: f64 = 4.0;
/// Up to this period there is a family, however few are expected.
const SMALL: usize = 13;

/// The searches that are likely to succeed, the easiest first.
pub(super) struct DifferenceFamily(Vec<Invariant>);

/// The families that one group keeps.
#[derive(Clone, Copy)]
struct Invariant {
    period: usize,
    /// It generates the group, whose order is odd.
    multiplier: usize,
    /// Whether the first sequence is skew.
    is_skew: bool,
}

impl DifferenceFamily {
    pub(super) fn of(period: usize, is_skew: bool) -> Option<Self> {
        let all = (1..period.max(2)).map(|multiplier| Invariant { period, multiplier, is_skew });
        let groups = all.filter_map(|family| Some((family.group()?, family)));
        let odd = groups.filter(|(group, _)| group.len() % 2 == 1).unique_by(|one| one.0.clone());
        let mut likely =
            odd.filter_map(|(_, family)| Some((family.rarity()?, family))).collect_vec();
        likely.sort_by(|one, other| one.0.total_cmp(&other.0));
        (!likely.is_empty()).then(|| Self(likely.into_iter().map(|one| one.1).collect()))
    }

    pub(super) fn find(&self, job: &mut Job<Pavement>) -> Result<Option<Sequences>> {
        for family in &self.0 {
            if let Some(sequences) = family.find(job)? {
                job.fact("multiplier", family.multiplier);
                return Ok(Some(sequences));
            }
        }
        Ok(None)
    }
}

impl Invariant {
    /// Rising. There is none unless the multiplier is a unit.
    fn group(self) -> Option<Vec<usize>> {
        let (one, period) = (1 % self.period, self.period);
        let powers =
            std::iter::successors(Some(one), |power| Some(power * self.multiplier % period));
        let order = 1 + powers.clone().skip(1).take(period).position(|power| power == one)?;
        Some(powers.take(order).sorted().collect())
    }

    /// Those but 0, one of each two that are each other's negatives. No group of odd order takes a residue to
    /// its negative.
    fn orbits(self) -> Vec<Vec<usize>> {
        let (group, mut is_met) = (self.group().unwrap_or_default(), vec![false; self.period]);
        let orbit = |first: usize| {
            let orbit = group.iter().map(|unit| unit * first % self.period).unique().collect_vec();
            let is_new = !is_met[first];
            orbit.iter().for_each(|&at| (is_met[at], is_met[self.period - at]) = (true, true));
            is_new.then_some(orbit)
        };
        (1..self.period).filter_map(orbit).collect()
    }

    /// The binary logarithm of the odds against a random quartet, if the search is worth a try. An
    /// autocorrelation's sum goes in steps of 4, with a deviation of twice the root of the period.
    fn rarity(self) -> Option<f64> {
        let orbits = self.orbits();
        let rarity = orbits.len() as f64 * libm::log2(1.25 * libm::sqrt(self.period as f64));
        let rarity = if self.is_skew { rarity + SKEW_RARITY } else { rarity };
        let signs = orbits.len() * if self.is_skew { 7 } else { 8 } + 4;
        let is_likely = signs as f64 - rarity >= LEAST_SURPLUS && self.has_sums(&orbits);
        let is_small = self.period <= SMALL && self.multiplier == 1;
        let fits = rarity <= GREATEST_RARITY && 2 * orbits.len() < MOST_CELLS;
        (fits && (is_likely || is_small)).then_some(rarity)
    }

    /// Whether the sums of four sequences can have squares that add up to four times the period.
    fn has_sums(self, orbits: &[Vec<usize>]) -> bool {
        let mut sums = vec![1_isize];
        for size in orbits.iter().map(|orbit| orbit.len() as isize) {
            sums = sums
                .iter()
                .flat_map(|sum| [sum - 2 * size, *sum, sum + 2 * size])
                .unique()
                .collect();
        }
        let squares = sums.iter().map(|sum| sum.pow(2) as usize).filter(|&it| it < 4 * self.period);
        let mut fours = squares.unique().combinations_with_replacement(4);
        fours.any(|four| {
            four.iter().sum::<usize>() == 4 * self.period && (!self.is_skew || four.contains(&1))
        })
    }

    fn find(self, job: &mut Job<Pavement>) -> Result<Option<Sequences>> {
        let (orbits, period) = (self.orbits(), self.period);
        let form = |is_skew: bool| {
            let mut cells = vec![vec![(0, 1)]];
            for orbit in &orbits {
                let own = orbit.iter().map(|&at| (at, 1));
                let negatives = orbit.iter().map(|&at| (period - at, -1));
                match is_skew {
                    true => cells.push(own.chain(negatives).collect()),
                    false => cells.extend([own.collect(), negatives.collect()]),
                }
            }
            Form { length: period, cells, weight: 1 }
        };
        let frequencies = [0].into_iter().chain(orbits.iter().map(|orbit| orbit[0])).collect();
        let forms = [self.is_skew, false, false, false].map(form);
        Complementary { forms, period, frequencies }.find(job)
    }
}

impl Display for DifferenceFamily {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "difference family({})", self.0[0].period)
    }
}
