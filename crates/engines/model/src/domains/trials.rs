//! Estimates the size of a tree, and chooses the plan whose tree is least.

use alcuin_bits::Vectors;
use alcuin_core::{Result, SplitMix64, Trials};

use super::order::{Heuristic, Order, Pick};
use super::plan::Plan;
use super::program::{Extra, Program};
use super::search::Searcher;
use crate::model::Phase;

/// A search of less work than this is not worth a second look.
const SHORT: f64 = 5e6;
const FIRST_LOOK: f64 = 3e5;
const LONGEST_LOOK: f64 = 2e7;
/// The part of the best plan's work that a look at another may take.
const SHARE: f64 = 0.007;
/// Estimates are rough, so a plan must seem better by this factor.
const MARGIN: f64 = 1.15;
/// The estimate of a greater tree says nothing of where its solutions are.
const ENDLESS: f64 = 1e14;
/// On the words of the states of one level of a sample.
const MOST_WORDS: usize = 1 << 22;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Estimate {
    /// In about nanoseconds.
    pub(crate) work: f64,
    pub(crate) solutions: f64,
}

impl Estimate {
    pub(crate) fn is_short(self) -> bool {
        self.work < SHORT
    }

    /// From ever wider samples, for about so much work.
    fn of(program: &Program, plan: &Plan, work: f64, trials: &Trials) -> Result<Self> {
        let Some(mut searcher) = Searcher::new(program, plan, Vectors::in_trials(trials)?) else {
            return Ok(Self::default());
        };
        let (mut random, mut total) = (SplitMix64::new(0), Self::default());
        let (mut width, mut widths) = (1, 0);
        while width > 0 {
            let own = searcher.sample(width, &mut random, trials)?;
            total.work += own.work * width as f64;
            total.solutions += own.solutions * width as f64;
            widths += width;
            let spent = (searcher.agenda.work + widths as u64) as f64;
            let affordable = (widths as f64 * (work / spent - 1.0)) as usize;
            width = affordable.min(8 * widths).min(1 + MOST_WORDS / searcher.size);
        }
        Ok(Self { work: total.work / widths as f64, solutions: total.solutions / widths as f64 })
    }
}

impl Searcher<'_> {
    /// Goes down the tree with a random few of the nodes of each level: stochastic enumeration (Rubinstein, 2013).
    /// With a width of 1, it is Knuth's estimator (1975).
    fn sample(
        &mut self,
        width: usize,
        random: &mut SplitMix64,
        trials: &Trials,
    ) -> Result<Estimate> {
        let (size, mut total) = (self.size, Estimate::default());
        // The states of a level, where the order goes on in each, and how many nodes each stands for.
        let (mut states, mut knowns, mut weight) =
            (self.plan.root.clone().unwrap_or_default(), vec![0], 1.0);
        while !knowns.is_empty() {
            trials.go_on()?;
            let (mut edges, before) = (Vec::new(), self.agenda.work);
            for (state, known) in states.chunks(size).zip(std::mem::take(&mut knowns)) {
                self.states[..size].copy_from_slice(state);
                match self.children(0, &self.plan.order, known) {
                    Some(mut children) => edges.extend(std::iter::from_fn(|| {
                        Some((state, children.pick, children.next(state)?))
                    })),
                    None => total.solutions += weight,
                }
            }
            total.work += weight * (self.agenda.work - before) as f64;
            let (taken, mut next) = (width.min(edges.len()), Vec::new());
            weight = (weight * edges.len() as f64 / taken.max(1) as f64).min(1e200);
            for part in 0..taken {
                // One edge of each of equal parts, which keeps the sample spread over the level.
                let place = (part * edges.len() + random.below(edges.len())) / taken;
                let (is_viable, work) = self.try_edge(edges[place]);
                total.work += weight * work as f64;
                if is_viable {
                    next.extend(self.state(1));
                    knowns.push(edges[place].1.from);
                }
            }
            states = next;
        }
        Ok(total)
    }

    /// Whether a child is viable, and what the search would spend on it.
    fn try_edge(&mut self, (state, pick, range): (&[u64], Pick, [i64; 2])) -> (bool, u64) {
        let (slot, [low, high]) = (pick.slot, pick.slot.bounds(state));
        let rest = if pick.is_descending { [low, range[1]] } else { [range[0], high] };
        let is_first = rest == [low, high];
        let before = self.agenda.work;
        self.states[..self.size].copy_from_slice(state);
        let follows_refutation =
            self.plan.refutes && slot.words > 0 && slot.size(state) > 2 && !is_first;
        if follows_refutation && !(self.confine(0, slot, rest) && slot.has(self.state(0), range[0]))
        {
            // The search is rid of many such children by one refutation.
            return (false, 2 * (self.agenda.work - before) / slot.size(state));
        }
        (self.enter(0, slot, range), self.agenda.work - before)
    }
}

/// Starts from a plan, and keeps each change that makes the whole tree seem less work.
pub(super) fn tune(
    program: &Program,
    mut best: Plan,
    annotation: &[Phase],
    wants_one: bool,
    trials: &Trials,
) -> Result<(Plan, Estimate)> {
    if wants_one
        && let Some(mut searcher) = Searcher::new(program, &best, Vectors::in_trials(trials)?)
    {
        searcher.complete(0, (&best.order, LONGEST_LOOK as u64), &|| trials.go_on())?;
        if (searcher.agenda.work as f64) < LONGEST_LOOK {
            return Ok((best, Estimate::default()));
        }
    }
    let first = Estimate::of(program, &best, FIRST_LOOK, trials)?;
    if first.is_short() || first.work > ENDLESS {
        return Ok((best, first));
    }
    let look = |plan: &Plan, least: Estimate| {
        Estimate::of(program, plan, (least.work * SHARE).clamp(FIRST_LOOK, LONGEST_LOOK), trials)
    };
    let (mut least, mut omitted) = (look(&best, first)?, Vec::new());
    let mut tried = vec![best.order.clone()];
    for heuristic in Heuristic::ALL {
        let order = Order::new(program, annotation, heuristic);
        if tried.iter().any(|other| other.is_like(&order, &program.layout.root)) {
            continue;
        }
        tried.push(order.clone());
        let plan = Plan::new(program, order, &[]);
        let estimate = look(&plan, least)?;
        if estimate.work * MARGIN < least.work {
            (best, least) = (plan, estimate);
        }
    }
    for extra in Extra::ALL {
        if !program.has(extra) {
            continue;
        }
        let plan = Plan::new(program, best.order.clone(), &[&omitted[..], &[extra]].concat());
        let estimate = look(&plan, least)?;
        if estimate.work * MARGIN < least.work {
            (best, least) = (plan, estimate);
            omitted.push(extra);
        }
    }
    Ok((best, least))
}
