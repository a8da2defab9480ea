//! A search for four sequences whose periodic autocorrelations add up to 0 at every shift but 0. Padded with
//! zeros, they are complementary without the period too.
//!
//! Each sequence is drawn from a list, and has a hash that is linear in its autocorrelations. So the four hashes
//! must add up to 0. The sums of the first two lists, and of the last two, are made and matched one narrow window
//! at a time (Schroeppel and Shamir, 1981). If one quartet in N will do, lists of about the cube root of N
//! have one in each window (Wagner, 2002).
//!
//! The four power spectra add up to a constant, so a sequence or a pair that exceeds it anywhere is dropped.

use std::f64::consts::TAU;

use alcuin_core::{Job, Result};
use foldhash::HashMap;
use itertools::Itertools;

use crate::pavement::rules::Pavement;

pub(super) type Sequences = [Vec<i8>; 4];

pub(super) const MOST_CELLS: usize = 64;
const FREQUENCIES: usize = 32;
/// The length of the lists and the most windows, in each round.
const ROUNDS: [(usize, usize); 3] = [(1 << 12, 1 << 6), (1 << 16, 1 << 5), (1 << 20, 1 << 11)];
/// A list is made from at most so many sequences for each that it may hold.
const TRIES: usize = 4;
/// For each sequence of a list: it, and its share of a window's table.
const BYTES: u64 = 96;

/// The sequences that may be one of the four.
#[derive(Clone, PartialEq)]
pub(super) struct Form {
    pub(super) length: usize,
    /// Each cell is some places with their signs, which are negated together. The first never is.
    pub(super) cells: Vec<Vec<(usize, i8)>>,
    /// How many times its autocorrelations count.
    pub(super) weight: u32,
}

impl Form {
    /// Any signs.
    pub(super) fn free(length: usize, weight: u32) -> Self {
        Self { length, cells: (0..length).map(|place| vec![(place, 1)]).collect(), weight }
    }

    fn sequence(&self, negated: u64) -> Vec<i8> {
        let mut sequence = vec![0; self.length];
        for (number, cell) in self.cells.iter().enumerate() {
            let sign = if negated >> number & 1 == 1 { -1 } else { 1 };
            cell.iter().for_each(|&(place, own)| sequence[place] = sign * own);
        }
        sequence
    }
}

pub(super) struct Complementary {
    pub(super) forms: [Form; 4],
    pub(super) period: usize,
    /// Those at which spectra are tested. Any will do, and only the first few are used.
    pub(super) frequencies: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Candidate {
    hash: u64,
    negated: u64,
    /// In 255ths of the constant, rounded down.
    spectrum: [u8; FREQUENCIES],
}

/// Sorted by hash, with where each value of the hash's high bits starts.
struct List {
    candidates: Vec<Candidate>,
    starts: Vec<u32>,
}

impl Complementary {
    /// Without a period, for sequences of these lengths and weights.
    pub(super) fn aperiodic(forms: [(usize, u32); 4]) -> Self {
        let longest = forms.iter().map(|form| form.0).max().unwrap_or(0);
        let period = 2 * longest.max(FREQUENCIES - 1);
        let forms = forms.map(|(length, weight)| Form::free(length, weight));
        Self { forms, period, frequencies: (0..FREQUENCIES).collect() }
    }

    /// `None` shows nothing, since the lists may not be whole.
    pub(super) fn find(&self, job: &mut Job<Pavement>) -> Result<Option<Sequences>> {
        let mut random = fastrand::Rng::with_seed(job.seed());
        let by_shift = (0..=self.period / 2).map(|_| random.u64(..)).collect_vec();
        for (length, most_windows) in ROUNDS {
            job.reserve(2 * BYTES * length as u64, BYTES * length as u64)?;
            let mut lists = Vec::new();
            for form in self.forms.iter().dedup() {
                lists.push((form, self.list(form, length, &by_shift, &mut random, job)?));
            }
            let lists = self.forms.each_ref().map(|form| {
                &lists.iter().find(|list| list.0 == form).expect("each form has a list").1
            });
            let shortest = |pair: &[&List]| pair.iter().map(|it| it.candidates.len()).min();
            let windows = lists.chunks(2).filter_map(shortest).max().unwrap_or(0) / 2;
            let windows = windows.next_power_of_two();
            let found = job.first(|walk| {
                for window in 0..windows.min(most_windows) {
                    walk.child(|walk| {
                        let window = [window as u64, windows as u64];
                        if let Some(Some(found)) = walk.work(|_| Ok(self.match_in(lists, window))) {
                            walk.found(|| found);
                        }
                    });
                }
            })?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Walks from one sequence to the next by negating a cell: in a Gray code if that meets them all, and
    /// otherwise at random. `by_shift` is the weight of each shift in the hash.
    fn list(
        &self,
        form: &Form,
        length: usize,
        by_shift: &[u64],
        random: &mut fastrand::Rng,
        job: &Job<Pavement>,
    ) -> Result<List> {
        let (cells, period) = (&form.cells, self.period);
        let coupling = |one: &[(usize, i8)], other: &[(usize, i8)]| {
            let terms =
                one.iter().cartesian_product(other).filter(|(a, b)| a.0 != b.0).map(|(a, b)| {
                    let shift = a.0.abs_diff(b.0).min(period - a.0.abs_diff(b.0));
                    by_shift[shift]
                        .wrapping_mul((i64::from(a.1 * b.1) * i64::from(form.weight)) as u64)
                });
            terms.fold(0, u64::wrapping_add)
        };
        let couplings = cells.iter().map(|a| cells.iter().map(|b| coupling(a, b)).collect_vec());
        let couplings = couplings.collect_vec();
        let power: usize = self.forms.iter().map(|it| it.length * it.weight as usize).sum();
        // A little is taken off, so that no rounding can drop a sequence.
        let scale = (254.99 * f64::from(form.weight) / power as f64).sqrt();
        let transform = |cell: &Vec<(usize, i8)>| {
            let mut parts = [[0.0; FREQUENCIES]; 2];
            for (at, frequency) in self.frequencies.iter().take(FREQUENCIES).enumerate() {
                for &(place, sign) in cell {
                    let (sin, cos) =
                        libm::sincos(TAU * (frequency * place % period) as f64 / period as f64);
                    parts[0][at] += scale * f64::from(sign) * cos;
                    parts[1][at] += scale * f64::from(sign) * sin;
                }
            }
            parts
        };
        let transforms = cells.iter().map(transform).collect_vec();

        let (mut sum, mut negated) = ([[0.0; FREQUENCIES]; 2], 0_u64);
        transforms.iter().for_each(|transform| add(&mut sum, transform, 1.0));
        let mut hash = couplings.iter().flatten().copied().fold(0, u64::wrapping_add);
        let all = 1_usize.checked_shl(cells.len().saturating_sub(1) as u32).unwrap_or(usize::MAX);
        let (is_whole, mut candidates) = (all <= TRIES * length, Vec::new());
        for step in 0..all.min(TRIES * length) {
            if step > 0 {
                let cell = if is_whole {
                    1 + step.trailing_zeros() as usize
                } else {
                    random.usize(1..cells.len())
                };
                negated ^= 1 << cell;
                let differing = if negated >> cell & 1 == 1 { !negated } else { negated };
                let mut change = couplings[cell][cell].wrapping_neg();
                for (other, &coupling) in couplings[cell].iter().enumerate() {
                    let sign = (differing >> other & 1).wrapping_neg();
                    change = change.wrapping_add((coupling ^ sign).wrapping_sub(sign));
                }
                hash = hash.wrapping_add(change.wrapping_mul(4));
                add(&mut sum, &transforms[cell], if negated >> cell & 1 == 1 { -2.0 } else { 2.0 });
            }
            let powers: [f64; FREQUENCIES] =
                std::array::from_fn(|at| sum[0][at] * sum[0][at] + sum[1][at] * sum[1][at]);
            if powers.iter().all(|&power| power < 255.0) {
                candidates.push(Candidate { hash, negated, spectrum: powers.map(|it| it as u8) });
            }
            if step % (1 << 14) == 0 {
                job.go_on()?;
            }
            if !is_whole && candidates.len() == length {
                break;
            }
        }
        Ok(List::new(candidates))
    }

    /// A quartet whose first two hashes add up to a number in one of so many windows.
    fn match_in(&self, lists: [&List; 4], [window, windows]: [u64; 2]) -> Option<Sequences> {
        let last = u64::MAX / windows;
        let first = window.wrapping_mul(last.wrapping_add(1));
        let (mut sums, mut found) = (HashMap::default(), None);
        lists[0].pairs(lists[1], first, last, |sum, pair| {
            sums.insert(sum.wrapping_neg(), pair.map(|one| one.negated));
        });
        lists[2].pairs(lists[3], first.wrapping_add(last).wrapping_neg(), last, |sum, [c, d]| {
            if let (None, Some(&[a, b])) = (&found, sums.get(&sum)) {
                let negated = [a, b, c.negated, d.negated];
                let sequences = std::array::from_fn(|at| self.forms[at].sequence(negated[at]));
                found = self.is_complementary(&sequences).then_some(sequences);
            }
        });
        found
    }

    fn is_complementary(&self, sequences: &Sequences) -> bool {
        let correlation = |(sequence, form): (&Vec<i8>, &Form), shift: usize| {
            let later = |at: usize| sequence.get((at + shift) % self.period).unwrap_or(&0);
            let products =
                sequence.iter().enumerate().map(|(at, sign)| i64::from(sign * later(at)));
            i64::from(form.weight) * products.sum::<i64>()
        };
        (1..self.period).all(|shift| {
            sequences.iter().zip(&self.forms).map(|one| correlation(one, shift)).sum::<i64>() == 0
        })
    }
}

fn add(sum: &mut [[f64; FREQUENCIES]; 2], term: &[[f64; FREQUENCIES]; 2], factor: f64) {
    let terms = sum.as_flattened_mut().iter_mut().zip(term.as_flattened());
    terms.for_each(|(sum, term)| *sum += factor * term);
}

impl List {
    /// Of sequences with the same autocorrelations, one is enough.
    fn new(mut candidates: Vec<Candidate>) -> Self {
        candidates.sort_unstable_by_key(|one| (one.hash, one.negated));
        candidates.dedup_by_key(|one| one.hash);
        let mut list =
            Self { starts: vec![0; 2 * candidates.len().next_power_of_two()], candidates };
        let mut next = 0;
        for bucket in 0..list.starts.len() {
            next += list.candidates[next..]
                .iter()
                .take_while(|it| list.bucket(it.hash) < bucket)
                .count();
            list.starts[bucket] = next as u32;
        }
        list
    }

    fn bucket(&self, hash: u64) -> usize {
        (hash >> (u64::BITS - self.starts.len().ilog2())) as usize
    }

    /// Gives `each` the pairs whose spectra fit, and whose hashes add up to from `first` to `first + last`.
    fn pairs(
        &self,
        other: &Self,
        first: u64,
        last: u64,
        mut each: impl FnMut(u64, [&Candidate; 2]),
    ) {
        for one in &self.candidates {
            let least = first.wrapping_sub(one.hash);
            let mut start = other.starts[other.bucket(least)] as usize;
            start += other.candidates[start..].iter().take_while(|it| it.hash < least).count();
            let (before, after) = other.candidates.split_at(start);
            for partner in after.iter().chain(before) {
                if partner.hash.wrapping_sub(least) > last {
                    break;
                }
                let powers = one.spectrum.iter().zip(&partner.spectrum);
                if powers.fold(true, |fits, (a, b)| fits & (*a <= !b)) {
                    each(one.hash.wrapping_add(partner.hash), [one, partner]);
                }
            }
        }
    }
}
