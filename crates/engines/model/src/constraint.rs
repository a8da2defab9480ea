//! Constraints, as their users state them.

use crate::domain::Domain;

/// A variable of a [`Model`](crate::Model). A Boolean is one that is 0 or 1, and a constant has one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub(crate) usize);

/// A Boolean variable, and the value that makes the literal true.
pub type Literal = (Var, bool);

/// How a sum compares with a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Relation {
    /// `=`
    Equal,
    /// `≠`
    Unequal,
    /// `≤`
    AtMost,
}

/// An operation on two integers. One that is undefined has no result, and so no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operation {
    /// The product.
    Times,
    /// The quotient, rounded towards 0.
    Divide,
    /// What that leaves.
    Remainder,
    /// The power. With a negative exponent, it is 1 divided by the power.
    Power,
}

/// What a solution must satisfy. Where there is an optional literal, that is true exactly when the rest holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Constraint {
    /// The sum of coefficients times variables, compared with a constant.
    Linear(Vec<(i64, Var)>, Relation, i64, Option<Literal>),
    /// One of the literals is true.
    Clause(Vec<Literal>, Option<Literal>),
    /// The variable has one of these values.
    Member(Var, Domain, Option<Literal>),
    /// An odd number of these Booleans are true.
    Xor(Vec<Var>),
    /// The third is the result of the first two.
    Arithmetic(Operation, [Var; 3]),
    /// The second is the absolute value of the first.
    Absolute(Var, Var),
    /// The first is the least of the others.
    Minimum(Var, Vec<Var>),
    /// The first is the greatest of the others.
    Maximum(Var, Vec<Var>),
    /// The index, from 1, picks the last variable from the array.
    Element(Var, Vec<Var>, Var),
    /// No two are equal.
    AllDifferent(Vec<Var>),
    /// The variables are one of the rows.
    Table(Vec<Var>, Vec<Vec<i64>>),
    /// An automaton accepts the variables. States and symbols are from 1, and state 0 is a failure. It has a row
    /// of next states for each state, a first state, and the accepting ones.
    Regular(Vec<Var>, Vec<Vec<i64>>, i64, Domain),
    /// Each node's successor, on one cycle through them all. The nodes are numbered from the integer.
    Circuit(Vec<Var>, i64),
    /// Two permutations are each other's inverse. Each comes with the number of its first place.
    Inverse([(Vec<Var>, i64); 2]),
    /// The first list comes before the second in lexicographic order, or if that is allowed is equal to it.
    Lexicographic(Vec<Var>, Vec<Var>, bool),
    /// Each value occurs among the first variables as often as its own variable says.
    Cardinality(Vec<Var>, Vec<(i64, Var)>),
    /// The positive values first occur in the order 1, 2, 3 and so on.
    Precedence(Vec<Var>),
}

impl Constraint {
    /// Each that it mentions, perhaps more than once.
    pub(crate) fn variables(&self) -> Vec<Var> {
        let with = |vars: &mut dyn Iterator<Item = Var>, literal: &Option<Literal>| {
            vars.chain(literal.map(|it| it.0)).collect()
        };
        match self {
            Self::Linear(terms, _, _, literal) => {
                with(&mut terms.iter().map(|term| term.1), literal)
            }
            Self::Clause(literals, literal) => with(&mut literals.iter().map(|it| it.0), literal),
            Self::Member(var, _, literal) => with(&mut [*var].into_iter(), literal),
            Self::Arithmetic(_, vars) => vars.to_vec(),
            Self::Absolute(of, result) => vec![*of, *result],
            Self::Minimum(result, vars) | Self::Maximum(result, vars) => {
                [&vars[..], &[*result]].concat()
            }
            Self::Element(index, vars, result) => [&vars[..], &[*index, *result]].concat(),
            Self::Inverse([(one, _), (other, _)]) | Self::Lexicographic(one, other, _) => {
                [&one[..], other].concat()
            }
            Self::Cardinality(vars, counts) => {
                vars.iter().copied().chain(counts.iter().map(|count| count.1)).collect()
            }
            Self::Xor(vars)
            | Self::AllDifferent(vars)
            | Self::Table(vars, _)
            | Self::Regular(vars, ..)
            | Self::Circuit(vars, _)
            | Self::Precedence(vars) => vars.clone(),
        }
    }
}
