//! What each constraint means. Only the checker uses it.

use itertools::Itertools;

use crate::constraint::{Constraint, Literal, Operation, Relation, Var};

fn result(operation: Operation, left: i64, right: i64) -> Option<i64> {
    match operation {
        Operation::Times => left.checked_mul(right),
        Operation::Divide => left.checked_div(right),
        Operation::Remainder => left.checked_rem(right),
        Operation::Power if left.abs() == 1 => Some(if right % 2 == 0 { 1 } else { left }),
        Operation::Power if right < 0 => (left != 0).then_some(0),
        Operation::Power => left.checked_pow(right.min(64) as u32),
    }
}

/// A variable's coefficient in a sum, and what the other terms leave of a constant.
fn solved_for(
    var: Var,
    terms: &[(i64, Var)],
    constant: i64,
    values: &[i64],
) -> Option<(i128, i128)> {
    terms.iter().try_fold((0, i128::from(constant)), |(own, rest), &(times, other)| {
        let (times, value) = (i128::from(times), i128::from(values[other.0]));
        Some(if other == var {
            (own + times, rest)
        } else {
            (own, rest.checked_sub(times * value)?)
        })
    })
}

impl Constraint {
    pub(crate) fn holds(&self, values: &[i64]) -> bool {
        let of = |var: &Var| values[var.0];
        let is_true = |&(var, wanted): &Literal| of(&var) == i64::from(wanted);
        let agrees =
            |fact: bool, literal: &Option<Literal>| fact == literal.as_ref().is_none_or(is_true);
        let at = |vars: &[Var], first: i64, index: i64| {
            vars.get(usize::try_from(index.checked_sub(first)?).ok()?).map(of)
        };
        match self {
            Self::Linear(terms, relation, constant, literal) => {
                let sum = terms.iter().try_fold(-i128::from(*constant), |sum, (times, var)| {
                    sum.checked_add(i128::from(*times) * i128::from(of(var)))
                });
                sum.is_some_and(|sum| {
                    let fact = match relation {
                        Relation::Equal => sum == 0,
                        Relation::Unequal => sum != 0,
                        Relation::AtMost => sum <= 0,
                    };
                    agrees(fact, literal)
                })
            }
            Self::Clause(literals, literal) => agrees(literals.iter().any(is_true), literal),
            Self::Member(var, set, literal) => agrees(set.contains(of(var)), literal),
            Self::Xor(vars) => vars.iter().map(of).sum::<i64>() % 2 == 1,
            Self::Arithmetic(operation, [left, right, its]) => {
                result(*operation, of(left), of(right)) == Some(of(its))
            }
            Self::Absolute(var, its) => of(var).abs() == of(its),
            Self::Minimum(least, vars) => vars.iter().map(of).min() == Some(of(least)),
            Self::Maximum(greatest, vars) => vars.iter().map(of).max() == Some(of(greatest)),
            Self::Element(index, vars, picked) => at(vars, 1, of(index)) == Some(of(picked)),
            Self::AllDifferent(vars) => vars.iter().map(of).all_unique(),
            Self::Table(vars, rows) => {
                rows.iter().any(|row| vars.iter().map(of).eq(row.iter().copied()))
            }
            Self::Regular(vars, moves, first, accepting) => {
                let from_one = |number: i64| usize::try_from(number).ok()?.checked_sub(1);
                let last = vars.iter().try_fold(*first, |state, var| {
                    moves.get(from_one(state)?)?.get(from_one(of(var))?).copied()
                });
                last.is_some_and(|last| last != 0 && accepting.contains(last))
            }
            Self::Circuit(vars, first) => {
                let tour =
                    std::iter::successors(at(vars, *first, *first), |&node| at(vars, *first, node));
                vars.is_empty()
                    || vars.len() > 1
                        && tour.take(vars.len()).position(|node| node == *first)
                            == Some(vars.len() - 1)
            }
            Self::Inverse([one, other]) => [(one, other), (other, one)].iter().all(|(from, to)| {
                (from.1..).zip(&from.0).all(|(place, var)| at(&to.0, to.1, of(var)) == Some(place))
            }),
            Self::Lexicographic(one, other, may_equal) => {
                let order = one.iter().map(of).cmp(other.iter().map(of));
                order.is_lt() || *may_equal && order.is_eq()
            }
            Self::Cardinality(vars, counts) => counts.iter().all(|(value, count)| {
                vars.iter().filter(|var| of(var) == *value).count() as i64 == of(count)
            }),
            Self::Precedence(vars) => vars
                .iter()
                .map(of)
                .try_fold(0, |most, value| (value <= most + 1).then_some(value.max(most)))
                .is_some(),
        }
    }

    /// Bounds that it puts on a variable, given the values of all its others.
    pub(crate) fn bounds_of(&self, var: Var, values: &[i64]) -> Option<[i128; 2]> {
        match self {
            Self::Member(_, set, None) => Some(set.bounds().map(i128::from)),
            Self::Linear(terms, Relation::AtMost, constant, None) => {
                let (own, rest) = solved_for(var, terms, *constant, values)?;
                let most = rest.checked_div_euclid(own.abs())?;
                Some(if own > 0 { [i128::MIN, most] } else { [-most, i128::MAX] })
            }
            _ => None,
        }
    }

    /// The only value that a variable can have, given all the others, if that can be seen without trying each.
    pub(crate) fn only_value(&self, var: Var, values: &[i64]) -> Option<i64> {
        let of = |other: &Var| (*other != var).then(|| values[other.0]);
        match self {
            Self::Linear(terms, Relation::Equal, constant, None) => {
                let (own, rest) = solved_for(var, terms, *constant, values)?;
                rest.checked_div(own)?.try_into().ok()
            }
            Self::Arithmetic(operation, [left, right, _]) => {
                result(*operation, of(left)?, of(right)?)
            }
            Self::Absolute(other, _) => Some(of(other)?.abs()),
            Self::Minimum(_, vars) => vars.iter().map(of).min()?,
            Self::Maximum(_, vars) => {
                vars.iter().map(of).collect::<Option<Vec<_>>>()?.into_iter().max()
            }
            Self::Element(index, vars, picked) if *picked == var => {
                of(vars.get(usize::try_from(of(index)? - 1).ok()?)?)
            }
            _ => None,
        }
    }
}
