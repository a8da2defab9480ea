//! The strategy `match`, which finds one quartet of each class.
//!
//! 1. The sequences are [compressed](compression) by the least prime of their length. A hash join
//!    [matches](join) the compressions in fours, one of each class.
//! 2. Of each four, the two with the fewest [lifts] are lifted to full length, and paired if their
//!    [spectra](spectrum) allow.
//! 3. The other two then follow from [linear equations](partners).
//!
//! A prime length compresses to the sum alone, and so needs no search of its own. The strategy
//! `pairs` treats every length so.

mod compression;
mod join;
mod lifts;
mod partners;
mod spectrum;
#[cfg(test)]
mod tests;

use alcuin_bits::Vectors;
use alcuin_core::{Expansion, Job, Problem, Result, Walk};

use self::compression::Compression;
use self::join::Join;
use self::lifts::Lifts;
use self::partners::Partners;
use self::spectrum::{Powers, Spectra, fitting};
use super::halves::{Half, Multiplier, images, orbit, quartet};
use super::rules::{Quartet, Williamson};

/// So many lifts of one sequence meet as many of another at a leaf, in some milliseconds.
const BLOCK: u64 = 4096;

struct Search {
    length: usize,
    vectors: Vectors,
    block: u64,
    units: Vec<Multiplier>,
    compression: Compression,
    spectra: Spectra,
    join: Join,
}

pub(super) fn compressed(williamson: &Williamson, job: &mut Job<Williamson>) -> Result<()> {
    answer(&Search::new(Compression::by_least_prime(williamson.length), job)?, job)
}

pub(super) fn uncompressed(
    &Williamson { length }: &Williamson,
    job: &mut Job<Williamson>,
) -> Result<()> {
    answer(&Search::new(Compression::new(length, length), job)?, job)
}

fn answer(search: &Search, job: &mut Job<Williamson>) -> Result<()> {
    let (length, expansion) = (search.length, Expansion::of(job));
    job.search(|walk| {
        search.run(walk, &|walk, halves| {
            let members = orbit(halves, &search.units);
            let list = |walk: &mut Walk<Quartet>| {
                for (&halves, negated) in itertools::iproduct!(&members, 0..16) {
                    walk.child(|walk| walk.found(|| quartet(halves, negated, length)));
                }
            };
            expansion.report(walk, || quartet(members[0], 0, length), list);
        });
    })
}

/// A quartet for another problem's use, if there is one.
pub(crate) fn first<P: Problem>(length: usize, job: &mut Job<P>) -> Result<Option<Quartet>> {
    let search = Search::new(Compression::by_least_prime(length), job)?;
    job.first(|walk| search.run(walk, &|walk, halves| walk.found(|| quartet(halves, 0, length))))
}

impl Search {
    fn new<P: Problem>(compression: Compression, job: &mut Job<P>) -> Result<Self> {
        let (length, spectra) = (compression.length, Spectra::new(compression.length));
        let (vectors, join) = (Vectors::of(job), Join::new(&compression, &spectra, job)?);
        let units = Multiplier::all(length);
        Ok(Self { length, vectors, block: BLOCK, units, compression, spectra, join })
    }

    fn run<S>(&self, walk: &mut Walk<S>, each: &impl Fn(&mut Walk<S>, [Half; 4])) {
        for weights in self.join.weights() {
            walk.child(|walk| {
                for parities in self.compression.least_parities(&self.units) {
                    walk.child(|walk| {
                        for shorts in self.join.fours(
                            &self.compression,
                            &self.units,
                            self.vectors,
                            weights,
                            parities,
                        ) {
                            walk.child(|walk| self.lift(walk, shorts, each));
                        }
                    });
                }
            });
        }
    }

    /// Of the quartets in a class that compress to `shorts`, the least is the one that is found.
    fn lift<S>(
        &self,
        walk: &mut Walk<S>,
        mut shorts: [Half; 4],
        each: &impl Fn(&mut Walk<S>, [Half; 4]),
    ) {
        let lifts = |short| Lifts::of(short, &self.compression);
        shorts.sort_by_cached_key(|&short| lifts(short).count());
        let keeps_shorts =
            |halves: &[Half; 4]| halves.map(|half| self.compression.of(half)) == shorts;
        let units = self.units[1..].iter();
        let units: Vec<_> =
            units.filter(|unit| keeps_shorts(&shorts.map(|short| unit.image(short)))).collect();
        let seconds = lifts(shorts[1]).blocks(self.block);
        for block in lifts(shorts[0]).blocks(self.block) {
            walk.child(|walk| {
                let mut firsts = block.halves();
                firsts.retain(|&half| units.iter().all(|unit| unit.image(half) >= half));
                let firsts = self.spectra.sift(firsts, self.vectors);
                if firsts.0.is_empty() {
                    return;
                }
                for block in &seconds {
                    walk.child(|walk| {
                        let seconds = self.spectra.sift(block.halves(), self.vectors);
                        for halves in self.complete(&firsts, &seconds, shorts) {
                            if images(halves, &self.units).filter(keeps_shorts).min()
                                == Some(halves)
                            {
                                walk.child(|walk| each(walk, halves));
                            }
                        }
                    });
                }
            });
        }
    }

    /// The quartets that start with one of `firsts` and one of `seconds`, and compress to `shorts`.
    fn complete(
        &self,
        firsts: &(Vec<Half>, Vec<Powers>),
        seconds: &(Vec<Half>, Vec<Powers>),
        shorts: [Half; 4],
    ) -> Vec<[Half; 4]> {
        let mut partners = Partners::new(self.length, &self.compression, [shorts[2], shorts[3]]);
        let mut places = vec![0; seconds.0.len()];
        self.vectors.run(
            #[inline(always)]
            |vectors| {
                for (&first, powers) in firsts.0.iter().zip(&firsts.1) {
                    for &place in fitting(powers, &seconds.1, &mut places) {
                        partners.offer(first, seconds.0[place as usize], vectors);
                    }
                }
            },
        );
        partners.finish(self.vectors)
    }
}
