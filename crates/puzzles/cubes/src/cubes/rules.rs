//! What makes eight cubes a copy of the target.

use alcuin_core::{Error, Problem, Result, ensure, quote};
use serde::{Deserialize, Serialize};

const FACES: [&str; 6] = ["bottom", "top", "east", "north", "west", "south"];
/// The face that looks along each axis, and the one that looks back: east, north and up.
const AXES: [[usize; 2]; 3] = [[2, 4], [3, 5], [1, 0]];

/// Eight different cubes, each with the six colours `a` to `f`, are to make a copy of a target cube.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColourCubes {
    pub(crate) target: String,
    pub(crate) touching: bool,
    pub(crate) with_target: bool,
}

/// A solution of [`ColourCubes`]. A cube is written as it lies: bottom, top, east, north, west, south.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Block {
    /// The cube that is copied.
    pub target: String,
    /// The bottom layer and then the top; in each, the south-west, south-east, north-west and
    /// north-east cube.
    pub cubes: Vec<String>,
}

impl Block {
    /// The block of these cubes.
    pub fn new(target: impl Into<String>, cubes: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { target: target.into(), cubes: cubes.into_iter().map(Into::into).collect() }
    }
}

impl Default for ColourCubes {
    fn default() -> Self {
        Self { target: "fabcde".to_owned(), touching: true, with_target: false }
    }
}

impl ColourCubes {
    /// Ball's problem: the target is `fabcde`, inner faces match, and the target's own cube is not
    /// used.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cube to copy, or `any` for each of the 30 in one position: the first in the alphabet
    /// that has `f` at the bottom.
    #[must_use]
    pub fn target(self, target: impl Into<String>) -> Self {
        Self { target: target.into(), ..self }
    }

    /// Whether faces that touch must match.
    #[must_use]
    pub fn touching(self, touching: bool) -> Self {
        Self { touching, ..self }
    }

    /// Whether the target's own cube may be one of the eight.
    #[must_use]
    pub fn with_target(self, with_target: bool) -> Self {
        Self { with_target, ..self }
    }
}

impl Problem for ColourCubes {
    type Solution = Block;

    fn validate(&self) -> Result<()> {
        if self.target != "any" {
            faces(&self.target).map_err(|error| error.at("target"))?;
        }
        Ok(())
    }

    fn check(&self, Block { target, cubes }: &Block) -> Result<()> {
        let goal = faces(target)?;
        let is_fixed = goal[0] == b'f' && goal[2..].iter().all(|&side| goal[2] <= side);
        let is_asked = if self.target == "any" { is_fixed } else { self.target == *target };
        ensure!(is_asked, "{target} is not a target that was asked for");
        ensure!(cubes.len() == 8, "there are {} cubes, not 8", cubes.len());
        let cubes = cubes.iter().map(|cube| faces(cube)).collect::<Result<Vec<_>>>()?;
        for (corner, cube) in cubes.iter().enumerate() {
            let number = corner + 1;
            ensure!(self.with_target || !is_same_cube(cube, &goal), "cube {number} is the target");
            let twin = cubes[..corner].iter().any(|other| is_same_cube(cube, other));
            ensure!(!twin, "cube {number} is used twice");
            for (axis, [ahead, behind]) in AXES.into_iter().enumerate() {
                let is_ahead = corner >> axis & 1 == 1;
                let (outer, inner) = if is_ahead { (ahead, behind) } else { (behind, ahead) };
                ensure!(cube[outer] == goal[outer], "cube {number} has the wrong {}", FACES[outer]);
                ensure!(
                    !self.touching || cube[inner] == cubes[corner ^ 1 << axis][outer],
                    "the {} of cube {number} touches another colour",
                    FACES[inner]
                );
            }
        }
        Ok(())
    }
}

fn faces(cube: &str) -> Result<[u8; 6]> {
    let faces = <[u8; 6]>::try_from(cube.as_bytes()).ok();
    faces.filter(|faces| b"abcdef".iter().all(|colour| faces.contains(colour))).ok_or_else(|| {
        let cube = quote(cube);
        Error::new(format!("{cube} is no cube: write each of the colours a to f once"))
    })
}

/// Two colourings are of one cube if they have the same opposite colours, and the same handedness.
fn is_same_cube(one: &[u8; 6], other: &[u8; 6]) -> bool {
    let shape = |cube: &[u8; 6]| {
        let mut pairs = AXES.map(|faces| faces.map(|face| cube[face]));
        let reversals = pairs.iter().filter(|pair| pair[0] > pair[1]).count();
        pairs.iter_mut().for_each(|pair| pair.sort_unstable());
        let swaps = [(0, 1), (0, 2), (1, 2)].iter().filter(|(a, b)| pairs[*a] > pairs[*b]).count();
        pairs.sort_unstable();
        (pairs, (reversals + swaps) % 2)
    };
    shape(one) == shape(other)
}
