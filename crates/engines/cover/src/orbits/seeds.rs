//! The top of the tree, with isomorphic nodes merged (Kaski and Östergård, 2006, chapter 4).
//!
//! A node branches on an item that is wanted exactly k more times, with a child for each of its options.
//! Each cover below it is then below k children, so they share its weight. Every step lowers what the
//! items need in all, so nodes are taken in that order, and each has its whole weight by its turn.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use alcuin_core::{BigUint, Result};
use alcuin_symmetry::GoOn;
use itertools::Itertools;

use super::item_order::{ItemOrder, MOST_SHARED};
use super::labeller::{Labeller, Merging, visit};
use super::node::{Child, Expansion, Fate, Node};
use super::symmetry::Symmetry;
use crate::backtrack::{Dives, Sets};
use crate::incidence::Incidence;

/// Nodes are merged while a subtree is so many times the work of labelling its children. Where the last
/// level had no symmetry left, it must be far more.
const WORTH_MERGING: f64 = 4.0;
const WORTH_MERGING_RIGID: f64 = 100.0;
/// The work of finding a cover's class, for each of its options.
const WORK_PER_OPTION_CLASSIFIED: f64 = 150.0;
/// The keys of the nodes that wait may take so many words.
const MOST_WORDS: usize = 1 << 28;
/// The threads take so many nodes at a time, and then their children are merged.
const BATCH: usize = 256;
const NODES_PER_TASK: usize = 8;
/// A subtree of so many times the work of expanding its root is worth a search for the root's whole group.
const WORTH_A_GROUP: f64 = 100.0;
/// The trunk of the tree ends where more nodes than this wait.
const TRUNK: usize = 12;
const WORTH_ANOTHER_ORDER: f64 = 1e5;
/// A level is labelled again, by other paths, while that merges one node in so many.
const WORTH_RELABELLING: usize = 16;

/// Calls a function on each number below a bound, perhaps on several threads.
pub(crate) type Threads<'a> = &'a dyn Fn(usize, &(dyn Fn(usize) + Sync)) -> Result<()>;
type SharedGoOn<'a> = &'a (dyn Fn() -> Result<()> + Sync);

pub(crate) fn one_thread(tasks: usize, each: &(dyn Fn(usize) + Sync)) -> Result<()> {
    (0..tasks).for_each(each);
    Ok(())
}

/// The nodes whose items need as much in all.
#[derive(Default)]
struct Level {
    nodes: Vec<usize>,
    /// By key: a node, and the path by which it has that key.
    keys: foldhash::HashMap<Vec<u32>, (usize, u64)>,
    words: usize,
}

pub(crate) struct Seeds {
    pub(super) labeller: Labeller,
    order: ItemOrder,
    pub(super) root: Sets,
    pub(super) nodes: Vec<Node>,
    waiting: BTreeMap<u64, Level>,
    seeds: Vec<usize>,
    /// The weight of the root. It is divisible by all that a weight will be divided by.
    pub(crate) unit: BigUint,
    /// In the units of [`Sets::work`]: all that it has done, and what completing its nodes would take.
    work: AtomicU64,
    pub(crate) work_left: f64,
    /// The children that it has labelled.
    pub(crate) steps: u64,
    work_per_node: f64,
    is_rigid: bool,
}

impl Seeds {
    /// Grows the trunk of the tree under the likeliest order of the items. If far more work is left than that
    /// took, it tries other orders, and goes on with the one that leaves the least.
    pub(crate) fn begin(
        incidence: &Arc<Incidence>,
        symmetry: &Arc<Symmetry>,
        merging: Merging,
        go_on: SharedGoOn,
    ) -> Result<Self> {
        let (labeller, mut root) = (
            Labeller { incidence: incidence.clone(), symmetry: symmetry.clone(), merging },
            Sets::new(incidence),
        );
        let orders = ItemOrder::candidates(&labeller, &mut root, go_on)?;
        let (is_alone, mut best) = (orders.len() == 1, None::<Self>);
        root.work = 0;
        for order in orders {
            let mut own = Self::new(labeller.clone(), root.clone(), order);
            while !is_alone
                && (1..=TRUNK).contains(&own.waiting.values().map(|level| level.nodes.len()).sum())
            {
                own.grow(own.work() + 1, &one_thread, go_on)?;
            }
            let best = match &mut best {
                Some(best) if best.work_left <= own.work_left => best,
                best => best.insert(own),
            };
            if best.work_left < WORTH_ANOTHER_ORDER * best.work() as f64 {
                break;
            }
        }
        Ok(best.expect("there is always an order"))
    }

    fn new(labeller: Labeller, root: Sets, order: ItemOrder) -> Self {
        let exact = labeller
            .incidence
            .multiplicities
            .iter()
            .filter(|[least, most]| least == most && *most <= MOST_SHARED);
        let unit: BigUint = exact.flat_map(|[times, _]| 2..=*times).map(BigUint::from).product();
        Self {
            is_rigid: labeller.symmetry.order == 1_u8.into(),
            labeller,
            order,
            root,
            nodes: vec![Node { weight: unit.clone(), invariant: Some(0), ..Node::default() }],
            waiting: [(u64::MAX, Level { nodes: vec![0], ..Level::default() })].into(),
            seeds: Vec::new(),
            unit,
            work: 0.into(),
            work_left: f64::INFINITY,
            steps: 0,
            work_per_node: 0.0,
        }
    }

    pub(crate) fn is_grown(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Whether anything has been merged, or may yet be.
    pub(crate) fn is_of_use(&self) -> bool {
        self.seeds != [0]
    }

    pub(crate) fn work(&self) -> u64 {
        self.work.load(Ordering::Relaxed)
    }

    /// Each seed's options and weight.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&[u32], &BigUint)> {
        self.seeds.iter().map(|&node| (&self.nodes[node].chosen[..], &self.nodes[node].weight))
    }

    /// Goes on, a level at a time, until it has done so much work in all or merging no longer pays.
    pub(crate) fn grow(
        &mut self,
        most_work: u64,
        threads: Threads,
        go_on: SharedGoOn,
    ) -> Result<()> {
        while self.work() < most_work
            && let Some((_, mut level)) = self.waiting.pop_last()
        {
            self.relabel(&mut level, threads, go_on)?;
            let levels = || [&level].into_iter().chain(self.waiting.values().rev());
            let waiting = levels().flat_map(|level| &level.nodes).copied().collect_vec();
            self.work_left = self.estimate(&waiting, go_on)?;
            let worth = match (self.is_rigid, self.labeller.images()) {
                (false, _) => WORTH_MERGING,
                (true, None) => WORTH_MERGING_RIGID,
                (true, Some(_)) => f64::INFINITY,
            };
            let has_room = levels().map(|level| level.words).sum::<usize>() <= MOST_WORDS;
            if has_room
                && self.work_left > worth * (self.work_per_node + 1.0) * waiting.len() as f64
            {
                self.expand(&level.nodes, threads, go_on)?;
                self.work_left = if self.is_grown() {
                    self.estimate(&self.seeds, go_on)?
                } else {
                    self.work_left
                };
                continue;
            }
            self.seeds.extend(level.nodes);
            while let Some((_, mut level)) = self.waiting.pop_last() {
                self.relabel(&mut level, threads, go_on)?;
                self.seeds.extend(level.nodes);
            }
        }
        Ok(())
    }

    /// The work of completing these nodes by backtracking, from dives below a few of them.
    fn estimate(&self, nodes: &[usize], go_on: GoOn) -> Result<f64> {
        let (mut sets, mut dives) =
            (self.root.clone(), Dives::new(&self.labeller.incidence, false));
        let sampled = nodes.len().min(4 + nodes.len() / 64);
        let work = (self.work_per_node * nodes.len() as f64 / 32.0) as u64 / sampled.max(1) as u64;
        for &node in (0..sampled).map(|at| &nodes[at * nodes.len() / sampled]) {
            visit(&self.nodes[node].chosen, &mut sets, |sets| {
                (0..4_usize.div_ceil(sampled)).try_for_each(|_| dives.go_on(sets, work / 4, go_on))
            })?;
        }
        self.work.fetch_add(sets.work, Ordering::Relaxed);
        let Incidence { marks, ends, multiplicities, .. } = &*self.labeller.incidence;
        let options = (multiplicities.len() * ends.len()) as f64 / marks.len().max(1) as f64;
        let per_cover = if self.labeller.merging == Merging::Subproblems {
            0.0
        } else {
            WORK_PER_OPTION_CLASSIFIED * options
        };
        Ok(if nodes.is_empty() {
            0.0
        } else {
            (dives.work() + per_cover * dives.covers()) * nodes.len() as f64
        })
    }

    /// Visits each node, on the threads, and gives the results in order.
    fn map<R: Send + Sync>(
        &self,
        nodes: &[usize],
        threads: Threads,
        each: &(dyn Fn(&Node, &mut Sets) -> Result<R> + Sync),
    ) -> Result<Vec<R>> {
        let tasks = nodes
            .chunks(NODES_PER_TASK)
            .map(|nodes| (nodes, OnceLock::<Result<Vec<R>>>::new()))
            .collect_vec();
        threads(tasks.len(), &|task| {
            let ((nodes, results), mut sets) = (&tasks[task], self.root.clone());
            let nodes = nodes.iter().map(|&node| &self.nodes[node]);
            results.get_or_init(|| {
                nodes.map(|node| visit(&node.chosen, &mut sets, |sets| each(node, sets))).collect()
            });
            self.work.fetch_add(sets.work, Ordering::Relaxed);
        })?;
        tasks.into_iter().filter_map(|(_, results)| results.into_inner()).flatten_ok().collect()
    }

    /// One path gives isomorphic nodes different keys wherever a cell is no orbit. Further random paths soon
    /// meet one another's, for far less than canonical forms would cost.
    fn relabel(&mut self, level: &mut Level, threads: Threads, go_on: SharedGoOn) -> Result<()> {
        let mut failures = 0;
        for path in 1.. {
            let alike = level.nodes.iter().filter_map(|&node| self.nodes[node].invariant).counts();
            let is_suspect =
                |node: &usize| self.nodes[*node].invariant.is_some_and(|it| alike[&it] > 1);
            let (suspects, before) =
                (level.nodes.iter().copied().filter(is_suspect).collect_vec(), level.nodes.len());
            for batch in suspects.chunks(BATCH) {
                let labels =
                    self.map(batch, threads, &|_, sets| self.labeller.label(sets, path, go_on))?;
                for (&node, label) in batch.iter().zip(labels) {
                    let (other, its_path) = *level.keys.entry(label.key).or_insert((node, path));
                    let mut survivor = other;
                    while let Fate::Merged { into, .. } = self.nodes[survivor].fate {
                        survivor = into;
                    }
                    if survivor != node {
                        let weight = std::mem::take(&mut self.nodes[node].weight);
                        self.nodes[survivor].weight += weight;
                        self.nodes[node].fate =
                            Fate::Merged { into: other, paths: [path, its_path] };
                    }
                }
            }
            level.nodes.retain(|&node| matches!(self.nodes[node].fate, Fate::Open));
            failures = if WORTH_RELABELLING * (before - level.nodes.len()) > suspects.len() {
                0
            } else {
                failures + 1
            };
            // A few nodes cost little, and much may grow from them.
            if suspects.is_empty() || failures > 0 && failures * suspects.len() > 60 || failures > 6
            {
                break;
            }
        }
        Ok(())
    }

    fn expand(&mut self, level: &[usize], threads: Threads, go_on: SharedGoOn) -> Result<()> {
        let (work_before, mut is_rigid) = (self.work(), true);
        let is_large = self.work_left > WORTH_A_GROUP * self.work_per_node * level.len() as f64;
        for batch in level.chunks(BATCH) {
            let expansions = self.map(batch, threads, &|node, sets| {
                node.expand(sets, &self.labeller, &self.order, is_large, go_on)
            })?;
            for (&node, expansion) in batch.iter().zip(expansions) {
                let Some(Expansion { item, times, automorphisms, children }) = expansion else {
                    self.seeds.push(node);
                    continue;
                };
                self.steps += children.len() as u64;
                is_rigid &= children.iter().all(|child| child.label.is_rigid);
                let share = std::mem::take(&mut self.nodes[node].weight) / times;
                let children = children
                    .into_iter()
                    .map(|child| (child.option, self.adopt(child, &share)))
                    .collect();
                self.nodes[node].fate = Fate::Expanded { item, automorphisms, children };
            }
        }
        (self.is_rigid, self.work_per_node) =
            (is_rigid, (self.work() - work_before) as f64 / level.len() as f64);
        Ok(())
    }

    /// Gives the node that a child is, or that it is merged into.
    fn adopt(
        &mut self,
        Child { siblings, chosen, need, width_above, label, .. }: Child,
        share: &BigUint,
    ) -> usize {
        let (level, new, words) =
            (self.waiting.entry(need).or_default(), self.nodes.len(), label.key.len());
        let (node, _) = *level.keys.entry(label.key).or_insert((new, 0));
        if node == new {
            self.nodes.push(Node {
                chosen,
                invariant: label.invariant,
                width_above,
                ..Node::default()
            });
            level.nodes.push(node);
            level.words += words;
        }
        self.nodes[node].weight += share * siblings;
        node
    }
}
