//! Components whose counts take no search: one clause, or parities alone.

use alcuin_core::{BigUint, Result};
use alcuin_memo::Count;
use itertools::Itertools;

use super::engine::{Engine, OPEN, TRUE};
use super::literal::Literal;
use super::parity::{Parity, can_reduce, reduce};
use super::split::{Component, Splitter};
use crate::erased::GoOn;

pub(super) fn power_of_two(exponent: usize) -> Count {
    if exponent < 64 {
        Count::from(1 << exponent)
    } else {
        (BigUint::from(1_u8) << exponent).into()
    }
}

pub(super) fn is_one_clause(component: &Component) -> bool {
    component.clauses == 1 && component.parities == 0
}

pub(super) fn is_linear(component: &Component) -> bool {
    component.clauses == 0 && can_reduce(component.parities, component.size())
}

/// Whether splitting it on a shown variable would ease its count.
pub(super) fn needs_branching(component: &Component) -> bool {
    component.shown > 0 && !is_one_clause(component) && !is_linear(component)
}

/// It forbids one assignment, unless a hidden variable can make it hold.
pub(super) fn count_one_clause(component: &Component) -> Count {
    match component.shown {
        shown if shown < component.size() => power_of_two(shown),
        shown if shown < 64 => Count::from((1 << shown) - 1),
        shown => ((BigUint::from(1_u8) << shown) - 1_u8).into(),
    }
}

/// With the hidden variables as the first columns, each reduced row whose pivot is shown halves the values
/// of the shown ones.
pub(super) fn count_linear(
    Engine { system, trail, .. }: &mut Engine,
    splitter: &Splitter,
    component: &Component,
    go_on: GoOn,
) -> Result<Count> {
    let row = |index| {
        let literals = system.constraints.get(index);
        let open = literals.iter().filter(|&&literal| trail.value(literal) == OPEN);
        let flips = |literal: &&Literal| match trail.value(**literal) {
            OPEN => !literal.is_positive(),
            value => value == TRUE,
        };
        let is_odd = literals.iter().filter(flips).count() % 2 == 0;
        Parity { variables: open.map(|literal| literal.variable()).collect(), is_odd }
    };
    let rows = splitter.constraints(component).map(row).collect_vec();
    let mut columns = splitter.variables(component).to_vec();
    columns.sort_by_key(|&variable| system.is_shown(variable));
    trail.steps += (4 * rows.len() * columns.len()) as u64;
    Ok(reduce(&rows, &columns, go_on)?.map_or(Count::ZERO, |rows| {
        let halvings = rows.iter().filter(|(pivot, _)| system.is_shown(*pivot)).count();
        power_of_two(component.shown - halvings)
    }))
}
