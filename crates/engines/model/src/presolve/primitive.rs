//! The few kinds of constraint that the strategies know.

use std::sync::Arc;

use super::arithmetic::apply;
use crate::constraint::{Literal, Operation, Var};
use crate::domain::Domain;

#[derive(Clone, Debug)]
pub(crate) enum Primitive {
    /// The sum is within the bounds; or the literal says whether it is.
    Linear(Vec<(i64, Var)>, [i64; 2], Option<Literal>),
    Clause(Vec<Literal>),
    Member(Var, Domain, Option<Literal>),
    Arithmetic(Operation, [Var; 3]),
    Absolute([Var; 2]),
    /// Its rows ascend.
    Table(Vec<Var>, Arc<[Vec<i64>]>),
    AllDifferent(Vec<Var>),
    /// Successors, which are all different and are numbered from the integer, make no short cycle.
    Circuit(Vec<Var>, i64),
    /// With the sign 1 the first is the greatest of the others, and with -1 the least.
    Extreme(Var, Vec<Var>, i64),
    /// The index is within the array, which it numbers from 1.
    Element(Var, Vec<Var>, Var),
    /// The firsts of the pairs come before the seconds, or if that is allowed are equal to them.
    Lexicographic(Vec<[Var; 2]>, bool),
    Precedence(Vec<Var>),
    /// Each list is within the places of the other, and comes with the number of its own first place.
    Inverse([(Vec<Var>, i64); 2]),
}

impl Primitive {
    pub(crate) fn variables(&self) -> Vec<Var> {
        match self {
            Self::Linear(terms, _, literal) => {
                terms.iter().map(|term| term.1).chain(literal.map(|it| it.0)).collect()
            }
            Self::Clause(literals) => literals.iter().map(|it| it.0).collect(),
            Self::Member(var, _, literal) => {
                [*var].into_iter().chain(literal.map(|it| it.0)).collect()
            }
            Self::Arithmetic(_, vars) => vars.to_vec(),
            Self::Absolute(vars) => vars.to_vec(),
            Self::Table(vars, _)
            | Self::AllDifferent(vars)
            | Self::Circuit(vars, _)
            | Self::Precedence(vars) => vars.clone(),
            Self::Extreme(result, vars, _) => [&vars[..], &[*result]].concat(),
            Self::Element(index, vars, result) => [&vars[..], &[*index, *result]].concat(),
            Self::Lexicographic(pairs, _) => pairs.concat(),
            Self::Inverse([(one, _), (other, _)]) => [&one[..], other].concat(),
        }
    }

    /// Whether it is a table whose tuples could not all be tried.
    pub(super) fn is_long_table(&self) -> bool {
        matches!(self, Self::Table(vars, _) if vars.len() > 3)
    }

    pub(crate) fn is_satisfied(&self, of: &dyn Fn(Var) -> i64) -> bool {
        let is_true = |(var, wanted): Literal| (of(var) == 1) == wanted;
        match self {
            Self::Linear(terms, [low, high], literal) => {
                let sum = terms.iter().fold(0_i128, |sum, &(times, var)| {
                    sum.saturating_add(i128::from(times) * i128::from(of(var)))
                });
                ((*low == i64::MIN || i128::from(*low) <= sum)
                    && (*high == i64::MAX || sum <= (*high).into()))
                    == literal.is_none_or(is_true)
            }
            Self::Clause(literals) => literals.iter().copied().any(is_true),
            Self::Member(var, set, literal) => {
                set.contains(of(*var)) == literal.is_none_or(is_true)
            }
            Self::Arithmetic(operation, [left, right, result]) => {
                apply(*operation, of(*left), of(*right)) == Some(of(*result))
            }
            Self::Absolute([var, result]) => of(*var).abs() == of(*result),
            Self::Table(vars, rows) => rows
                .binary_search_by(|row| row.iter().copied().cmp(vars.iter().map(|&var| of(var))))
                .is_ok(),
            Self::AllDifferent(vars) => (0..vars.len())
                .all(|last| vars[..last].iter().all(|&var| of(var) != of(vars[last]))),
            Self::Circuit(vars, first) => {
                let next = |&node: &i64| Some(of(*vars.get(usize::try_from(node - first).ok()?)?));
                std::iter::successors(next(first), next)
                    .take(vars.len() - 1)
                    .all(|node| node != *first)
            }
            Self::Extreme(result, vars, sign) => {
                vars.iter().map(|&var| sign * of(var)).max() == Some(sign * of(*result))
            }
            Self::Element(index, vars, result) => of(vars[of(*index) as usize - 1]) == of(*result),
            Self::Lexicographic(pairs, may_tie) => {
                let mut values = pairs.iter().map(|pair| pair.map(of));
                values
                    .find(|[one, other]| one != other)
                    .map_or(*may_tie, |[one, other]| one < other)
            }
            Self::Inverse([one, other]) => [(one, other), (other, one)].iter().all(|(from, to)| {
                (from.1..)
                    .zip(&from.0)
                    .all(|(place, &var)| of(to.0[(of(var) - to.1) as usize]) == place)
            }),
            Self::Precedence(vars) => {
                let step = |most: i64, &var| (of(var) <= most + 1).then(|| most.max(of(var)));
                vars.iter().try_fold(0, step).is_some()
            }
        }
    }
}
