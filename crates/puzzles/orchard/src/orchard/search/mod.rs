//! The search: anneal in a finite projective plane, lift to a number field, and demand a real root.
//!
//! A finite plane has few points, so coincidences that real points almost never meet are common in it.
//! It also has arrangements that the reals lack, which is why only a lifted one counts. Each attempt
//! draws its own prime, symmetry and temperature.

mod anneal;
mod lattice;
mod lift;
mod plane;
mod recognise;

use std::sync::OnceLock;

use alcuin_core::{Job, Problem, Result};
use fastrand::Rng;

use self::anneal::Annealer;
use self::plane::Plane;
use super::rules::{Orchard, Planting};

pub(super) const MOST_TREES: usize = 40;

const PRIMES: [i64; 10] = [11, 13, 17, 19, 23, 29, 31, 37, 41, 43];
/// The orders of rotations, as often as they should be tried.
const ORDERS: [usize; 12] = [1, 1, 2, 2, 3, 3, 3, 4, 5, 5, 6, 7];
/// Every so many attempts, if they fail, go on to a cold walk.
const COLD_PERIOD: u32 = 8;
/// It is in the planes of the first few primes.
const COLD_PRIMES: usize = 4;

/// How one walk goes.
struct Schedule {
    /// The order of its rotation, and whether it has a reflection.
    symmetry: (usize, bool),
    /// The least odds of a worse move, and how much greater they may be.
    odds: [f32; 2],
    steps: usize,
    /// It ends after so many arrangements that do not lift.
    most_failures: usize,
}

/// An arrangement with no symmetry is rare, and takes a long walk at a low temperature.
const COLD: Schedule =
    Schedule { symmetry: (1, false), odds: [0.35, 0.12], steps: 6000, most_failures: 6 };

pub(super) fn serves(orchard: &Orchard) -> bool {
    orchard.per_row > 2 && orchard.trees <= MOST_TREES
}

/// The first planting with at least so many rows that these attempts find.
pub(super) fn find(
    orchard: &Orchard,
    rows: usize,
    attempts: u32,
    job: &mut Job<Orchard>,
) -> Result<Option<Planting>> {
    let (planes, seed) = ([const { OnceLock::new() }; PRIMES.len()], job.seed());
    let wanted = orchard.at_least(rows);
    job.first(|walk| {
        for number in 0..attempts {
            walk.child(|walk| {
                let mut random = Rng::with_seed(
                    Rng::with_seed(seed).u64(..) ^ (rows as u64) << 32 ^ u64::from(number),
                )
                .fork();
                let plane = |prime: usize| planes[prime].get_or_init(|| Plane::new(PRIMES[prime]));
                let first = plane(random.usize(..PRIMES.len()));
                let symmetry = (ORDERS[random.usize(..ORDERS.len())], random.u8(..3) == 0);
                let warm = Schedule { symmetry, odds: [0.55, 0.25], steps: 1500, most_failures: 2 };
                let mut found = attempt(&wanted, rows, first, &warm, &mut random);
                if found.is_none() && number % COLD_PERIOD == COLD_PERIOD - 1 {
                    let small = plane(random.usize(..COLD_PRIMES));
                    found = attempt(&wanted, rows, small, &COLD, &mut random);
                }
                found.into_iter().for_each(|found| walk.found(|| found));
            });
        }
    })
}

fn attempt(
    orchard: &Orchard,
    rows: usize,
    plane: &Plane,
    schedule: &Schedule,
    random: &mut Rng,
) -> Option<Planting> {
    let Schedule { symmetry: (order, reflects), odds, steps, most_failures } = *schedule;
    let orbits = plane.orbits(order, reflects, random.usize(..))?;
    let mut annealer =
        Annealer::new(plane, orchard.per_row, orbits, odds[0] + odds[1] * random.f32());
    annealer.plant_at_random(orchard.trees, random).then_some(())?;
    let hits = (0..steps).filter_map(|_| {
        let has_moved = annealer.step(random);
        (has_moved && annealer.rows >= rows).then(|| annealer.points())
    });
    hits.take(most_failures).find_map(|points| {
        let planting = recognise::recognise(lift::lift(&points, plane.prime, orchard.per_row)?)?;
        // Recognition is a guess, however good.
        orchard.check(&planting).is_ok().then_some(planting)
    })
}
