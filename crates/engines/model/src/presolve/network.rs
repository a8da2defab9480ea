//! Variables and primitives. A variable is a *base*, which searches decide, or else a view of one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;

use super::primitive::Primitive;
use crate::constraint::Var;
use crate::domain::Domain;

/// A function of a base.
#[derive(Clone, Debug)]
pub(crate) enum View {
    /// So many times it, plus a constant. A base is once itself, and a constant is no times anything.
    Affine(usize, i64, i64),
    /// The results for its values from one on. There are at most 64.
    Listed(usize, i64, Arc<[i64]>),
}

impl View {
    pub(crate) fn base(&self) -> Option<usize> {
        match *self {
            Self::Affine(_, 0, _) => None,
            Self::Affine(base, ..) | Self::Listed(base, ..) => Some(base),
        }
    }

    #[inline(always)]
    pub(crate) fn at(&self, value: i64) -> i64 {
        match self {
            Self::Affine(_, times, plus) => times.wrapping_mul(value).wrapping_add(*plus),
            Self::Listed(_, first, results) => results[(value - first) as usize],
        }
    }

    pub(crate) fn of(&self, base_value: impl Fn(usize) -> i64) -> i64 {
        self.at(self.base().map_or(0, base_value))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Network {
    /// By variable. The model's own come first.
    pub(crate) domains: Vec<Domain>,
    pub(crate) views: Vec<View>,
    pub(crate) is_shown: Vec<bool>,
    /// Whether the shown variables are known to fix it.
    pub(crate) is_determined: Vec<bool>,
    pub(crate) primitives: Vec<Primitive>,
    /// Booleans that are left out of searches, each with the test whose outcome it is.
    pub(super) deferred: BTreeMap<usize, Primitive>,
    /// The bases of long tables. Their views stay affine, so that a row is one tuple at most.
    pub(super) columns: BTreeSet<usize>,
    /// A variable that was given no bound, and would have to pass those that stand for none.
    pub(super) overflowing: Option<Var>,
}

impl Network {
    pub(super) fn add_variable(&mut self, domain: Domain, is_determined: bool) -> Var {
        let var = self.domains.len();
        self.views.push(View::Affine(var, 1, 0));
        self.domains.push(domain);
        self.is_shown.push(false);
        self.is_determined.push(is_determined);
        Var(var)
    }

    pub(crate) fn is_refuted(&self) -> bool {
        self.domains.iter().any(|domain| domain.size() == 0)
    }

    pub(crate) fn bases(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.views.len()).filter(|&var| self.is_searched(var))
    }

    /// Whether a variable is a base, and is not deferred.
    pub(crate) fn is_searched(&self, var: usize) -> bool {
        self.views[var].base() == Some(var) && !self.deferred.contains_key(&var)
    }

    /// The bases that a primitive depends on, ascending.
    pub(crate) fn scope(&self, primitive: &Primitive) -> Vec<usize> {
        primitive
            .variables()
            .into_iter()
            .filter_map(|var| self.views[var.0].base())
            .sorted_unstable()
            .dedup()
            .collect()
    }

    /// Whether a primitive holds when some bases have these values.
    pub(crate) fn allows(&self, primitive: &Primitive, bases: &[usize], values: &[i64]) -> bool {
        let value =
            |base| bases.iter().zip(values).find(|pair| *pair.0 == base).map_or(0, |pair| *pair.1);
        primitive.is_satisfied(&|var| self.views[var.0].of(value))
    }

    /// The value that a test gives its Boolean.
    pub(super) fn outcome(
        &self,
        test: &Primitive,
        boolean: usize,
        base_value: &dyn Fn(usize) -> i64,
    ) -> i64 {
        test.is_satisfied(&|var| {
            self.views[var.0].of(|base| if base == boolean { 1 } else { base_value(base) })
        })
        .into()
    }

    /// The values of the first so many variables.
    pub(crate) fn completion(
        &self,
        variables: usize,
        base_value: impl Fn(usize) -> i64,
    ) -> Vec<i64> {
        let value = |base| {
            self.deferred
                .get(&base)
                .map_or_else(|| base_value(base), |test| self.outcome(test, base, &base_value))
        };
        self.views[..variables].iter().map(|view| view.of(value)).collect()
    }

    /// A network that has no solution keeps only a base without values, so that no strategy meets the rest.
    pub(super) fn finished(mut self) -> Self {
        if self.is_refuted() {
            self.primitives.clear();
            self.views.fill(View::Affine(0, 0, 0));
            self.add_variable(Domain::default(), true);
        }
        self
    }
}
