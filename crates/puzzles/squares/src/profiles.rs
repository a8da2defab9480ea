//! Counts the squares of many arrangements of whole lines at once.
//!
//! The *profile* of some parallel lines is the number of pairs of them at each distance. A square
//! is a pair in each direction at one distance, so the squares are the dot product of two profiles.

pub(crate) const LANES: usize = 32;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u16; LANES]);

/// Profiles of one length, stored a distance at a time for [`LANES`] of them together.
pub(crate) struct Profiles {
    distances: usize,
    len: usize,
    lanes: Vec<Lanes>,
}

impl Profiles {
    /// Room for profiles of so many distances. Later distances are ignored.
    pub(crate) fn new(distances: usize) -> Self {
        Self { distances: distances.max(1), len: 0, lanes: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, profile: &[u16]) {
        if self.len.is_multiple_of(LANES) {
            self.lanes.resize(self.lanes.len() + self.distances, Lanes([0; LANES]));
        }
        let last = self.lanes.len() - self.distances;
        for (lanes, &pairs) in self.lanes[last..].iter_mut().zip(profile) {
            lanes.0[self.len % LANES] = pairs;
        }
        self.len += 1;
    }

    /// The dot product of each profile with `other`, modulo 2¹⁶. Call it inside `Vectors::run`.
    #[inline(always)]
    pub(crate) fn squares_with<'a>(&self, other: &[u16], room: &'a mut Vec<u16>) -> &'a [u16] {
        room.resize(self.len.next_multiple_of(LANES), 0);
        let (sums, _) = room.as_chunks_mut::<LANES>();
        for (sums, block) in sums.iter_mut().zip(self.lanes.chunks_exact(self.distances)) {
            let mut total = [0_u16; LANES];
            for (lanes, &pairs) in block.iter().zip(other) {
                for (total, own) in total.iter_mut().zip(lanes.0) {
                    *total = total.wrapping_add(own.wrapping_mul(pairs));
                }
            }
            *sums = total;
        }
        &room[..self.len]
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
        let mut room = Vec::new();
        for _ in 0..100 {
            let (count, distances) = (random.usize(0..100), random.usize(0..70));
            let mut profile = || (0..distances).map(|_| random.u16(..200)).collect::<Vec<_>>();
            let (other, plain) = (profile(), (0..count).map(|_| profile()).collect::<Vec<_>>());
            let mut profiles = Profiles::new(distances);
            plain.iter().for_each(|profile| profiles.push(profile));
            let expected: Vec<_> = plain.iter().map(|one| squares_of(one, &other) as u16).collect();
            for vectors in Vectors::all() {
                let found = vectors.run(
                    #[inline(always)]
                    |_| profiles.squares_with(&other, &mut room).to_vec(),
                );
                assert_eq!(found, expected);
            }
        }
    }
}
