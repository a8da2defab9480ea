//! A count on the driver.
//!
//! A node is a cube. The counter tries it for a number of steps, and if those run out, it splits on the
//! variable that the counter would take first. So the children find in the cache what the attempt finished.

use alcuin_core::{BigUint, Branch};

use super::counter::{Counter, Effort, Rule};
use super::direct::needs_branching;
use super::engine::Using;
use super::formula::Formula;
use super::literal::{Literal, Variable};
use crate::erased::AnyWalk;

/// The walk's own count, which serves progress and estimates, has room for only so many.
const MOST_TOLD: u128 = 1 << 80;
/// An attempt gets its steps again for each so many literals, since every branch looks at them all.
const SMALL_SIZE: u64 = 20_000;

struct Node {
    /// The values of its variable that have yet to be offered.
    branches: std::array::IntoIter<Literal, 2>,
    child: Option<Branch>,
}

pub(super) fn count(formula: &Formula, rule: Rule, walk: &mut dyn AnyWalk) {
    formula.with_counter(|counter| {
        let mut nodes = Vec::from_iter(visit(formula, rule, counter, walk));
        while let Some(level) = nodes.len().checked_sub(1) {
            let node = &mut nodes[level];
            counter.engine.back_to(level as u32);
            node.child.take().into_iter().for_each(|branch| walk.leave(branch));
            let Some(literal) = node.branches.next() else {
                nodes.pop();
                continue;
            };
            node.child = walk.enter();
            if node.child.is_some() && counter.engine.decide(literal, Using::Formula) {
                nodes.extend(visit(formula, rule, counter, walk));
            }
        }
    });
}

/// Settles the current cube, or else returns it to be split.
fn visit(
    formula: &Formula,
    rule: Rule,
    counter: &mut Counter,
    walk: &mut dyn AnyWalk,
) -> Option<Node> {
    let (variable, mut count) = (splitting_variable(counter, rule), None);
    if !walk.must_split() || variable.is_none() {
        let scale = 1 + counter.engine.system.size() as u64 / SMALL_SIZE;
        let steps = match variable {
            Some(_) => formula.tuning.steps_per_node.saturating_mul(scale),
            None => u64::MAX,
        };
        walk.work(&mut |go_on| {
            let effort = Effort { steps, spares_small: true, ..formula.effort(rule, go_on) };
            counter.count_all(effort).map(|counted| count = counted)
        });
    }
    if let Some(count) = count.as_ref().map(BigUint::from) {
        let told = u128::try_from(&count).unwrap_or(u128::MAX).min(MOST_TOLD);
        walk.add(count, told);
        return None;
    }
    let first = Literal::new(variable?, false);
    Some(Node { branches: [first, !first].into_iter(), child: None })
}

/// It is of the largest component.
fn splitting_variable(counter: &mut Counter, rule: Rule) -> Option<Variable> {
    let whole = counter.splitter.whole(&counter.engine.system);
    counter.splitter.split(&mut counter.engine, &whole);
    let components = counter.splitter.components.iter().filter(|one| needs_branching(one));
    counter.pick(components.max_by_key(|one| one.size())?, rule.steady())
}
