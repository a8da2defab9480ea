//! Certificates of counts. The manual has the format.
//!
//! The [writer](write()) retraces the method that counted, in steps that need no search to check. The
//! [checker](check()) shares no code with it, nor with any engine.

mod check;
mod subproblems;
mod write;

pub(crate) use self::check::check;
pub(crate) use self::subproblems::admit;
pub(crate) use self::write::{Guide, write};
