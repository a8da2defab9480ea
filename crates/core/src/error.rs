use std::fmt::{self, Display};

use crate::terms::Reason;

/// A result whose error is Alcuin's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in a sentence for the user, and of what [kind](ErrorKind).
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    reason: Option<Reason>,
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
        Self { kind: ErrorKind::Input, message: message.into(), reason: None }
    }

    /// A fault of a strategy, not of its user: a solver's answer that fails its check, say.
    pub fn fault(message: impl Into<String>) -> Self {
        Self::new(message).of_kind(ErrorKind::Fault)
    }

    /// Refuses a name that is not among the valid ones, and lists those, nearest first.
    pub fn unknown<'a>(what: &str, given: &str, valid: impl IntoIterator<Item = &'a str>) -> Self {
        crate::suggest::unknown(what, given, valid)
    }

    pub(crate) fn stopped(reason: Reason) -> Self {
        Self {
            kind: ErrorKind::Stopped,
            message: format!("stopped: {reason}"),
            reason: Some(reason),
        }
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
        if self.reason.is_some() { self } else { self.of_kind(ErrorKind::Broken) }
    }

    pub(crate) fn reason(&self) -> Option<Reason> {
        self.reason
    }
}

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

/// Returns an [`Error`] with a formatted message, unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return ::std::result::Result::Err($crate::Error::new(::std::format!($($message)+)));
        }
    };
}
