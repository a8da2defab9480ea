//! A model as clauses: a literal for each value of each base, and for each primitive its supports (Gent, 2002).
//!
//! Saved proofs refer to these clauses by their numbers, so they and their order never change.

use std::collections::BTreeMap;

use alcuin_core::{Result, ensure};
use alcuin_sat::{Cnf, Lit, Variables};
use itertools::Itertools;

use crate::assignment::Assignment;
use crate::model::Model;
use crate::presolve::{Form, Network, Primitive, presolve};

const MOST_LITERALS: u64 = 10_000_000;
const MOST_TRIED: u64 = 30_000_000;

pub(crate) type Encoding = (Network, Variables<(usize, i64)>);

pub(crate) fn encode(model: &Model, cnf: &mut Cnf) -> Result<Encoding> {
    let network = presolve(model, Form::Clauses)?;
    let is_table = |primitive: &&Primitive| {
        !matches!(primitive, Primitive::Clause(_) | Primitive::AllDifferent(_))
    };
    let tried = network
        .primitives
        .iter()
        .filter(is_table)
        .map(|it| network.product(&network.scope(it)))
        .fold(0, u64::saturating_add);
    let values = network.bases().map(|base| network.product(&[base])).fold(0, u64::saturating_add);
    ensure!(
        values <= MOST_LITERALS && tried <= MOST_TRIED,
        "the strategy sat declines: the domains are too large"
    );

    let pairs = |base: usize| network.domains[base].values().map(move |value| (base, value));
    let shown = cnf
        .variables("value", network.bases().filter(|&base| network.is_shown[base]).flat_map(pairs));
    let mut literals = vec![BTreeMap::<i64, Lit>::new(); network.views.len()];
    for (&(base, value), literal) in shown.iter() {
        literals[base].insert(value, literal);
    }
    for base in network.bases() {
        if !network.is_shown[base] {
            literals[base] = pairs(base).map(|(_, value)| (value, cnf.auxiliary())).collect();
        }
        cnf.exactly_one(literals[base].values().copied());
    }
    for primitive in &network.primitives {
        match primitive {
            Primitive::Clause(clause) => {
                let (constants, open): (Vec<_>, Vec<_>) = clause
                    .iter()
                    .map(|(var, wanted)| (&network.views[var.0], i64::from(*wanted)))
                    .partition(|it| it.0.base().is_none());
                if constants.iter().all(|(view, wanted)| view.at(0) != *wanted) {
                    let each = open.iter().flat_map(|&(view, wanted)| {
                        view.base()
                            .into_iter()
                            .flat_map(|base| &literals[base])
                            .filter(move |it| view.at(*it.0) == wanted)
                    });
                    cnf.clause(each.map(|it| *it.1));
                }
            }
            Primitive::AllDifferent(vars) => {
                let (mut takers, truth) = (BTreeMap::<i64, Vec<Lit>>::new(), cnf.auxiliary());
                cnf.clause([truth]);
                for view in vars.iter().map(|var| &network.views[var.0]) {
                    match view.base() {
                        Some(base) => literals[base].iter().for_each(|(&value, &literal)| {
                            takers.entry(view.at(value)).or_default().push(literal)
                        }),
                        None => takers.entry(view.at(0)).or_default().push(truth),
                    }
                }
                let is_permutation = takers.len() == vars.len();
                takers.into_values().for_each(|takers| {
                    if is_permutation { cnf.exactly_one(takers) } else { cnf.at_most_one(takers) }
                });
            }
            _ => supports(&network, primitive, &literals, cnf),
        }
    }
    Ok((network, shown))
}

/// Given the values of all its bases but one, that one has a value that goes with them.
fn supports(
    network: &Network,
    primitive: &Primitive,
    literals: &[BTreeMap<i64, Lit>],
    cnf: &mut Cnf,
) {
    let tuples = network.tuples(primitive);
    for (place, &base) in tuples.bases.iter().enumerate() {
        let without = |all: &[i64]| [&all[..place], &all[place + 1..]].concat();
        let mut allowed = foldhash::HashMap::<_, Vec<_>>::default();
        for row in tuples.rows() {
            allowed.entry(without(row)).or_default().push(literals[base][&row[place]]);
        }
        let others = tuples.bases.iter().filter(|&&other| other != base);
        for given in others.map(|&other| literals[other].iter()).multi_cartesian_product() {
            let own = allowed
                .get(&given.iter().map(|it| *it.0).collect_vec())
                .map_or(&[][..], Vec::as_slice);
            if own.len() < literals[base].len() {
                cnf.clause(given.iter().map(|it| !*it.1).chain(own.iter().copied()));
            }
        }
    }
}

pub(crate) fn decode(
    model: &Model,
    (network, shown): &Encoding,
    truth: &alcuin_sat::Model,
) -> Assignment {
    let values: BTreeMap<_, _> = truth.chosen(shown).copied().collect();
    Assignment::of_shown(
        model,
        model
            .shown_variables()
            .map(|var| network.views[var.0].of(|base| values.get(&base).copied().unwrap_or(0))),
    )
}
