//! Orders of items under which many nodes are isomorphic.
//!
//! Latin squares should be built a row at a time, and designs a point at a time, since what is left then
//! has a large group again. With no names to go by, a row is known as a *sunflower*: items whose options
//! all draw on one large core of other items.

use std::sync::Arc;

use alcuin_core::{Result, SplitMix64};
use alcuin_symmetry::GoOn;
use itertools::Itertools;

use super::labeller::{Labeller, step};
use super::node_graph::NodeGraph;
use crate::backtrack::{Residual, Sets};
use crate::incidence::Incidence;

/// A sunflower goes on while its core keeps this part of what its first two items shared.
const CORE_KEPT: f64 = 0.3;

const SUNFLOWER_ORDERS: u64 = 4;
const DEEPEST_SURVEYED: usize = 64;
const MOST_ITEMS_ORDERED: usize = 2000;
/// An item that is wanted more often than this is left to backtracking.
pub(super) const MOST_SHARED: u32 = 32;

#[derive(Clone)]
pub(super) struct ItemOrder {
    incidence: Arc<Incidence>,
    /// Each item's place. Without them, the item with the fewest options is next.
    places: Option<Vec<u32>>,
    /// An item is better at the root if the group moves it less, since its stabiliser merges the children.
    orbit_sizes: Vec<usize>,
}

impl ItemOrder {
    /// With a small group the order matters little.
    fn is_sought(labeller: &Labeller) -> bool {
        labeller.symmetry.order > 100_000_u32.into()
            && labeller.incidence.primaries() <= MOST_ITEMS_ORDERED
    }

    /// A few orders, the file's own among them. Those come first under which subproblems look most symmetric.
    pub(super) fn candidates(
        labeller: &Labeller,
        sets: &mut Sets,
        go_on: GoOn,
    ) -> Result<Vec<Self>> {
        let incidence = &labeller.incidence;
        let fewest = Self {
            incidence: incidence.clone(),
            places: None,
            orbit_sizes: labeller.symmetry.orbit_sizes.clone(),
        };
        if !Self::is_sought(labeller) {
            return Ok(vec![fewest]);
        }
        let orders = (0..SUNFLOWER_ORDERS)
            .map(|seed| by_sunflowers(incidence, seed))
            .chain([(0..incidence.primaries() as u32).collect()]);
        let mut surveyed = Vec::new();
        for places in [None].into_iter().chain(orders.map(Some)) {
            let order = Self { places, ..fewest.clone() };
            surveyed.push((sets.trying(|sets| order.survey(sets, go_on))?, order));
        }
        surveyed.sort_by(|one, other| other.0.total_cmp(&one.0));
        Ok(surveyed.into_iter().map(|(_, order)| order).collect())
    }

    /// The logarithm of the options to a cell of the subproblem's graph, summed over the upper half of a random path.
    fn survey(&self, sets: &mut Sets, go_on: GoOn) -> Result<f64> {
        let (mut random, mut sum, whole) = (SplitMix64::new(0), 0.0, sets.open());
        while 2 * sets.open() > whole
            && sets.taken().len() < DEEPEST_SURVEYED
            && let Some(item) = self.next_in(sets)
        {
            let mut options =
                sets.holders(item).map(|(option, _)| option).sorted_unstable().collect_vec();
            (1..options.len()).for_each(|last| options.swap(last, random.below(last + 1)));
            let Some(option) =
                options.into_iter().find(|&option| sets.trying(|sets| step(sets, option)))
            else {
                break;
            };
            let open = sets.open();
            step(sets, option);
            sum += (open - sets.open()) as f64
                * NodeGraph::left_in(sets, &self.incidence).regularity(&mut sets.work, go_on)?;
        }
        Ok(sum)
    }

    /// The next item that is wanted an exact number of times.
    pub(super) fn next_in(&self, sets: &Sets) -> Option<usize> {
        let is_root = sets.taken().is_empty();
        let key = |item: usize| {
            let ([least, most], need) = (self.incidence.multiplicities[item], sets.need(item));
            let moves = if is_root { self.orbit_sizes[item] } else { 1 };
            (need > 0 && (sets.room(item) == 1 || least == most && most <= MOST_SHARED)).then(
                || match &self.places {
                    Some(places) => (0, places[item] as usize, item),
                    None => (need, sets.holders(item).len() * moves, item),
                },
            )
        };
        (0..self.incidence.primaries()).filter_map(key).min().map(|(.., item)| item)
    }
}

/// Each primary item's place in an order by sunflowers. Each seed breaks ties otherwise.
fn by_sunflowers(incidence: &Incidence, seed: u64) -> Vec<u32> {
    let (holders, items) = (incidence.holders(), incidence.primaries());
    let near = |item: usize| {
        holders[item]
            .iter()
            .flat_map(|&option| incidence.items_of(option))
            .sorted_unstable()
            .dedup()
            .collect_vec()
    };
    let scopes = (0..items).map(near).collect_vec();
    let (mut random, mut left) = (SplitMix64::new(seed), (0..items).collect_vec());
    (1..items).for_each(|last| left.swap(last, random.below(last + 1)));
    let (mut places, mut is_touched) = (vec![0; items], vec![false; incidence.items]);
    let (mut in_core, mut length, mut least_core) = (is_touched.clone(), 0, 1);
    for place in 0..items as u32 {
        let within =
            |set: &[bool], item: usize| scopes[item].iter().filter(|&&other| set[other]).count();
        let new = |item: usize| scopes[item].len() - within(&is_touched, item);
        let petals =
            left.iter().map(|&item| (std::cmp::Reverse(within(&in_core, item)), new(item), item));
        let petal = petals
            .min_by_key(|&(shared, new, _)| (shared, new))
            .filter(|(shared, ..)| shared.0 >= least_core);
        let item = match petal {
            Some((shared, _, item)) => {
                let core =
                    scopes[item].iter().copied().filter(|&other| in_core[other]).collect_vec();
                in_core.fill(false);
                core.into_iter().for_each(|other| in_core[other] = true);
                length += 1;
                least_core = if length == 2 {
                    (CORE_KEPT * shared.0 as f64) as usize + 1
                } else {
                    least_core
                };
                item
            }
            None => {
                let item = left.iter().copied().min_by_key(|&item| new(item)).unwrap_or(0);
                in_core.fill(false);
                scopes[item].iter().for_each(|&other| in_core[other] = true);
                (length, least_core) = (1, 1);
                item
            }
        };
        scopes[item].iter().for_each(|&other| is_touched[other] = true);
        left.retain(|&other| other != item);
        places[item] = place;
    }
    places
}
