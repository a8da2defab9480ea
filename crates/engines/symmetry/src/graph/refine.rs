//! Colour refinement: each vertex takes in the colours of its neighbours, until no cell splits.

use std::ops::Range;

use alcuin_core::Result;
use itertools::Itertools;

use super::coloured::{GoOn, Graph, Labelling};

/// A partition, as a hash for each vertex. Isomorphic nodes of the search have the same hashes.
#[derive(Clone)]
pub(super) struct Partition {
    hashes: Vec<u64>,
    /// Of all the hashes together.
    pub(super) trace: u64,
    /// That of the root.
    first_trace: u64,
    depth: usize,
}

pub(super) struct Refiner<'a> {
    graph: &'a Graph,
    go_on: GoOn<'a>,
    next: Vec<u64>,
    /// An open hash table from a cell's hash to its size.
    cells: Vec<(u64, u32)>,
}

#[inline(always)]
pub(crate) fn mix(value: u64) -> u64 {
    let product = u128::from(value ^ 0x9e37_79b9_7f4a_7c15) * 0xbf58_476d_1ce4_e5b9;
    (product >> 64) as u64 ^ product as u64
}

impl<'a> Refiner<'a> {
    pub(super) fn new(graph: &'a Graph, go_on: GoOn<'a>) -> Self {
        Self { graph, go_on, next: Vec::new(), cells: Vec::new() }
    }

    pub(super) fn root(&mut self, marked: &[u32]) -> Result<Partition> {
        let colours = self.graph.colours.iter().enumerate();
        let hashes = colours
            .map(|(vertex, &colour)| mix(mix(colour) + u64::from(vertex < self.graph.acting)));
        let mut root = Partition { hashes: hashes.collect(), trace: 0, first_trace: 0, depth: 0 };
        marked
            .iter()
            .for_each(|&vertex| root.hashes[vertex as usize] = mix(!root.hashes[vertex as usize]));
        // An acting vertex's degree tells the others much, and costs little.
        self.absorb(&mut root.hashes, 0..self.graph.acting);
        self.refine(&mut root).map(|()| Partition { first_trace: root.trace, ..root })
    }

    /// Gives a vertex a cell of its own, and refines.
    pub(super) fn individualise(&mut self, partition: &mut Partition, vertex: u32) -> Result<()> {
        partition.hashes[vertex as usize] = mix(!partition.hashes[vertex as usize]);
        partition.depth += 1;
        self.refine(partition)
    }

    pub(super) fn child(&mut self, parent: &Partition, vertex: u32) -> Result<Partition> {
        let mut child = parent.clone();
        self.individualise(&mut child, vertex).map(|()| child)
    }

    /// In a layered graph the acting vertices follow the others, so only the cells of those are counted.
    fn refine(&mut self, Partition { hashes, trace, .. }: &mut Partition) -> Result<()> {
        let followers = if self.graph.is_layered { self.graph.acting } else { 0 };
        let (leaders, mut cells) = (followers..hashes.len(), usize::MAX);
        loop {
            (self.go_on)()?;
            self.absorb(hashes, leaders.clone());
            let before = std::mem::replace(&mut cells, self.count_cells(&hashes[leaders.clone()]));
            if before != usize::MAX && cells <= before {
                break;
            }
            self.absorb(hashes, 0..followers);
            if cells == leaders.len() {
                break;
            }
        }
        *trace = hashes.iter().fold(0, |sum, &hash| sum.wrapping_add(hash));
        Ok(())
    }

    #[inline(always)]
    fn absorb(&mut self, hashes: &mut [u64], vertices: Range<usize>) {
        self.next.clear();
        let spans = self.graph.starts[vertices.start..=vertices.end].windows(2);
        self.next.extend(spans.zip(&hashes[vertices.clone()]).map(|(span, own)| {
            let neighbours = &self.graph.neighbours[span[0] as usize..span[1] as usize];
            mix(neighbours
                .iter()
                .fold(own.rotate_left(23), |sum, &other| sum.wrapping_add(hashes[other as usize])))
        }));
        hashes[vertices].copy_from_slice(&self.next);
    }

    fn count_cells(&mut self, hashes: &[u64]) -> usize {
        self.cells.clear();
        self.cells.resize((2 * hashes.len() + 1).next_power_of_two(), (0, 0));
        let (mask, mut count) = (self.cells.len() - 1, 0);
        for &hash in hashes {
            let mut slot = hash as usize & mask;
            while self.cells[slot].1 != 0 && self.cells[slot].0 != hash {
                slot = (slot + 1) & mask;
            }
            count += usize::from(self.cells[slot].1 == 0);
            self.cells[slot] = (hash, self.cells[slot].1 + 1);
        }
        count
    }

    pub(super) fn acting_cells(&mut self, partition: &Partition) -> usize {
        self.count_cells(&partition.hashes[..self.graph.acting])
    }

    /// The smallest cell of acting vertices that can be split. It is empty at a leaf.
    pub(super) fn target(&mut self, partition: &Partition) -> Vec<u32> {
        let hashes = &partition.hashes[..self.graph.acting];
        if self.count_cells(hashes) == hashes.len() {
            return Vec::new();
        }
        let key = |&(hash, size): &(u64, u32)| (size.wrapping_sub(2), hash);
        let (_, least) = self.cells.iter().map(key).min().unwrap_or_default();
        (0..).zip(hashes).filter(|(_, hash)| **hash == least).map(|(vertex, _)| vertex).collect()
    }

    /// The order of the vertices at a leaf. The cells left are orbits, so any way of splitting them will do.
    pub(super) fn labelling(&mut self, leaf: &Partition) -> Result<Labelling> {
        let (graph, mut partition) = (self.graph, leaf.clone());
        let sorted = |hashes: &[u64], vertices: Range<usize>| {
            let mut keys: Vec<_> =
                vertices.map(|at| (graph.colours[at], hashes[at], at as u32)).collect();
            keys.sort_unstable_by_key(|&(colour, hash, _)| {
                u128::from(colour) << 64 | u128::from(hash)
            });
            keys
        };
        let others = loop {
            let others = sorted(&partition.hashes, graph.acting..graph.colours.len());
            let neighbours =
                |vertex: u32| graph.neighbours(vertex as usize).iter().sorted_unstable();
            // Twins can be swapped, and so may stand in either order.
            let mut alike = others.windows(2).filter(|pair| pair[0].1 == pair[1].1);
            match alike.find(|pair| !neighbours(pair[0].2).eq(neighbours(pair[1].2))) {
                Some(pair) => self.individualise(&mut partition, pair[0].2)?,
                None => break others,
            }
        };
        let vertices = sorted(&leaf.hashes, 0..graph.acting)
            .into_iter()
            .chain(others)
            .map(|key| key.2)
            .collect();
        Ok(Labelling { vertices, hash: leaf.trace, invariant: leaf.first_trace, depth: leaf.depth })
    }
}
