//! A problem with all that goes with it: the builder, and the asking, checking and verifying.

mod agreement;
mod ask;
mod builder;
mod check;
mod choice;
mod description;
mod export;
mod verify;

pub(crate) use self::agreement::{agree, agree_in_full, is_confirmed, recheck};
pub(crate) use self::ask::History;
pub use self::builder::Describe;
pub(crate) use self::check::{FROM, MIXED, Submission};
pub use self::choice::{Choice, Trials};
pub(crate) use self::description::Description;
