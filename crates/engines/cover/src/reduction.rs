//! A problem that stands for the user's: its covers, with some forced options, are exactly theirs.

use std::sync::Arc;

use crate::incidence::{Incidence, Subproblem};

#[derive(Clone, Debug)]
pub(crate) struct Reduction {
    pub(crate) incidence: Arc<Incidence>,
    /// The user's options that each option stands for, unless they are the same.
    origins: Option<Arc<[Box<[u32]>]>>,
    /// The user's options that are in every cover, and their cost.
    forced: Vec<u32>,
    pub(crate) forced_cost: i64,
}

impl Reduction {
    pub(crate) fn identity(incidence: Arc<Incidence>) -> Self {
        Self { incidence, origins: None, forced: Vec::new(), forced_cost: 0 }
    }

    /// A problem each of whose options stands for some of the user's.
    pub(crate) fn standing_for(incidence: Incidence, origins: Vec<Box<[u32]>>) -> Self {
        Self { origins: Some(origins.into()), ..Self::identity(incidence.into()) }
    }

    /// The same problem, as if its own options were the user's.
    pub(crate) fn as_written(&self) -> Self {
        Self { forced_cost: self.forced_cost, ..Self::identity(self.incidence.clone()) }
    }

    fn origin<'a>(&'a self, option: &'a u32) -> &'a [u32] {
        match &self.origins {
            Some(origins) => &origins[*option as usize],
            None => std::slice::from_ref(option),
        }
    }

    /// The user's options in a cover, ascending.
    pub(crate) fn expand(&self, chosen: &[u32]) -> Vec<usize> {
        let options = chosen.iter().flat_map(|option| self.origin(option)).chain(&self.forced);
        let mut options: Vec<_> = options.map(|&option| option as usize).collect();
        options.sort_unstable();
        options
    }

    pub(crate) fn cost(&self, chosen: &[u32]) -> i64 {
        self.forced_cost + chosen.iter().map(|&option| self.incidence.cost(option)).sum::<i64>()
    }

    /// What is left once `taken` are chosen, numbered afresh. Options keep the order that `left` gives
    /// them. Secondary items on which none of them can clash are dropped.
    pub(crate) fn restricted(&self, left: &Subproblem, taken: &[u32]) -> Self {
        const NONE: u32 = u32::MAX;
        let old = &*self.incidence;
        let (mut first_mark, mut can_clash) = (vec![NONE; old.items], vec![false; old.items]);
        let marks = || left.options.iter().flat_map(|&option| old.marks(option)).copied();
        for mark in marks().filter(|&mark| mark as usize >= old.primaries()) {
            let item = old.item_of(mark);
            let first = std::mem::replace(&mut first_mark[item as usize], mark);
            can_clash[item as usize] |= first != NONE && (first != mark || mark == item);
        }

        let mut new = Incidence { has_repeats: old.has_repeats, ..Incidence::default() };
        let mut renumbered = vec![NONE; old.words()];
        new.multiplicities = left.items.iter().map(|&(_, multiplicity)| multiplicity).collect();
        let secondaries = (0..old.items as u32).filter(|&item| can_clash[item as usize]);
        for item in left.items.iter().map(|&(item, _)| item).chain(secondaries) {
            renumbered[item as usize] = new.items as u32;
            new.item_of.push(new.items as u32);
            new.items += 1;
        }
        for mark in marks() {
            let item = renumbered[old.item_of(mark) as usize];
            if item != NONE && renumbered[mark as usize] == NONE {
                renumbered[mark as usize] = new.words() as u32;
                new.item_of.push(item);
            }
        }
        for &option in &left.options {
            let marks = old.marks(option).iter().map(|&mark| renumbered[mark as usize]);
            new.push_option(marks.filter(|&mark| mark != NONE), old.cost(option));
        }
        Self {
            incidence: new.into(),
            origins: Some(left.options.iter().map(|option| self.origin(option).into()).collect()),
            forced: self.expand(taken).into_iter().map(|option| option as u32).collect(),
            forced_cost: self.cost(taken),
        }
    }
}
