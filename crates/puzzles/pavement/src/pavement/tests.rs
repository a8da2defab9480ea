use std::collections::BTreeSet;
use std::ops::ControlFlow;

use alcuin_core::{Describe, Problem, Reason, Result, Run, Status};
use alcuin_sat::Sat;
use itertools::{Itertools, iproduct};

use super::construct::reaches;
use super::sat::{Breaking, break_symmetry};
use super::{Board, Pavement, pavement};

fn with_every_condition(order: usize) -> impl Iterator<Item = Pavement> {
    iproduct!(0..3, [false, true]).map(move |(colours, diagonals)| {
        Pavement::new(order).isochromatic(colours == 1).balanced(colours == 2).diagonals(diagonals)
    })
}

pub(super) fn all_boards(order: usize) -> impl Iterator<Item = Board> {
    (0..1_u32 << (order * order))
        .map(move |bits| Board::from_fn(order, |i, j| bits >> (i * order + j) & 1 == 1))
}

#[test]
fn sat_counts_the_boards_that_the_checker_accepts() {
    for instance in (1..=4).flat_map(with_every_condition).flat_map(|one| [one, one.skew(true)]) {
        let expected = all_boards(instance.order).filter(|one| instance.check(one).is_ok()).count();
        for cardinality in ["totalizer", "sequential", "network"] {
            let run = Run::new().option("cardinality", cardinality);
            for breaking in ["none", "normal", "lex"] {
                let solved = pavement().solve(&instance, &run.clone().option("breaking", breaking));
                assert_eq!(solved.unwrap().status() == Status::Solved, expected > 0);
            }
            let counted = pavement().count(&instance, &run).unwrap();
            assert_eq!(counted.count(), Some(&expected.into()), "{instance:?}");
        }
        let by_default = pavement().solve(&instance, &Run::new()).unwrap();
        assert_eq!(by_default.status() == Status::Impossible, expected == 0);
    }
}

#[test]
fn every_recipe_passes_the_checker() {
    let solve = |instance: &Pavement, method| {
        let answer = pavement().solve(instance, &Run::new().option("method", method).seed(5));
        answer.unwrap_or_else(|error| panic!("{instance:?} by {method}: {error}"))
    };
    for method in ["sylvester", "tiles", "paley-1", "paley-2", "bush", "kronecker"] {
        // As a product, order 344 needs a long search for Williamson's sequences.
        let large = if method == "kronecker" { &[400][..] } else { &[344, 400] };
        let instances = (1..=260).chain(large.iter().copied()).flat_map(with_every_condition);
        let solved = instances.filter(|one| solve(one, method).status() == Status::Solved);
        assert!(solved.count() >= 9, "{method}");
    }
    let by_latin =
        with_every_condition(36).map(|one| solve(&one, "latin").status() == Status::Solved);
    assert_eq!(by_latin.collect_vec(), [true, true, true, true, true, false]);
    for order in (4..=116).step_by(8) {
        assert_eq!(solve(&Pavement::new(order), "williamson").status(), Status::Solved);
    }
    // That there are no sequences of length 35 does not make order 140 impossible.
    assert_eq!(solve(&Pavement::new(140), "williamson").reason(), Some(Reason::Method));
}

fn is_built(instance: Pavement, method: &str) -> bool {
    let answer = pavement().solve(&instance, &Run::new().option("method", method));
    answer.unwrap_or_else(|error| panic!("{instance:?} by {method}: {error}")).status()
        == Status::Solved
}

#[test]
fn the_arrays_of_sequences_pass_the_checker() {
    for (method, lengths) in [
        ("goethals-seidel", &[1, 3, 5, 7, 9, 11, 13, 21, 23, 35, 41, 65, 101][..]),
        ("cooper-wallis", &[9, 15, 49, 51, 121, 123, 183]),
        ("miyamoto", &[5, 9, 13, 25, 73, 81]),
        ("family", &[3, 5, 9, 21, 43, 73, 127]),
    ] {
        for length in lengths {
            assert!(is_built(Pavement::new(4 * length), method), "{method} {length}");
        }
    }
}

#[test]
fn every_skew_order_up_to_100_is_built() {
    for order in [1, 2].into_iter().chain((4..=100).step_by(4)) {
        assert!(is_built(Pavement::new(order).skew(true), "auto"), "{order}");
    }
}

#[test]
fn the_manual_lists_the_orders_that_no_construction_reaches() {
    let manual =
        include_str!("../../../../../docs/puzzles/pavement.md").split_whitespace().join(" ");
    for (skew, most) in [(false, 2000), (true, 296)] {
        let orders = (4..=most).step_by(4);
        let lacking = orders.filter(|&order| !reaches(&Pavement::new(order).skew(skew)));
        let sentence = format!("it lacks {}.", lacking.format(", "));
        assert!(manual.contains(&sentence), "{sentence}");
    }
}

#[test]
#[ignore = "slow"]
fn every_order_that_the_manual_does_not_list_is_built() {
    for (skew, most) in [(false, 2000), (true, 296)] {
        let instances = (4..=most).step_by(4).map(|order| Pavement::new(order).skew(skew));
        instances.filter(reaches).for_each(|one| assert!(is_built(one, "auto"), "{one:?}"));
    }
}

/// Any board at all that a symmetry break lets through.
#[derive(Clone)]
struct Survivors(Pavement, Breaking);

impl Problem for Survivors {
    type Solution = Board;

    fn check(&self, _: &Board) -> Result<()> {
        Ok(())
    }
}

#[test]
fn each_symmetry_break_keeps_a_board_of_every_orbit() {
    let survivors = Describe::new("survivors", Survivors(Pavement::new(1), Breaking::None)).sat(
        "sat",
        "",
        |Survivors(pavement, breaking), cnf| {
            let n = pavement.order;
            let white = cnf.variables("white", iproduct!(0..n, 0..n));
            let rows = (0..n).map(|i| (0..n).map(|j| white[(i, j)]).collect()).collect();
            let columns = (0..n).map(|j| (0..n).map(|i| white[(i, j)]).collect()).collect();
            break_symmetry(pavement, *breaking, cnf, [&rows, &columns]);
            Ok(white)
        },
        |one, white, model| Board::from_fn(one.0.order, |i, j| model.holds(white, (i, j))),
    );
    let instances = with_every_condition(3).chain([Pavement::new(4)]);
    for (instance, breaking) in instances.cartesian_product([Breaking::Normal, Breaking::Lex]) {
        let (n, mut waiting) = (instance.order, Vec::new());
        let each = |board: &Board| {
            waiting.push(board.clone());
            ControlFlow::Continue(())
        };
        survivors.enumerate(&Survivors(instance, breaking), &Run::new(), each).unwrap();
        assert!(waiting.len() <= 1 << (n * n - 1));
        let mut reached: BTreeSet<_> = waiting.iter().map(|board| board.rows.clone()).collect();
        while let Some(board) = waiting.pop() {
            let at = |i: usize, j: usize| board.rows[i].as_bytes()[j] == b'+';
            let swap = |k: usize| if k < 2 { 1 - k } else { k };
            let moves = [
                Board::from_fn(n, |i, j| !at(i, j)),
                Board::from_fn(n, |i, j| at(swap(i), j)),
                Board::from_fn(n, |i, j| at(i, swap(j))),
                Board::from_fn(n, |i, j| at((i + 1) % n, j)),
                Board::from_fn(n, |i, j| at(i, (j + 1) % n)),
                Board::from_fn(n, |i, j| at(i, j) != (i == 0)),
                Board::from_fn(n, |i, j| at(i, j) != (j == 0)),
            ];
            let allowed = match instance {
                Pavement { diagonals: true, .. } => 1,
                _ if instance.is_isochromatic() => 5,
                _ => 7,
            };
            waiting.extend(
                moves.into_iter().take(allowed).filter(|to| reached.insert(to.rows.clone())),
            );
        }
        assert_eq!(reached.len(), 1 << (n * n), "{instance:?}, {breaking:?}");
    }
}
