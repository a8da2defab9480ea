//! A walk that has forgotten its types, so that an engine is compiled once for all its problems.

use num_bigint::BigUint;

use super::walk::{RawWalk, Walk};
use crate::erased::Solution;
use crate::error::Result;

/// A solution of whatever type the [erased](Walk::erased) walk had.
pub struct AnySolution(Result<Solution>);

/// Stands between an [erased](Walk::erased) walk and solutions of type `S`.
pub struct Eraser<S>(fn(S) -> Result<Solution>);

impl<S> Eraser<S> {
    /// A solution as the erased walk takes it.
    pub fn erase(&self, solution: S) -> AnySolution {
        AnySolution((self.0)(solution))
    }

    /// Lends the erased walk as one of its own type again.
    pub fn restore(&self, walk: &mut Walk<AnySolution>, explore: impl FnOnce(&mut Walk<S>)) {
        lend(&mut walk.raw, self.0, explore);
    }
}

impl<'a, S, T> Walk<'a, S, T> {
    /// Lends the walk as one without its types, and without its tally.
    pub fn erased(&mut self, explore: impl FnOnce(&mut Walk<'a, AnySolution>, &Eraser<S>)) {
        let eraser = Eraser(self.erase);
        lend(&mut self.raw, |any: AnySolution| any.0, |walk| explore(walk, &eraser));
    }
}

impl<'a, S> Walk<'a, S, BigUint> {
    /// Like [`erased`](Self::erased), and it keeps its total.
    pub fn erased_total(
        &mut self,
        explore: impl FnOnce(&mut Walk<'a, AnySolution, BigUint>, &Eraser<S>),
    ) {
        let (eraser, total) = (Eraser(self.erase), &mut self.tally);
        lend(
            &mut self.raw,
            |any: AnySolution| any.0,
            |walk: &mut Walk<_, BigUint>| {
                explore(walk, &eraser);
                *total += &walk.tally;
            },
        );
    }
}

fn lend<'a, S, T: Default>(
    raw: &mut RawWalk<'a>,
    erase: fn(S) -> Result<Solution>,
    explore: impl FnOnce(&mut Walk<'a, S, T>),
) {
    let stand_in = RawWalk { cursor: raw.cursor.stand_in(), count: 0, gap: 0, keep: None };
    let mut walk = Walk { raw: std::mem::replace(raw, stand_in), tally: T::default(), erase };
    explore(&mut walk);
    *raw = walk.raw;
}
