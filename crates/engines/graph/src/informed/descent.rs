//! One iteration of IDA*: a depth-first search of the routes whose estimate is within a bound. It keeps
//! its own stack, since a route may be very long.
//!
//! It never undoes the last move, and never closes a cycle that costs nothing.

use alcuin_core::{Branch, Error, Result, Tally, Walk};
use serde::{Deserialize, Serialize};

use crate::space::StateSpace;

/// Each move, and the state that it leads to.
pub(super) type Route<S> = Vec<(<S as StateSpace>::Move, <S as StateSpace>::State)>;

/// What an iteration that finds no route has learnt.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Cutoffs {
    pub(super) steps: u64,
    /// The least estimate above the bound.
    pub(super) least: Option<u64>,
}

impl Tally for Cutoffs {
    #[inline]
    fn merge(&mut self, other: Self) {
        self.steps += other.steps;
        let least = self.least.unwrap_or(u64::MAX).min(other.least.unwrap_or(u64::MAX));
        self.least = self.least.or(other.least).map(|_| least);
    }
}

/// The moves from one state of the route.
struct Fork<S: StateSpace> {
    /// Each with the cost of the route up to and with it.
    children: Vec<(S::Move, S::State, u64)>,
    /// How many have been offered. The last of those is on the route.
    offered: usize,
    branch: Option<Branch>,
}

impl<S: StateSpace> Fork<S> {
    fn taken(&self) -> &(S::Move, S::State, u64) {
        &self.children[self.offered - 1]
    }
}

pub(super) struct Descent<'a, S: StateSpace> {
    space: &'a S,
    bound: u64,
    start: S::State,
    /// Those from `depth` on are spare.
    forks: Vec<Fork<S>>,
    depth: usize,
    has_free_cycle: bool,
}

impl<'a, S: StateSpace> Descent<'a, S> {
    pub(super) fn new(space: &'a S, bound: u64) -> Self {
        let start = space.start();
        Self { space, bound, start, forks: Vec::new(), depth: 0, has_free_cycle: false }
    }

    pub(super) fn moves(&self) -> Vec<S::Move> {
        self.forks[..self.depth].iter().map(|fork| fork.taken().0.clone()).collect()
    }

    /// The route, as the number of each move among those within the bound.
    pub(super) fn path(&self) -> Vec<usize> {
        self.forks[..self.depth].iter().map(|fork| fork.offered - 1).collect()
    }

    pub(super) fn follow(mut self, path: &[usize]) -> Result<Route<S>> {
        let mut route = Vec::new();
        for &child in path {
            self.expand();
            let fork = &mut self.forks[self.depth - 1];
            let taken = fork.children.get(child);
            let (step, state, _) = taken.ok_or_else(|| Error::new("a saved route does not fit"))?;
            route.push((step.clone(), state.clone()));
            fork.offered = child + 1;
        }
        Ok(route)
    }

    fn is_at_goal(&self) -> bool {
        let last = self.forks[..self.depth].last();
        self.space.is_goal(last.map_or(&self.start, |fork| &fork.taken().1))
    }

    /// Adds a fork at the end of the route, and returns the least estimate that it cuts off.
    fn expand(&mut self) -> Option<u64> {
        if self.forks.len() == self.depth {
            self.forks.push(Fork { children: Vec::new(), offered: 0, branch: None });
        }
        let (route, spare) = self.forks.split_at_mut(self.depth);
        let visited = |depth: usize| match depth.checked_sub(1) {
            Some(fork) => (&route[fork].taken().1, route[fork].taken().2),
            None => (&self.start, 0),
        };
        let (fork, (state, cost)) = (&mut spare[0], visited(self.depth));
        let previous = visited(self.depth.saturating_sub(1)).0;
        fork.children.clear();
        fork.offered = 0;
        let least = self.space.moves_within(state, self.bound - cost, |step, next| {
            let reached = cost + u64::from(self.space.cost(&step));
            let as_cheap = (0..=self.depth).rev().map(visited).take_while(|one| one.1 == reached);
            if reached == cost && as_cheap.into_iter().any(|one| *one.0 == next) {
                self.has_free_cycle = true;
            } else if next != *previous {
                fork.children.push((step, next, reached));
            }
        });
        self.depth += 1;
        least.map(|least| least.saturating_add(cost))
    }

    /// `note` hears of each state that is expanded, and `report` of each route to a goal. If all of those
    /// are wanted, a cycle that costs nothing ends the search.
    pub(super) fn run<F, T>(
        mut self,
        walk: &mut Walk<F, T>,
        wants_all: bool,
        note: impl Fn(&mut T, Cutoffs),
        report: &dyn Fn(&mut Walk<F, T>, &Self),
    ) {
        let mut branch = None;
        loop {
            if self.is_at_goal() {
                report(walk, &self);
                branch.take().into_iter().for_each(|branch| walk.leave(branch));
            } else {
                let least = self.expand();
                walk.tally(|tally| {
                    note(tally, Cutoffs { steps: 1, least });
                    0
                });
                if wants_all && std::mem::take(&mut self.has_free_cycle) {
                    walk.work(|_| Err::<(), _>(free_cycle()));
                }
                self.forks[self.depth - 1].branch = branch.take();
            }
            while branch.is_none() {
                let Some(fork) = self.forks[..self.depth].last_mut() else { return };
                if fork.offered < fork.children.len() {
                    fork.offered += 1;
                    branch = walk.enter();
                } else {
                    fork.branch.take().into_iter().for_each(|branch| walk.leave(branch));
                    self.depth -= 1;
                }
            }
        }
    }
}

fn free_cycle() -> Error {
    Error::new("a cycle of moves costs nothing, so ida-star cannot count or list the routes")
}
