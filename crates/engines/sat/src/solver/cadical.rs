//! CaDiCaL, linked in by the feature `cadical`.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use alcuin_core::{Result, ensure};
use cadical_sys::{CaDiCal, Learner, Status, Terminator};

use super::backend::{Backend, Query, Signals, Verdict};

pub(super) struct Cadical {
    solver: CaDiCal,
    variables: i32,
    /// The conflicts that the query allows, if they are limited.
    effort: Option<i64>,
    is_proving: bool,
}

impl Cadical {
    pub(super) fn new(query: &Query, signals: &Arc<Signals>) -> Result<Self> {
        let mut solver = CaDiCal::new();
        solver.set("quiet", 1);
        // Factoring adds variables, whose numbers would get in the way of ours.
        solver.set("factor", 0);
        if let Some(path) = &query.drat {
            let is_open = path.to_str().is_some_and(|path| solver.trace_proof2(path));
            ensure!(is_open, "CaDiCaL cannot write its proof to {}", path.display());
        }
        let variables = query.clauses.variables as i32;
        solver.declare_more_variables(variables);
        solver.connect_terminator(Callbacks(signals.clone()));
        solver.connect_learner(Callbacks(signals.clone()));
        let effort = i32::try_from(query.effort).ok().map(i64::from);
        Ok(Self { solver, variables, effort, is_proving: query.drat.is_some() })
    }
}

impl Backend for Cadical {
    fn add(&mut self, clause: &[i32]) {
        clause.iter().chain([&0]).for_each(|&literal| self.solver.add(literal));
    }

    fn solve(&mut self) -> Result<Verdict> {
        if let Some(effort) = self.effort {
            let left = effort - self.solver.get_statistic_value("conflicts");
            self.solver.limit("conflicts", left.max(0) as i32);
        }
        let verdict = match self.solver.solve() {
            Status::SATISFIABLE => {
                Verdict::Satisfiable((1..=self.variables).map(|v| self.solver.val(v) > 0).collect())
            }
            Status::UNSATISFIABLE => Verdict::Unsatisfiable,
            Status::UNKNOWN => Verdict::Unknown,
        };
        if std::mem::take(&mut self.is_proving) {
            self.solver.close_proof_trace(false);
        }
        Ok(verdict)
    }
}

struct Callbacks(Arc<Signals>);

impl Terminator for Callbacks {
    fn terminated(&mut self) -> bool {
        self.0.stop.load(Ordering::Relaxed)
    }
}

impl Learner for Callbacks {
    fn learning(&mut self, _size: i32) -> bool {
        self.0.conflicts.fetch_add(1, Ordering::Relaxed);
        false
    }

    fn learn(&mut self, _literal: i32) {}
}
