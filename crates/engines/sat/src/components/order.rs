//! An order of the variables that follows a tree decomposition, so that few components differ (Huang and
//! Darwiche, 2003; Korhonen and Järvisalo, 2021).
//!
//! An order has an *elimination tree*. The component below a variable depends only on its *context*: the
//! earlier variables that share a constraint with its subtree. Several orders are made, and the one whose
//! contexts promise the least work is taken.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use alcuin_core::Result;
use alcuin_memo::{Heuristic, Hypergraph};
use itertools::Itertools;

use super::literal::{Literal, Variable};
use super::system::System;
use crate::erased::GoOn;

/// A longer constraint is left out. It has one bit of state, and would hide which variables are near.
const LONGEST: usize = 16;
/// The effort for one order, in neighbours looked at: so much, and so much more for each edge.
const EFFORT: [u64; 2] = [10_000_000, 20];
const SWEEPS: u64 = 4;
/// A tree is narrow if it has so many variables for each of its widest context.
const NARROWNESS: usize = 5;

pub(super) struct Order {
    /// Each variable's place in it.
    pub(super) ranks: Vec<u32>,
    /// Whether its contexts are so small beside the whole that no other branching could do as well.
    pub(super) is_narrow: bool,
}

impl Order {
    pub(super) fn of(system: &System, go_on: GoOn) -> Result<Self> {
        let graph = Graph::of(system);
        let with = |best: Option<Tree>, order: Option<Vec<Variable>>| {
            let trees = [best, order.and_then(|order| Tree::of(&graph, &order))];
            go_on().map(|()| trees.into_iter().flatten().min_by(|a, b| a.cost.total_cmp(&b.cost)))
        };
        let breadth = graph.nets.order(Heuristic::Breadth, 0, graph.effort);
        let mut best = with(None, breadth.clone())?;
        for seed in 0..SWEEPS {
            best = with(best, graph.nets.order(Heuristic::Sweep, seed, graph.effort / SWEEPS))?;
        }
        for greed in [Greed::Degree, Greed::Fill] {
            best = with(best, graph.greedy_order(greed))?;
        }
        let is_narrow = best.as_ref().is_some_and(Tree::is_narrow);
        let balanced = best.as_ref().map(Tree::balanced_order);
        let order = with(best, balanced)?.map(|tree| tree.preorder()).or(breadth);
        let mut ranks = vec![0; system.roles.len()];
        (0..).zip(order.unwrap_or_default()).for_each(|(rank, one)| ranks[one as usize] = rank);
        Ok(Self { ranks, is_narrow })
    }
}

/// The primal graph, which joins the variables of each constraint.
struct Graph {
    neighbours: Vec<Vec<Variable>>,
    nets: Hypergraph,
    effort: u64,
}

/// Which variable is eliminated next: one with the fewest neighbours, or with the fewest pairs of them
/// that are not yet joined.
#[derive(Clone, Copy, PartialEq)]
enum Greed {
    Degree,
    Fill,
}

impl Graph {
    fn of(system: &System) -> Self {
        let long = (0..system.constraints.len()).map(|index| system.constraints.get(index));
        let all = system.binaries.all().iter().map(|pair| &pair[..]).chain(long);
        let constraints: Vec<&[Literal]> = all.filter(|one| one.len() <= LONGEST).collect();
        let mut nets_of = vec![Vec::new(); system.roles.len()];
        for (net, constraint) in (0..).zip(&constraints) {
            constraint.iter().for_each(|literal| nets_of[literal.place()].push(net));
        }
        let neighbours = (0..).zip(&nets_of).map(|(own, nets): (Variable, &Vec<u32>)| {
            let literals = nets.iter().flat_map(|&net| constraints[net as usize]);
            let others = literals.map(|literal| literal.variable()).filter(|&other| other != own);
            others.sorted_unstable().dedup().collect_vec()
        });
        let neighbours = neighbours.collect_vec();
        let edges = neighbours.iter().map(|list| 1 + list.len() as u64).sum::<u64>();
        let nets = Hypergraph::new(nets_of, vec![1; constraints.len()]);
        Self { neighbours, nets, effort: EFFORT[0] + EFFORT[1] * edges }
    }

    /// Eliminating a variable joins its neighbours. The last to go is the first to be decided.
    fn greedy_order(&self, greed: Greed) -> Option<Vec<Variable>> {
        let (mut neighbours, mut effort) = (self.neighbours.clone(), self.effort);
        let mut marks = vec![false; neighbours.len()];
        let mut score = |neighbours: &[Vec<Variable>], variable: Variable, effort: &mut u64| {
            let (own, mut joined) = (&neighbours[variable as usize], 0);
            if greed == Greed::Degree {
                return Some(own.len());
            }
            own.iter().for_each(|&one| marks[one as usize] = true);
            for theirs in own.iter().map(|&one| &neighbours[one as usize]) {
                *effort = effort.checked_sub(theirs.len() as u64 / 2)?;
                joined += theirs.iter().filter(|&&other| marks[other as usize]).count();
            }
            own.iter().for_each(|&one| marks[one as usize] = false);
            Some(own.len() * own.len() - joined)
        };
        let all = 0..neighbours.len() as Variable;
        let scores = all.clone().map(|one| score(&neighbours, one, &mut effort).map(Some));
        let mut scores: Vec<Option<usize>> = scores.collect::<Option<_>>()?;
        let mut heap: BinaryHeap<_> = scores.iter().copied().zip(all).map(Reverse).collect();
        let mut order = Vec::new();
        while let Some(Reverse((queued_with, variable))) = heap.pop() {
            if scores[variable as usize] != queued_with {
                continue;
            }
            scores[variable as usize] = None;
            order.push(variable);
            let own = std::mem::take(&mut neighbours[variable as usize]);
            for &one in &own {
                let theirs = &mut neighbours[one as usize];
                effort = effort.checked_sub((theirs.len() + own.len()) as u64)?;
                let union = theirs.iter().merge(&own).dedup().copied();
                *theirs = union.filter(|&other| other != one && other != variable).collect();
            }
            for &one in &own {
                scores[one as usize] = Some(score(&neighbours, one, &mut effort)?);
                heap.push(Reverse((scores[one as usize], one)));
            }
        }
        order.reverse();
        Some(order)
    }
}

/// An elimination tree, or a forest of them.
struct Tree {
    roots: Vec<Variable>,
    /// By variable.
    children: Vec<Vec<Variable>>,
    contexts: Vec<Vec<Variable>>,
    sizes: Vec<usize>,
    /// Each variable may meet a component for each value of its context, which takes time by its size.
    cost: f64,
}

impl Tree {
    fn of(graph: &Graph, order: &[Variable]) -> Option<Self> {
        let (mut ranks, mut effort) = (vec![0; order.len()], graph.effort);
        order.iter().enumerate().for_each(|(rank, &variable)| ranks[variable as usize] = rank);
        let lists = vec![Vec::new(); order.len()];
        let (children, contexts, sizes) = (lists.clone(), lists, vec![1; order.len()]);
        let mut tree = Self { roots: Vec::new(), children, contexts, sizes, cost: 0.0 };
        let mut last_met_by = vec![Variable::MAX; order.len()];
        for &variable in order.iter().rev() {
            let at = variable as usize;
            let below = tree.children[at].iter().flat_map(|&child| &tree.contexts[child as usize]);
            let mut context = below.chain(&graph.neighbours[at]).copied().collect_vec();
            effort = effort.checked_sub(context.len() as u64)?;
            context.retain(|&other| {
                let is_new =
                    std::mem::replace(&mut last_met_by[other as usize], variable) != variable;
                is_new && ranks[other as usize] < ranks[at]
            });
            match context.iter().max_by_key(|&&other| ranks[other as usize]) {
                Some(&parent) => {
                    tree.children[parent as usize].push(variable);
                    tree.sizes[parent as usize] += tree.sizes[at];
                }
                None => tree.roots.push(variable),
            }
            // The power of two is exact, so that every machine chooses alike.
            let values = f64::from_bits((1023 + context.len().min(900) as u64) << 52);
            tree.cost += values * tree.sizes[at] as f64;
            tree.contexts[at] = context;
        }
        Some(tree)
    }

    fn is_narrow(&self) -> bool {
        let width = self.contexts.iter().map(Vec::len).max().unwrap_or(0);
        self.sizes.iter().any(|&size| size >= NARROWNESS * width)
    }

    /// It finishes one subtree before the next, which matters where a long constraint ties them.
    fn preorder(&self) -> Vec<Variable> {
        let (mut order, mut stack) = (Vec::new(), self.roots.clone());
        while let Some(variable) = stack.pop() {
            order.push(variable);
            let children = self.children[variable as usize].iter();
            stack.extend(children.sorted_by_key(|&&child| Reverse(self.sizes[child as usize])));
        }
        order
    }

    /// Nested dissection: a centroid with its context, and then each piece that they leave. A long thin
    /// formula then takes logarithmic depth.
    fn balanced_order(&self) -> Vec<Variable> {
        // A variable's size is that of its subtree within its piece, and 0 once it has been a centroid.
        let (mut sizes, mut tops) = (self.sizes.clone(), self.roots.clone());
        let (mut order, mut is_placed) = (Vec::new(), vec![false; sizes.len()]);
        while let Some(top) = tops.pop() {
            let (half, mut path, mut centroid) = (sizes[top as usize] / 2, Vec::new(), top);
            let children = |parent: Variable| self.children[parent as usize].iter().copied();
            while let Some(heavy) = children(centroid).find(|&child| sizes[child as usize] > half) {
                path.push(std::mem::replace(&mut centroid, heavy));
            }
            let size = std::mem::take(&mut sizes[centroid as usize]);
            path.iter().for_each(|&above| sizes[above as usize] -= size);
            tops.extend(path.first());
            tops.extend(children(centroid).filter(|&child| sizes[child as usize] > 0));
            for &variable in self.contexts[centroid as usize].iter().chain([&centroid]) {
                if !std::mem::replace(&mut is_placed[variable as usize], true) {
                    order.push(variable);
                }
            }
        }
        order
    }
}
