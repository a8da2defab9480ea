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
    let terms =
        coefficients.iter().enumerate().rev().filter(|term| term.1 != "0").map(|(power, times)| {
            let unit = if power == 1 { "n".to_owned() } else { format!("n^{power}") };
            match (power, times.as_str()) {
                (0, _) => times.clone(),
                (_, "1" | "-1") => times.replace('1', &unit),
                _ => format!("{times} {unit}"),
            }
        });
    terms.pad_using(1, |_| "0".to_owned()).join(" + ").replace("+ -", "- ")
}
