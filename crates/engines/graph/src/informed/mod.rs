//! Searches that a [heuristic](crate::StateSpace::heuristic) guides.

mod a_star;
mod audit;
mod beam;
mod descent;
mod ida_star;
mod refine;

pub use self::a_star::AStar;
pub use self::ida_star::IdaStar;
pub use self::refine::Refine;
