//! Exact constraint search, and the classical puzzles that it solves.
//!
//! # Solve, and read the solution
//!
//! Each problem has a function that [describes](Describe) it. Give that an instance and a [`Run`],
//! and it returns an [`Answer`] with solutions of the problem's own type. Each has passed the
//! problem's checker, and the answer says what each of its claims rests on.
//!
//! ```
//! use alcuin::squares::{Squares, squares};
//! use alcuin::{Claim, Evidence, Run, Status};
//!
//! let answer = squares().solve(&Squares::new(104), &Run::new())?;
//! assert_eq!((answer.status(), answer.value()), (Status::Solved, Some(16)));
//! assert_eq!(answer.evidence(Claim::Optimal), Some(Evidence::Search));
//! for [x1, y1, x2, y2] in &answer.solutions()[0].segments {
//!     println!("from ({x1}, {y1}) to ({x2}, {y2})");
//! }
//! # Ok::<(), alcuin::Error>(())
//! ```
//!
//! # Count
//!
//! A [`Run`] holds the strategy, the equivalence, the threads and the limits. Counts are [`BigUint`]s.
//!
//! ```
//! use alcuin::Run;
//! use alcuin::orchard::{NoThreeInLine, no_three_in_line};
//!
//! let run = Run::new().up_to("dihedral").threads(2);
//! let answer = no_three_in_line().count(&NoThreeInLine::new(8), &run)?;
//! assert_eq!(answer.count(), Some(&57_u32.into()));
//! assert_eq!(answer.labelled(), Some(380_u32.into()));
//! # Ok::<(), alcuin::Error>(())
//! ```
//!
//! # Stream
//!
//! Solutions come on the calling thread, in one order for any number of threads.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use alcuin::Run;
//! use alcuin::orchard::{NoThreeInLine, no_three_in_line};
//!
//! let mut cornered = Vec::new();
//! no_three_in_line().enumerate(&NoThreeInLine::new(8), &Run::new(), |grid| {
//!     if grid.points.contains(&[0, 0]) {
//!         cornered.push(grid.clone());
//!     }
//!     if cornered.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
//! })?;
//! assert_eq!(cornered.len(), 3);
//! # Ok::<(), alcuin::Error>(())
//! ```
//!
//! # Cancel
//!
//! A run that meets a limit, or is stopped through a [`Cancel`], is not an error. Its answer is
//! [incomplete](Status::Incomplete), and holds what is known.
//!
//! ```
//! use alcuin::orchard::{NoThreeInLine, no_three_in_line};
//! use alcuin::{Cancel, Reason, Run};
//!
//! let cancel = Cancel::new();
//! let run = Run::new().cancel(&cancel);
//! let search = std::thread::spawn(move || no_three_in_line().count(&NoThreeInLine::new(20), &run));
//! cancel.cancel();
//! assert_eq!(search.join().unwrap()?.reason(), Some(Reason::Signal));
//! # Ok::<(), alcuin::Error>(())
//! ```
//!
//! # Save, resume and share
//!
//! An [`Instance`] answers with a [`Record`], which can be saved. See [`Run::on_checkpoint`] and
//! [`Run::resume`] for runs that last days.
//!
//! ```
//! use alcuin::{Question, Run};
//!
//! let instance = alcuin::orchard::no_three_in_line().finish().instance(["size=8"])?;
//! let shards = (0..4).map(|shard| instance.answer(Question::Count, &Run::new().shard(shard, 4)));
//! let record = instance.merge(shards, &Run::new())?;
//! assert_eq!(record.answer().count(), Some(&380_u32.into()));
//! # Ok::<(), alcuin::Error>(())
//! ```
//!
//! # Add a problem
//!
//! Implement [`Problem`], write a search with a [`Walk`] or for one of the engines, tie them together
//! with a [`Describe`], and test the result with [`conformance()`]. A program whose `main` is
//! `alcuin::cli::main(&alcuin::catalog().with(yours.finish()))` has the whole command line for it.
//! The crate's `examples` are whole puzzles, each in under 80 lines.
//!
//! # Features
//!
//! Each module below but `draw` and `serde` is a feature of the same name, and all are on by default.
//! With `default-features = false`, name those that you use; `engines` and `puzzles` name all of their
//! kind. The feature `cadical` links the solver CaDiCaL, and needs a C++ compiler.

#[cfg(feature = "bits")]
pub use alcuin_bits as bits;
#[cfg(feature = "cli")]
pub use alcuin_cli as cli;
pub use alcuin_core::*;
#[cfg(feature = "cover")]
pub use alcuin_cover as cover;
#[cfg(feature = "cubes")]
pub use alcuin_cubes as cubes;
pub use alcuin_draw as draw;
#[cfg(feature = "ferry")]
pub use alcuin_ferry as ferry;
#[cfg(feature = "games")]
pub use alcuin_games as games;
#[cfg(feature = "graph")]
pub use alcuin_graph as graph;
#[cfg(feature = "growth")]
pub use alcuin_growth as growth;
#[cfg(feature = "model")]
pub use alcuin_model as model;
#[cfg(feature = "orchard")]
pub use alcuin_orchard as orchard;
#[cfg(feature = "pavement")]
pub use alcuin_pavement as pavement;
#[cfg(feature = "polyforms")]
pub use alcuin_polyforms as polyforms;
#[cfg(feature = "rearrangements")]
pub use alcuin_rearrangements as rearrangements;
#[cfg(feature = "sat")]
pub use alcuin_sat as sat;
#[cfg(feature = "shunting")]
pub use alcuin_shunting as shunting;
#[cfg(feature = "squares")]
pub use alcuin_squares as squares;
#[cfg(feature = "symmetry")]
pub use alcuin_symmetry as symmetry;
#[cfg(feature = "tiles")]
pub use alcuin_tiles as tiles;

/// Every problem of the features that are on.
pub fn catalog() -> Catalog {
    // Under each heading: a feature, and its problems, each with the extensions of its files.
    macro_rules! catalog {
        ($($heading:literal { $($feature:literal => $($describe:path $([$($extension:literal)+])?),+;)+ })+) => {{
            let catalog = Catalog::new();
            $($(
                #[cfg(feature = $feature)]
                let catalog = catalog$(.with(
                    $describe().finish().listed_under($heading).with_extensions(&[$($($extension),+)?])
                ))+;
            )+)+
            catalog
        }};
    }
    catalog! {
        "Your own problem" {
            "cover" => cover::exact_cover ["dlx" "xc" "xcc"];
            "sat" => sat::cnf ["cnf" "dimacs"];
            "model" => model::model ["mzn" "fzn"];
            "polyforms" => polyforms::polyforms ["toml"];
            "rearrangements" => rearrangements::permutations ["toml"], rearrangements::sliding ["toml"];
        }
        "Lines and points" {
            "squares" => squares::squares, squares::square_grid, squares::square_spectrum;
            "orchard" => orchard::orchard, orchard::no_three_in_line;
        }
        "Hadamard matrices" {
            "pavement" => pavement::pavement, pavement::williamson;
        }
        "Cubes and tiles" {
            "cubes" => cubes::colour_cubes, cubes::macmahon_squares;
            "tiles" => tiles::truchet, tiles::cross_fours, tiles::tangram, tiles::convex_tangrams,
                tiles::vertex_figures, tiles::tessellation;
        }
        "Crossings, railways and games" {
            "ferry" => ferry::ferry ["toml"], ferry::jealous_couples, ferry::missionaries;
            "shunting" => shunting::shunting ["toml"], shunting::chifu_chemulpo, shunting::inglenook;
            "games" => games::in_a_row;
        }
        "Growth and formulas" {
            "growth" => growth::cross_shape, growth::growth ["toml"], growth::formula;
        }
    }
}
