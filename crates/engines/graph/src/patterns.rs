//! Pattern databases (Culberson and Schaeffer, 1998): the exact distances of a simpler puzzle, as a
//! heuristic for the real one. They are found by a breadth-first search back from the goals.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use alcuin_core::{Job, Problem, Result};

use crate::erased::Workers;

/// The entries that a thread takes at a time,
const PIECE: usize = 1 << 12;
/// and those whose predecessors it looks up together, so that the reads overlap.
const RUN: usize = 1 << 6;

/// For each entry, the fewest moves from it to a goal, or 255 if that is more or there is no way.
///
/// [`Shuffles::pattern_database`](crate::Shuffles::pattern_database) builds one many times as fast.
pub struct PatternDatabase {
    /// Inverted, so that a blank table is one in which nothing has been reached.
    distances: Vec<AtomicU8>,
}

type Predecessors<'a> = &'a (dyn Fn(u32, &mut Vec<u32>) + Sync);

impl PatternDatabase {
    /// Builds one of up to 2³² entries, on the run's threads. `predecessors` gets an entry, and adds to a
    /// list those from which one move leads to it.
    pub fn new<P: Problem>(
        job: &Job<P>,
        entries: u64,
        goals: &[u32],
        predecessors: Predecessors,
    ) -> Result<Self> {
        let database = Self::blank(job, entries)?;
        database.fill(job, goals, predecessors).map(|()| database)
    }

    pub(crate) fn blank(job: &dyn Workers, entries: u64) -> Result<Self> {
        Ok(Self { distances: job.table(entries)? })
    }

    /// Threads that race for an entry may both list it, which only repeats some work.
    fn fill(&self, job: &dyn Workers, goals: &[u32], predecessors: Predecessors) -> Result<()> {
        goals.iter().for_each(|&goal| self.lower(goal as usize, 0));
        let mut level = vec![goals.to_vec()];
        for distance in 1..u8::MAX {
            let pieces = Vec::from_iter(level.iter().flat_map(|entries| entries.chunks(PIECE)));
            level = job.map(pieces.into_iter(), |piece| {
                let (mut new, mut offered, mut known) = (Vec::new(), Vec::new(), Vec::new());
                for run in piece.chunks(RUN) {
                    run.iter().for_each(|&entry| predecessors(entry, &mut offered));
                    known.extend(offered.iter().map(|&entry| self.get(entry as usize)));
                    for (entry, known) in offered.drain(..).zip(known.drain(..)) {
                        if known == u8::MAX && self.get(entry as usize) == u8::MAX {
                            self.lower(entry as usize, distance);
                            new.push(entry);
                        }
                    }
                }
                new.shrink_to_fit();
                new
            })?;
        }
        Ok(())
    }

    /// Threads that do this at once must have one distance.
    #[inline]
    pub(crate) fn lower(&self, entry: usize, distance: u8) {
        let known = &self.distances[entry];
        known.store(known.load(Relaxed).max(!distance), Relaxed);
    }

    /// An entry's distance.
    #[inline]
    pub fn get(&self, entry: usize) -> u8 {
        !self.distances[entry].load(Relaxed)
    }
}
