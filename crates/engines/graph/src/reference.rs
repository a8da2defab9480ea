//! The method `Petgraph`, and the export of the graph that it builds.

use std::cell::Cell;
use std::collections::hash_map::Entry;
use std::fmt::Write;

use alcuin_core::{Problem, Result, ensure};
use foldhash::HashMap;
use itertools::Itertools;
use petgraph::algo::dijkstra;
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::visit::{Bfs, EdgeFiltered, EdgeRef, Reversed};

use crate::StateSpace;
use crate::survey::{Corridor, Survey};

/// Limits are checked each time that so many edges have been handled.
const STRIDE: usize = 1 << 14;
/// petgraph numbers edges in 32 bits.
const MOST_EDGES: usize = 4_000_000_000;
const MOST_EXPORTED_EDGES: usize = 1_000_000;

/// All that can be reached, with the start first. `watch` hears of the edges so far and of the bytes
/// that are about to be needed.
fn build<S: StateSpace>(
    space: &S,
    ends_at: impl Fn(&S::State) -> bool,
    watch: impl Fn(usize, usize) -> Result<()>,
) -> Result<DiGraph<S::State, u32>> {
    let mut graph = DiGraph::new();
    let mut nodes = HashMap::from_iter([(space.start(), graph.add_node(space.start()))]);
    let (mut done, mut next_watch) = (0, 0);
    while done < graph.node_count() {
        if graph.edge_count() >= next_watch {
            let is_full = nodes.len() + STRIDE > nodes.capacity();
            let doubled = 2 * nodes.capacity() * (size_of::<S::State>() + 8);
            watch(graph.edge_count(), if is_full { doubled } else { 0 })?;
            next_watch = graph.edge_count() + STRIDE;
        }
        let from = NodeIndex::new(done);
        let state = graph[from].clone();
        if !ends_at(&state) {
            space.moves(&state, |step, next| {
                let to = match nodes.entry(next) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        let node = graph.add_node(new.key().clone());
                        *new.insert(node)
                    }
                };
                graph.add_edge(from, to, space.cost(&step));
            });
        }
        done += 1;
    }
    Ok(graph)
}

pub(crate) fn search<S: StateSpace, P: Problem>(
    survey: &mut Survey<S, P>,
) -> Result<Option<Corridor<S>>> {
    let graph = build(
        survey.space,
        |state| survey.ends_at(state),
        |edges, bytes| {
            ensure!(edges < MOST_EDGES, "petgraph holds at most {MOST_EDGES} moves");
            survey.job.reserve(bytes as u64, 0)
        },
    )?;
    survey.job.add_steps(graph.node_count() as u64);
    survey.job.reserve((graph.node_count() * (72 + size_of::<S::State>())) as u64, 0)?;

    // petgraph cannot be stopped, but it soon ends when it sees no more edges.
    let (seen, is_stopped) = (Cell::new(0), Cell::new(false));
    let while_allowed = EdgeFiltered::from_fn(&graph, |_| {
        if seen.replace(seen.get() + 1) % STRIDE == 0 {
            is_stopped.set(survey.job.go_on().is_err());
        }
        !is_stopped.get()
    });
    let distances =
        dijkstra(&while_allowed, NodeIndex::new(0), None, |edge| u64::from(*edge.weight()));
    survey.job.go_on()?;

    let goals = graph.node_indices().filter(|&node| survey.ends_at(&graph[node]));
    let goals = goals.min_set_by_key(|goal| distances[goal]);
    if goals.is_empty() {
        let levels = distances.iter().map(|(&node, &distance)| (distance, graph[node].clone()));
        for (distance, states) in levels.into_group_map().into_iter().sorted_by_key(|level| level.0)
        {
            survey.level(distance, &states)?;
        }
        return Ok(None);
    }
    let is_tight = |edge: EdgeReference<u32>| {
        distances[&edge.source()] + u64::from(*edge.weight()) == distances[&edge.target()]
    };
    let tight = EdgeFiltered::from_fn(&graph, is_tight);
    let (mut backwards, mut corridor) = (Bfs::new(&graph, goals[0]), Corridor::<S>::default());
    backwards.stack.extend(&goals[1..]);
    while let Some(node) = backwards.next(Reversed(&tight)) {
        survey.job.go_on()?;
        corridor.insert(graph[node].clone(), distances[&node]);
    }
    Ok(Some(corridor))
}

/// A space in Graphviz's DOT language, if it has no more than a million moves. The start is bold and
/// goals have a double outline. A move is labelled with its cost, unless that is 1.
pub fn dot<S: StateSpace>(space: &S) -> Result<String> {
    let within_limit = |edges, _| {
        ensure!(
            edges <= MOST_EXPORTED_EDGES,
            "the graph is over the limit of a million moves for DOT"
        );
        Ok(())
    };
    let graph = build(space, |_| false, within_limit)?;
    within_limit(graph.edge_count(), 0)?;
    let mut text = String::from("digraph {\n  node [shape=box]\n");
    for (index, state) in graph.node_weights().enumerate() {
        let label = space.label(state).replace('\\', "\\\\").replace('"', "\\\"");
        let label = label.replace('&', "&amp;").replace(char::is_control, " ");
        let start = if index == 0 { " style=bold" } else { "" };
        let goal = if space.is_goal(state) { " peripheries=2" } else { "" };
        let _ = writeln!(text, "  {index} [label=\"{label}\"{start}{goal}]");
    }
    for edge in graph.edge_references() {
        let cost =
            Some(edge.weight()).filter(|&&cost| cost != 1).map(|cost| format!(" [label={cost}]"));
        let (from, to) = (edge.source().index(), edge.target().index());
        let _ = writeln!(text, "  {from} -> {to}{}", cost.unwrap_or_default());
    }
    Ok(text + "}\n")
}
