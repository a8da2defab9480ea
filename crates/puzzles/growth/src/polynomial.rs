//! Polynomials with rational coefficients, from degree 0 up.

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::One;

/// The polynomial of least degree with these values at `first`, `first + step` and so on, by Newton's
/// forward differences. It has a coefficient for each value.
pub(crate) fn through(first: i64, step: usize, mut values: Vec<BigInt>) -> Vec<String> {
    let count = values.len();
    for order in 1..count {
        (order..count).rev().for_each(|at| values[at] = &values[at] - &values[at - 1]);
    }
    // Horner's rule, over one denominator.
    let (mut tops, mut bottom) = (Vec::<BigInt>::new(), BigInt::one());
    for (order, difference) in values.into_iter().enumerate().rev() {
        let node = BigInt::from(first) + order * step;
        tops.insert(0, BigInt::ZERO);
        (1..tops.len()).for_each(|power| tops[power - 1] = &tops[power - 1] - &tops[power] * &node);
        bottom *= (order + 1) * step;
        tops[0] += difference * &bottom;
    }
    tops.into_iter().map(|top| BigRational::new(top, bottom.clone()).to_string()).collect()
}

/// As people write it, from the highest power of n down.
pub(crate) fn spelling(coefficients: &[String]) -> String {
    sum(coefficients.iter().enumerate().rev().map(|(power, times)| match power {
        0 => (times, String::new()),
        1 => (times, "n".to_owned()),
        _ => (times, format!("n^{power}")),
    }))
}

/// Each term is a coefficient and what that multiplies, which may be nothing.
pub(crate) fn sum<'a>(terms: impl Iterator<Item = (&'a String, String)>) -> String {
    let terms = terms.filter(|term| term.0 != "0").map(|(times, unit)| match times.as_str() {
        _ if unit.is_empty() => times.clone(),
        "1" | "-1" => times.replace('1', &unit),
        _ => format!("{times} {unit}"),
    });
    terms.pad_using(1, |_| "0".to_owned()).join(" + ").replace("+ -", "- ")
}
