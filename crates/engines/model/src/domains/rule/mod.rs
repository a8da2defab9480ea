//! The propagators. Each gives nothing at a dead end, and decides its constraint once all its variables are fixed.

mod arithmetic;
mod circuit;
mod clause;
mod different;
mod element;
mod equality;
mod ordering;
mod sum;
mod table;
mod tally;
mod test;

pub(super) use self::arithmetic::{Addition, Arithmetic, Extreme, Member};
pub(super) use self::circuit::Edge;
pub(super) use self::clause::Clause;
pub(super) use self::different::{Different, Permutation};
pub(super) use self::element::Element;
pub(super) use self::equality::Equality;
pub(super) use self::ordering::{Lexicographic, Precedence};
pub(super) use self::sum::Sum;
pub(super) use self::table::{Supports, Table, Ternary, TernaryTables};
pub(super) use self::test::Test;
use super::store::{Store, Verdict};
use crate::presolve::Network;

/// The cheapest kinds come first, and are run first.
pub(super) enum Rule {
    Edge(Edge),
    Addition(Addition),
    Equality(Equality),
    Clause(Clause),
    Supports(Supports),
    Ternary(Ternary),
    Sum(Sum),
    Lexicographic(Lexicographic),
    Table(Table),
    Element(Element),
    Permutation(Permutation),
    Precedence(Precedence),
    Extreme(Extreme),
    Member(Member),
    Arithmetic(Arithmetic),
    Different(Different),
    Test(Test),
}

impl Rule {
    pub(super) fn rank(&self) -> u8 {
        match self {
            Self::Edge(_) | Self::Addition(_) | Self::Equality(_) | Self::Clause(_) => 0,
            Self::Supports(_) | Self::Ternary(_) => 1,
            Self::Sum(_) => 2,
            Self::Test(_) => 4,
            _ => 3,
        }
    }

    /// Whether it says nothing until one of its variables is fixed.
    pub(super) fn is_dormant(&self) -> bool {
        matches!(self, Self::Addition(_))
    }

    #[inline(always)]
    pub(super) fn apply(&self, store: &mut Store, network: &Network) -> Option<Verdict> {
        store.agenda.work += 10;
        match self {
            Self::Edge(rule) => rule.apply(store),
            Self::Addition(rule) => rule.apply(store),
            Self::Equality(rule) => rule.apply(store),
            Self::Clause(rule) => rule.apply(store),
            Self::Supports(rule) => rule.apply(store),
            Self::Ternary(rule) => rule.apply(store),
            Self::Sum(rule) => rule.apply(store),
            Self::Lexicographic(rule) => rule.apply(store),
            Self::Table(rule) => rule.apply(store),
            Self::Element(rule) => rule.apply(store),
            Self::Permutation(rule) => rule.apply(store),
            Self::Precedence(rule) => rule.apply(store),
            Self::Extreme(rule) => rule.apply(store),
            Self::Member(rule) => rule.apply(store),
            Self::Arithmetic(rule) => rule.apply(store),
            Self::Different(rule) => rule.apply(store),
            Self::Test(rule) => rule.apply(store, network),
        }
    }
}
