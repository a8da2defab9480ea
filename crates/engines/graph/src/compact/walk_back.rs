//! From the goals back to the start, by the codes.

use super::codes::{Codes, code};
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

/// The same, given the ranks of the nearest goals and their distance, if there are any.
pub(super) fn routes<S: StateSpace>(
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
