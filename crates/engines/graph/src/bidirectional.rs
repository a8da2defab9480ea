//! Breadth-first search from both ends (Pohl, 1971), a whole level at a time, on the side whose last level
//! is the smaller.
//!
//! The two sides share no state until the last level is added. So each state that they then share lies on
//! a cheapest route, and each cheapest route passes through one.

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use alcuin_core::{Error, Job, Problem, Result, Trials, Walk, ensure};

use crate::bfs::{PIECE_MOVES, Table, no_shares, shard_of};
use crate::erased::Workers;
use crate::method::answer;
use crate::search::{Aim, Distances, Outcome, Search, reserve_distances};
use crate::space::StateSpace;

/// As [`Method::answer`](crate::Method::answer), by a search from both ends, which is
/// [indivisible](alcuin_core::Work::Indivisible). The space needs [one goal](StateSpace::only_goal),
/// [predecessors](StateSpace::predecessors), and moves that cost 1.
pub fn bidirectional<S: StateSpace, P: Problem>(
    space: &S,
    job: &mut Job<P>,
    solution: impl Fn(&[S::Move]) -> P::Solution + Sync,
) -> Result<()> {
    answer_by(space, job, &solution, &|search| {
        ensure!(search.aim != Aim::Explore, "a search from both ends cannot explore");
        let mut ends = Ends::new(space)?;
        loop {
            search.bound = ends.cost();
            if let Some(distances) = ends.routes(space, search.job, search.aim)? {
                return Ok(Some(distances));
            }
            search.bound += 1;
            if ends.is_exhausted() {
                search.states = Some(ends.sides[0].states).filter(|_| ends.last == 0);
                return Ok(None);
            }
            let expanded = ends.advance(space, search.job)?;
            search.job.add_steps(expanded);
        }
    })
}

fn answer_by<S: StateSpace, P: Problem>(
    space: &S,
    job: &mut Job<P>,
    solution: &(dyn Fn(&[S::Move]) -> P::Solution + Sync),
    method: &dyn Fn(&mut Search) -> Outcome<S::State>,
) -> Result<()> {
    job.indivisible()?;
    let report = |walk: &mut Walk<_>, route: &[S::Move]| walk.found(|| solution(route));
    answer(space, job, method, &report, &|_, _| Ok(()))
}

/// What a trial of [`bidirectional`] has found, for a [chooser](alcuin_core::Describe::chooser).
pub struct Meeting<T> {
    /// `None` if there is no route.
    distances: Option<Distances<T>>,
    steps: u64,
}

impl<T: Clone + Eq + Hash + Send + Sync> Meeting<T> {
    /// Tries the search, and gives it up when it would hold more than about so many states.
    pub fn within<S>(space: &S, trials: &Trials, states: u64) -> Result<Option<Self>>
    where
        S: StateSpace<State = T>,
    {
        let (mut ends, mut steps, aim) = (Ends::new(space)?, 0, Aim::of(trials.question()));
        while ends.states_after_next() <= states {
            let distances = ends.routes(space, trials, aim)?;
            if distances.is_some() || ends.is_exhausted() {
                return Ok(Some(Self { distances, steps }));
            }
            steps += ends.advance(space, trials)?;
        }
        Ok(ends.routes(space, trials, aim)?.map(|found| Self { distances: Some(found), steps }))
    }

    /// As [`bidirectional`] on the same space, without finding the routes again.
    pub fn answer<S: StateSpace<State = T>, P: Problem>(
        &self,
        space: &S,
        job: &mut Job<P>,
        solution: impl Fn(&[S::Move]) -> P::Solution + Sync,
    ) -> Result<()> {
        if self.distances.is_none() {
            return bidirectional(space, job, solution);
        }
        job.add_steps(self.steps);
        answer_by(space, job, &solution, &|_| Ok(self.distances.clone()))
    }
}

struct Side<T> {
    table: Table<T>,
    distance: u64,
    /// The states at that distance, and how many times as many they are as those before.
    level: Vec<T>,
    growth: u64,
    states: u64,
}

struct Ends<T> {
    /// The start's, and the goal's.
    sides: [Side<T>; 2],
    /// The side that grew last.
    last: usize,
}

/// Gives `each` the states one move farther from a side's end, and others.
fn neighbours<S: StateSpace>(
    space: &S,
    side: usize,
    state: &S::State,
    mut each: impl FnMut(S::State),
) -> bool {
    let mut costs_one = true;
    if side == 0 {
        space.moves(state, |step, next| {
            costs_one &= space.cost(&step) == 1;
            each(next);
        });
    } else {
        space.predecessors(state, each);
    }
    costs_one
}

impl<T: Clone + Eq + Hash + Send + Sync> Ends<T> {
    fn new<S: StateSpace<State = T>>(space: &S) -> Result<Self> {
        let goal = space.only_goal();
        let goal = goal.ok_or_else(|| Error::new("a search from both ends needs one goal"))?;
        let side = |end: T| Side {
            table: Table::new(end.clone()),
            distance: 0,
            level: vec![end],
            growth: 1,
            states: 1,
        };
        Ok(Self { sides: [space.start(), goal].map(side), last: 0 })
    }

    fn cost(&self) -> u64 {
        self.sides[0].distance + self.sides[1].distance
    }

    fn is_exhausted(&self) -> bool {
        self.sides[self.last].level.is_empty()
    }

    fn next_side(&self) -> usize {
        usize::from(self.sides[1].level.len() < self.sides[0].level.len())
    }

    fn states_after_next(&self) -> u64 {
        let next = &self.sides[self.next_side()];
        self.sides[0].states + self.sides[1].states + next.level.len() as u64 * next.growth
    }

    /// Adds a level, and returns the number of states that it expanded.
    fn advance<S: StateSpace<State = T>>(&mut self, space: &S, job: &dyn Workers) -> Result<u64> {
        self.last = self.next_side();
        let (last, costs_one) = (self.last, AtomicBool::new(true));
        let Side { table, distance, level, growth, states } = &mut self.sides[last];
        let (expanded, is_large) = (level.len() as u64, level.len() > PIECE_MOVES);
        table.expand(job, *distance, level, &|piece| {
            let mut shares = no_shares(is_large);
            for state in piece {
                if !neighbours(space, last, state, |next| shares[shard_of(&next)].push((next, 1))) {
                    costs_one.store(false, Relaxed);
                }
            }
            shares
        })?;
        if !costs_one.into_inner() {
            return Err(Error::fault("a search from both ends needs moves that cost 1"));
        }
        *distance += 1;
        *level = table.open.remove(distance).unwrap_or_default();
        *growth = (level.len() as u64).div_ceil(expanded);
        *states += level.len() as u64;
        Ok(expanded)
    }

    /// The cheapest routes, if the sides have met.
    fn routes<S: StateSpace<State = T>>(
        &self,
        space: &S,
        job: &dyn Workers,
        aim: Aim,
    ) -> Outcome<T> {
        let other = &self.sides[1 - self.last].table;
        let shared = job.map(self.sides[self.last].level.chunks(PIECE_MOVES), |piece| {
            Vec::from_iter(piece.iter().filter(|state| other.distance(state).is_some()).cloned())
        })?;
        let (mut middle, most) =
            (shared.concat(), if aim == Aim::AllRoutes { usize::MAX } else { 1 });
        if middle.is_empty() {
            return Ok(None);
        }
        middle.truncate(most);
        let mut distances = Distances::default();
        distances.extend(middle.iter().map(|state| (state.clone(), self.sides[0].distance)));
        for (index, side) in self.sides.iter().enumerate() {
            let mut level = middle.clone();
            for distance in (0..side.distance).rev() {
                let from_start = if index == 0 { distance } else { self.cost() - distance };
                for state in std::mem::take(&mut level) {
                    job.go_on()?;
                    reserve_distances(job, &distances, 1)?;
                    neighbours(space, 1 - index, &state, |next| {
                        if level.len() < most
                            && side.table.distance(&next) == Some(distance)
                            && distances.insert(next.clone(), from_start).is_none()
                        {
                            level.push(next);
                        }
                    });
                }
            }
        }
        Ok(Some(distances))
    }
}
