//! Which of the covers that complete the seeds stand for their classes.
//!
//! A class has a canonical cover. [Followed](Seeds::follow) down from the root, that comes to one completion
//! of one seed, and there alone the class is counted. So no thread or shard needs to hear from another.
//!
//! A canonical image is costly, and most completions are of a class that is known. So random images are
//! remembered as *landmarks*: two covers that share one are of one class.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, PoisonError};

use alcuin_core::{BigUint, Result, SplitMix64};
use alcuin_memo::Table;
use alcuin_symmetry::{CanonicalImages, GoOn};
use foldhash::quality::FixedState;
use itertools::Itertools;

use super::seeds::Seeds;
use super::symmetry::Symmetry;
use crate::backtrack::Sets;

/// So many random images are tried before the canonical one is.
const PATHS: usize = 64;
const PARTS: usize = 64;

pub(crate) struct Class {
    pub(crate) canonical: Vec<u32>,
    pub(crate) automorphisms: BigUint,
    /// The seed at which it is counted, and the cover, ascending.
    home: (Vec<u32>, Vec<u32>),
}

/// An image that can be made again, from a cover and the state of its path's generator.
#[derive(Clone)]
struct Landmark {
    of: Arc<(Vec<u32>, Arc<Class>)>,
    path: u8,
}

pub(crate) struct Classes<'a> {
    symmetry: &'a Symmetry,
    seeds: &'a Seeds,
    /// By the image's hash.
    landmarks: Table<u64, Landmark>,
    by_canonical: Table<Vec<u32>, Arc<Class>>,
    /// At the root, for the threads to follow covers in.
    spare_sets: Mutex<Vec<Sets>>,
}

impl<'a> Classes<'a> {
    pub(crate) fn new(symmetry: &'a Symmetry, seeds: &'a Seeds, bytes: u64) -> Self {
        Self {
            symmetry,
            seeds,
            spare_sets: Mutex::default(),
            landmarks: Table::new(PARTS, bytes / 2),
            by_canonical: Table::new(PARTS, bytes / 8),
        }
    }

    /// The class of a completion of a seed, if it is counted here.
    pub(crate) fn counted_at(
        &self,
        seed: &[u32],
        cover: &[u32],
        go_on: GoOn,
    ) -> Result<Option<Arc<Class>>> {
        let cover = cover.iter().copied().sorted_unstable().collect_vec();
        let class = match (&self.symmetry.graph, &self.symmetry.images) {
            (Some(_), Some(images)) => self.recognise(images, &cover, go_on)?,
            (Some(_), None) => self.look_up(&cover, go_on)?,
            (None, _) => self.class(self.symmetry.canonical(&cover, go_on)?, go_on)?,
        };
        Ok((class.home.0 == seed && class.home.1 == cover).then_some(class))
    }

    fn class(
        &self,
        (canonical, automorphisms): (Vec<u32>, BigUint),
        go_on: GoOn,
    ) -> Result<Arc<Class>> {
        let spare = || self.spare_sets.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sets = spare().pop().unwrap_or_else(|| self.seeds.root.clone());
        let (seed, cover) = self.seeds.follow(canonical.clone(), &mut sets, go_on)?;
        spare().push(sets);
        Ok(Class { canonical, automorphisms, home: (seed.to_vec(), cover) }.into())
    }

    fn recognise(
        &self,
        images: &CanonicalImages,
        cover: &[u32],
        go_on: GoOn,
    ) -> Result<Arc<Class>> {
        let image = |cover: &[u32], path: u8| {
            let mut image = cover.to_vec();
            images.random(&mut image, &mut SplitMix64::new(path.into()), go_on).map(|()| image)
        };
        let (mut hashes, mut known) = (Vec::new(), None);
        for path in 0..PATHS as u8 {
            let own = image(cover, path)?;
            let hash = hash(&own);
            if let Some(Landmark { of, path }) = self.landmarks.get(hash as usize % PARTS, &hash)
                && image(&of.0, path)?
                    .into_iter()
                    .sorted_unstable()
                    .eq(own.into_iter().sorted_unstable())
            {
                known = Some(of.1.clone());
                break;
            }
            hashes.push(hash);
        }
        let class = known.map_or_else(|| self.look_up(cover, go_on), Ok)?;
        let of = Arc::new((cover.to_vec(), class.clone()));
        for (path, hash) in (0..).zip(hashes) {
            let bytes = if path == 0 { 4 * cover.len() + 80 } else { 0 };
            self.landmarks.insert(
                hash as usize % PARTS,
                hash,
                Landmark { of: of.clone(), path },
                bytes,
            );
        }
        Ok(class)
    }

    fn look_up(&self, cover: &[u32], go_on: GoOn) -> Result<Arc<Class>> {
        let canonical = self.symmetry.canonical(cover, go_on)?;
        let (key, part) = (canonical.0.clone(), hash(&canonical.0) as usize % PARTS);
        if let Some(class) = self.by_canonical.get(part, &key) {
            return Ok(class);
        }
        let class = self.class(canonical, go_on)?;
        self.by_canonical.insert(part, key, class.clone(), 16 * cover.len() + 200);
        Ok(class)
    }
}

/// Of a set in any order.
fn hash(set: &[u32]) -> u64 {
    set.iter().fold(0, |sum, &option| sum.wrapping_add(FixedState::default().hash_one(option)))
}
