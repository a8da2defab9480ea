//! A problem with all that goes with it: the builder, and the asking, checking and verifying.

mod ask;
mod builder;
mod check;
mod description;
mod verify;

pub(crate) use self::ask::History;
pub use self::builder::Describe;
pub(crate) use self::check::FROM;
pub(crate) use self::description::{Description, Submitted};
pub(crate) use self::verify::{agree, recheck};
