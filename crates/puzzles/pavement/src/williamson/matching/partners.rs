//! Given two sequences of a quartet, solves for the other two.
//!
//! Take the halves A, B, C and D as vectors of bits. Williamson's product theorem gives Y = C + D: it
//! is the complement of A + B. In the autocorrelations of C and D, the products of two entries cancel
//! where Y differs, and double where it does not. Whether an odd number of the doubled ones are −1 is
//! linear in C. So modulo 8, the shift s = 2h asks of U = A + C that
//!
//! U(h) + Σ U(i) (Y(i − s) + Y(i + s)) = B(s) + A(h) + B(h) + (n − 1) / 2.
//!
//! Over a group of the compression these equations add up to what is known already, so one of them
//! gives way to the parity of C in that group. Few solutions are left, and each is tried in full.
//! Several pairs are eliminated side by side, one in each lane of a vector.

use std::ops::RangeInclusive;

use alcuin_bits::Vectors;

use super::compression::Compression;
use crate::williamson::halves::Half;

const LANES: usize = 32;
type Lanes = [Half; LANES];

pub(super) struct Partners<'a> {
    length: usize,
    compression: &'a Compression,
    /// What C and D must compress to.
    shorts: [Half; 2],
    /// The groups in which those bound the bits of Y, with the bounds.
    bounds: Vec<(Half, RangeInclusive<u32>)>,
    /// The pairs that wait, and their number.
    pairs: [Lanes; 2],
    waiting: usize,
    /// A bit for each unknown, and in bit 0 the right side.
    equations: Vec<Lanes>,
    quartets: Vec<[Half; 4]>,
}

impl<'a> Partners<'a> {
    pub(super) fn new(length: usize, compression: &'a Compression, shorts: [Half; 2]) -> Self {
        let (pairs, equations) = ([[0; LANES]; 2], vec![[0; LANES]; length / 2]);
        let bounds = compression.groups.iter().filter_map(|&group| {
            let ([c, d], size) =
                (shorts.map(|short| (short & group).count_ones()), group.count_ones());
            let (least, most) = (c.abs_diff(d), (c + d).min(2 * size - c - d));
            (least > 1 || most + 1 < size).then_some((group, least..=most))
        });
        Self {
            length,
            compression,
            shorts,
            bounds: bounds.collect(),
            pairs,
            waiting: 0,
            equations,
            quartets: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, a: Half, b: Half, vectors: Vectors) {
        (self.pairs[0][self.waiting], self.pairs[1][self.waiting]) = (a, b);
        let mut is_possible = true;
        for (group, bounds) in &self.bounds {
            let count = (!(a ^ b) & group).count_ones();
            is_possible &= (*bounds.start() <= count) & (count <= *bounds.end());
        }
        self.waiting += usize::from(is_possible);
        if self.waiting == LANES {
            self.solve(vectors);
        }
    }

    /// Every quartet that starts with a pair that was offered.
    pub(super) fn finish(mut self, vectors: Vectors) -> Vec<[Half; 4]> {
        self.solve(vectors);
        self.quartets
    }

    #[inline(never)]
    fn solve(&mut self, vectors: Vectors) {
        vectors.run(
            #[inline(always)]
            |_| {
                self.state();
                let soluble = self.eliminate() & ((1 << self.waiting) - 1);
                for lane in alcuin_bits::ones(soluble) {
                    self.try_solutions(lane);
                }
            },
        );
        self.waiting = 0;
    }

    #[inline(always)]
    fn all_bits(&self) -> Half {
        Half::MAX >> (31 - self.length / 2) & !1
    }

    #[inline(always)]
    fn state(&mut self) {
        let ([a, b], last, all) = (self.pairs, self.length / 2, self.all_bits());
        // Adds the neighbours of each entry. Past the last bit, the sequence turns back.
        let spread = |bits: Half| (bits << 1 ^ bits >> 1 ^ bits & 1 << last) & all;
        let (mut before, mut sums) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            sums[lane] = spread(a[lane] ^ b[lane] ^ all);
        }
        for (shift, equation) in (1..).zip(&mut self.equations) {
            let h = if shift % 2 == 0 { shift / 2 } else { (self.length - shift) / 2 };
            for lane in 0..LANES {
                let right = (b[lane] >> shift ^ (a[lane] ^ b[lane]) >> h ^ last as Half) & 1;
                equation[lane] = sums[lane] ^ 1 << h | right;
                (before[lane], sums[lane]) = (sums[lane], spread(sums[lane]) ^ before[lane]);
            }
        }
        for &group in &self.compression.groups[1..] {
            // All of A's lifts have the same parities.
            let right = ((a[0] ^ self.shorts[0]) & group).count_ones() & 1;
            self.equations[group.ilog2() as usize - 1] = [group | right; LANES];
        }
    }

    /// Clears each equation's lowest unknown from the later ones. Returns the lanes with no 0 = 1.
    #[inline(always)]
    fn eliminate(&mut self) -> u64 {
        let (mut rest, mut absurd) = (&mut self.equations[..], [0; LANES]);
        while let Some((&mut equation, later)) = rest.split_first_mut() {
            let mut pivots = [0; LANES];
            for lane in 0..LANES {
                pivots[lane] = pivot(equation[lane]);
                absurd[lane] |= Half::from(equation[lane] == 1);
            }
            for other in later.iter_mut() {
                for lane in 0..LANES {
                    let has_pivot = Half::from(other[lane] & pivots[lane] != 0);
                    other[lane] ^= equation[lane] & has_pivot.wrapping_neg();
                }
            }
            rest = later;
        }
        let mut soluble = 0;
        for (lane, absurd) in absurd.into_iter().enumerate() {
            soluble |= u64::from(absurd == 0) << lane;
        }
        soluble
    }

    #[inline(always)]
    fn try_solutions(&mut self, lane: usize) {
        let (a, b) = (self.pairs[0][lane], self.pairs[1][lane]);
        let (y, mut free) = (a ^ b ^ self.all_bits(), self.all_bits());
        for equation in &self.equations {
            free &= !pivot(equation[lane]);
        }
        // Adding Y swaps C and D. If it keeps the parities, then half of the solutions will do.
        if self.compression.parities(y) == 0 {
            free &= !pivot(free & y);
        }
        let mut chosen: Half = 0;
        loop {
            let mut u = chosen | 1;
            for equation in self.equations.iter().rev() {
                let is_odd = (equation[lane] & u).count_ones() & 1;
                u |= pivot(equation[lane]) & is_odd.wrapping_neg();
            }
            let c = a ^ u & !1;
            for [c, d] in [[c, c ^ y], [c ^ y, c]].into_iter().take(if y == 0 { 1 } else { 2 }) {
                if self.compression.is_lift(c, self.shorts[0])
                    && self.compression.is_lift(d, self.shorts[1])
                    && is_quartet([a, b, c, d], self.length)
                {
                    self.quartets.push([a, b, c, d]);
                }
            }
            chosen = chosen.wrapping_sub(free) & free;
            if chosen == 0 {
                return;
            }
        }
    }
}

/// The lowest unknown, or 0.
#[inline(always)]
fn pivot(equation: Half) -> Half {
    equation & !1 & (equation & !1).wrapping_neg()
}

#[inline(always)]
fn is_quartet(halves: [Half; 4], length: usize) -> bool {
    let mut wholes = [0; 4];
    for (whole, half) in wholes.iter_mut().zip(halves) {
        *whole = u64::from(half) | u64::from(half).reverse_bits() >> (63 - length);
    }
    (1..=length / 2).all(|shift| {
        let turned =
            |whole: u64| (whole >> shift | whole << (length - shift)) & ((1 << length) - 1);
        let differing = wholes.iter().map(|&whole| (whole ^ turned(whole)).count_ones());
        differing.sum::<u32>() as usize == 2 * length
    })
}
