//! The values of a primitive's bases that it allows.

use itertools::Itertools;

use super::network::{Network, View};
use super::primitive::Primitive;
use crate::constraint::Var;

pub(crate) struct Tuples {
    pub(crate) bases: Vec<usize>,
    /// End to end, in lexicographic order.
    values: Vec<i64>,
}

impl Tuples {
    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &[i64]> + Clone {
        self.values.chunks(self.bases.len().max(1))
    }

    pub(crate) fn retain(&mut self, mut is_kept: impl FnMut(&[i64]) -> bool) {
        self.values = self.rows().filter(|row| is_kept(row)).flatten().copied().collect();
    }
}

impl Network {
    /// How many tuples some bases have in all.
    pub(crate) fn product(&self, bases: &[usize]) -> u64 {
        bases.iter().fold(1, |product, &base| product.saturating_mul(self.domains[base].size()))
    }

    pub(crate) fn values_of(&self, base: usize) -> Tuples {
        Tuples { bases: vec![base], values: self.domains[base].values().collect() }
    }

    /// The values of a base that give a view of it some result.
    fn preimage(&self, base: usize, view: &View, result: i64) -> Vec<i64> {
        let domain = &self.domains[base];
        let is_right = |&value: &i64| domain.contains(value) && view.at(value) == result;
        let View::Affine(_, times, _) = *view else {
            return domain.values().filter(is_right).collect();
        };
        let low = domain.bounds()[0];
        let value = result
            .checked_sub(view.at(low))
            .and_then(|rise| low.checked_add(rise.checked_div(times)?));
        value.into_iter().filter(is_right).collect()
    }

    /// Those of a table, from its rows.
    fn translate(&self, bases: Vec<usize>, vars: &[Var], rows: &[Vec<i64>]) -> Tuples {
        let views = vars.iter().map(|var| &self.views[var.0]).collect_vec();
        let column = |&base| views.iter().position(|view| view.base() == Some(base));
        let (columns, mut all) = (bases.iter().filter_map(column).collect_vec(), Vec::new());
        for row in rows {
            let choices = bases
                .iter()
                .zip(&columns)
                .map(|(&base, &at)| self.preimage(base, views[at], row[at]));
            all.extend(choices.multi_cartesian_product().filter(|tuple| {
                let value = |base| tuple[bases.partition_point(|&other| other < base)];
                views.iter().map(|view| view.of(value)).eq(row.iter().copied())
            }));
        }
        all.sort_unstable();
        Tuples { bases, values: all.concat() }
    }

    /// It has a base.
    pub(crate) fn tuples(&self, primitive: &Primitive) -> Tuples {
        let (bases, mut values) = (self.scope(primitive), Vec::new());
        if let Primitive::Table(vars, rows) = primitive {
            return self.translate(bases, vars, rows);
        }
        let Some((&last, others)) = bases.split_last() else { return Tuples { bases, values } };
        let lasts = self.domains[last].values().collect_vec();
        // What each value of the last base adds to a plain sum is worked out once.
        let sum = if let Primitive::Linear(terms, bounds, None) = primitive {
            Some((terms, bounds))
        } else {
            None
        };
        let part = |is_last: bool, value: &dyn Fn(usize) -> i64| -> i64 {
            let terms = sum
                .iter()
                .flat_map(|sum| sum.0)
                .filter(|term| (self.views[term.1.0].base() == Some(last)) == is_last);
            terms.map(|&(times, var)| times * self.views[var.0].of(value)).sum()
        };
        let parts = lasts.iter().map(|&value| part(true, &|_| value)).collect_vec();
        for mut row in
            others.iter().map(|&base| self.domains[base].values()).multi_cartesian_product()
        {
            let start = part(false, &|base| row[others.partition_point(|&other| other < base)]);
            row.push(0);
            for (&value, part) in lasts.iter().zip(&parts) {
                row[others.len()] = value;
                if sum.map_or_else(
                    || self.allows(primitive, &bases, &row),
                    |(_, [low, high])| (*low..=*high).contains(&(start + part)),
                ) {
                    values.extend(&row);
                }
            }
        }
        Tuples { bases, values }
    }
}
