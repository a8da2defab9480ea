//! The test that every problem must pass.

mod fields;
mod known;
mod repeats;
mod tampering;

pub use self::known::{conformance, strict_conformance};
