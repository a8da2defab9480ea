//! Beam search: breadth first, keeping only the most promising states of each level. It proves nothing,
//! but its route is an upper bound, and often the optimum.

use std::hash::BuildHasher;

use alcuin_core::Result;
use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::descent::Route;
use crate::erased::Workers;
use crate::space::StateSpace;

/// The beam keeps one state for so many steps of the search that it may spare.
const STEPS_PER_STATE: u64 = 64;

/// A route that costs from `least` to `most`, if it finds one in a small part of the time of so many
/// `steps` of IDA*.
pub(super) fn search<S: StateSpace>(
    space: &S,
    job: &dyn Workers,
    steps: u64,
    least: u64,
    most: u64,
) -> Result<Option<Route<S>>> {
    let states = steps.div_ceil(STEPS_PER_STATE);
    let (width, depth) = (states.div_ceil(least + 1) as usize, 2 * least.min(states) + 8);
    // States that share a hash can only lose a route here, which does no harm.
    let mut seen = HashSet::default();
    let hash = |state: &S::State| FixedState::default().hash_one(state);
    // For each state that is kept: its parent's number in the level before, and its own among the children.
    let mut links: Vec<Vec<(u32, u32)>> = Vec::new();
    let mut level = vec![(space.start(), 0)];
    for _ in 0..depth {
        if let Some(goal) = level.iter().position(|(state, _)| space.is_goal(state)) {
            return Ok(Some(route(space, &links, goal, most)));
        }
        let mut ranked = Vec::new();
        for (parent, (state, cost)) in level.iter().enumerate() {
            job.go_on_at(parent)?;
            let mut child = 0;
            space.moves_within(state, most - cost, |step, next| {
                let cost = cost + u64::from(space.cost(&step));
                let estimate = space.heuristic(&next).saturating_add(cost);
                ranked.push(((estimate, hash(&next), parent as u32, child), next, cost));
                child += 1;
            });
            if ranked.len() > 4 * width || parent + 1 == level.len() {
                ranked.sort_unstable_by_key(|one| one.0);
                ranked.dedup_by_key(|one| one.0.1);
                ranked.retain(|one| !seen.contains(&one.0.1));
                ranked.truncate(width);
            }
        }
        seen.extend(ranked.iter().map(|one| one.0.1));
        links.push(ranked.iter().map(|one| (one.0.2, one.0.3)).collect());
        level = ranked.into_iter().map(|(_, state, cost)| (state, cost)).collect();
    }
    Ok(None)
}

fn route<S: StateSpace>(
    space: &S,
    links: &[Vec<(u32, u32)>],
    mut last: usize,
    mut allowance: u64,
) -> Route<S> {
    let mut path = Vec::new();
    for level in links.iter().rev() {
        let (parent, child) = level[last];
        path.push(child as usize);
        last = parent as usize;
    }
    let (mut route, mut state) = (Vec::new(), space.start());
    for &child in path.iter().rev() {
        let mut children = Vec::new();
        space.moves_within(&state, allowance, |step, next| children.push((step, next)));
        let (step, next) = children.swap_remove(child);
        allowance -= u64::from(space.cost(&step));
        state = next.clone();
        route.push((step, next));
    }
    route
}
