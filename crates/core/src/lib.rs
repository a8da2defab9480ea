//! What every Alcuin problem is built on.
//!
//! An author writes three things:
//!
//! 1. the rules, as a [`Problem`];
//! 2. one or more strategies: plain functions that search with a [`Walk`] and report to a [`Job`];
//! 3. a [`Describe`], which names the parameters and strategies.
//!
//! From Rust, a `Describe` gives a typed [`Answer`] under the limits of a [`Run`]. For programs
//! that know no problem in advance, it finishes into an [`Entry`] of a [`Catalog`]; an entry and
//! some `name=value` words make an [`Instance`], whose answers are [`Record`]s.
//!
//! ```
//! use alcuin_core::{Describe, Job, Problem, Result, Run, Walk, ensure};
//!
//! /// Permutations that move every element.
//! #[derive(Clone)]
//! struct Derangements {
//!     size: usize,
//! }
//!
//! impl Problem for Derangements {
//!     type Solution = Vec<usize>;
//!
//!     fn check(&self, images: &Vec<usize>) -> Result<()> {
//!         ensure!(images.len() == self.size, "there are {} images", images.len());
//!         for element in 0..self.size {
//!             ensure!(images.contains(&element), "nothing goes to {element}");
//!             ensure!(images[element] != element, "{element} stays where it is");
//!         }
//!         Ok(())
//!     }
//! }
//!
//! fn extend(walk: &mut Walk<Vec<usize>>, size: usize, images: &mut Vec<usize>) {
//!     if images.len() == size {
//!         return walk.found(|| images.clone());
//!     }
//!     for image in 0..size {
//!         if image != images.len() && !images.contains(&image) {
//!             images.push(image);
//!             walk.child(|walk| extend(walk, size, images));
//!             images.pop();
//!         }
//!     }
//! }
//!
//! fn in_order(problem: &Derangements, job: &mut Job<Derangements>) -> Result<()> {
//!     job.search(|walk| extend(walk, problem.size, &mut Vec::new()))
//! }
//!
//! let derangements = Describe::new("derangements", Derangements { size: 4 })
//!     .about("Permutations that move every element")
//!     .param("size", "How many elements", |problem| &mut problem.size)
//!     .within(0..=20)
//!     .strategy("in-order", "Picks each element's image in turn", in_order)
//!     .known("count size=5", "count=44");
//!
//! let answer = derangements.count(&Derangements { size: 6 }, &Run::new())?;
//! assert_eq!(answer.count(), Some(&265_u32.into()));
//! alcuin_core::conformance(&derangements.finish())?;
//! # Ok::<(), alcuin_core::Error>(())
//! ```

// Each part uses only those above it. `cargo xtask lint` holds them to this order.
mod terms;

mod error;

mod json;

mod fact;

mod source;

pub mod surd;

mod built_in;

mod problem;

mod erased;

mod machine;

mod process_group;

mod program;

mod settings;

mod driver;

mod record;

mod run;

mod job;

mod expansion;

mod describe;

mod catalog;

mod conformance;

pub use built_in::{BuiltIn, BuiltInOrFile};
pub use catalog::{Catalog, Entry, Instance, Style};
pub use conformance::{conformance, strict_conformance};
pub use describe::{Choice, Describe, Trials};
pub use driver::{AnySolution, Branch, Cancel, Eraser, Heat, Progress, SplitMix64, Tally, Walk};
pub use error::{Error, ErrorKind, Result, quote};
pub use expansion::Expansion;
pub use fact::Fact;
pub use job::Job;
pub use json::Json;
pub use num_bigint::{BigInt, BigUint};
pub use problem::{Objective, Problem};
#[doc(hidden)]
pub use process_group::ProcessGroup;
#[doc(hidden)]
pub use program::{program, program_name, set_program, set_program_name};
pub use record::{Answer, Estimates, Record, Usage};
pub use run::Run;
pub use serde;
pub use settings::{Options, Work};
pub use source::{Coordinates, Row, Source};
pub use terms::{Claim, Evidence, Question, Reason, Simd, Status};
