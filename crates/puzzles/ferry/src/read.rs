//! The TOML format of a ferry puzzle.

use std::fmt::Display;

use alcuin_core::{BuiltIn, BuiltInOrFile, Error, Result, Source};
use itertools::Itertools;
use serde::Deserialize;
use toml::Spanned;

use crate::party::{Ferry, Island, Kind, Party, Puzzle, Rule};

const MOST_KINDS: usize = 32;
const MOST_OF_A_KIND: u32 = 10_000;
const MOST_RULES: usize = 1000;
/// The ways to fill the boat, by head counts. Each is tried in every state.
const MOST_LOADS: u64 = 1_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "title")]
    _title: Option<String>,
    cost: Option<Cost>,
    boat: Boat,
    traveller: Spanned<Vec<Traveller>>,
    #[serde(default)]
    rule: Vec<Spanned<Clause>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Cost {
    Crossings,
    Slowest,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Boat {
    seats: Spanned<u32>,
    max_weight: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Traveller {
    name: Spanned<String>,
    count: Option<Spanned<u32>>,
    #[serde(default)]
    rows: bool,
    weight: Option<u32>,
    time: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Clause {
    kind: ClauseKind,
    a: Vec<Spanned<String>>,
    b: Vec<Spanned<String>>,
    #[serde(default)]
    unless: Vec<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum ClauseKind {
    Apart,
    Outnumber,
}

impl Ferry {
    /// A built-in puzzle.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { party: BuiltInOrFile::named(puzzle) }
    }

    /// Reads a puzzle in TOML.
    pub fn read(source: &Source) -> Result<Self> {
        Ok(Self { party: BuiltInOrFile::of_file(source)? })
    }
}

impl BuiltIn for Party {
    type Name = Puzzle;

    fn text(puzzle: Puzzle) -> &'static str {
        match puzzle {
            Puzzle::WolfGoatCabbage => include_str!("../puzzles/wolf-goat-cabbage.toml"),
            Puzzle::MenAndBoys => include_str!("../puzzles/men-and-boys.toml"),
            Puzzle::BridgeAndTorch => include_str!("../puzzles/bridge-and-torch.toml"),
            Puzzle::JapaneseFamily => include_str!("../puzzles/japanese-family.toml"),
        }
    }

    fn read(source: &Source) -> Result<Self> {
        Reader(source).party()
    }
}

struct Reader<'a>(&'a Source);

impl Reader<'_> {
    fn error<T>(&self, at: &Spanned<T>, cause: impl Display) -> Error {
        self.0.error_at(at.span().start, cause)
    }

    fn require<T>(&self, holds: bool, at: &Spanned<T>, cause: impl Display) -> Result<()> {
        if holds { Ok(()) } else { Err(self.error(at, cause)) }
    }

    fn party(&self) -> Result<Party> {
        let file: File = self.0.toml()?;
        let (seats, travellers) = (&file.boat.seats, file.traveller.as_ref());
        self.require(*seats.as_ref() > 0, seats, "the boat needs a seat")?;
        let is_few = (1..=MOST_KINDS).contains(&travellers.len());
        self.require(
            is_few,
            &file.traveller,
            format_args!("give 1 to {MOST_KINDS} kinds of traveller"),
        )?;
        if let Some(extra) = file.rule.get(MOST_RULES) {
            return Err(self.error(extra, format_args!("the limit is {MOST_RULES} rules")));
        }
        let kinds: Vec<_> = travellers.iter().map(|one| self.kind(one, &file)).try_collect()?;
        let party = Party {
            rules: file.rule.iter().map(|rule| self.rule(rule, &kinds)).try_collect()?,
            is_married: false,
            seats: kinds.iter().map(|kind| kind.count).sum::<u32>().min(*seats.as_ref()),
            wants_least_boat: false,
            max_weight: file.boat.max_weight.unwrap_or(u64::MAX),
            island: Island::None,
            kinds,
        };
        for (index, Traveller { name, .. }) in travellers.iter().enumerate() {
            let is_twice = party.kinds[..index].iter().any(|kind| kind.name == *name.as_ref());
            let others = party.kinds.iter().filter(|kind| kind.name != *name.as_ref());
            let others = Party { kinds: others.cloned().collect(), ..party.clone() };
            let is_new = !is_twice && others.find(name.as_ref()).is_none();
            self.require(
                is_new,
                name,
                format_args!("two travellers are called {:?}", name.as_ref()),
            )?;
        }
        let bits: u32 = party.kinds.iter().map(|kind| kind.count.ilog2() + 1).sum();
        self.require(
            bits <= 120,
            &file.traveller,
            "the counts are over the limit of 120 bits in all",
        )?;
        let cause =
            format_args!("the boat can be filled in over {MOST_LOADS} ways, which is the limit");
        self.require(loads(&party) <= MOST_LOADS, seats, cause).map(|()| party)
    }

    fn kind(&self, traveller: &Traveller, file: &File) -> Result<Kind> {
        let Traveller { name, count, rows, weight, time } = traveller;
        let is_name = !name.as_ref().trim().is_empty() && !name.as_ref().contains(char::is_control);
        self.require(is_name, name, "a name is one line of text, and not empty")?;
        if let Some(count) = count.as_ref().filter(|n| !(1..=MOST_OF_A_KIND).contains(n.as_ref())) {
            return Err(self.error(count, format_args!("count must be from 1 to {MOST_OF_A_KIND}")));
        }
        let is_timed = file.cost == Some(Cost::Slowest);
        let cause = format_args!("the rower {:?} needs a time", name.as_ref());
        self.require(!is_timed || !rows || time.is_some(), name, cause)?;
        let warn = |cause| self.0.warn(self.0.line_of(name.span().start), cause);
        if file.boat.max_weight.is_some() && weight.is_none() {
            warn(format!("{:?} has no weight, and so weighs 1", name.as_ref()));
        }
        if file.cost.is_none() && time.is_some() {
            warn("a time counts only with cost = \"slowest\"".to_owned());
        }
        Ok(Kind {
            name: name.as_ref().clone(),
            count: count.as_ref().map_or(1, |count| *count.as_ref()),
            rows: *rows,
            weight: weight.unwrap_or(1),
            time: if is_timed { time.unwrap_or(0) } else { 1 },
        })
    }

    fn rule(&self, clause: &Spanned<Clause>, kinds: &[Kind]) -> Result<Rule> {
        let names = kinds.iter().map(|kind| kind.name.as_str());
        let find = |name: &Spanned<String>| {
            let place = names.clone().position(|known| known == name.as_ref());
            place.ok_or_else(|| {
                self.error(name, Error::unknown("traveller", name.as_ref(), names.clone()))
            })
        };
        let list = |names: &[Spanned<String>]| {
            names.iter().map(find).process_results(|all| all.unique().collect_vec())
        };
        let Clause { kind, a, b, unless } = clause.as_ref();
        let (a, b, unless) = (list(a)?, list(b)?, list(unless)?);
        self.require(!a.is_empty() && !b.is_empty(), clause, "a rule needs names in both a and b")?;
        match kind {
            ClauseKind::Apart => Ok(Rule::Apart { a, b, unless }),
            ClauseKind::Outnumber if unless.is_empty() => Ok(Rule::Outnumber { a, b }),
            ClauseKind::Outnumber => {
                Err(self.error(clause, "a rule of kind outnumber has no unless"))
            }
        }
    }
}

/// The head counts that fit the seats, or some number past the limit.
fn loads(party: &Party) -> u64 {
    // At each number of passengers, the loads with no more than that.
    let mut within = vec![1_u64; party.seats as usize + 1];
    for count in party.kinds.iter().map(|kind| kind.count as usize) {
        let mut window = 0;
        let next = (0..within.len()).map(|seats| {
            window += within[seats];
            window -= seats.checked_sub(count + 1).map_or(0, |gone| within[gone]);
            window.min(MOST_LOADS + 1)
        });
        within = next.collect();
    }
    within[party.seats as usize]
}
