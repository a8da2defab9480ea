//! Orders in which to decide things, so that the part still undecided depends on little of the rest.
//!
//! *Vertices* are decided, and *nets* tie them together. An order is built from its end, by
//! elimination: each vertex merges the clusters of eliminated vertices that share a net with it. A
//! cluster's *boundary*, its nets that other vertices have too, is what a subproblem there depends on.
//! This is the context of a pseudo tree in the AND/OR search of Dechter and Mateescu (2007).

use alcuin_core::SplitMix64;

/// How the next vertex to eliminate is picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// Breadth first from a far vertex, after Cuthill and McKee (1969).
    Breadth,
    /// One cluster grows, by the neighbour that leaves its boundary lightest. It gives a path.
    Sweep,
    /// Any vertex whose merged cluster has the lightest boundary. It gives a tree.
    Lightest,
}

/// Vertices, and the weighted nets that each has.
#[derive(Debug)]
pub struct Hypergraph {
    nets_of: Vec<Vec<u32>>,
    vertices_of: Vec<Vec<u32>>,
    weights: Vec<u32>,
}

impl Hypergraph {
    /// `nets_of` has each vertex's nets, with no repeats. A net's weight is the logarithm of the number of
    /// its states, in any unit.
    pub fn new(mut nets_of: Vec<Vec<u32>>, weights: Vec<u32>) -> Self {
        let mut vertices_of = vec![Vec::new(); weights.len()];
        for (vertex, nets) in (0..).zip(&nets_of) {
            nets.iter().for_each(|&net| vertices_of[net as usize].push(vertex));
        }
        // A net of most vertices is in nearly every boundary, and would hide which are neighbours.
        let most = (nets_of.len() / 2).max(16);
        for nets in &mut nets_of {
            nets.retain(|&net| (2..=most).contains(&vertices_of[net as usize].len()));
        }
        Self { nets_of, vertices_of, weights }
    }

    /// The vertices in the order of deciding, unless finding it would look at more than `effort` nets.
    /// Each seed gives another start, and breaks ties otherwise.
    pub fn order(&self, heuristic: Heuristic, seed: u64, mut effort: u64) -> Option<Vec<u32>> {
        let mut random = SplitMix64::new(seed);
        let mut shuffled: Vec<u32> = (0..self.nets_of.len() as u32).collect();
        (1..shuffled.len()).for_each(|last| shuffled.swap(last, random.below(last + 1)));
        let mut order = self.breadth_first(&shuffled);
        // The last vertex that a search meets is far out, and so is a good start.
        order.reverse();
        if heuristic == Heuristic::Breadth {
            return Some(self.breadth_first(&order));
        }
        let mut elimination = Elimination::new(self);
        let mut is_listed = vec![heuristic == Heuristic::Lightest; order.len()];
        let mut candidates = if heuristic == Heuristic::Lightest { shuffled } else { Vec::new() };
        let (mut starts, mut eliminated) = (order.iter(), Vec::new());
        while eliminated.len() < order.len() {
            if candidates.is_empty() {
                let &start = starts.find(|&&vertex| !is_listed[vertex as usize])?;
                is_listed[start as usize] = true;
                candidates.push(start);
            }
            let looks = candidates.iter().map(|&vertex| 1 + self.nets_of[vertex as usize].len());
            effort = effort.checked_sub(looks.sum::<usize>() as u64)?;
            let best =
                (0..candidates.len()).min_by_key(|&at| elimination.weight_with(candidates[at]))?;
            let vertex = candidates.remove(best);
            for net in elimination.eliminate(vertex) {
                let neighbours = self.vertices_of[net as usize].iter();
                candidates.extend(
                    neighbours.filter(|&&it| !std::mem::replace(&mut is_listed[it as usize], true)),
                );
            }
            eliminated.push(vertex);
        }
        eliminated.reverse();
        Some(eliminated)
    }

    fn breadth_first(&self, starts: &[u32]) -> Vec<u32> {
        let (mut is_met, mut is_used) =
            (vec![false; starts.len()], vec![false; self.weights.len()]);
        let mut order = Vec::with_capacity(starts.len());
        for &start in starts {
            let mut next = order.len();
            let mut meet = |vertex: &u32| !std::mem::replace(&mut is_met[*vertex as usize], true);
            order.extend([start].into_iter().filter(&mut meet));
            while let Some(&vertex) = order.get(next) {
                for &net in &self.nets_of[vertex as usize] {
                    if !std::mem::replace(&mut is_used[net as usize], true) {
                        order.extend(
                            self.vertices_of[net as usize].iter().copied().filter(&mut meet),
                        );
                    }
                }
                next += 1;
            }
        }
        order
    }
}

/// The clusters so far. Each is named by the last vertex that joined it.
struct Elimination<'a> {
    graph: &'a Hypergraph,
    /// By net: its vertices that are left, and one that is not.
    left: Vec<usize>,
    member: Vec<Option<u32>>,
    /// By vertex: one that is nearer its cluster's name; and by cluster, its boundary's weight.
    merged_into: Vec<u32>,
    boundary: Vec<i64>,
    clusters: Vec<u32>,
}

impl<'a> Elimination<'a> {
    fn new(graph: &'a Hypergraph) -> Self {
        Self {
            graph,
            left: graph.vertices_of.iter().map(Vec::len).collect(),
            member: vec![None; graph.weights.len()],
            merged_into: (0..graph.nets_of.len() as u32).collect(),
            boundary: vec![0; graph.nets_of.len()],
            clusters: Vec::new(),
        }
    }

    /// The weight of the boundary that eliminating a vertex would make. It lists the clusters to merge.
    /// No net is in two boundaries, so their weights add.
    fn weight_with(&mut self, vertex: u32) -> i64 {
        let mut weight = 0;
        self.clusters.clear();
        for net in self.graph.nets_of[vertex as usize].iter().map(|&net| net as usize) {
            let own = i64::from(self.graph.weights[net]);
            let Some(mut cluster) = self.member[net] else {
                weight += own;
                continue;
            };
            while self.merged_into[cluster as usize] != cluster {
                cluster = self.merged_into[cluster as usize];
            }
            self.member[net] = Some(cluster);
            if !self.clusters.contains(&cluster) {
                self.clusters.push(cluster);
                weight += self.boundary[cluster as usize];
            }
            weight -= if self.left[net] == 1 { own } else { 0 };
        }
        weight
    }

    /// Returns the nets that are new to any boundary.
    fn eliminate(&mut self, vertex: u32) -> Vec<u32> {
        self.boundary[vertex as usize] = self.weight_with(vertex);
        self.clusters.iter().for_each(|&cluster| self.merged_into[cluster as usize] = vertex);
        let mut nets = self.graph.nets_of[vertex as usize].clone();
        nets.retain(|&net| {
            self.left[net as usize] -= 1;
            self.member[net as usize].replace(vertex).is_none()
        });
        nets
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scrambled_ladder_is_swept_along_its_length() {
        let (length, name) = (50, |vertex: usize| vertex * 37 % 100);
        let rails = (0..2 * length - 2).map(|vertex| [vertex, vertex + 2]);
        let edges: Vec<_> = rails.chain((0..length).map(|rung| [2 * rung, 2 * rung + 1])).collect();
        let mut nets_of = vec![Vec::new(); 2 * length];
        for (net, ends) in (0..).zip(&edges) {
            ends.iter().for_each(|&end| nets_of[name(end)].push(net));
        }
        let graph = Hypergraph::new(nets_of, vec![1; edges.len()]);
        for heuristic in [Heuristic::Breadth, Heuristic::Sweep] {
            let order = graph.order(heuristic, 1, u64::MAX).unwrap();
            let place = |end| order.iter().position(|&it| it as usize == name(end)).unwrap();
            let cut =
                |at| edges.iter().filter(|[a, b]| (place(*a) < at) != (place(*b) < at)).count();
            assert!((0..order.len()).all(|at| cut(at) <= 4), "{heuristic:?}");
        }
        let mut order = graph.order(Heuristic::Lightest, 1, u64::MAX).unwrap();
        order.sort_unstable();
        assert!(order.into_iter().eq(0..100) && graph.order(Heuristic::Sweep, 1, 99).is_none());
    }
}
