//! Equations that others imply, by Gauss-Jordan elimination.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::presolve::{Network, Primitive, View};

const MOST_EQUATIONS: usize = 200;
const MOST_BASES: usize = 400;
/// An equation with more terms, or with a greater coefficient, says too little.
const MOST_TERMS: usize = 10;
const GREATEST_COEFFICIENT: i64 = 1 << 10;

/// The coefficient of each base, and the total.
pub(super) type Equation = (BTreeMap<usize, i64>, i64);

fn of_terms<'a>(terms: impl Iterator<Item = (i64, &'a View)>, mut total: i64) -> Option<Equation> {
    let mut coefficients = BTreeMap::<_, i64>::new();
    for (times, view) in terms {
        let View::Affine(base, its_times, plus) = *view else { return None };
        let own = coefficients.entry(base).or_default();
        *own = own.checked_add(times.checked_mul(its_times)?)?;
        total = total.checked_sub(times.checked_mul(plus)?)?;
    }
    coefficients.retain(|_, times| *times != 0);
    Some((coefficients, total))
}

/// A linear equation, or the sum of a permutation.
fn of_primitive(network: &Network, primitive: &Primitive) -> Option<Equation> {
    match primitive {
        Primitive::Linear(terms, [low, high], None) if low == high && terms.len() > 3 => {
            of_terms(terms.iter().map(|&(times, var)| (times, &network.views[var.0])), *low)
        }
        Primitive::AllDifferent(vars) => {
            let views = || vars.iter().map(|var| &network.views[var.0]);
            let results = views().flat_map(|view| {
                let bounds = view.base().map_or([0; 2], |base| network.domains[base].bounds());
                bounds.map(|bound| i128::from(view.at(bound)))
            });
            let (least, most) = results.minmax().into_option()?;
            let total = i64::try_from((least + most) * vars.len() as i128 / 2).ok()?;
            let is_permutation = most - least + 1 == vars.len() as i128;
            of_terms(views().map(|view| (1, view)), total).filter(|_| is_permutation)
        }
        _ => None,
    }
}

/// Takes a multiple of a row from another, to leave that a 0 in some column. Gives nothing if it overflows.
fn eliminate(row: &[i64], pivot: &[i64], column: usize) -> Option<Vec<i64>> {
    let each = row.iter().zip(pivot).map(|(own, its)| {
        own.checked_mul(pivot[column])?.checked_sub(its.checked_mul(row[column])?)
    });
    let row: Vec<_> = each.map(|it| it.filter(|&it| it != i64::MIN)).collect::<Option<_>>()?;
    let divisor = row.iter().fold(0, |divisor, &it| num_integer::gcd(divisor, it)).max(1);
    Some(row.into_iter().map(|it| it / divisor).collect())
}

/// The short equations of the reduced echelon form, but for those that were given. Each fixes a base as soon
/// as those before it in an order allow.
pub(super) fn implied(network: &Network, order: &[usize]) -> Vec<Equation> {
    let given = network.primitives.iter().filter_map(|it| of_primitive(network, it)).collect_vec();
    let has_sums = network
        .primitives
        .iter()
        .any(|it| matches!(it, Primitive::Linear(..)) && of_primitive(network, it).is_some());
    let mut bases = given.iter().flat_map(|it| it.0.keys().copied()).sorted().dedup().collect_vec();
    if !has_sums || given.len() > MOST_EQUATIONS || bases.len() > MOST_BASES {
        return Vec::new();
    }
    bases.sort_by_cached_key(|base| order.iter().position(|it| it == base).unwrap_or(usize::MAX));
    let dense = |(terms, total): &Equation| {
        bases.iter().map(|base| terms.get(base).copied().unwrap_or(0)).chain([*total]).collect_vec()
    };
    let (mut left, mut reduced) = (given.iter().map(dense).collect_vec(), Vec::<Vec<i64>>::new());
    for column in (0..bases.len()).rev() {
        let Some(place) = left.iter().position(|row| row[column] != 0) else { continue };
        let pivot = left.remove(place);
        for row in left.iter_mut().chain(&mut reduced).filter(|row| row[column] != 0) {
            *row = eliminate(row, &pivot, column).unwrap_or_else(|| vec![0; row.len()]);
        }
        reduced.push(pivot);
    }
    let sparse = reduced.into_iter().chain(left).map(|row| -> Equation {
        let terms = bases.iter().copied().zip(row.iter().copied()).filter(|term| term.1 != 0);
        (terms.collect(), row[bases.len()])
    });
    let is_useful = |(terms, total): &Equation| {
        let is_small = |(&base, times): (&usize, &i64)| {
            times.unsigned_abs() <= GREATEST_COEFFICIENT as u64
                && network.domains[base].bounds().iter().all(|bound| bound.abs() < 1 << 40)
        };
        terms.len() <= MOST_TERMS
            && (!terms.is_empty() || *total != 0)
            && terms.iter().all(is_small)
            && !given.iter().any(|it| !terms.is_empty() && it.0.keys().eq(terms.keys()))
    };
    sparse.filter(is_useful).collect()
}
