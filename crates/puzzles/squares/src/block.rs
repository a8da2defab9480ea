//! The squares in a block of unit cells, and the bound that follows for any figure.

/// The squares in a block. The cell in row i and column j, from 1, is the far corner of min(i, j).
pub(crate) fn squares_in_block(rows: u64, columns: u64) -> u64 {
    let (short, long) = (rows.min(columns), rows.max(columns));
    short * (short + 1) * (3 * long + 1 - short) / 6
}

/// The most squares that so many segments can make: those of the squarest block.
pub(crate) fn most_squares(lines: u64) -> u64 {
    let sides = lines.saturating_sub(2);
    squares_in_block(sides / 2, sides.div_ceil(2))
}

/// The fewest segments that the bound allows for so many squares.
pub(crate) fn fewest_lines(squares: u64) -> u64 {
    (4..).find(|&lines| most_squares(lines) >= squares).expect("the bound grows without limit")
}

/// The ways to share lines between two directions so that they can make `squares`:
/// the fewer first, and the most even share first.
pub(crate) fn splits(lines: u64, squares: u64) -> impl Iterator<Item = (usize, usize)> {
    let shares = (2..=lines / 2).rev().map(move |fewer| (fewer, lines - fewer));
    shares
        .take_while(move |&(fewer, more)| squares_in_block(fewer - 1, more - 1) >= squares)
        .map(|(fewer, more)| (fewer as usize, more as usize))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bound_is_the_stated_polynomial() {
        for lines in 3..400 {
            let stated = match lines % 2 {
                0 => lines * (lines - 1) * (lines - 2) / 24,
                _ => (lines - 3) * (lines - 1) * (lines + 1) / 24,
            };
            assert_eq!(most_squares(lines), stated);
        }
        assert_eq!([1, 91, 92, 330, 331].map(fewest_lines), [4, 14, 15, 21, 22]);
    }
}
