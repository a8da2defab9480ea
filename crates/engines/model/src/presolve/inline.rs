//! Puts clauses over reified tests back onto the variables that the tests compare.
//!
//! A test's Boolean that nothing else then mentions is *deferred*: no search knows it, and it is worked out
//! only for a solution.

use itertools::Itertools;

use super::network::{Network, View};
use super::primitive::Primitive;
use crate::constraint::Var;

const MOST_TUPLES: u64 = 512;

impl Network {
    pub(super) fn inline_tests(&mut self) {
        let mut primitives = std::mem::take(&mut self.primitives);
        // By base: the number of the test that defines it, and the bases that it compares.
        let mut tests = vec![None; self.views.len()];
        for (number, primitive) in primitives.iter().enumerate() {
            let Primitive::Linear(terms, _, Some((var, _))) = primitive else { continue };
            let compared =
                terms.iter().filter_map(|term| self.views[term.1.0].base()).unique().collect_vec();
            let is_free = matches!(self.views[var.0], View::Affine(base, 1, 0) if base == var.0)
                && self.domains[var.0].size() == 2;
            let is_simple =
                compared.len() == 2 && compared.iter().all(|&base| self.domains[base].size() > 2);
            if is_free && is_simple && !self.is_shown[var.0] {
                tests[var.0].get_or_insert((number, compared));
            }
        }
        for number in 0..primitives.len() {
            let (clause @ Primitive::Clause(_), scope) =
                (&primitives[number], self.scope(&primitives[number]))
            else {
                continue;
            };
            let inner = |&base: &usize| {
                tests[base].as_ref().map_or(vec![base], |test: &(_, Vec<_>)| test.1.clone())
            };
            let bases = scope.iter().flat_map(inner).sorted_unstable().dedup().collect_vec();
            if bases == scope || bases.len() > 3 || self.product(&bases) > MOST_TUPLES {
                continue;
            }
            let rows = bases
                .iter()
                .map(|&base| self.domains[base].values())
                .multi_cartesian_product()
                .filter(|row| {
                    let given = |base: usize| row[bases.partition_point(|&other| other < base)];
                    let value = |&base: &usize| {
                        tests[base].as_ref().map_or_else(
                            || given(base),
                            |test| self.outcome(&primitives[test.0], base, &given),
                        )
                    };
                    self.allows(clause, &scope, &scope.iter().map(value).collect_vec())
                });
            primitives[number] =
                Primitive::Table(bases.iter().copied().map(Var).collect(), rows.collect());
        }
        let uses = primitives.iter().flat_map(|primitive| self.scope(primitive)).counts();
        let unused = tests
            .iter()
            .enumerate()
            .filter_map(|(base, test)| Some((test.as_ref()?.0, base)))
            .filter(|(_, base)| uses[base] == 1);
        let unused: foldhash::HashMap<_, _> = unused.collect();
        for (number, primitive) in primitives.into_iter().enumerate() {
            match unused.get(&number) {
                Some(&base) => self.deferred.extend([(base, primitive)]),
                None => self.primitives.push(primitive),
            }
        }
    }
}
