//! What a seed does: it renumbers the variables and reorders the clauses that a solver sees.
//! Such scrambling (Biere and Heule, 2019) changes the course of any solver, whether or not it takes
//! a seed. Seed 0 changes nothing.

use crate::clauses::{literal, variable};

pub(crate) struct Scrambling {
    seed: u64,
    /// By variable, less 1. Both are empty for seed 0.
    new_of: Vec<usize>,
    old_of: Vec<usize>,
}

impl Scrambling {
    pub(crate) fn new(variables: usize, seed: u64) -> Self {
        let new_of = if seed == 0 { Vec::new() } else { permutation(variables, seed) };
        let mut old_of = vec![0; new_of.len()];
        new_of.iter().enumerate().for_each(|(old, &new)| old_of[new] = old);
        Self { seed, new_of, old_of }
    }

    pub(super) fn forth(&self, literal: i32) -> i32 {
        rename(&self.new_of, literal)
    }

    /// Variables that the solver brought in keep their numbers.
    pub(crate) fn back(&self, literal: i32) -> i32 {
        rename(&self.old_of, literal)
    }

    pub(super) fn order(&self, clauses: usize) -> Vec<usize> {
        if self.seed == 0 { (0..clauses).collect() } else { permutation(clauses, !self.seed) }
    }

    pub(super) fn restore(&self, values: Vec<bool>) -> Vec<bool> {
        if self.seed == 0 { values } else { self.new_of.iter().map(|&new| values[new]).collect() }
    }
}

fn permutation(length: usize, seed: u64) -> Vec<usize> {
    let mut numbers: Vec<_> = (0..length).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut numbers);
    numbers
}

fn rename(table: &[usize], old: i32) -> i32 {
    table.get(variable(old) - 1).map_or(old, |new| literal(new + 1, old > 0))
}
