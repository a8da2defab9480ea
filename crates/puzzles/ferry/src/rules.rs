//! What makes a passage right: it is replayed, crossing by crossing.

use alcuin_core::{Error, Objective, Problem, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::party::{
    Ferry, HasParty, Island, JealousCouples, Missionaries, Party, Place, Rule, Seats,
};

/// A solution: the crossings that take everyone over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Passage {
    /// In order. The boat starts at the near bank.
    pub crossings: Vec<Crossing>,
}

/// One trip of the boat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Crossing {
    /// The travellers' names. Where a kind has several, they are numbered: `wife 2`.
    pub aboard: Vec<String>,
    /// Where it lands.
    pub to: Place,
}

impl Passage {
    /// The passage of these crossings.
    pub fn new(crossings: impl IntoIterator<Item = Crossing>) -> Self {
        Self { crossings: crossings.into_iter().collect() }
    }
}

impl Crossing {
    /// These travellers go to that place.
    pub fn new(aboard: impl IntoIterator<Item: Into<String>>, to: Place) -> Self {
        Self { aboard: aboard.into_iter().map(Into::into).collect(), to }
    }
}

const BOAT: usize = 3;
const WHERE: [&str; 4] = ["on the near bank", "on the far bank", "on the island", "in the boat"];

/// Who is where: at a [`Place`], by its number, or in the boat.
struct River<'a> {
    party: &'a Party,
    /// By kind and number.
    places: Vec<Vec<usize>>,
    /// By place and kind.
    heads: [Vec<u32>; 4],
    /// By place, the wives whose husbands are elsewhere.
    unescorted: [u32; 4],
}

impl River<'_> {
    fn shift(&mut self, (kind, number): (usize, u32), to: usize) {
        let number = number as usize;
        let lone_wife = |river: &Self| {
            let [husband, wife] = [0, 1].map(|kind| river.places[kind][number]);
            (husband != wife).then_some(wife)
        };
        if let Some(place) = self.party.is_married.then(|| lone_wife(self)).flatten() {
            self.unescorted[place] -= 1;
        }
        let from = std::mem::replace(&mut self.places[kind][number], to);
        self.heads[from][kind] -= 1;
        self.heads[to][kind] += 1;
        if let Some(place) = self.party.is_married.then(|| lone_wife(self)).flatten() {
            self.unescorted[place] += 1;
        }
    }

    fn keeps_the_rules(&self, place: usize) -> Result<()> {
        let heads = &self.heads[place];
        let is_scandal = self.unescorted[place] > 0 && heads[0] > 0;
        ensure!(!is_scandal, "a wife is with another man {}, without her husband", WHERE[place]);
        let some = |kinds: &[usize]| kinds.iter().map(|&kind| heads[kind]).sum::<u32>();
        for (number, rule) in (1..).zip(&self.party.rules) {
            let is_broken = match rule {
                Rule::Outnumber { a, b } => some(a) > 0 && some(b) > some(a),
                Rule::Apart { a, b, unless } => {
                    let meet =
                        |&x: &usize, &y: &usize| heads[x] > 0 && heads[y] > u32::from(x == y);
                    some(unless) == 0 && a.iter().any(|x| b.iter().any(|y| meet(x, y)))
                }
            };
            ensure!(!is_broken, "rule {number} is broken {}", WHERE[place]);
        }
        Ok(())
    }

    fn cross(&mut self, from: Place, Crossing { aboard, to }: &Crossing) -> Result<()> {
        let party = self.party;
        let calls_at_island = from == Place::Island || *to == Place::Island;
        let is_route = match party.island {
            Island::None => !calls_at_island,
            Island::Optional => true,
            Island::Always => calls_at_island,
        };
        ensure!(is_route && from != *to, "the boat cannot go there from where it is");
        ensure!(aboard.len() <= party.seats as usize, "the boat has {} seats", party.seats);
        let mut travellers = Vec::new();
        for name in aboard {
            let one =
                party.find(name).ok_or_else(|| Error::new(format!("there is no {name:?}")))?;
            ensure!(self.places[one.0][one.1 as usize] == from as usize, "{name:?} cannot board");
            self.shift(one, BOAT);
            travellers.push(one);
        }
        let kinds = travellers.iter().map(|&(kind, _)| &party.kinds[kind]);
        ensure!(kinds.clone().any(|kind| kind.rows), "nobody aboard can row");
        let weight: u64 = kinds.map(|kind| u64::from(kind.weight)).sum();
        ensure!(weight <= party.max_weight, "the boat cannot bear a weight of {weight}");
        self.keeps_the_rules(BOAT)?;
        travellers.into_iter().for_each(|one| self.shift(one, *to as usize));
        (0..BOAT).try_for_each(|place| self.keeps_the_rules(place))
    }
}

fn check(party: &Party, passage: &Passage) -> Result<()> {
    let everyone: Vec<_> = party.kinds.iter().map(|kind| kind.count).collect();
    let mut river = River {
        party,
        places: everyone.iter().map(|&count| vec![Place::Near as usize; count as usize]).collect(),
        heads: std::array::from_fn(|_| vec![0; everyone.len()]),
        unescorted: [0; 4],
    };
    river.heads[Place::Near as usize].clone_from(&everyone);
    let mut boat = Place::Near;
    for (number, crossing) in (1..).zip(&passage.crossings) {
        river.cross(boat, crossing).map_err(|error| error.at(format_args!("crossing {number}")))?;
        boat = crossing.to;
    }
    ensure!(river.heads[Place::Far as usize] == everyone, "not everyone reaches the far bank");
    Ok(())
}

fn cost(party: &Party, passage: &Passage) -> Option<i64> {
    let time = |name: &String| party.find(name).map(|(kind, _)| i64::from(party.kinds[kind].time));
    passage.crossings.iter().map(|crossing| crossing.aboard.iter().filter_map(time).max()).sum()
}

macro_rules! crossing_problem {
    ($problem:ty, $validate:expr) => {
        impl Problem for $problem {
            type Solution = Passage;

            fn validate(&self) -> Result<()> {
                $validate(self)
            }

            fn check(&self, passage: &Passage) -> Result<()> {
                check(&self.party(), passage)
            }

            fn objective(&self) -> Option<Objective> {
                Some(Objective::Least)
            }

            fn value(&self, passage: &Passage) -> Option<i64> {
                cost(&self.party(), passage)
            }
        }
    };
}

crossing_problem!(Missionaries, |_| Ok(()));
crossing_problem!(Ferry, |ferry: &Ferry| {
    ensure!(ferry.party.given() == 1, "ferry needs either puzzle= or file=");
    Ok(())
});
crossing_problem!(JealousCouples, |couples: &JealousCouples| {
    let is_sound = match &couples.seats {
        Seats::Number(seats) => (1..=20_000).contains(seats),
        Seats::Word(word) => word == "least",
    };
    ensure!(is_sound, "seats must be a whole number from 1 to 20000, or least");
    Ok(())
});
