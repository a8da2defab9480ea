//! A model, and how it is built.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use alcuin_core::Objective;
use itertools::Itertools;

use crate::constraint::{Constraint, Var};
use crate::domain::Domain;

/// The name under which a solution gives an objective that is no output.
pub(crate) const OBJECTIVE: &str = "_objective";

/// Bounded integer variables under constraints, perhaps with an objective.
///
/// A solution is an assignment of the [outputs](Self::output) that can be completed. Other variables never add to a count.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub(crate) statement: Arc<Statement>,
    /// MiniZinc's, which has gone into the statement.
    pub(crate) data: Option<String>,
    pub(crate) symmetries: Option<Arc<Cycles>>,
    /// For a search: the objective must be this good at least.
    pub(crate) bound: Option<i64>,
    /// What has been worked out from all this, by those who know its types.
    kept: Arc<[OnceLock<Box<dyn Any + Send + Sync>>; 5]>,
}

/// A file's name, and each of its lines' number and cycles.
pub(crate) type Cycles = (String, Vec<(usize, Vec<Vec<String>>)>);

#[derive(Clone, Debug, Default)]
pub(crate) struct Statement {
    pub(crate) domains: Vec<Domain>,
    pub(crate) names: HashMap<Var, String>,
    constants: HashMap<i64, Var>,
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) outputs: Vec<Output>,
    pub(crate) objective: Option<(Objective, Var)>,
    pub(crate) search: Vec<Phase>,
}

/// A search annotation: some variables to decide, and how.
#[derive(Clone, Debug)]
pub(crate) struct Phase {
    pub(crate) vars: Vec<Var>,
    pub(crate) selection: Selection,
    /// Whether the greatest value is tried first.
    pub(crate) is_descending: bool,
}

/// Which open variable is decided next. Ties go to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    First,
    /// Minimum remaining values.
    Fewest,
    /// The one with the least value.
    Smallest,
    /// The one with the greatest.
    Largest,
}

#[derive(Clone, Debug)]
pub(crate) struct Output {
    pub(crate) name: String,
    pub(crate) vars: Vec<Var>,
    /// The first and the last index of each dimension. A single variable has none.
    pub(crate) dimensions: Vec<[i64; 2]>,
    pub(crate) is_boolean: bool,
}

impl Model {
    /// One with no variables yet.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn change(&mut self) -> &mut Statement {
        self.forget();
        Arc::make_mut(&mut self.statement)
    }

    pub(crate) fn forget(&mut self) {
        if self.kept.iter().any(|kept| kept.get().is_some()) || Arc::strong_count(&self.kept) > 1 {
            self.kept = Arc::default();
        }
    }

    /// A new variable, such as `model.variable(0..=7)`.
    pub fn variable(&mut self, domain: impl Into<Domain>) -> Var {
        let domains = &mut self.change().domains;
        domains.push(domain.into());
        Var(domains.len() - 1)
    }

    /// A variable that has only this value.
    pub fn constant(&mut self, value: i64) -> Var {
        let var = self
            .statement
            .constants
            .get(&value)
            .copied()
            .unwrap_or_else(|| self.variable(value..=value));
        *self.change().constants.entry(value).or_insert(var)
    }

    /// The least and the greatest value that one of its variables was given.
    pub fn bounds(&self, var: Var) -> Option<[i64; 2]> {
        self.statement.domains.get(var.0).map(Domain::bounds)
    }

    /// Adds a constraint on its own variables.
    pub fn add(&mut self, constraint: Constraint) {
        self.change().constraints.push(constraint);
    }

    /// Makes a list of variables part of a solution, under a name.
    pub fn output(&mut self, name: impl Into<String>, vars: impl IntoIterator<Item = Var>) {
        let vars = vars.into_iter().collect_vec();
        let dimensions = vec![[1, vars.len() as i64]];
        self.change().outputs.push(Output {
            name: name.into(),
            vars,
            dimensions,
            is_boolean: false,
        });
    }

    /// Makes the solutions those in which a variable is least, or greatest.
    pub fn optimise(&mut self, objective: Objective, var: Var) {
        self.change().objective = Some((objective, var));
    }

    /// The same, with only the solutions that are this good at least.
    pub(crate) fn bounded(&self, bound: Option<i64>) -> Self {
        if bound == self.bound {
            self.clone()
        } else {
            Self { bound, kept: Arc::default(), ..self.clone() }
        }
    }

    /// Works something out once for all its clones. Each type has a place of its own.
    pub(crate) fn kept<T: Any + Send + Sync>(&self, place: Kept, make: impl FnOnce() -> T) -> &T {
        self.kept[place as usize]
            .get_or_init(|| Box::new(make()))
            .downcast_ref()
            .expect("a place has one type")
    }

    /// All that a solution shows: the outputs, and then an objective that is not among them.
    pub(crate) fn shown(&self) -> &[Output] {
        self.kept::<Vec<Output>>(Kept::Shown, || {
            let Statement { outputs, objective, .. } = &*self.statement;
            let hidden = objective
                .iter()
                .filter(|(_, var)| outputs.iter().all(|output| !output.vars.contains(var)));
            let hidden = hidden.map(|&(_, var)| Output {
                name: OBJECTIVE.into(),
                vars: vec![var],
                dimensions: Vec::new(),
                is_boolean: false,
            });
            outputs.iter().cloned().chain(hidden).collect()
        })
    }

    pub(crate) fn shown_variables(&self) -> impl Iterator<Item = Var> {
        self.shown().iter().flat_map(|output| &output.vars).copied()
    }
}

pub(crate) enum Kept {
    Shown,
    Mentions,
    Group,
    Cover,
    Tuned,
}
