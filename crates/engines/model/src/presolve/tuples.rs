//! The values of a primitive's bases that it allows.

use itertools::Itertools;

use super::network::Network;
use super::primitive::Primitive;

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

    /// It has a base.
    pub(crate) fn tuples(&self, primitive: &Primitive) -> Tuples {
        let (bases, mut values) = (self.scope(primitive), Vec::new());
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
