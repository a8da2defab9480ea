//! What every method reports as it goes outwards from the start, and what it finds in the end.

use alcuin_core::{BigUint, Error, Question, Result};
use foldhash::HashMap;

use crate::erased::{AnyJob, ReadTable, Workers, WriteTable};
use crate::space::StateSpace;

/// The states of the cheapest routes, with their distances from the start.
pub(crate) type Distances<T> = HashMap<T, u64>;

/// How a method ends: with the cheapest routes, or with none.
pub(crate) type Outcome<T> = Result<Option<Distances<T>>>;

/// A thread adds up the members of so many classes at a time.
const PIECE: usize = 64;
const BATCH: usize = PIECE << 12;
/// The memory for so many states is not worth asking about.
const FEW_STATES: usize = 1 << 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Go past the goals, and tell the job of each level.
    Explore,
    /// Only learn whether there is a route; the distances may be left out.
    Decide,
    /// The distances must hold a cheapest route.
    OneRoute,
    AllRoutes,
}

impl Aim {
    pub(crate) fn of(question: Question) -> Self {
        match question {
            Question::Explore => Self::Explore,
            Question::Solve => Self::OneRoute,
            _ => Self::AllRoutes,
        }
    }
}

pub(crate) struct Search<'a> {
    pub(crate) job: &'a mut dyn AnyJob,
    pub(crate) aim: Aim,
    /// Whether the space is one of classes.
    pub(crate) has_classes: bool,
    /// Whether the job counts up to an equivalence.
    counts_classes: bool,
    /// The states in all levels so far, unless the method goes by none, and their members.
    pub(crate) states: Option<u64>,
    members: BigUint,
    /// The same for each level of a method that saves its table.
    levels: Vec<(u64, BigUint)>,
    /// No route is cheaper than this.
    pub(crate) bound: u64,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        job: &'a mut dyn AnyJob,
        aim: Aim,
        has_classes: bool,
        counts_classes: bool,
    ) -> Self {
        let (states, members, levels) = (None, BigUint::ZERO, Vec::new());
        Self { job, aim, has_classes, counts_classes, states, members, levels, bound: 0 }
    }

    pub(crate) fn workers(&self) -> &dyn Workers {
        self.job
    }

    pub(crate) fn ends_at<S: StateSpace>(&self, space: &S, state: &S::State) -> bool {
        self.aim != Aim::Explore && space.is_goal(state)
    }

    /// Notes all the states at a distance, none of which ends the search. They may come in parts.
    pub(crate) fn level<S: StateSpace>(
        &mut self,
        space: &S,
        distance: u64,
        parts: &[Vec<S::State>],
    ) -> Result<()> {
        let (mut states, mut members) = (0, BigUint::ZERO);
        for part in parts {
            states += part.len() as u64;
            members += self.members(part.len(), &|index| space.members(&part[index]))?;
        }
        if states > 0 {
            self.tally(distance, states, members);
        }
        Ok(())
    }

    /// The members of so many states, if they are wanted. `of` gives those of one.
    fn members(
        &self,
        states: usize,
        of: &(dyn Fn(usize) -> Option<BigUint> + Sync),
    ) -> Result<BigUint> {
        if self.aim != Aim::Explore || !self.has_classes {
            return Ok(states.into());
        }
        let mut members = BigUint::ZERO;
        for batch in (0..states).step_by(BATCH) {
            let pieces = (batch..states.min(batch + BATCH)).step_by(PIECE);
            let sum = |first| (first..states.min(first + PIECE)).filter_map(of).sum::<BigUint>();
            members += self.workers().map(pieces, sum)?.into_iter().sum::<BigUint>();
        }
        Ok(members)
    }

    /// Notes the next level of a method that fills one table, and offers a checkpoint.
    pub(crate) fn table_level(
        &mut self,
        states: u64,
        members: BigUint,
        write: WriteTable<()>,
    ) -> Result<()> {
        self.push_level(states, members);
        let spelt = |(states, members): &(u64, BigUint)| [states.to_string(), members.to_string()];
        self.job.save_table(&|file| write(file).map(|()| self.levels.iter().map(spelt).collect()))
    }

    /// Goes on from a saved table, if the run has one. Returns the distance of its last level.
    pub(crate) fn restore(&mut self, read: ReadTable) -> Result<Option<u64>> {
        for [states, members] in self.job.restore_table(read)?.into_iter().flatten() {
            let level = states.parse::<u64>().ok().zip(members.parse().ok());
            let (states, members) =
                level.ok_or_else(|| Error::new("a saved level is no number"))?;
            self.push_level(states, members);
        }
        Ok((self.levels.len() as u64).checked_sub(1))
    }

    fn push_level(&mut self, states: u64, members: BigUint) {
        self.tally(self.levels.len() as u64, states, members.clone());
        self.job.add_steps(states);
        self.levels.push((states, members));
    }

    fn tally(&mut self, distance: u64, states: u64, members: BigUint) {
        self.states = Some(states.saturating_add(self.states.unwrap_or(0)));
        self.members += &members;
        self.bound = distance + 1;
        if self.aim == Aim::Explore && self.counts_classes {
            self.job.level(distance, states.into());
            self.job.labelled(self.members.clone());
        } else if self.aim == Aim::Explore {
            self.job.level(distance, members);
        }
    }

    /// Claims what follows from a method's ending: whether it found a route, unless it was stopped.
    pub(crate) fn conclude(self, has_route: Option<bool>) {
        match (has_route, self.aim) {
            (None, _) => self.job.bound(self.bound),
            (Some(_), Aim::Explore) => self.job.explored(),
            (Some(false), _) => {
                let name = if self.has_classes { "classes" } else { "states" };
                self.job.impossible(self.states.map(|states| (name, states)));
            }
            (Some(true), _) => {}
        }
    }
}

/// Fails unless there is room for a table of distances to take so many more states.
pub(crate) fn reserve_distances<T>(
    job: &dyn Workers,
    distances: &Distances<T>,
    more: usize,
) -> Result<()> {
    let needed = distances.len() + more;
    if needed > distances.capacity() && needed > FEW_STATES {
        job.reserve((2 * needed * size_of::<(T, u64)>()) as u64)?;
    }
    Ok(())
}
