//! The method `Compact`: two bits a state, which hold 0 until it is reached, and then its distance
//! modulo 3 (Cooperman and Finkelstein, 1992).
//!
//! Moves can be undone, so a state's neighbours are one nearer, as near, or one farther, and the
//! codes tell those apart. That is enough to walk back from the goals. A level's code is shared with
//! the level three before it; expanding those states again finds nothing new.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use alcuin_bits::ones;
use alcuin_core::{BigUint, Error, Result, ensure};

use crate::erased::AnyJob;
use crate::search::{Aim, Distances, Outcome, Search, reserve_distances};
use crate::space::StateSpace;

/// The states of a page, which is looked at only if it gained one in the last level.
const PAGE: usize = 1 << 10;
/// The pages that are handed to the threads at a time.
const BATCH: usize = 1 << 12;
const CODES_PER_WORD: usize = 32;
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

pub(crate) fn code(distance: u64) -> u64 {
    distance % 3 + 1
}

/// Refuses a table before any of it is allocated.
pub(crate) fn table<T: Default>(job: &dyn AnyJob, length: u64) -> Result<Vec<T>> {
    let bytes = length.saturating_mul(size_of::<T>() as u64);
    job.reserve(bytes)?;
    let (mut table, length) = (Vec::new(), usize::try_from(length).unwrap_or(usize::MAX));
    let is_granted = table.try_reserve_exact(length).is_ok();
    ensure!(is_granted, "the system refuses {} MB for a table", bytes >> 20);
    while table.len() < length {
        job.go_on()?;
        table.resize_with((table.len() + (1 << 20)).min(length), T::default);
    }
    Ok(table)
}

/// The cheapest routes to some goals at `distance`, given each state's code.
pub(crate) fn walk_back<S: StateSpace>(
    space: &S,
    search: &Search,
    goals: Vec<S::State>,
    distance: u64,
    code_of: &dyn Fn(&S::State) -> u64,
) -> Outcome<S::State> {
    let mut distances: Distances<_> = goals.iter().map(|goal| (goal.clone(), distance)).collect();
    let mut level = goals;
    for distance in (0..distance).rev() {
        if search.aim != Aim::AllRoutes {
            level.truncate(1);
        }
        let mut nearer = Vec::new();
        for state in std::mem::take(&mut level) {
            search.job.go_on()?;
            space.moves(&state, |_, next| {
                if code_of(&next) == code(distance) {
                    nearer.push(next);
                }
            });
            reserve_distances(search.job, &distances, nearer.len())?;
            for state in nearer.drain(..) {
                if distances.insert(state.clone(), distance).is_none() {
                    level.push(state);
                }
            }
        }
    }
    Ok(Some(distances))
}

pub(crate) fn search<S: StateSpace>(space: &S, search: &mut Search) -> Outcome<S::State> {
    let Some(ranks) = space.ranks() else {
        return Err(Error::new("these states have no ranks for compact"));
    };
    let codes = &Codes::new(search.job, ranks)?;
    let (seeks, has_classes) = (search.aim != Aim::Explore, search.has_classes);
    let reach = |state: S::State, distance, new: &mut NewStates| {
        let Some(rank) = space.rank(&state).filter(|&rank| rank < ranks) else {
            return new.is_unsound = true;
        };
        if codes.claim(rank, distance) {
            new.states += 1;
            if has_classes {
                new.members += space.members(&state).unwrap_or_default();
            }
            if seeks && space.is_goal(&state) {
                new.goals.push(rank);
            }
        }
    };
    let expand = |rank, distance: u64, new: &mut NewStates| match space.unrank(rank) {
        Some(state) => space.moves(&state, |step, next| {
            new.is_unsound |= space.cost(&step) != 1;
            reach(next, distance + 1, new);
        }),
        None => new.is_unsound = true,
    };
    let mut start = NewStates::default();
    reach(space.start(), 0, &mut start);
    let Some((goals, distance)) = codes.spread(search, start, &expand)? else { return Ok(None) };
    let goals = goals.into_iter().filter_map(|rank| space.unrank(rank)).collect();
    let code_of = |state: &S::State| space.rank(state).map_or(0, |rank| codes.get(rank));
    walk_back(space, search, goals, distance, &code_of)
}

struct Codes {
    words: Vec<AtomicU64>,
    /// A bit for each page that has gained a state.
    gained: Vec<AtomicU64>,
}

/// What some states that were reached for the first time come to.
#[derive(Default)]
struct NewStates {
    states: u64,
    members: BigUint,
    /// Their ranks.
    goals: Vec<u64>,
    is_unsound: bool,
}

/// Reaches the successors of the state that has a rank and a distance.
type Expand<'a> = &'a (dyn Fn(u64, u64, &mut NewStates) + Sync);

impl Codes {
    fn new(job: &dyn AnyJob, ranks: u64) -> Result<Self> {
        let pages = ranks.div_ceil(PAGE as u64);
        let words = table(job, pages * (PAGE / CODES_PER_WORD) as u64)?;
        Ok(Self { words, gained: table(job, pages.div_ceil(64))? })
    }

    fn get(&self, rank: u64) -> u64 {
        let word = self.words.get(rank as usize / CODES_PER_WORD);
        word.map_or(0, |word| word.load(Relaxed) >> shift(rank) & 3)
    }

    /// Gives a state its code, and says whether it had none. Threads that race for a state write the
    /// same code, and only one of them finds it blank.
    #[inline]
    fn claim(&self, rank: u64, distance: u64) -> bool {
        let (word, page) = (&self.words[rank as usize / CODES_PER_WORD], rank as usize / PAGE);
        let is_blank = |word: u64| word >> shift(rank) & 3 == 0;
        let is_new = is_blank(word.load(Relaxed))
            && is_blank(word.fetch_or(code(distance) << shift(rank), Relaxed));
        if is_new {
            self.gained[page / 64].fetch_or(1 << (page % 64), Relaxed);
        }
        is_new
    }

    /// Goes outwards level by level. Returns the ranks of the nearest goals, and their distance.
    fn spread(
        &self,
        search: &mut Search,
        mut level: NewStates,
        expand: Expand,
    ) -> Result<Option<(Vec<u64>, u64)>> {
        for distance in 0.. {
            let NewStates { states, members, mut goals, is_unsound } = std::mem::take(&mut level);
            if is_unsound {
                let needs = "compact needs a rank for each state, and moves that cost 1";
                return Err(Error::fault(needs));
            } else if !goals.is_empty() {
                goals.sort_unstable();
                search.bound = distance;
                return Ok(Some((goals, distance)));
            } else if states == 0 {
                break;
            }
            search.tally(
                distance,
                states,
                if search.has_classes { members } else { states.into() },
            );
            search.job.add_steps(states);
            let gained = Vec::from_iter(self.gained.iter().map(|word| word.swap(0, Relaxed)));
            let pages_of = |(at, &word): (usize, &u64)| ones(word).map(move |bit| 64 * at + bit);
            let mut pages = gained.iter().enumerate().flat_map(pages_of).peekable();
            while pages.peek().is_some() {
                let batch = Vec::from_iter(pages.by_ref().take(BATCH));
                let expand_page = |page| self.expand_page(page, distance, expand);
                for new in search.job.map(batch.into_iter(), expand_page)? {
                    level.states += new.states;
                    level.members += new.members;
                    level.goals.extend(new.goals);
                    level.is_unsound |= new.is_unsound;
                }
            }
        }
        Ok(None)
    }

    fn expand_page(&self, page: usize, distance: u64, expand: Expand) -> NewStates {
        let mut new = NewStates::default();
        for index in page * PAGE / CODES_PER_WORD..(page + 1) * PAGE / CODES_PER_WORD {
            let differing = self.words[index].load(Relaxed) ^ (code(distance) * LOW_BITS);
            for bit in ones(!(differing | differing >> 1) & LOW_BITS) {
                expand((CODES_PER_WORD * index + bit / 2) as u64, distance, &mut new);
            }
        }
        new
    }
}

/// Where a state's code lies in its word.
#[inline]
fn shift(rank: u64) -> u64 {
    rank % CODES_PER_WORD as u64 * 2
}
