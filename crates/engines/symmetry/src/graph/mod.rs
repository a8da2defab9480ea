//! Automorphisms and canonical forms of coloured graphs, by individualisation and refinement
//! (McKay, 1981; McKay and Piperno, 2014).
//!
//! Refinement works on hashes, so a collision can only leave a partition coarser than it might be. Every
//! automorphism is verified, and forms are compared whole.

mod coloured;
mod refine;
mod search;
#[cfg(test)]
mod tests;

pub use self::coloured::{Automorphisms, GoOn, Graph, Labelling};
pub(crate) use self::refine::mix;
