//! Orders of items under which many nodes are isomorphic.
//!
//! Latin squares should be built a row at a time, and designs a point at a time, since what is left then
//! has a large group again. With no names to go by, a row is known as a *sunflower*: items whose options
//! all draw on one large core of other items.

use alcuin_core::SplitMix64;
use itertools::Itertools;

use crate::incidence::Incidence;

/// A sunflower goes on while its core keeps this part of what its first two items shared.
const CORE_KEPT: f64 = 0.3;

/// Each primary item's place in an order by sunflowers. Each seed breaks ties otherwise.
pub(super) fn by_sunflowers(incidence: &Incidence, seed: u64) -> Vec<u32> {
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
