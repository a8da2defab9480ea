//! The Cayley graph. A state is an element, as the places of the pieces that start on the base points.
//!
//! The last few levels of the chain are a small subgroup H. An element is a member of H and then a coset's
//! representative. A move takes that representative to a member of H and another one, so it takes a whole
//! coset to a coset, and multiplies all its members of H alike. The cosets are the rows of `compact`.

use std::sync::Arc;

use alcuin_graph::{RankedInRows, Shuffles, StateSpace};
use itertools::Itertools;

use super::group::{Group, inverse};
use crate::packed::{Packed, Packing};

const LONGEST_ROW: u64 = 128;
const MOST_SHUFFLED: usize = 16;

pub(super) struct Cayley {
    group: Arc<Group>,
    packing: Packing,
    base: Vec<u16>,
    goal: Packed,
    /// The order of H.
    members: u64,
}

impl Cayley {
    pub(super) fn new(group: Arc<Group>) -> Self {
        let (packing, base) = (Packing::below(group.places), group.ranks.base().collect_vec());
        let places = inverse(&group.goal);
        let goal = packing.pack(base.len(), |at| places[usize::from(base[at])]);
        let orders = group.ranks.radices().rev().scan(1, |order, radix| {
            *order *= radix;
            Some(*order)
        });
        let members = orders.take_while(|&order| order <= LONGEST_ROW).last().unwrap_or(1);
        Self { group, packing, base, goal, members }
    }

    fn moved(&self, state: &[u8], images: &[u16]) -> Packed {
        self.packing.pack(self.base.len(), |at| images[usize::from(self.packing.get(state, at))])
    }
}

impl StateSpace for Cayley {
    type State = Packed;
    type Move = u32;

    fn start(&self) -> Packed {
        self.packing.pack(self.base.len(), |at| self.base[at])
    }

    fn is_goal(&self, state: &Packed) -> bool {
        *state == self.goal
    }

    fn only_goal(&self) -> Option<Packed> {
        Some(self.goal.clone())
    }

    fn moves(&self, state: &Packed, mut each: impl FnMut(u32, Packed)) {
        (0..)
            .zip(&self.group.images)
            .for_each(|(step, images)| each(step, self.moved(state, images)));
    }

    fn predecessors(&self, state: &Packed, mut each: impl FnMut(Packed)) {
        self.group.sources.iter().for_each(|sources| each(self.moved(state, sources)));
    }

    fn label(&self, state: &Packed) -> String {
        self.group.spelling(&self.group.ranks.sources(&self.packing.unpack(state)))
    }

    /// Too many to number are too many for any memory, and are refused as such.
    fn ranks(&self) -> Option<u64> {
        Some((self.group.ranks.count() / self.members).saturating_mul(self.row_length()))
    }

    fn rank(&self, state: &Packed) -> Option<u64> {
        let rank = self.group.ranks.rank(|at| self.packing.get(state, at));
        Some(rank / self.members * self.row_length() + rank % self.members)
    }

    fn unrank(&self, rank: u64) -> Option<Packed> {
        let (row, member) = (rank / self.row_length(), rank % self.row_length());
        let images = self.group.ranks.unrank(row * self.members + member);
        Some(self.packing.pack(self.base.len(), |at| images[at]))
    }
}

impl RankedInRows for Cayley {
    fn row_length(&self) -> u64 {
        if (65..=96).contains(&self.members) { 96 } else { self.members.next_power_of_two() }
    }

    fn reorderings(&self) -> Vec<Vec<u32>> {
        let ranks = &self.group.ranks;
        let members = (0..self.members).map(|member| ranks.unrank(member)).collect_vec();
        let divided_by = |factor: &[u16]| {
            let inverse = ranks.sources(factor);
            let quotient = |member: &[u16]| ranks.rank(|at| inverse[usize::from(member[at])]);
            members.iter().map(|member| quotient(member) as u32).collect()
        };
        members.iter().map(|factor| divided_by(factor)).collect()
    }

    fn row_moves(&self, row: u64, into: &mut Vec<(u64, u32)>) {
        let first = self.group.ranks.unrank(row * self.members);
        into.extend(self.group.images.iter().map(|images| {
            let rank = self.group.ranks.rank(|at| images[usize::from(first[at])]);
            (rank / self.members, (rank % self.members) as u32)
        }));
    }
}

/// The same graph for the search of [`Shuffles`], if the group has all or half the orders of its pieces.
///
/// If moves cannot be undone, that search follows them backwards. It still explores rightly, since
/// inverting each element turns the one graph into the other.
pub(super) fn shuffles(group: &Group) -> Option<Shuffles<usize, u32>> {
    let moved = group.orbits.concat();
    let orders = || (1..=moved.len() as u64).product::<u64>();
    if moved.len() > MOST_SHUFFLED || orders() > 2 * group.ranks.count() {
        return None;
    }
    let among_moved = |pieces: &[u16]| {
        let number = |&place: &u16| moved.iter().position(|&one| one == pieces[usize::from(place)]);
        moved.iter().filter_map(number).map(|number| number as u8).collect_vec()
    };
    let moves = (0..).zip(&group.sources).map(|(step, sources)| (step, 0, among_moved(sources)));
    let (start, goal) = (among_moved(&group.start), among_moved(&group.goal));
    Some(Shuffles::new((0, start), (0, goal), |_, _| moves.clone().collect()))
}
