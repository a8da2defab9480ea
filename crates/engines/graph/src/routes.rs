//! The cheapest routes as a graph of their own, from which one is taken, or all counted or listed.

use std::collections::VecDeque;

use alcuin_core::{BigUint, Branch, Error, Evidence, Job, Problem, Question, Result, Walk, ensure};
use indexmap::IndexSet;

use crate::StateSpace;
use crate::survey::Corridor;

pub(crate) struct Routes<'a, S: StateSpace> {
    space: &'a S,
    /// In order of the fewest moves from the start, which is first.
    states: IndexSet<S::State, foldhash::fast::RandomState>,
    /// Each state's moves along cheapest routes, with where they lead. A goal has none.
    moves: Vec<Vec<(S::Move, usize)>>,
    /// The state and the move by which each but the start was first reached.
    parents: Vec<(usize, usize)>,
    cost: u64,
}

impl<'a, S: StateSpace> Routes<'a, S> {
    pub(crate) fn new<P: Problem>(
        space: &'a S,
        corridor: Corridor<S>,
        job: &Job<P>,
    ) -> Result<Self> {
        let cost = corridor.values().copied().max().unwrap_or(0);
        let (mut states, mut moves) = (IndexSet::from_iter([space.start()]), Vec::new());
        let mut parents = vec![(0, 0)];
        while let Some(state) = states.get_index(moves.len()).cloned() {
            job.go_on()?;
            let (distance, mut tight) = (corridor.get(&state).copied().unwrap_or(0), Vec::new());
            if !space.is_goal(&state) {
                space.moves(&state, |step, next| {
                    if corridor.get(&next) == Some(&(distance + u64::from(space.cost(&step)))) {
                        let (place, is_new) = states.insert_full(next);
                        parents.extend(is_new.then_some((moves.len(), tight.len())));
                        tight.push((step, place));
                    }
                });
            }
            moves.push(tight);
        }
        Ok(Self { space, states, moves, parents, cost })
    }

    pub(crate) fn answer<P: Problem>(
        &self,
        job: &mut Job<P>,
        has_classes: bool,
        report: impl Fn(&mut Walk<P::Solution>, &[S::Move]) + Sync,
    ) -> Result<()> {
        job.bound(self.cost as i64, Evidence::Search);
        let route = self.fewest_moves()?;
        if let Some(solution) = job.first(|walk| report(walk, &route))? {
            job.witness(solution)?;
        }
        if job.question() == Question::Solve {
            return Ok(());
        }
        let (order, is_plain) = (self.order()?, job.up_to().is_empty());
        if job.question() == Question::Enumerate || !is_plain && !has_classes {
            return job.search(|walk| self.list(walk, &report));
        }
        let mut count = self.count(&order, job, true)?;
        if !is_plain {
            let members = std::mem::replace(&mut count, self.count(&order, job, false)?);
            job.fact("labelled", members);
        }
        job.count(count, Evidence::Search);
        Ok(())
    }

    /// Of the cheapest routes, one with the fewest moves.
    fn fewest_moves(&self) -> Result<Vec<S::Move>> {
        let goal = self.states.iter().position(|state| self.space.is_goal(state));
        let mut place = goal.ok_or_else(|| Error::fault("a move has none that undoes it"))?;
        let mut route = VecDeque::new();
        while place != 0 {
            let (parent, index) = self.parents[place];
            route.push_front(self.moves[parent][index].0.clone());
            place = parent;
        }
        Ok(route.into())
    }

    /// The states, each before all that it leads to.
    fn order(&self) -> Result<Vec<usize>> {
        let mut waits_for = vec![0_usize; self.moves.len()];
        self.moves.iter().flatten().for_each(|&(_, next)| waits_for[next] += 1);
        let (mut order, mut done) = (Vec::from_iter((waits_for[0] == 0).then_some(0)), 0);
        while let Some(&place) = order.get(done) {
            for &(_, next) in &self.moves[place] {
                waits_for[next] -= 1;
                order.extend((waits_for[next] == 0).then_some(next));
            }
            done += 1;
        }
        ensure!(
            order.len() == self.moves.len(),
            "a cycle of moves costs nothing, so the optimal solutions are infinitely many: \
             they cannot be counted or listed"
        );
        Ok(order)
    }

    fn count<P: Problem>(
        &self,
        order: &[usize],
        job: &Job<P>,
        is_weighted: bool,
    ) -> Result<BigUint> {
        let (mut arrivals, mut total) = (vec![BigUint::ZERO; order.len()], BigUint::ZERO);
        arrivals[0] += 1_u8;
        for &place in order {
            let routes = std::mem::take(&mut arrivals[place]);
            for (step, next) in &self.moves[place] {
                job.go_on()?;
                arrivals[*next] += match is_weighted {
                    true => &routes * self.space.ways(&self.states[place], step),
                    false => routes.clone(),
                };
            }
            if self.moves[place].is_empty() {
                total += routes;
            }
        }
        Ok(total)
    }

    /// It keeps its own stack, since a route may be very long.
    fn list<T>(&self, walk: &mut Walk<T>, report: impl Fn(&mut Walk<T>, &[S::Move])) {
        if self.moves[0].is_empty() {
            return report(walk, &[]);
        }
        let mut levels: Vec<(_, Option<Branch>)> = vec![(self.moves[0].iter(), None)];
        let mut route = Vec::new();
        while let Some((moves, _)) = levels.last_mut() {
            let Some((step, next)) = moves.next() else {
                levels.pop().and_then(|level| level.1).into_iter().for_each(|way| walk.leave(way));
                route.pop();
                continue;
            };
            if let Some(branch) = walk.enter() {
                route.push(step.clone());
                if self.moves[*next].is_empty() {
                    report(walk, &route);
                }
                levels.push((self.moves[*next].iter(), Some(branch)));
            }
        }
    }
}
