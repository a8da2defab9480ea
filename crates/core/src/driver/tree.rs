//! An author's search with its types erased. The inner loop stays generic, and the driver calls
//! through this once for each unit.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::walk::{RawWalk, Tally, Walk};
use crate::erased::Solution;
use crate::error::Result;
use crate::json::{self, Json};

/// Adds one unit's tally to the total. It is dropped if the unit does not count.
pub(crate) type AddTally<'a> = Box<dyn FnOnce() + Send + 'a>;

/// A search tree, and the total of its tally so far.
pub(crate) trait Tree: Sync {
    /// Runs the search from the root, under a walk that lets it into one unit.
    fn explore<'w>(&self, walk: RawWalk<'w>) -> (RawWalk<'w>, AddTally<'_>);
    fn save_tally(&self) -> Result<Json>;
    /// Makes the total the sum of these saved ones.
    fn restore_tally(&self, parts: &[&str]) -> Result<()>;
}

pub(crate) struct TypedTree<'a, S, T> {
    search: &'a (dyn Fn(&mut Walk<S, T>) + Sync),
    erase: fn(S) -> Result<Solution>,
    total: Mutex<T>,
}

impl<'a, S, T: Tally> TypedTree<'a, S, T> {
    pub(crate) fn new(
        search: &'a (dyn Fn(&mut Walk<S, T>) + Sync),
        erase: fn(S) -> Result<Solution>,
    ) -> Self {
        Self { search, erase, total: Mutex::default() }
    }

    pub(crate) fn take_tally(&self) -> T {
        std::mem::take(&mut self.total())
    }

    fn total(&self) -> MutexGuard<'_, T> {
        self.total.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<S, T: Tally> Tree for TypedTree<'_, S, T> {
    fn explore<'w>(&self, raw: RawWalk<'w>) -> (RawWalk<'w>, AddTally<'_>) {
        let mut walk = Walk { raw, tally: T::default(), erase: self.erase };
        (self.search)(&mut walk);
        let Walk { raw, tally, .. } = walk;
        (raw, Box::new(move || self.total().merge(tally)))
    }

    fn save_tally(&self) -> Result<Json> {
        Json::of(&*self.total())
    }

    fn restore_tally(&self, parts: &[&str]) -> Result<()> {
        let mut total = T::default();
        for part in parts {
            total.merge(json::parse(part)?);
        }
        *self.total() = total;
        Ok(())
    }
}
