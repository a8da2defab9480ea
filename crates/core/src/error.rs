//! The one error type, and refusals that help.

use std::fmt::{self, Display};
use std::str::FromStr;

use itertools::Itertools;

use crate::terms::{Claim, Evidence, Question, Reason, Simd, Status};

/// A result whose error is Alcuin's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in a sentence for the user, and of what [kind](ErrorKind).
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    cause: Cause,
}

/// What core itself needs to tell one error from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Other,
    Stopped(Reason),
    /// Shards, an estimate or checkpoints were asked of work that is no tree search.
    NoTreeSearch,
}

/// Who or what is behind an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Bad usage or input, a file that cannot be read or written, or a stated limit passed.
    Input,
    /// A solution or a record that was put up for checking is wrong.
    Broken,
    /// A strategy or a description is wrong: it gave a bad solution, say, or contradicted itself.
    Fault,
    /// A limit or a cancellation ended a search. Strategies pass it on with `?`, and the caller
    /// gets an incomplete answer. Only the check of a proof gives it to the caller.
    Stopped,
}

impl Error {
    /// An error in the input. From [`Problem::check`](crate::Problem::check), a broken rule.
    pub fn new(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Input, message: message.into(), cause: Cause::Other }
    }

    /// A fault of a strategy, not of its user: a solver's answer that fails its check, say.
    pub fn fault(message: impl Into<String>) -> Self {
        Self::new(message).of_kind(ErrorKind::Fault)
    }

    /// Refuses a name that is not among the valid ones, and lists those, nearest first.
    pub fn unknown<'a>(what: &str, given: &str, valid: impl IntoIterator<Item = &'a str>) -> Self {
        unknown(what, given, valid.into_iter().collect())
    }

    pub(crate) fn stopped(reason: Reason) -> Self {
        Self {
            kind: ErrorKind::Stopped,
            message: format!("stopped: {reason}"),
            cause: Cause::Stopped(reason),
        }
    }

    pub(crate) fn no_tree_search(message: String) -> Self {
        Self { cause: Cause::NoTreeSearch, ..Self::new(message) }
    }

    pub(crate) fn is_no_tree_search(&self) -> bool {
        self.cause == Cause::NoTreeSearch
    }

    /// Who or what is behind it.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Puts a place, such as a file's name, before the message.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    pub(crate) fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// The verdict of a check, unless a limit cut the check short.
    pub(crate) fn broken(self) -> Self {
        if self.reason().is_some() { self } else { self.of_kind(ErrorKind::Broken) }
    }

    pub(crate) fn reason(&self) -> Option<Reason> {
        match self.cause {
            Cause::Stopped(reason) => Some(reason),
            _ => None,
        }
    }
}

/// Nearness is the similarity of Jaro (1989) and Winkler (1990).
fn unknown(what: &str, given: &str, mut valid: Vec<&str>) -> Error {
    let given: String = given.chars().take(80).collect();
    let nearness = |name: &str| strsim::jaro_winkler(&given.to_lowercase(), name);
    valid.sort_by(|one, other| nearness(other).total_cmp(&nearness(one)));
    Error::new(if valid.is_empty() {
        format!("unknown {what} {given:?}; there are none")
    } else {
        format!("unknown {what} {given:?}; try: {}", valid.iter().format(", "))
    })
}

macro_rules! parse_from_words {
    ($($term:ty),+) => {$(
        impl FromStr for $term {
            type Err = Error;

            fn from_str(word: &str) -> Result<Self> {
                match Self::WORDS.iter().find(|known| known.0 == word) {
                    Some(&(_, term)) => Ok(term),
                    None => Err(Error::unknown("value", word, Self::WORDS.iter().map(|one| one.0))),
                }
            }
        }
    )+};
}

parse_from_words!(Question, Status, Reason, Claim, Evidence, Simd);

/// A user's word, for a message: in quotes, escaped, and cut if it is long.
pub fn quote(word: &str) -> String {
    match word.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}…", &word[..end]),
        None => format!("{word:?}"),
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// The message names no file, so add one with [`at`](Error::at) where it is known.
///
/// It is a feature because a second conversion leaves the error type of some closures open, which would break
/// programs that compile without it.
#[cfg(feature = "io-errors")]
impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::new(cause.to_string())
    }
}

/// Returns an [`Error`] with a formatted message, unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return ::std::result::Result::Err($crate::Error::new(::std::format!($($message)+)));
        }
    };
}
