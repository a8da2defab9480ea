//! What it is to satisfy a formula.

use std::collections::BTreeSet;
use std::sync::Arc;

use alcuin_core::{Error, Problem, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::clauses::Clauses;

/// The stated limit.
pub(super) const MOST_VARIABLES: usize = 10_000_000;

/// A formula in conjunctive normal form, as a DIMACS file holds it.
#[derive(Clone, Debug)]
pub struct Formula {
    pub(crate) clauses: Arc<Clauses>,
    /// The XOR lines. An odd number of the literals of each must hold.
    pub(crate) parities: Arc<Clauses>,
    /// The parameter `project`. A record from before it was one has none, which means false.
    pub(super) project: Option<bool>,
    /// The variables by which counts and lists tell models apart, rising, if those are not all.
    pub(super) projection: Option<Arc<[usize]>>,
    pub(super) weights: Option<Weights>,
}

/// The weights of a file's literals, which only an export keeps.
#[derive(Clone, Debug)]
pub(super) struct Weights {
    pub(super) lines: String,
    /// What a count is told.
    pub(super) refusal: Error,
}

/// A solution of a [`Formula`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assignment {
    /// For each variable v from 1 on: v if it is true, and −v if it is false.
    pub literals: Vec<i32>,
}

impl Assignment {
    /// The assignment that gives these values to the variables from 1 on.
    pub fn new(values: impl IntoIterator<Item = bool>) -> Self {
        let literals = (1..).zip(values).map(|(one, value)| if value { one } else { -one });
        Self { literals: literals.collect() }
    }
}

impl Formula {
    /// The formula over the variables from 1 to `variables`, of up to ten million, with these
    /// clauses. A negative number is a negated variable.
    pub fn new(
        variables: usize,
        clauses: impl IntoIterator<Item: IntoIterator<Item = i32>>,
    ) -> Result<Self> {
        ensure!(variables <= MOST_VARIABLES, "the limit is {MOST_VARIABLES} variables");
        let mut formula = Clauses::new(variables);
        clauses.into_iter().for_each(|clause| formula.push(clause));
        ensure_known(formula.iter().flatten(), variables)?;
        Ok(Self::of(formula))
    }

    /// Adds an XOR constraint: an odd number of these literals must be true.
    pub fn xor(mut self, literals: impl IntoIterator<Item = i32>) -> Result<Self> {
        let literals = Vec::from_iter(literals);
        ensure_known(literals.iter(), self.variables())?;
        Arc::make_mut(&mut self.parities).push(literals);
        Ok(self)
    }

    /// Has counts, lists and samples tell models apart by these variables alone.
    pub fn show(self, variables: impl IntoIterator<Item = usize>) -> Result<Self> {
        let (shown, all) = (BTreeSet::from_iter(variables), self.variables());
        for variable in &shown {
            ensure!((1..=all).contains(variable), "{variable} is none of the {all} variables");
        }
        Ok(Self { projection: (shown.len() < all).then(|| shown.into_iter().collect()), ..self })
    }

    pub(super) fn of(clauses: Clauses) -> Self {
        Self {
            clauses: Arc::new(clauses),
            parities: Arc::default(),
            project: Some(true),
            projection: None,
            weights: None,
        }
    }

    /// How many variables there are.
    pub fn variables(&self) -> usize {
        self.clauses.variables
    }

    /// The literals of each clause.
    pub fn clauses(&self) -> impl Iterator<Item = &[i32]> {
        self.clauses.iter()
    }
}

fn ensure_known<'a>(literals: impl Iterator<Item = &'a i32>, variables: usize) -> Result<()> {
    for literal in literals {
        let is_known = (1..=variables).contains(&(literal.unsigned_abs() as usize));
        ensure!(is_known, "{literal} is no literal of {variables} variables");
    }
    Ok(())
}

impl Problem for Formula {
    type Solution = Assignment;

    fn check(&self, Assignment { literals }: &Assignment) -> Result<()> {
        let (given, variables) = (literals.len(), self.clauses.variables);
        ensure!(given == variables, "there are {given} literals for {variables} variables");
        for (variable, literal) in (1..).zip(literals) {
            ensure!(literal.unsigned_abs() == variable, "{literal} stands for variable {variable}");
        }
        let holds = |literal: &i32| literals[literal.unsigned_abs() as usize - 1] == *literal;
        for (number, clause) in (1..).zip(self.clauses.iter()) {
            ensure!(clause.iter().any(holds), "clause {number} is false");
        }
        for (number, parity) in (1..).zip(self.parities.iter()) {
            let holding = parity.iter().filter(|literal| holds(literal)).count();
            ensure!(holding % 2 == 1, "XOR line {number} is false");
        }
        Ok(())
    }
}
