//! Which of the covers that complete the seeds stand for their classes.
//!
//! A class has a canonical cover. [Followed](Seeds::follow) down from the root, that comes to one completion
//! of one seed, and there alone the class is counted. So no thread or shard needs to hear from another.
//!
//! A canonical form is costly, and most completions are of a class that is known. So the labellings of
//! random paths are remembered: when two covers share one, it is an isomorphism between them.

use std::sync::Arc;

use alcuin_core::{BigUint, Result, SplitMix64};
use alcuin_memo::Table;
use alcuin_symmetry::{GoOn, Graph};
use itertools::Itertools;

use super::seeds::Seeds;
use super::symmetry::{Method, Symmetry};

/// So many paths are tried before a canonical form is.
const PATHS: u64 = 48;
const PARTS: usize = 64;

pub(crate) struct Class {
    pub(crate) canonical: Vec<u32>,
    pub(crate) automorphisms: BigUint,
    /// The seed at which it is counted, and the cover, ascending.
    home: (Vec<u32>, Vec<u32>),
}

/// A labelling that can be made again: a cover and the seed of a path.
#[derive(Clone)]
struct Landmark {
    cover: Arc<[u32]>,
    path: u64,
    class: Arc<Class>,
}

pub(crate) struct Classes<'a> {
    symmetry: &'a Symmetry,
    seeds: &'a Seeds,
    /// By the labelling's hash.
    landmarks: Table<u64, Landmark>,
    by_canonical: Table<Vec<u32>, Arc<Class>>,
}

impl<'a> Classes<'a> {
    pub(crate) fn new(symmetry: &'a Symmetry, seeds: &'a Seeds, bytes: u64) -> Self {
        Self {
            symmetry,
            seeds,
            landmarks: Table::new(PARTS, bytes / 3),
            by_canonical: Table::new(PARTS, bytes / 6),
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
        let class = match &self.symmetry.method {
            Method::Graph(graph, _) => self.recognise(graph, &cover, go_on)?,
            Method::Images(_) => self.class(self.symmetry.canonical(&cover, go_on)?, go_on)?,
        };
        Ok((class.home.0 == seed && class.home.1 == cover).then_some(class))
    }

    fn class(
        &self,
        (canonical, automorphisms): (Vec<u32>, BigUint),
        go_on: GoOn,
    ) -> Result<Arc<Class>> {
        let (seed, cover) = self.seeds.follow(canonical.clone(), go_on)?;
        Ok(Class { canonical, automorphisms, home: (seed.to_vec(), cover) }.into())
    }

    fn recognise(&self, graph: &Graph, cover: &[u32], go_on: GoOn) -> Result<Arc<Class>> {
        let labelling =
            |cover: &[u32], path| graph.labelling(cover, Some(SplitMix64::new(path)), go_on);
        let (mut hashes, mut known) = (Vec::new(), None);
        for path in 0..PATHS {
            let own = labelling(cover, path)?;
            if let Some(landmark) = self.landmarks.get(own.hash as usize % PARTS, &own.hash) {
                let map = own.map_to(&labelling(&landmark.cover, landmark.path)?);
                let image = cover.iter().map(|&option| map[option as usize]).sorted_unstable();
                if image.eq(landmark.cover.iter().copied()) && graph.is_automorphism(&map) {
                    known = Some(landmark.class);
                    break;
                }
            }
            // A leaf met twice shows that there are few.
            if hashes.contains(&own.hash) {
                break;
            }
            hashes.push(own.hash);
        }
        let class = known.map_or_else(|| self.look_up(cover, go_on), Ok)?;
        let cover: Arc<[u32]> = cover.into();
        for (path, hash) in (0..).zip(hashes) {
            let (landmark, bytes) =
                (Landmark { cover: cover.clone(), path, class: class.clone() }, 4 * cover.len());
            self.landmarks.insert(
                hash as usize % PARTS,
                hash,
                landmark,
                if path == 0 { 4 * bytes } else { 0 },
            );
        }
        Ok(class)
    }

    fn look_up(&self, cover: &[u32], go_on: GoOn) -> Result<Arc<Class>> {
        let canonical = self.symmetry.canonical(cover, go_on)?;
        let (key, part) =
            (canonical.0.clone(), canonical.0.iter().map(|&it| it as usize).sum::<usize>() % PARTS);
        if let Some(class) = self.by_canonical.get(part, &key) {
            return Ok(class);
        }
        let class = self.class(canonical, go_on)?;
        self.by_canonical.insert(part, key, class.clone(), 16 * cover.len() + 200);
        Ok(class)
    }
}
