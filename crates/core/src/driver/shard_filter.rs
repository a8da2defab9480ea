//! Lets a walk into only a part of the tree's top: a shard's share, or a sample.
//!
//! Every shard walks the *shared* nodes, those above a certain depth. Each node at that depth, with
//! all below it, belongs to one shard, and so does whatever is found at a shared node. The owner is
//! a function of the path, so nothing is stored, and the shares part the tree whatever its shape.
//!
//! A search may say that a shared node's child is heavy. That is then shared too, however deep it is.

use super::splitmix::SplitMix64;
use super::unit::{Path, Turn};

/// One shard's part of a search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub(crate) index: u32,
    pub(crate) of: u32,
    /// The depth of the nodes that are dealt out. The root's children are at depth 1.
    pub(crate) depth: usize,
    pub(crate) shares_heavy: bool,
}

/// Sorts the finds of different shards into search order. Twice a child's index stands for the
/// time before that child, and one more for the time within it.
pub(crate) type Place = Vec<u64>;

/// The place at which a node is about to be entered.
pub(super) fn place_before(node: &[u32]) -> Place {
    let mut place: Place = node.iter().map(|&index| 2 * u64::from(index) + 1).collect();
    place.last_mut().into_iter().for_each(|last| *last -= 1);
    place
}

pub(super) enum Fate {
    Skipped,
    Shared,
    /// It is searched with all below it, and the filter hears no more of it.
    Own,
}

pub(super) struct ShardFilter {
    rule: Rule,
    /// The path of the last node let in, and the hash of each node on it, the root's first.
    path: Path,
    hashes: Vec<u64>,
    /// The sum of the hashes of the shared nodes' children. Shards that walk one tree agree on it.
    pub(super) shape: u64,
    /// Whether the search has asked if it must split.
    pub(super) is_elastic: bool,
    /// The last child that it has called heavy, until its fate is decided, and whether there was any.
    heavy: Option<Turn>,
    pub(super) has_heavy: bool,
    /// In a census, the number of children of each node visited.
    pub(super) children: Vec<u32>,
}

enum Rule {
    Share(Share),
    /// Visits nodes of one depth, in order. `fork` is the depth at which the way to the next turns off.
    Census {
        nodes: Vec<Path>,
        fork: usize,
    },
}

impl ShardFilter {
    pub(super) fn share(share: Share) -> Self {
        Self::new(Rule::Share(share), Vec::new())
    }

    pub(super) fn census(nodes: Vec<Path>) -> Self {
        let root = nodes[0].is_empty().then_some(0);
        Self::new(Rule::Census { nodes, fork: 0 }, root.into_iter().collect())
    }

    fn new(rule: Rule, children: Vec<u32>) -> Self {
        let (path, hashes) = (Path::new(), vec![0]);
        Self {
            rule,
            path,
            hashes,
            shape: 0,
            is_elastic: false,
            heavy: None,
            has_heavy: false,
            children,
        }
    }

    pub(super) fn call_heavy(&mut self, child: Turn) {
        (self.heavy, self.has_heavy) = (Some(child), true);
    }

    /// Decides on a child of a shared node.
    pub(super) fn fate(&mut self, Turn { depth, index }: Turn, is_replayed: bool) -> Fate {
        let parent = self.hashes[depth];
        let hash = SplitMix64(parent ^ u64::from(index)).next();
        self.shape = self.shape.wrapping_add(if is_replayed { 0 } else { hash });
        let is_heavy = self.heavy.take() == Some(Turn { depth, index });
        let fate = match &mut self.rule {
            Rule::Share(share) if depth + 1 < share.depth || is_heavy && share.shares_heavy => {
                Fate::Shared
            }
            // Siblings are often alike, so they are dealt in turn.
            Rule::Share(share) if share.owns((parent >> 1) + u64::from(index)) => Fate::Own,
            Rule::Share(_) => return Fate::Skipped,
            Rule::Census { nodes, .. } if depth == nodes[0].len() => {
                *self.children.last_mut().expect("the parent is visited") = index + 1;
                return Fate::Skipped;
            }
            Rule::Census { nodes, fork } => {
                let next = nodes.get(self.children.len());
                let Some(node) = next.filter(|node| depth == *fork && node[depth] == index) else {
                    return Fate::Skipped;
                };
                *fork += 1;
                if *fork == node.len() {
                    self.children.push(0);
                    let after = nodes.get(self.children.len()).into_iter().flatten();
                    *fork = after.zip(node).take_while(|(one, other)| one == other).count();
                }
                Fate::Shared
            }
        };
        self.path.truncate(depth);
        self.path.push(index);
        self.hashes.truncate(depth + 1);
        self.hashes.push(hash);
        fate
    }

    /// Whether finds count at the shared node of this depth.
    pub(super) fn owns(&self, depth: usize) -> bool {
        matches!(self.rule, Rule::Share(share) if share.owns(self.hashes[depth]))
    }

    /// Whether long work is done at the shared node of this depth. It may settle the node, so every
    /// shard does it; a census has done it on the way down already.
    pub(super) fn works(&self, depth: usize) -> bool {
        !matches!(&self.rule, Rule::Census { nodes, .. } if depth < nodes[0].len())
    }

    /// The place before a shared node's next child, or else within the node last let in.
    pub(super) fn place(&self, before: Option<Turn>) -> Place {
        let within = &self.path[..before.map_or(self.path.len(), |turn| turn.depth)];
        let within = within.iter().map(|&index| 2 * u64::from(index) + 1);
        within.chain(before.map(|turn| 2 * u64::from(turn.index))).collect()
    }
}

impl Share {
    fn owns(self, number: u64) -> bool {
        number % u64::from(self.of) == u64::from(self.index)
    }
}
