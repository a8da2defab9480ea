//! What makes a Delaney–Dress symbol that of a tessellation by regular polygons.

use alcuin_core::{Problem, Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Edge-to-edge tilings of the plane by regular polygons, with so many orbits of vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tessellation {
    pub(crate) uniformity: usize,
    pub(crate) regular: bool,
}

/// A solution of [`Tessellation`]: its minimal Delaney–Dress symbol.
///
/// A flag is a vertex, with an edge at it and a tile at that. Each list has an entry for each orbit of
/// flags under the tiling's symmetries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Symbol {
    /// The flag that differs only in its vertex, only in its edge, and only in its tile.
    pub neighbours: Vec<[usize; 3]>,
    /// The sides of the flag's tile.
    pub sides: Vec<u8>,
}

impl Tessellation {
    /// Those with so many orbits of vertices.
    pub fn new(uniformity: usize) -> Self {
        Self { uniformity, regular: false }
    }

    /// Whether all tiles must be alike.
    #[must_use]
    pub fn regular(self, regular: bool) -> Self {
        Self { regular, ..self }
    }
}

impl Symbol {
    /// The symbol with these fields.
    pub fn new(neighbours: Vec<[usize; 3]>, sides: Vec<u8>) -> Self {
        Self { neighbours, sides }
    }

    /// For each flag, the first that these kinds of step can reach from it.
    pub(crate) fn orbits(&self, steps: &[usize]) -> Vec<usize> {
        let mut firsts = vec![usize::MAX; self.sides.len()];
        for first in 0..firsts.len() {
            let mut waiting = vec![first];
            while let Some(flag) = waiting.pop() {
                if firsts[flag] == usize::MAX {
                    firsts[flag] = first;
                    waiting.extend(steps.iter().map(|&step| self.neighbours[flag][step]));
                }
            }
        }
        firsts
    }

    /// The polygons round a flag's vertex, if their angles make a full turn just as the flag comes back.
    pub(crate) fn figure(&self, start: usize) -> Option<Vec<u8>> {
        let (mut flag, mut polygons, mut top, mut bottom) = (start, Vec::new(), 0, 1);
        while top < 2 * bottom {
            let sides = u64::from(self.sides[flag]);
            (top, bottom) = (top * sides + (sides - 2) * bottom, bottom * sides);
            polygons.push(self.sides[flag]);
            flag = self.neighbours[self.neighbours[flag][1]][2];
        }
        (top == 2 * bottom && flag == start).then_some(polygons)
    }
}

impl Problem for Tessellation {
    type Solution = Symbol;

    fn check(&self, symbol @ Symbol { neighbours: next, sides }: &Symbol) -> Result<()> {
        let flags = sides.len();
        let is_shaped = (1..=12 * self.uniformity).contains(&flags) && next.len() == flags;
        ensure!(
            is_shaped && next.iter().flatten().all(|&flag| flag < flags),
            "the lists do not fit each other"
        );
        ensure!(sides.iter().all(|&sides| sides >= 3), "a tile has fewer than 3 sides");
        for flag in 0..flags {
            ensure!(
                (0..3).all(|step| next[next[flag][step]][step] == flag),
                "a step from flag {flag} does not undo itself"
            );
            ensure!(
                next[next[flag][0]][2] == next[next[flag][2]][0],
                "the edge at flag {flag} does not have two sides"
            );
            let round = (0..sides[flag]).fold(flag, |at, _| next[next[at][0]][1]);
            ensure!(
                round == flag && (0..2).all(|step| sides[next[flag][step]] == sides[flag]),
                "the tile at flag {flag} does not close"
            );
        }
        let vertices = symbol.orbits(&[1, 2]).into_iter().unique().collect_vec();
        ensure!(
            vertices.iter().all(|&flag| symbol.figure(flag).is_some()),
            "the angles at a vertex do not make 360°"
        );
        ensure!(
            vertices.len() == self.uniformity,
            "there are {} orbits of vertices",
            vertices.len()
        );
        ensure!(symbol.orbits(&[0, 1, 2]).iter().all(|&first| first == 0), "it is not connected");
        ensure!(!self.regular || sides.iter().all_equal(), "the tiles are not all alike");
        // Flags that no walk can tell apart are one orbit of a larger group.
        let (mut kinds, mut count) =
            (sides.iter().map(|&sides| usize::from(sides)).collect_vec(), 0);
        while count < flags {
            let views = (0..flags)
                .map(|flag| (kinds[flag], next[flag].map(|other| kinds[other])))
                .collect_vec();
            let distinct = views.iter().sorted_unstable().dedup().collect_vec();
            ensure!(distinct.len() > count, "the tiling has more symmetry than the symbol shows");
            count = distinct.len();
            kinds =
                views.iter().map(|view| distinct.partition_point(|&other| other < view)).collect();
        }
        Ok(())
    }
}
