//! The equivalences of designs. Each symmetry is a motion, a cyclic shift, and a turn of every tile.

use std::sync::OnceLock;

use alcuin_core::{BigUint, Job, Result};
use alcuin_symmetry::{Group, Motion, burnside, cycles};
use itertools::{Itertools, iproduct};

use super::rules::{Design, Truchet};

#[derive(Clone)]
pub(super) struct Symmetries {
    size: [usize; 2],
    motions: Vec<Motion>,
    shifts: bool,
    /// In quarter turns. Swapping the colours is two.
    turns: Vec<usize>,
}

impl Symmetries {
    pub(super) fn new(&Truchet { rows, columns, .. }: &Truchet, names: &[&str]) -> Self {
        let has = |name| names.contains(&name);
        let is_wanted = |&(index, motion): &(usize, Motion)| {
            index == 0 || has("dihedral") || has("rotation") && motion.is_rotation()
        };
        Self {
            size: [rows, columns],
            motions: Motion::all(rows, columns)
                .enumerate()
                .filter(is_wanted)
                .map(|one| one.1)
                .collect(),
            shifts: has("torus"),
            turns: (0..4)
                .filter(|&turn| turn == 0 || has("turn") || turn == 2 && has("swap"))
                .collect(),
        }
    }

    fn cell(&self, motion: Motion, shift: [usize; 2], cell: [usize; 2]) -> [usize; 2] {
        let moved = motion.cell(cell);
        [0, 1].map(|k| (moved[k] + shift[k]) % self.size[k])
    }

    /// Shifts that stand for all that can follow a motion, each with how many it stands for.
    fn shifts(&self, motion: Motion) -> Vec<([usize; 2], usize)> {
        if !self.shifts {
            return vec![([0, 0], 1)];
        } else if motion.transposes() {
            // Moving the origin trades one part of the shift for the other.
            return (0..self.size[0]).map(|shift| ([shift, 0], self.size[1])).collect();
        }
        // Rows and columns move apart, and only the cycles of each matter.
        let [down, across] = [0, 1].map(|k| {
            let along = |at: usize| if k == 0 { [at, 0] } else { [0, at] };
            let shape = |&shift: &usize| {
                cycles(self.size[k], |at| self.cell(motion, along(shift), along(at))[k])
            };
            (0..self.size[k]).into_group_map_by(shape).into_values().collect_vec()
        });
        iproduct!(&down, &across).map(|(a, b)| ([a[0], b[0]], a.len() * b.len())).collect()
    }

    /// By Burnside's lemma. Round a cycle of cells one tile fixes the rest, if it comes back as it was.
    pub(super) fn classes(&self, job: &Job<Truchet>) -> Result<BigUint> {
        let [rows, columns] = self.size;
        let all = self
            .motions
            .iter()
            .flat_map(|&motion| self.shifts(motion).into_iter().map(move |shift| (motion, shift)));
        let terms = job.map(all, |(motion, (shift, weight))| {
            let cycles = cycles(rows * columns, |at| {
                let [row, column] = self.cell(motion, shift, [at / columns, at % columns]);
                row * columns + column
            });
            let kept = self.turns.iter().map(|turn| {
                let returns = |corner, length: usize| {
                    (0..length % 4).fold(corner, |at, _| (motion.corner(at) + turn) % 4) == corner
                };
                let choices = |length| {
                    BigUint::from((0..4).filter(|&corner| returns(corner, length)).count())
                };
                cycles
                    .iter()
                    .map(|(&length, &count)| choices(length).pow(count as u32))
                    .product::<BigUint>()
            });
            kept.map(|kept| (kept, weight)).collect_vec()
        })?;
        Ok(burnside(terms.into_iter().flatten()))
    }

    /// The group is listed only if designs are.
    pub(super) fn classifier(self) -> impl Fn(&Design) -> Option<usize> {
        let group = OnceLock::new();
        move |design| {
            let group = group.get_or_init(|| {
                let tiles = iproduct!(0..self.size[0], 0..self.size[1], 0..4)
                    .map(|(row, column, corner)| ([row, column], corner));
                let shifts =
                    [[0, 0], [1, 0], [0, 1]].into_iter().take(if self.shifts { 3 } else { 1 });
                Group::new(
                    tiles,
                    iproduct!(&self.motions, shifts, &self.turns),
                    |&(&motion, shift, turn), &(cell, corner)| {
                        (self.cell(motion, shift, cell), (motion.corner(corner) + turn) % 4)
                    },
                )
            });
            group.class_size(design.tiles())
        }
    }
}
