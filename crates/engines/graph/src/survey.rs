//! What every method reports as it goes outwards from the start, and what it finds in the end.

use alcuin_core::{BigUint, Evidence, Job, Problem, Question, Result};
use foldhash::HashMap;

use crate::StateSpace;

/// The states of the cheapest routes, with their distances from the start.
pub(crate) type Corridor<S> = HashMap<<S as StateSpace>::State, u64>;

/// Levels are weighed in pieces of so many states.
const PIECE: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Go past the goals, and tell the job of each level.
    Explore,
    /// Only learn whether there is a route; the corridor may be left empty.
    Decide,
    /// The corridor must hold a cheapest route.
    OneRoute,
    AllRoutes,
}

pub(crate) struct Survey<'a, 'b, S, P: Problem> {
    pub(crate) space: &'a S,
    pub(crate) job: &'a mut Job<'b, P>,
    pub(crate) aim: Aim,
    /// The states in all levels so far, and their members.
    pub(crate) states: u64,
    pub(crate) members: BigUint,
    /// No route is cheaper than this.
    pub(crate) bound: u64,
}

impl<'a, 'b, S: StateSpace, P: Problem> Survey<'a, 'b, S, P> {
    pub(crate) fn new(space: &'a S, job: &'a mut Job<'b, P>) -> Result<Self> {
        job.indivisible()?;
        let aim = match job.question() {
            Question::Explore => Aim::Explore,
            Question::Solve => Aim::OneRoute,
            _ => Aim::AllRoutes,
        };
        Ok(Self { space, job, aim, states: 0, members: BigUint::ZERO, bound: 0 })
    }

    pub(crate) fn has_classes(&self) -> bool {
        self.space.members(&self.space.start()).is_some()
    }

    pub(crate) fn ends_at(&self, state: &S::State) -> bool {
        self.aim != Aim::Explore && self.space.is_goal(state)
    }

    /// Notes all the states at a distance, none of which ends the search.
    pub(crate) fn level(&mut self, distance: u64, states: &[S::State]) -> Result<()> {
        let members = match self.aim == Aim::Explore && self.has_classes() {
            true => self.weigh(states)?,
            false => states.len().into(),
        };
        self.tally(distance, states.len() as u64, members);
        Ok(())
    }

    /// The members of some classes.
    pub(crate) fn weigh(&self, states: &[S::State]) -> Result<BigUint> {
        let space = self.space;
        let weigh =
            |piece: &[S::State]| piece.iter().filter_map(|one| space.members(one)).sum::<BigUint>();
        Ok(self.job.map(states.chunks(PIECE), weigh)?.into_iter().sum())
    }

    /// Like `level`, for a method that has only their number.
    pub(crate) fn tally(&mut self, distance: u64, states: u64, members: BigUint) {
        self.states += states;
        self.members += &members;
        self.bound = distance + 1;
        if self.aim == Aim::Explore && self.job.up_to().is_empty() {
            self.job.level(distance as i64, members);
        } else if self.aim == Aim::Explore {
            self.job.level(distance as i64, states);
            self.job.fact("labelled", self.members.clone());
        }
    }

    /// Passes on how the method ended, with the bound that it had reached if it was stopped.
    pub(crate) fn close(
        &mut self,
        ending: Result<Option<Corridor<S>>>,
    ) -> Result<Option<Corridor<S>>> {
        match (&ending, self.aim) {
            (Ok(_), Aim::Explore) => self.job.explored(Evidence::Search),
            (Ok(None), _) => {
                let name = if self.has_classes() { "classes" } else { "states" };
                self.job.fact(name, self.states);
                self.job.impossible(Evidence::Search);
            }
            (Err(_), _) => self.job.bound(self.bound as i64, Evidence::Search),
            (Ok(Some(_)), _) => {}
        }
        ending
    }
}
