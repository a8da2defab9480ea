//! A matrix whose items are values of the author's own type.

use std::collections::HashSet;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;

use alcuin_core::{Error, Result};
use foldhash::HashMap;

use crate::matrix::ExactCover;

/// Builds an [`ExactCover`] from items of any type, such as cells or the variants of an enum. Exports and
/// messages call an item by its `Debug` form.
#[derive(Clone, Debug)]
pub struct CoverBuilder<K> {
    matrix: ExactCover,
    names: HashMap<K, String>,
}

impl<K: Hash + Eq + Debug> CoverBuilder<K> {
    /// A matrix with these items, which are distinct, and no options yet. There must be a primary item.
    pub fn new(
        primary: impl IntoIterator<Item = K>,
        secondary: impl IntoIterator<Item = K>,
    ) -> Result<Self> {
        let (mut names, mut taken) = (HashMap::default(), HashSet::new());
        let mut declare = |item: K| {
            let mut name = format!("{item:?}").replace(char::is_whitespace, "");
            name = name.replace([':', '|', '/'], "_");
            if names.contains_key(&item) {
                return Err(Error::new(format!("the item {item:?} is declared twice")));
            }
            while name.is_empty() || !taken.insert(name.clone()) {
                name += &format!("#{}", names.len());
            }
            names.insert(item, name.clone());
            Ok(name)
        };
        let primary: Vec<_> = primary.into_iter().map(&mut declare).collect::<Result<_>>()?;
        let secondary: Vec<_> = secondary.into_iter().map(&mut declare).collect::<Result<_>>()?;
        Ok(Self { matrix: ExactCover::new(primary, secondary)?, names })
    }

    /// Adds an option and returns its number, from 0.
    pub fn add_option(&mut self, items: impl IntoIterator<Item = K>) -> Result<usize> {
        self.add_coloured_option(items, [], None)
    }

    /// Likewise for an option that also gives colours to some secondary items, and may have a cost.
    pub fn add_coloured_option(
        &mut self,
        items: impl IntoIterator<Item = K>,
        coloured: impl IntoIterator<Item = (K, usize)>,
        cost: Option<i64>,
    ) -> Result<usize> {
        let plain = items.into_iter().map(|item| name(&self.names, &item).cloned());
        let coloured = coloured
            .into_iter()
            .map(|(item, colour)| Ok(format!("{}:{colour}", name(&self.names, &item)?)));
        let words = plain.chain(coloured).chain(cost.map(|cost| Ok(format!("|{cost}"))));
        self.matrix.add_option(words.collect::<Result<Vec<_>>>()?)
    }

    /// Says in how many of the chosen options a primary item must be, if that is not exactly one.
    pub fn set_multiplicity(&mut self, item: K, times: RangeInclusive<u32>) -> Result<()> {
        self.matrix.set_multiplicity(name(&self.names, &item)?, times)
    }

    /// The matrix.
    pub fn finish(self) -> ExactCover {
        self.matrix
    }
}

fn name<'a, K: Hash + Eq + Debug>(names: &'a HashMap<K, String>, item: &K) -> Result<&'a String> {
    names.get(item).ok_or_else(|| Error::new(format!("the item {item:?} is not declared")))
}
