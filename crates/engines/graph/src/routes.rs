//! The cheapest routes as a graph of their own, from which one is taken, or all counted or listed.

use std::ops::Range;

use alcuin_core::{BigUint, Branch, Error, Evidence, Job, Problem, Question, Result, Walk, ensure};
use indexmap::IndexSet;

use crate::erased::Workers;
use crate::search::Distances;
use crate::space::StateSpace;

/// About what a node takes beside its state, with an edge or two.
const NODE_BYTES: usize = 96;

/// The nodes are numbered in order of the fewest moves from the start, and the edges node by node.
pub(crate) struct Routes {
    /// Where each node's edges start, and then where the last end. A goal has none.
    starts: Vec<usize>,
    /// By edge.
    targets: Vec<usize>,
    /// The node and the edge by which each but the start was first reached.
    parents: Vec<(usize, usize)>,
    first_goal: Option<usize>,
    cost: u64,
}

/// What the nodes and the edges stand for.
pub(crate) struct Labels<S: StateSpace> {
    pub(crate) states: IndexSet<S::State, foldhash::fast::RandomState>,
    pub(crate) moves: Vec<S::Move>,
}

impl<S: StateSpace> Labels<S> {
    pub(crate) fn route(&self, edges: &[usize]) -> Vec<S::Move> {
        edges.iter().map(|&edge| self.moves[edge].clone()).collect()
    }
}

/// Gives a walk the solutions of a route, which is a list of edges.
type Report<'a, T> = &'a (dyn Fn(&mut Walk<T>, &[usize]) + Sync);
/// How many moves an edge of a node stands for.
type Ways<'a> = &'a dyn Fn(usize, usize) -> BigUint;

impl Routes {
    pub(crate) fn new<S: StateSpace>(
        space: &S,
        distances: Distances<S::State>,
        job: &dyn Workers,
    ) -> Result<(Self, Labels<S>)> {
        job.reserve((distances.len() * (NODE_BYTES + size_of::<S::State>())) as u64)?;
        let cost = distances.values().copied().max().unwrap_or(0);
        let (starts, parents) = (vec![0], vec![(0, 0)]);
        let mut routes = Self { starts, targets: Vec::new(), parents, first_goal: None, cost };
        let (mut states, mut moves) = (IndexSet::default(), Vec::new());
        states.insert(space.start());
        for node in 0.. {
            let Some(state) = states.get_index(node).cloned() else { break };
            job.go_on()?;
            let distance = distances.get(&state).copied().unwrap_or(0);
            if space.is_goal(&state) {
                routes.first_goal.get_or_insert(node);
            } else {
                space.moves(&state, |step, next| {
                    if distances.get(&next) == Some(&(distance + u64::from(space.cost(&step)))) {
                        let (target, is_new) = states.insert_full(next);
                        if is_new {
                            routes.parents.push((node, moves.len()));
                        }
                        routes.targets.push(target);
                        moves.push(step);
                    }
                });
            }
            routes.starts.push(moves.len());
        }
        Ok((routes, Labels { states, moves }))
    }

    fn edges(&self, node: usize) -> Range<usize> {
        self.starts[node]..self.starts[node + 1]
    }

    /// Gives `check` each node, with the cost that is left from it. `cost` is by edge.
    pub(crate) fn each_node(
        &self,
        cost: &dyn Fn(usize) -> u32,
        check: &dyn Fn(usize, u64) -> Result<()>,
    ) -> Result<()> {
        let mut spent = vec![0; self.parents.len()];
        for (node, &(parent, edge)) in self.parents.iter().enumerate() {
            if node > 0 {
                spent[node] = spent[parent] + u64::from(cost(edge));
            }
            check(node, self.cost - spent[node])?;
        }
        Ok(())
    }

    pub(crate) fn answer<P: Problem>(
        &self,
        job: &mut Job<P>,
        has_classes: bool,
        ways: Ways,
        report: Report<P::Solution>,
    ) -> Result<()> {
        job.bound(self.cost as i64, Evidence::Search);
        let route = self.fewest_moves()?;
        if let Some(solution) = job.first(|walk| report(walk, &route))? {
            job.witness(solution)?;
        }
        if job.question() == Question::Solve {
            return Ok(());
        }
        let (order, is_plain) = (self.topological_order(job)?, job.up_to().is_empty());
        if job.question() == Question::Enumerate || !is_plain && !has_classes {
            return job.search(|walk| self.list(walk, report));
        }
        let mut count = self.count(&order, job, Some(ways))?;
        if !is_plain {
            let members = std::mem::replace(&mut count, self.count(&order, job, None)?);
            job.labelled(members);
        }
        job.count(count, Evidence::Search);
        Ok(())
    }

    /// Of the cheapest routes, one with the fewest moves.
    fn fewest_moves(&self) -> Result<Vec<usize>> {
        let goal = self.first_goal.ok_or_else(|| Error::fault("a move has none that undoes it"));
        let (mut node, mut route) = (goal?, Vec::new());
        while node != 0 {
            let edge;
            (node, edge) = self.parents[node];
            route.push(edge);
        }
        route.reverse();
        Ok(route)
    }

    /// The nodes, each before all that it leads to (Kahn, 1962).
    fn topological_order(&self, job: &dyn Workers) -> Result<Vec<usize>> {
        let mut in_degrees = vec![0_usize; self.parents.len()];
        self.targets.iter().for_each(|&target| in_degrees[target] += 1);
        let (mut order, mut done) = (if in_degrees[0] == 0 { vec![0] } else { Vec::new() }, 0);
        while let Some(&node) = order.get(done) {
            job.go_on_at(done)?;
            for &target in &self.targets[self.edges(node)] {
                in_degrees[target] -= 1;
                if in_degrees[target] == 0 {
                    order.push(target);
                }
            }
            done += 1;
        }
        ensure!(
            order.len() == in_degrees.len(),
            "a cycle of moves costs nothing, so the optimal solutions are infinitely many: \
             they cannot be counted or listed"
        );
        Ok(order)
    }

    fn count(&self, order: &[usize], job: &dyn Workers, ways: Option<Ways>) -> Result<BigUint> {
        let (mut arrivals, mut total) = (vec![BigUint::ZERO; order.len()], BigUint::ZERO);
        arrivals[0] += 1_u8;
        for &node in order {
            let routes = std::mem::take(&mut arrivals[node]);
            for edge in self.edges(node) {
                job.go_on()?;
                match ways {
                    Some(ways) => arrivals[self.targets[edge]] += &routes * ways(node, edge),
                    None => arrivals[self.targets[edge]] += &routes,
                }
            }
            if self.edges(node).is_empty() {
                total += routes;
            }
        }
        Ok(total)
    }

    /// It keeps its own stack, since a route may be very long.
    fn list<T>(&self, walk: &mut Walk<T>, report: Report<T>) {
        if self.edges(0).is_empty() {
            return report(walk, &[]);
        }
        let mut levels: Vec<(_, Option<Branch>)> = vec![(self.edges(0), None)];
        let mut route = Vec::new();
        while let Some((edges, _)) = levels.last_mut() {
            let Some(edge) = edges.next() else {
                if let Some((_, Some(branch))) = levels.pop() {
                    walk.leave(branch);
                }
                route.pop();
                continue;
            };
            if let Some(branch) = walk.enter() {
                route.push(edge);
                let onward = self.edges(self.targets[edge]);
                if onward.is_empty() {
                    report(walk, &route);
                }
                levels.push((onward, Some(branch)));
            }
        }
    }
}
