//! T-sequences: four complementary sequences of 0, 1 and −1, of which just one is not 0 at each place. They come
//! from base sequences: two complementary pairs of signs, of any two lengths (Turyn, 1974).

use std::fmt::{self, Display, Formatter};

use alcuin_core::{Job, Result};

use super::complementary::{Complementary, Sequences};
use crate::pavement::rules::Pavement;

/// Each search takes up to a second or two at its limit.
const LONGEST_TURYN: usize = 20;
const LONGEST_BASE: usize = 19;

type Pair = [Vec<i8>; 2];

/// Where they come from.
#[derive(Clone, Copy)]
pub(super) enum TSequences {
    /// A Golay pair of this length, a product of 2s and 10s, and a pair of length 1.
    Golay(usize),
    /// A search for sequences of Turyn's type: of the lengths n, n, n and n − 1, of which the last two count
    /// twice. They give the length 3n − 1.
    Turyn(usize),
    /// A search for base sequences of the lengths n + 1 and n.
    Base(usize),
}

fn is_golay(length: usize) -> bool {
    length.is_power_of_two() || length.is_multiple_of(10) && length > 0 && is_golay(length / 10)
}

impl TSequences {
    /// Those of an odd length.
    pub(super) fn of(length: usize) -> Option<Self> {
        if length == 1 || is_golay(length - 1) {
            Some(Self::Golay(length - 1))
        } else if length % 3 == 2 && length < 3 * LONGEST_TURYN {
            Some(Self::Turyn((length + 1) / 3))
        } else {
            (length / 2 <= LONGEST_BASE).then_some(Self::Base(length / 2))
        }
    }

    /// The length of Williamson's sequences that take about as long to find; 0 if there is no search.
    pub(super) fn effort(self) -> usize {
        match self {
            Self::Golay(length) => usize::from(length > 0 && !length.is_power_of_two()),
            Self::Turyn(length) | Self::Base(length) => 2 * length,
        }
    }

    pub(super) fn find(self, job: &mut Job<Pavement>) -> Result<Option<Sequences>> {
        let base = match self {
            Self::Golay(length) => golay(length, job)?.map(|[a, b]| [a, b, vec![1], vec![1]]),
            Self::Base(n) => {
                Complementary::aperiodic([(n + 1, 1), (n + 1, 1), (n, 1), (n, 1)]).find(job)?
            }
            Self::Turyn(n) => {
                let found =
                    Complementary::aperiodic([(n, 2), (n - 1, 2), (n, 1), (n, 1)]).find(job)?;
                found.map(|[z, w, x, y]| {
                    let joined =
                        |sign| z.iter().copied().chain(w.iter().map(|it| sign * it)).collect();
                    [joined(1), joined(-1), x, y]
                })
            }
        };
        Ok(base.map(|[a, b, c, d]| {
            let before = |half: Vec<i8>| [half, vec![0; c.len()]].concat();
            let after = |half: Vec<i8>| [vec![0; a.len()], half].concat();
            let ([p, q], [r, s]) = (halves(&a, &b).map(before), halves(&c, &d).map(after));
            [p, q, r, s]
        }))
    }
}

/// Half the sum, and half the difference.
fn halves(one: &[i8], other: &[i8]) -> Pair {
    [1, -1].map(|sign| one.iter().zip(other).map(|(a, b)| (a + sign * b) / 2).collect())
}

/// A pair of length 10 is searched for, and longer ones are products (Golay, 1961; Turyn, 1974).
fn golay(length: usize, job: &mut Job<Pavement>) -> Result<Option<Pair>> {
    let mut pair = [vec![1; length.min(1)], vec![1; length.min(1)]];
    if length > 0 && !length.is_power_of_two() {
        let search = Complementary::aperiodic([(10, 1), (0, 1), (10, 1), (0, 1)]);
        let Some([a, _, b, _]) = search.find(job)? else { return Ok(None) };
        while (length / pair[0].len()).is_multiple_of(10) {
            pair = product([&a, &b], &pair);
        }
    }
    while pair[0].len() < length {
        pair = product([&[1, 1], &[1, -1]], &pair);
    }
    Ok(Some(pair))
}

fn product([a, b]: [&[i8]; 2], [c, d]: &Pair) -> Pair {
    let [sums, differences] = halves(c, d);
    [(a, b, 1), (b, a, -1)].map(|(own, other, sign)| {
        let block = |(sum, difference): (&i8, &i8)| {
            let (sum, difference) = (*sum, sign * difference);
            own.iter()
                .zip(other.iter().rev())
                .map(move |(own, other)| own * sum + other * difference)
        };
        sums.iter().zip(&differences).flat_map(block).collect()
    })
}

impl Display for TSequences {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Golay(length) => write!(f, "T({}) from a Golay pair", length + 1),
            Self::Turyn(n) => write!(f, "T({}) from sequences of Turyn's type", 3 * n - 1),
            Self::Base(n) => write!(f, "T({}) from base sequences", 2 * n + 1),
        }
    }
}
