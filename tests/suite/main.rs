//! Alcuin as its users meet it. Tests marked `ignore` are run by `cargo xtask slow`.

mod answers;
mod bench;
mod cases;
mod certificates;
mod check;
mod conformance;
#[cfg(unix)]
mod dimacs;
mod docs;
mod files;
mod fuzz;
mod hadamard;
mod library;
#[cfg(unix)]
mod limits;
mod minizinc;
mod optimise;
mod parameters;
mod program;
mod proofs;
mod readers;
mod records;
#[cfg(unix)]
mod resume;
mod shards;
#[cfg(unix)]
mod slurm;
mod sweeps;
#[path = "../../xtask/template/lib.rs"]
pub mod template;
mod verbs;
