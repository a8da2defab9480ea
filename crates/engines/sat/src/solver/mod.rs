//! The back ends, behind one question: list so many models of these clauses, within this effort.
//!
//! Each question gets a new solver on a thread of its own. The caller keeps the limits, so it
//! returns on time even if the solver is slow to notice. Every model is checked against the clauses,
//! and a blocking clause then rules it out (McMillan, 2002).

mod backend;
#[cfg(feature = "cadical")]
mod cadical;
mod external;
mod registered;
mod scramble;
mod varisat;

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use alcuin_core::{Error, Result, ensure};
use serde::{Deserialize, Serialize};

pub(crate) use self::backend::Query;
pub use self::backend::Verdict;
use self::backend::{Backend, POLL, Signals};
pub use self::registered::{SatSolver, SolverCall, register_solver};
pub(crate) use self::scramble::Scrambling;
use crate::clauses::{Values, literal};

/// A solver that is told to stop gets this long to clean up, and is then left to end by itself.
const GRACE: Duration = Duration::from_millis(300);
/// CaDiCaL recurses when it minimises clauses.
const STACK_BYTES: usize = 64 << 20;

/// The value of the option `solver`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Solver {
    Varisat,
    #[cfg(feature = "cadical")]
    Cadical,
    External(String),
    Registered(String),
}

impl TryFrom<String> for Solver {
    type Error = Error;

    fn try_from(word: String) -> Result<Self> {
        match (word.as_str(), word.strip_prefix("external:")) {
            ("varisat", _) => Ok(Self::Varisat),
            #[cfg(feature = "cadical")]
            ("cadical", _) => Ok(Self::Cadical),
            #[cfg(not(feature = "cadical"))]
            ("cadical", _) => Err(Error::new(
                "this build lacks the feature cadical; external:cadical runs an installed one",
            )),
            (_, Some(command)) => external::words(command).map(|_| Self::External(command.into())),
            _ if registered::names().contains(&word) => Ok(Self::Registered(word)),
            _ => {
                let own: String = registered::names().iter().map(|it| format!("{it}, ")).collect();
                Err(Error::new(format!(
                    "{word:?} is not {own}varisat, cadical or external:COMMAND"
                )))
            }
        }
    }
}

impl From<Solver> for String {
    fn from(solver: Solver) -> Self {
        match solver {
            Solver::Varisat => "varisat".to_owned(),
            #[cfg(feature = "cadical")]
            Solver::Cadical => "cadical".to_owned(),
            Solver::External(command) => format!("external:{command}"),
            Solver::Registered(name) => name,
        }
    }
}

#[derive(Default)]
pub(crate) struct Reply {
    pub(crate) models: Vec<Values>,
    /// Whether the solver showed that there is no other.
    pub(crate) is_complete: bool,
}

impl Solver {
    /// Whether it is another's code, which may not give the same model each time.
    pub(crate) fn is_external(&self) -> bool {
        matches!(self, Self::External(_) | Self::Registered(_))
    }

    /// `poll` hears of the conflicts since its last call. Its error stops the solver.
    pub(crate) fn ask(
        &self,
        query: Query,
        poll: &mut dyn FnMut(u64) -> Result<()>,
    ) -> Result<Reply> {
        poll(0)?;
        let (signals, (sender, replies)) = (Arc::new(Signals::default()), mpsc::channel());
        let (solver, its_signals) = (self.clone(), signals.clone());
        std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || drop(sender.send(solver.answer(&query, &its_signals))))
            .map_err(|cause| {
                Error::new(format!("cannot start a thread for the solver: {cause}"))
            })?;
        loop {
            let reply = replies.recv_timeout(POLL);
            let polled = poll(signals.conflicts.swap(0, Ordering::Relaxed));
            match (reply, polled) {
                (Ok(reply), _) => return reply,
                (Err(RecvTimeoutError::Disconnected), _) => {
                    return Err(Error::fault("the solver crashed"));
                }
                (_, Err(stopped)) => {
                    signals.stop.store(true, Ordering::Relaxed);
                    let _ = replies.recv_timeout(GRACE);
                    return Err(stopped);
                }
                (_, Ok(())) => {}
            }
        }
    }

    fn answer(&self, query: &Query, signals: &Arc<Signals>) -> Result<Reply> {
        let mut backend: Box<dyn Backend> = match self {
            Self::Varisat => Box::new(varisat::Varisat::new(query, signals)?),
            #[cfg(feature = "cadical")]
            Self::Cadical => Box::new(cadical::Cadical::new(query, signals)?),
            Self::External(command) => Box::new(external::External::new(command, query, signals)),
            Self::Registered(name) => Box::new(registered::Registered::new(name, query, signals)),
        };
        let scrambling = Scrambling::new(query.clauses.variables, query.seed);
        let add = |backend: &mut dyn Backend, clause: &[i32]| {
            backend.add(&clause.iter().map(|&one| scrambling.forth(one)).collect::<Vec<_>>());
        };
        for index in scrambling.order(query.clauses.len()) {
            ensure!(!signals.stop.load(Ordering::Relaxed), "the solver was stopped");
            add(&mut *backend, query.clauses.get(index));
        }
        let mut reply = Reply::default();
        while !signals.stop.load(Ordering::Relaxed) {
            let values = match backend.solve()? {
                Verdict::Satisfiable(values) => scrambling.restore(values),
                Verdict::Unsatisfiable => return Ok(Reply { is_complete: true, ..reply }),
                Verdict::Unknown => break,
            };
            let model = Values(query.shown.iter().map(|variable| values[variable - 1]).collect());
            ensure!(
                query.clauses.first_false(&values).is_none() && !reply.models.contains(&model),
                "the solver {} gave a model that breaks a clause",
                String::from(self.clone())
            );
            reply.models.push(model);
            if reply.models.len() == query.most_models {
                break;
            }
            let blocking =
                query.shown.iter().map(|&variable| literal(variable, !values[variable - 1]));
            add(&mut *backend, &blocking.collect::<Vec<_>>());
        }
        Ok(reply)
    }
}
