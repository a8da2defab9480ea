//! Clauses as DIMACS numbers them: variable v is the literal v, and its negation is −v.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;

/// It displays as a DIMACS file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clauses {
    /// They are numbered from 1, and need not all occur.
    pub(crate) variables: usize,
    /// Every clause's literals, end to end, and where each clause ends.
    literals: Vec<i32>,
    ends: Vec<usize>,
}

/// What a model gives to some variables, by their places among those.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Values(pub(crate) Vec<bool>);

impl Clauses {
    pub(crate) fn new(variables: usize) -> Self {
        Self { variables, ..Self::default() }
    }

    pub(crate) fn push(&mut self, clause: impl IntoIterator<Item = i32>) {
        self.literals.extend(clause);
        self.ends.push(self.literals.len());
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn get(&self, index: usize) -> &[i32] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.literals[start..self.ends[index]]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[i32]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Roughly what a solver needs to hold them.
    pub(crate) fn solver_bytes(&self) -> u64 {
        (100 * self.variables + 48 * self.len() + 8 * self.literals.len()) as u64
    }

    /// The index of the first clause that is false, where `values[v - 1]` is variable v's value.
    pub(crate) fn first_false(&self, values: &[bool]) -> Option<usize> {
        let holds = |&literal: &i32| values[literal.unsigned_abs() as usize - 1] == (literal > 0);
        self.iter().position(|clause| !clause.iter().any(holds))
    }
}

impl Display for Clauses {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "p cnf {} {}", self.variables, self.len())?;
        self.iter().try_for_each(|clause| {
            clause.iter().try_for_each(|literal| write!(f, "{literal} "))?;
            f.write_str("0\n")
        })
    }
}

pub(crate) fn variable(literal: i32) -> usize {
    literal.unsigned_abs() as usize
}

/// The literal that holds when a variable has this value.
pub(crate) fn literal(variable: usize, value: bool) -> i32 {
    if value { variable as i32 } else { -(variable as i32) }
}

/// The comment by which a DIMACS file names the variables that tell its models apart.
pub(crate) fn show_line(variables: &[usize]) -> String {
    format!("c p show {}\n", variables.iter().chain([&0]).format(" "))
}
