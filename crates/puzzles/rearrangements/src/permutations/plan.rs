//! An instance of `permutations`, and the moves and arrangements that its parameters stand for.

use alcuin_core::{Error, Result, ensure, quote};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub(super) const MOST_PLACES: usize = 1000;
const MOST_MOVES: usize = 10_000;

/// Moves that permute numbered places, and the labels that they are to take from a start to a goal.
#[derive(Clone, Debug)]
pub struct Permutations {
    pub(super) generators: Option<String>,
    pub(super) puzzle: Option<Puzzle>,
    pub(super) size: Option<usize>,
    pub(super) file: Option<Written>,
    pub(super) start: Option<String>,
    pub(super) goal: Option<String>,
    pub(super) inverses: bool,
}

/// A built-in family of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Puzzle {
    /// A move reverses any prefix.
    Pancake,
    /// A move turns a ring by one place, or reverses places 1 to 4.
    TopSpin,
}

/// Disjoint cycles of places, from 0.
pub(super) type Cycles = Vec<Vec<usize>>;

/// What a file gives.
#[derive(Clone, Debug, Default)]
pub(super) struct Written {
    pub(super) moves: Vec<(String, Cycles)>,
    pub(super) start: Option<Vec<String>>,
    pub(super) goal: Option<Vec<String>>,
}

pub(super) struct Plan {
    /// Each move's name, and the place to which it takes what is in each place. No two are alike.
    pub(super) moves: Vec<(String, Vec<u32>)>,
    pub(super) start: Vec<String>,
    pub(super) goal: Vec<String>,
}

impl Permutations {
    pub(super) fn blank() -> Self {
        let (generators, start, goal) = (None, None, None);
        Self { generators, puzzle: None, size: None, file: None, start, goal, inverses: true }
    }

    /// The moves in cycles, as in `(1 2);(1 2 3 4)`.
    pub fn generated(generators: impl Into<String>) -> Self {
        Self { generators: Some(generators.into()), ..Self::blank() }
    }

    /// A built-in puzzle with so many places.
    pub fn puzzle(puzzle: Puzzle, size: usize) -> Self {
        Self { puzzle: Some(puzzle), size: Some(size), ..Self::blank() }
    }

    /// The label in each place at the start, as in `3,1,2,1`.
    #[must_use]
    pub fn start(self, labels: impl Into<String>) -> Self {
        Self { start: Some(labels.into()), ..self }
    }

    /// The label in each place at the goal. Without this, it is the start sorted.
    #[must_use]
    pub fn goal(self, labels: impl Into<String>) -> Self {
        Self { goal: Some(labels.into()), ..self }
    }

    /// Whether each move's inverse is a move too, as it is by default.
    #[must_use]
    pub fn inverses(self, inverses: bool) -> Self {
        Self { inverses, ..self }
    }

    pub(super) fn plan(&self) -> Result<Plan> {
        let given = |param: &Option<String>, written: fn(&Written) -> Option<Vec<String>>, name| {
            let labels = param.as_deref().map(labels).transpose().map_err(|e| e.at(name))?;
            Ok::<_, Error>(labels.or(self.file.as_ref().and_then(written)))
        };
        let start = given(&self.start, |file| file.start.clone(), "start")?;
        let goal = given(&self.goal, |file| file.goal.clone(), "goal")?;
        let labelled = start.as_ref().or(goal.as_ref()).map(Vec::len);
        let named = self.named_moves(labelled)?;
        let moved = named.iter().flat_map(|(_, cycles)| cycles.iter().flatten()).max();
        let least = self.size.unwrap_or(moved.map_or(1, |last| last + 1));
        let places = labelled.unwrap_or(least);
        let name = if start.is_some() { "start" } else { "goal" };
        ensure!(
            places == least || places > least && self.size.is_none(),
            "{name} has {places} labels, but there are {least} places"
        );
        let start = start.unwrap_or_else(|| (1..=places).map(|label| label.to_string()).collect());
        let goal = goal.unwrap_or_else(|| sorted(&start));
        ensure!(
            sorted(&goal) == sorted(&start),
            "goal must have the labels of the start, each as often: {}",
            quote(&sorted(&start).join(","))
        );
        Ok(Plan { moves: distinct(&named, places, self.inverses), start, goal })
    }

    fn named_moves(&self, labelled: Option<usize>) -> Result<Vec<(String, Cycles)>> {
        ensure!(self.size.is_none() || self.puzzle.is_some(), "size= goes with puzzle=");
        let moves = match (&self.generators, self.puzzle, &self.file) {
            (Some(text), None, None) => generators(text).map_err(|error| error.at("generators"))?,
            (None, None, Some(file)) => file.moves.clone(),
            (None, Some(puzzle), None) => {
                let size = self.size.or(labelled);
                puzzle.moves(size.ok_or_else(|| Error::new("puzzle= needs size= or start="))?)?
            }
            _ => return Err(Error::new("give just one of generators=, puzzle= and file=")),
        };
        ensure!(moves.len() <= MOST_MOVES, "there can be at most {MOST_MOVES} moves");
        Ok(moves)
    }
}

impl Puzzle {
    fn moves(self, size: usize) -> Result<Vec<(String, Cycles)>> {
        let reversal =
            |length: usize| (0..length / 2).map(|at| vec![at, length - 1 - at]).collect();
        Ok(match self {
            Self::Pancake => (2..=size).map(|top| (format!("flip{top}"), reversal(top))).collect(),
            Self::TopSpin => {
                ensure!(size >= 4, "top-spin needs at least 4 places");
                vec![("turn".into(), vec![(0..size).collect()]), ("spin".into(), reversal(4))]
            }
        })
    }
}

/// Numbers come first, by their values.
fn sorted(labels: &[String]) -> Vec<String> {
    let key = |label: &String| (label.parse::<i128>().map_err(drop), label.clone());
    labels.iter().cloned().sorted_by_key(key).collect()
}

/// Leaves out a move that does nothing, or the same as an earlier one. An inverse has a name with a prime.
fn distinct(named: &[(String, Cycles)], places: usize, inverses: bool) -> Vec<(String, Vec<u32>)> {
    let images = |cycles: &Cycles, is_inverse: bool| {
        let mut images = Vec::from_iter(0..places as u32);
        for (&from, &to) in cycles.iter().flat_map(|cycle| cycle.iter().circular_tuple_windows()) {
            let (from, to) = if is_inverse { (to, from) } else { (from, to) };
            images[from] = to as u32;
        }
        images
    };
    let mut moves = IndexMap::from([(images(&Vec::new(), false), String::new())]);
    for (name, cycles) in named {
        moves.entry(images(cycles, false)).or_insert_with(|| name.clone());
    }
    let mut taken: indexmap::IndexSet<_> = named.iter().map(|one| one.0.clone()).collect();
    for (name, cycles) in named.iter().filter(|_| inverses) {
        moves.entry(images(cycles, true)).or_insert_with(|| {
            let mut name = format!("{name}'");
            while !taken.insert(name.clone()) {
                name.push('\'');
            }
            name
        });
    }
    moves.into_iter().skip(1).map(|(images, name)| (name, images)).collect()
}

fn unbracketed(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text)
}

/// Words between commas or spaces.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}

pub(super) fn labels(text: &str) -> Result<Vec<String>> {
    let text = unbracketed(text).trim().trim_end_matches(',');
    ensure!(text.split(',').all(|part| !part.trim().is_empty()), "a label is missing");
    let labels = Vec::from_iter(words(text).map(str::to_owned));
    ensure!(labels.len() <= MOST_PLACES, "there can be at most {MOST_PLACES} places");
    Ok(labels)
}

pub(super) fn cycles(text: &str) -> Result<Cycles> {
    let misspelt = || Error::new(format!("{} is not in cycles, as (1 2 3)(4 5) is", quote(text)));
    let place = |word: &str| match word.parse::<usize>() {
        Ok(place @ 1..=MOST_PLACES) => Ok(place - 1),
        _ => Err(Error::new(format!("{} is no place from 1 to {MOST_PLACES}", quote(word)))),
    };
    let mut cycles = Cycles::new();
    for cycle in text.trim().split_inclusive(')') {
        let inside = cycle.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let inside = inside.filter(|inside| !inside.contains('(')).ok_or_else(misspelt)?;
        cycles.push(words(inside).map(place).try_collect()?);
    }
    if let Some(twice) = cycles.iter().flatten().duplicates().next() {
        return Err(Error::new(format!("{} names place {} twice", quote(text), twice + 1)));
    }
    let is_run_together = |cycle: &Vec<usize>| cycle.len() == 1 && cycle[0] >= 9;
    ensure!(
        !cycles.iter().all(is_run_together),
        "{} moves nothing; put spaces between the places, as in (1 2 3)",
        quote(text)
    );
    Ok(cycles)
}

/// Permutations between semicolons, or between commas as GAP lists them. Each may follow `name=`.
fn generators(text: &str) -> Result<Vec<(String, Cycles)>> {
    let mut is_inside = false;
    let parts = unbracketed(text).split(|c| {
        is_inside = c == '(' || is_inside && c != ')';
        c == ';' || c == ',' && !is_inside
    });
    let mut moves = Vec::new();
    for (number, part) in (1..).zip(parts.filter(|part| !part.trim().is_empty())) {
        let (name, text) = part.split_once('=').unwrap_or(("", part));
        let name = if name.trim().is_empty() { format!("g{number}") } else { name.trim().into() };
        moves.push((name, cycles(text)?));
    }
    ensure!(!moves.is_empty(), "there is none; write them as in (1 2);(1 2 3 4)");
    match moves.iter().map(|one| &one.0).duplicates().next() {
        Some(name) => Err(Error::new(format!("two are named {}", quote(name)))),
        None => Ok(moves),
    }
}
