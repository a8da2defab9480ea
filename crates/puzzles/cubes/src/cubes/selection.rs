//! The ways to arrange a given eight cubes: the equivalence `selection`, and the strategy `rule`.

use alcuin_core::{Job, Result};
use itertools::Itertools;

use super::rules::{Block, ColourCubes};
use super::set::{Arrangement, Faces, inner, outer, placements, targets};

/// A set of the 30 cubes, a bit each.
type Selection = u32;

fn selection(cubes: impl IntoIterator<Item = Faces>) -> Selection {
    cubes.into_iter().fold(0, |set, faces| set | 1 << faces.cube())
}

struct Arranger {
    target: Faces,
    touching: bool,
    /// For each corner, the positions that fit it, with their cubes.
    fits: [Vec<(Faces, Selection)>; 8],
}

impl Arranger {
    fn new(problem: &ColourCubes, target: Faces) -> Self {
        let mut fits: [Vec<_>; 8] = Default::default();
        for (corner, faces) in placements(&[target]) {
            if problem.with_target || faces.cube() != target.cube() {
                fits[corner].push((faces, selection([faces])));
            }
        }
        Self { target, touching: problem.touching, fits }
    }

    /// In alphabetical order.
    fn arrangements(&self, cubes: Selection) -> Vec<(Faces, Arrangement)> {
        let mut all = Vec::new();
        self.extend(&mut [self.target; 8], 0, cubes, &mut all);
        all
    }

    fn extend(
        &self,
        block: &mut Arrangement,
        corner: usize,
        left: Selection,
        all: &mut Vec<(Faces, Arrangement)>,
    ) {
        let Some(fits) = self.fits.get(corner) else { return all.push((self.target, *block)) };
        for &(faces, cube) in fits.iter().filter(|(_, cube)| left & cube != 0) {
            let matches = |axis| {
                faces.0[inner(corner, axis)] == block[corner ^ 1 << axis].0[outer(corner, axis)]
            };
            if !self.touching || (0..3).filter(|axis| corner >> axis & 1 == 1).all(matches) {
                block[corner] = faces;
                self.extend(block, corner + 1, left ^ cube, all);
            }
        }
    }
}

/// The first arrangement of a set of cubes, over all the targets, stands for the others.
pub(super) fn classifier(problem: &ColourCubes) -> impl Fn(&Block) -> Option<usize> + use<> {
    let arrangers =
        targets(problem).into_iter().map(|one| Arranger::new(problem, one)).collect_vec();
    move |Block { target, cubes }| {
        let own: Arrangement = std::array::from_fn(|corner| Faces::of(&cubes[corner]));
        let cubes = selection(own);
        let mut class = arrangers.iter().flat_map(|arranger| arranger.arrangements(cubes));
        (class.next() == Some((Faces::of(target), own))).then(|| 1 + class.count())
    }
}

/// Ball's rule names the eight cubes: at each corner of one face of the target, move the three
/// colours round, once and twice.
pub(super) fn by_rule(problem: &ColourCubes, job: &mut Job<ColourCubes>) -> Result<()> {
    let target = targets(problem)[0];
    let cubes = (4..8).cartesian_product(1..3).map(|(corner, steps)| {
        let mut cube = target;
        for axis in 0..3 {
            cube.0[outer(corner, axis)] = target.0[outer(corner, (axis + steps) % 3)];
        }
        cube
    });
    let arrangements = Arranger::new(problem, target).arrangements(selection(cubes));
    arrangements.first().map_or(Ok(()), |&(target, cubes)| job.witness(Block::new(target, cubes)))
}
