//! The orbits of some permutations, as a union-find forest.

/// A partition of points that grows coarser as permutations are added.
#[derive(Clone, Debug)]
pub struct Orbits(Vec<u32>);

impl Orbits {
    /// Each point by itself.
    pub fn new(points: usize) -> Self {
        Self((0..points as u32).collect())
    }

    /// Joins each point with its image.
    pub fn join_by(&mut self, images: &[u32]) {
        for (point, &image) in (0..).zip(images) {
            let (one, other) = (self.least(point), self.least(image));
            self.0[one.max(other) as usize] = one.min(other);
        }
    }

    /// The least point of a point's orbit.
    pub fn least(&mut self, mut point: u32) -> u32 {
        while self.0[point as usize] != point {
            self.0[point as usize] = self.0[self.0[point as usize] as usize];
            point = self.0[point as usize];
        }
        point
    }

    pub(crate) fn are_joined(&mut self, one: u32, other: u32) -> bool {
        self.least(one) == self.least(other)
    }
}
