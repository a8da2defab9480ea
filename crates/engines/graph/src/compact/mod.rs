//! The method `Compact`: two bits a state, which hold 0 until it is reached, and then its distance
//! modulo 3 (Cooperman and Finkelstein, 1992).
//!
//! Moves can be undone, so a state's neighbours are one nearer, as near, or one farther, and the
//! codes tell those apart. That is enough to walk back from the goals. A level's code is shared with
//! the level three before it; expanding those states again finds nothing new.

mod codes;
mod rows;

use alcuin_core::{Error, Result};

pub(crate) use self::codes::code;
use self::codes::{Codes, NewStates};
pub use self::rows::RankedInRows;
pub(crate) use self::rows::search as search_rows;
use crate::search::{Aim, Distances, Outcome, Search, reserve_distances};
use crate::space::StateSpace;

/// The cheapest routes to some goals at `distance`, given each state's code.
pub(crate) fn walk_back<S: StateSpace>(
    space: &S,
    search: &Search,
    goals: Vec<S::State>,
    distance: u64,
    code_of: &dyn Fn(&S::State) -> u64,
) -> Outcome<S::State> {
    let mut distances: Distances<_> = goals.iter().map(|goal| (goal.clone(), distance)).collect();
    let mut level = goals;
    for distance in (0..distance).rev() {
        if search.aim != Aim::AllRoutes {
            level.truncate(1);
        }
        let mut nearer = Vec::new();
        for state in std::mem::take(&mut level) {
            search.job.go_on()?;
            space.moves(&state, |_, next| {
                if code_of(&next) == code(distance) {
                    nearer.push(next);
                }
            });
            reserve_distances(search.job, &distances, nearer.len())?;
            for state in nearer.drain(..) {
                if distances.insert(state.clone(), distance).is_none() {
                    level.push(state);
                }
            }
        }
    }
    Ok(Some(distances))
}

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

fn ranks(space: &impl StateSpace) -> Result<u64> {
    space.ranks().ok_or_else(|| Error::new("these states have no ranks for compact"))
}

fn routes<S: StateSpace>(
    space: &S,
    search: &Search,
    codes: &Codes,
    nearest: Option<(Vec<u64>, u64)>,
) -> Outcome<S::State> {
    let Some((goals, distance)) = nearest else { return Ok(None) };
    let goals = goals.into_iter().filter_map(|rank| space.unrank(rank)).collect();
    let code_of = |state: &S::State| space.rank(state).map_or(0, |rank| codes.get(rank));
    walk_back(space, search, goals, distance, &code_of)
}
