//! A puzzle's variables, named by keys of its own, and their values.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Index, Not};
use std::sync::Arc;

use indexmap::IndexMap;

use crate::clauses::{Values, variable};

/// A variable or its negation, which `!` gives; or a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lit(pub(super) i32);

impl Lit {
    /// It always holds. Constants can stand wherever a literal can, and cost nothing.
    pub const TRUE: Self = Self(i32::MAX);
    /// It never holds.
    pub const FALSE: Self = Self(-i32::MAX);

    /// As DIMACS writes it, unless it is a constant.
    pub fn number(self) -> Option<i32> {
        (self != Self::TRUE && self != Self::FALSE).then_some(self.0)
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

impl From<bool> for Lit {
    fn from(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }
}

/// One variable for each key of type `K`. Indexing by a key gives its literal, and panics if the
/// key was not declared.
#[derive(Clone, Debug)]
pub struct Variables<K> {
    pub(super) literals: IndexMap<K, Lit, foldhash::fast::RandomState>,
    /// The place of the first among all the puzzle's variables.
    pub(super) offset: usize,
}

impl<K> Variables<K> {
    /// Each key with its literal, in the order of their declaration.
    pub fn iter(&self) -> impl Iterator<Item = (&K, Lit)> {
        self.literals.iter().map(|(key, &literal)| (key, literal))
    }

    /// Every literal.
    pub fn all(&self) -> impl Iterator<Item = Lit> {
        self.literals.values().copied()
    }

    /// The literals of the keys that pass a test.
    pub fn select(&self, wanted: impl Fn(&K) -> bool) -> impl Iterator<Item = Lit> {
        self.iter().filter(move |(key, _)| wanted(key)).map(|(_, literal)| literal)
    }
}

impl<K: Hash + Eq + Debug> Variables<K> {
    /// A key's literal, if the key was declared.
    pub fn get(&self, key: K) -> Option<Lit> {
        self.literals.get(&key).copied()
    }

    fn place(&self, key: &K) -> usize {
        self.literals.get_index_of(key).unwrap_or_else(|| panic!("there is no variable {key:?}"))
    }
}

impl<K: Hash + Eq + Debug> Index<K> for Variables<K> {
    type Output = Lit;

    fn index(&self, key: K) -> &Lit {
        &self.literals[self.place(&key)]
    }
}

/// Values of a puzzle's variables under which all its clauses can hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Model {
    pub(crate) values: Vec<bool>,
    /// The number of each variable, rising.
    numbers: Arc<[usize]>,
}

impl Model {
    pub(crate) fn new(Values(values): Values, numbers: &Arc<[usize]>) -> Self {
        Self { values, numbers: numbers.clone() }
    }

    /// A literal's value. An [auxiliary](super::Cnf::auxiliary) one, such as a gadget's, has none.
    pub fn value(&self, literal: Lit) -> Option<bool> {
        let Some(number) = literal.number() else { return Some(literal == Lit::TRUE) };
        let place = self.numbers.binary_search(&variable(number)).ok()?;
        Some(self.values[place] == (number > 0))
    }

    /// The value of a key's variable. It panics if the key was not declared.
    pub fn holds<K: Hash + Eq + Debug>(&self, variables: &Variables<K>, key: K) -> bool {
        self.values[variables.offset + variables.place(&key)]
    }

    /// The keys whose variables are true, in the order of their declaration.
    pub fn chosen<'a, K>(&self, variables: &'a Variables<K>) -> impl Iterator<Item = &'a K> {
        let values = variables.literals.keys().zip(&self.values[variables.offset..]);
        values.filter(|(_, value)| **value).map(|(key, _)| key)
    }
}
