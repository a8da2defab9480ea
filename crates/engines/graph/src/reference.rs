//! The method `Petgraph`: the whole graph, and petgraph's algorithm of Dijkstra (1959).

use std::cell::Cell;
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use alcuin_core::{Result, ensure};
use foldhash::HashMap;
use petgraph::algo::dijkstra;
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::{Bfs, EdgeFiltered, EdgeRef, Reversed};

use crate::erased::Workers;
use crate::search::{Distances, Outcome, Search, reserve_distances};
use crate::space::StateSpace;

/// Limits are checked each time that so many edges have been handled.
const STRIDE: usize = 1 << 14;
/// petgraph numbers edges in 32 bits.
const MOST_EDGES: usize = 4_000_000_000;
/// About what `dijkstra` takes for each node.
const DIJKSTRA_BYTES: usize = 72;

/// Its edges are weighted with their costs, and the start is the first node.
pub(crate) type Digraph = DiGraph<(), u32>;

/// All that can be reached, and each node's state. `watch` hears of the edges so far and of the bytes
/// that are about to be needed.
pub(crate) fn build<S: StateSpace>(
    space: &S,
    ends_at: &dyn Fn(&S::State) -> bool,
    watch: &dyn Fn(usize, usize) -> Result<()>,
) -> Result<(Digraph, Vec<S::State>)> {
    let (mut graph, mut states, mut nodes) =
        (Digraph::new(), vec![space.start()], HashMap::default());
    nodes.insert(space.start(), graph.add_node(()));
    let (mut done, mut next_watch) = (0, 0);
    while let Some(state) = states.get(done).cloned() {
        if graph.edge_count() >= next_watch {
            let is_full = nodes.len() + STRIDE > nodes.capacity();
            let doubled = 2 * nodes.capacity() * (size_of::<S::State>() + 8);
            watch(graph.edge_count(), if is_full { doubled } else { 0 })?;
            next_watch = graph.edge_count() + STRIDE;
        }
        if !ends_at(&state) {
            space.moves(&state, |step, next| {
                let to = match nodes.entry(next) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        states.push(new.key().clone());
                        *new.insert(graph.add_node(()))
                    }
                };
                graph.add_edge(NodeIndex::new(done), to, space.cost(&step));
            });
        }
        done += 1;
    }
    watch(graph.edge_count(), 0)?;
    Ok((graph, states))
}

pub(crate) fn search<S: StateSpace>(space: &S, search: &mut Search) -> Outcome<S::State> {
    let (graph, states) = build(space, &|state| search.ends_at(space, state), &|edges, bytes| {
        ensure!(edges < MOST_EDGES, "petgraph holds at most {MOST_EDGES} moves");
        search.job.reserve(bytes as u64)
    })?;
    search.job.add_steps(states.len() as u64);
    let distances = distances(&graph, search.job)?;
    let is_goal = |node: usize| search.ends_at(space, &states[node]);
    let on_routes = on_cheapest_routes(&graph, &distances, &is_goal, search.job)?;
    if on_routes.is_empty() {
        for (distance, nodes) in levels(&distances, search.job)? {
            search.job.reserve((nodes.len() * size_of::<S::State>()) as u64)?;
            let level = nodes.iter().map(|node| states[node.index()].clone()).collect();
            search.level(space, distance, &[level])?;
        }
        return Ok(None);
    }
    let mut found = Distances::default();
    reserve_distances(search.job, &found, on_routes.len())?;
    for (step, node) in on_routes.into_iter().enumerate() {
        search.workers().go_on_at(step)?;
        found.insert(states[node.index()].clone(), distances[node.index()]);
    }
    Ok(Some(found))
}

/// By node.
fn distances(graph: &Digraph, job: &dyn Workers) -> Result<Vec<u64>> {
    job.reserve((graph.node_count() * DIJKSTRA_BYTES) as u64)?;
    // petgraph cannot be stopped, but it soon ends when it sees no more edges.
    let (seen, is_stopped) = (Cell::new(0), Cell::new(false));
    let while_allowed = EdgeFiltered::from_fn(graph, |_| {
        if seen.replace(seen.get() + 1) % STRIDE == 0 {
            is_stopped.set(job.go_on().is_err());
        }
        !is_stopped.get()
    });
    let found = dijkstra(&while_allowed, NodeIndex::new(0), None, |edge| u64::from(*edge.weight()));
    let mut distances = vec![0; graph.node_count()];
    for (step, (node, distance)) in found.into_iter().enumerate() {
        job.go_on_at(step)?;
        distances[node.index()] = distance;
    }
    Ok(distances)
}

fn levels(distances: &[u64], job: &dyn Workers) -> Result<BTreeMap<u64, Vec<NodeIndex>>> {
    let mut levels = BTreeMap::<_, Vec<_>>::new();
    for (node, &distance) in distances.iter().enumerate() {
        job.go_on_at(node)?;
        levels.entry(distance).or_default().push(NodeIndex::new(node));
    }
    Ok(levels)
}

/// The nearest goals, and the nodes that lead to them at no extra cost.
fn on_cheapest_routes(
    graph: &Digraph,
    distances: &[u64],
    is_goal: &dyn Fn(usize) -> bool,
    job: &dyn Workers,
) -> Result<Vec<NodeIndex>> {
    let mut goals = Vec::new();
    for node in 0..distances.len() {
        job.go_on_at(node)?;
        if is_goal(node) {
            goals.push(NodeIndex::new(node));
        }
    }
    let least = goals.iter().map(|goal| distances[goal.index()]).min();
    goals.retain(|goal| Some(distances[goal.index()]) == least);
    let Some((&first, others)) = goals.split_first() else { return Ok(goals) };

    let tight = EdgeFiltered::from_fn(graph, |edge: EdgeReference<u32>| {
        let [from, to] = [edge.source(), edge.target()].map(|node| distances[node.index()]);
        from + u64::from(*edge.weight()) == to
    });
    let (mut backwards, mut nodes) = (Bfs::new(graph, first), Vec::new());
    backwards.stack.extend(others);
    while let Some(node) = backwards.next(Reversed(&tight)) {
        job.go_on_at(nodes.len())?;
        nodes.push(node);
    }
    Ok(nodes)
}
