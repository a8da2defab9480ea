//! Counts the squares of many arrangements of whole lines at once.
//!
//! The *profile* of some parallel lines is the number of pairs of them at each distance. A square
//! is a pair in each direction at one distance, so the squares are the dot product of two profiles.

/// Profiles are taken this many at a time. Their sums fit in vector registers, and a loop of this
/// fixed length is one that the compiler vectorises whole.
const LANES: usize = 128;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u16; LANES]);

/// Profiles of one length, stored a distance at a time for [`LANES`] of them together.
pub(crate) struct Profiles {
    len: usize,
    distances: usize,
    blocks: Vec<Lanes>,
    sums: Vec<[u16; LANES]>,
}

impl Profiles {
    /// Keeps so many distances of each profile, and ignores later ones.
    #[inline(always)]
    pub(crate) fn new(
        distances: usize,
        profiles: impl ExactSizeIterator<Item: AsRef<[u16]>>,
    ) -> Self {
        let (len, distances) = (profiles.len(), distances.max(1));
        let mut blocks = vec![Lanes([0; LANES]); len.div_ceil(LANES) * distances];
        for (index, profile) in profiles.enumerate() {
            let block = &mut blocks[index / LANES * distances..][..distances];
            for (lanes, &pairs) in block.iter_mut().zip(profile.as_ref()) {
                lanes.0[index % LANES] = pairs;
            }
        }
        Self { len, distances, blocks, sums: vec![[0; LANES]; len.div_ceil(LANES)] }
    }

    /// The dot product of each profile with `other`, modulo 2¹⁶. Call it inside `Vectors::run`.
    #[inline(always)]
    pub(crate) fn squares_with(&mut self, other: &[u16]) -> &[u16] {
        for (sums, block) in self.sums.iter_mut().zip(self.blocks.chunks_exact(self.distances)) {
            let mut totals = [0_u16; LANES];
            for (lanes, &pairs) in block.iter().zip(other) {
                for (total, own) in totals.iter_mut().zip(&lanes.0) {
                    *total = total.wrapping_add(own.wrapping_mul(pairs));
                }
            }
            *sums = totals;
        }
        &self.sums.as_flattened()[..self.len]
    }
}

/// The plain twin of [`Profiles::squares_with`], for one profile and without the modulus.
pub(crate) fn squares_of(one: &[u16], other: &[u16]) -> u64 {
    one.iter().zip(other).map(|(&one, &other)| u64::from(one) * u64::from(other)).sum()
}

#[cfg(test)]
mod tests {
    use alcuin_bits::Vectors;

    use super::*;

    #[test]
    fn every_level_gives_the_plain_dot_products() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let (count, distances) = (random.usize(0..300), random.usize(0..70));
            let mut profile = || (0..distances).map(|_| random.u16(..200)).collect::<Vec<_>>();
            let (other, plain) = (profile(), (0..count).map(|_| profile()).collect::<Vec<_>>());
            let mut profiles = Profiles::new(distances, plain.iter());
            let expected: Vec<_> = plain.iter().map(|one| squares_of(one, &other) as u16).collect();
            for vectors in Vectors::all() {
                let found = vectors.run(
                    #[inline(always)]
                    |_| profiles.squares_with(&other).to_vec(),
                );
                assert_eq!(found, expected);
            }
        }
    }
}
