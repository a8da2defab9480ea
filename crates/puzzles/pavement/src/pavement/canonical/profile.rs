//! The profile of two rows: how they stand to each two others.
//!
//! The product of four rows has a sum whose size no permutation or negation changes (Cooper,
//! Milas and Wallis, 1978).

use alcuin_bits::Vectors;

use super::scramble::scramble;

/// For each two rows, a hash of those sizes, as a symmetric matrix.
pub(super) fn profiles(tiles: &[i32], order: usize, vectors: Vectors) -> Vec<i32> {
    let mut sums = vectors.run(
        #[inline(always)]
        |_| match order.div_ceil(64) {
            1 => upper_sums::<1>(tiles, order),
            2 => upper_sums::<2>(tiles, order),
            3 | 4 => upper_sums::<4>(tiles, order),
            _ => upper_sums::<8>(tiles, order),
        },
    );
    for a in 0..order {
        for b in a + 1..order {
            let hash = scramble(sums[a * order + b] as u64) as i32;
            (sums[a * order + b], sums[b * order + a]) = (hash, hash);
        }
    }
    sums
}

/// Visits each four rows a < b < c < d once, and adds their term to all six of their pairs.
#[inline(always)]
fn upper_sums<const WORDS: usize>(tiles: &[i32], order: usize) -> Vec<i32> {
    let mut rows = vec![[0_u64; WORDS]; order];
    for (words, row) in rows.iter_mut().zip(tiles.chunks(order)) {
        for (column, &tile) in row.iter().enumerate() {
            words[column / 64] |= u64::from(tile < 0) << (column % 64);
        }
    }
    let terms: Vec<_> =
        (0..=order).map(|black| scramble(black.min(order - black) as u64) as i32).collect();
    let add = |sum: &mut i32, term| *sum = sum.wrapping_add(term);
    let (mut sums, mut with_both) = (vec![0; order * order], vec![0; order]);
    for a in 0..order {
        for b in a + 1..order {
            for c in b + 1..order {
                let three: [u64; WORDS] =
                    std::array::from_fn(|word| rows[a][word] ^ rows[b][word] ^ rows[c][word]);
                let with_c = &mut sums[c * order..][c + 1..order];
                let mut total = 0;
                for ((row, with_c), with_both) in
                    rows[c + 1..].iter().zip(with_c).zip(&mut with_both[c + 1..])
                {
                    let mut black = 0;
                    for word in 0..WORDS {
                        black += (three[word] ^ row[word]).count_ones();
                    }
                    let term = terms[black as usize];
                    add(with_c, term);
                    add(with_both, term);
                    add(&mut total, term);
                }
                add(&mut sums[a * order + b], total);
                let total = std::mem::take(&mut with_both[c]).wrapping_add(total);
                add(&mut sums[a * order + c], total);
                add(&mut sums[b * order + c], total);
            }
        }
    }
    sums
}
