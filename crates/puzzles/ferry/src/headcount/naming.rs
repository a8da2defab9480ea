//! From a route of head counts to passages of named travellers.
//!
//! Each draw picks some of a pool, by their places in it. The pools' sizes depend on the head counts
//! alone, so the passages of one route are just the lists of picks. The one that always picks the
//! first stands for them all.

use std::collections::BTreeSet;

use alcuin_core::{BigUint, Job, Problem, Question, Result, Walk};
use alcuin_graph::{AStar, Method, StateSpace};
use itertools::Itertools;

use super::{Draw, Headcounts, Heads, Trip};
use crate::party::{Island, Place};
use crate::rules::{Crossing, Passage};

/// Gives a walk the passages of a route.
type Reporter<'a> = Box<dyn Fn(&mut Walk<Passage>, &[Trip]) + Sync + 'a>;

impl Headcounts<'_> {
    pub(crate) fn answer<P: Problem<Solution = Passage>>(
        &self,
        method: Method,
        job: &mut Job<P>,
    ) -> Result<()> {
        method.answer_with(self, job, self.reporter(job))
    }

    /// With an island the classes are too many to visit, and A* visits few of them.
    pub(crate) fn answer_by_default<P: Problem<Solution = Passage>>(
        &self,
        job: &mut Job<P>,
    ) -> Result<()> {
        if self.party.island == Island::None || job.question() == Question::Explore {
            return self.answer(Method::Bfs, job);
        }
        AStar::new(self)
            .preferring(&|&scene| self.crowding(scene))
            .answer_with(job, self.reporter(job))
    }

    fn reporter<P: Problem>(&self, job: &Job<P>) -> Reporter<'_> {
        let wants_all = job.question() == Question::Enumerate && job.up_to().is_empty();
        Box::new(move |walk, route| {
            let draws = self.all_draws(route);
            match wants_all {
                true => {
                    each_pick(walk, &draws.concat(), |picks| self.passage(route, &draws, picks))
                }
                false => walk.found(|| self.first_passage(route, &draws)),
            }
        })
    }

    /// The size of a checked passage's class, if it is the first of it.
    pub(crate) fn class_size(&self, passage: &Passage) -> Option<BigUint> {
        let (mut from, mut route) = (Place::Near, Vec::new());
        for Crossing { aboard, to } in &passage.crossings {
            let kinds = aboard.iter().filter_map(|name| self.party.find(name));
            let load = kinds.map(|(kind, _)| (1 as Heads) << self.shifts[kind]).sum();
            route.push(Trip { load, from: std::mem::replace(&mut from, *to), to: *to });
        }
        let draws = self.all_draws(&route);
        let ways = draws.iter().flatten().map(|draw| super::multinomial(draw.pool, [draw.taken]));
        (self.first_passage(&route, &draws) == *passage).then(|| ways.product())
    }

    fn all_draws(&self, route: &[Trip]) -> Vec<Vec<Draw>> {
        let draws = route.iter().scan(self.start(), |scene, &trip| {
            let mut draws = Vec::new();
            self.draws(*scene, trip, |draw| draws.push(draw));
            *scene = self.after(*scene, trip);
            Some(draws)
        });
        draws.collect()
    }

    fn first_passage(&self, route: &[Trip], draws: &[Vec<Draw>]) -> Passage {
        self.passage(
            route,
            draws,
            &draws.iter().flatten().flat_map(|draw| 0..draw.taken).collect_vec(),
        )
    }

    fn passage(&self, route: &[Trip], draws: &[Vec<Draw>], mut picks: &[u32]) -> Passage {
        // By kind and place, the numbers of those who are there.
        let everyone =
            self.party.kinds.iter().map(|kind| [(0..kind.count).collect(), [].into(), [].into()]);
        let mut places: Vec<[BTreeSet<u32>; 3]> = everyone.collect();
        Passage::new(route.iter().zip(draws).map(|(trip, draws)| {
            let mut aboard = Vec::new();
            for draw in draws {
                let is_in_pool = |number: &&u32| {
                    draw.spouses.is_none_or(|at| places[1 - draw.kind][at].contains(number))
                };
                let mut pool =
                    (0..).zip(places[draw.kind][trip.from as usize].iter().filter(is_in_pool));
                for pick in picks.split_off(..draw.taken as usize).unwrap_or_default() {
                    let (_, &number) =
                        pool.find(|(place, _)| place == pick).expect("it is in the pool");
                    aboard.push((draw.kind, number));
                    aboard.extend(draw.in_couples.then(|| (1 - draw.kind, number)));
                }
            }
            for &(kind, number) in &aboard {
                places[kind][trip.from as usize].remove(&number);
                places[kind][trip.to as usize].insert(number);
            }
            let names = aboard
                .into_iter()
                .sorted_unstable()
                .map(|(kind, number)| self.party.name(kind, number));
            Crossing::new(names, trip.to)
        }))
    }
}

/// Reports a passage for each list of picks, which rise within each draw. A level of the tree is one
/// pick, and there may be very many, so this keeps its own stack.
fn each_pick(walk: &mut Walk<Passage>, draws: &[Draw], passage: impl Fn(&[u32]) -> Passage) {
    // For each pick: whether it starts its draw, and the last place that leaves room for the rest.
    let slots =
        draws.iter().flat_map(|draw| (0..draw.taken).map(|k| (k == 0, draw.pool - draw.taken + k)));
    let (slots, mut picks, mut branches, mut next) =
        (slots.collect_vec(), Vec::new(), Vec::new(), 0);
    loop {
        match slots.get(picks.len()) {
            Some(&(_, last)) if next <= last => {
                next += 1;
                if let Some(branch) = walk.enter() {
                    branches.push(branch);
                    picks.push(next - 1);
                    next *= u32::from(slots.get(picks.len()).is_some_and(|&(starts, _)| !starts));
                }
                continue;
            }
            Some(_) => {}
            None => walk.found(|| passage(&picks)),
        }
        let Some((branch, pick)) = branches.pop().zip(picks.pop()) else { return };
        walk.leave(branch);
        next = pick + 1;
    }
}
