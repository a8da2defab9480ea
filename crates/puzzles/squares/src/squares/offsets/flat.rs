//! The real offsets that satisfy some equations "this box is a square", in exact arithmetic.
//!
//! Lines are numbered with the horizontal ones first, each direction in order from offset 0. The
//! solutions are a linear space, held as a basis. Each basis vector belongs to one of the gaps
//! between neighbouring lines that are still free: it makes that gap positive and the other free
//! ones zero. So **the offsets that are in order are among the sums with positive weights**, and a
//! quantity that no basis vector makes positive is not positive for any of them.

use num_integer::Integer;

pub(crate) const MOST_LINES: usize = 32;
/// Entries up to this keep an elimination within 32 bits.
const LARGEST_ENTRY: i32 = 16_000;
const REALISATION_TRIES: u32 = 20_000;

type Offsets<T> = [T; MOST_LINES];

/// Two horizontal lines and two vertical ones, by their numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) top: usize,
    pub(super) bottom: usize,
    pub(super) left: usize,
    pub(super) right: usize,
}

impl Frame {
    /// Its height less its width.
    #[inline(always)]
    fn excess<T: Copy + Into<i64>>(self, offsets: &Offsets<T>) -> i64 {
        let at = |line: usize| offsets[line % MOST_LINES].into();
        let height = at(self.bottom).wrapping_sub(at(self.top));
        height.wrapping_sub(at(self.right)).wrapping_add(at(self.left))
    }
}

#[derive(Clone)]
pub(super) struct Flat {
    rows: usize,
    lines: usize,
    basis: Vec<Offsets<i32>>,
    /// A scrambled member, modulo 2⁶⁴. A frame that is no square here is not always one.
    sample: Offsets<i64>,
}

/// The numbers grew too large to go on.
pub(super) struct Overflow;

impl Flat {
    /// All offsets of so many horizontal and vertical lines.
    pub(super) fn whole(rows: usize, columns: usize) -> Self {
        let lines = rows + columns;
        let gap = |line: usize| {
            let end = if line < rows { rows } else { lines };
            std::array::from_fn(|other| i32::from((line..end).contains(&other)))
        };
        let basis = (1..lines).filter(|&line| line != rows).map(gap).collect();
        let mut flat = Self { rows, lines, basis, sample: [0; MOST_LINES] };
        let mut random = fastrand::Rng::with_seed(0);
        flat.sample = flat.sum(|| random.i64(..));
        flat
    }

    fn sum(&self, mut weight: impl FnMut() -> i64) -> Offsets<i64> {
        self.basis.iter().fold([0; MOST_LINES], |sum: Offsets<i64>, vector| {
            let weight = weight();
            std::array::from_fn(|line| {
                sum[line].wrapping_add(weight.wrapping_mul(vector[line].into()))
            })
        })
    }

    #[inline(always)]
    pub(super) fn is_always_square(&self, frame: Frame) -> bool {
        frame.excess(&self.sample) == 0 && self.basis.iter().all(|vector| frame.excess(vector) == 0)
    }

    /// Whether the frame is too tall for some basis vector, and too wide for another.
    #[inline(always)]
    pub(super) fn may_be_square(&self, frame: Frame) -> bool {
        let excesses = self.basis.iter().map(|vector| frame.excess(vector));
        let (least, most) = excesses.fold((0, 0), |(least, most), e| (e.min(least), e.max(most)));
        least < 0 && most > 0
    }

    /// The part in which a frame that [may be square](Self::may_be_square) is so, unless that part
    /// is seen to hold no offsets that are in order.
    #[inline(always)]
    pub(super) fn meet(&self, frame: Frame) -> Result<Option<Self>, Overflow> {
        let mut excesses = [0; MOST_LINES];
        for (excess, vector) in excesses.iter_mut().zip(&self.basis) {
            *excess = frame.excess(vector) as i32;
        }
        let spent = pivot(&excesses[..self.basis.len()]);
        let (scale, sign) = (excesses[spent].abs(), excesses[spent].signum());
        let removed = self.basis[spent].map(|entry| sign * entry);

        let mut basis = Vec::with_capacity(self.basis.len() - 1);
        for (index, (&vector, excess)) in self.basis.iter().zip(excesses).enumerate() {
            if excess == 0 {
                basis.push(vector);
            } else if index != spent {
                let mut vector: Offsets<i32> =
                    std::array::from_fn(|line| scale * vector[line] - excess * removed[line]);
                if scale > 1 {
                    let common = vector.iter().fold(0, |common: i32, entry| common.gcd(entry));
                    vector = vector.map(|entry| entry / common);
                }
                if vector.iter().fold(0, |most, entry| entry.abs().max(most)) > LARGEST_ENTRY {
                    return Err(Overflow);
                }
                basis.push(vector);
            }
        }
        if !self.leaves_gaps(basis.iter().fold(0, |gaps, vector| gaps | positive_gaps(vector))) {
            return Ok(None);
        }
        let excess = frame.excess(&self.sample);
        let sample = std::array::from_fn(|line| {
            let scaled = self.sample[line].wrapping_mul(scale.into());
            scaled.wrapping_sub(excess.wrapping_mul(removed[line].into()))
        });
        Ok(Some(Self { basis, sample, ..*self }))
    }

    /// Whether a bitset of lines has all but the first of each direction.
    fn leaves_gaps(&self, lines: u64) -> bool {
        (lines | 1 | 1 << self.rows).trailing_ones() as usize >= self.lines
    }

    /// Small whole offsets, in order, for which no frame is square but those that always are.
    /// It tries ever larger weights at random, so `None` does not prove that there are none.
    pub(super) fn realise(&self, frames: &[Frame], seed: u64) -> Option<Vec<i64>> {
        let mut random = fastrand::Rng::with_seed(seed);
        let offsets = (0..REALISATION_TRIES).find_map(|tried| {
            let offsets = self.sum(|| random.i64(1..=1 + i64::from(tried / 32)));
            let is_right =
                |&frame: &Frame| frame.excess(&offsets) != 0 || self.is_always_square(frame);
            (self.leaves_gaps(positive_gaps(&offsets)) && frames.iter().all(is_right))
                .then_some(offsets)
        })?;
        let common = offsets.iter().fold(0, |common: i64, offset| common.gcd(offset));
        Some(offsets[..self.lines].iter().map(|offset| offset / common).collect())
    }
}

/// The lines that lie beyond the one before, as a bitset.
#[inline(always)]
fn positive_gaps<T: Ord>(offsets: &Offsets<T>) -> u64 {
    (1..MOST_LINES)
        .fold(0, |gaps, line| gaps | u64::from(offsets[line] > offsets[line - 1]) << line)
}

/// The free gap to give up. One that is alone on its side of the equation is a positive sum of the
/// others, so nothing is lost in forgetting that it must be positive. Else the smallest will do.
#[inline(always)]
fn pivot(excesses: &[i32]) -> usize {
    let on_side = |sign: i32| excesses.iter().filter(|excess| excess.signum() == sign).count();
    let (taller, wider) = (on_side(1), on_side(-1));
    let rank = |&index: &usize| {
        let is_alone = if excesses[index] > 0 { taller == 1 } else { wider == 1 };
        (!is_alone, excesses[index].abs())
    };
    let involved = (0..excesses.len()).rev().filter(|&index| excesses[index] != 0);
    involved.min_by_key(rank).expect("the frame is not always square")
}
