//! Tiles.
//!
//! - [`truchet()`]: designs of square tiles cut along a diagonal;
//! - [`cross_fours()`]: sixteen two-coloured tiles, with so many colours in each line;
//! - [`tangram()`] and [`convex_tangrams`]: the seven pieces fill an outline, exactly;
//! - [`vertex_figures()`] and [`tessellation()`]: regular polygons round a point, and over the plane.
//!
//! ```
//! use alcuin_core::Run;
//! use alcuin_tiles::{Truchet, truchet};
//!
//! let answer = truchet().count(&Truchet::new(2, 2), &Run::new().up_to("dihedral+swap"))?;
//! assert_eq!(answer.count(), Some(&27_u8.into()));
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod cross_fours;
mod polygons;
mod tangram;
mod tessellation;
mod truchet;
mod vertex_figures;

pub use cross_fours::{CrossFours, Layout, cross_fours};
pub use tangram::{ConvexTangrams, Dissection, Figure, Tan, Tangram, convex_tangrams, tangram};
pub use tessellation::{Symbol, Tessellation, tessellation};
pub use truchet::{Design, Symmetry, Truchet, truchet};
pub use vertex_figures::{VertexFigure, VertexFigures, vertex_figures};
