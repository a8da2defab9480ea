//! Alcuin as its users meet it. Tests marked `ignore` are run by `cargo xtask slow`.

mod answers;
mod cases;
mod check;
mod conformance;
mod files;
mod hadamard;
mod library;
#[cfg(unix)]
mod limits;
mod program;
mod proofs;
mod records;
mod sweeps;
mod verbs;
