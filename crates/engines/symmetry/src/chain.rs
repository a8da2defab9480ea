//! A permutation group of any order, as a chain of stabilisers (Sims, 1970).

use std::sync::Arc;

use alcuin_core::{BigUint, Result, SplitMix64};

use crate::graph::GoOn;
use crate::orbits::Orbits;

type Permutation = Arc<[u32]>;

/// A group of permutations of the points from 0. A permutation is given by each point's image.
///
/// ```
/// use alcuin_symmetry::StabiliserChain;
///
/// let group = StabiliserChain::new(5, &[vec![1, 2, 3, 4, 0], vec![1, 2, 0, 3, 4]], &|| Ok(()))?;
/// assert_eq!(group.order(), 60_u8.into());
/// assert!(group.contains(&[1, 0, 3, 2, 4]) && !group.contains(&[1, 0, 2, 3, 4]));
/// # Ok::<(), alcuin_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct StabiliserChain {
    points: usize,
    levels: Vec<Level>,
}

/// The subgroup that fixes the base points above, and how it moves its own.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    generators: Vec<Permutation>,
    /// The base point first.
    orbit: Vec<u32>,
    /// By point of the orbit: an element that takes it to the base point.
    to_base: Vec<Option<Permutation>>,
}

/// First one, and then the other.
fn product(one: &[u32], other: &[u32]) -> Vec<u32> {
    one.iter().map(|&point| other[point as usize]).collect()
}

fn inverse(images: &[u32]) -> Vec<u32> {
    let mut inverse = vec![0; images.len()];
    (0..).zip(images).for_each(|(point, &image)| inverse[image as usize] = point);
    inverse
}

/// Endless random elements of the group that a pool generates, by product replacement (Celler and others, 1995).
/// The pool has two elements at least.
fn random_elements(mut pool: Vec<Vec<u32>>, points: usize) -> impl Iterator<Item = Vec<u32>> {
    let (mut random, mut element) = (SplitMix64::new(0), Vec::from_iter(0..points as u32));
    std::iter::repeat_with(move || {
        let one = random.below(pool.len());
        let other = (one + 1 + random.below(pool.len() - 1)) % pool.len();
        pool[one] = product(&pool[one], &pool[other]);
        element = product(&element, &pool[one]);
        element.clone()
    })
}

impl Level {
    fn new(points: usize, base: u32) -> Self {
        let mut to_base = vec![None; points];
        to_base[base as usize] = Some((0..points as u32).collect());
        Self { generators: Vec::new(), orbit: vec![base], to_base }
    }

    pub(crate) fn way_to_base(&self, point: u32) -> Option<&[u32]> {
        self.to_base[point as usize].as_deref()
    }

    fn add(&mut self, generator: Permutation, go_on: GoOn) -> Result<()> {
        let is_closed =
            self.orbit.iter().all(|&point| self.way_to_base(generator[point as usize]).is_some());
        self.generators.push(generator);
        if is_closed {
            return Ok(());
        }
        let inverses: Vec<_> = self.generators.iter().map(|generator| inverse(generator)).collect();
        let mut next = 0;
        while let Some(&point) = self.orbit.get(next) {
            for (generator, inverse) in self.generators.iter().zip(&inverses) {
                let from = inverse[point as usize];
                if let (None, Some(onward)) = (self.way_to_base(from), self.way_to_base(point)) {
                    go_on()?;
                    self.to_base[from as usize] = Some(product(generator, onward).into());
                    self.orbit.push(from);
                }
            }
            next += 1;
        }
        Ok(())
    }
}

impl StabiliserChain {
    /// The group that these permutations generate, by the Schreier–Sims algorithm.
    pub fn new(points: usize, generators: &[Vec<u32>], go_on: GoOn) -> Result<Self> {
        Self { points, levels: Vec::new() }.completed(generators, go_on)
    }

    /// The same, with a base that starts with these points, whether or not they are needed. The group's
    /// order must be at most `bound`. If it is just that, as for a symmetric group, this is far quicker:
    /// random elements are sifted in until the chain has that order.
    pub fn with_base(
        points: usize,
        generators: &[Vec<u32>],
        base: &[u32],
        bound: &BigUint,
        go_on: GoOn,
    ) -> Result<Self> {
        /// After so many elements in a row that it holds already, the chain is most likely whole.
        const PATIENCE: usize = 40;
        let levels = base.iter().map(|&point| Level::new(points, point)).collect();
        let (mut chain, mut misses) = (Self { points, levels }, 0);
        if generators.is_empty() {
            return chain.completed(generators, go_on);
        }
        let size = generators.len().max(10);
        let pool = generators.iter().cycle().take(size).cloned().collect();
        for (step, element) in random_elements(pool, points).enumerate() {
            go_on()?;
            if step >= 10 * size {
                misses = chain.extend(element, 0, go_on)?.map_or(misses + 1, |_| 0);
                if misses == 1 && chain.order() == *bound {
                    return Ok(chain);
                } else if misses == PATIENCE {
                    break;
                }
            }
        }
        chain.completed(generators, go_on)
    }

    fn completed(mut self, generators: &[Vec<u32>], go_on: GoOn) -> Result<Self> {
        for generator in generators {
            self.extend(generator.clone(), 0, go_on)?;
        }
        // From the bottom up, each level's Schreier generators must lie in the levels below it.
        let mut unproven = self.levels.len();
        while unproven > 0 {
            let changed = self.complete_level(unproven - 1, go_on)?;
            unproven = changed.map_or(unproven - 1, |changed| changed + 1);
        }
        Ok(self)
    }

    /// Likewise, and far sooner, for a group whose order is known. Random elements are sifted in until
    /// the chain has that order.
    pub fn of_order(
        points: usize,
        generators: &[Vec<u32>],
        order: &BigUint,
        go_on: GoOn,
    ) -> Result<Self> {
        let mut chain = Self { points, levels: Vec::new() };
        let mut elements = random_elements([generators, generators].concat(), points);
        while chain.order() < *order {
            go_on()?;
            chain.extend(elements.next().expect("they are endless"), 0, go_on)?;
        }
        Ok(chain)
    }

    /// Returns the deepest level that had to be changed, if any had.
    fn complete_level(&mut self, depth: usize, go_on: GoOn) -> Result<Option<usize>> {
        let level = self.levels[depth].clone();
        for from_base in level.to_base.iter().flatten().map(|to_base| inverse(to_base)) {
            go_on()?;
            for generator in &level.generators {
                let (rest, _) = self.sift(product(&from_base, generator), depth);
                if let Some(changed) = self.extend(rest, depth + 1, go_on)? {
                    return Ok(Some(changed));
                }
            }
        }
        Ok(None)
    }

    /// Divides an element by the levels from one on, for as long as they hold it.
    fn sift(&self, mut element: Vec<u32>, from: usize) -> (Vec<u32>, usize) {
        for (depth, level) in self.levels.iter().enumerate().skip(from) {
            match level.way_to_base(element[level.orbit[0] as usize]) {
                _ if element[level.orbit[0] as usize] == level.orbit[0] => {}
                Some(back) => element.iter_mut().for_each(|point| *point = back[*point as usize]),
                None => return (element, depth),
            }
        }
        (element, self.levels.len())
    }

    /// Adds an element to the levels from one on, unless they hold it. Returns the deepest that changed.
    fn extend(&mut self, element: Vec<u32>, from: usize, go_on: GoOn) -> Result<Option<usize>> {
        let (rest, depth) = self.sift(element, from);
        let Some((moved, _)) = (0..).zip(&rest).find(|(point, image)| point != *image) else {
            return Ok(None);
        };
        if depth == self.levels.len() {
            self.levels.push(Level::new(self.points, moved));
        }
        let rest: Permutation = rest.into();
        self.levels[from..=depth]
            .iter_mut()
            .try_for_each(|level| level.add(rest.clone(), go_on))?;
        Ok(Some(depth))
    }

    /// The number of its elements.
    pub fn order(&self) -> BigUint {
        self.levels.iter().map(|level| BigUint::from(level.orbit.len())).product()
    }

    /// Whether a permutation of its points is among them.
    pub fn contains(&self, images: &[u32]) -> bool {
        (0..).zip(self.sift(images.to_vec(), 0).0).all(|(point, image)| point == image)
    }

    /// The base points, each with its orbit under the elements that fix those before it, the point first.
    /// An element is known by the images of the base points.
    pub fn basic_orbits(&self) -> impl Iterator<Item = &[u32]> {
        self.levels.iter().map(|level| &level.orbit[..])
    }

    /// An element that fixes the base points before this one, and takes a point of its orbit to it.
    pub fn way_to_base(&self, depth: usize, point: u32) -> Option<&[u32]> {
        self.levels.get(depth)?.way_to_base(point)
    }

    /// The least point of each point's orbit.
    pub(crate) fn least_in_orbits(&self) -> Vec<u32> {
        let mut orbits = Orbits::new(self.points);
        self.levels
            .iter()
            .flat_map(|level| &level.generators)
            .for_each(|generator| orbits.join_by(generator));
        (0..self.points as u32).map(|point| orbits.least(point)).collect()
    }

    /// How it moves a point, and the point's stabiliser. Random elements are sifted into a new chain until
    /// that has the known order, so the result is certain.
    pub(crate) fn split(&self, point: u32, go_on: GoOn) -> Result<(Level, Self)> {
        let (order, mut random) = (self.order(), SplitMix64::new(0));
        let mut chain = Self { points: self.points, levels: vec![Level::new(self.points, point)] };
        while chain.order() != order {
            let mut element: Vec<_> = (0..self.points as u32).collect();
            for level in &self.levels {
                let step = level.way_to_base(level.orbit[random.below(level.orbit.len())]);
                element = product(&element, step.expect("a point of the orbit has a way"));
            }
            chain.extend(element, 0, go_on)?;
        }
        Ok((chain.levels.remove(0), chain))
    }
}
