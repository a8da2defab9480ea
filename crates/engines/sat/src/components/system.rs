//! A simplified formula, laid out for the search.

use super::literal::{Literal, Variable};
use super::parity::Parity;

/// What a variable is to the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It tells models apart.
    Shown,
    /// It only needs some value.
    Hidden,
    /// It is in no constraint any more, and the others give it its value.
    Eliminated,
}

/// Many lists, end to end.
pub(super) struct Lists<T> {
    items: Vec<T>,
    starts: Vec<usize>,
}

impl<T: Copy> Lists<T> {
    fn new(lists: impl IntoIterator<Item: IntoIterator<Item = T>>) -> Self {
        let (mut items, mut starts) = (Vec::new(), vec![0]);
        for list in lists {
            items.extend(list);
            starts.push(items.len());
        }
        Self { items, starts }
    }

    /// Each item goes to the list of its number.
    fn grouped(lists: usize, mut numbered: Vec<(usize, T)>) -> Self {
        numbered.sort_by_key(|&(list, _)| list);
        let mut starts = vec![0; lists + 1];
        numbered.iter().for_each(|&(list, _)| starts[list + 1] += 1);
        (0..lists).for_each(|list| starts[list + 1] += starts[list]);
        Self { items: numbered.into_iter().map(|(_, item)| item).collect(), starts }
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(super) fn get(&self, list: usize) -> &[T] {
        &self.items[self.starts[list]..self.starts[list + 1]]
    }

    pub(super) fn all(&self) -> &[T] {
        &self.items
    }
}

pub(super) struct System {
    pub(super) roles: Vec<Role>,
    pub(super) units: Vec<Literal>,
    /// By literal: those that must hold if it does not.
    pub(super) partners: Lists<Literal>,
    /// The clauses of two literals, by the variable of the first, which is the lesser.
    pub(super) binaries: Lists<[Literal; 2]>,
    /// The longer clauses, and then the parities. An odd number of a parity's literals hold.
    pub(super) constraints: Lists<Literal>,
    pub(super) first_parity: usize,
}

impl System {
    /// No clause or parity is empty, and each is sorted.
    pub(super) fn new(
        roles: Vec<Role>,
        mut clauses: Vec<Vec<Literal>>,
        parities: Vec<Parity>,
    ) -> Self {
        clauses.sort_unstable();
        clauses.dedup();
        let (mut units, mut partners, mut binaries) = (Vec::new(), Vec::new(), Vec::new());
        let (mut constraints, mut long_parities) = (Vec::new(), Vec::new());
        for Parity { variables, is_odd } in parities {
            let literal = |(at, variable)| Literal::new(variable, at > 0 || is_odd);
            match variables[..] {
                [only] => units.push(Literal::new(only, is_odd)),
                _ => long_parities.push(variables.into_iter().enumerate().map(literal).collect()),
            }
        }
        for clause in clauses {
            match clause[..] {
                [only] => units.push(only),
                [first, second] => {
                    partners.extend([(first.index(), second), (second.index(), first)]);
                    binaries.push((first.place(), [first, second]));
                }
                _ => constraints.push(clause),
            }
        }
        let first_parity = constraints.len();
        constraints.append(&mut long_parities);
        Self {
            units,
            partners: Lists::grouped(2 * roles.len(), partners),
            binaries: Lists::grouped(roles.len(), binaries),
            constraints: Lists::new(constraints),
            first_parity,
            roles,
        }
    }

    /// Its variables and literals.
    pub(super) fn size(&self) -> usize {
        self.roles.len() + self.partners.all().len() + self.constraints.all().len()
    }

    /// Those that were not eliminated, rising.
    pub(super) fn variables(&self) -> impl Iterator<Item = Variable> {
        (0..).zip(&self.roles).filter(|(_, role)| **role != Role::Eliminated).map(|(one, _)| one)
    }

    #[inline]
    pub(super) fn is_shown(&self, variable: Variable) -> bool {
        self.roles[variable as usize] == Role::Shown
    }
}
