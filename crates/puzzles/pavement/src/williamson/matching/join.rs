//! Matches shorts in fours whose autocorrelations sum to zero.
//!
//! By Williamson's product theorem (1944), an odd number of the four sequences have −1 at each index but 0.
//! So the parities of the first two shorts fix those of the last two, and the join falls into many
//! small ones that share no pair.

use alcuin_bits::Vectors;
use alcuin_core::{Job, Problem, Result};
use foldhash::HashSet;
use itertools::Itertools;

use super::compression::{Compression, lowest};
use super::spectrum::{Powers, Spectra, fitting};
use crate::williamson::halves::{Half, Multiplier, images};

/// The shorts whose spectra are low enough.
pub(super) struct Join {
    length: usize,
    /// By weight, which is the number of bits set, and then by parities.
    bins: Vec<Vec<Bin>>,
}

#[derive(Clone, Default)]
struct Bin {
    shorts: Vec<Half>,
    powers: Vec<Powers>,
    /// Linear in the autocorrelations. A collision would only waste a lift.
    hashes: Vec<u64>,
}

impl Join {
    pub(super) fn new<P: Problem>(
        compression: &Compression,
        spectra: &Spectra,
        job: &Job<P>,
    ) -> Result<Self> {
        let (length, mut shorts) = (compression.length, vec![0]);
        for &group in &compression.groups {
            let parts = (0..=group.count_ones()).map(|count| lowest(count, group));
            shorts = parts.cartesian_product(shorts).map(|(part, short)| part | short).collect();
        }
        let mut random = fastrand::Rng::with_seed(1);
        let factors = compression.groups[1..].iter().map(|_| random.u64(..)).collect_vec();
        let mut bins = vec![vec![Bin::default(); compression.parity_count()]; length / 2 + 1];
        let (mut entries, seen) = (Vec::new(), Spectra::multiples_of(compression.factor));
        for (index, short) in shorts.into_iter().enumerate() {
            if index % 0x4000 == 0 {
                job.go_on()?;
            }
            let Some(powers) = spectra.powers(short, &seen) else { continue };
            entries.clear();
            entries.extend(compression.entries(short));
            let period = entries.len();
            entries.extend_from_within(..);
            let hash = factors.iter().enumerate().fold(0_u64, |hash, (index, factor)| {
                let products =
                    entries[..period].iter().zip(&entries[index + 1..]).map(|(a, b)| a * b);
                hash.wrapping_add(factor.wrapping_mul(products.sum::<i64>().cast_unsigned()))
            });
            let bin = &mut bins[short.count_ones() as usize][compression.parities(short)];
            bin.shorts.push(short);
            bin.powers.push(powers);
            bin.hashes.push(hash);
        }
        Ok(Self { length, bins })
    }

    /// The rising weights that four sequences can have: their sums have squares that add up to 4n.
    pub(super) fn weights(&self) -> impl Iterator<Item = [usize; 4]> {
        let square = |weight: usize| self.length.abs_diff(4 * weight).pow(2);
        let weights =
            (0..=self.length / 2).filter(move |&weight| square(weight) <= 4 * self.length);
        let fours =
            weights.combinations_with_replacement(4).filter_map(|four| four.try_into().ok());
        fours.filter(move |four: &[usize; 4]| {
            four.map(square).iter().sum::<usize>() == 4 * self.length
        })
    }

    /// The fours of these weights in which the first two differ by these parities. Of each class of
    /// fours, only one is given for all weights and parities together.
    pub(super) fn fours(
        &self,
        compression: &Compression,
        units: &[Multiplier],
        vectors: Vectors,
        weights: [usize; 4],
        parities: usize,
    ) -> Vec<[Half; 4]> {
        let (mut firsts, mut fours) = (Vec::new(), Vec::new());
        vectors.run(
            #[inline(always)]
            |_| {
                self.pairs([weights[0], weights[1]], parities, |hash, pair| {
                    firsts.push((hash, pair))
                });
                firsts.sort_unstable();
                let hashes: HashSet<_> =
                    firsts.iter().map(|first| first.0.wrapping_neg()).collect();
                let others = parities ^ (compression.parity_count() - 1);
                self.pairs(
                    [weights[2], weights[3]],
                    others,
                    #[inline(always)]
                    |hash, [c, d]| {
                        if hashes.contains(&hash) {
                            let start =
                                firsts.partition_point(|first| first.0 < hash.wrapping_neg());
                            let mates = firsts[start..]
                                .iter()
                                .take_while(|first| first.0 == hash.wrapping_neg());
                            fours.extend(mates.map(|&(_, [a, b])| [a, b, c, d]));
                        }
                    },
                );
            },
        );
        let rank = |four: [Half; 4]| (compression.parities(four[0] ^ four[1]), four);
        let keeps_weights =
            |four: &[Half; 4]| four.map(|half| half.count_ones() as usize) == weights;
        fours.retain(|&four| {
            let mut rivals = images(four, units).filter(keeps_weights);
            rivals.all(|rival| rank(rival.map(|half| compression.of(half))) >= (parities, four))
        });
        fours.sort_unstable();
        fours
    }

    #[inline(always)]
    fn pairs(&self, weights: [usize; 2], parities: usize, mut each: impl FnMut(u64, [Half; 2])) {
        let mut places = Vec::new();
        for (own, bin) in self.bins[weights[0]].iter().enumerate() {
            let other = &self.bins[weights[1]][own ^ parities];
            places.resize(other.shorts.len(), 0);
            for ((&short, powers), hash) in bin.shorts.iter().zip(&bin.powers).zip(&bin.hashes) {
                for &place in fitting(powers, &other.powers, &mut places) {
                    let place = place as usize;
                    each(hash.wrapping_add(other.hashes[place]), [short, other.shorts[place]]);
                }
            }
        }
    }
}
