//! A perfect rank for the elements of a group, from its chain of stabilisers.
//!
//! An element is known by the images of the base points. Sifting it picks one point of each basic orbit,
//! and those are the digits of its rank. The first digits depend only on the first images, so they rank
//! the placings of the first few pieces.

use alcuin_core::Result;
use alcuin_symmetry::{GoOn, StabiliserChain};

/// No rank fits a word if the base is longer, since each digit has two values at least.
pub(super) const MOST_DIGITS: usize = 64;

/// The images of the base points, with room to spare.
pub(super) type Images = [u16; MOST_DIGITS];

#[derive(Clone)]
pub(super) struct Ranks {
    points: usize,
    levels: Vec<Level>,
}

#[derive(Clone)]
struct Level {
    /// The base point first.
    orbit: Vec<u16>,
    /// By point of the orbit.
    digits: Vec<u16>,
    /// For each digit, a permutation that takes its point to the base point, and the inverse of that.
    back: Vec<u16>,
    forth: Vec<u16>,
}

impl Ranks {
    pub(super) fn new(chain: &StabiliserChain, points: usize, go_on: GoOn) -> Result<Self> {
        let level = |(depth, orbit): (usize, &[u32])| {
            go_on()?;
            let (mut digits, mut back) = (vec![0; points], Vec::new());
            let mut forth = vec![0; orbit.len() * points];
            for (digit, &point) in orbit.iter().enumerate() {
                digits[point as usize] = digit as u16;
                for (from, &to) in chain.way_to_base(depth, point).into_iter().flatten().enumerate()
                {
                    back.push(to as u16);
                    forth[digit * points + to as usize] = from as u16;
                }
            }
            Ok(Level {
                orbit: orbit.iter().map(|&point| point as u16).collect(),
                digits,
                back,
                forth,
            })
        };
        let orbits = chain.basic_orbits().enumerate().filter(|(_, orbit)| orbit.len() > 1);
        Ok(Self { points, levels: orbits.map(level).collect::<Result<_>>()? })
    }

    pub(super) fn base(&self) -> impl ExactSizeIterator<Item = u16> {
        self.levels.iter().map(|level| level.orbit[0])
    }

    /// How many values each digit has.
    pub(super) fn radices(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.levels.iter().map(|level| level.orbit.len() as u64)
    }

    /// Their number, or else the greatest `u64`.
    pub(super) fn count(&self) -> u64 {
        self.radices().fold(1, u64::saturating_mul)
    }

    /// Each point of a basic orbit, with a permutation that takes it to the base point.
    pub(super) fn ways(&self, depth: usize) -> impl Iterator<Item = (u16, &[u16])> {
        let level = &self.levels[depth];
        level.orbit.iter().copied().zip(level.back.chunks(self.points))
    }

    /// Keeps as many digits as give at most so many ranks. Returns whether each point's image is then known.
    pub(super) fn truncate(&mut self, most: u64) -> Vec<bool> {
        let counts = self.radices().scan(1_u64, |count, radix| {
            *count = count.saturating_mul(radix);
            Some(*count)
        });
        let kept = counts.take_while(|&count| count <= most).count();
        let mut is_known = vec![true; self.points];
        for level in self.levels.drain(kept..) {
            for (at, &image) in level.back.iter().enumerate() {
                is_known[at % self.points] &= usize::from(image) == at % self.points;
            }
        }
        is_known
    }

    /// The rank of the element that takes each base point to `image` of its number.
    #[inline]
    pub(super) fn rank(&self, image: impl Fn(usize) -> u16) -> u64 {
        let mut images: Images = [0; _];
        let images = &mut images[..self.levels.len()];
        images.iter_mut().enumerate().for_each(|(at, place)| *place = image(at));
        let mut rank = 0;
        for (depth, level) in self.levels.iter().enumerate() {
            let digit = usize::from(level.digits[usize::from(images[depth])]);
            let back = &level.back[digit * self.points..][..self.points];
            images[depth + 1..].iter_mut().for_each(|image| *image = back[usize::from(*image)]);
            rank = rank * level.orbit.len() as u64 + digit as u64;
        }
        rank
    }

    #[inline]
    pub(super) fn unrank(&self, mut rank: u64) -> Images {
        let mut images: Images = [0; _];
        for (depth, level) in self.levels.iter().enumerate().rev() {
            let digit = (rank % level.orbit.len() as u64) as usize;
            rank /= level.orbit.len() as u64;
            let forth = &level.forth[digit * self.points..][..self.points];
            let deeper = &mut images[depth + 1..self.levels.len()];
            deeper.iter_mut().for_each(|image| *image = forth[usize::from(*image)]);
            images[depth] = level.orbit[digit];
        }
        images
    }

    /// For each point, the one that goes to it under the element that has these images of the base points.
    pub(super) fn sources(&self, images: &[u16]) -> Vec<u16> {
        let mut inverse = Vec::from_iter(0..self.points as u16);
        for (level, &image) in self.levels.iter().zip(images) {
            let digit = level.digits[usize::from(inverse[usize::from(image)])];
            let back = &level.back[usize::from(digit) * self.points..];
            inverse.iter_mut().for_each(|point| *point = back[usize::from(*point)]);
        }
        inverse
    }
}
