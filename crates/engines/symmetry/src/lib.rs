//! Symmetry: finite groups that act on a puzzle's pieces, and one representative for each class.
//!
//! Think of a solution as a set of *points*: cells, say, or pieces in their places. A [`Group`]
//! permutes the points, and so the solutions. The least solution of each class stands for it.
//! A group that is too large to list is a [`StabiliserChain`], or the automorphisms of a [`Graph`].
//!
//! ```
//! use alcuin_symmetry::Group;
//!
//! let group = Group::of_board(3, 3);
//! assert_eq!(group.order(), 8);
//! assert_eq!(group.class_size(&[[0, 0], [2, 2]]), Some(2));
//! assert_eq!(group.class_size(&[[0, 2], [2, 0]]), None);
//! ```

mod bit_permutation;
mod burnside;
mod canonical_image;
mod chain;
mod cycles;
mod graph;
mod group;
mod motion;
mod orbits;

pub use bit_permutation::BitPermutation;
pub use burnside::burnside;
pub use canonical_image::{CanonicalImage, CanonicalImages};
pub use chain::StabiliserChain;
pub use cycles::cycles;
pub use graph::{Automorphisms, GoOn, Graph, Labelling};
pub use group::Group;
pub use motion::Motion;
pub use orbits::Orbits;
