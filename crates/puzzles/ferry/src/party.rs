//! The three kinds of instance, and the party that each of them poses.

use std::borrow::Cow;

use alcuin_core::BuiltInOrFile;
use serde::{Deserialize, Serialize};

/// Where a traveller or the boat can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Place {
    /// The bank on which all start.
    Near,
    /// The bank that all must reach.
    Far,
    /// The island, if there is one.
    Island,
}

/// Whether the river has an island.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Island {
    /// It has none.
    None,
    /// The boat may go between any two of the three places.
    Optional,
    /// The boat never goes from bank to bank.
    Always,
}

/// Travellers who differ in nothing but their numbers.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub(crate) name: String,
    pub(crate) count: u32,
    pub(crate) rows: bool,
    pub(crate) weight: u32,
    /// What a crossing costs at least, with one of these aboard.
    pub(crate) time: u32,
}

/// What no company may be. Kinds go by their places in the party.
#[derive(Clone, Debug)]
pub(crate) enum Rule {
    /// One of `a` and another of `b`, with none of `unless`.
    Apart { a: Vec<usize>, b: Vec<usize>, unless: Vec<usize> },
    /// Some of `a`, and more of `b`.
    Outnumber { a: Vec<usize>, b: Vec<usize> },
}

#[derive(Clone, Debug)]
pub(crate) struct Party {
    pub(crate) kinds: Vec<Kind>,
    pub(crate) rules: Vec<Rule>,
    /// The two kinds are husbands and wives, married by their numbers, and the husbands are jealous.
    pub(crate) is_married: bool,
    pub(crate) seats: u32,
    pub(crate) wants_least_boat: bool,
    pub(crate) max_weight: u64,
    pub(crate) island: Island,
}

impl Party {
    fn of_pairs(names: [&str; 2], count: u32, seats: u32) -> Self {
        let kind =
            |name: &str| Kind { name: name.to_owned(), count, rows: true, weight: 1, time: 1 };
        Self {
            kinds: names.map(kind).into(),
            rules: Vec::new(),
            is_married: false,
            seats,
            wants_least_boat: false,
            max_weight: u64::MAX,
            island: Island::None,
        }
    }

    /// Whether some crossing costs other than 1.
    pub(crate) fn is_timed(&self) -> bool {
        self.kinds.iter().any(|kind| kind.time != 1)
    }

    /// A traveller's name. Numbers are from 0 here, and from 1 in names.
    pub(crate) fn name(&self, kind: usize, number: u32) -> String {
        match &self.kinds[kind] {
            Kind { name, count: 1, .. } => name.clone(),
            Kind { name, .. } => format!("{name} {}", number + 1),
        }
    }

    /// The kind and the number of the traveller of this name.
    pub(crate) fn find(&self, name: &str) -> Option<(usize, u32)> {
        self.kinds.iter().enumerate().find_map(|(index, kind)| {
            let rest = name.strip_prefix(&kind.name)?;
            if kind.count == 1 {
                return rest.is_empty().then_some((index, 0));
            }
            let digits = rest.strip_prefix(' ').filter(|digits| !digits.starts_with(['0', '+']))?;
            digits.parse().ok().filter(|&number| number <= kind.count).map(|n: u32| (index, n - 1))
        })
    }
}

pub(crate) trait HasParty {
    /// It may be asked of a valid instance only.
    fn party(&self) -> Cow<'_, Party>;
}

/// A built-in puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Puzzle {
    /// Alcuin's showman, who can take one of the three at a time.
    WolfGoatCabbage,
    /// Three men and three boys, in a boat for one man or two boys.
    MenAndBoys,
    /// Four walkers of different speeds, two at a time.
    BridgeAndTorch,
    /// Two parents, four children, an officer and a thief.
    JapaneseFamily,
}

/// A party and its rules, from a file or built in.
#[derive(Clone, Debug)]
pub struct Ferry {
    pub(crate) party: BuiltInOrFile<Party>,
}

impl HasParty for Ferry {
    fn party(&self) -> Cow<'_, Party> {
        Cow::Borrowed(self.party.get())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "give a number from 1 to 20000, or least")]
pub(crate) enum Seats {
    Number(u32),
    Word(String),
}

/// Couples cross a river, and no wife may be with another man unless her husband is there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JealousCouples {
    pub(crate) couples: u32,
    pub(crate) seats: Seats,
    pub(crate) island: Island,
}

impl JealousCouples {
    /// So many couples, in a boat with so many seats.
    pub fn new(couples: u32, seats: u32) -> Self {
        Self { couples, seats: Seats::Number(seats), island: Island::None }
    }

    /// So many couples, in the least boat that will do. The fact `seats` has its size.
    pub fn least_boat(couples: u32) -> Self {
        Self { seats: Seats::Word("least".to_owned()), ..Self::new(couples, 1) }
    }

    /// Puts an island in the river.
    #[must_use]
    pub fn island(self, island: Island) -> Self {
        Self { island, ..self }
    }
}

impl HasParty for JealousCouples {
    fn party(&self) -> Cow<'_, Party> {
        let (seats, wants_least_boat) = match self.seats {
            Seats::Number(seats) => (seats, false),
            Seats::Word(_) => (2 * self.couples, true),
        };
        let party = Party::of_pairs(["husband", "wife"], self.couples, seats);
        Cow::Owned(Party { is_married: true, wants_least_boat, island: self.island, ..party })
    }
}

/// Missionaries and as many cannibals cross a river, and the missionaries are never outnumbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Missionaries {
    pub(crate) pairs: u32,
    pub(crate) seats: u32,
}

impl Missionaries {
    /// So many of each, in a boat with so many seats.
    pub fn new(pairs: u32, seats: u32) -> Self {
        Self { pairs, seats }
    }
}

impl HasParty for Missionaries {
    fn party(&self) -> Cow<'_, Party> {
        let party = Party::of_pairs(["missionary", "cannibal"], self.pairs, self.seats);
        Cow::Owned(Party { rules: vec![Rule::Outnumber { a: vec![0], b: vec![1] }], ..party })
    }
}
