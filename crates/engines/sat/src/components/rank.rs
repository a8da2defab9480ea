//! The model of a given rank, for sampling.
//!
//! A rank is read in mixed radix, with a digit for each component. Within one, the models with a variable
//! false come before those with it true.

use alcuin_core::{BigUint, Result};
use num_integer::Integer;

use super::counter::{Counter, Effort};
use super::engine::Using;
use super::formula::{Formula, finished};
use super::literal::Literal;
use super::split::Component;
use crate::clauses::Values;

/// The rank is below the count.
pub(super) fn model(formula: &Formula, rank: &BigUint, effort: Effort) -> Result<Values> {
    formula.with_counter(|counter| {
        let whole = counter.splitter.whole(&counter.engine.system);
        // Components with their ranks. The lists of the last are at the top of the splitter's stack.
        let mut left = vec![(whole, None, rank.clone())];
        while let Some((component, variable, mut rank)) = left.pop() {
            counter.splitter.lists.truncate(component.end());
            if let Some(variable) = variable {
                let (level, first) = (counter.engine.trail.level(), Literal::new(variable, false));
                let is_possible = counter.engine.decide(first, Using::Formula);
                let earlier =
                    if is_possible { count(counter, &component, effort)? } else { BigUint::ZERO };
                if rank >= earlier {
                    rank -= earlier;
                    counter.engine.back_to(level);
                    assert!(counter.engine.decide(!first, Using::Formula), "the rank is too high");
                }
            }
            counter.splitter.split(&mut counter.engine, &component);
            for (digit, &free) in (0..).zip(&counter.splitter.free) {
                counter.engine.decide(Literal::new(free, rank.bit(digit)), Using::Formula);
            }
            rank >>= counter.splitter.free.len();
            let parts = counter.splitter.components.iter();
            let parts = parts
                .filter_map(|part| Some((part.clone(), counter.pick(part, effort.rule.steady())?)));
            let mut parts = Vec::from_iter(parts).into_iter();
            while let Some((part, variable)) = parts.next() {
                let is_last = parts.len() == 0;
                let (rest, digit) = match is_last {
                    true => (BigUint::ZERO, rank),
                    false => rank.div_rem(&count(counter, &part, effort)?),
                };
                left.push((part, Some(variable), digit));
                rank = rest;
            }
        }
        formula.complete(&mut counter.engine, effort.go_on)
    })
}

fn count(counter: &mut Counter, component: &Component, effort: Effort) -> Result<BigUint> {
    (effort.go_on)()?;
    Ok(BigUint::from(&finished(counter.count(component, effort)?)))
}
