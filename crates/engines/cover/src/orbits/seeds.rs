//! The top of the tree, with isomorphic nodes merged (Kaski and Östergård, 2006, chapter 4).
//!
//! A node branches on an item that is wanted exactly k more times, with a child for each of its options.
//! Each cover below it is then below k children, so they share its weight. Every step lowers what the
//! items need in all, so nodes are taken in that order, and each has its whole weight by its turn.
//! Merging is sound with any labelling, since keys are compared whole: a poor one only merges less.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use alcuin_core::{BigUint, Error, Result};
use alcuin_symmetry::GoOn;
use itertools::Itertools;

use super::graphs::residual_graph;
use super::item_order::by_sunflowers;
use super::symmetry::{Method, Symmetry};
use crate::backtrack::{Dives, Residual, Sets};
use crate::incidence::Incidence;

/// Nodes are merged while a subtree is so many times the work of labelling its children. Where the last
/// level had no symmetry left, it must be far more.
const WORTH_MERGING: f64 = 4.0;
const WORTH_MERGING_RIGID: f64 = 100.0;
/// The keys of one level may take so many words.
const MOST_KEY_WORDS: usize = 1 << 28;
/// The threads take so many nodes at a time, and then their children are merged.
const BATCH: usize = 256;
const NODES_PER_TASK: usize = 8;
/// An item that is wanted more often than this is left to backtracking.
const MOST_SHARED: u32 = 32;
const SUNFLOWER_ORDERS: u64 = 3;
/// The race of the orders takes so many times its first turn.
const RACE_TURNS: u64 = 16;
const MOST_ITEMS_ORDERED: usize = 2000;

/// Calls a function on each number below a bound, perhaps on several threads, and gives the results in order.
pub(crate) type Threads<'a> = &'a dyn Fn(
    usize,
    &(dyn Fn(usize) -> Result<Vec<Expansion>> + Sync),
) -> Result<Vec<Result<Vec<Expansion>>>>;

/// When two nodes are one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Merging {
    Subproblems,
    PartialCovers,
}

#[derive(Clone)]
struct Node {
    chosen: Vec<u32>,
    weight: BigUint,
    /// The node that each option of its item leads to, unless that is a dead end. A seed has none.
    children: Vec<(u32, usize)>,
}

struct Child {
    option: u32,
    chosen: Vec<u32>,
    need: u64,
    key: Vec<u32>,
    is_rigid: bool,
}

/// A node's children, and how many of them each cover is below. Without that, it is a seed.
pub(crate) struct Expansion(Option<(u32, Vec<Child>)>);

pub(crate) struct Seeds {
    incidence: Arc<Incidence>,
    symmetry: Arc<Symmetry>,
    merging: Merging,
    /// Each item's place in the order of branching. Without it, the item with the fewest options is next.
    places: Option<Vec<u32>>,
    root: Sets,
    nodes: Vec<Node>,
    /// By what they need: the nodes that wait their turn, by their keys.
    waiting: BTreeMap<u64, indexmap::IndexMap<Vec<u32>, usize, foldhash::fast::FixedState>>,
    seeds: Vec<usize>,
    /// The weight of the root. It is divisible by all that a weight will be divided by.
    pub(crate) unit: BigUint,
    /// In the units of [`Sets::work`]: all that it has done, and what completing its seeds would take.
    work: AtomicU64,
    pub(crate) work_left: f64,
    /// The children that it has labelled.
    pub(crate) steps: u64,
    /// Nodes whose items need no more than this in all were left to backtracking.
    pub(crate) greatest_seed: u64,
    work_per_node: f64,
    is_rigid: bool,
}

impl Seeds {
    /// Tries some orders of the items for a while, and goes on with the one that leaves the least to do.
    pub(crate) fn begin(
        incidence: &Arc<Incidence>,
        symmetry: &Arc<Symmetry>,
        merging: Merging,
        go_on: &(dyn Fn() -> Result<()> + Sync),
    ) -> Result<Self> {
        let mut best = Self::new(incidence, symmetry, merging, None);
        let mut work = Self::work_to_begin(incidence, symmetry) / RACE_TURNS;
        if work == 0 {
            return Ok(best);
        }
        let orders = (0..SUNFLOWER_ORDERS).map(|seed| by_sunflowers(incidence, seed));
        let orders = [(0..incidence.primaries() as u32).collect()].into_iter().chain(orders);
        let mut rivals = orders
            .map(|places| Self::new(incidence, symmetry, merging, Some(places)))
            .collect_vec();
        rivals.push(best);
        // Successive halving: each round is twice as long, among the better half.
        loop {
            for rival in &mut rivals {
                rival.grow(work, &|tasks, each| Ok((0..tasks).map(each).collect()), go_on)?;
                if rival.is_grown() && rival.work_left < 4.0 * work as f64 {
                    return Ok(std::mem::replace(
                        rival,
                        Self::new(incidence, symmetry, merging, None),
                    ));
                }
            }
            rivals.sort_by(|one, other| one.work_left.total_cmp(&other.work_left));
            if std::env::var("DBG").is_ok() {
                eprintln!(
                    "{work} {:?}",
                    rivals
                        .iter()
                        .map(|r| (
                            r.places.as_ref().map(|p| p[0]),
                            r.work_left as f32,
                            r.work(),
                            r.waiting.keys().last()
                        ))
                        .collect_vec()
                );
            }
            rivals.truncate(rivals.len().div_ceil(2));
            if rivals.len() == 1 {
                best = rivals.remove(0);
                return Ok(best);
            }
            work *= 2;
        }
    }

    /// Roughly. With a small group the order of the items matters little.
    pub(crate) fn work_to_begin(incidence: &Incidence, symmetry: &Symmetry) -> u64 {
        let is_small =
            matches!(symmetry.method, Method::Images(_)) && symmetry.order < 1_000_000_u32.into();
        if is_small || incidence.primaries() > MOST_ITEMS_ORDERED {
            0
        } else {
            RACE_TURNS * 300 * incidence.marks.len() as u64
        }
    }

    fn new(
        incidence: &Arc<Incidence>,
        symmetry: &Arc<Symmetry>,
        merging: Merging,
        places: Option<Vec<u32>>,
    ) -> Self {
        let exact = incidence
            .multiplicities
            .iter()
            .filter(|[least, most]| least == most && *most <= MOST_SHARED);
        let unit: BigUint = exact.flat_map(|[times, _]| 2..=*times).map(BigUint::from).product();
        let root = Node { chosen: Vec::new(), weight: unit.clone(), children: Vec::new() };
        Self {
            incidence: incidence.clone(),
            symmetry: symmetry.clone(),
            merging,
            places,
            root: Sets::new(incidence),
            nodes: vec![root],
            waiting: [(u64::MAX, [(Vec::new(), 0)].into_iter().collect())].into(),
            seeds: Vec::new(),
            unit,
            work: 0.into(),
            work_left: f64::INFINITY,
            steps: 0,
            greatest_seed: 0,
            work_per_node: 0.0,
            is_rigid: symmetry.order == 1_u8.into(),
        }
    }

    pub(crate) fn is_grown(&self) -> bool {
        self.waiting.is_empty()
    }

    pub(crate) fn work(&self) -> u64 {
        self.work.load(Ordering::Relaxed)
    }

    /// Goes on, a level at a time, until it has done so much work in all or merging no longer pays.
    pub(crate) fn grow(
        &mut self,
        most_work: u64,
        threads: Threads,
        go_on: &(dyn Fn() -> Result<()> + Sync),
    ) -> Result<()> {
        while !self.is_grown() && self.work() < most_work {
            let waiting =
                self.waiting.values().flat_map(|level| level.values().copied()).collect_vec();
            let key_words: usize =
                self.waiting.values().flat_map(|level| level.keys()).map(Vec::len).sum();
            self.work_left = self.estimate(&waiting, go_on)?;
            let worth = match (&self.symmetry.method, self.is_rigid) {
                (_, false) => WORTH_MERGING,
                (Method::Graph(..), true) => WORTH_MERGING_RIGID,
                (Method::Images(_), true) => f64::INFINITY,
            };
            let pays = self.work_left > worth * (self.work_per_node + 1.0) * waiting.len() as f64;
            if std::env::var("DBG2").is_ok() {
                eprintln!(
                    "{:?} n={} left={:e} per={} rigid={} work={}",
                    self.waiting.keys().last(),
                    waiting.len(),
                    self.work_left as f32,
                    self.work_per_node as u64,
                    self.is_rigid,
                    self.work()
                );
            }
            if !pays || key_words > MOST_KEY_WORDS {
                self.greatest_seed = self.waiting.keys().last().copied().unwrap_or(0);
                self.seeds.extend(waiting);
                self.waiting.clear();
            } else if let Some((_, level)) = self.waiting.pop_last() {
                self.expand_level(&level.into_values().collect_vec(), threads, go_on)?;
                self.work_left = if self.is_grown() {
                    self.estimate(&self.seeds, go_on)?
                } else {
                    self.work_left
                };
            }
        }
        Ok(())
    }

    /// The work of completing these nodes by backtracking, from dives below a few of them.
    fn estimate(&self, nodes: &[usize], go_on: GoOn) -> Result<f64> {
        let (mut sets, mut dives) = (self.root.clone(), Dives::new(&self.incidence, false));
        let sampled = nodes.len().min(4 + nodes.len() / 64);
        let work = (self.work_per_node * nodes.len() as f64 / 16.0) as u64 / sampled.max(1) as u64;
        for &node in (0..sampled).map(|at| &nodes[at * nodes.len() / sampled]) {
            self.at(&mut sets, node, |sets| {
                (0..4_usize.div_ceil(sampled)).try_for_each(|_| dives.go_on(sets, work / 4, go_on))
            })?;
        }
        self.work.fetch_add(sets.work, Ordering::Relaxed);
        // Finding a cover's class takes a few labellings.
        let per_cover = match (&self.symmetry.method, self.merging) {
            (Method::Graph(graph, _), Merging::PartialCovers) => 60.0 * graph.size() as f64,
            (Method::Images(_), Merging::PartialCovers) => self.work_per_node / 4.0,
            (_, Merging::Subproblems) => 0.0,
        };
        Ok(if nodes.is_empty() {
            0.0
        } else {
            (dives.work() + per_cover * dives.covers()) * nodes.len() as f64
        })
    }

    fn at<R>(&self, sets: &mut Sets, node: usize, then: impl FnOnce(&mut Sets) -> R) -> R {
        sets.save();
        for &option in &self.nodes[node].chosen {
            sets.choose(option);
        }
        let result = then(sets);
        sets.rewind();
        sets.release();
        result
    }

    fn expand_level(
        &mut self,
        level: &[usize],
        threads: Threads,
        go_on: &(dyn Fn() -> Result<()> + Sync),
    ) -> Result<()> {
        let (work_before, mut is_rigid) = (self.work(), true);
        for batch in level.chunks(BATCH) {
            let tasks = batch.chunks(NODES_PER_TASK).collect_vec();
            let expansions = threads(tasks.len(), &|task| {
                let mut sets = self.root.clone();
                let expansions = tasks[task]
                    .iter()
                    .map(|&node| self.at(&mut sets, node, |sets| self.expand(sets, go_on)));
                let expansions = expansions.collect();
                self.work.fetch_add(sets.work, Ordering::Relaxed);
                expansions
            })?;
            let expansions: Vec<_> = expansions.into_iter().flatten_ok().try_collect()?;
            for (&node, Expansion(expansion)) in batch.iter().zip(expansions) {
                let Some((times, children)) = expansion else {
                    self.seeds.push(node);
                    continue;
                };
                self.steps += children.len() as u64;
                let share = &self.nodes[node].weight / times;
                for Child { option, chosen, need, key, is_rigid: is_child_rigid } in children {
                    let child = *self
                        .waiting
                        .entry(need)
                        .or_default()
                        .entry(key)
                        .or_insert(self.nodes.len());
                    if child == self.nodes.len() {
                        self.nodes.push(Node {
                            chosen,
                            weight: BigUint::ZERO,
                            children: Vec::new(),
                        });
                    }
                    self.nodes[child].weight += &share;
                    self.nodes[node].children.push((option, child));
                    is_rigid &= is_child_rigid;
                }
            }
        }
        (self.is_rigid, self.work_per_node) =
            (is_rigid, (self.work() - work_before) as f64 / level.len() as f64);
        Ok(())
    }

    fn expand(&self, sets: &mut Sets, go_on: GoOn) -> Result<Expansion> {
        let Some(item) = self.next_item(sets.taken().is_empty(), &|item| {
            [sets.need(item), sets.room(item), sets.holders(item).len() as u32]
        }) else {
            return Ok(Expansion(None));
        };
        let mut children = Vec::new();
        for option in sets.holders(item).map(|(option, _)| option).sorted_unstable() {
            sets.save();
            let child = step(sets, option).then(|| self.child(sets, option, go_on));
            sets.rewind();
            sets.release();
            children.extend(child.transpose()?);
        }
        Ok(Expansion(Some((sets.need(item), children))))
    }

    /// An item is better at the root if the group moves it less, since its stabiliser merges the children.
    /// `left` gives an item's need, room and live options.
    pub(crate) fn next_item(
        &self,
        is_root: bool,
        left: &dyn Fn(usize) -> [u32; 3],
    ) -> Option<usize> {
        let key = |item: usize| {
            let ([least, most], [need, room, live]) =
                (self.incidence.multiplicities[item], left(item));
            let moves = if is_root { self.symmetry.orbit_sizes[item] } else { 1 };
            (need > 0 && (room == 1 || least == most && most <= MOST_SHARED)).then(|| {
                match &self.places {
                    Some(places) => (0, places[item] as usize, item),
                    None => (need, live as usize * moves, item),
                }
            })
        };
        (0..self.incidence.primaries()).filter_map(key).min().map(|(.., item)| item)
    }

    fn child(&self, sets: &mut Sets, option: u32, go_on: GoOn) -> Result<Child> {
        let need = (0..self.incidence.primaries()).map(|item| u64::from(sets.need(item))).sum();
        let (mut chosen, passes) = (sets.taken().to_vec(), std::cell::Cell::new(6));
        let go_on = &|| {
            passes.set(passes.get() + 1);
            go_on()
        };
        let (key, is_rigid, work) = match (&self.symmetry.method, self.merging) {
            (Method::Images(images), _) => {
                let least = images.of(&chosen, &[], go_on)?;
                chosen.clone_from(&least.set);
                (
                    least.set,
                    least.stabiliser == 1_u8.into(),
                    200 * chosen.len() as u64 + 20_000 * (passes.get() - 6),
                )
            }
            (Method::Graph(graph, _), Merging::PartialCovers) => {
                let labelling = graph.labelling(&chosen, None, go_on)?;
                (
                    graph.form(&chosen, &labelling),
                    labelling.depth == 0,
                    passes.get() * graph.size() as u64 / 2,
                )
            }
            (Method::Graph(..), Merging::Subproblems) => {
                let mut live = Vec::new();
                sets.list_live(&mut live);
                let graph = residual_graph(&self.incidence, &live, |item| {
                    [sets.need(item), sets.room(item)]
                });
                let labelling = graph.labelling(&[], None, go_on)?;
                let (mut key, cost) = (
                    graph.form(&[], &labelling),
                    chosen.iter().map(|&it| self.incidence.cost(it)).sum::<i64>(),
                );
                key.extend([cost as u32, (cost >> 32) as u32]);
                (key, labelling.depth == 0, passes.get() * graph.size() as u64 / 2)
            }
        };
        sets.work += work;
        Ok(Child { option, chosen, need, key, is_rigid })
    }

    /// Each seed's options and weight.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&[u32], &BigUint)> {
        self.seeds.iter().map(|&node| (&self.nodes[node].chosen[..], &self.nodes[node].weight))
    }

    /// Takes a cover down from the root, by its first option at each node, and by a symmetry wherever nodes
    /// were merged. Gives the options of the seed that it comes to, and the cover's image there, ascending.
    pub(super) fn follow(&self, mut cover: Vec<u32>, go_on: GoOn) -> Result<(&[u32], Vec<u32>)> {
        let (mut node, mut sets) = (0, None);
        while let children @ [_, ..] = &self.nodes[node].children[..] {
            let edge = children.iter().find(|(option, _)| cover.contains(option));
            let &(option, child) =
                edge.ok_or_else(|| Error::fault("a cover has no place among the seeds"))?;
            // The options forced by this one are in every cover below it, so the child's size tells if there are any.
            let mut chosen = [&self.nodes[node].chosen[..], &[option]].concat();
            if chosen.len() < self.nodes[child].chosen.len() {
                let sets = sets.get_or_insert_with(|| self.root.clone());
                chosen = self.at(sets, node, |sets| (step(sets, option), sets.taken().to_vec()).1);
            }
            cover = match &self.symmetry.method {
                Method::Images(images) => images.of(&chosen, &cover, go_on)?.carried,
                Method::Graph(graph, _) => {
                    let to = graph.labelling(&self.nodes[child].chosen, None, go_on)?;
                    let map = graph.labelling(&chosen, None, go_on)?.map_to(&to);
                    cover.iter().map(|&option| map[option as usize]).collect()
                }
            };
            node = child;
        }
        cover.sort_unstable();
        Ok((&self.nodes[node].chosen, cover))
    }
}

/// Takes an option, and all that it forces. Returns false at a dead end.
fn step(sets: &mut Sets, option: u32) -> bool {
    sets.choose(option) && sets.take_forced()
}
