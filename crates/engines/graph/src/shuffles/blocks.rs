//! The method `Compact` for shuffles, with its codes worked on a word at a time.
//!
//! Call five of the pieces *light*. A state is then a layout, the set of places that hold light
//! pieces, the order of the heavy pieces, and the order of the light ones. The first two pick a
//! *block*, the third a row of it, and the last one of 120 bits of the row.
//!
//! A move takes each block to one block, in which it permutes the rows, and permutes the bits of every
//! row alike. Often the bits stay as they are. Moves can be undone, so each block gathers from the
//! blocks that its own moves lead to, and no two threads write to one place.

use alcuin_bits::{Reordering, Vectors};
use alcuin_core::{Result, Simd};
use itertools::{Itertools, izip};

use super::orders::{Reorderings, factorial, rank};
use super::table::{Arrangement, MoveTable};
use crate::compact::{code, table, walk_back};
use crate::erased::AnyJob;
use crate::search::{Aim, Outcome, Search};

const LIGHT: usize = 5;
/// A thread takes about so many rows at a time,
const PIECE_ROWS: usize = 1 << 10;
/// and the codes are written after a batch of about so many.
const BATCH_ROWS: usize = 1 << 16;

/// The low and the high bit of the codes of 120 states.
type Row = [u128; 2];

/// What a move does to one block.
#[derive(Clone, Copy, Default)]
struct Link {
    /// The number of the reordering that brings the other block's bits home.
    bits: u32,
    /// The number of the one that takes a row to the other block's.
    rows: u32,
    block: usize,
}

struct Blocks {
    pieces: usize,
    /// The sets of places for the light pieces, rising.
    masks: Vec<u32>,
    rows_per_block: usize,
    /// The bits of a row that stand for states.
    used: u128,
    rows: Vec<Row>,
    /// By block: the last distance at which it gained states, plus 1; and the states that it lacks.
    gained: Vec<u32>,
    lacking: Vec<u64>,
    /// Each block's links, sorted by `bits`, and where they start.
    links: Vec<Link>,
    starts: Vec<usize>,
    row_moves: Reorderings<Vec<u32>>,
    bit_moves: Reorderings<Reordering>,
    vectors: Vectors,
}

pub(super) fn search(space: &MoveTable, search: &mut Search) -> Outcome<Arrangement> {
    let mut blocks = Blocks::new(space, search.job)?;
    let (row, bit) = blocks.place(space.start);
    blocks.rows[row][0] = 1 << bit;
    blocks.gained[row / blocks.rows_per_block] = 1;
    blocks.lacking[row / blocks.rows_per_block] -= 1;
    let (mut distance, mut states) = (0, 1);
    while states > 0 {
        if search.aim != Aim::Explore
            && let Some(goal) = space.goal
            && blocks.code_of(goal) != 0
        {
            return walk_back(space, search, vec![goal], distance, &|&one| blocks.code_of(one));
        }
        search.tally(distance, states, states.into());
        search.job.add_steps(states);
        states = blocks.advance(search.job, distance)?;
        distance += 1;
    }
    Ok(None)
}

impl Blocks {
    fn new(space: &MoveTable, job: &mut dyn AnyJob) -> Result<Self> {
        let vectors = job.vectors();
        let (pieces, light) = (space.pieces, space.pieces.min(LIGHT));
        let masks =
            (0..1_u32 << pieces).filter(|mask| mask.count_ones() as usize == light).collect_vec();
        let (count, rows_per_block) = (space.moves.len() * masks.len(), factorial(pieces - light));
        let rows = table(job, count as u64 * rows_per_block as u64)?;
        let mut blocks = Self {
            pieces,
            rows_per_block,
            used: (1 << factorial(light)) - 1,
            rows,
            gained: vec![0; count],
            lacking: vec![(rows_per_block * factorial(light)) as u64; count],
            links: Vec::new(),
            starts: vec![0],
            row_moves: Reorderings::new(pieces - light, |ranks| ranks),
            bit_moves: Reorderings::new(light, Reordering::new),
            vectors,
            masks,
        };
        let mut sources = [Vec::new(), Vec::new()];
        for (shuffles, mask) in space.moves.iter().cartesian_product(blocks.masks.clone()) {
            for &shuffle in shuffles {
                job.go_on()?;
                sources.iter_mut().for_each(Vec::clear);
                let mut moved = 0;
                for (place, &source) in space.sources(shuffle).iter().enumerate() {
                    moved |= (mask >> source & 1) << place;
                    sources[(mask >> source & 1) as usize].push(source);
                }
                let link = Link {
                    bits: blocks.bit_moves.number(&sources[1]),
                    rows: blocks.row_moves.number(&sources[0]),
                    block: blocks.block(shuffle.layout, moved),
                };
                blocks.links.push(link);
            }
            blocks.links[blocks.starts[blocks.starts.len() - 1]..]
                .sort_unstable_by_key(|link| link.bits);
            blocks.starts.push(blocks.links.len());
        }
        Ok(blocks)
    }

    fn block(&self, layout: u32, mask: u32) -> usize {
        layout as usize * self.masks.len() + self.masks.partition_point(|&other| other < mask)
    }

    /// A state's row and bit.
    fn place(&self, state: Arrangement) -> (usize, usize) {
        let pieces = (0..self.pieces).map(|place| state.piece(place));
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
    fn advance(&mut self, job: &dyn AnyJob, distance: u64) -> Result<u64> {
        let (size, mut total) = (self.rows_per_block, 0);
        let (piece, batch) = (PIECE_ROWS.div_ceil(size), BATCH_ROWS.div_ceil(size));
        let planes = [1, 2].map(|bit| if code(distance + 1) & bit == 0 { 0 } else { u128::MAX });
        let mut fresh = vec![0; batch.min(self.gained.len()) * size];
        for first in (0..self.gained.len()).step_by(batch) {
            let blocks = first..(first + batch).min(self.gained.len());
            let pieces = fresh[..blocks.len() * size].chunks_mut(piece * size);
            let gains = job.map(blocks.clone().step_by(piece).zip(pieces), |(first, fresh)| {
                let gather = |(block, fresh)| {
                    self.vectors.run(
                        #[inline(always)]
                        |vectors| self.gather(vectors, block, distance, fresh),
                    )
                };
                (first..).zip(fresh.chunks_mut(size)).map(gather).collect_vec()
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
        Ok(total)
    }

    /// Finds a block's unreached states that have a neighbour at `distance`, and returns their number.
    /// If there are none, `fresh` may be left as it was.
    #[inline(always)]
    fn gather(&self, vectors: Vectors, block: usize, distance: u64, fresh: &mut [u128]) -> u64 {
        let size = fresh.len();
        let links = &self.links[self.starts[block]..self.starts[block + 1]];
        let is_live = |link: &&Link| u64::from(self.gained[link.block]) > distance;
        if self.lacking[block] == 0 || !links.iter().any(|link| is_live(&link)) {
            return 0;
        }
        let flips = [1, 2].map(|bit| if code(distance) & bit == 0 { u128::MAX } else { 0 });
        let own = &self.rows[block * size..][..size];
        fresh.fill(0);
        for link in links.iter().filter(is_live) {
            let rows = &self.rows[link.block * size..][..size];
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
