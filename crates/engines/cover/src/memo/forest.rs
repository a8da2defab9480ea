//! The decisions of a memoised search, and which of them lie below which.
//!
//! An item that is wanted exactly once is a decision: which option covers it, if none has yet. An option
//! belongs to the first such item that it holds. One that holds none is a decision of its own. A decision's
//! children are the independent parts of the later decisions that share items with it, so the decisions
//! that touch any one item lie on one path.

use alcuin_core::Result;
use alcuin_memo::{Heuristic, Hypergraph};
use itertools::Itertools;

use crate::incidence::{Incidence, ONCE};

/// Finding one order may look at so many nets, and at this many more for each mark.
const EFFORT: u64 = 2_000_000;
const EFFORT_PER_MARK: u64 = 200;
/// Orders are tried until their cost in looks passes this part of the best one's bound on steps.
const EFFORT_PER_STEP: f64 = 0.02;
const MOST_SEEDS: u64 = 24;
/// No other seed will bring a bound down from here to within reach.
const HOPELESS: f64 = 1e24;

#[derive(Clone, Copy)]
pub(crate) enum Decision {
    /// It stands above the others, and decides nothing.
    Root,
    Item(u32),
    Option(u32),
}

pub(crate) struct Forest {
    /// Each comes before those below it.
    pub(crate) decisions: Vec<Decision>,
    pub(super) options: Vec<Vec<u32>>,
    pub(super) parents: Vec<usize>,
    /// By item: the first and the last decision that touch it. A ceiling on costs is one more item.
    pub(super) lives: Vec<Option<[usize; 2]>>,
    /// No search takes more steps than this, unless it forgets.
    pub(crate) most_steps: f64,
    /// Roughly the bits of the longest key.
    widest: f64,
}

impl Forest {
    /// The best of the file's own order and those that the heuristics find. `is_hasty` tries only a few.
    pub(crate) fn best(
        incidence: &Incidence,
        ceiling: Option<i64>,
        is_hasty: bool,
        go_on: &dyn Fn() -> Result<()>,
    ) -> Result<Self> {
        let is_once = |item: &usize| incidence.multiplicities[*item] == ONCE;
        let items =
            (0..incidence.primaries()).filter(is_once).map(|item| Decision::Item(item as u32));
        let loose = incidence
            .usable()
            .filter(|&option| !incidence.primaries_of(option).any(|it| is_once(&it)));
        let decisions = items.chain(loose.map(Decision::Option)).collect_vec();
        let weights = weights(incidence, ceiling);
        let mut best = Self::of(incidence, decisions.iter().copied(), &weights);
        let graph = hypergraph(incidence, &decisions, &weights);
        let marks = incidence.marks.len() as u64;
        for seed in 0..if is_hasty { 1 } else { MOST_SEEDS } {
            if (30 * seed * marks) as f64 > EFFORT_PER_STEP * best.most_steps
                || seed > 0 && best.most_steps > HOPELESS
            {
                break;
            }
            for heuristic in [Heuristic::Breadth, Heuristic::Sweep, Heuristic::Lightest] {
                go_on()?;
                let effort = if is_hasty { 20 * marks } else { EFFORT + EFFORT_PER_MARK * marks };
                let Some(order) = graph.order(heuristic, seed, effort) else { continue };
                let forest =
                    Self::of(incidence, order.iter().map(|&at| decisions[at as usize]), &weights);
                if forest.most_steps < best.most_steps {
                    best = forest;
                }
            }
        }
        Ok(best)
    }

    fn of(incidence: &Incidence, order: impl Iterator<Item = Decision>, weights: &[u32]) -> Self {
        let decisions = [Decision::Root].into_iter().chain(order).collect_vec();
        let (mut options, mut place_of) =
            (vec![Vec::new(); decisions.len()], vec![None; incidence.primaries()]);
        for (place, &decision) in decisions.iter().enumerate() {
            match decision {
                Decision::Root => {}
                Decision::Item(item) => place_of[item as usize] = Some(place),
                Decision::Option(option) => options[place].push(option),
            }
        }
        for option in incidence.usable() {
            if let Some(first) =
                incidence.primaries_of(option).filter_map(|item| place_of[item]).min()
            {
                options[first].push(option);
            }
        }

        // From the last decision up, each adopts the trees that it shares an item with.
        let (mut parents, mut tops) =
            (vec![0; decisions.len()], (0..decisions.len()).collect_vec());
        let mut lives: Vec<Option<[usize; 2]>> = vec![None; weights.len()];
        for place in (1..decisions.len()).rev() {
            let own = if let Decision::Item(item) = decisions[place] {
                Some(item as usize)
            } else {
                None
            };
            let held = options[place].iter().flat_map(|&option| incidence.items_of(option));
            for item in held.chain(own).chain(incidence.items..weights.len()) {
                let [first, _] = lives[item].get_or_insert([place; 2]);
                let mut top = std::mem::replace(first, place);
                while tops[top] != top {
                    tops[top] = tops[tops[top]];
                    top = tops[top];
                }
                if top != place {
                    (parents[top], tops[top]) = (place, place);
                }
            }
        }
        let mut forest = Self { decisions, options, parents, lives, most_steps: 0.0, widest: 0.0 };
        (forest.most_steps, forest.widest) = forest.bound_on_steps(weights);
        forest
    }

    /// A decision is met in no more states than its key has, nor than there are ways down to it.
    /// Returns the bound on steps, and the longest key.
    fn bound_on_steps(&self, weights: &[u32]) -> (f64, f64) {
        let mut key_weights = vec![0_i64; self.decisions.len()];
        for (&[first, last], &weight) in
            self.lives.iter().zip(weights).filter_map(|(life, it)| Some((life.as_ref()?, it)))
        {
            key_weights[last] += i64::from(weight);
            key_weights[first] -= i64::from(weight);
        }
        (1..key_weights.len())
            .rev()
            .for_each(|place| key_weights[self.parents[place]] += key_weights[place]);
        let (mut ways_out, mut steps) = (vec![1.0_f64; key_weights.len()], 0.0);
        for place in 1..key_weights.len() {
            let keys = libm::exp2(key_weights[place] as f64 / WEIGHT_PER_BIT);
            let (states, moves) =
                (keys.min(ways_out[self.parents[place]]), self.options[place].len() as f64);
            let may_pass = matches!(self.decisions[place], Decision::Option(_)) || moves == 0.0;
            ways_out[place] = states * (moves + f64::from(u8::from(may_pass)));
            steps += ways_out[place] + states;
        }
        (steps, key_weights.into_iter().max().unwrap_or(0) as f64 / WEIGHT_PER_BIT)
    }

    /// By decision: whether it has several children.
    pub(crate) fn forks(&self) -> Vec<bool> {
        let mut children = vec![0; self.parents.len()];
        self.parents[1..].iter().for_each(|&parent| children[parent] += 1);
        children.into_iter().map(|children| children > 1).collect()
    }

    /// Roughly the memory of its plan.
    pub(crate) fn plan_bytes(&self) -> u64 {
        let rows = 3 * self.options.iter().map(Vec::len).sum::<usize>() + 12 * self.decisions.len();
        rows as u64 * (16 + self.widest as u64 / 4)
    }
}

const WEIGHT_PER_BIT: f64 = 8.0;

/// The logarithm of each item's number of states.
fn weights(incidence: &Incidence, ceiling: Option<i64>) -> Vec<u32> {
    let mut states = incidence.multiplicities.iter().map(|it| f64::from(it[1]) + 1.0).collect_vec();
    states.resize(incidence.items, 1.0);
    incidence.item_of[incidence.items..].iter().for_each(|&item| states[item as usize] += 1.0);
    states.extend(ceiling.map(|ceiling| ceiling as f64 + 1.0));
    states.into_iter().map(|states| (WEIGHT_PER_BIT * libm::log2(states.max(2.0))) as u32).collect()
}

/// A decision's nets are the items that any of its options holds.
fn hypergraph(incidence: &Incidence, decisions: &[Decision], weights: &[u32]) -> Hypergraph {
    let (holders, mut last_seen) = (incidence.holders(), vec![usize::MAX; incidence.items]);
    let nets_of = decisions.iter().enumerate().map(|(place, decision)| {
        let options = match decision {
            Decision::Root => &[],
            Decision::Item(item) => &holders[*item as usize][..],
            Decision::Option(option) => std::slice::from_ref(option),
        };
        let items = options.iter().flat_map(|&option| incidence.items_of(option));
        let new = items.filter(|&item| std::mem::replace(&mut last_seen[item], place) != place);
        new.map(|item| item as u32).collect()
    });
    Hypergraph::new(nets_of.collect(), weights.to_vec())
}
