//! The strategy `bitset`: each upper half that is the least of its class, and then each lower half that
//! has one cell of every upper colour in each of its own.

use alcuin_bits::ones;
use alcuin_core::{BigUint, Job, Question, Result, Walk};
use itertools::{Itertools, iproduct};

use super::halves::{Equivalence, Half, LINES, MAPS, Map, RENAMINGS, layout, named};
use super::rules::{CrossFours, Layout};

/// Four bits for each line.
type Counts = u64;
const ONES: Counts = 0x11_1111_1111;
const TOPS: Counts = 8 * ONES;

struct Searcher {
    /// For each set of cells, 1 for each line that it meets.
    meets: Vec<Counts>,
    wanted: Counts,
}

/// Whether every count is from `least` to `most`. They are below 8.
fn all_within(counts: Counts, least: u64, most: u64) -> bool {
    (counts + (8 - least) * ONES) & TOPS == TOPS && (counts + (7 - most) * ONES) & TOPS == 0
}

/// The sets of four of these cells that hold the first.
fn fours(cells: u16) -> impl Iterator<Item = u16> {
    let first = cells & cells.wrapping_neg();
    ones((cells ^ first).into())
        .tuple_combinations()
        .map(move |(a, b, c)| first | 1 << a | 1 << b | 1 << c)
}

impl Searcher {
    /// Gives `each` every solution whose halves are named, and whose upper half is the least of its
    /// class, with one map to each member of that class.
    fn search<T>(
        &self,
        walk: &mut Walk<Layout, T>,
        each: impl Fn(&mut Walk<Layout, T>, [Half; 2], &[&Map]),
    ) {
        for a in fours(u16::MAX) {
            walk.child(|walk| {
                for b in fours(!a) {
                    walk.child(|walk| {
                        fours(!(a | b))
                            .for_each(|c| self.complete(walk, [a, b, c, !(a | b | c)], &each))
                    });
                }
            });
        }
    }

    fn complete<T>(
        &self,
        walk: &mut Walk<Layout, T>,
        upper: Half,
        each: &impl Fn(&mut Walk<Layout, T>, [Half; 2], &[&Map]),
    ) {
        let meets = |cells: u16| self.meets[usize::from(cells)];
        // A count that goes below 0 borrows from the next, and shows as 12 or more itself.
        let left = (self.wanted | 1 << 60) - upper.map(meets).iter().sum::<Counts>();
        if left & TOPS != 0
            || !all_within(left, 1, 4)
            || MAPS.iter().any(|map| named(map.of(upper)) < upper)
        {
            return;
        }
        let maps = MAPS.iter().unique_by(|map| named(map.of(upper))).collect_vec();
        let can_end = |left: Counts, colours| left & TOPS == 0 && all_within(left, 0, colours);
        walk.child(|walk| {
            // For each cell of the first upper colour, the lower colours that could have it.
            let [firsts, b, c, d] =
                upper.map(|cells| ones(cells.into()).map(|cell| 1_u16 << cell).collect_vec());
            let rests = iproduct!(b, c, d).map(|(b, c, d)| b | c | d).collect_vec();
            let [ones, twos, threes] = [0, 1, 2].map(|colour| {
                let all = rests
                    .iter()
                    .map(|rest| firsts[colour] | rest)
                    .map(|cells| (cells, meets(cells)));
                all.filter(|&(_, met)| can_end(left - met, 3)).collect_vec()
            });
            let mut thirds = Vec::new();
            for &(a, met) in &ones {
                thirds.clear();
                thirds.extend(
                    threes
                        .iter()
                        .filter(|&&(c, more)| a & c == 0 && can_end(left - met - more, 2))
                        .copied(),
                );
                for &(b, more) in
                    twos.iter().filter(|&&(b, more)| a & b == 0 && can_end(left - met - more, 2))
                {
                    let left = left - met - more;
                    for &(c, _) in thirds.iter().filter(|&&(c, more)| {
                        (b & c == 0) & (left - more - meets(!(a | b | c)) == 1 << 60)
                    }) {
                        each(walk, [upper, named([a, b, c, !(a | b | c)])], &maps);
                    }
                }
            }
        });
    }
}

pub(super) fn search(problem: &CrossFours, job: &mut Job<CrossFours>) -> Result<()> {
    let meets = |cells: u16| {
        LINES.iter().positions(|line| line & cells != 0).map(|line| 1 << (4 * line)).sum()
    };
    let searcher = Searcher {
        meets: (0..=u16::MAX).map(meets).collect(),
        wanted: problem.colours as u64 * ONES,
    };
    let (is_plain, equivalence) = (job.up_to().is_empty(), Equivalence::sum(job.up_to()));
    if equivalence.swaps || job.question() == Question::Solve {
        let report = |walk: &mut Walk<Layout>, halves, _: &[&Map]| {
            if equivalence.class_size(halves).is_some() {
                walk.found(|| layout(halves));
            }
        };
        return job.search(|walk| searcher.search(walk, report));
    }
    let (Question::Count, Some(class)) = (job.question(), equivalence.uniform_size()) else {
        let orders = (0..4).permutations(4).take(if equivalence.renames { 1 } else { 24 });
        let orders = orders.collect_vec();
        let report = |walk: &mut Walk<Layout>, halves: [Half; 2], maps: &[&Map]| {
            for (map, upper, lower) in iproduct!(maps, &orders, &orders) {
                let renamed = |half, order: &[usize]| {
                    [0, 1, 2, 3].map(|colour| named(map.of(half))[order[colour]])
                };
                let image = [renamed(halves[0], upper), renamed(halves[1], lower)];
                if equivalence.class_size(image).is_some() {
                    walk.found(|| layout(image));
                }
            }
        };
        return job.search(|walk| searcher.search(walk, report));
    };
    if let Some(witness) =
        job.first(|walk| searcher.search(walk, |walk, halves, _| walk.found(|| layout(halves))))?
    {
        job.witness(witness)?;
    }
    let add = |walk: &mut Walk<Layout, BigUint>, _, maps: &[&Map]| {
        walk.tally(|labelled| {
            *labelled += maps.len() * RENAMINGS;
            (maps.len() * RENAMINGS / class) as u128
        });
    };
    job.tally(
        |walk| searcher.search(walk, add),
        |labelled, job| {
            if !is_plain {
                job.labelled(labelled);
            }
            Ok(())
        },
    )
}
