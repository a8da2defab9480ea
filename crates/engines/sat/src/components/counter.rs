//! The search: branch, propagate, split into components, and remember the count of each.
//!
//! **Learning beside a cache.** A learnt clause holds of the whole formula. If some other component has no
//! model, it may cut good models out of this one, and the wrong count would be remembered (Sang, Bacchus,
//! Beame, Kautz and Pitassi, 2004). So a component is counted with learnt clauses only *once all the others
//! are known to have models*. At a split the learner finds those for all but the largest, which is counted
//! first. One that it cannot settle soon is counted before that, without learnt clauses. No entry is ever
//! wrong, then, and threads can share them.

use std::ops::Range;

use alcuin_core::Result;
use alcuin_memo::{Count, Table};
use smallvec::SmallVec;

use super::direct::{
    count_linear, count_one_clause, is_linear, is_one_clause, needs_branching, power_of_two,
};
use super::engine::{Engine, Using};
use super::learner::Learner;
use super::literal::{Literal, Variable};
use super::split::{Component, Splitter};
use super::truth_table::TruthTable;
use super::tuning::Tuning;
use crate::erased::GoOn;

pub(super) type Cache = Table<SmallVec<[u64; 5]>, Count>;
/// A component's part of the cache is by its size.
pub(super) const CACHE_PARTS: usize = 64;
/// Branching by activity leaves so many levels to occurrences, by which the driver's tree splits too. So
/// most of an attempt that runs out of steps is found again in the cache.
const STEADY_LEVELS: usize = 5;

/// How the variable to branch on is picked, among the shown ones of a component.
#[derive(Clone, Copy)]
pub(super) enum Rule<'a> {
    /// The one that is most in short clauses, in both signs.
    Occurrences,
    /// Likewise, and in recent conflicts: the VSADS of Sang, Beame and Kautz (2005).
    Activity,
    /// The one of least rank.
    Ranks(&'a [u32]),
}

impl Rule<'_> {
    /// The nearest rule that does not depend on what has been learnt.
    pub(super) fn steady(self) -> Self {
        if let Self::Activity = self { Self::Occurrences } else { self }
    }
}

/// What one count may use.
#[derive(Clone, Copy)]
pub(super) struct Effort<'a> {
    pub(super) cache: &'a Cache,
    pub(super) rule: Rule<'a>,
    pub(super) steps: u64,
    /// Whether only the largest component is held to those, since splitting it would ease no other.
    pub(super) spares_small: bool,
    pub(super) tuning: &'a Tuning,
    pub(super) go_on: GoOn<'a>,
}

/// A component that is yet to be counted.
#[derive(Default)]
struct Pending {
    component: Component,
    key: Range<usize>,
    branch: Variable,
    /// Whether the learner's model is one of it.
    has_model: bool,
    /// Whether it must be counted without learnt clauses.
    is_unvouched: bool,
}

/// A component that is being counted, in one of its branches.
struct Frame {
    own: Pending,
    other_branch: Option<Literal>,
    /// The count of the first branch, and of this one's components so far.
    sum: Count,
    product: Count,
    /// The heights of the stacks `pending`, `keys` and the splitter's lists, below this branch.
    heights: [usize; 3],
    /// The engine's steps, and the counter's `wasted`, when it began.
    began: [u64; 2],
}

pub(super) struct Counter {
    pub(super) engine: Engine,
    pub(super) learner: Learner,
    pub(super) splitter: Splitter,
    truth_table: TruthTable,
    pending: Vec<Pending>,
    keys: Vec<u64>,
    /// Learning pays where there are components with no model. So the learner may spend twice as many steps on
    /// looking for a model first as have gone into those.
    wasted: u64,
    spent: u64,
    deadline: u64,
    /// The greatest count of a component so far, by which a trial measures progress.
    pub(super) greatest: Count,
    pub(super) branches: u64,
}

/// The count of a branch's settled components, unless the steps ran out.
type Settled = Result<Option<Count>>;

impl Counter {
    pub(super) fn new(engine: Engine) -> Self {
        let variables = engine.system.roles.len();
        Self {
            engine,
            learner: Learner::new(variables),
            splitter: Splitter::new(variables),
            truth_table: TruthTable::new(variables),
            pending: Vec::new(),
            keys: Vec::new(),
            wasted: 0,
            spent: 0,
            deadline: 0,
            greatest: Count::ZERO,
            branches: 0,
        }
    }

    /// The count of what the assignment leaves of a component, unless that takes too many steps. The rest
    /// of the formula must have a model.
    pub(super) fn count(&mut self, whole: &Component, effort: Effort) -> Result<Option<Count>> {
        let (level, height) = (self.engine.trail.level(), self.splitter.lists.len());
        self.deadline = self.engine.trail.steps.saturating_add(effort.steps);
        let count = match self.engine.recall_all() {
            true => self.search(whole, effort),
            false => Ok(Some(Count::ZERO)),
        };
        self.engine.back_to(level);
        self.splitter.lists.truncate(height);
        self.pending.clear();
        self.keys.clear();
        count
    }

    /// Whether most steps so far have gone into components with no model.
    pub(super) fn is_mostly_refuting(&self) -> bool {
        2 * self.wasted > self.engine.trail.steps
    }

    /// The same, of the whole system.
    pub(super) fn count_all(&mut self, effort: Effort) -> Result<Option<Count>> {
        let whole = self.splitter.whole(&self.engine.system);
        self.count(&whole, effort)
    }

    fn search(&mut self, whole: &Component, effort: Effort) -> Result<Option<Count>> {
        let mut frames = vec![self.frame(Pending { component: whole.clone(), ..<_>::default() })];
        let Some(settled) = self.expand(&frames[0].own, 0, effort)? else { return Ok(None) };
        frames[0].product = settled;
        let hard = self.splitter.components.iter().filter(|one| needs_branching(one));
        let largest = hard.map(Component::size).max();
        let deadline = self.deadline;
        loop {
            self.learner.poll(&self.engine, effort.go_on)?;
            let depth = frames.len();
            let frame = frames.last_mut().expect("the root is the last to go");
            let next_branch = if !frame.product.is_zero() && self.pending.len() > frame.heights[0] {
                let mut own = self.pending.pop().expect("there is one");
                if depth == 1 && effort.spares_small {
                    let is_largest = Some(own.component.size()) == largest;
                    self.deadline = if is_largest { deadline } else { u64::MAX };
                }
                if self.engine.trail.steps > self.deadline {
                    return Ok(None);
                } else if self.is_refuted_first(&mut own, effort)? {
                    self.remember(&own, &Count::ZERO, effort.cache);
                    frame.product = Count::ZERO;
                    continue;
                }
                let value = own.has_model && self.learner.model[own.branch as usize];
                let first = Literal::new(own.branch, value);
                frames.push(Frame { other_branch: Some(!first), ..self.frame(own) });
                first
            } else if depth == 1 {
                return Ok(Some(frame.product.clone()));
            } else if let Some(second) = self.close_branch(frame) {
                second
            } else {
                let count = frames.pop().map_or(Count::ZERO, |frame| self.close(frame, effort));
                frames[depth - 2].product *= &count;
                continue;
            };
            let depth = frames.len();
            let frame = &mut frames[depth - 1];
            let settled = self.branch(&frame.own, next_branch, depth, effort)?;
            let Some(settled) = settled else { return Ok(None) };
            frame.product = settled;
        }
    }

    /// Returns the other branch, if that is still to come.
    fn close_branch(&mut self, frame: &mut Frame) -> Option<Literal> {
        frame.sum += &frame.product;
        self.engine.back_to(self.engine.trail.level() - 1);
        self.pending.truncate(frame.heights[0]);
        self.keys.truncate(frame.heights[1]);
        self.splitter.lists.truncate(frame.heights[2]);
        frame.own.has_model = false;
        frame.other_branch.take()
    }

    fn close(&mut self, frame: Frame, effort: Effort) -> Count {
        let Frame { own, sum, began: [steps, wasted], .. } = frame;
        if sum.is_zero() {
            self.wasted = wasted + (self.engine.trail.steps - steps);
        } else if sum > self.greatest {
            self.greatest = sum.clone();
        }
        self.remember(&own, &sum, effort.cache);
        sum
    }

    fn frame(&self, own: Pending) -> Frame {
        Frame {
            own,
            other_branch: None,
            sum: Count::ZERO,
            product: Count::ONE,
            heights: [self.pending.len(), self.keys.len(), self.splitter.lists.len()],
            began: [self.engine.trail.steps, self.wasted],
        }
    }

    /// Opens one level.
    fn branch(&mut self, own: &Pending, literal: Literal, depth: usize, effort: Effort) -> Settled {
        self.branches += 1;
        let using = if own.is_unvouched { Using::Formula } else { Using::Learnt };
        if self.engine.decide(literal, using) {
            return self.expand(own, depth, effort);
        }
        Ok(Some(Count::ZERO))
    }

    /// Looks for a model before the count, if that has been paying.
    fn is_refuted_first(&mut self, own: &mut Pending, effort: Effort) -> Result<bool> {
        let (credit, before) =
            ((2 * self.wasted).saturating_sub(self.spent), self.engine.trail.steps);
        if own.has_model || own.is_unvouched || credit == 0 {
            return Ok(false);
        }
        let verdict = self.solve(&own.component, credit, effort.go_on)?;
        let cost = self.engine.trail.steps - before;
        self.spent += cost;
        if verdict == Some(false) {
            self.wasted += 2 * cost;
        }
        own.has_model = verdict == Some(true);
        Ok(verdict == Some(false))
    }

    fn solve(&mut self, component: &Component, steps: u64, go_on: GoOn) -> Result<Option<bool>> {
        let deadline = self.deadline.min(self.engine.trail.steps.saturating_add(steps));
        self.learner.solve(&mut self.engine, self.splitter.variables(component), deadline, go_on)
    }

    fn remember(&self, own: &Pending, count: &Count, cache: &Cache) {
        let (key, part) = (&self.keys[own.key.clone()], own.component.size() % CACHE_PARTS);
        let key = SmallVec::from_slice(key);
        let key_bytes = if key.spilled() { 8 * key.len() + 16 } else { 0 };
        cache.insert(part, key, count.clone(), key_bytes + count.heap_bytes());
    }

    /// Splits a component. Settles the parts that need no branching, and leaves the others pending.
    fn expand(&mut self, parent: &Pending, depth: usize, effort: Effort) -> Settled {
        self.splitter.split(&mut self.engine, &parent.component);
        let (mut product, first) = (power_of_two(self.splitter.free.len()), self.pending.len());
        let rule = if depth < STEADY_LEVELS { effort.rule.steady() } else { effort.rule };
        for at in 0..self.splitter.components.len() {
            let (component, start) = (self.splitter.components[at].clone(), self.keys.len());
            match self.settle(&component, parent.has_model, effort)? {
                Some(count) if count.is_zero() => return Ok(Some(count)),
                Some(count) => {
                    product *= &count;
                    self.keys.truncate(start);
                }
                None => {
                    let branch = self.pick(&component, rule).unwrap_or_default();
                    let key = start..self.keys.len();
                    self.pending.push(Pending { component, key, branch, ..*parent });
                }
            }
        }
        if parent.is_unvouched {
            return Ok(Some(product));
        }
        Ok(self
            .vouch(first, effort)?
            .map(|is_possible| if is_possible { product } else { Count::ZERO }))
    }

    /// The count of a component, if that takes no branching. If it does, its key is left on the stack.
    fn settle(
        &mut self,
        component: &Component,
        has_model: bool,
        effort: Effort,
    ) -> Result<Option<Count>> {
        if has_model && component.shown == 0 {
            return Ok(Some(Count::ONE));
        } else if is_one_clause(component) {
            return Ok(Some(count_one_clause(component)));
        } else if component.size() <= effort.tuning.most_tabulated {
            let count = self.truth_table.count(&mut self.engine, &self.splitter, component);
            return Ok(Some(count.into()));
        } else if is_linear(component) {
            return count_linear(&mut self.engine, &self.splitter, component, effort.go_on)
                .map(Some);
        }
        let start = self.keys.len();
        self.splitter.write_key(component, &mut self.keys);
        Ok(effort.cache.get(component.size() % CACHE_PARTS, &self.keys[start..]))
    }

    /// Finds models of the pending components from `first` on, but for the largest, and puts them in the
    /// order for counting. One with no shown variable is settled by that. False means that the branch has
    /// no model.
    fn vouch(&mut self, first: usize, effort: Effort) -> Result<Option<bool>> {
        let new = &mut self.pending[first..];
        new.sort_by_key(|one| (one.component.shown > 0, one.component.size()));
        let largest = new.last().is_some_and(|last| last.component.shown > 0);
        let hidden = new.partition_point(|one| one.component.shown == 0);
        for at in first..self.pending.len() - usize::from(largest) {
            let Pending { component, has_model, .. } = &self.pending[at];
            let (component, size) = (component.clone(), component.size() as u64);
            // Without the learner, a hidden variable could not be counted at all.
            let steps = if component.shown == component.size() {
                effort.tuning.steps_per_check * size
            } else {
                u64::MAX
            };
            match if *has_model { Some(true) } else { self.solve(&component, steps, effort.go_on)? }
            {
                Some(true) => self.pending[at].has_model = true,
                None if steps < u64::MAX => self.pending[at].is_unvouched = true,
                verdict => {
                    // If the component is alone, the fault is its own.
                    if verdict.is_some() && self.pending.len() == first + 1 {
                        self.remember(&self.pending[at], &Count::ZERO, effort.cache);
                    }
                    return Ok(verdict);
                }
            }
            if component.shown == 0 {
                self.remember(&self.pending[at], &Count::ONE, effort.cache);
            }
        }
        self.pending.drain(first..first + hidden);
        self.pending[first..].sort_by_key(|one| one.is_unvouched);
        Ok(Some(true))
    }

    /// The shown variable of a component of the last split that a rule picks, if it has any.
    pub(super) fn pick(&self, component: &Component, rule: Rule) -> Option<Variable> {
        let variables = self.splitter.variables(component).iter().copied();
        let shown = variables.filter(|&variable| self.engine.system.is_shown(variable));
        let occurrences = |variable| {
            let [positive, negative] = self.splitter.weights(variable).map(u64::from);
            positive * negative + 16 * (positive + negative)
        };
        match rule {
            Rule::Occurrences => shown.max_by_key(|&variable| occurrences(variable)),
            Rule::Activity => shown.max_by_key(|&variable| {
                (occurrences(variable) as f32 * (1.0 + self.learner.activity(variable))).to_bits()
            }),
            Rule::Ranks(ranks) => shown.min_by_key(|&variable| ranks[variable as usize]),
        }
    }
}
