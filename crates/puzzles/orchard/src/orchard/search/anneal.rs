//! Wanders among unions of orbits in a finite plane, by lifting out one orbit and planting another
//! with a chance that grows with the rows that it would complete. That is the heat-bath form of simulated
//! annealing (Kirkpatrick, Gelatt and Vecchi, 1983), at one temperature.

use fastrand::Rng;
use itertools::Itertools;

use super::plane::{Plane, Point};

/// The score of a full row; one that lacks a tree scores a quarter, if it has three.
const ROW: i32 = 8;
/// What a tree too many in a line costs.
const EXCESS: i32 = 25 * ROW;

pub(super) struct Annealer<'a> {
    plane: &'a Plane,
    per_row: usize,
    /// A line's score, by its trees.
    score: Vec<i32>,
    /// By line.
    trees: Vec<u8>,
    /// By point: what a tree there would add.
    gain: Vec<i32>,
    is_planted: Vec<bool>,
    /// By size.
    orbits: Vec<Vec<Vec<usize>>>,
    /// Each by its size and its place among those.
    planted: Vec<(usize, usize)>,
    pub(super) rows: usize,
    overfull: usize,
    /// The relative chance of a gain that is so much less than the best.
    chances: Vec<f32>,
    sums: Vec<f32>,
}

impl<'a> Annealer<'a> {
    /// `odds` is the relative chance of a gain that is less by one.
    pub(super) fn new(
        plane: &'a Plane,
        per_row: usize,
        orbits: Vec<Vec<usize>>,
        odds: f32,
    ) -> Self {
        let score = |trees: usize| match trees.checked_sub(per_row) {
            Some(0) => ROW,
            Some(excess) => -EXCESS * excess as i32,
            None if trees + 1 == per_row && trees >= 3 => ROW / 4,
            None => 0,
        };
        let (points, mut by_size) = (
            plane.points.len(),
            vec![Vec::new(); orbits.iter().map(Vec::len).max().unwrap_or(0) + 1],
        );
        orbits.into_iter().for_each(|orbit| by_size[orbit.len()].push(orbit));
        Self {
            plane,
            per_row,
            score: (0..plane.prime as usize + 4).map(score).collect(),
            trees: vec![0; points],
            gain: vec![0; points],
            is_planted: vec![false; points],
            orbits: by_size,
            planted: Vec::new(),
            rows: 0,
            overfull: 0,
            chances: std::iter::successors(Some(1.0), |chance| Some(chance * odds))
                .take(6 * ROW as usize)
                .collect(),
            sums: Vec::new(),
        }
    }

    pub(super) fn points(&self) -> Vec<Point> {
        self.is_planted.iter().positions(|&is| is).map(|at| self.plane.points[at]).collect()
    }

    /// Plants an orbit, or lifts it out.
    fn toggle(&mut self, (size, place): (usize, usize)) {
        for &point in &self.orbits[size][place] {
            self.is_planted[point] ^= true;
            for line in self.plane.incident[point].iter().map(|&line| usize::from(line)) {
                let old = usize::from(self.trees[line]);
                let new = if self.is_planted[point] { old + 1 } else { old - 1 };
                self.trees[line] = new as u8;
                self.rows =
                    self.rows + usize::from(new == self.per_row) - usize::from(old == self.per_row);
                self.overfull = self.overfull + usize::from(new > self.per_row)
                    - usize::from(old > self.per_row);
                let change = (self.score[new + 1] - self.score[new])
                    - (self.score[old + 1] - self.score[old]);
                if change != 0 {
                    self.plane.incident[line]
                        .iter()
                        .for_each(|&other| self.gain[usize::from(other)] += change);
                }
            }
        }
    }

    /// Plants an orbit, unless that overfills a line.
    fn try_to_plant(&mut self, orbit: (usize, usize)) -> bool {
        self.toggle(orbit);
        let fits = self.overfull == 0;
        if !fits {
            self.toggle(orbit);
        }
        fits
    }

    /// Plants so many trees at random, and says whether they fitted. Their orbits' sizes then stay.
    pub(super) fn plant_at_random(&mut self, trees: usize, random: &mut Rng) -> bool {
        let (sizes, mut left) =
            (self.orbits.iter().positions(|all| !all.is_empty()).collect_vec(), trees);
        for _ in 0..20 * trees {
            let size =
                sizes[if random.bool() { sizes.len() - 1 } else { random.usize(..sizes.len()) }];
            let place = random.usize(..self.orbits[size].len());
            if size <= left
                && !self.is_planted[self.orbits[size][place][0]]
                && self.try_to_plant((size, place))
            {
                self.planted.push((size, place));
                left -= size;
            }
        }
        left == 0
    }

    /// Returns whether anything has moved.
    pub(super) fn step(&mut self, random: &mut Rng) -> bool {
        let index = random.usize(..self.planted.len());
        let old @ (size, _) = self.planted[index];
        self.toggle(old);
        let gains = self.orbits[size].iter().map(|orbit| {
            if self.is_planted[orbit[0]] { i32::MIN / 2 } else { self.gain[orbit[0]] }
        });
        let (best, mut total) = (gains.clone().max().unwrap_or(0), 0.0);
        self.sums.clear();
        self.sums.extend(gains.map(|gain| {
            total += self.chances.get((best - gain) as usize).unwrap_or(&0.0);
            total
        }));
        let pick = random.f32() * total;
        let place = self.sums.partition_point(|&sum| sum <= pick);
        let has_moved =
            place != old.1 && place < self.sums.len() && self.try_to_plant((size, place));
        if has_moved {
            self.planted[index].1 = place
        } else {
            self.toggle(old)
        }
        has_moved
    }
}
