//! FlatZinc, as the MiniZinc handbook specifies it.

mod builtins;
mod expression;
mod read;
mod scope;

pub(crate) use self::read::read;
