//! The method `Compact`: two bits a state, which hold 0 until it is reached, and then its distance
//! modulo 3 (Cooperman and Finkelstein, 1992).
//!
//! Moves can be undone, so a state's neighbours are one nearer, as near, or one farther, and the
//! codes tell those apart. That is enough to walk back from the goals. A level's code is shared with
//! the level three before it; expanding those states again finds nothing new.

mod codes;
mod rows;
mod walk_back;

pub(crate) use self::codes::code;
use self::codes::{Codes, NewStates, ranks};
pub use self::rows::RankedInRows;
pub(crate) use self::rows::search as search_rows;
use self::walk_back::routes;
pub(crate) use self::walk_back::walk_back;
use crate::search::{Aim, Outcome, Search};
use crate::space::StateSpace;

pub(crate) fn search<S: StateSpace>(space: &S, search: &mut Search) -> Outcome<S::State> {
    let ranks = ranks(space)?;
    let codes = &Codes::new(search.job, ranks)?;
    let (seeks, has_classes) = (search.aim != Aim::Explore, search.has_classes);
    let reach = |state: S::State, distance, new: &mut NewStates| {
        let Some(rank) = space.rank(&state).filter(|&rank| rank < ranks) else {
            return new.is_unsound = true;
        };
        if codes.claim_one(rank, distance) {
            new.states += 1;
            if has_classes {
                new.members += space.members(&state).unwrap_or_default();
            }
            if seeks && space.is_goal(&state) {
                new.goals.push(rank);
            }
        }
    };
    let expand = |page, distance, new: &mut NewStates| {
        for rank in codes.ranks_at(page, distance) {
            let Some(state) = space.unrank(rank) else { return new.is_unsound = true };
            space.moves(&state, |step, next| {
                new.is_unsound |= space.cost(&step) != 1;
                reach(next, distance + 1, new);
            });
        }
    };
    let nearest = codes.spread(search, &|new| reach(space.start(), 0, new), &expand)?;
    routes(space, search, codes, nearest)
}
