//! The embedded default.
//!
//! varisat has no way to be stopped or limited, except that it gives up when its proof cannot be
//! written. So it always writes one, into a [`ProofSink`]. Its `failed_core` can be wrong: never use it.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use alcuin_core::{Error, Result};
use varisat::config::SolverConfigUpdate;
use varisat::solver::SolverError;
use varisat::{ExtendFormula, Lit, ProofFormat, Solver};

use super::backend::{Backend, Query, Signals, Verdict};

/// About what a conflict takes in varisat's own format, which does not show where lemmas end.
const BYTES_PER_CONFLICT: u64 = 200;
/// A longer memory and rarer restarts than varisat's own, 0.95 and 128. `docs/performance.md` has
/// what they gain and lose.
const ACTIVITY_DECAY: f32 = 0.98;
const CONFLICTS_PER_RESTART: u64 = 512;
/// The kind of error by which the sink closes.
const CLOSED: io::ErrorKind = io::ErrorKind::TimedOut;

pub(super) struct Varisat {
    solver: Solver<'static>,
    variables: usize,
    clause: Vec<Lit>,
}

impl Varisat {
    pub(super) fn new(query: &Query, signals: &Arc<Signals>) -> Result<Self> {
        // With DRAT, varisat panics on a clause that comes after a solve.
        let is_drat = query.most_models == 1;
        let file = query.drat.as_ref().map(File::create).transpose().map_err(unwritable)?;
        // Its own format also spells out each model.
        let models = 4 * (query.most_models * query.clauses.variables) as u64;
        let bytes = query.effort.saturating_mul(BYTES_PER_CONFLICT).saturating_add(models);
        let left = if is_drat { query.effort } else { bytes };
        let sink = ProofSink { signals: signals.clone(), left, is_drat, last_byte: 0, file };
        let (mut solver, mut tuning) = (Solver::new(), SolverConfigUpdate::new());
        tuning.vsids_decay = Some(ACTIVITY_DECAY);
        tuning.luby_restart_interval_scale = Some(CONFLICTS_PER_RESTART);
        solver.config(&tuning).expect("both are in range");
        solver.write_proof(
            sink,
            if is_drat { ProofFormat::BinaryDrat } else { ProofFormat::Varisat },
        );
        Ok(Self { solver, variables: query.clauses.variables, clause: Vec::new() })
    }
}

impl Backend for Varisat {
    fn add(&mut self, clause: &[i32]) {
        self.clause.clear();
        self.clause.extend(clause.iter().map(|&literal| Lit::from_dimacs(literal as isize)));
        self.solver.add_clause(&self.clause);
    }

    fn solve(&mut self) -> Result<Verdict> {
        match self.solver.solve() {
            Ok(true) => {
                let mut values = vec![false; self.variables];
                for literal in self.solver.model().unwrap_or_default() {
                    values[literal.index()] = literal.is_positive();
                }
                Ok(Verdict::Satisfiable(values))
            }
            Ok(false) => Ok(Verdict::Unsatisfiable),
            Err(SolverError::ProofIoError { cause }) if cause.kind() == CLOSED => {
                Ok(Verdict::Unknown)
            }
            Err(SolverError::ProofIoError { cause }) => Err(unwritable(cause)),
            Err(other) => Err(Error::fault(format!("varisat failed: {other}"))),
        }
    }
}

fn unwritable(cause: io::Error) -> Error {
    Error::new(format!("cannot write the solver's proof to a temporary file: {cause}"))
}

struct ProofSink {
    signals: Arc<Signals>,
    /// Lemmas of DRAT, or else bytes.
    left: u64,
    is_drat: bool,
    last_byte: u8,
    file: Option<File>,
}

impl Write for ProofSink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.left == 0 || self.signals.stop.load(Ordering::Relaxed) {
            return Err(CLOSED.into());
        }
        let mut spent = bytes.len() as u64;
        if self.is_drat {
            let starts_lemma =
                |&&byte: &&u8| std::mem::replace(&mut self.last_byte, byte) == 0 && byte == b'a';
            spent = bytes.iter().filter(starts_lemma).count() as u64;
            self.signals.conflicts.fetch_add(spent, Ordering::Relaxed);
        }
        self.left = self.left.saturating_sub(spent);
        self.file.iter_mut().try_for_each(|file| file.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
