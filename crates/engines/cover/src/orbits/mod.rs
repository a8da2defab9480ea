//! The strategy `orbits`: the top of the tree is searched breadth first, and isomorphic nodes are merged.
//!
//! The nodes at which that stops paying are [seeds], each with the number of nodes that it stands
//! for. Backtracking completes them on the driver. For a plain count, nodes are merged if they leave
//! isomorphic subproblems. For [classes], a symmetry of the whole must take one to the other.

mod branching;
mod classes;
mod follow;
mod graphs;
mod item_order;
mod labeller;
mod node;
mod node_graph;
mod seeds;
mod symmetry;

pub(crate) use self::classes::Classes;
pub(crate) use self::follow::Likeness;
pub(crate) use self::labeller::Merging;
pub(crate) use self::seeds::{Seeds, one_thread};
pub(crate) use self::symmetry::Symmetry;
