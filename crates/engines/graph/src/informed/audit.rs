//! What the states near the start show: that a heuristic overestimates, or that there is no route.

use alcuin_core::{Error, Result};
use indexmap::IndexSet;
use petgraph::algo::dijkstra;
use petgraph::graph::NodeIndex;

use crate::erased::Workers;
use crate::reference::Digraph;
use crate::space::StateSpace;

/// The conformance test looks at so many states.
const AUDITED_STATES: usize = 1 << 12;

/// Fails if a state's heuristic is more than the cost of a route from it.
pub(super) fn check<S: StateSpace>(space: &S, state: &S::State, cost: u64) -> Result<()> {
    match space.heuristic(state) {
        estimate if estimate > cost => Err(Error::fault(format!(
            "its heuristic overestimates: it gives {estimate} for {}, from which a route costs {cost}",
            space.label(state)
        ))),
        _ => Ok(()),
    }
}

/// Some states, nearest first, and the moves from the first `expanded` of them: their ends and costs.
struct Neighbourhood<T> {
    states: IndexSet<T, foldhash::fast::RandomState>,
    expanded: usize,
    moves: Vec<(u32, u32, u32)>,
}

fn neighbourhood<S: StateSpace>(
    space: &S,
    job: &dyn Workers,
    most: usize,
) -> Result<Neighbourhood<S::State>> {
    let (mut states, mut expanded, mut moves) = (IndexSet::default(), 0, Vec::new());
    states.insert(space.start());
    while let Some(state) = states.get_index(expanded).filter(|_| states.len() < most).cloned() {
        job.go_on_at(expanded)?;
        if !space.is_goal(&state) {
            space.moves(&state, |step, next| {
                moves.push((expanded as u32, states.insert_full(next).0 as u32, space.cost(&step)));
            });
        }
        expanded += 1;
    }
    Ok(Neighbourhood { states, expanded, moves })
}

/// Whether there is a route, if so many states show it, and how many states were seen.
pub(super) fn has_route<S: StateSpace>(
    space: &S,
    job: &dyn Workers,
    most: usize,
) -> Result<(Option<bool>, u64)> {
    let Neighbourhood { states, expanded, .. } = neighbourhood(space, job, most)?;
    let has_goal = states.iter().any(|state| space.is_goal(state));
    Ok(((has_goal || expanded == states.len()).then_some(has_goal), states.len() as u64))
}

/// Holds the heuristic against every route that stays near the start.
pub(super) fn audit<S: StateSpace>(space: &S, job: &dyn Workers) -> Result<()> {
    let Neighbourhood { states, moves, .. } = neighbourhood(space, job, AUDITED_STATES)?;
    let costs = costs_to_goals(states.len(), &moves, &|node| space.is_goal(&states[node]));
    costs.into_iter().try_for_each(|(node, cost)| check(space, &states[node], cost))
}

fn costs_to_goals(
    nodes: usize,
    moves: &[(u32, u32, u32)],
    is_goal: &dyn Fn(usize) -> bool,
) -> Vec<(usize, u64)> {
    let goals = (0..nodes).filter(|&node| is_goal(node)).map(|goal| (nodes as u32, goal as u32, 0));
    let mut backwards = Digraph::from_edges(moves.iter().map(|&(from, to, cost)| (to, from, cost)));
    backwards.extend_with_edges(goals.chain([(nodes as u32, nodes as u32, 0)]));
    let costs = dijkstra(&backwards, NodeIndex::new(nodes), None, |edge| u64::from(*edge.weight()));
    (0..nodes).filter_map(|node| Some((node, *costs.get(&NodeIndex::new(node))?))).collect()
}
