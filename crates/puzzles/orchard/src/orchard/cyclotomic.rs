//! Points of finite order on a cubic, as finite points over Q(2 cos 2π/m).
//!
//! Write C(k) for 2 cos 2πk/m. The points (C(k+1) − C(k−1) : 2 − C(k) : C(k) − C(2k)), with (1 : 0 : 0)
//! for k = 0, lie on a cubic, and three are collinear exactly when their indices sum to 0 modulo m.
//! Division is by the product of the divisor's other conjugates, since the product of all is rational.

use std::f64::consts::TAU;

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::rules::Planting;

/// A sum of multiples of C(k), as pairs of the multiple and k.
type Cosines = Vec<(i64, usize)>;

/// The coefficients of the powers of a primitive m-th root of 1. Ours are real, and so symmetric.
type Element = Vec<BigInt>;

fn times(element: &Element, factor: &Cosines, conjugation: usize) -> Element {
    let order = element.len();
    let mut product = vec![BigInt::zero(); order];
    for &(multiple, k) in factor {
        let shift = k * conjugation % order;
        for (power, term) in product.iter_mut().enumerate().take(order / 2 + 1) {
            *term += (&element[(power + shift) % order]
                + &element[(power + order - shift) % order])
                * multiple;
        }
    }
    (order / 2 + 1..order).for_each(|power| product[power] = product[order - power].clone());
    product
}

/// The polynomial whose roots are the primitive m-th roots of 1, low degree first.
fn cyclotomic(order: usize) -> Vec<i64> {
    let mut rest = [vec![-1], vec![0; order - 1], vec![1]].concat();
    for divisor in (1..order).filter(|&divisor| order.is_multiple_of(divisor)).map(cyclotomic) {
        let mut quotient = vec![0; rest.len() + 1 - divisor.len()];
        for power in (0..quotient.len()).rev() {
            quotient[power] = rest[power + divisor.len() - 1];
            divisor
                .iter()
                .zip(&mut rest[power..])
                .for_each(|(term, rest)| *rest -= term * quotient[power]);
        }
        rest = quotient;
    }
    rest
}

/// Each C(k), from k = 0, as a polynomial in C(1), with `reduce` applied.
fn chebyshev(count: usize, reduce: impl Fn(&mut Vec<BigInt>)) -> Vec<Vec<BigInt>> {
    let mut all = vec![vec![BigInt::from(2)], vec![BigInt::zero(), BigInt::one()]];
    reduce(&mut all[1]);
    for k in 2..count {
        let mut next = [&[BigInt::zero()], &all[k - 1][..]].concat();
        next.iter_mut().zip(&all[k - 2]).for_each(|(term, before)| *term -= before);
        reduce(&mut next);
        all.push(next);
    }
    all
}

/// `constant` plus the multiples of C(1), C(2) and so on.
fn combine(
    constant: &BigInt,
    multiples: &[BigInt],
    cosines: &[Vec<BigInt>],
    length: usize,
) -> Vec<BigInt> {
    let mut sum = vec![BigInt::zero(); length];
    sum[0] += constant;
    for (multiple, cosine) in multiples.iter().zip(&cosines[1..]) {
        sum.iter_mut().zip(cosine).for_each(|(sum, term)| *sum += multiple * term);
    }
    sum
}

/// The points of these indices, for an order of at least 3, with no rows yet.
pub(super) fn on_acnodal_cubic(order: usize, indices: &[usize]) -> Planting {
    let palindrome = cyclotomic(order).into_iter().map(BigInt::from).collect_vec();
    let degree = palindrome.len() / 2;
    let field = combine(
        &palindrome[degree],
        &palindrome[degree + 1..],
        &chebyshev(degree + 1, |_| {}),
        degree + 1,
    );
    let cosines = chebyshev(order / 2 + 1, |terms| {
        if terms.len() > degree
            && let Some(top) = terms.pop()
        {
            terms
                .iter_mut()
                .zip(&field)
                .for_each(|(term, coefficient)| *term -= &top * coefficient);
        }
    });
    let in_powers = |element: &Element| {
        let middle = if order.is_multiple_of(2) { &element[order / 2] } else { &BigInt::ZERO };
        combine(&(&element[0] - middle), &element[1..order.div_ceil(2)], &cosines, degree)
    };

    // The first coordinate plus some multiple of the second is 0 at no point, and becomes the divisor.
    let divisor =
        |k: usize, slant: i64| vec![(1, k + 1), (-1, k + order - 1), (slant, 0), (-slant, k)];
    let real = |sum: Cosines| {
        sum.iter()
            .map(|&(times, k)| times as f64 * (TAU * k as f64 / order as f64).cos())
            .sum::<f64>()
    };
    let misses_all =
        |&slant: &i64| indices.iter().all(|&k| k == 0 || real(divisor(k, slant)).abs() > 1e-9);
    let slant = (0..).find(misses_all).expect("each point rules out one slant");
    let point = |&k: &usize| {
        if k == 0 {
            return [(); 2].map(|()| vec!["0".to_owned()]);
        }
        let mut one = vec![BigInt::zero(); order];
        one[0] = BigInt::one();
        let conjugations = (2..order.div_ceil(2)).filter(|power| power.gcd(&order) == 1);
        let others =
            conjugations.fold(one, |product, power| times(&product, &divisor(k, slant), power));
        let norm = in_powers(&times(&others, &divisor(k, slant), 1)).swap_remove(0);
        [vec![(1, 0), (-1, k)], vec![(1, k), (-1, 2 * k)]].map(|top| {
            let terms = in_powers(&times(&others, &top, 1)).into_iter();
            terms.map(|term| BigRational::new(term, norm.clone()).to_string()).collect()
        })
    };
    let points = indices.iter().map(point).collect();
    if degree == 1 {
        return Planting::new(vec![0, 1], 0.0, points, Vec::new());
    }
    let field =
        field.iter().map(|term| term.try_into().expect("they fit for our orders")).collect();
    Planting::new(field, 2.0 * (TAU / order as f64).cos(), points, Vec::new())
}
