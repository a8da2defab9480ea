//! Exact constraint search, and the classical puzzles that it solves.
//!
//! Each problem has a function that [describes](Describe) it. Give that an instance and a [`Run`],
//! and it returns a typed [`Answer`], which says what each of its claims rests on.
//!
//! ```
//! use std::time::Duration;
//!
//! use alcuin::squares::{Model, Squares, squares};
//! use alcuin::{Claim, Evidence, Run, Status};
//!
//! let run = Run::new().threads(2).time_limit(Duration::from_secs(600));
//! let answer = squares().solve(&Squares::new(104), &run)?;
//! assert_eq!((answer.status(), answer.value()), (Status::Solved, Some(16)));
//! assert_eq!(answer.evidence(Claim::Optimal), Some(Evidence::Search));
//! assert_eq!(answer.solutions()[0].segments.len(), 16);
//!
//! let ells = squares().count(&Squares::new(100).model(Model::Ell).lines(17), &run)?;
//! assert_eq!(ells.count(), Some(&10_u32.into()));
//! # Ok::<(), alcuin::Error>(())
//! ```
//!
//! A run that meets a limit, or is stopped through a [`Cancel`], is not an error: its answer is
//! [incomplete](Status::Incomplete), and holds what is known.
//!
//! To add a problem, implement [`Problem`], write a search with a [`Walk`], tie them together with
//! a [`Describe`], and test the result with [`conformance`]. A program whose `main` is
//! `alcuin::cli::main(&alcuin::catalog().with(yours.finish()))` has the whole command line for it.

pub use alcuin_bits as bits;
#[cfg(feature = "cli")]
pub use alcuin_cli as cli;
pub use alcuin_core::*;
pub use alcuin_cover as cover;
pub use alcuin_cubes as cubes;
pub use alcuin_draw as draw;
pub use alcuin_ferry as ferry;
pub use alcuin_games as games;
pub use alcuin_graph as graph;
pub use alcuin_growth as growth;
pub use alcuin_orchard as orchard;
pub use alcuin_pavement as pavement;
pub use alcuin_sat as sat;
pub use alcuin_shunting as shunting;
pub use alcuin_squares as squares;
pub use alcuin_symmetry as symmetry;
pub use alcuin_tiles as tiles;

/// Every problem that comes with Alcuin.
pub fn catalog() -> Catalog {
    Catalog::new()
        .with(cover::exact_cover().finish())
        .with(sat::cnf().finish())
        .with(squares::squares().finish())
        .with(squares::square_grid().finish())
        .with(squares::square_spectrum().finish())
        .with(pavement::pavement().finish())
        .with(pavement::williamson().finish())
        .with(cubes::colour_cubes().finish())
        .with(cubes::macmahon_squares().finish())
        .with(ferry::ferry().finish())
        .with(ferry::jealous_couples().finish())
        .with(ferry::missionaries().finish())
        .with(shunting::shunting().finish())
        .with(shunting::chifu_chemulpo().finish())
        .with(shunting::inglenook().finish())
        .with(games::in_a_row().finish())
        .with(orchard::orchard().finish())
        .with(orchard::no_three_in_line().finish())
        .with(tiles::truchet().finish())
        .with(tiles::cross_fours().finish())
        .with(tiles::tangram().finish())
        .with(tiles::convex_tangrams().finish())
        .with(tiles::vertex_figures().finish())
        .with(tiles::tessellation().finish())
        .with(growth::cross_shape().finish())
        .with(growth::growth().finish())
        .with(growth::formula().finish())
}
