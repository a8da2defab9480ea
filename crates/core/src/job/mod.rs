//! What a strategy sees of its run, and how what it establishes becomes an answer.

mod claims;
mod context;
mod estimate;
mod execute;
mod optimise;
mod proof;
mod raw;
mod sample;
mod table;
mod typed;
mod views;

pub(crate) use self::context::{Context, SaveCheckpoint, UpTo};
pub(crate) use self::execute::{Body, execute};
pub(crate) use self::proof::{
    BoundChecker, CertificateChecker, ProofChecker, check_saved_proof, derives,
};
pub(crate) use self::raw::SolutionSink;
pub use self::typed::Job;
pub(crate) use self::views::Views;
