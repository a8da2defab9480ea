//! The export `dot`.

use alcuin_core::{Result, ensure};
use petgraph::dot::{Config, Dot};

use crate::reference::{Digraph, build};
use crate::space::StateSpace;

const MOST_EDGES: usize = 1_000_000;

/// A space in Graphviz's DOT language, if it has no more than a million moves. The start is bold and
/// goals have a double outline. A move is labelled with its cost, unless that is 1.
pub fn dot<S: StateSpace>(space: &S) -> Result<String> {
    let (graph, states) = build(space, &|_| false, &|edges, _| {
        ensure!(edges <= MOST_EDGES, "the graph is over the limit of a million moves for DOT");
        Ok(())
    })?;
    Ok(write(&graph, &|node| space.label(&states[node]), &|node| space.is_goal(&states[node])))
}

fn write(
    graph: &Digraph,
    label: &dyn Fn(usize) -> String,
    is_goal: &dyn Fn(usize) -> bool,
) -> String {
    // petgraph escapes quotes and backslashes, but Graphviz also reads HTML's entities.
    let text = |label: String| label.replace('&', "&amp;").replace(char::is_control, " ");
    let labelled = graph.map(|node, ()| text(label(node.index())), |_, &cost| cost);
    let dot = Dot::with_attr_getters(
        &labelled,
        &[Config::EdgeNoLabel, Config::GraphContentOnly],
        &|_, edge| match edge.weight() {
            1 => String::new(),
            cost => format!("label = {cost} "),
        },
        &|_, (node, _)| {
            let start = if node.index() == 0 { "style = bold " } else { "" };
            let goal = if is_goal(node.index()) { "peripheries = 2 " } else { "" };
            format!("{start}{goal}")
        },
    )
    .to_string();
    format!("digraph {{\n    node [ shape = box ]\n{dot}}}\n")
}
