//! The least image of a set under a group that is too large to list, after Linton (2004).
//!
//! The image is built a point at a time. Its next point is the least that any candidate's points can be
//! taken to, by the elements that fix those before. Each way of doing so is a new candidate.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use alcuin_core::{BigUint, Result};
use itertools::Itertools;

use crate::chain::{Level, StabiliserChain};
use crate::graph::GoOn;

/// A group, with the stabilisers that earlier sets have needed.
#[derive(Debug)]
pub struct LeastImages {
    group: StabiliserChain,
    least: Vec<u32>,
    below: Mutex<BTreeMap<u32, Arc<(Level, Self)>>>,
}

/// The least image of a set.
#[derive(Debug)]
#[non_exhaustive]
pub struct LeastImage {
    /// Its points, ascending.
    pub set: Vec<u32>,
    /// The images of some other points, under an element that gives it.
    pub carried: Vec<u32>,
    /// How many elements keep the set.
    pub stabiliser: BigUint,
}

impl LeastImages {
    /// For sets of this group's points.
    pub fn new(group: StabiliserChain) -> Self {
        Self { least: group.least_in_orbits(), group, below: Mutex::default() }
    }

    fn fixing(&self, point: u32, go_on: GoOn) -> Result<Arc<(Level, Self)>> {
        let mut below = self.below.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = below.get(&point) {
            return Ok(known.clone());
        }
        let (level, stabiliser) = self.group.split(point, go_on)?;
        Ok(below.entry(point).or_insert((level, Self::new(stabiliser)).into()).clone())
    }

    /// Sets have one least image exactly when they are in one orbit.
    pub fn of(&self, set: &[u32], carried: &[u32], go_on: GoOn) -> Result<LeastImage> {
        // By what is left of each candidate: the cosets that give it, and what it carries.
        let start = (
            set.iter().copied().sorted_unstable().collect(),
            (BigUint::from(1_u8), carried.to_vec()),
        );
        let (mut candidates, mut image) = (BTreeMap::<Vec<u32>, _>::from([start]), Vec::new());
        let mut deepest: Option<Arc<(Level, Self)>> = None;
        loop {
            let here = deepest.as_ref().map_or(self, |deepest| &deepest.1);
            let next = candidates.keys().flatten().map(|&point| here.least[point as usize]).min();
            let (false, Some(next)) = (here.group.is_trivial(), next) else {
                let (rest, (cosets, carried)) =
                    candidates.pop_first().expect("some candidate is the least");
                image.extend(rest);
                return Ok(LeastImage {
                    set: image,
                    carried,
                    stabiliser: cosets * here.group.order(),
                });
            };
            let fixing = here.fixing(next, go_on)?;
            for (number, (rest, (cosets, carried))) in
                std::mem::take(&mut candidates).into_iter().enumerate()
            {
                if number % 256 == 255 {
                    go_on()?;
                }
                for way in rest.iter().filter_map(|&point| fixing.0.way_to_base(point)) {
                    let moved = |point: &u32| way[*point as usize];
                    let rest = rest.iter().map(moved).filter(|&it| it != next).sorted_unstable();
                    let new = || (BigUint::ZERO, carried.iter().map(moved).collect());
                    candidates.entry(rest.collect()).or_insert_with(new).0 += &cosets;
                }
            }
            image.push(next);
            deepest = Some(fixing);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use alcuin_core::SplitMix64;

    use super::*;

    #[test]
    fn orders_and_least_images_are_those_of_the_listed_group() {
        let mut random = SplitMix64::new(1);
        for _ in 0..60 {
            let mut generator = || {
                let mut images = (0..7).collect_vec();
                (0..2).for_each(|_| images.swap(random.below(7), random.below(7)));
                images
            };
            let generators = [generator(), generator(), generator()];
            let (mut all, mut new) = (BTreeSet::new(), vec![(0..7).collect_vec()]);
            while let Some(element) = new.pop() {
                if all.insert(element.clone()) {
                    new.extend(
                        generators
                            .iter()
                            .map(|it| element.iter().map(|&at| it[at as usize]).collect()),
                    );
                }
            }
            let group = StabiliserChain::new(7, &generators, &|| Ok(())).unwrap();
            assert_eq!(group.order(), all.len().into());
            let set = (0..7).filter(|_| random.below(2) == 0).collect_vec();
            let images =
                all.iter().map(|it| set.iter().map(|&at| it[at as usize]).sorted().collect_vec());
            let least = images.min_set();
            let found = LeastImages::new(group).of(&set, &set, &|| Ok(())).unwrap();
            assert_eq!((&found.set, found.stabiliser), (&least[0], least.len().into()));
            assert_eq!(found.carried.into_iter().sorted().collect_vec(), found.set);
        }
    }
}
