//! The by-products of an answer.

use std::fmt::{self, Display};

use indexmap::IndexMap;
use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

/// The names of the facts that core itself writes and reads.
pub(crate) mod names {
    /// The plain count beside a count of classes.
    pub(crate) const LABELLED: &str = "labelled";
    /// The statement that a claim rests on.
    pub(crate) const THEOREM: &str = "theorem";
    /// The number of solutions that a sample is drawn from.
    pub(crate) const POPULATION: &str = "population";
    /// An exploration's number of states at each distance.
    pub(crate) const LEVELS: &str = "levels";
    /// Of a check: the solutions that passed, their classes, and the rules that the others broke.
    pub(crate) const PASSED: &str = "passed";
    pub(crate) const CLASSES: &str = "classes";
    pub(crate) const BROKEN: &str = "broken";
}

/// A by-product of an answer: a word or a number, a list of facts, or a map to facts.
///
/// Numbers are kept as text, since readers of JSON round large ones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fact(Shape);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
enum Shape {
    Text(String),
    List(Vec<Fact>),
    Map(IndexMap<String, Fact>),
}

impl Fact {
    /// A list of facts.
    pub fn list(items: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self(Shape::List(items.into_iter().map(Into::into).collect()))
    }

    /// A map, which keeps the order of its entries.
    pub fn map(entries: impl IntoIterator<Item = (impl Display, impl Into<Self>)>) -> Self {
        let entries = entries.into_iter().map(|(key, fact)| (key.to_string(), fact.into()));
        Self(Shape::Map(entries.collect()))
    }

    /// The value of a word or number, if it reads as a `T`.
    pub fn parse<T: std::str::FromStr>(&self) -> Option<T> {
        match &self.0 {
            Shape::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    /// The items, if this is a list.
    pub fn items(&self) -> Option<&[Self]> {
        match &self.0 {
            Shape::List(items) => Some(items),
            _ => None,
        }
    }

    /// The entries, if this is a map.
    pub fn entries(&self) -> Option<impl Iterator<Item = (&str, &Self)>> {
        match &self.0 {
            Shape::Map(entries) => Some(entries.iter().map(|(key, fact)| (key.as_str(), fact))),
            _ => None,
        }
    }
}

impl Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Shape::Text(text) => f.write_str(text),
            Shape::List(items) => items.iter().format(", ").fmt(f),
            Shape::Map(entries) => {
                entries.iter().map(|(key, fact)| format!("{key}: {fact}")).format(", ").fmt(f)
            }
        }
    }
}

macro_rules! facts_from {
    ($($source:ty),+) => {$(
        impl From<$source> for Fact {
            fn from(value: $source) -> Self {
                Self(Shape::Text(value.to_string()))
            }
        }
    )+};
}

facts_from!(&str, String, bool, i32, i64, u32, u64, u128, usize, BigUint);
