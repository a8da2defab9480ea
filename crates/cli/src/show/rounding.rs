//! An estimate with its error, to no more digits than it knows.

/// From here on, a figure is written with an exponent.
const LARGE: f64 = 1e6;

/// The error keeps one digit, or two if the first is 1 or 2, and the size is rounded at the same place.
/// A size that is smaller than that keeps one digit. Both must be finite, and the error above 0.
pub(super) fn with_error(size: f64, error: f64) -> String {
    let mut place = magnitude(error);
    if error < 3.0 * 10_f64.powi(place) {
        place -= 1;
    }
    let of_size = if size > 0.0 { place.min(magnitude(size)) } else { place };
    let has_exponent = size.max(error) >= LARGE;
    let [size, error] = [(size, of_size), (error, place)].map(|(figure, place)| {
        let unit = 10_f64.powi(place);
        let rounded = (figure / unit).round() * unit;
        match has_exponent && rounded > 0.0 {
            true => format!("{rounded:.*e}", (magnitude(rounded) - place).max(0) as usize),
            false => format!("{rounded:.*}", (-place).max(0) as usize),
        }
    });
    format!("{size} ± {error}")
}

/// The power of ten of the first digit.
fn magnitude(figure: f64) -> i32 {
    (figure.log10() + 1e-9).floor() as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_digits_end_where_the_error_begins() {
        for (size, error, expected) in [
            (4823.0, 1512.0, "4800 ± 1500"),
            (4823.0, 712.0, "4800 ± 700"),
            (7.016, 1.432, "7.0 ± 1.4"),
            (0.052, 0.004, "0.052 ± 0.004"),
            (89_123_456.0, 18_034_567.0, "8.9e7 ± 1.8e7"),
            (9.97e20, 4.1e19, "1.00e21 ± 4e19"),
            (5.0, 412.0, "5 ± 400"),
            (0.0, 0.004, "0.000 ± 0.004"),
        ] {
            assert_eq!(with_error(size, error), expected);
        }
    }
}
