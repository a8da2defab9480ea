//! The tree of partitions: a node's children individualise each vertex of its target cell.

use alcuin_core::{BigUint, Result, SplitMix64};
use itertools::Itertools;

use super::coloured::{Automorphisms, GoOn, Graph, Labelling};
use super::refine::{Partition, Refiner};
use crate::orbits::Orbits;

impl Graph {
    /// Generators of its group, and the group's order.
    pub fn automorphisms(&self, marked: &[u32], go_on: GoOn) -> Result<Automorphisms> {
        Search::new(self, marked, go_on).automorphisms()
    }

    /// A labelling whose [form](Self::form) two graphs share exactly when they are isomorphic, and the
    /// order of its group.
    pub fn canonical(&self, marked: &[u32], go_on: GoOn) -> Result<(Labelling, BigUint)> {
        Search::new(self, marked, go_on).canonical()
    }

    /// A labelling from one path of the search, by the first vertex of each cell or else by random ones.
    /// It is canonical wherever the cells are orbits, as they mostly are. So equal forms show two graphs
    /// isomorphic, and unequal forms show nothing.
    pub fn labelling(
        &self,
        marked: &[u32],
        random: Option<SplitMix64>,
        go_on: GoOn,
    ) -> Result<Labelling> {
        Search::new(self, marked, go_on).one_path(random)
    }

    /// Into how many cells refinement alone parts the acting vertices. Its group has no fewer orbits.
    pub fn cells(&self, go_on: GoOn) -> Result<usize> {
        let mut refiner = Refiner::new(self, go_on);
        refiner.root(&[]).map(|root| refiner.acting_cells(&root))
    }
}

struct Search<'a> {
    graph: &'a Graph,
    marked: &'a [u32],
    refiner: Refiner<'a>,
}

/// A node on the first path.
struct Level {
    partition: Partition,
    cell: Vec<u32>,
    /// One vertex of each orbit of the node's group on the cell. The first is on the path.
    representatives: Vec<u32>,
    /// Whether its child on the path has no automorphism.
    is_rigid_below: bool,
}

/// The best leaf so far: the least by the traces on the way to it, and then by its form.
#[derive(Default)]
struct Best {
    traces: Vec<u64>,
    leaf: Option<(Vec<u32>, Labelling)>,
}

impl<'a> Search<'a> {
    fn new(graph: &'a Graph, marked: &'a [u32], go_on: GoOn<'a>) -> Self {
        Self { graph, marked, refiner: Refiner::new(graph, go_on) }
    }

    fn one_path(mut self, mut random: Option<SplitMix64>) -> Result<Labelling> {
        let mut partition = self.refiner.root(self.marked)?;
        while let cell @ [_, ..] = &self.refiner.target(&partition)[..] {
            let pick = random.as_mut().map_or(0, |random| random.below(cell.len()));
            self.refiner.individualise(&mut partition, cell[pick])?;
        }
        self.refiner.labelling(&partition)
    }

    fn automorphisms(mut self) -> Result<Automorphisms> {
        let root = self.refiner.root(self.marked)?;
        Ok(self.group(root)?.1)
    }

    /// Goes down the first path and back up it. At each node, a vertex of the cell is in the orbit of the
    /// path's exactly when a leaf below it looks like the path's leaf. The orbits' sizes multiply to the order.
    fn group(&mut self, mut partition: Partition) -> Result<(Vec<Level>, Automorphisms)> {
        let mut path = Vec::new();
        loop {
            let cell = self.refiner.target(&partition);
            let child =
                cell.first().map(|&first| self.refiner.child(&partition, first)).transpose()?;
            path.push(Level { partition, cell, representatives: Vec::new(), is_rigid_below: true });
            let Some(child) = child else { break };
            partition = child;
        }
        let traces: Vec<_> = path.iter().map(|level| level.partition.trace).collect();
        let leaf = self.refiner.labelling(&path[path.len() - 1].partition)?;
        let mut group = Automorphisms { generators: Vec::new(), order: 1_u8.into() };
        let mut orbits = Orbits::new(self.graph.acting);
        // By depth: among so many vertices of a like cell, one is in the orbit of the path's.
        let mut enough = vec![0; path.len()];
        for (depth, level) in path.iter_mut().enumerate().rev().skip(1) {
            level.is_rigid_below = group.generators.is_empty();
            level.representatives.push(level.cell[0]);
            for &vertex in &level.cell[1..] {
                if level.representatives.iter().any(|&other| orbits.are_joined(vertex, other)) {
                    continue;
                }
                let child = self.refiner.child(&level.partition, vertex)?;
                match self.find_like(child, &traces[depth + 1..], &enough[depth + 1..], &leaf)? {
                    Some(automorphism) => {
                        orbits.join_by(&automorphism[..self.graph.acting]);
                        group.generators.push(automorphism);
                    }
                    None => level.representatives.push(vertex),
                }
            }
            let orbit =
                level.cell.iter().filter(|&&it| orbits.are_joined(it, level.cell[0])).count();
            group.order *= orbit;
            enough[depth] = level.cell.len() - orbit + 1;
        }
        Ok((path, group))
    }

    /// An automorphism that takes `leaf` to one below this node, by way of these traces.
    fn find_like(
        &mut self,
        node: Partition,
        traces: &[u64],
        enough: &[usize],
        leaf: &Labelling,
    ) -> Result<Option<Vec<u32>>> {
        let (mut stack, mut new) = (Vec::<(Partition, Vec<u32>)>::new(), node);
        loop {
            if traces.get(stack.len()) == Some(&new.trace) {
                let mut cell = self.refiner.target(&new);
                if cell.is_empty() {
                    let map = leaf.map_to(&self.refiner.labelling(&new)?);
                    if self.keeps_marks(&map) && self.graph.is_automorphism(&map) {
                        return Ok(Some(map));
                    }
                }
                cell.truncate(enough[stack.len()]);
                cell.reverse();
                stack.push((new, cell));
            }
            new = loop {
                let Some((parent, cell)) = stack.last_mut() else { return Ok(None) };
                match cell.pop() {
                    Some(vertex) => break self.refiner.child(parent, vertex)?,
                    None => drop(stack.pop()),
                }
            };
        }
    }

    fn keeps_marks(&self, map: &[u32]) -> bool {
        let images = self.marked.iter().map(|&vertex| map[vertex as usize]);
        images.sorted_unstable().eq(self.marked.iter().copied().sorted_unstable())
    }

    fn canonical(mut self) -> Result<(Labelling, BigUint)> {
        let (root, mut best) = (self.refiner.root(self.marked)?, Best::default());
        let (path, group) = self.group(root)?;
        self.follow(path, 0, &mut best)?;
        let (_, labelling) = best.leaf.expect("the first leaf met is the best so far");
        Ok((labelling, group.order))
    }

    /// Looks for a better leaf below each node of a first path, in one child of each orbit.
    fn follow(&mut self, path: Vec<Level>, top: usize, best: &mut Best) -> Result<()> {
        let mut admitted = Vec::new();
        for (depth, level) in (top..).zip(path) {
            if !best.admits(depth, level.partition.trace) {
                break;
            } else if level.cell.is_empty() {
                self.offer(&level.partition, best)?;
            }
            admitted.push((depth, level));
        }
        // From the bottom up, the best traces so far are always those of this path down to the node in hand.
        for (depth, level) in admitted.into_iter().rev() {
            let is_rigid = level.is_rigid_below && level.representatives.len() == level.cell.len();
            for &vertex in level.representatives.iter().skip(1) {
                let child = self.refiner.child(&level.partition, vertex)?;
                self.descend(child, depth + 1, is_rigid, best)?;
            }
        }
        Ok(())
    }

    /// Below a node whose parent has no automorphism, none need be looked for.
    fn descend(
        &mut self,
        node: Partition,
        depth: usize,
        is_rigid: bool,
        best: &mut Best,
    ) -> Result<()> {
        if !best.admits(depth, node.trace) {
            return Ok(());
        } else if !is_rigid {
            let (path, _) = self.group(node)?;
            return self.follow(path, depth, best);
        }
        let cell = self.refiner.target(&node);
        if cell.is_empty() {
            return self.offer(&node, best);
        }
        for vertex in cell {
            let child = self.refiner.child(&node, vertex)?;
            self.descend(child, depth + 1, true, best)?;
        }
        Ok(())
    }

    fn offer(&mut self, leaf: &Partition, best: &mut Best) -> Result<()> {
        let labelling = self.refiner.labelling(leaf)?;
        let form = self.graph.form(self.marked, &labelling);
        if best.leaf.as_ref().is_none_or(|(least, _)| form < *least) {
            best.leaf = Some((form, labelling));
        }
        Ok(())
    }
}

impl Best {
    /// Whether a node may lie above the best leaf, given that its parent may. A lesser trace starts afresh.
    fn admits(&mut self, depth: usize, trace: u64) -> bool {
        if self.traces.get(depth).is_none_or(|&least| trace < least) {
            self.traces.truncate(depth);
            self.traces.push(trace);
            self.leaf = None;
        }
        self.traces[depth] == trace
    }
}
