//! The method `Compact`: two bits a state, which hold 0 until it is reached, and then one of three
//! codes that go round with the distance.
//!
//! Moves can be undone, so a state's neighbours are one nearer, as near, or one farther, and the
//! codes tell those apart. That is enough to walk back from the goals. A level's code is shared with
//! the level three before it; expanding those states again finds nothing new.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use alcuin_core::{BigUint, Error, Job, Problem, Result, ensure};
use bitvec::vec::BitVec;

use crate::StateSpace;
use crate::survey::{Aim, Corridor, Survey};

/// The states of a page, which is looked at only if it gained one in the last level.
const PAGE: usize = 1 << 10;
/// The pages that are handed to the threads at a time.
const BATCH: usize = 1 << 12;
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

pub(crate) fn code(distance: u64) -> u64 {
    distance % 3 + 1
}

/// Refuses a table before any of it is allocated.
pub(crate) fn table<T, P: Problem>(
    job: &Job<P>,
    length: u64,
    blank: impl Fn() -> T,
) -> Result<Vec<T>> {
    job.reserve(length.saturating_mul(size_of::<T>() as u64), 0)?;
    let mut table = Vec::new();
    let refused = table.try_reserve_exact(length as usize).is_err();
    ensure!(
        !refused,
        "the system refuses {} MB for a table",
        (length * size_of::<T>() as u64) >> 20
    );
    while table.len() < length as usize {
        job.go_on()?;
        table.resize_with((table.len() + (1 << 20)).min(length as usize), &blank);
    }
    Ok(table)
}

/// The cheapest routes to some goals at `distance`, given each state's code.
pub(crate) fn walk_back<S: StateSpace, P: Problem>(
    survey: &Survey<S, P>,
    goals: Vec<S::State>,
    distance: u64,
    code_of: impl Fn(&S::State) -> u64,
) -> Result<Corridor<S>> {
    let mut corridor: Corridor<S> = goals.iter().map(|goal| (goal.clone(), distance)).collect();
    let mut level = goals;
    for distance in (0..distance).rev() {
        if survey.aim != Aim::AllRoutes {
            level.truncate(1);
        }
        for state in std::mem::take(&mut level) {
            survey.job.go_on()?;
            survey.space.moves(&state, |_, next| {
                if code_of(&next) == code(distance)
                    && corridor.insert(next.clone(), distance).is_none()
                {
                    level.push(next);
                }
            });
        }
    }
    Ok(corridor)
}

struct Codes<'a, S> {
    space: &'a S,
    bits: BitVec<AtomicU64>,
    /// A bit for each page.
    gained: BitVec<AtomicU64>,
}

/// What the states that one page reached first come to.
struct Gain<T> {
    states: u64,
    members: BigUint,
    goals: Vec<T>,
    is_sound: bool,
}

pub(crate) fn search<S: StateSpace, P: Problem>(
    survey: &mut Survey<S, P>,
) -> Result<Option<Corridor<S>>> {
    let (space, start) = (survey.space, survey.space.start());
    let ranks =
        space.ranks().ok_or_else(|| Error::new("these states have no ranks for compact"))?;
    let pages = ranks.div_ceil(PAGE as u64);
    let bits = |length: u64| {
        table(survey.job, length.div_ceil(64), AtomicU64::default).map(BitVec::from_vec)
    };
    let mut codes =
        Codes { space, bits: bits(pages.saturating_mul(2 * PAGE as u64))?, gained: bits(pages)? };
    let (seeks, has_classes) = (survey.aim != Aim::Explore, survey.has_classes());
    let mut gain = Gain { states: 0, members: BigUint::ZERO, goals: Vec::new(), is_sound: true };
    codes.reach(start, 0, seeks, has_classes, &mut gain);
    for distance in 0.. {
        if !gain.is_sound {
            return Err(Error::fault("compact needs a rank for each state, and moves that cost 1"));
        } else if !gain.goals.is_empty() {
            gain.goals.sort_by_key(|goal| space.rank(goal));
            survey.bound = distance;
            return walk_back(survey, gain.goals, distance, |state| codes.of(state)).map(Some);
        } else if gain.states == 0 {
            break;
        }
        let (states, members) =
            (std::mem::take(&mut gain.states), std::mem::take(&mut gain.members));
        survey.tally(distance, states, if has_classes { members } else { states.into() });
        survey.job.add_steps(states);
        let pages: Vec<_> = codes.gained.iter_ones().collect();
        codes.gained.fill(false);
        for batch in pages.chunks(BATCH) {
            for more in
                survey.job.map(batch, |&page| codes.expand(page, distance, seeks, has_classes))?
            {
                gain.states += more.states;
                gain.members += more.members;
                gain.goals.extend(more.goals);
                gain.is_sound &= more.is_sound;
            }
        }
    }
    Ok(None)
}

impl<S: StateSpace> Codes<'_, S> {
    /// The word that holds a state's code, and where.
    fn place(&self, rank: u64) -> Option<(&AtomicU64, u64)> {
        Some((self.bits.as_raw_slice().get(rank as usize / 32)?, rank % 32 * 2))
    }

    fn of(&self, state: &S::State) -> u64 {
        let place = self.space.rank(state).and_then(|rank| self.place(rank));
        place.map_or(0, |(word, shift)| word.load(Relaxed) >> shift & 3)
    }

    fn expand(&self, page: usize, distance: u64, seeks: bool, weighs: bool) -> Gain<S::State> {
        let mut gain =
            Gain { states: 0, members: BigUint::ZERO, goals: Vec::new(), is_sound: true };
        for index in page * PAGE / 32..(page + 1) * PAGE / 32 {
            let differing =
                self.bits.as_raw_slice()[index].load(Relaxed) ^ (code(distance) * LOW_BITS);
            let mut due = !(differing | differing >> 1) & LOW_BITS;
            while due != 0 {
                let state =
                    self.space.unrank(32 * index as u64 + u64::from(due.trailing_zeros() / 2));
                gain.is_sound &= state.is_some();
                state.iter().for_each(|state| {
                    self.space.moves(state, |step, next| {
                        gain.is_sound &= self.space.cost(&step) == 1;
                        self.reach(next, distance + 1, seeks, weighs, &mut gain);
                    });
                });
                due &= due - 1;
            }
        }
        gain
    }

    /// Threads that race for a state write the same code, and only one of them finds it blank.
    fn reach(
        &self,
        state: S::State,
        distance: u64,
        seeks: bool,
        weighs: bool,
        gain: &mut Gain<S::State>,
    ) {
        let rank = self.space.rank(&state).unwrap_or(u64::MAX);
        let Some((word, shift)) = self.place(rank) else { return gain.is_sound = false };
        let is_blank = |word: u64| word >> shift & 3 == 0;
        if is_blank(word.load(Relaxed)) && is_blank(word.fetch_or(code(distance) << shift, Relaxed))
        {
            self.gained.set_aliased(rank as usize / PAGE, true);
            gain.states += 1;
            if weighs {
                gain.members += self.space.members(&state).unwrap_or_default();
            }
            gain.goals.extend(Some(state).filter(|state| seeks && self.space.is_goal(state)));
        }
    }
}
