//! Canonical images of sets under a group that is too large to list (Jefferson, Jonauskyte, Pfeiffer and
//! Waldecker, 2019).
//!
//! The group is narrowed to the stabiliser of one point after another. Each is the least of the orbit in which
//! the set is rarest, and each way of taking a member of the set there is a new candidate. Only those
//! candidates go on that lie among the stabiliser's orbits in the rarest way.

use std::sync::OnceLock;

use alcuin_core::{BigUint, Result, SplitMix64};
use itertools::Itertools;
use num_integer::Integer;

use crate::chain::{Level, StabiliserChain};
use crate::graph::{GoOn, mix};

/// A group, with the stabilisers that earlier sets have needed.
#[derive(Debug)]
pub struct CanonicalImages {
    group: StabiliserChain,
    /// By point: the number of its orbit.
    orbit_of: Vec<u32>,
    orbits: Vec<Orbit>,
}

#[derive(Debug)]
struct Orbit {
    least: u32,
    size: u32,
    /// How the group moves the least point, and that point's stabiliser.
    below: OnceLock<Box<(Level, CanonicalImages)>>,
}

/// The image that stands for a set's orbit.
#[derive(Debug)]
#[non_exhaustive]
pub struct CanonicalImage {
    /// Its points, ascending.
    pub set: Vec<u32>,
    /// The images of some other points, under an element that gives it.
    pub carried: Vec<u32>,
    /// How many elements keep the set.
    pub stabiliser: BigUint,
}

/// An image of the set and of the points that it carries, and in proportion how many cosets give it.
struct Candidate {
    points: Vec<u32>,
    cosets: u128,
}

impl CanonicalImages {
    /// For sets of this group's points.
    pub fn new(group: StabiliserChain) -> Self {
        let (mut orbit_of, mut orbits) = (group.least_in_orbits(), Vec::new());
        for point in 0..orbit_of.len() {
            let least = orbit_of[point];
            orbit_of[point] = if least as usize == point {
                orbits.len() as u32
            } else {
                orbit_of[least as usize]
            };
            if least as usize == point {
                orbits.push(Orbit { least, size: 0, below: OnceLock::new() });
            }
            orbits[orbit_of[point] as usize].size += 1;
        }
        Self { group, orbit_of, orbits }
    }

    fn fixing(&self, orbit: usize, go_on: GoOn) -> Result<&(Level, Self)> {
        let Orbit { least, below, .. } = &self.orbits[orbit];
        if let Some(known) = below.get() {
            return Ok(known);
        }
        let (level, stabiliser) = self.group.split(*least, go_on)?;
        Ok(below.get_or_init(|| (level, Self::new(stabiliser)).into()))
    }

    /// The orbit in which a set is rarest, of those that it meets and does not fill; with its members there.
    /// `counts` is all zeros, and is left so.
    #[inline(always)]
    fn rarest(&self, set: &[u32], counts: &mut [u32]) -> Option<(u32, usize)> {
        let orbits = || set.iter().map(|&point| self.orbit_of[point as usize] as usize);
        orbits().for_each(|orbit| counts[orbit] += 1);
        let key = |orbit: usize| {
            if counts[orbit] == self.orbits[orbit].size {
                u64::MAX
            } else {
                u64::from(counts[orbit]) << 32 | orbit as u64
            }
        };
        let least = orbits().map(key).fold(u64::MAX, u64::min);
        orbits().for_each(|orbit| counts[orbit] = 0);
        (least != u64::MAX).then_some(((least >> 32) as u32, least as u32 as usize))
    }

    /// An image by one random path. Sets of one orbit draw theirs from the same few, each as likely.
    pub fn random(&self, set: &mut [u32], random: &mut SplitMix64, go_on: GoOn) -> Result<()> {
        let (mut here, mut counts) = (self, vec![0; self.orbit_of.len()]);
        while let Some((members, orbit)) = here.rarest(set, &mut counts) {
            let (level, below) = here.fixing(orbit, go_on)?;
            let mut members = set
                .iter()
                .filter(|&&point| here.orbit_of[point as usize] as usize == orbit)
                .skip(random.below(members as usize));
            let way = members
                .next()
                .and_then(|&point| level.way_to_base(point))
                .expect("the orbit has so many");
            set.iter_mut().for_each(|point| *point = way[*point as usize]);
            here = below;
        }
        Ok(())
    }

    /// Sets have one canonical image exactly when they are in one orbit.
    pub fn of(&self, set: &[u32], carried: &[u32], go_on: GoOn) -> Result<CanonicalImage> {
        self.within(set, carried, None, go_on)
            .map(|image| image.expect("there is no bound to pass"))
    }

    /// Likewise, unless more than so many cosets are in hand at once. That is so for all of an orbit or for none.
    pub fn within(
        &self,
        set: &[u32],
        carried: &[u32],
        most: Option<u64>,
        go_on: GoOn,
    ) -> Result<Option<CanonicalImage>> {
        let (size, mut counts) = (set.len(), vec![0; self.orbit_of.len()]);
        let mut candidates = vec![Candidate { points: [set, carried].concat(), cosets: 1 }];
        let (mut here, mut factor) = (self, BigUint::from(1_u8));
        while let Some((members, orbit)) =
            candidates.iter().filter_map(|it| here.rarest(&it.points[..size], &mut counts)).min()
        {
            go_on()?;
            candidates.retain(|it| {
                here.rarest(&it.points[..size], &mut counts) == Some((members, orbit))
            });
            let cosets = &factor * candidates.iter().map(|it| it.cosets).sum::<u128>() * members;
            if most.is_some_and(|most| cosets > most.into()) {
                return Ok(None);
            }
            let (level, below) = here.fixing(orbit, go_on)?;
            candidates = below.survivors(&candidates, size, level);
            let common = candidates.iter().fold(0, |common: u128, it| common.gcd(&it.cosets));
            candidates.iter_mut().for_each(|it| it.cosets /= common);
            (here, factor) = (below, factor * common);
        }
        let Candidate { points: mut set, cosets } = candidates.swap_remove(0);
        let carried = set.split_off(size);
        set.sort_unstable();
        Ok(Some(CanonicalImage { set, carried, stabiliser: factor * cosets * here.group.order() }))
    }

    /// The next candidates, ascending, under this stabiliser of a level's base point.
    fn survivors(&self, candidates: &[Candidate], size: usize, level: &Level) -> Vec<Candidate> {
        let mut children = Vec::new();
        for parent in candidates {
            let set = &parent.points[..size];
            for way in set.iter().filter_map(|&point| level.way_to_base(point)) {
                let orbits = set
                    .iter()
                    .map(|&point| mix(self.orbit_of[way[point as usize] as usize].into()));
                children.push((orbits.fold(0, u64::wrapping_add), parent, way));
            }
        }
        children.sort_unstable_by_key(|child| child.0);
        let alike = children.chunk_by(|one, next| one.0 == next.0);
        let rarest =
            alike.min_by_key(|alike| alike.iter().map(|child| child.1.cosets).sum::<u128>());
        let survivors = rarest.into_iter().flatten().map(|(_, parent, way)| {
            let mut points = parent.points.iter().map(|&point| way[point as usize]).collect_vec();
            points[..size].sort_unstable();
            Candidate { points, cosets: parent.cosets }
        });
        let survivors =
            survivors.sorted_by(|one, other| one.points[..size].cmp(&other.points[..size]));
        let merged =
            survivors.coalesce(|one, next| match one.points[..size] == next.points[..size] {
                true => Ok(Candidate { cosets: one.cosets + next.cosets, ..one }),
                false => Err((one, next)),
            });
        merged.collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use alcuin_core::SplitMix64;

    use super::*;

    #[test]
    fn orders_and_images_are_those_of_the_listed_group() {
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
            let orbit = all
                .iter()
                .map(|it| set.iter().map(|&at| it[at as usize]).sorted().collect_vec())
                .counts();
            let images = CanonicalImages::new(group);
            let found = images.of(&set, &set, &|| Ok(())).unwrap();
            assert_eq!(found.stabiliser, orbit[&found.set].into());
            assert_eq!(found.carried.into_iter().sorted().collect_vec(), found.set);
            for mut other in orbit.keys().cloned() {
                assert_eq!(images.of(&other, &[], &|| Ok(())).unwrap().set, found.set);
                images.random(&mut other, &mut random, &|| Ok(())).unwrap();
                assert!(orbit.contains_key(&other.into_iter().sorted().collect_vec()));
            }
        }
    }
}
