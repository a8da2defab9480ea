//! Recognises a lifted arrangement's coordinates as numbers of one field, and finds it a real root.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use super::lattice::{powers, relation};
use super::lift::Lifted;
use crate::orchard::rules::Planting;

const GREATEST_DEGREE: usize = 6;

/// A number of the lift, with its minimal polynomial.
struct Generator {
    number: BigInt,
    field: Vec<i128>,
}

pub(super) fn recognise(Lifted { modulus, points, rows }: Lifted) -> Option<Planting> {
    let mut generator = Generator { number: BigInt::zero(), field: vec![0, 1] };
    loop {
        let basis = powers(&generator.number, generator.field.len() - 2, &modulus);
        let express = |number: &BigInt| {
            let found = relation(&[&basis[..], std::slice::from_ref(number)].concat(), &modulus);
            let found = found
                .as_ref()
                .and_then(|found| found.split_last())
                .filter(|(last, _)| !last.is_zero());
            let (bottom, tops) = found.ok_or_else(|| number.clone())?;
            Ok::<_, BigInt>(
                tops.iter().map(|top| BigRational::new(-top, bottom.clone()).to_string()).collect(),
            )
        };
        match points.iter().map(|[x, y]| Ok::<_, BigInt>([express(x)?, express(y)?])).collect() {
            Ok(points) => {
                let root =
                    real_roots(&generator.field.iter().map(|&term| term as f64).collect_vec())
                        .pop()?;
                return Some(Planting::new(generator.field, root, points, rows));
            }
            // The sum of two numbers nearly always generates both.
            Err(stranger) => {
                generator =
                    generated_by(generator.number + stranger, generator.field.len(), &modulus)?
            }
        }
    }
}

/// The real field, of at least this degree, of a number.
fn generated_by(number: BigInt, least_degree: usize, modulus: &BigInt) -> Option<Generator> {
    let found = (1..=GREATEST_DEGREE)
        .find_map(|degree| relation(&powers(&number, degree, modulus), modulus))?;
    let sign = if found.last()? < &BigInt::zero() { -1 } else { 1 };
    let field = found
        .iter()
        .map(|term| Some(i128::from(term.to_i32()?) * sign))
        .collect::<Option<Vec<_>>>()?;
    let roots = real_roots(&field.iter().map(|&term| term as f64).collect_vec());
    if roots.is_empty() || field.len() <= least_degree {
        return None;
    }
    // A quadratic field is best known by a square root.
    let [c, b, a] = field[..] else { return Some(Generator { number, field }) };
    let discriminant = b * b - 4 * a * c;
    let factor = (1..=discriminant.isqrt().min(100_000))
        .rfind(|factor| discriminant % (factor * factor) == 0)?;
    let root = (number * (2 * a) + b) * BigInt::from(factor).modinv(modulus)?;
    Some(Generator {
        number: root.mod_floor(modulus),
        field: vec![-discriminant / (factor * factor), 0, 1],
    })
}

/// The simple real roots, rising. Each lies between two of the derivative's.
fn real_roots(polynomial: &[f64]) -> Vec<f64> {
    let [.., _, leading] = polynomial else { return Vec::new() };
    let value = |x: f64| polynomial.iter().rev().fold(0.0, |sum, term| sum * x + term);
    let slope = polynomial
        .iter()
        .zip(0..)
        .skip(1)
        .map(|(term, power)| term * f64::from(power))
        .collect_vec();
    let bound = 1.0 + polynomial.iter().map(|term| (term / leading).abs()).sum::<f64>();
    let fences = [-bound].into_iter().chain(real_roots(&slope)).chain([bound]).tuple_windows();
    let bisect = |(mut low, mut high): (f64, f64)| {
        for _ in 0..200 {
            let middle = low.midpoint(high);
            *(if (value(middle) < 0.0) == (value(low) < 0.0) { &mut low } else { &mut high }) =
                middle;
        }
        if value(low).abs() < value(high).abs() { low } else { high }
    };
    let roots = fences.filter(|&(low, high)| value(low) * value(high) < 0.0).map(bisect);
    roots.map(|root| if polynomial[0] == 0.0 && root.abs() < 1e-30 { 0.0 } else { root }).collect()
}
