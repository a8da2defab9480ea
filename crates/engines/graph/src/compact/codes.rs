//! The table of two-bit codes, which threads fill together, and its levels.

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use alcuin_bits::ones;
use alcuin_core::{BigUint, Error, Result};

use crate::erased::Workers;
use crate::search::Search;
use crate::space::StateSpace;

/// A word holds the low bits of so many codes, and above them the high bits.
pub(super) const WORD: u64 = 32;
/// The words of a page, which is looked at only if it gained a state in the last level. No row of one to
/// four words lies across two pages.
pub(super) const PAGE: usize = 24;
/// The pages that a thread takes at a time, and those that are handed to the threads at a time.
const PIECE: usize = 8;
const BATCH: usize = PIECE << 12;

pub(super) fn ranks(space: &impl StateSpace) -> Result<u64> {
    space.ranks().ok_or_else(|| Error::new("these states have no ranks for compact"))
}

pub(crate) fn code(distance: u64) -> u64 {
    distance % 3 + 1
}

/// The word in which these states have the code of a distance.
#[inline]
fn spread_code(states: u32, distance: u64) -> u64 {
    u64::from(states) * [1, 1 << WORD, 1 << WORD | 1][code(distance) as usize - 1]
}

#[inline]
fn reached(word: u64) -> u32 {
    (word | word >> WORD) as u32
}

pub(super) struct Codes {
    words: Vec<AtomicU64>,
    /// A bit for each page that has gained a state.
    gained: Vec<AtomicU64>,
}

/// What some states that were reached for the first time come to.
#[derive(Default)]
pub(super) struct NewStates {
    pub(super) states: u64,
    pub(super) members: BigUint,
    /// Their ranks.
    pub(super) goals: Vec<u64>,
    pub(super) is_unsound: bool,
}

/// Reaches the successors of a page's states at a distance.
type Expand<'a> = &'a (dyn Fn(usize, u64, &mut NewStates) + Sync);

impl Codes {
    pub(super) fn new(job: &dyn Workers, ranks: u64) -> Result<Self> {
        let pages = ranks.div_ceil(PAGE as u64 * WORD);
        Ok(Self { words: job.table(pages * PAGE as u64)?, gained: job.table(pages.div_ceil(64))? })
    }

    pub(super) fn get(&self, rank: u64) -> u64 {
        let word = self.words.get((rank / WORD) as usize).map_or(0, |word| word.load(Relaxed));
        let word = word >> (rank % WORD);
        word & 1 | word >> (WORD - 1) & 2
    }

    /// The states of a word that have the code of a distance.
    #[inline]
    pub(super) fn at(&self, word: usize, distance: u64) -> u32 {
        !reached(self.words[word].load(Relaxed) ^ spread_code(u32::MAX, distance))
    }

    pub(super) fn ranks_at(&self, page: usize, distance: u64) -> impl Iterator<Item = u64> {
        (page * PAGE..(page + 1) * PAGE).flat_map(move |word| {
            ones(self.at(word, distance).into()).map(move |bit| word as u64 * WORD + bit as u64)
        })
    }

    /// Gives a code to those of a word's states that have none, and returns them. Threads that race for a
    /// state write the same code, and only one of them finds it blank.
    #[inline]
    pub(super) fn claim(&self, word: usize, states: u32, distance: u64) -> u32 {
        let blank = states & !reached(self.words[word].load(Relaxed));
        if blank == 0 {
            return 0;
        }
        let (gained, bit) = (&self.gained[word / PAGE / 64], 1 << (word / PAGE % 64));
        if gained.load(Relaxed) & bit == 0 {
            gained.fetch_or(bit, Relaxed);
        }
        blank & !reached(self.words[word].fetch_or(spread_code(blank, distance), Relaxed))
    }

    #[inline]
    pub(super) fn claim_one(&self, rank: u64, distance: u64) -> bool {
        self.claim((rank / WORD) as usize, 1 << (rank % WORD), distance) != 0
    }

    fn write(&self, file: &mut dyn Write) -> io::Result<()> {
        let mut words = self.words.iter().chain(&self.gained);
        words.try_for_each(|word| file.write_all(&word.load(Relaxed).to_le_bytes()))
    }

    fn read(&self, file: &mut dyn Read) -> io::Result<()> {
        let mut bytes = [0; 8];
        for word in self.words.iter().chain(&self.gained) {
            file.read_exact(&mut bytes)?;
            word.store(u64::from_le_bytes(bytes), Relaxed);
        }
        Ok(())
    }

    /// Goes outwards level by level, from the start or from a saved table. Returns the ranks of the
    /// nearest goals, and their distance.
    pub(super) fn spread(
        &self,
        search: &mut Search,
        start: &dyn Fn(&mut NewStates),
        expand: Expand,
    ) -> Result<Option<(Vec<u64>, u64)>> {
        let (mut level, mut distance) = (NewStates::default(), 0);
        match search.restore(&mut |file| self.read(file))? {
            Some(saved) => {
                (level, distance) = (self.advance(search.job, saved, expand)?, saved + 1)
            }
            None => start(&mut level),
        }
        loop {
            let NewStates { states, members, mut goals, is_unsound } = level;
            if is_unsound {
                let needs = "compact needs a rank for each state, and moves that cost 1";
                return Err(Error::fault(needs));
            } else if !goals.is_empty() {
                goals.sort_unstable();
                search.bound = distance;
                return Ok(Some((goals, distance)));
            } else if states == 0 {
                return Ok(None);
            }
            let members = if search.has_classes { members } else { states.into() };
            search.table_level(states, members, &|file| self.write(file))?;
            level = self.advance(search.job, distance, expand)?;
            distance += 1;
        }
    }

    /// Marks the states one move beyond those at `distance`.
    fn advance(&self, job: &dyn Workers, distance: u64, expand: Expand) -> Result<NewStates> {
        let gained = Vec::from_iter(self.gained.iter().map(|word| word.swap(0, Relaxed)));
        let pages_of = |(at, &word): (usize, &u64)| ones(word).map(move |bit| 64 * at + bit);
        let pages = gained.iter().enumerate().flat_map(pages_of);
        let mut pages = pages.take_while(|&page| page < self.words.len() / PAGE).peekable();
        let mut level = NewStates::default();
        while pages.peek().is_some() {
            let batch = Vec::from_iter(pages.by_ref().take(BATCH));
            let expand_piece = |piece: &[usize]| {
                let mut new = NewStates::default();
                piece.iter().for_each(|&page| expand(page, distance, &mut new));
                new
            };
            for new in job.map(batch.chunks(PIECE), expand_piece)? {
                level.states += new.states;
                level.members += new.members;
                level.goals.extend(new.goals);
                level.is_unsound |= new.is_unsound;
            }
        }
        Ok(level)
    }
}
