//! The strategies against brute force on small matrices, and against each other on larger ones.

use std::ops::ControlFlow;

use alcuin_core::{BigUint, Problem, Run, Simd, Status};
use itertools::Itertools;

use super::matrices::{covers, dominoes, random_matrix, read, varied};
use crate::memo::{Forest, Goal, memo};
use crate::{Cover, ExactCover, exact_cover};

const STRATEGIES: [&str; 2] = ["bitset", "cells"];

fn runs() -> Vec<Run> {
    let backtracking = STRATEGIES.into_iter().flat_map(|name| {
        let run = Run::new().strategy(name);
        [run.clone().option("simplify", true), run.clone().option("branch", "weighted"), run]
    });
    let others = [
        Run::new(),
        Run::new().strategy("memo"),
        Run::new().strategy("orbits"),
        Run::new().strategy("sat"),
    ];
    backtracking.chain(others).map(|run| run.threads(1)).collect()
}

#[test]
fn every_strategy_finds_the_subsets_that_the_checker_accepts() {
    let mut total = 0;
    for seed in 0..400 {
        let mut matrix = random_matrix(seed, 1 + seed as usize % 5, seed as usize % 11, 2);
        if seed % 4 > 0 {
            matrix = varied(&matrix, seed / 4, seed % 4 > 1);
            matrix.set_at_most((seed % 4 == 3 && matrix.has_costs()).then_some(seed as i64 % 9));
        }
        let subsets = (0..matrix.options()).powerset().map(Cover::new);
        let expected = subsets
            .filter(|cover| matrix.check(cover).is_ok())
            .min_set_by_key(|it| matrix.value(it));
        let least = expected.first().and_then(|cover| matrix.value(cover));
        let expected = expected.into_iter().map(|cover| cover.options).sorted().collect_vec();
        total += expected.len();
        for run in &runs()[..if matrix.has_costs() || seed % 3 > 0 { 9 } else { 10 }] {
            let found = covers(&matrix, run)
                .0
                .into_iter()
                .map(|cover| cover.options)
                .sorted()
                .collect_vec();
            assert_eq!(found, expected, "{run:?} on\n{matrix}");
            let (counted, solved) = (
                exact_cover().count(&matrix, run).unwrap(),
                exact_cover().solve(&matrix, run).unwrap(),
            );
            assert_eq!(counted.count(), Some(&expected.len().into()), "{run:?} on\n{matrix}");
            assert_eq!(
                (solved.status(), solved.value()),
                (counted.status(), least),
                "{run:?} on\n{matrix}"
            );
        }
    }
    assert!(total > 400);
}

#[test]
fn the_strategies_agree_on_larger_files() {
    let mut solved = 0;
    for seed in 0..24 {
        let plain = if seed % 3 == 0 {
            dominoes(4, 5)
        } else {
            random_matrix(seed, 12, 40 + 3 * seed as usize, 5)
        };
        let matrix = varied(&plain, seed, seed % 2 == 1);
        let count = |run| {
            exact_cover().count(&matrix, run).map(|it| (it.count().cloned(), it.value())).unwrap()
        };
        assert!(runs()[..9].iter().map(count).all_equal(), "{matrix}");
        solved += usize::from(assert_same_tree(&matrix, 300) > 0);
    }
    assert!(solved > 12);
}

#[test]
fn memo_counts_a_shuffled_tiling_however_little_it_can_remember() {
    let tilings = |matrix: &ExactCover, bytes| {
        let forest = Forest::best(&matrix.incidence, None, false, &|| Ok(())).unwrap();
        let value =
            memo(&matrix.incidence, &forest, None, bytes).value(Goal::All, u64::MAX, &|| Ok(()));
        BigUint::from(&value.unwrap().unwrap().ways).to_string()
    };
    assert_eq!([0, 40_000, 1 << 30].map(|bytes| tilings(&dominoes(6, 6), bytes)), ["6728"; 3]);
    let (board, mut random) = (dominoes(14, 14), fastrand::Rng::with_seed(1));
    let mut items = board.primary_items().collect_vec();
    random.shuffle(&mut items);
    let mut shuffled = ExactCover::new(items, [""; 0]).unwrap();
    (0..board.options())
        .filter_map(|it| board.option(it))
        .for_each(|it| drop(shuffled.add_option(it)));
    let answer = exact_cover().count(&shuffled, &Run::new()).unwrap();
    assert_eq!(answer.count().unwrap().to_string(), "112202208776036178000000");
}

#[test]
fn samples_are_uniform() {
    // The 95 tilings have 94 degrees of freedom, and one uniform sample in a thousand lies outside these.
    for strategy in ["memo", "bitset"] {
        let (mut draws, run) = (Vec::new(), Run::new().strategy(strategy).limit(95 * 40));
        let answer = exact_cover().sample_solutions(&dominoes(4, 5), &run, |cover| {
            draws.push(cover.options.clone());
            ControlFlow::Continue(())
        });
        assert_eq!(answer.unwrap().fact("population"), Some(&95.into()));
        let counts = draws.into_iter().counts();
        let chi_squared: f64 =
            counts.values().map(|&count| (count as f64 - 40.0).powi(2) / 40.0).sum();
        assert!(
            counts.len() == 95 && (55.0..146.0).contains(&chi_squared),
            "{strategy}: {chi_squared}"
        );
    }
}

#[test]
fn the_checker_names_the_broken_rule() {
    let matrix = read("p q | x\np x:a\nq x:a\nq x:b\nq x\nx:a\np q\n");
    assert!(matrix.check(&Cover::new([1, 0])).is_ok());
    for (options, message) in [
        (&[0, 2][..], "options 0 and 2 clash on the item \"x\""),
        (&[0, 3], "options 0 and 3 clash on the item \"x\""),
        (&[0, 5], "options 0 and 5 clash on the item \"p\""),
        (&[0, 1, 4], "option 4 has no primary item"),
        (&[0], "the item \"q\" is not covered"),
        (&[6], "there is no option 6"),
    ] {
        assert_eq!(matrix.check(&Cover::new(options.to_vec())).unwrap_err().to_string(), message);
    }
}

fn assert_same_tree(matrix: &ExactCover, limit: u64) -> usize {
    let run = Run::new().threads(1).limit(limit);
    let expected = covers(matrix, &run.clone().strategy("cells"));
    for simd in [Simd::Scalar, Simd::Avx2, Simd::Avx512] {
        assert_eq!(covers(matrix, &run.clone().strategy("bitset").simd(simd)), expected);
    }
    expected.0.len()
}

/// These span every width of table, repacking, and the start in sparse sets.
#[test]
fn both_engines_walk_the_same_tree() {
    let sizes = (1..=10).map(|words| (14 + words, 60 * words, 6));
    let sizes = sizes.chain([(30, 1500, 11), (70, 3000, 26), (36, 9000, 19)]);
    let mut total = 0;
    for (seed, (primaries, options, longest)) in (0..).zip(sizes) {
        total += assert_same_tree(&random_matrix(seed, primaries, options, longest), 500);
    }
    assert!(total > 1000);
}

#[test]
fn many_items_are_chosen_among_as_few_are() {
    assert_eq!(assert_same_tree(&dominoes(6, 6), 10_000), 6728);
    assert_eq!(assert_same_tree(&dominoes(18, 18), 300), 300);
    assert_eq!(assert_same_tree(&dominoes(2, 600), 300), 300);
}

#[test]
fn a_search_may_be_fifty_thousand_levels_deep() {
    let names = (0..50_000).map(|item| item.to_string());
    let mut matrix = ExactCover::new(names.clone(), ["x"]).unwrap();
    for (name, colour) in names.cartesian_product(["x:a", "x:b"]) {
        matrix.add_option([&name, colour]).unwrap();
    }
    for strategy in STRATEGIES {
        let answer = exact_cover().count(&matrix, &Run::new().strategy(strategy)).unwrap();
        assert_eq!((answer.status(), answer.count()), (Status::Solved, Some(&2_u32.into())));
        assert_eq!(answer.solutions()[0].options.len(), 50_000);
    }
    assert_eq!(exact_cover().solve(&matrix, &Run::new()).unwrap().strategy(), "cells");
}

#[test]
fn the_deepest_table_fits_a_small_stack() {
    let names = (0..1024).map(|item| item.to_string());
    let mut matrix = ExactCover::new(names.clone(), [""; 0]).unwrap();
    names.for_each(|name| drop(matrix.add_option([name])));
    assert_eq!(assert_same_tree(&matrix, 2), 1);
}

#[test]
fn a_refused_option_leaves_no_trace() {
    let mut matrix = read("a b\na\n");
    assert!(matrix.add_option(["b", "c"]).is_err());
    assert_eq!(matrix.add_option(["b"]).unwrap(), 1);
    assert_eq!(matrix.to_string(), "a b\na\nb\n");
}
