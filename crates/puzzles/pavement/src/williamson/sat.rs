//! The strategy `sat`. Each sequence has a variable for whether it starts with −1, and one for each
//! later entry of its first half, for whether that differs from the start.
//!
//! It states the rules and no theorem, so that it checks `match`, which leans on several.

use alcuin_core::Result;
use alcuin_sat::{Cnf, Lit, Model, Variables};
use itertools::{Itertools, iproduct};

use super::halves::fold;
use super::rules::{Quartet, Williamson};

/// A sequence, and an index.
type Entry = (usize, usize);

pub(super) fn encode(
    &Williamson { length }: &Williamson,
    cnf: &mut Cnf,
) -> Result<Variables<Entry>> {
    let half = length / 2;
    let flips = cnf.variables("flip", iproduct!(0..4, 1..=half).chain(iproduct!(0..4, [0])));
    // No autocorrelation depends on the start, so a solver need not learn each fact 16 times.
    let entry = |which, index| match fold(index, length) {
        0 => Lit::FALSE,
        bit => flips[(which, bit)],
    };
    // Each sequence can be negated to start with +1, and the four can then be sorted.
    cnf.break_symmetry(|cnf| {
        (0..4).for_each(|which| cnf.clause([!flips[(which, 0)]]));
        for (low, high) in (0..4).tuple_windows() {
            cnf.lex((1..=half).map(|at| entry(low, at)), (1..=half).map(|at| entry(high, at)));
        }
    });
    // At the shift 2h, the product of entries −h and h is 1, and the others come in equal pairs.
    // So 4 + 2 (4 half − 2 differing) = 0.
    for h in 1..=half {
        let differ = |(which, t)| cnf.xor(entry(which, t + h), entry(which, length + t - h));
        let differing = iproduct!(0..4, 1..=half).map(differ).collect_vec();
        cnf.exactly(length, differing);
    }
    Ok(flips)
}

pub(super) fn decode(
    &Williamson { length }: &Williamson,
    flips: &Variables<Entry>,
    model: &Model,
) -> Quartet {
    Quartet::new([0, 1, 2, 3].map(|which| {
        let flip = |index| model.holds(flips, (which, fold(index, length)));
        let sign = |index| if flip(0) == (index > 0 && flip(index)) { '+' } else { '-' };
        (0..length).map(sign).collect::<String>()
    }))
}
