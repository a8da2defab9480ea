//! What a search sees of the driver.

use num_bigint::BigUint;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::cursor::{Branch, Cursor};
use super::shard_filter::Place;
use crate::erased::Solution;
use crate::error::Result;

/// A search's companion through its tree, finding solutions of type `S`.
///
/// A search is an ordinary backtracking function that wraps each step down in
/// [`child`](Self::child) and reports solutions with [`found`](Self::found). The driver runs it
/// many times, on many threads, and each time the walk lets it into a different part of the tree.
///
/// That asks one thing of the search: **a node's children depend on its path alone.** It may keep
/// caches, but nothing learnt in one subtree may change the children in another. All that it
/// learns must go through the walk, since the nodes above a part are run again for each part.
///
/// A node may have up to 2³² − 1 children. The last few levels of a cheap search need not call
/// `child` at all; the driver can pause only where it is called.
///
/// ```
/// use alcuin_core::Walk;
///
/// /// Every way to write `rest` as a sum of parts no greater than `largest`.
/// fn partitions(walk: &mut Walk<Vec<u32>>, parts: &mut Vec<u32>, rest: u32, largest: u32) {
///     if rest == 0 {
///         return walk.found(|| parts.clone());
///     }
///     for part in 1..=largest.min(rest) {
///         walk.child(|walk| {
///             parts.push(part);
///             partitions(walk, parts, rest - part, part);
///             parts.pop();
///         });
///     }
/// }
/// ```
pub struct Walk<'a, S, T = ()> {
    pub(super) raw: RawWalk<'a>,
    pub(super) tally: T,
    pub(super) erase: fn(S) -> Result<Solution>,
}

/// All of a walk that does not depend on its types.
pub(crate) struct RawWalk<'a> {
    pub(super) cursor: Cursor<'a>,
    pub(super) count: u128,
    /// How many solutions are only counted, before the next is built.
    pub(super) gap: u64,
    pub(super) keep: Option<&'a mut dyn FnMut(Result<Solution>, Place) -> Then>,
}

/// What a walk does after it has handed over a solution.
pub(super) enum Then {
    GoOn,
    /// The solution does not count.
    Skip,
    Pause,
    PassOver(u64),
    Finish,
}

/// What a search adds up beside its count, such as a histogram.
///
/// Parts of a search finish in any order, so merging must be commutative and associative, with
/// the default value as its identity.
pub trait Tally: Default + Send + Serialize + DeserializeOwned {
    /// Adds the tally of another part of the search to this one.
    fn merge(&mut self, other: Self);
}

impl Tally for () {
    fn merge(&mut self, (): Self) {}
}

impl Tally for BigUint {
    fn merge(&mut self, other: Self) {
        *self += other;
    }
}

impl<S, T> Walk<'_, S, T> {
    /// Declares the current node's next child, and runs `explore` on it if it is this walk's job.
    #[inline(always)]
    pub fn child(&mut self, explore: impl FnOnce(&mut Self)) {
        if let Some(branch) = self.enter() {
            explore(self);
            self.leave(branch);
        }
    }

    /// The first half of [`child`](Self::child), for a search that keeps its own stack.
    /// On `None`, skip this child and offer the next one.
    #[inline(always)]
    pub fn enter(&mut self) -> Option<Branch> {
        self.raw.cursor.enter()
    }

    /// The second half of [`child`](Self::child): goes back up from the child last entered.
    #[inline(always)]
    pub fn leave(&mut self, branch: Branch) {
        self.raw.cursor.leave(branch);
    }

    /// Reports a solution. `build` is called only if it is to be checked or shown.
    #[inline(always)]
    pub fn found(&mut self, build: impl FnOnce() -> S) {
        if self.raw.cursor.is_live() {
            self.raw.count += 1;
            match self.raw.gap.checked_sub(1) {
                Some(gap) => self.raw.gap = gap,
                None => self.hand_over(build()),
            }
        }
    }

    /// Adds to the tally, and to the count as many solutions as `add` returns. It is for the
    /// search of a [`Job::tally`](crate::Job::tally), which counts them without building them.
    #[inline(always)]
    pub fn tally(&mut self, add: impl FnOnce(&mut T) -> u128) {
        if self.raw.cursor.is_live() {
            self.raw.count += add(&mut self.tally);
        }
    }

    /// Whether what is found at the current node is this walk's to count, and not another's.
    #[inline(always)]
    pub fn is_counting(&self) -> bool {
        self.raw.cursor.is_live()
    }

    /// Adds a tally that the search has kept for itself, of the nodes at which it [was counting](Self::is_counting).
    pub fn add(&mut self, tally: T)
    where
        T: Tally,
    {
        self.tally.merge(tally);
    }

    /// Does long work at the current node, such as a call of a solver. `work` calls the function
    /// that it is given now and then, and passes on its error. Any error ends the whole search.
    ///
    /// The work is not done again when the node is replayed, and gives `None` then. So it may
    /// settle the node, which then has no children; but if it does not, the children must not
    /// depend on its result.
    pub fn work<R>(
        &mut self,
        work: impl FnOnce(&dyn Fn() -> Result<()>) -> Result<R>,
    ) -> Option<R> {
        self.raw.cursor.work(work)
    }

    /// Does long work that the current node's children depend on. Unlike [`work`](Self::work), it is done
    /// again whenever the node is replayed, so the search should remember its result. `None` means that
    /// the walk is ending.
    pub fn prepare<R>(
        &mut self,
        work: impl FnOnce(&dyn Fn() -> Result<()>) -> Result<R>,
    ) -> Option<R> {
        self.raw.cursor.prepare(work)
    }

    /// Whether every shard passes this node. It is for a search that can split a node at will, and
    /// would first try to settle it by [`work`](Self::work): it should not try here. The shards of
    /// a search that asks are dealt few and large subtrees, since each will cost some work.
    pub fn must_split(&mut self) -> bool {
        self.raw.cursor.must_split()
    }

    /// Says that the next child may hold much of the whole search. If every shard passes the current node,
    /// every shard then passes the child too, and its children are dealt out. Like the children, this must
    /// depend on the path alone.
    pub fn next_is_heavy(&mut self) {
        self.raw.cursor.next_is_heavy();
    }

    #[cold]
    fn hand_over(&mut self, solution: S) {
        self.raw.hand_over((self.erase)(solution));
    }
}

/// For the search of a [`Job::total`](crate::Job::total).
impl<S> Walk<'_, S, BigUint> {
    /// Counts so many solutions at the current node, such as all those of a subtree that is not entered.
    pub fn count(&mut self, solutions: &BigUint) {
        if self.raw.cursor.is_live() {
            self.tally += solutions;
            // The plain count is only a lower bound, for progress and checkpoints. It must not overflow.
            self.raw.count += u128::try_from(solutions).unwrap_or(u128::MAX).min(1 << 80);
        }
    }
}

impl RawWalk<'_> {
    fn hand_over(&mut self, solution: Result<Solution>) {
        let Some(keep) = &mut self.keep else { return };
        match keep(solution, self.cursor.place()) {
            Then::GoOn => self.cursor.consult_soon(false),
            Then::Skip => self.count -= 1,
            Then::Pause => self.cursor.consult_soon(true),
            Then::PassOver(gap) => self.gap = gap,
            Then::Finish => self.cursor.finish(),
        }
    }
}
