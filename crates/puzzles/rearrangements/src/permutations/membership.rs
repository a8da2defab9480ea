//! The elements of a group that take one labelling to another, by a backtrack through its chain of
//! stabilisers (Sims, 1971). If the labels differ, that is a sift, with nothing to go back to.

use std::hash::BuildHasher;

use alcuin_core::Result;
use alcuin_symmetry::Orbits;
use foldhash::fast::FixedState;

use super::ranks::Ranks;

/// The backtrack is given up when it has written so many labels.
const MOST_LABELS: usize = 1 << 24;

pub(super) enum Matches {
    None,
    /// The images of the base points under the only one.
    One(Vec<u16>),
    Several,
    Unknown,
}

struct Backtrack<'a> {
    ranks: &'a Ranks,
    base: Vec<u16>,
    start: &'a [u16],
    /// By depth, the least point of each point's orbit under the stabiliser there.
    orbits: Vec<Vec<u32>>,
    /// The element so far, as the ways back that have been taken.
    ways: Vec<&'a [u16]>,
    found: Vec<Vec<u16>>,
    labels_left: usize,
}

pub(super) fn matches(
    ranks: &Ranks,
    start: &[u16],
    goal: &[u16],
    go_on: &dyn Fn() -> Result<()>,
) -> Result<Matches> {
    let (base, points) = (Vec::from_iter(ranks.base()), start.len() as u32);
    let (mut joined, mut orbits) = (Orbits::new(start.len()), vec![Vec::from_iter(0..points)]);
    for depth in (0..base.len()).rev() {
        go_on()?;
        for (_, way) in ranks.ways(depth) {
            joined.join_by(&Vec::from_iter(way.iter().map(|&point| point.into())));
        }
        orbits.push((0..points).map(|point| joined.least(point)).collect());
    }
    orbits.reverse();
    let (ways, found, labels_left) = (Vec::new(), Vec::new(), MOST_LABELS);
    let mut backtrack = Backtrack { ranks, base, start, orbits, ways, found, labels_left };
    backtrack.descend(goal);
    Ok(match (backtrack.found.len(), backtrack.labels_left) {
        (2.., _) => Matches::Several,
        (_, 0) => Matches::Unknown,
        _ => backtrack.found.pop().map_or(Matches::None, Matches::One),
    })
}

impl Backtrack<'_> {
    /// `goal` is what the stabiliser at this depth has yet to make of the start.
    fn descend(&mut self, goal: &[u16]) {
        let depth = self.ways.len();
        // The stabiliser keeps the labels within its orbits, so unequal sums show that it has no match.
        let sum = |labels: &[u16]| {
            let hashes = self.orbits[depth].iter().zip(labels);
            hashes.map(|pair| FixedState::default().hash_one(pair)).fold(0, u64::wrapping_add)
        };
        if sum(self.start) != sum(goal) {
            return;
        }
        let Some(&base) = self.base.get(depth) else {
            return self.found.extend((goal == self.start).then(|| self.images()));
        };
        let mut onward = goal.to_vec();
        for (point, way) in self.ranks.ways(depth) {
            if goal[usize::from(point)] == self.start[usize::from(base)] {
                self.labels_left = self.labels_left.saturating_sub(goal.len());
                if self.labels_left == 0 || self.found.len() > 1 {
                    return;
                }
                way.iter().zip(goal).for_each(|(&to, &label)| onward[usize::from(to)] = label);
                self.ways.push(way);
                self.descend(&onward);
                self.ways.pop();
            }
        }
    }

    fn images(&self) -> Vec<u16> {
        let mut images = vec![0; self.start.len()];
        for point in 0..self.start.len() as u16 {
            let source = self.ways.iter().fold(point, |point, way| way[usize::from(point)]);
            images[usize::from(source)] = point;
        }
        self.base.iter().map(|&base| images[usize::from(base)]).collect()
    }
}
