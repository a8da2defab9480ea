//! Each search against brute force, and the checker against figures that break one rule.

use std::collections::{BTreeMap, BTreeSet};

use alcuin_bits::Vectors;
use alcuin_core::{Claim, Evidence, Problem, Reason, Run, Status};
use itertools::{Itertools, iproduct};

use super::offsets::{Finding, Goal};
use super::*;
use crate::block::most_squares;
use crate::drawing::whole_lines;

fn squares_in(segments: &[[i64; 4]]) -> u64 {
    census::census(segments).unwrap().values().sum()
}

#[test]
fn diagrams_are_counted_as_by_listing_every_one() {
    for lines in 4..=13_u64 {
        let mut expected = BTreeMap::<_, [u32; 3]>::new();
        for rows in 1..lines - 2 {
            let columns = lines - 2 - rows;
            for lower in (1..=columns).rev().combinations_with_replacement(rows as usize - 1) {
                let lengths = [vec![columns], lower].concat();
                let cells =
                    (1..).zip(&lengths).flat_map(|(row, &n)| (1..=n).map(move |k| k.min(row)));
                let counts = expected.entry(cells.sum::<u64>()).or_default();
                for (count, most) in counts.iter_mut().zip([1, 2, usize::MAX]) {
                    *count += u32::from(lengths.iter().dedup().count() <= most);
                }
            }
        }
        for target in 1..=most_squares(lines) + 1 {
            let counts = expected.get(&target).copied().unwrap_or_default();
            for (model, count) in
                [Model::Grid, Model::Ell, Model::Staircase].into_iter().zip(counts)
            {
                let problem = Squares::new(target).model(model).lines(lines);
                let answer = squares().count(&problem, &Run::new().threads(1)).unwrap();
                assert_eq!(answer.count(), Some(&count.into()), "{problem:?}");
            }
        }
    }
}

/// The counts of squares for which the complete search alone finds a checked figure.
fn reached(lines: u64, segments: bool, above: u64) -> BTreeSet<u64> {
    let alone = Describe::new("alone", Squares::new(1)).strategy("offsets", "", move |one, job| {
        let goal = Goal { target: one.target, lines, segments, report_doubts: true, seed: 0 };
        let vectors = Vectors::of(job);
        match job.first(|walk| offsets::search(walk, vectors, goal))? {
            Some(Finding::Figure(figure)) => job.witness(figure),
            Some(Finding::Doubt) => panic!("{one:?} is in doubt"),
            None => Ok(()),
        }
    });
    let model = if segments { Model::Any } else { Model::FullLines };
    let is_reached = |&target: &u64| {
        let problem = Squares::new(target).model(model).lines(lines);
        alone.solve(&problem, &Run::new()).unwrap().status() == Status::Solved
    };
    (above + 1..=most_squares(lines)).filter(is_reached).collect()
}

/// Every spacing of so many lines, each way, at whole offsets up to the span.
fn spacings(lines: usize, span: i64) -> impl Iterator<Item = (Vec<i64>, Vec<i64>)> {
    let sets = move |count| (1..=span).combinations(count - 1).map(|set| [vec![0], set].concat());
    (2..=lines / 2).flat_map(move |rows| sets(lines - rows).cartesian_product(sets(rows)))
}

#[test]
fn the_complete_search_reaches_what_whole_offsets_reach() {
    for (lines, above) in [(4, 0), (5, 0), (6, 0), (7, 0), (8, 3), (9, 8), (10, 14), (11, 25)] {
        let made = spacings(lines, 10).map(|(xs, ys)| squares_in(&whole_lines(&xs, &ys)));
        let expected: BTreeSet<_> = made.filter(|&squares| squares > above).collect();
        assert_eq!(reached(lines as u64, false, above), expected, "{lines} lines");
    }
}

/// Tries every way to cut each line in turn, keeping the distinct sets of squares that are left.
fn after_trimming(xs: &[i64], ys: &[i64], above: usize) -> BTreeSet<u64> {
    let corners = iproduct!(xs.iter().tuple_combinations(), ys.iter().tuple_combinations());
    let squares = corners.filter(|((x1, x2), (y1, y2))| *x2 - *x1 == *y2 - *y1);
    let squares = squares.map(|((x1, x2), (y1, y2))| [[*x1, *x2], [*y1, *y2]]);
    let mut left = BTreeSet::from([squares.collect_vec()]);
    for (axis, own, crossed) in [(0, xs, ys), (1, ys, xs)] {
        for offset in own {
            let cuts = iproduct!(&left, crossed.iter().tuple_combinations());
            let cut = cuts.map(|(squares, (&from, &to))| {
                let stays = |sides: &[[i64; 2]; 2]| {
                    !sides[axis].contains(offset)
                        || (from <= sides[1 - axis][0] && sides[1 - axis][1] <= to)
                };
                squares.iter().copied().filter(stays).collect_vec()
            });
            left = cut.filter(|squares| squares.len() > above).collect();
        }
    }
    left.iter().map(|squares| squares.len() as u64).collect()
}

#[test]
fn the_complete_search_reaches_what_trimming_whole_offsets_reaches() {
    for lines in 4..=12 {
        let above = most_squares(lines as u64 - 1);
        let made = spacings(lines, 8).flat_map(|(xs, ys)| after_trimming(&xs, &ys, above as usize));
        assert_eq!(reached(lines as u64, true, above), made.collect(), "{lines} lines");
    }
}

#[test]
fn beyond_its_reach_the_search_gives_bounds_and_no_optimum() {
    let run = Run::new().option("reach", 14);
    let answer = squares().solve(&Squares::new(104), &run).unwrap();
    assert_eq!((answer.status(), answer.reason()), (Status::Incomplete, Some(Reason::Method)));
    assert_eq!((answer.lower_bound(), answer.upper_bound()), (Some(15), Some(16)));
    assert_eq!(answer.evidence(Claim::Optimal), None);
    let fixed = Squares::new(104).lines(15);
    assert_eq!(squares().solve(&fixed, &run).unwrap().status(), Status::Incomplete);
    let settled = squares().solve(&fixed, &Run::new()).unwrap();
    assert_eq!(settled.evidence(Claim::None), Some(Evidence::Search));
}

#[test]
fn more_lines_than_needed_can_be_asked_for() {
    for (target, model, lines) in iproduct!([1, 7, 99], [Model::FullLines, Model::Any], [17, 300]) {
        let problem = Squares::new(target).model(model).lines(lines);
        assert_eq!(squares().solve(&problem, &Run::new()).unwrap().value(), Some(lines as i64));
    }
}

#[test]
fn the_checker_holds_a_figure_to_its_model() {
    let ell = [[0, 0, 2, 0], [0, 1, 2, 1], [0, 2, 1, 2], [0, 0, 0, 2], [1, 0, 1, 2], [2, 0, 2, 1]];
    let flipped = ell.map(|[x1, y1, x2, y2]| [x1, -y1, x2, -y2]).to_vec();
    let slanted = ell.map(|[x1, y1, x2, y2]| [x1 - y1, x1 + y1, x2 - y2, x2 + y2]).to_vec();
    let uneven = whole_lines(&[0, 1, 3], &[0, 1, 3]);
    let models = [Model::Grid, Model::Ell, Model::Staircase, Model::FullLines, Model::Any];
    for (segments, accepted) in [
        (whole_lines(&[5, 6, 7, 8], &[2, 3]), [true; 5]),
        (ell.to_vec(), [false, true, true, false, true]),
        (flipped, [false, false, false, false, true]),
        (slanted, [false, false, false, false, true]),
        (uneven, [false, false, false, true, true]),
        (whole_lines(&[0, 1, 2], &[0, 1, 2]), [false; 5]),
    ] {
        let figure = Figure::new(segments);
        assert_eq!(
            models.map(|model| Squares::new(3).model(model).check(&figure).is_ok()),
            accepted
        );
    }
}
