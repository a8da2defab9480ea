//! The space of head counts: how many of each kind are where.
//!
//! Travellers of a kind are interchangeable, so each state here is a class of the individuals' states.
//! For couples too: where there are men, each wife has her husband, so the head counts tell how many
//! couples are split between any two places.

mod naming;

use alcuin_core::BigUint;
use alcuin_graph::StateSpace;

use crate::landings::landings;
use crate::party::{Island, Party, Place, Rule};

const MOST_KINDS: usize = 32;

/// A number for each kind, packed. Sums and differences are those of the numbers.
type Heads = u128;

pub(crate) struct Headcounts<'a> {
    party: &'a Party,
    /// Where each kind's number starts in `Heads`, and then where the last ends.
    shifts: Vec<u32>,
    everyone: Heads,
    /// The party's, or what jealousy implies for head counts.
    rules: Vec<Rule>,
}

/// The places' heads end to end, but for the near bank's, and then the boat's place in two bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scene(u128);

#[derive(Clone, Copy)]
pub(crate) struct Trip {
    load: Heads,
    from: Place,
    to: Place,
}

/// So many of a kind are to board, from a pool of interchangeable ones.
#[derive(Clone, Copy)]
struct Draw {
    kind: usize,
    /// Where their spouses are, if that matters.
    spouses: Option<usize>,
    /// Whether they bring their spouses.
    in_couples: bool,
    pool: u32,
    taken: u32,
}

/// A load in the making. Each array is by kind.
struct Boarding {
    from: [u32; MOST_KINDS],
    to: [u32; MOST_KINDS],
    aboard: [u32; MOST_KINDS],
}

impl<'a> Headcounts<'a> {
    pub(crate) fn new(party: &'a Party) -> Self {
        let (mut shifts, mut everyone) = (vec![0], 0);
        for (index, kind) in party.kinds.iter().enumerate() {
            everyone += Heads::from(kind.count) << shifts[index];
            shifts.push(shifts[index] + kind.count.ilog2() + 1);
        }
        let mut rules = party.rules.clone();
        rules.extend(party.is_married.then(|| Rule::Outnumber { a: vec![0], b: vec![1] }));
        Self { party, shifts, everyone, rules }
    }

    fn of(&self, heads: Heads, kind: usize) -> u32 {
        (heads >> self.shifts[kind]) as u32
            & ((1 << (self.shifts[kind + 1] - self.shifts[kind])) - 1)
    }

    fn unpack(&self, Scene(bits): Scene) -> ([Heads; 3], Place) {
        let width = self.shifts[self.party.kinds.len()];
        let (far, island) = (bits >> 2 & ((1 << width) - 1), bits >> 2 >> width);
        let boat = [Place::Near, Place::Far, Place::Island][bits as usize & 3];
        ([self.everyone - far - island, far, island], boat)
    }

    fn after(&self, Scene(bits): Scene, Trip { load, from, to }: Trip) -> Scene {
        let at = |place| match place {
            Place::Near => 0,
            Place::Far => load << 2,
            Place::Island => load << 2 << self.shifts[self.party.kinds.len()],
        };
        Scene((bits & !3) - at(from) + at(to) + to as u128)
    }

    /// How many times over the island's travellers would fill two boats. Some best passage keeps that low,
    /// as a rule, while those that crowd the island wander through most of the classes.
    fn crowding(&self, scene: Scene) -> u64 {
        let island = self.unpack(scene).0[Place::Island as usize];
        let travellers: u32 = (0..self.party.kinds.len()).map(|kind| self.of(island, kind)).sum();
        u64::from(travellers / (2 * self.party.seats + 1))
    }

    fn is_safe(&self, heads: impl Fn(usize) -> u32) -> bool {
        let total = |kinds: &[usize]| kinds.iter().map(|&kind| heads(kind)).sum::<u32>();
        self.rules.iter().all(|rule| match rule {
            Rule::Outnumber { a, b } => total(a) == 0 || total(a) >= total(b),
            Rule::Apart { a, b, unless } => {
                let in_both: u32 =
                    a.iter().filter(|kind| b.contains(kind)).map(|&k| heads(k)).sum();
                total(a) * total(b).min(1) == 0
                    || total(a) + total(b) - in_both == 1
                    || total(unless) > 0
            }
        })
    }

    /// Tries each number of this kind, and of each later one.
    fn board(
        &self,
        kind: usize,
        seats: u32,
        load: Heads,
        at: &mut Boarding,
        each: &mut impl FnMut(Heads, &Boarding),
    ) {
        if kind == self.party.kinds.len() || seats == 0 {
            return each(load, at);
        }
        let (mut least, mut most) = (0, seats.min(at.from[kind]));
        // With all the others aboard, a rule of numbers leaves the last kind little choice.
        let rules = if kind + 1 == self.party.kinds.len() { &self.rules[..] } else { &[] };
        for rule in rules {
            if let Rule::Outnumber { a, b } = rule
                && b.contains(&kind)
                && !a.contains(&kind)
            {
                let total =
                    |kinds: &[usize], heads: &[u32]| kinds.iter().map(|&k| heads[k]).sum::<u32>();
                let [from, to, aboard] =
                    [&at.from, &at.to, &at.aboard].map(|at| [total(a, at), total(b, at)]);
                for [a, b] in [aboard, [to[0] + aboard[0], to[1] + aboard[1]]]
                    .into_iter()
                    .filter(|n| n[0] > 0)
                {
                    most = most.min(a.saturating_sub(b));
                }
                if from[0] > aboard[0] {
                    least = least.max((from[1] - aboard[1]).saturating_sub(from[0] - aboard[0]));
                }
            }
        }
        for taken in least..=most {
            at.aboard[kind] = taken;
            self.board(
                kind + 1,
                seats - taken,
                load + (Heads::from(taken) << self.shifts[kind]),
                at,
                each,
            );
        }
        at.aboard[kind] = 0;
    }

    fn may_sail(&self, Boarding { from, to, aboard }: &Boarding) -> bool {
        let kinds = self.party.kinds.iter().zip(aboard);
        kinds.clone().any(|(kind, &aboard)| kind.rows && aboard > 0)
            && kinds.map(|(kind, &aboard)| u64::from(kind.weight) * u64::from(aboard)).sum::<u64>()
                <= self.party.max_weight
            && self.is_safe(|kind| aboard[kind])
            && self.is_safe(|kind| from[kind] - aboard[kind])
            && self.is_safe(|kind| to[kind] + aboard[kind])
    }

    /// The couples whose husband is at one place and whose wife is at another, or at the same.
    fn couples(&self, heads: &[Heads; 3], his: usize, hers: usize) -> u32 {
        let [men, women] = [0, 1].map(|kind| move |place: usize| self.of(heads[place], kind));
        match (men(hers) > 0, his == hers) {
            (true, true) => women(hers),
            (false, false) if men(his) > 0 => (men(his) - women(his)).min(women(hers)),
            _ => 0,
        }
    }

    /// Gives `each` the choices that make up a trip's load. It returns false if no choice of wives
    /// and husbands will do.
    fn draws(&self, scene: Scene, trip: Trip, mut each: impl FnMut(Draw)) -> bool {
        let (heads, from, to) = (self.unpack(scene).0, trip.from as usize, trip.to as usize);
        let plain = |kind| {
            let (pool, taken) = (self.of(heads[from], kind), self.of(trip.load, kind));
            Draw { kind, spouses: None, in_couples: false, pool, taken }
        };
        if !self.party.is_married {
            (0..self.party.kinds.len()).map(plain).for_each(each);
            return true;
        }
        let (men, women, third) = (plain(0), plain(1), 3 - from - to);
        let couples = |his, hers| self.couples(&heads, his, hers);
        if men.taken == 0 {
            let to_husbands = Draw { spouses: Some(to), pool: couples(to, from), ..women };
            let draw = if self.of(heads[to], 0) > 0 { to_husbands } else { women };
            each(draw);
            return draw.taken <= draw.pool;
        }
        // Every wife where the men land must have her husband.
        if couples(third, to) > 0 {
            return false;
        } else if men.taken == men.pool {
            [men, women].into_iter().for_each(each);
            return true;
        }
        // Some men stay, so no man may leave his wife behind.
        let fetched = couples(from, to);
        let Some(spare) = men.taken.checked_sub(women.taken + fetched) else { return false };
        each(Draw { spouses: Some(from), in_couples: true, ..women });
        each(Draw { spouses: Some(to), pool: fetched, taken: fetched, ..men });
        each(Draw { spouses: Some(third), pool: couples(from, third), taken: spare, ..men });
        spare <= couples(from, third)
    }
}

/// The fewest trips over a border that take so many across it. Somebody must bring the boat back each time.
fn trips(travellers: u64, has_boat: bool, seats: u64) -> u64 {
    match (travellers, has_boat) {
        (0, _) => 0,
        (_, false) => 1 + trips(travellers + 1, true, seats),
        (_, true) => 1 + 2 * travellers.saturating_sub(seats).div_ceil(seats.max(2) - 1),
    }
}

/// The ways to share a pool out into groups of these sizes, and the rest.
fn multinomial(mut pool: u32, groups: impl IntoIterator<Item = u32>) -> BigUint {
    let mut ways = BigUint::from(1_u8);
    for group in groups {
        for chosen in 0..group.min(pool - group) {
            ways = ways * (pool - chosen) / (chosen + 1);
        }
        pool -= group;
    }
    ways
}

impl StateSpace for Headcounts<'_> {
    type State = Scene;
    type Move = Trip;

    fn start(&self) -> Scene {
        Scene(Place::Near as u128)
    }

    fn is_goal(&self, scene: &Scene) -> bool {
        scene.0 >> 2 == self.everyone
    }

    fn moves(&self, &scene: &Scene, mut each: impl FnMut(Trip, Scene)) {
        let (heads, from) = self.unpack(scene);
        for &to in landings(from, self.party.island) {
            let mut at =
                Boarding { from: [0; MOST_KINDS], to: [0; MOST_KINDS], aboard: [0; MOST_KINDS] };
            for kind in 0..self.party.kinds.len() {
                [at.from[kind], at.to[kind]] =
                    [from, to].map(|place| self.of(heads[place as usize], kind));
            }
            self.board(0, self.party.seats, 0, &mut at, &mut |load, at| {
                let trip = Trip { load, from, to };
                if self.may_sail(at) && (!self.party.is_married || self.draws(scene, trip, drop)) {
                    each(trip, self.after(scene, trip));
                }
            });
        }
    }

    fn cost(&self, trip: &Trip) -> u32 {
        let aboard =
            self.party.kinds.iter().enumerate().filter(|&(kind, _)| self.of(trip.load, kind) > 0);
        aboard.map(|(_, kind)| kind.time).max().unwrap_or(0)
    }

    /// With no rules, and the quickest traveller's time. Those who are not across must get there; and if
    /// every trip is to or from the island, those on the near bank need other trips to leave it.
    fn heuristic(&self, &scene: &Scene) -> u64 {
        let ((heads, boat), kinds) = (self.unpack(scene), &self.party.kinds);
        let [near, _, island] =
            heads.map(|at| (0..kinds.len()).map(|kind| u64::from(self.of(at, kind))).sum::<u64>());
        let seats = self.party.seats.into();
        let arriving = trips(near + island, boat != Place::Far, seats);
        let leaving = trips(near, boat == Place::Near, seats);
        let trips = match self.party.island {
            Island::Always => arriving + leaving,
            _ => arriving.max(leaving),
        };
        trips * kinds.iter().map(|kind| u64::from(kind.time)).min().unwrap_or(0)
    }

    fn members(&self, &scene: &Scene) -> Option<BigUint> {
        let (heads, kinds) = (self.unpack(scene).0, &self.party.kinds);
        let spread =
            |kind: usize| multinomial(kinds[kind].count, heads.map(|at| self.of(at, kind)));
        Some(match self.party.is_married {
            true => {
                multinomial(kinds[0].count, (0..9).map(|at| self.couples(&heads, at / 3, at % 3)))
            }
            false => (0..kinds.len()).map(spread).product(),
        })
    }

    fn ways(&self, &scene: &Scene, &trip: &Trip) -> BigUint {
        let mut ways = BigUint::from(1_u8);
        self.draws(scene, trip, |draw| ways *= multinomial(draw.pool, [draw.taken]));
        ways
    }
}
