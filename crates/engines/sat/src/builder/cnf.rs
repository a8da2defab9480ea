//! Variables and plain clauses, and what becomes of them.

use std::fmt::{Debug, Write};
use std::hash::Hash;
use std::sync::Arc;

use alcuin_core::{Error, Options, Question, Result};
use foldhash::HashMap;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::variables::{Lit, Variables};
use crate::clauses::{Clauses, show_line, variable};

/// A puzzle's rules as clauses.
///
/// Solutions are told apart by the [variables](Self::variables) that the puzzle declares, and never
/// by those that the gadgets add. What a unit clause fixes is left out of all later clauses and
/// gadgets, so state such facts first.
#[derive(Debug)]
pub struct Cnf {
    pub(super) clauses: Clauses,
    /// The puzzle's own variables.
    shown: Vec<usize>,
    /// A line of comment for each of them, in an export.
    legend: String,
    /// The value of each variable that a unit clause has fixed, by its number.
    fixed: Vec<Option<bool>>,
    pub(super) xors: HashMap<[i32; 2], Lit>,
    purpose: Purpose,
    broke_symmetry: bool,
    can_break_symmetry: bool,
    options: Options,
    pub(super) cardinality: Cardinality,
    scratch: Vec<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Any one solution will do.
    Solve,
    /// The clauses of `Solve`, with names.
    Export,
    /// Every solution is wanted.
    Count,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Cardinality {
    /// A balanced tree of sums (Bailleux and Boufkhad, 2003).
    Totalizer,
    /// A chain that adds one literal at a time (Sinz, 2005).
    Sequential,
    /// Odd-even merge sort (Batcher, 1968), whose comparators are sums of one literal and another.
    Network,
}

/// A finished encoding.
#[derive(Clone)]
pub(crate) struct Encoding {
    pub(crate) clauses: Arc<Clauses>,
    /// The variables of a [`Model`](super::Model).
    pub(crate) shown: Arc<[usize]>,
    /// Whether it leaves solutions out.
    pub(crate) broke_symmetry: bool,
    /// Whether it would, for another purpose.
    pub(crate) can_break_symmetry: bool,
    pub(crate) comments: String,
    /// The variables by which counts and lists tell models apart, if those are not all of `shown`.
    pub(crate) projection: Option<Arc<[usize]>>,
    /// Why the models must not be counted, if they must not.
    pub(crate) uncountable: Option<Error>,
}

impl Encoding {
    pub(crate) fn allows(&self, question: Question) -> Result<()> {
        match (question, &self.uncountable) {
            (Question::Count | Question::Sample, Some(refusal)) => Err(refusal.clone()),
            _ => Ok(()),
        }
    }
}

/// Clauses outside a strategy, which can be read as a [`Formula`](crate::Formula). No symmetry is broken.
impl Default for Cnf {
    fn default() -> Self {
        Self::new(Purpose::Count, Cardinality::Totalizer, Options::default())
    }
}

impl Cnf {
    pub(crate) fn new(purpose: Purpose, cardinality: Cardinality, options: Options) -> Self {
        Self {
            clauses: Clauses::default(),
            shown: Vec::new(),
            legend: String::new(),
            fixed: vec![None],
            xors: HashMap::default(),
            purpose,
            broke_symmetry: false,
            can_break_symmetry: false,
            options,
            cardinality,
            scratch: Vec::new(),
        }
    }

    /// The values of the strategy's options.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Declares one variable for each distinct key. An export calls it by `name` and its key.
    pub fn variables<K: Hash + Eq + Debug>(
        &mut self,
        name: &str,
        keys: impl IntoIterator<Item = K>,
    ) -> Variables<K> {
        let (offset, mut literals) = (self.shown.len(), IndexMap::default());
        for key in keys {
            literals.entry(key).or_insert_with_key(|key| {
                let literal = self.auxiliary();
                self.shown.push(variable(literal.0));
                if self.purpose == Purpose::Export {
                    let label = format!("{name} {key:?}").replace(char::is_control, " ");
                    let _ = writeln!(self.legend, "c {} {label}", literal.0);
                }
                literal
            });
        }
        Variables { literals, offset }
    }

    /// A new variable that is no part of a solution.
    pub fn auxiliary(&mut self) -> Lit {
        self.clauses.variables += 1;
        self.fixed.push(None);
        Lit(self.clauses.variables as i32)
    }

    /// At least one of the literals holds.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.scratch.clear();
        for literal in literals {
            match self.fold(literal) {
                Lit::TRUE => return,
                Lit::FALSE => {}
                Lit(open) => self.scratch.push(open),
            }
        }
        if let [unit] = self.scratch[..] {
            self.fixed[variable(unit)] = Some(unit > 0);
        }
        self.clauses.push(self.scratch.iter().copied());
    }

    /// Adds constraints that leave at least one solution, if there is any. They are left out when
    /// solutions are counted or listed. They may not declare variables of the puzzle.
    pub fn break_symmetry(&mut self, constrain: impl FnOnce(&mut Self)) {
        self.can_break_symmetry = true;
        if self.purpose != Purpose::Count {
            let (clauses, shown) = (self.clauses.len(), self.shown.len());
            constrain(self);
            assert_eq!(shown, self.shown.len(), "a symmetry break declares variables");
            self.broke_symmetry |= self.clauses.len() > clauses;
        }
    }

    /// A constant, if the literal's value is known.
    pub(super) fn fold(&self, literal: Lit) -> Lit {
        match self.fixed.get(variable(literal.0)) {
            Some(&Some(value)) => Lit::from(value == (literal.0 > 0)),
            _ => literal,
        }
    }

    pub(crate) fn finish(self) -> Encoding {
        let mut comments = self.legend;
        if self.purpose == Purpose::Export {
            if self.broke_symmetry {
                comments += "c Symmetry is broken: some solutions are left out, but never all.\n";
            }
            comments += &show_line(&self.shown);
        }
        Encoding {
            clauses: Arc::new(self.clauses),
            shown: self.shown.into(),
            broke_symmetry: self.broke_symmetry,
            can_break_symmetry: self.can_break_symmetry,
            comments,
            projection: None,
            uncountable: None,
        }
    }
}
