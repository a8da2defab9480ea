//! An instance as its user states it: items and options by name.

use std::ops::RangeInclusive;
use std::sync::Arc;

use alcuin_core::{Error, Result, ensure, quote};
use indexmap::IndexSet;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::cycles::Permutations;
use crate::incidence::{Incidence, Multiplicity, ONCE};

/// Keeps every number and offset within 32 bits. No file within the limit on inputs reaches it.
const MOST_MARKS: usize = 1 << 30;
const MOST_TIMES: u32 = 1_000_000_000;
/// The limit on the costs of all the options together.
pub(crate) const MOST_COST: i64 = 1_000_000_000_000_000;

/// An instance of exact cover with colours, multiplicities and costs. It displays in Knuth's DLX format.
#[derive(Clone, Debug, Default)]
pub struct ExactCover {
    /// By mark.
    words: Arc<IndexSet<Box<str>, foldhash::fast::RandomState>>,
    pub(crate) incidence: Arc<Incidence>,
    /// The sum of the costs, if any option has been given one.
    total_cost: Option<i64>,
    pub(crate) at_most: Option<i64>,
    pub(crate) notation: Notation,
    pub(crate) symmetries: Option<Arc<Permutations>>,
    pub(crate) invariant_under: Option<Arc<Permutations>>,
}

/// How a solution is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Notation {
    #[default]
    Options,
    Items,
}

impl ExactCover {
    /// An instance with these items and no options yet. There must be a primary item.
    /// Names are distinct, hold no white space, `:` or `|`, and do not start with `//`.
    pub fn new(
        primary: impl IntoIterator<Item: AsRef<str>>,
        secondary: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Self> {
        let mut matrix = Self::default();
        primary.into_iter().try_for_each(|name| matrix.declare(name.as_ref(), Some(ONCE)))?;
        ensure!(matrix.primaries() > 0, "there is no primary item");
        secondary.into_iter().try_for_each(|name| matrix.declare(name.as_ref(), None))?;
        Ok(matrix)
    }

    fn declare(&mut self, name: &str, multiplicity: Option<Multiplicity>) -> Result<()> {
        ensure!(
            is_one_word(name) && !name.contains([':', '|']) && !name.starts_with("//"),
            "{} cannot name an item: a name is one word, without : or | or a leading //",
            quote(name)
        );
        let (words, incidence) =
            (Arc::make_mut(&mut self.words), Arc::make_mut(&mut self.incidence));
        ensure!(incidence.items < MOST_MARKS, "there are more than {MOST_MARKS} items");
        ensure!(words.insert(name.into()), "the item {} is declared twice", quote(name));
        incidence.multiplicities.extend(multiplicity);
        incidence.item_of.push(incidence.items as u32);
        incidence.items += 1;
        Ok(())
    }

    /// Says in how many of the chosen options a primary item must be, if that is not exactly one.
    pub fn set_multiplicity(&mut self, item: &str, times: RangeInclusive<u32>) -> Result<()> {
        let number = self.mark_of(item).filter(|&mark| (mark as usize) < self.primaries());
        let number =
            number.ok_or_else(|| Error::new(format!("{} is no primary item", quote(item))))?;
        let (least, most) = times.into_inner();
        ensure!(
            (least.max(1)..=MOST_TIMES).contains(&most),
            "{} is wanted {least} to {most} times; the most must be from {} to {MOST_TIMES}",
            quote(item),
            least.max(1)
        );
        Arc::make_mut(&mut self.incidence).multiplicities[number as usize] = [least, most];
        Ok(())
    }

    /// Adds an option and returns its number, from 0. Each word is `item`, or `item:colour` for a
    /// secondary item, or `|17` for a cost. An option without a primary item is numbered, but is never
    /// chosen. After an error, the instance has the options that it had.
    ///
    /// With costs, the solutions are the cheapest covers. Costs are whole, from 0, and add up to 10¹⁵ at most.
    pub fn add_option(&mut self, words: impl IntoIterator<Item: AsRef<str>>) -> Result<usize> {
        let (mut marks, mut cost) = (Vec::with_capacity(8), None);
        for word in words {
            self.add_word(word.as_ref(), &mut marks, &mut cost)?;
        }
        ensure!(!marks.is_empty(), "an option needs an item");
        self.add_marks(&marks, cost)
    }

    fn add_word(&mut self, word: &str, marks: &mut Vec<u32>, cost: &mut Option<i64>) -> Result<()> {
        let Some(digits) = word.strip_prefix('|') else {
            return self.mark(word).map(|mark| marks.push(mark));
        };
        let part = digits.parse().ok().filter(|part| (0..=MOST_COST).contains(part));
        let part: i64 = part.ok_or_else(|| {
            Error::new(format!(
                "{} is no cost: that is | and a whole number from 0 to {MOST_COST}",
                quote(word)
            ))
        })?;
        *cost = Some(cost.unwrap_or(0).saturating_add(part));
        Ok(())
    }

    pub(crate) fn add_marks(&mut self, marks: &[u32], cost: Option<i64>) -> Result<usize> {
        let items = marks.iter().map(|&mark| self.incidence.item_of(mark));
        let is_rising = items.clone().is_sorted_by(|one, next| one < next);
        if !is_rising
            && let Some((item, _)) =
                items.sorted_unstable().tuple_windows().find(|(one, next)| one == next)
        {
            return Err(Error::new(format!(
                "the item {} is twice in one option",
                quote(self.word(item))
            )));
        }
        let total = cost.map(|cost| self.total_cost.unwrap_or(0).saturating_add(cost));
        ensure!(total <= Some(MOST_COST), "the costs add up to more than {MOST_COST}");
        let incidence = Arc::make_mut(&mut self.incidence);
        ensure!(
            incidence.marks.len() + marks.len() <= MOST_MARKS,
            "the options hold over {MOST_MARKS} items"
        );
        incidence.push_option(marks.iter().copied(), cost.unwrap_or(0));
        self.total_cost = total.or(self.total_cost);
        Ok(incidence.options() - 1)
    }

    fn mark(&mut self, word: &str) -> Result<u32> {
        if let Some(mark) = self.mark_of(word) {
            return Ok(mark);
        }
        let (name, colour) = word.split_once(':').unwrap_or((word, ""));
        let Some(item) = self.mark_of(name) else {
            let name = quote(if name.is_empty() { word } else { name });
            return Err(Error::new(format!("the item {name} is not on the line of items")));
        };
        ensure!(
            item as usize >= self.primaries(),
            "{} gives a colour to a primary item",
            quote(word)
        );
        ensure!(is_one_word(colour), "{} needs one word of colour after the colon", quote(word));
        Arc::make_mut(&mut self.incidence).item_of.push(item);
        Ok(Arc::make_mut(&mut self.words).insert_full(word.into()).0 as u32)
    }

    /// Makes the solutions all the covers that cost no more than this, and not only the cheapest.
    pub fn set_at_most(&mut self, cost: Option<i64>) {
        self.at_most = cost;
    }

    /// The words of the option with this number, if there is one. Its cost is not among them.
    pub fn option(&self, number: usize) -> Option<impl Iterator<Item = &str>> {
        let marks = (number < self.options()).then(|| self.incidence.marks(number as u32))?;
        Some(marks.iter().map(|&mark| self.word(mark)))
    }

    /// The names of the primary items.
    pub fn primary_items(&self) -> impl Iterator<Item = &str> {
        (0..self.primaries()).map(|item| self.word(item as u32))
    }

    /// The names of the secondary items.
    pub fn secondary_items(&self) -> impl Iterator<Item = &str> {
        (self.primaries()..self.incidence.items).map(|item| self.word(item as u32))
    }

    /// How many options there are.
    pub fn options(&self) -> usize {
        self.incidence.options()
    }

    pub(crate) fn primaries(&self) -> usize {
        self.incidence.primaries()
    }

    pub(crate) fn has_costs(&self) -> bool {
        self.total_cost.is_some()
    }

    pub(crate) fn word(&self, mark: u32) -> &str {
        &self.words[mark as usize]
    }

    pub(crate) fn mark_of(&self, word: &str) -> Option<u32> {
        self.words.get_index_of(word).map(|mark| mark as u32)
    }

    /// Takes another instance's items and options, and keeps its own parameters.
    pub(crate) fn replace_options(&mut self, other: Self) {
        (self.words, self.incidence, self.total_cost) =
            (other.words, other.incidence, other.total_cost);
    }
}

fn is_one_word(text: &str) -> bool {
    !text.is_empty() && !text.contains(char::is_whitespace)
}
