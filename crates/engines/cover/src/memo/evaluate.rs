//! The values of a plan's subproblems, worked out depth first and remembered.

use std::hash::Hash;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use alcuin_core::{AnySolution, BigUint, Branch, Error, Result, Walk};
use alcuin_memo::{Count, Table};

use super::plan::{Plan, WORDS_PER_MOVE, WORDS_PER_NODE};

/// The limits are looked at once in so many steps.
const STEPS_BETWEEN_LOOKS: u64 = 1 << 14;
/// A subproblem that takes more steps than this is split into nodes of the driver.
const STEPS_PER_NODE: u64 = 1 << 21;

type GoOn<'a> = &'a dyn Fn() -> Result<()>;

/// What is remembered stays from one call to the next.
pub(crate) trait Memo: Send + Sync {
    /// The value of the whole problem, unless it takes more than so many further steps.
    fn value(&self, goal: Goal, steps: u64, go_on: GoOn) -> Result<Option<Value>>;
    /// The cover of this rank. With the goal [`Goal::Any`], the rank is 0 and there is a cover.
    fn cover(&self, goal: Goal, rank: &BigUint, go_on: GoOn) -> Result<Vec<u32>>;
    /// Counts the covers on the driver. The problem has no objective.
    fn count(&self, walk: &mut Walk<AnySolution, BigUint>);
    /// The steps so far, and the lookups that found a subproblem.
    fn steps_and_hits(&self) -> [u64; 2];
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Whether there is a cover.
    Any,
    /// The least cost, and how many covers have it.
    All,
}

#[derive(Clone)]
pub(crate) struct Value {
    pub(crate) least: i64,
    pub(crate) ways: Count,
}

impl Value {
    const NONE: Self = Self { least: 0, ways: Count::ZERO };
    /// There is a cover, and no more is known. No cost is negative.
    const SOME: Self = Self { least: -1, ways: Count::ONE };

    #[inline(always)]
    fn add(&mut self, other: Self) {
        if other.ways.is_zero() {
        } else if self.ways.is_zero() || other.least < self.least {
            *self = other;
        } else if other.least == self.least {
            self.ways += &other.ways;
        }
    }

    #[inline(always)]
    fn multiply(&mut self, other: &Self) {
        self.least += other.least;
        self.ways *= &other.ways;
    }
}

pub(super) trait Key: AsRef<[u64]> + AsMut<[u64]> + Clone + Hash + Eq + Send + Sync {
    fn zero(words: usize) -> Self;
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl<const WORDS: usize> Key for [u64; WORDS] {
    fn zero(_: usize) -> Self {
        [0; WORDS]
    }
}

impl Key for Box<[u64]> {
    fn zero(words: usize) -> Self {
        vec![0; words].into()
    }

    fn heap_bytes(&self) -> usize {
        16 + 8 * self.len()
    }
}

/// A node, in the state that its key gives.
#[derive(Clone)]
struct State<K> {
    node: usize,
    key: K,
}

/// A subproblem that is being worked out: its sum so far, and the product of the move in hand.
struct Frame<K> {
    state: State<K>,
    moves: Range<u32>,
    sum: Value,
    after: K,
    children: Range<u32>,
    product: Value,
}

pub(super) struct Evaluator<K> {
    plan: Plan,
    table: Table<K, Value>,
    steps: AtomicU64,
    hits: AtomicU64,
}

impl<K: Key> Evaluator<K> {
    pub(super) fn new(plan: Plan, bytes: u64) -> Self {
        Self { table: Table::new(plan.nodes.len(), bytes), plan, steps: 0.into(), hits: 0.into() }
    }

    fn root(&self) -> State<K> {
        State { node: 0, key: K::zero(self.plan.words) }
    }

    #[inline(always)]
    fn is_covered(&self, state: &State<K>) -> bool {
        let (word, bit) = self.plan.nodes[state.node].covered;
        state.key.as_ref()[word] & bit != 0
    }

    #[inline(always)]
    fn moves(&self, state: &State<K>) -> Range<u32> {
        if self.is_covered(state) { 0..1 } else { self.plan.nodes[state.node].moves.clone() }
    }

    /// Takes the next of `moves` that fits, and gives it with the key that it leaves.
    #[inline(always)]
    fn next_move(&self, state: &State<K>, moves: &mut Range<u32>) -> Option<(usize, K)> {
        let (key, has_counters) = (state.key.as_ref(), self.plan.nodes[state.node].has_counters);
        let words = key.len();
        for number in moves.map(|number| number as usize) {
            let own =
                &self.plan.move_words[WORDS_PER_MOVE * words * number..][..WORDS_PER_MOVE * words];
            if (0..words).fold(0, |clashes, at| clashes | key[at] & own[at]) != 0 {
                continue;
            }
            let mut after = state.key.clone();
            for (at, word) in after.as_mut().iter_mut().enumerate() {
                *word = (*word | own[words + at]).wrapping_add(own[2 * words + at]);
            }
            if !has_counters || self.is_within_bounds(state.node, after.as_ref()) {
                return Some((number, after));
            }
        }
        None
    }

    #[inline(always)]
    fn is_within_bounds(&self, node: usize, key: &[u64]) -> bool {
        let words = key.len();
        let own = &self.plan.node_words[WORDS_PER_NODE * words * node..][..WORDS_PER_NODE * words];
        (0..words).all(|at| {
            let over = key[at].wrapping_add(own[words + at]) & own[2 * words + at];
            over | !key[at].wrapping_add(own[3 * words + at]) & own[4 * words + at] == 0
        })
    }

    /// The subproblem at this place among the plan's children, past any decisions that are made already.
    #[inline(always)]
    fn child(&self, mut place: u32, after: &K) -> State<K> {
        let mut state = State { node: 0, key: after.clone() };
        loop {
            state.node = self.plan.children[place as usize] as usize;
            let fields =
                &self.plan.node_words[WORDS_PER_NODE * after.as_ref().len() * state.node..];
            state.key.as_mut().iter_mut().zip(fields).for_each(|(word, fields)| *word &= fields);
            let node = &self.plan.nodes[state.node];
            if !self.is_covered(&state) || node.has_counters || node.children.len() != 1 {
                return state;
            }
            place = node.children.start;
        }
    }

    #[inline(always)]
    fn recall(&self, goal: Goal, state: &State<K>) -> Option<Value> {
        let value = self.table.get(state.node, &state.key)?;
        match goal {
            Goal::Any if !value.ways.is_zero() => Some(Value::SOME),
            _ if value.least < 0 => None,
            _ => Some(value),
        }
    }

    #[inline(always)]
    fn frame(&self, state: State<K>) -> Frame<K> {
        let (moves, after) = (self.moves(&state), state.key.clone());
        Frame { state, moves, sum: Value::NONE, after, children: 0..0, product: Value::NONE }
    }

    fn evaluate(
        &self,
        goal: Goal,
        state: &State<K>,
        most_steps: u64,
        go_on: GoOn,
    ) -> Result<Option<Value>> {
        if let Some(value) = self.recall(goal, state) {
            return Ok(Some(value));
        }
        let (mut frames, mut steps, mut hits) = (vec![self.frame(state.clone())], 0, 0);
        let mut next_look = STEPS_BETWEEN_LOOKS.min(most_steps);
        let ending = loop {
            let frame = frames.last_mut().expect("the first frame ends the loop");
            if !frame.product.ways.is_zero() {
                if let Some(place) = frame.children.next() {
                    let child = self.child(place, &frame.after);
                    steps += 1;
                    if let Some(value) = self.recall(goal, &child) {
                        frame.product.multiply(&value);
                        hits += 1;
                        continue;
                    }
                    if steps >= next_look {
                        match go_on() {
                            Ok(()) if steps < most_steps => {
                                next_look = (steps + STEPS_BETWEEN_LOOKS).min(most_steps)
                            }
                            ending => break ending.map(|()| None),
                        }
                    }
                    frames.push(self.frame(child));
                    // Looking through its moves takes time too.
                    steps += frames[frames.len() - 1].moves.len() as u64 / 16;
                    continue;
                }
                frame.sum.add(std::mem::replace(&mut frame.product, Value::NONE));
                if goal == Goal::Any {
                    (frame.sum, frame.moves) = (Value::SOME, 0..0);
                }
            }
            if let Some((number, after)) = self.next_move(&frame.state, &mut frame.moves) {
                frame.product = Value { least: self.plan.moves[number].cost, ways: Count::ONE };
                (frame.after, frame.children) =
                    (after, self.plan.nodes[frame.state.node].children.clone());
                continue;
            }
            let Frame { state: State { node, key }, sum, .. } =
                frames.pop().expect("it was just seen");
            let heap_bytes = key.heap_bytes() + sum.ways.heap_bytes();
            self.table.insert(node, key, sum.clone(), heap_bytes);
            match frames.last_mut() {
                Some(parent) => parent.product.multiply(&sum),
                None => break Ok(Some(sum)),
            }
        };
        self.steps.fetch_add(steps, Ordering::Relaxed);
        self.hits.fetch_add(hits, Ordering::Relaxed);
        ending
    }

    fn whole(&self, goal: Goal, state: &State<K>, go_on: GoOn) -> Result<Value> {
        Ok(self.evaluate(goal, state, u64::MAX, go_on)?.unwrap_or(Value::NONE))
    }

    /// The parts that a move leaves, each with its value, as far as the first that has no cover.
    fn parts(
        &self,
        goal: Goal,
        places: Range<u32>,
        after: &K,
        go_on: GoOn,
    ) -> Result<Vec<(State<K>, Value)>> {
        let mut parts = Vec::<(_, Value)>::new();
        for child in places.map(|place| self.child(place, after)) {
            if parts.last().is_none_or(|(_, value)| !value.ways.is_zero()) {
                let value = self.whole(goal, &child, go_on)?;
                parts.push((child, value));
            }
        }
        Ok(parts)
    }
}

/// A node of the driver's tree, each of whose covers stands for `weight` of the whole problem.
struct Level<K> {
    state: State<K>,
    weight: Count,
    moves: Range<u32>,
    child: Option<Branch>,
}

impl<K: Key> Memo for Evaluator<K> {
    fn value(&self, goal: Goal, steps: u64, go_on: GoOn) -> Result<Option<Value>> {
        self.evaluate(goal, &self.root(), steps, go_on)
    }

    /// Covers are ranked by their moves, and then by their parts' ranks as the digits of a number.
    fn cover(&self, goal: Goal, rank: &BigUint, go_on: GoOn) -> Result<Vec<u32>> {
        let least = self.whole(goal, &self.root(), go_on)?.least;
        let (mut pending, mut chosen) = (vec![(self.root(), least, rank.clone())], Vec::new());
        while let Some((state, least, mut rank)) = pending.pop() {
            let mut moves = self.moves(&state);
            let (number, parts) = loop {
                let (number, after) = self
                    .next_move(&state, &mut moves)
                    .ok_or_else(|| Error::fault("a rank is past its count"))?;
                let parts =
                    self.parts(goal, self.plan.nodes[state.node].children.clone(), &after, go_on)?;
                let mut product = Value { least: self.plan.moves[number].cost, ways: Count::ONE };
                parts.iter().for_each(|(_, value)| product.multiply(value));
                if goal == Goal::Any || product.least == least {
                    let ways = BigUint::from(&product.ways);
                    if rank < ways {
                        break (number, parts);
                    }
                    rank -= ways;
                }
            };
            chosen.extend(self.plan.moves[number].option);
            for (part, value) in parts {
                let ways = BigUint::from(&value.ways);
                pending.push((part, value.least, &rank % &ways));
                rank /= ways;
            }
        }
        Ok(chosen)
    }

    /// A subproblem that is soon worked out is counted whole. Otherwise its moves are its children, and
    /// the search goes down the largest part of each. What the first attempt remembered is not lost.
    fn count(&self, walk: &mut Walk<AnySolution, BigUint>) {
        let (mut levels, mut new) = (Vec::<Level<K>>::new(), Some((self.root(), Count::ONE)));
        loop {
            if let Some((state, mut weight)) = new.take() {
                let attempt = |go_on: GoOn| self.evaluate(Goal::All, &state, STEPS_PER_NODE, go_on);
                match if walk.must_split() { None } else { walk.work(attempt).flatten() } {
                    Some(value) => {
                        weight *= &value.ways;
                        walk.count(&(&weight).into());
                    }
                    None => {
                        levels.push(Level { moves: self.moves(&state), state, weight, child: None })
                    }
                }
            }
            let Some(level) = levels.last_mut() else { return };
            level.child.take().into_iter().for_each(|branch| walk.leave(branch));
            let Some((_, after)) = self.next_move(&level.state, &mut level.moves) else {
                levels.pop();
                continue;
            };
            level.child = walk.enter();
            if level.child.is_none() {
                continue;
            }
            let mut places = self.plan.nodes[level.state.node].children.clone();
            let (largest, mut weight) = (places.next_back(), level.weight.clone());
            let Some(parts) = walk.prepare(|go_on| self.parts(Goal::All, places, &after, go_on))
            else {
                continue;
            };
            parts.iter().for_each(|(_, value)| weight *= &value.ways);
            match largest {
                Some(place) if !weight.is_zero() => new = Some((self.child(place, &after), weight)),
                _ => walk.count(&(&weight).into()),
            }
        }
    }

    fn steps_and_hits(&self) -> [u64; 2] {
        [&self.steps, &self.hits].map(|sum| sum.load(Ordering::Relaxed))
    }
}
