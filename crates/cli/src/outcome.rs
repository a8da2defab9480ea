//! How a command ends: its exit code, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use alcuin_core::{Error, ErrorKind, Question, Reason, Record};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(crate) type Outcome<T> = Result<T, Failure>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Answered = 0,
    Wrong = 1,
    Refused = 2,
    Incomplete = 3,
}

impl Exit {
    pub(crate) fn of(record: &Record) -> Self {
        match record.answer().reason() {
            None | Some(Reason::Limit | Reason::Shard) => Self::Answered,
            Some(Reason::Method) if record.answer().question() == Question::Estimate => {
                Self::Answered
            }
            Some(_) => Self::Incomplete,
        }
    }
}

/// Whether its run did all that it set out to do.
pub(crate) fn is_finished(record: &Record) -> bool {
    matches!(record.answer().reason(), None | Some(Reason::Shard | Reason::Limit | Reason::Method))
}

#[derive(Clone)]
pub(crate) enum Failure {
    Error(Error),
    /// The reader of standard output has had enough.
    ClosedPipe,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// An error of standard output. Those of named files are given their names where they arise.
impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Error::new(format!("cannot write to standard output: {cause}")).into(),
        }
    }
}

/// An error, as one process reports it to another.
#[derive(Serialize, Deserialize)]
pub(crate) struct Complaint {
    pub(crate) error: String,
    /// Whether a strategy's result failed a check.
    pub(crate) is_fault: bool,
}

impl Complaint {
    pub(crate) fn of(error: &Error) -> Value {
        json!(Self { error: error.to_string(), is_fault: error.kind() == ErrorKind::Fault })
    }
}

pub(crate) fn conclude(outcome: Outcome<Exit>) -> ExitCode {
    let exit = match outcome {
        Ok(exit) => exit,
        Err(Failure::ClosedPipe) => Exit::Answered,
        Err(Failure::Error(error)) => {
            say(format_args!("error: {error}"));
            match error.kind() {
                ErrorKind::Broken | ErrorKind::Fault => Exit::Wrong,
                ErrorKind::Stopped => Exit::Incomplete,
                _ => Exit::Refused,
            }
        }
    };
    ExitCode::from(exit as u8)
}

pub(crate) fn warn(warning: impl Display) {
    say(format_args!("warning: {warning}"));
}

/// Writes a line to standard error. If that fails, there is nowhere left to complain.
pub(crate) fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
