//! The few kinds of constraint that the strategies know.

use std::sync::Arc;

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
    /// Of up to three variables. Its rows ascend.
    Table(Vec<Var>, Arc<[Vec<i64>]>),
    AllDifferent(Vec<Var>),
    /// Successors, which are all different and are numbered from the integer, make no short cycle.
    Circuit(Vec<Var>, i64),
}

pub(crate) fn apply(operation: Operation, left: i64, right: i64) -> Option<i64> {
    let power = |exponent: u64| {
        left.checked_pow(if left.abs() > 1 {
            exponent.min(64)
        } else {
            exponent.min(2 + exponent % 2)
        } as u32)
    };
    match operation {
        Operation::Times => left.checked_mul(right),
        Operation::Divide => (right != 0).then(|| left / right),
        Operation::Remainder => (right != 0).then(|| left % right),
        Operation::Power if right >= 0 => power(right as u64),
        Operation::Power => {
            power(right.unsigned_abs()).map_or(Some(0), |power| 1_i64.checked_div(power))
        }
    }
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
            Self::Table(vars, _) | Self::AllDifferent(vars) | Self::Circuit(vars, _) => {
                vars.clone()
            }
        }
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
        }
    }
}
