//! Some known symmetries of the rows, which spare the canonicity test from trying rivals that are alike.
//!
//! Any subgroup would give the same results, and a larger one only gives them sooner.

use alcuin_bits::ones;

use super::cells::LARGEST;

/// A signed row: twice its index, plus 1 if it is negated.
pub(super) type Point = usize;
/// A set of points.
pub(super) type Points = u64;

const POINTS: usize = 2 * LARGEST;

/// Where each point goes.
type Permutation = [u8; POINTS];

#[derive(Clone)]
pub(super) struct Group {
    generators: Vec<Permutation>,
    orbits: [Points; POINTS],
}

impl Group {
    pub(super) fn trivial() -> Self {
        Self { generators: Vec::new(), orbits: std::array::from_fn(|point| 1 << point) }
    }

    pub(super) fn is_trivial(&self) -> bool {
        self.generators.is_empty()
    }

    pub(super) fn orbit(&self, point: Point) -> Points {
        self.orbits[point]
    }

    /// Adds the symmetry that takes the first rows to these points.
    pub(super) fn add(&mut self, images: impl IntoIterator<Item = Point>) {
        let mut permutation = identity();
        for (pair, image) in permutation.chunks_mut(2).zip(images) {
            pair.copy_from_slice(&[image as u8, image as u8 ^ 1]);
        }
        self.widen(permutation);
    }

    /// A subgroup that keeps `point`, with the orbits of all that does. It is by Schreier's lemma.
    pub(super) fn fixing(&self, point: Point) -> Self {
        if self.orbit(point).is_power_of_two() {
            return self.clone();
        }
        let mut fixing = Self::trivial();
        // For each point of the orbit, a way there from `point`, and the way back.
        let (mut ways, mut backs) = (vec![identity()], [None; POINTS]);
        backs[point] = Some(identity());
        while let Some(way) = ways.pop() {
            for generator in &self.generators {
                let further = compose(&way, generator);
                match &mut backs[usize::from(further[point])] {
                    Some(back) => fixing.widen(compose(&further, back)),
                    unknown => {
                        *unknown = Some(inverse(&further));
                        ways.push(further);
                    }
                }
            }
        }
        fixing
    }

    /// Keeps a permutation only if it joins orbits, so that there are few.
    fn widen(&mut self, permutation: Permutation) {
        let mut is_new = false;
        for (point, image) in permutation.into_iter().enumerate() {
            if self.orbits[point] >> image & 1 == 0 {
                let union = self.orbits[point] | self.orbits[usize::from(image)];
                ones(union).for_each(|member| self.orbits[member] = union);
                is_new = true;
            }
        }
        if is_new {
            self.generators.push(permutation);
        }
    }
}

fn identity() -> Permutation {
    std::array::from_fn(|point| point as u8)
}

fn compose(first: &Permutation, second: &Permutation) -> Permutation {
    first.map(|point| second[usize::from(point)])
}

fn inverse(permutation: &Permutation) -> Permutation {
    let mut inverse = [0; POINTS];
    (0..).zip(permutation).for_each(|(point, &image)| inverse[usize::from(image)] = point);
    inverse
}
