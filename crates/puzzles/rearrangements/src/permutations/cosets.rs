//! The coset graph of labels that repeat. A state is the label in each place.

use std::sync::Arc;

use alcuin_core::BigUint;
use alcuin_graph::StateSpace;
use itertools::Itertools;

use super::group::Group;
use crate::packed::{Packed, Packing};
use crate::space::Ranking;

pub(super) struct Cosets {
    group: Arc<Group>,
    packing: Packing,
    goal: Packed,
}

impl Cosets {
    pub(super) fn new(group: Arc<Group>) -> Self {
        let packing = Packing::below(group.labels());
        Self { goal: packing.pack(group.places, |at| group.goal[at]), packing, group }
    }

    fn filled(&self, state: &[u8], sources: &[u16]) -> Packed {
        self.packing.pack(sources.len(), |at| self.packing.get(state, sources[at].into()))
    }
}

impl StateSpace for Cosets {
    type State = Packed;
    type Move = u32;

    fn start(&self) -> Packed {
        self.packing.pack(self.group.places, |at| self.group.start[at])
    }

    fn is_goal(&self, state: &Packed) -> bool {
        *state == self.goal
    }

    fn only_goal(&self) -> Option<Packed> {
        Some(self.goal.clone())
    }

    fn moves(&self, state: &Packed, mut each: impl FnMut(u32, Packed)) {
        (0..)
            .zip(&self.group.sources)
            .for_each(|(step, from)| each(step, self.filled(state, from)));
    }

    fn predecessors(&self, state: &Packed, mut each: impl FnMut(Packed)) {
        self.group.images.iter().for_each(|images| each(self.filled(state, images)));
    }

    fn label(&self, state: &Packed) -> String {
        self.group.spelling(&self.packing.unpack(state))
    }
}

/// Ranks every way to arrange each orbit's labels in it, as a dictionary would.
pub(super) struct Multisets {
    packing: Packing,
    start: Vec<u16>,
    ranks: u64,
    /// There are none if the ranks are too many for any table.
    orbits: Vec<Orbit>,
}

/// A *stock* is the copies of each label that are yet to be placed, as the digits of a number.
struct Orbit {
    places: Vec<u16>,
    labels: Vec<u16>,
    /// By label: its number among those, and the weight of its digit in a stock.
    digits: Vec<(usize, usize)>,
    /// By stock and number: the arrangements of the stock that start with an earlier label.
    earlier: Vec<u64>,
    ranks: u64,
}

/// Each label of an orbit, after its number of copies.
fn census(group: &Group, places: &[u16]) -> Vec<(usize, u16)> {
    let labels = places.iter().map(|&place| group.start[usize::from(place)]);
    labels.sorted().dedup_with_count().collect()
}

impl Orbit {
    fn new(group: &Group, places: &[u16]) -> Self {
        let (census, mut digits, mut stocks) =
            (census(group, places), vec![(0, 0); group.labels()], 1);
        for (number, &(copies, label)) in census.iter().enumerate() {
            digits[usize::from(label)] = (number, stocks);
            stocks *= copies + 1;
        }
        let (mut arrangements, mut earlier) = (Vec::with_capacity(stocks), Vec::new());
        for stock in 0..stocks {
            let mut all = u64::from(stock == 0);
            for &(copies, label) in &census {
                earlier.push(all);
                let (_, weight) = digits[usize::from(label)];
                all += if stock / weight % (copies + 1) > 0 {
                    arrangements[stock - weight]
                } else {
                    0
                };
            }
            arrangements.push(all);
        }
        let labels = census.iter().map(|one| one.1).collect();
        Self { places: places.to_vec(), labels, digits, earlier, ranks: arrangements[stocks - 1] }
    }

    fn whole_stock(&self) -> usize {
        self.earlier.len() / self.labels.len() - 1
    }
}

impl Multisets {
    /// The number of ranks, or else the greatest `u64`.
    pub(super) fn count(group: &Group) -> u64 {
        let orders = |pieces: usize| (1..=pieces).product::<BigUint>();
        let arrangements = group.orbits.iter().map(|places| {
            let alike = census(group, places).into_iter().map(|(copies, _)| orders(copies));
            orders(places.len()) / alike.product::<BigUint>()
        });
        arrangements.product::<BigUint>().try_into().unwrap_or(u64::MAX)
    }

    pub(super) fn new(group: &Group) -> Self {
        let (packing, ranks) = (Packing::below(group.labels()), Self::count(group));
        let orbits = group.orbits.iter().filter(|_| ranks < 1 << 56);
        let orbits = orbits.map(|places| Orbit::new(group, places)).collect();
        Self { packing, start: group.start.clone(), ranks, orbits }
    }
}

impl Ranking for Multisets {
    fn ranks(&self) -> u64 {
        self.ranks
    }

    fn rank(&self, state: &Packed) -> u64 {
        let (mut rank, state) = (0, &state[..]);
        for orbit in &self.orbits {
            let mut row = orbit.earlier.len() - orbit.labels.len();
            rank *= orbit.ranks;
            for &place in &orbit.places {
                let (number, weight) =
                    orbit.digits[usize::from(self.packing.get(state, place.into()))];
                rank += orbit.earlier[row + number];
                row -= weight * orbit.labels.len();
            }
        }
        rank
    }

    fn unrank(&self, mut rank: u64) -> Packed {
        let mut labels = self.start.clone();
        for orbit in self.orbits.iter().rev() {
            let (mut stock, mut left) = (orbit.whole_stock(), rank % orbit.ranks);
            rank /= orbit.ranks;
            for &place in &orbit.places {
                let earlier = &orbit.earlier[stock * orbit.labels.len()..][..orbit.labels.len()];
                let number = earlier.iter().filter(|&&earlier| earlier <= left).count() - 1;
                labels[usize::from(place)] = orbit.labels[number];
                left -= earlier[number];
                stock -= orbit.digits[usize::from(orbit.labels[number])].1;
            }
        }
        self.packing.pack(labels.len(), |at| labels[at])
    }
}
