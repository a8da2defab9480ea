//! No path of a circuit may close early (Caseau and Laburthe, 1997).

use std::sync::Arc;

use crate::domains::layout::Layout;
use crate::domains::operand::Operand;
use crate::domains::store::{Store, Verdict};

/// It joins two paths, once a node's successor is fixed. Other rules keep the successors different.
pub(crate) struct Edge {
    node: usize,
    /// By node. The nodes are numbered from 0.
    successors: Arc<[Operand]>,
    /// Where the state has a word for each node. For either end of a path, that is its other end and its length.
    paths: usize,
}

fn path(other_end: usize, length: usize) -> u64 {
    (length as u64) << 32 | other_end as u64
}

impl Edge {
    /// One for each node.
    pub(crate) fn all(layout: &mut Layout, successors: Arc<[Operand]>) -> Vec<Self> {
        let nodes = 0..successors.len();
        let paths = layout.allot(nodes.clone().map(|node| path(node, 1)));
        nodes.map(|node| Self { node, successors: successors.clone(), paths }).collect()
    }

    #[inline(always)]
    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        let Some(next) = self.successors[self.node].value(store.state) else {
            return Some(Verdict::Asleep);
        };
        let (next, nodes) = (next as usize, self.successors.len());
        let paths = &mut store.state[self.paths..][..nodes];
        let [(start, before), (end, after)] = [paths[self.node], paths[next]]
            .map(|path| (path as u32 as usize, (path >> 32) as usize));
        if start == next {
            return (before == nodes).then_some(Verdict::Entailed);
        }
        let length = (before + after).min(nodes);
        (paths[start], paths[end]) = (path(end, length), path(start, length));
        if length < nodes {
            self.successors[end].forbid(store, start as i64)?;
        }
        Some(Verdict::Entailed)
    }
}
