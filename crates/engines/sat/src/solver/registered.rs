//! Solvers that are Rust types of the user's own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, PoisonError, RwLock};

use alcuin_core::{Result, ensure};

use super::backend::{Backend, Query, Signals, Verdict};
use crate::clauses::Clauses;

static SOLVERS: RwLock<BTreeMap<String, Arc<dyn SatSolver>>> = RwLock::new(BTreeMap::new());

/// A SAT solver of your own. Once it is [registered](register_solver), the option `solver` can name it.
///
/// Its models are checked against the clauses. That there is none is believed, unless the run asks for a proof.
pub trait SatSolver: Send + Sync + 'static {
    /// Decides some clauses. Several calls may run at once.
    fn solve(&self, call: &SolverCall) -> Result<Verdict>;
}

/// What a [`SatSolver`] is asked.
pub struct SolverCall {
    clauses: Clauses,
    drat: Option<PathBuf>,
    signals: Arc<Signals>,
}

impl SolverCall {
    /// The variables are numbered from 1 to this.
    pub fn variables(&self) -> usize {
        self.clauses.variables
    }

    /// The literals of each clause, as DIMACS has them. The run's seed has shuffled them.
    pub fn clauses(&self) -> impl Iterator<Item = &[i32]> {
        self.clauses.iter()
    }

    /// Whether a limit has stopped the run. Ask now and then, and answer [`Verdict::Unknown`] if so.
    pub fn is_stopped(&self) -> bool {
        self.signals.stop.load(Ordering::Relaxed)
    }

    /// Reports work, such as conflicts, for the record's `steps`.
    pub fn add_steps(&self, steps: u64) {
        self.signals.conflicts.fetch_add(steps, Ordering::Relaxed);
    }

    /// Where to write a proof in the DRAT format, if one is wanted.
    pub fn proof(&self) -> Option<&Path> {
        self.drat.as_deref()
    }
}

/// Makes `solver=NAME` mean this solver, for every problem and in the whole process. It fails if the name is
/// taken, or is not made of letters, digits and hyphens.
pub fn register_solver(name: &str, solver: impl SatSolver) -> Result<()> {
    let is_word = !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '-');
    ensure!(is_word, "{name:?} cannot name a solver: use letters, digits and hyphens");
    let mut solvers = SOLVERS.write().unwrap_or_else(PoisonError::into_inner);
    let is_taken = solvers.contains_key(name) || ["varisat", "cadical"].contains(&name);
    ensure!(!is_taken, "there is a solver {name} already");
    solvers.insert(name.to_owned(), Arc::new(solver));
    Ok(())
}

pub(super) fn names() -> Vec<String> {
    SOLVERS.read().unwrap_or_else(PoisonError::into_inner).keys().cloned().collect()
}

pub(super) struct Registered {
    solver: Arc<dyn SatSolver>,
    call: SolverCall,
}

impl Registered {
    /// The name is one of [`names`].
    pub(super) fn new(name: &str, query: &Query, signals: &Arc<Signals>) -> Self {
        let solver = SOLVERS.read().unwrap_or_else(PoisonError::into_inner)[name].clone();
        let (clauses, drat) = (Clauses::new(query.clauses.variables), query.drat.clone());
        Self { solver, call: SolverCall { clauses, drat, signals: signals.clone() } }
    }
}

impl Backend for Registered {
    fn add(&mut self, clause: &[i32]) {
        self.call.clauses.push(clause.iter().copied());
    }

    fn solve(&mut self) -> Result<Verdict> {
        let (verdict, variables) = (self.solver.solve(&self.call)?, self.call.variables());
        if let Verdict::Satisfiable(values) = &verdict {
            let given = values.len();
            ensure!(given == variables, "the solver gave {given} values for {variables} variables");
        }
        Ok(verdict)
    }
}
