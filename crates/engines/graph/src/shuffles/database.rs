//! A pattern database, from the levels of the search of [blocks](super::blocks).
//!
//! Each state's distance is first noted beside its row. The rows then go to their entries in the order of
//! what their heavy pieces add, which keeps the writes close together.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use alcuin_bits::{Vectors, ones};
use alcuin_core::Result;
use itertools::Itertools;

use super::blocks::{Blocks, LIGHT};
use super::orders::factorial;
use super::table::{Arrangement, MoveTable};
use crate::erased::Workers;
use crate::patterns::PatternDatabase;

const ROW: usize = 120;

/// How a state gets its entry: each place has a digit, and each piece a weight.
pub(super) struct Entries<'a> {
    pub(super) count: u64,
    /// By layout, and then by place.
    pub(super) digits: &'a [u32],
    pub(super) weights: &'a [u32],
}

pub(super) fn build(
    space: &MoveTable,
    goal: Arrangement,
    entries: &Entries,
    (job, vectors, threads): (&dyn Workers, Vectors, usize),
) -> Result<PatternDatabase> {
    let mut blocks = Blocks::new(space, job, vectors, threads)?;
    let distances = distances(&mut blocks, goal, job)?;
    let (light, heavy) = entries.weights.split_at(space.pieces.min(LIGHT));
    let orders =
        |weights: &[u32]| weights.iter().copied().permutations(weights.len()).collect_vec();
    // For each light place, the weight of its piece in each state of a row.
    let (mut columns, length) = ([[0; ROW]; LIGHT], factorial(light.len()));
    for (bit, weights) in orders(light).into_iter().enumerate() {
        columns.iter_mut().zip(weights).for_each(|(column, weight)| column[bit] = weight);
    }

    let (heavy, mut rows) = (orders(heavy), job.room_for(blocks.rows() as u64)?);
    for layout in 0..space.moves.len() {
        job.go_on_at(layout)?;
        let digits = &entries.digits[layout * space.pieces..][..space.pieces];
        for (&mask, weights) in blocks.masks.iter().cartesian_product(&heavy) {
            let rest = ones((!mask).into()).zip(weights).map(|(at, weight)| digits[at] * weight);
            rows.push((rest.sum::<u32>(), rows.len(), digits, mask));
        }
    }
    drop(blocks);
    rows.sort_unstable_by_key(|row| (row.0, row.1));
    let database = PatternDatabase::blank(job, entries.count)?;
    vectors.run(
        #[inline(always)]
        |_| {
            for (step, &(rest, row, digits, mask)) in rows.iter().enumerate() {
                job.go_on_at(step)?;
                let mut sums = [rest; ROW];
                for (column, place) in columns.iter().zip(ones(mask.into())) {
                    sums.iter_mut().zip(column).for_each(|(sum, by)| *sum += digits[place] * by);
                }
                for (&entry, distance) in sums.iter().zip(&distances[row * length..][..length]) {
                    database.lower(entry as usize, !distance.load(Relaxed));
                }
            }
            Result::<_>::Ok(())
        },
    )?;
    Ok(database)
}

/// Inverted, row by row.
fn distances(blocks: &mut Blocks, goal: Arrangement, job: &dyn Workers) -> Result<Vec<AtomicU8>> {
    let length = blocks.row_length();
    let distances: Vec<AtomicU8> = job.table(blocks.rows() as u64 * length as u64)?;
    let (row, bit) = blocks.mark(goal);
    distances[row * length + bit].store(!0, Relaxed);
    for distance in 1..u8::MAX {
        let note = |first: usize, rows: &[u128]| {
            for (row, &states) in (first..).zip(rows) {
                let noted = &distances[row * length..];
                ones(states as u64).for_each(|bit| noted[bit].store(!distance, Relaxed));
                ones((states >> 64) as u64)
                    .for_each(|bit| noted[64 + bit].store(!distance, Relaxed));
            }
        };
        if blocks.advance(job, u64::from(distance) - 1, &note)? == 0 {
            break;
        }
    }
    Ok(distances)
}
