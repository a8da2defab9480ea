//! A model as an exact cover.
//!
//! A primitive is an item, and its tuples are options. A variable that is in several is a secondary item, with its
//! values as colours. Each value of an `all_different` is an item too, and a primary one if all must be taken.

use std::collections::BTreeMap;

use alcuin_core::{Error, Result, ensure};
use alcuin_cover::{Covering, ExactCover};
use itertools::Itertools;

use crate::assignment::Assignment;
use crate::model::{Kept, Model};
use crate::presolve::{Form, Network, Primitive, Tuples, presolve};

/// On the tuples that are tried, and on those that become options.
const MOST_TRIED: u64 = 200_000_000;
const MOST_OPTIONS: usize = 4_000_000;

pub(crate) struct Lowering {
    network: Network,
    matrix: ExactCover,
    /// Each with the number of its first option.
    tables: Vec<(usize, Tuples)>,
}

impl Lowering {
    pub(crate) fn of(model: &Model) -> Result<&Self> {
        model.kept(Kept::Cover, || Self::new(model)).as_ref().map_err(Error::clone)
    }

    /// Whether a model has a cover for which no more than so many tuples need be tried, on no more than so many variables.
    pub(crate) fn is_within(model: &Model, most_tried: u64, most_variables: usize) -> bool {
        let is_small = |network: Network| {
            tried(&network) <= most_tried && network.bases().count() <= most_variables
        };
        presolve(model, Form::Tables).is_ok_and(is_small) && Self::of(model).is_ok()
    }

    fn new(model: &Model) -> Result<Self> {
        let network = presolve(model, Form::Tables)?;
        ensure!(
            tried(&network) <= MOST_TRIED,
            "the strategy cover declines: the constraints have too many tuples"
        );
        let (groups, others): (Vec<_>, Vec<_>) =
            network.primitives.iter().partition(|it| is_group(it));
        let mut tables =
            others.into_iter().map(|primitive| network.tuples(primitive)).collect_vec();
        // By base: the tables that have it. The first is its home.
        let mut users = vec![Vec::new(); network.views.len()];
        tables.iter().enumerate().for_each(|(number, table)| {
            table.bases.iter().for_each(|&base| users[base].push(number))
        });
        let is_fixed = network.bases().all(|base| network.is_determined[base]);
        ensure!(
            is_fixed,
            "the strategy cover declines: the output variables may not fix the others"
        );
        for base in network.bases().filter(|&base| users[base].is_empty()).collect_vec() {
            users[base].push(tables.len());
            tables.push(network.values_of(base));
        }
        ensure!(
            tables.iter().map(|table| table.rows().len()).sum::<usize>() <= MOST_OPTIONS,
            "the strategy cover declines: it would have too many options"
        );

        let mut primary = (0..=tables.len()).map(|table| format!("c{table}")).collect_vec();
        let mut secondary = network
            .bases()
            .filter(|&base| users[base].len() > 1)
            .map(|base| format!("x{base}"))
            .collect_vec();
        // The last option has the values of constants. By base: its places in the groups.
        let (mut constants, mut terms) =
            (vec![format!("c{}", tables.len())], vec![Vec::new(); users.len()]);
        for (group, vars) in groups.iter().map(|group| group.variables()).enumerate() {
            let mut results = BTreeMap::new();
            for (term, view) in vars.iter().map(|var| &network.views[var.0]).enumerate() {
                let Some(base) = view.base() else {
                    constants.push(format!("v{group}={}", view.at(0)));
                    results.entry(view.at(0)).or_insert(false);
                    continue;
                };
                terms[base].push((group, term, view));
                network.domains[base].values().for_each(|value| {
                    *results.entry(view.at(value)).or_default() |= users[base].len() > 1
                });
            }
            let items = if results.len() == vars.len() { &mut primary } else { &mut secondary };
            items.extend(results.keys().map(|result| format!("v{group}={result}")));
            // These rule a value out as soon as any table has given it to a variable.
            secondary.extend(
                results
                    .iter()
                    .filter(|(_, is_shared)| **is_shared)
                    .map(|(result, _)| format!("w{group}={result}")),
            );
        }
        let (mut matrix, mut kept) = (ExactCover::new(primary, secondary)?, Vec::new());
        for (number, mut table) in tables.into_iter().enumerate() {
            let (first, bases) = (matrix.options(), table.bases.clone());
            table.retain(|row| {
                let mut words = vec![format!("c{number}")];
                for (&base, &value) in bases.iter().zip(row) {
                    let (is_shared, is_home) = (users[base].len() > 1, users[base][0] == number);
                    words.extend(is_shared.then(|| format!("x{base}:{value}")));
                    for &(group, term, view) in &terms[base] {
                        words.extend(is_home.then(|| format!("v{group}={}", view.at(value))));
                        words.extend(
                            is_shared.then(|| format!("w{group}={}:{term}", view.at(value))),
                        );
                    }
                }
                // A tuple that has an item twice breaks an `all_different` by itself.
                matrix.add_option(words).is_ok()
            });
            kept.push((first, table));
        }
        if constants.iter().all_unique() {
            matrix.add_option(constants)?;
        }
        Ok(Self { network, matrix, tables: kept })
    }
}

fn is_group(primitive: &Primitive) -> bool {
    matches!(primitive, Primitive::AllDifferent(_))
}

fn tried(network: &Network) -> u64 {
    let tables = network
        .primitives
        .iter()
        .filter(|it| !is_group(it))
        .map(|it| network.product(&network.scope(it)));
    tables
        .chain(network.bases().map(|base| network.product(&[base]).saturating_mul(50)))
        .fold(0, u64::saturating_add)
}

impl Covering for Model {
    fn matrix(&self) -> Result<ExactCover> {
        Lowering::of(self).map(|lowering| lowering.matrix.clone())
    }

    fn solution(&self, options: Vec<usize>) -> Assignment {
        let Ok(Lowering { network, tables, .. }) = Lowering::of(self) else {
            return Assignment::default();
        };
        // Each table has one of the options, and they are in order.
        let mut values = vec![0; network.views.len()];
        for ((first, table), option) in tables.iter().zip(options) {
            table
                .bases
                .iter()
                .zip(table.rows().nth(option - first).unwrap_or_default())
                .for_each(|(&base, &value)| values[base] = value);
        }
        Assignment::of_all(
            self,
            network.completion(self.statement.domains.len(), |base| values[base]),
        )
    }
}
