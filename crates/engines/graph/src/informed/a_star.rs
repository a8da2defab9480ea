//! A* (Hart, Nilsson and Raphael, 1968). A state that is reached more cheaply is expanded again, so the
//! heuristic need not be consistent.
//!
//! Once every state whose estimate is within the optimum has been expanded, all the states of the cheapest
//! routes have their true distances.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use alcuin_core::{Job, Problem, Result, Walk, ensure};
use indexmap::IndexMap;
use indexmap::map::Entry;

use super::audit::{audit, check};
use super::refine::Refine;
use crate::bfs::{Level, trace_back};
use crate::method::{answer, has_classes};
use crate::search::{Aim, Distances, Outcome, Search};
use crate::space::StateSpace;

/// The limits are looked at after so many steps.
const STRIDE: u64 = 1 << 10;
/// A step takes about as long as so many of IDA*.
const COST_OF_A_STEP: u64 = 16;

/// A search for the cheapest routes that keeps every state, and expands the most promising first. It is
/// [indivisible](alcuin_core::Work::Indivisible).
pub struct AStar<'a, S: StateSpace, P: Problem> {
    space: &'a S,
    refine: Option<Refine<'a, S, P>>,
    rank: Rank<'a, S::State>,
}

type Rank<'a, T> = &'a dyn Fn(&T) -> u64;

impl<'a, S: StateSpace, P: Problem> AStar<'a, S, P> {
    /// The search of a space.
    pub fn new(space: &'a S) -> Self {
        Self { space, refine: None, rank: &|_| 0 }
    }

    /// Of equally promising states, takes first those that rank lowest, and of those the farthest from the
    /// start. No answer depends on it, but it can steer the search across a large plateau.
    #[must_use]
    pub fn preferring(self, rank: Rank<'a, S::State>) -> Self {
        Self { rank, ..self }
    }

    /// Asks for a better heuristic as the search grows, and starts again with any that it gets.
    #[must_use]
    pub fn refined(self, refine: Refine<'a, S, P>) -> Self {
        Self { refine: Some(refine), ..self }
    }

    /// As [`Method::answer`](crate::Method::answer).
    pub fn answer(
        self,
        job: &mut Job<P>,
        solution: impl Fn(&[S::Move]) -> P::Solution + Sync,
    ) -> Result<()> {
        self.answer_with(job, |walk, route| walk.found(|| solution(route)))
    }

    /// As [`Method::answer_with`](crate::Method::answer_with).
    pub fn answer_with(
        self,
        job: &mut Job<P>,
        report: impl Fn(&mut Walk<P::Solution>, &[S::Move]) + Sync,
    ) -> Result<()> {
        let aim = Aim::of(job.question());
        ensure!(aim != Aim::Explore, "a-star cannot explore");
        let (refined, open) = self.search(job, aim)?;
        let space = refined.as_ref().unwrap_or(self.space);
        let routes = |search: &mut Search| open.routes(space, search);
        answer(space, job, &routes, &report, &|state, cost| check(space, state, cost))
    }

    /// As [`Method::reaches`](crate::Method::reaches).
    pub fn reaches(self, job: &mut Job<P>) -> Result<bool> {
        Ok(!self.search(job, Aim::Decide)?.1.goals.is_empty())
    }

    /// The search at its end, and its space if that is a refined one.
    fn search(&self, job: &mut Job<P>, aim: Aim) -> Result<(Option<S>, Open<S::State>)> {
        job.indivisible()?;
        let (mut refined, mut open, mut steps) = (None, Open::new(self.space), STRIDE);
        loop {
            let space = refined.as_ref().unwrap_or(self.space);
            if job.is_audited() && open.steps == 0 {
                audit(space, job)?;
            }
            let mut search = Search::new(job, aim, has_classes(space), false);
            let ending = open.expand(space, self.rank, &mut search, steps);
            // The bound stands even if the run ends while a heuristic is made.
            if aim != Aim::Decide && !matches!(ending, Ok(true)) {
                search.conclude(None);
            }
            if ending? {
                return Ok((refined, open));
            }
            steps *= 2;
            if let Some(refine) = self.refine
                && let Some(better) = refine(space, steps * COST_OF_A_STEP, job)?
            {
                open = Open::new(&better);
                refined = Some(better);
            }
        }
    }
}

struct Node {
    distance: u64,
    parent: usize,
    is_expanded: bool,
}

struct Open<T> {
    nodes: IndexMap<T, Node, foldhash::fast::RandomState>,
    /// By the estimate of a whole route, then by rank, and then the farthest first. Some have since come nearer.
    waiting: BTreeMap<(u64, u64, Reverse<u64>), Vec<usize>>,
    goals: Vec<usize>,
    steps: u64,
}

impl<T: Clone + Eq + std::hash::Hash> Open<T> {
    fn new<S: StateSpace<State = T>>(space: &S) -> Self {
        let (start, mut nodes) = (space.start(), IndexMap::default());
        let waiting = BTreeMap::from([((space.heuristic(&start), 0, Reverse(0)), vec![0])]);
        nodes.insert(start, Node { distance: 0, parent: 0, is_expanded: false });
        Self { nodes, waiting, goals: Vec::new(), steps: 0 }
    }

    /// Goes on until it has taken so many steps in all, and says whether it has ended.
    fn expand<S>(
        &mut self,
        space: &S,
        rank: Rank<T>,
        search: &mut Search,
        steps: u64,
    ) -> Result<bool>
    where
        S: StateSpace<State = T>,
    {
        while let Some(mut first) = self.waiting.first_entry() {
            let (estimate, _, Reverse(distance)) = *first.key();
            match self.goals.first().map(|&goal| self.nodes[goal].distance) {
                Some(cost) if search.aim != Aim::AllRoutes || estimate > cost => break,
                Some(_) => {}
                None if self.steps >= steps => return Ok(false),
                None => search.bound = search.bound.max(estimate),
            }
            let Some(index) = first.get_mut().pop() else {
                first.remove();
                continue;
            };
            let (state, node) = self.nodes.get_index_mut(index).expect("a waiting state is known");
            if node.distance != distance {
                continue;
            }
            node.is_expanded = true;
            if space.is_goal(state) {
                self.goals.push(index);
                continue;
            }
            space.moves(&state.clone(), |step, next| {
                let distance = distance + u64::from(space.cost(&step));
                let node = Node { distance, parent: index, is_expanded: false };
                let entry = match self.nodes.entry(next) {
                    Entry::Occupied(known) if known.get().distance <= distance => return,
                    entry => entry.insert_entry(node),
                };
                let estimate = distance.saturating_add(space.heuristic(entry.key()));
                let key = (estimate, rank(entry.key()), Reverse(distance));
                self.waiting.entry(key).or_default().push(entry.index());
            });
            self.steps += 1;
            if self.steps.is_multiple_of(STRIDE) {
                let may_grow = self.nodes.len() + self.nodes.len() / 16 > self.nodes.capacity();
                let growth = if may_grow { self.nodes.len() * size_of::<(T, Node)>() } else { 0 };
                search.job.reserve(growth as u64)?;
                search.job.add_steps(STRIDE);
            }
        }
        search.job.add_steps(self.steps % STRIDE);
        Ok(true)
    }

    fn routes<S: StateSpace<State = T>>(&self, space: &S, search: &mut Search) -> Outcome<T> {
        let Some(&goal) = self.goals.first() else {
            search.states = Some(self.nodes.len() as u64);
            return Ok(None);
        };
        let known =
            |index| self.nodes.get_index(index).map(|(state, node)| (state.clone(), node.distance));
        let mut distances: Distances<T> = self.goals.iter().copied().filter_map(known).collect();
        if search.aim != Aim::AllRoutes {
            let parent = |&index: &usize| (index > 0).then(|| self.nodes[index].parent);
            distances.extend(std::iter::successors(Some(goal), parent).filter_map(known));
            return Ok(Some(distances));
        }
        search.job.reserve((self.steps as usize * size_of::<T>()) as u64)?;
        let mut levels = BTreeMap::<_, Vec<_>>::new();
        for (state, node) in &self.nodes {
            if node.is_expanded && !space.is_goal(state) {
                levels.entry(node.distance).or_default().push(state.clone());
            }
        }
        for (distance, states) in levels.into_iter().rev() {
            let level = Level { distance, rounds: vec![states] };
            trace_back(space, search, &mut distances, &level, STRIDE as usize)?;
        }
        Ok(Some(distances))
    }
}
