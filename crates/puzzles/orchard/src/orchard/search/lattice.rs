//! Small integer relations modulo a large number, by LLL reduction (Lenstra, Lenstra and Lovász,
//! 1982) in its integral form (de Weger, 1987).

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

/// Coefficients that make the sum of 1 and these numbers 0 modulo `modulus`, if there are some so
/// small that they can hardly be chance.
pub(super) fn relation(numbers: &[BigInt], modulus: &BigInt) -> Option<Vec<BigInt>> {
    let size = numbers.len() + 1;
    let basis =
        [modulus.clone()].into_iter().chain(numbers.iter().map(|number| -number)).enumerate().map(
            |(row, first)| {
                [first]
                    .into_iter()
                    .chain((1..size).map(|column| BigInt::from(u8::from(column == row))))
                    .collect()
            },
        );
    let shortest = Lattice::new(basis.collect()).reduce();
    let bits = shortest.iter().map(BigInt::bits).max().unwrap_or(0);
    (10 * bits * (size as u64) < 8 * modulus.bits()).then_some(shortest)
}

struct Lattice {
    basis: Vec<Vec<BigInt>>,
    /// The Gram determinants of the first 0, 1, … vectors.
    volumes: Vec<BigInt>,
    /// The Gram–Schmidt coefficients λ, each times the volume that makes it whole.
    lambdas: Vec<Vec<BigInt>>,
}

impl Lattice {
    fn new(basis: Vec<Vec<BigInt>>) -> Self {
        let (mut volumes, mut lambdas) = (vec![BigInt::one()], Vec::<Vec<BigInt>>::new());
        for (row, vector) in basis.iter().enumerate() {
            let mut own: Vec<BigInt> = Vec::new();
            for (column, other) in basis[..=row].iter().enumerate() {
                let theirs = lambdas.get(column).unwrap_or(&own);
                let product: BigInt = vector.iter().zip(other).map(|(a, b)| a * b).sum();
                let entry = (0..column).fold(product, |sum, k| {
                    (sum * &volumes[k + 1] - &own[k] * &theirs[k]) / &volumes[k]
                });
                own.push(entry);
            }
            volumes.extend(own.pop());
            lambdas.push(own);
        }
        Self { basis, volumes, lambdas }
    }

    /// Returns the first vector of a reduced basis.
    fn reduce(mut self) -> Vec<BigInt> {
        let mut row = 1;
        while row < self.basis.len() {
            (0..row).rev().for_each(|other| self.size_reduce(row, other));
            let (volumes, lambda) = (&self.volumes, &self.lambdas[row][row - 1]);
            let swapped = &volumes[row + 1] * &volumes[row - 1] + lambda * lambda;
            if &swapped * 4 < &volumes[row] * &volumes[row] * 3 {
                self.swap(row, swapped / &volumes[row]);
                row = (row - 1).max(1);
            } else {
                row += 1;
            }
        }
        self.basis.swap_remove(0)
    }

    fn size_reduce(&mut self, row: usize, other: usize) {
        let (lambda, volume) = (&self.lambdas[row][other], &self.volumes[other + 1]);
        if lambda.abs() * 2 <= *volume {
            return;
        }
        let times = (lambda * 2_u8 + volume).div_floor(&(volume * 2_u8));
        self.lambdas[row][other] -= &times * volume;
        for table in [&mut self.basis, &mut self.lambdas] {
            let (earlier, later) = table.split_at_mut(row);
            later[0]
                .iter_mut()
                .zip(&earlier[other])
                .for_each(|(entry, theirs)| *entry -= &times * theirs);
        }
    }

    /// Swaps a vector with the one before it, after which the volume up to that one is `volume`.
    fn swap(&mut self, row: usize, volume: BigInt) {
        self.basis.swap(row, row - 1);
        self.lambdas.swap(row, row - 1);
        let lambda = self.lambdas[row - 1].pop().unwrap_or_else(BigInt::zero);
        for later in &mut self.lambdas[row + 1..] {
            let second = (&self.volumes[row + 1] * &later[row - 1] - &lambda * &later[row])
                / &self.volumes[row];
            later[row - 1] = (&volume * &later[row] + &lambda * &second) / &self.volumes[row + 1];
            later[row] = second;
        }
        self.lambdas[row].push(lambda);
        self.volumes[row] = volume;
    }
}

/// The first so many powers of a number, from the first.
pub(super) fn powers(number: &BigInt, count: usize, modulus: &BigInt) -> Vec<BigInt> {
    std::iter::successors(Some(number.clone()), |power| Some(power * number % modulus))
        .take(count)
        .collect_vec()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_planted_relation_is_found_and_no_other() {
        let modulus = BigInt::from(19).pow(100);
        let noise = |seed: u32| BigInt::from(seed).pow(997) % &modulus;
        for size in 1..6 {
            let mut numbers = (2..).map(noise).take(size).collect_vec();
            assert_eq!(relation(&numbers, &modulus), None);
            let sum: BigInt = numbers.iter().zip(5..).map(|(number, times)| number * times).sum();
            numbers.push((sum + 4_u8) % &modulus);
            let found = relation(&numbers, &modulus).unwrap().iter().map(BigInt::abs).collect_vec();
            assert_eq!(found, (4..5 + size).chain([1]).map(BigInt::from).collect_vec());
        }
    }
}
