//! Why there cannot be more rows: by counting, and by SAT over arrangements of pseudolines, which
//! are encoded as signotopes (Felsner and Weil, 2001).

use alcuin_core::{Error, Result, ensure};
use alcuin_sat::{Cnf, Lit};
use itertools::Itertools;

use super::rules::Orchard;

/// Beyond this the clauses are too many to build.
pub(super) const MOST_TREES_ENCODED: usize = 16;

const PAIRS: &str = "Two trees lie in at most one row, and two rows share at most one tree.";
const TWO_POINT_LINES: &str = "Two trees lie in at most one row, and n points that are not all on one \
    line have at least 3n/7 lines through just two of them (Kelly and Moser).";

/// The most rows that counting allows, and the theorem.
pub(super) fn by_counting(&Orchard { trees, per_row, .. }: &Orchard) -> (usize, &'static str) {
    let pairs = |count: usize| count * count.saturating_sub(1) / 2;
    // The rows meet least often when they are spread evenly over the trees.
    let meetings = |rows: usize| {
        let (each, extra) = (rows * per_row / trees, rows * per_row % trees);
        extra * pairs(each + 1) + (trees - extra) * pairs(each)
    };
    let most = trees * ((trees - 1) / (per_row - 1)) / per_row;
    let most = (1..=most).take_while(|&rows| meetings(rows) <= pairs(rows)).count();
    match (pairs(trees).saturating_sub((3 * trees).div_ceil(7)) / 3, per_row) {
        (fewer, 3) if trees > 3 && fewer < most => (fewer, TWO_POINT_LINES),
        _ => (most, PAIRS),
    }
}

pub(super) fn encode(orchard: &Orchard, cnf: &mut Cnf) -> Result<()> {
    let rows = orchard.at_least.ok_or_else(|| Error::new("the clauses need at-least="))?;
    ensure!(
        orchard.trees <= MOST_TREES_ENCODED,
        "the clauses are for up to {MOST_TREES_ENCODED} trees"
    );
    pseudolines(orchard, rows, cnf);
    Ok(())
}

/// Whether the turns of the four triples of four points, in order, can be these. With the points
/// sorted by x, the slopes make the turns monotone, and two that are straight make all so.
fn is_possible(turns: &[i8]) -> bool {
    let straight = turns.iter().filter(|&&turn| turn == 0).count();
    (straight <= 1 || straight == 4) && (turns.is_sorted() || turns.iter().rev().is_sorted())
}

/// Clauses that any planting with so many rows satisfies. Turn the plane until no two trees have the
/// same x, and number them from the left; each three then turn left or right, or go straight.
pub(super) fn pseudolines(&Orchard { trees, per_row, .. }: &Orchard, rows: usize, cnf: &mut Cnf) {
    let triples = (0..trees).array_combinations::<3>();
    let turns = cnf.variables("turn", triples.clone().cartesian_product([-1_i8, 0, 1]));
    // A mirror reverses every turn.
    cnf.break_symmetry(|cnf| {
        triples.clone().take(1).for_each(|first| cnf.clause([!turns[(first, -1)]]))
    });
    triples.for_each(|triple| cnf.exactly_one([-1, 0, 1].map(|turn| turns[(triple, turn)])));
    let all = (0..4)
        .map(|_| [-1, 0, 1])
        .multi_cartesian_product()
        .filter(|turns| is_possible(turns))
        .collect_vec();
    for [a, b, c, d] in (0..trees).array_combinations() {
        let triples = [[a, b, c], [a, b, d], [a, c, d], [b, c, d]];
        // Every sequence that is not possible has three turns that show it.
        for places in (0..4).array_combinations::<3>() {
            for seen in (0..3).map(|_| [-1, 0, 1]).multi_cartesian_product() {
                if !all
                    .iter()
                    .any(|turns| places.iter().zip(&seen).all(|(&at, &turn)| turns[at] == turn))
                {
                    cnf.clause(
                        places.iter().zip(seen).map(|(&at, turn)| !turns[(triples[at], turn)]),
                    );
                }
            }
        }
    }
    let is_row = cnf.variables("row", (0..trees).combinations(per_row));
    let straight = |mut triple: [usize; 3]| -> Lit {
        triple.sort_unstable();
        turns[(triple, 0)]
    };
    for (row, holds) in is_row.iter() {
        for tree in (0..trees).filter(|tree| !row[..2].contains(tree)) {
            let in_line = straight([row[0], row[1], tree]);
            cnf.clause([!holds, if row.contains(&tree) { in_line } else { !in_line }]);
        }
    }
    // Count by first trees, each of which starts only a few rows.
    let mut digits = Vec::new();
    for first in 0..trees {
        let (count, most) =
            (cnf.count(is_row.select(|row| row[0] == first)), (trees - 1 - first) / (per_row - 1));
        cnf.clause([!count.at_least(most + 1)]);
        digits.extend((1..=most).map(|number| count.at_least(number)));
    }
    cnf.at_least(rows, digits);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_possible_turns_are_those_of_real_points() {
        let heights = (0..4).map(|_| -6..=6).multi_cartesian_product();
        let turns = heights.map(|y| {
            let turn = |[a, b, c]: [usize; 3]| {
                ((b - a) as i64 * (y[c] - y[a]) - (c - a) as i64 * (y[b] - y[a])).signum() as i8
            };
            (0..4).array_combinations().map(turn).collect_vec()
        });
        let possible =
            (0..4).map(|_| [-1, 0, 1]).multi_cartesian_product().filter(|turns| is_possible(turns));
        assert_eq!(turns.sorted().dedup().collect_vec(), possible.collect_vec());
    }
}
