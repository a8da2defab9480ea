//! The strategy `profiles`: meets every tile of one direction with every tile of the other.
//!
//! With as many lines each way, a pair of sets and its transpose make as many squares, so only one
//! of each such pair of tiles is met, and counted twice.

use std::collections::BTreeMap;
use std::ops::Range;

use alcuin_bits::{Vectors, ones};
use alcuin_core::{Fact, Job, Result, Tally, Walk};
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use super::rules::{Spacing, SquareSpectrum};
use super::tiles::{Group, Tiling, profile};
use crate::block::squares_in_block;
use crate::profiles::Profiles;

/// Neighbours often make as many squares, and an increment must wait for the last one to the same
/// counter. So each bin has this many counters, which take turns.
const COUNTERS: usize = 8;
/// Finding a spacing for every bin can take seconds, which a run that has met a limit does not have.
const WITNESSES_WHEN_STOPPED: usize = 20;

#[derive(Default, Serialize, Deserialize)]
struct Histogram(BTreeMap<u16, Bin>);

#[derive(Serialize, Deserialize)]
struct Bin {
    pairs: u128,
    /// The first pair of tiles that has one of them.
    tiles: [u64; 2],
}

impl Histogram {
    fn add(&mut self, squares: u16, Bin { pairs, tiles }: Bin) {
        let bin = self.0.entry(squares).or_insert(Bin { pairs: 0, tiles });
        *bin = Bin { pairs: bin.pairs + pairs, tiles: bin.tiles.min(tiles) };
    }
}

impl Tally for Histogram {
    fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(squares, bin)| self.add(squares, bin));
    }
}

struct TileSearch {
    vectors: Vectors,
    tilings: [Tiling; 2],
    span: usize,
    most_squares: usize,
}

pub(super) fn count(spectrum: &SquareSpectrum, job: &mut Job<SquareSpectrum>) -> Result<()> {
    let &SquareSpectrum { across, down, span } = spectrum;
    let tiles = TileSearch {
        vectors: Vectors::of(job),
        tilings: [across, down].map(|lines| Tiling::new(lines, span)),
        span: span as usize,
        most_squares: squares_in_block((across - 1).into(), (down - 1).into()) as usize,
    };
    job.tally(
        |walk| tiles.search(walk),
        |histogram, job| {
            let bins = histogram.0.iter().map(|(squares, bin)| (squares, bin.pairs));
            job.fact("histogram", Fact::map(bins));
            job.fact("distinct", histogram.0.len());
            let ending =
                if histogram.0.len() > WITNESSES_WHEN_STOPPED { job.go_on() } else { Ok(()) };
            let most = if ending.is_ok() { usize::MAX } else { WITNESSES_WHEN_STOPPED };
            tiles.witnesses(&histogram, most).try_for_each(|spacing| job.witness(spacing))?;
            ending
        },
    )
}

impl TileSearch {
    fn search(&self, walk: &mut Walk<Spacing, Histogram>) {
        let [across, down] = self.tilings;
        let mut counters = vec![[0; COUNTERS]; self.most_squares + 1];
        halve(walk, 0..across.tiles(), &mut |walk, first| {
            let groups = across.tile(first);
            let seconds = if across == down { first } else { 0 }..down.tiles();
            halve(walk, seconds, &mut |walk, second| {
                let transposes = if across == down && first != second { 2 } else { 1 };
                walk.tally(|histogram| {
                    let mut total = 0;
                    for (one, other) in iproduct!(&groups, &down.tile(second)) {
                        let weight = transposes * one.weight * other.weight;
                        for (squares, pairs) in self.count(one, other, &mut counters) {
                            histogram.add(
                                squares,
                                Bin { pairs: pairs * weight, tiles: [first, second] },
                            );
                            total += pairs * weight;
                        }
                    }
                    total
                });
            });
        });
    }

    /// The pairs of two groups' sets, by their squares. It leaves the counters at 0 again.
    fn count<'a>(
        &self,
        one: &Group,
        other: &Group,
        counters: &'a mut [[u32; COUNTERS]],
    ) -> impl Iterator<Item = (u16, u128)> + use<'a> {
        self.meet(
            one,
            other,
            #[inline(always)]
            |_, squares| {
                let (rounds, rest) = squares.as_chunks::<COUNTERS>();
                let mut add = |round: &[u16]| {
                    for (turn, &squares) in round.iter().enumerate() {
                        counters[usize::from(squares)][turn] += 1;
                    }
                };
                rounds.iter().for_each(|round| add(round));
                add(rest);
            },
        );
        let sums = counters.iter_mut().map(|bin| std::mem::take(bin).iter().sum::<u32>().into());
        (0..=u16::MAX).zip(sums).filter(|&(_, pairs)| pairs > 0)
    }

    /// Shows `visit` each set of one group, with the squares that it makes with each of the other.
    #[inline(always)]
    fn meet(&self, one: &Group, other: &Group, mut visit: impl FnMut(u64, &[u16])) {
        self.vectors.run(
            #[inline(always)]
            |_| {
                let mut profiles =
                    Profiles::new(self.span, other.sets.iter().map(|&set| profile(set)));
                for &set in &one.sets {
                    visit(set, profiles.squares_with(&profile(set)));
                }
            },
        );
    }

    /// The first spacing in each of so many bins, found by meeting its first pair of tiles again.
    fn witnesses(&self, histogram: &Histogram, most: usize) -> impl Iterator<Item = Spacing> {
        let mut found = BTreeMap::new();
        let by_tiles = histogram.0.iter().take(most).map(|(&squares, bin)| (bin.tiles, squares));
        for (tiles, mut wanted) in by_tiles.into_group_map() {
            let [across, down] = [0, 1].map(|way| self.tilings[way].tile(tiles[way]));
            for (one, other) in iproduct!(&across, &down) {
                self.meet(
                    one,
                    other,
                    #[inline(always)]
                    |set, made| {
                        wanted.retain(|&squares| {
                            // `contains` is vectorised, and nearly always says no.
                            let is_here = made.contains(&squares);
                            if is_here {
                                let mut pairs = made.iter().zip(&other.sets);
                                let first = pairs.find(|(made, _)| **made == squares);
                                found.extend(first.map(|(_, &other)| (squares, [set, other])));
                            }
                            !is_here
                        });
                    },
                );
            }
        }
        found.into_iter().map(|(squares, sets)| {
            let [across, down] = sets.map(|set| ones(set).map(|offset| offset as u32).collect());
            Spacing { squares: squares.into(), across, down }
        })
    }
}

/// Makes each number a leaf of a binary tree, since there can be too many for one node's children.
fn halve<S, T>(
    walk: &mut Walk<S, T>,
    numbers: Range<u64>,
    leaf: &mut dyn FnMut(&mut Walk<S, T>, u64),
) {
    match numbers.end.saturating_sub(numbers.start) {
        0 => {}
        1 => leaf(walk, numbers.start),
        length => {
            let middle = numbers.start + length / 2;
            walk.child(|walk| halve(walk, numbers.start..middle, leaf));
            walk.child(|walk| halve(walk, middle..numbers.end, leaf));
        }
    }
}
