//! The space in which each traveller is a bit.

use alcuin_core::{Job, Problem, Result, ensure};
use alcuin_graph::{Method, StateSpace};
use itertools::Itertools;

use crate::landings::landings;
use crate::party::{Island, Party, Place, Rule};
use crate::rules::{Crossing, Passage};

const MOST_LOADS: f64 = 1e6;
/// By Delannoy's theorem, the least boat for any number of couples has no more seats.
const SEATS_OF_A_LEAST_BOAT: u32 = 4;

type Company = u32;

pub(crate) struct Individuals<'a> {
    party: &'a Party,
    /// Each bit's kind and number.
    travellers: Vec<(usize, u32)>,
    /// Each kind's bits.
    kinds: Vec<Company>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scene {
    /// By place.
    companies: [Company; 3],
    boat: Place,
}

impl<'a> Individuals<'a> {
    pub(crate) fn can_hold(party: &Party) -> bool {
        let travellers: u32 = party.kinds.iter().map(|kind| kind.count).sum();
        let seats = if party.wants_least_boat { SEATS_OF_A_LEAST_BOAT } else { party.seats };
        let loads = (1..=seats.min(travellers)).scan(1.0, |loads, size| {
            *loads *= f64::from(travellers + 1 - size) / f64::from(size);
            Some(*loads)
        });
        travellers <= Company::BITS && loads.sum::<f64>() <= MOST_LOADS
    }

    pub(crate) fn has_ranks(party: &Party) -> bool {
        party.island == Island::None && !party.is_timed()
    }

    pub(crate) fn for_export(party: &'a Party) -> Result<Self> {
        ensure!(!party.wants_least_boat, "an export needs a number of seats");
        ensure!(Self::can_hold(party), "the party is too large to export");
        Ok(Self::new(party))
    }

    pub(crate) fn new(party: &'a Party) -> Self {
        let numbers = |kind: usize| (0..party.kinds[kind].count).map(move |number| (kind, number));
        let travellers = (0..party.kinds.len()).flat_map(numbers).collect_vec();
        let bits =
            |kind| travellers.iter().positions(|one| one.0 == kind).map(|bit| 1 << bit).sum();
        Self { party, kinds: (0..party.kinds.len()).map(bits).collect(), travellers }
    }

    pub(crate) fn answer<P: Problem<Solution = Passage>>(
        &self,
        method: Method,
        job: &mut Job<P>,
    ) -> Result<()> {
        method.answer(self, job, |route| {
            Passage::new(route.iter().map(|&(load, to)| Crossing::new(self.names(load), to)))
        })
    }

    fn everyone(&self) -> Company {
        self.kinds.iter().sum()
    }

    fn members(&self, company: Company) -> impl Iterator<Item = (usize, u32)> + Clone {
        let bits = std::iter::successors(Some(company), |rest| Some(rest & rest.wrapping_sub(1)));
        bits.take_while(|&rest| rest != 0)
            .map(|rest| self.travellers[rest.trailing_zeros() as usize])
    }

    fn names(&self, company: Company) -> impl Iterator<Item = String> {
        self.members(company).map(|(kind, number)| self.party.name(kind, number))
    }

    fn is_safe(&self, company: Company) -> bool {
        if self.party.is_married {
            let (husbands, wives) = (company & self.kinds[0], company >> self.party.kinds[0].count);
            return husbands == 0 || wives & !husbands == 0;
        }
        let among =
            |kinds: &[usize]| kinds.iter().fold(0, |all, &kind| all | company & self.kinds[kind]);
        self.party.rules.iter().all(|rule| match rule {
            Rule::Apart { a, b, unless } => {
                let (a, b) = (among(a), among(b));
                a == 0 || b == 0 || (a | b).count_ones() == 1 || among(unless) != 0
            }
            Rule::Outnumber { a, b } => {
                among(a) == 0 || among(a).count_ones() >= among(b).count_ones()
            }
        })
    }

    fn can_sail(&self, load: Company) -> bool {
        let kinds = self.members(load).map(|(kind, _)| &self.party.kinds[kind]);
        kinds.clone().any(|kind| kind.rows)
            && kinds.map(|kind| u64::from(kind.weight)).sum::<u64>() <= self.party.max_weight
            && self.is_safe(load)
    }
}

/// Each way to add some of those waiting to a load.
fn board(load: Company, mut waiting: Company, seats: u32, each: &mut impl FnMut(Company)) {
    while waiting != 0 && seats > 0 {
        let next = waiting & waiting.wrapping_neg();
        waiting ^= next;
        each(load | next);
        board(load | next, waiting, seats - 1, each);
    }
}

impl StateSpace for Individuals<'_> {
    type State = Scene;
    type Move = (Company, Place);

    fn start(&self) -> Scene {
        Scene { companies: [self.everyone(), 0, 0], boat: Place::Near }
    }

    fn is_goal(&self, scene: &Scene) -> bool {
        scene.companies[Place::Far as usize] == self.everyone()
    }

    fn moves(&self, scene: &Scene, mut each: impl FnMut(Self::Move, Scene)) {
        let here = scene.boat as usize;
        board(0, scene.companies[here], self.party.seats, &mut |load| {
            for &to in landings(scene.boat, self.party.island) {
                let mut companies = scene.companies;
                companies[here] ^= load;
                companies[to as usize] ^= load;
                if companies.iter().all(|&company| self.is_safe(company)) && self.can_sail(load) {
                    each((load, to), Scene { companies, boat: to });
                }
            }
        });
    }

    fn cost(&self, &(load, _): &Self::Move) -> u32 {
        self.members(load).map(|(kind, _)| self.party.kinds[kind].time).max().unwrap_or(0)
    }

    fn label(&self, scene: &Scene) -> String {
        let places = [Place::Near, Place::Island, Place::Far].into_iter();
        let company = |place: Place| {
            let boat = (place == scene.boat).then(|| "(boat)".to_owned());
            self.names(scene.companies[place as usize]).chain(boat).join(", ")
        };
        let exists = |&place: &Place| place != Place::Island || self.party.island != Island::None;
        places.filter(exists).map(company).join(" | ")
    }

    fn ranks(&self) -> Option<u64> {
        Self::has_ranks(self.party).then(|| 2 << self.travellers.len())
    }

    fn rank(&self, scene: &Scene) -> Option<u64> {
        Some(2 * u64::from(scene.companies[Place::Far as usize]) + scene.boat as u64)
    }

    fn unrank(&self, rank: u64) -> Option<Scene> {
        let (far, boat) = ((rank / 2) as Company, [Place::Near, Place::Far][rank as usize % 2]);
        Some(Scene { companies: [self.everyone() ^ far, far, 0], boat })
    }
}
