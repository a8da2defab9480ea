//! The method `Compact` for shuffles, with its codes worked on a word at a time.
//!
//! Call five of the pieces *light*. A state is then a layout, the set of places that hold light
//! pieces, the order of the heavy pieces, and the order of the light ones. The first two pick a
//! *block*, the third a row of it, and the last one of 120 bits of the row.
//!
//! A move takes each block to one block, in which it permutes the rows, and permutes the bits of every
//! row alike. Often the bits stay as they are. Moves can be undone, so each block gathers from the
//! blocks that its own moves lead to, and no two threads write to one place.

use std::io::{self, Read, Write};

use alcuin_bits::{Reordering, Vectors};
use alcuin_core::{Result, Simd};
use itertools::{Itertools, izip};

use super::orders::{Reorderings, factorial, rank};
use super::table::{Arrangement, MoveTable};
use crate::compact::{code, walk_back};
use crate::erased::Workers;
use crate::search::{Aim, Outcome, Search};

pub(super) const LIGHT: usize = 5;
/// A thread takes about so many rows at a time,
const PIECE_ROWS: usize = 1 << 10;
/// and the codes are written after a batch of about so many.
const BATCH_ROWS: usize = 1 << 16;
/// Threads wait for one another after each batch, so they take larger ones: a level has at most so many.
const BATCHES: usize = 8;

/// The low and the high bit of the codes of 120 states.
type Row = [u128; 2];

/// Gets the new states of a block, with the number of its first row.
type NewStates<'a> = &'a (dyn Fn(usize, &[u128]) + Sync);

/// What a permutation does to the blocks that have one set of light places.
#[derive(Clone, Copy)]
struct Link {
    /// The number of the reordering that brings the other block's bits home.
    bits: u32,
    /// The number of the one that takes a row to the other block's.
    rows: u32,
    /// The number of the other block's set.
    mask: u32,
}

pub(super) struct Blocks<'a> {
    space: &'a MoveTable,
    /// The sets of places for the light pieces, rising.
    pub(super) masks: Vec<u32>,
    rows_per_block: usize,
    /// The bits of a row that stand for states.
    used: u128,
    rows: Vec<Row>,
    /// For each row of a batch, the states that it gains.
    fresh: Vec<u128>,
    /// By block: the last distance at which it gained states, plus 1; and the states that it lacks.
    gained: Vec<u32>,
    lacking: Vec<u64>,
    /// By permutation, and then by set.
    links: Vec<Link>,
    row_moves: Reorderings<Vec<u32>>,
    bit_moves: Reorderings<Reordering>,
    vectors: Vectors,
}

pub(super) fn search(space: &MoveTable, search: &mut Search) -> Outcome<Arrangement> {
    let vectors = search.job.vectors();
    let mut blocks = Blocks::new(space, search.job, vectors, search.job.threads())?;
    let mut distance = 0;
    if let Some(saved) = search.restore(&mut |file| blocks.read(file))? {
        distance = saved;
        blocks.gained.fill(distance as u32 + 1);
    } else {
        blocks.mark(space.start);
    }
    // The size of a level that has not been noted yet.
    let mut unnoted = search.states.is_none().then_some(1);
    loop {
        if let Some(states) = unnoted {
            if search.aim != Aim::Explore
                && let Some(goal) = space.goal
                && blocks.code_of(goal) != 0
            {
                return walk_back(space, search, vec![goal], distance, &|&one| blocks.code_of(one));
            } else if states == 0 {
                return Ok(None);
            }
            search.table_level(states, states.into(), &|file| blocks.write(file))?;
        }
        unnoted = Some(blocks.advance(search.job, distance, &|_, _| {})?);
        distance += 1;
    }
}

impl<'a> Blocks<'a> {
    pub(super) fn new(
        space: &'a MoveTable,
        job: &dyn Workers,
        vectors: Vectors,
        threads: usize,
    ) -> Result<Self> {
        let (pieces, light) = (space.pieces, space.pieces.min(LIGHT));
        let masks =
            (0..1_u32 << pieces).filter(|mask| mask.count_ones() as usize == light).collect_vec();
        let (count, rows_per_block) = (space.moves.len() * masks.len(), factorial(pieces - light));
        let rows = blank_rows(job, count as u64 * rows_per_block as u64)?;
        let batch = if threads == 1 { 0 } else { rows.len() / BATCHES };
        let batch = batch.max(BATCH_ROWS).div_ceil(rows_per_block).min(count);
        let mut blocks = Self {
            space,
            rows_per_block,
            used: (1 << factorial(light)) - 1,
            rows,
            fresh: job.table((batch * rows_per_block) as u64)?,
            gained: vec![0; count],
            lacking: vec![(rows_per_block * factorial(light)) as u64; count],
            links: Vec::new(),
            row_moves: Reorderings::new(pieces - light, |ranks| ranks),
            bit_moves: Reorderings::new(light, Reordering::new),
            vectors,
            masks,
        };
        let mut parts = [Vec::new(), Vec::new()];
        for sources in space.sources() {
            for &mask in &blocks.masks {
                job.go_on()?;
                parts.iter_mut().for_each(Vec::clear);
                let mut moved = 0;
                for (place, &source) in sources.iter().enumerate() {
                    moved |= (mask >> source & 1) << place;
                    parts[(mask >> source & 1) as usize].push(source);
                }
                blocks.links.push(Link {
                    bits: blocks.bit_moves.number(&parts[1]),
                    rows: blocks.row_moves.number(&parts[0]),
                    mask: blocks.masks.partition_point(|&other| other < moved) as u32,
                });
            }
        }
        Ok(blocks)
    }

    pub(super) fn rows(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn row_length(&self) -> usize {
        self.used.count_ones() as usize
    }

    /// Puts a state at distance 0, and returns its row and bit.
    pub(super) fn mark(&mut self, start: Arrangement) -> (usize, usize) {
        let (row, bit) = self.place(start);
        self.rows[row][0] = 1 << bit;
        self.gained[row / self.rows_per_block] = 1;
        self.lacking[row / self.rows_per_block] -= 1;
        (row, bit)
    }

    fn write(&self, file: &mut dyn Write) -> io::Result<()> {
        self.rows.as_flattened().iter().try_for_each(|plane| file.write_all(&plane.to_le_bytes()))
    }

    fn read(&mut self, file: &mut dyn Read) -> io::Result<()> {
        let mut bytes = [0; 16];
        for (rows, lacking) in self.rows.chunks_mut(self.rows_per_block).zip(&mut self.lacking) {
            for row in rows {
                for plane in &mut *row {
                    file.read_exact(&mut bytes)?;
                    *plane = u128::from_le_bytes(bytes) & self.used;
                }
                *lacking -= u64::from((row[0] | row[1]).count_ones());
            }
        }
        Ok(())
    }

    fn block(&self, layout: u32, mask: u32) -> usize {
        layout as usize * self.masks.len() + self.masks.partition_point(|&other| other < mask)
    }

    /// A state's row and bit.
    fn place(&self, state: Arrangement) -> (usize, usize) {
        let pieces = (0..self.space.pieces).map(|place| state.piece(place));
        let is_light = |piece: &u8| usize::from(*piece) < LIGHT;
        let mask = pieces.clone().positions(|piece| is_light(&piece)).map(|place| 1 << place).sum();
        let (light, heavy): (Vec<_>, Vec<_>) = pieces.partition(is_light);
        (self.block(state.layout, mask) * self.rows_per_block + rank(&heavy), rank(&light))
    }

    fn code_of(&self, state: Arrangement) -> u64 {
        let (row, bit) = self.place(state);
        let [low, high] = self.rows[row].map(|plane| (plane >> bit) as u64 & 1);
        high << 1 | low
    }

    /// Marks the states one move beyond those at `distance`, and returns their number.
    pub(super) fn advance(
        &mut self,
        job: &dyn Workers,
        distance: u64,
        each: NewStates,
    ) -> Result<u64> {
        let (size, mut total) = (self.rows_per_block, 0);
        let mut fresh = std::mem::take(&mut self.fresh);
        let (piece, batch) = (PIECE_ROWS.div_ceil(size), fresh.len() / size);
        let planes = [1, 2].map(|bit| if code(distance + 1) & bit == 0 { 0 } else { u128::MAX });
        for first in (0..self.gained.len()).step_by(batch) {
            let blocks = first..(first + batch).min(self.gained.len());
            let pieces = fresh[..blocks.len() * size].chunks_mut(piece * size);
            let gains = job.map(blocks.clone().step_by(piece).zip(pieces), |(first, fresh)| {
                let mut gains = Vec::with_capacity(piece);
                self.vectors.run(
                    #[inline(always)]
                    |vectors| {
                        for (block, fresh) in (first..).zip(fresh.chunks_mut(size)) {
                            let gain = self.gather(vectors, block, distance, fresh);
                            if gain > 0 {
                                each(block * size, fresh);
                            }
                            gains.push(gain);
                        }
                    },
                );
                gains
            })?;
            let rows = self.rows[blocks.start * size..blocks.end * size].chunks_mut(piece * size);
            let pieces = izip!(rows, fresh.chunks(piece * size), &gains);
            let changed = pieces.filter(|piece| piece.2.iter().any(|&gain| gain > 0)).collect_vec();
            job.map(changed.into_iter(), |(rows, fresh, gains)| {
                for (rows, fresh, _) in izip!(rows.chunks_mut(size), fresh.chunks(size), gains)
                    .filter(|block| *block.2 > 0)
                {
                    for (row, fresh) in rows.iter_mut().zip(fresh) {
                        *row = [0, 1].map(|plane| row[plane] | fresh & planes[plane]);
                    }
                }
            })?;
            for (block, gain) in
                blocks.zip(gains.into_iter().flatten()).filter(|&(_, gain)| gain > 0)
            {
                self.gained[block] = distance as u32 + 2;
                self.lacking[block] -= gain;
                total += gain;
            }
        }
        self.fresh = fresh;
        Ok(total)
    }

    /// Finds a block's unreached states that have a neighbour at `distance`, and returns their number.
    /// If there are none, `fresh` may be left as it was.
    #[inline(always)]
    fn gather(&self, vectors: Vectors, block: usize, distance: u64, fresh: &mut [u128]) -> u64 {
        let size = fresh.len();
        let (sets, set) = (self.masks.len(), block % self.masks.len());
        let links = self.space.moves[block / sets].iter().map(|shuffle| {
            let link = self.links[shuffle.permutation as usize * sets + set];
            (link, shuffle.layout as usize * sets + link.mask as usize)
        });
        let live = links.filter(|&(_, other)| u64::from(self.gained[other]) > distance);
        if self.lacking[block] == 0 || live.clone().next().is_none() {
            return 0;
        }
        let flips = [1, 2].map(|bit| if code(distance) & bit == 0 { u128::MAX } else { 0 });
        let own = &self.rows[block * size..][..size];
        fresh.fill(0);
        for (link, other) in live {
            let rows = &self.rows[other * size..][..size];
            let theirs = self.row_moves.tables[link.rows as usize].iter().map(|&row| {
                let [low, high] = rows[row as usize];
                (low ^ flips[0]) & (high ^ flips[1])
            });
            if link.bits == 0 {
                fresh.iter_mut().zip(theirs).for_each(|(fresh, theirs)| *fresh |= theirs);
                continue;
            }
            let reordering = &self.bit_moves.tables[link.bits as usize];
            // With vectors, a branch costs more than the work that it saves.
            let is_cheap = vectors.simd() != Simd::Scalar;
            for (fresh, theirs, [low, high]) in izip!(&mut *fresh, theirs, own) {
                if is_cheap || theirs != 0 && *fresh | low | high != self.used {
                    *fresh |= reordering.apply(vectors, theirs);
                }
            }
        }
        let unreached = |(fresh, [low, high]): (&mut u128, &Row)| {
            *fresh &= !(low | high);
            u64::from(fresh.count_ones())
        };
        fresh.iter_mut().zip(own).map(unreached).sum()
    }
}

/// The system gives its pages when they are first written, which the threads share.
fn blank_rows(job: &dyn Workers, length: u64) -> Result<Vec<Row>> {
    drop(job.room_for::<Row>(length)?);
    let mut rows = vec![[0; 2]; length as usize];
    job.map(rows.chunks_mut(BATCH_ROWS), |rows| rows.fill([0; 2]))?;
    Ok(rows)
}
