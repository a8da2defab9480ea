//! One search, what is wanted of it, and the running of one unit of it.

use num_bigint::BigUint;

use super::budget::Budget;
use super::cursor::Cursor;
use super::frontier::{BATCH_WEIGHT, Slice};
use super::sieve::{Place, Sieve};
use super::unit::Unit;
use super::walk::{Tally, Then, Walk};
use crate::equivalence::Classifier;
use crate::error::Result;

/// A solution, with the line that will be printed for it, if any.
pub(crate) struct Found<S> {
    pub(crate) solution: S,
    pub(crate) line: String,
    /// The size of its class, or 0 if no classes are counted.
    pub(crate) members: BigUint,
    /// It is empty unless the search is shared.
    pub(crate) place: Place,
}

impl<S> Found<S> {
    /// Roughly its bytes.
    pub(super) fn weight(&self) -> usize {
        256 + 2 * self.line.len()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// The whole tree must be searched, so its parts may be taken in any order.
    Any,
    /// The search ends with its quota, so early parts come first.
    Search,
}

pub(crate) type Search<'a, S, T> = dyn Fn(&mut Walk<S, T>) + Sync + 'a;
type Look<'a, S, R> = dyn Fn(&S) -> Result<R> + Sync + 'a;

/// Solutions are checked, sifted and given their lines on the thread that found them.
pub(crate) struct Task<'a, S, T> {
    pub(crate) search: &'a Search<'a, S, T>,
    pub(crate) check: &'a Look<'a, S, ()>,
    pub(crate) classifier: Option<&'a Classifier<S>>,
    pub(crate) line: Option<&'a Look<'a, S, String>>,
    /// How many of the first solutions are wanted.
    pub(crate) quota: u64,
    pub(crate) order: Order,
}

impl<'a, S, T: Tally> Task<'a, S, T> {
    pub(crate) fn unchecked(search: &'a Search<'a, S, T>, quota: u64, order: Order) -> Self {
        Self { search, check: &|_| Ok(()), classifier: None, line: None, quota, order }
    }

    pub(super) fn explore(
        &self,
        unit: &Unit,
        quota: u64,
        budget: Budget,
        mut sieve: Option<&mut Sieve>,
    ) -> Result<Slice<S, T>> {
        let (mut found, mut weight, mut all_members) = (Vec::new(), 0, BigUint::ZERO);
        let mut take = |solution, place| {
            (self.check)(&solution)?;
            let members = self.classifier.map_or(Some(BigUint::ZERO), |size| size(&solution));
            let Some(members) = members else { return Ok(Then::Skip) };
            all_members += &members;
            if (found.len() as u64) < quota {
                let line = self.line.map_or(Ok(String::new()), |line| line(&solution))?;
                let solution = Found { solution, line, members, place };
                weight += solution.weight();
                found.push(solution);
            }
            Ok(match (found.len() as u64 == quota, self.order) {
                (true, Order::Any) if self.classifier.is_none() => Then::OnlyCount,
                (true, Order::Search) => Then::Finish,
                _ if weight >= BATCH_WEIGHT => Then::Pause,
                _ => Then::GoOn,
            })
        };
        let mut refusal = Ok(());
        let mut keep = |solution, place| {
            take(solution, place).unwrap_or_else(|error| {
                refusal = Err(error);
                Then::Finish
            })
        };
        let mut walk = Walk {
            cursor: Cursor::new(unit, budget, sieve.as_deref_mut()),
            count: 0,
            tally: T::default(),
            keep: (quota > 0 || self.classifier.is_some()).then_some(&mut keep),
        };
        (self.search)(&mut walk);
        let Walk { cursor, count, tally, .. } = walk;
        let (steps, time, pause) = cursor.close()?;
        let (members, shape) = (all_members, sieve.map_or(0, |sieve| sieve.shape));
        refusal.map(|()| Slice { found, count, members, steps, shape, tally, time, pause })
    }
}
