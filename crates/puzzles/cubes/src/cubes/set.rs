//! The 30 cubes in their 24 positions, and the ways in which they fit a target's corners.

use std::sync::LazyLock;

use alcuin_symmetry::Group;
use foldhash::HashMap;
use itertools::Itertools;

use super::rules::ColourCubes;

/// A cube as it lies: the colours of its bottom, top, east, north, west and south.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Faces(pub(super) [u8; 6]);

/// A cube at each corner. A corner's bits, from the lowest, say east, north and top.
pub(super) type Arrangement = [Faces; 8];

/// Which of the 30 cubes each position is of.
static CUBES: LazyLock<HashMap<Faces, usize>> = LazyLock::new(|| {
    let quarter_turns = [[0, 1, 3, 4, 5, 2], [3, 5, 2, 1, 4, 0]];
    let turn = |from: &[usize; 6], faces: &Faces| Faces(from.map(|face| faces.0[face]));
    let rotations = Group::new(Faces::all(), quarter_turns, turn);
    let cubes = Faces::all().filter(|faces| rotations.leads(faces)).enumerate();
    let positions = cubes.flat_map(|(cube, faces)| {
        rotations.class([faces]).into_iter().map(move |position| (*position[0], cube))
    });
    positions.collect()
});

impl Faces {
    /// In alphabetical order.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (b'a'..=b'f').permutations(6).map(|colours| Self(std::array::from_fn(|face| colours[face])))
    }

    /// Of a word that the rules have accepted.
    pub(super) fn of(word: &str) -> Self {
        Self(std::array::from_fn(|face| word.as_bytes()[face]))
    }

    pub(super) fn cube(self) -> usize {
        CUBES[&self]
    }

    /// Whether at this corner it shows the target's colours.
    pub(super) fn fits(self, corner: usize, target: Self) -> bool {
        (0..3).all(|axis| self.0[outer(corner, axis)] == target.0[outer(corner, axis)])
    }
}

impl std::fmt::Debug for Faces {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&String::from(*self))
    }
}

impl From<Faces> for String {
    fn from(faces: Faces) -> Self {
        faces.0.iter().copied().map(char::from).collect()
    }
}

/// The face of a corner's cube that is seen along an axis.
pub(super) fn outer(corner: usize, axis: usize) -> usize {
    [[4, 2], [5, 3], [0, 1]][axis][corner >> axis & 1]
}

/// The face opposite, which touches the next cube along that axis.
pub(super) fn inner(corner: usize, axis: usize) -> usize {
    outer(corner ^ 1 << axis, axis)
}

pub(super) fn targets(problem: &ColourCubes) -> Vec<Faces> {
    match problem.target.as_str() {
        "any" => Faces::all().filter(|one| one.0[0] == b'f').unique_by(|one| one.cube()).collect(),
        word => vec![Faces::of(word)],
    }
}

/// Each corner with each position that suits it for some target.
pub(super) fn placements(targets: &[Faces]) -> Vec<(usize, Faces)> {
    let all = (0..8).flat_map(|corner| Faces::all().map(move |faces| (corner, faces)));
    all.filter(|&(corner, faces)| targets.iter().any(|&target| faces.fits(corner, target)))
        .collect()
}
