use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Mutex;

use alcuin_core::{Describe, Problem, Run, Walk};
use itertools::Itertools;

use super::audit::{self, Account, Ledger};
use super::canonicity::CanonicityTest;
use super::cells::Word;
use super::group::Group;
use super::search::Completion;
use super::*;
use crate::Board;
use crate::pavement::pavement;
use crate::pavement::tests::all_boards;

fn listed(order: usize, run: &Run) -> Vec<Board> {
    let mut boards = Vec::new();
    let each = |board: &Board| {
        boards.push(board.clone());
        ControlFlow::Continue(())
    };
    pavement().enumerate(&Pavement::new(order), run, each).unwrap();
    boards
}

/// The ledger of a search that passes over the completions that `is_lost` picks.
fn ledger(search: Search, is_lost: impl Fn(&Completion) -> bool + Send + Sync + 'static) -> Ledger {
    let kept = std::sync::Arc::new(Mutex::new(Ledger::default()));
    let (instance, shared) = (Pavement::new(search.order), kept.clone());
    let lossy = Describe::new("lossy", instance).strategy("lossy", "", move |_, job| {
        let each = |walk: &mut Walk<_, _>, one: &Completion| {
            if !is_lost(one) {
                audit::enter(walk, one);
            }
        };
        job.tally(
            |walk| search.run(walk, &each),
            |ledger, _| {
                *shared.lock().unwrap() = ledger;
                Ok(())
            },
        )
    });
    lossy.count(&instance, &Run::new()).unwrap();
    std::mem::take(&mut kept.lock().unwrap())
}

#[test]
fn the_members_are_the_boards_that_the_checker_accepts() {
    for order in [1, 2, 4] {
        let accepted = all_boards(order).filter(|board| Pavement::new(order).check(board).is_ok());
        let rows = |boards: Vec<Board>| boards.into_iter().map(|board| board.rows).sorted();
        assert!(rows(listed(order, &Run::new().strategy("classify"))).eq(rows(accepted.collect())));
    }
    let some = listed(12, &Run::new().limit(500));
    assert_eq!(some.iter().map(|board| &board.rows).unique().count(), 500);
}

#[test]
fn the_canonicity_test_agrees_with_trying_every_rival() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut won, mut lost) = (0, 0);
    for order in [8, 12, 16].into_iter().cycle().take(90) {
        let (all, mut rows) = ((1 << order) - 1, vec![0]);
        while rows.len() < 5 {
            let row: Word = random.u32(..=all);
            if rows.iter().all(|other| 2 * (row ^ other).count_ones() as usize == order) {
                rows.push(row);
            } else if random.u16(..) < 20 {
                rows.truncate(1); // Not every four rows have a fifth.
            }
        }
        // The rows with the first made white and the columns sorted.
        let sorted = |rows: &[Word]| {
            let column = |bit| rows.iter().map(|row| (row ^ rows[0]) >> bit & 1).collect_vec();
            let columns = (0..order).map(column).sorted().collect_vec();
            (0..5).map(|row| columns.iter().fold(0, |word, one| word << 1 | one[row])).collect_vec()
        };
        let signed = |(rows, signs): (Vec<&Word>, u32)| {
            sorted(&(0..5).map(|at| rows[at] ^ (all * (signs >> at & 1))).collect_vec())
        };
        let signs = (0..32).step_by(2);
        let rivals = rows.iter().permutations(5).cartesian_product(signs).map(signed).counts();
        let least = rivals.keys().min().unwrap();
        for rows in rivals.keys().sorted().take(3) {
            let test = || CanonicityTest::new(order, rows, 5, 5, Vectors::allowed().unwrap());
            let expected = (rows == least).then_some(rivals[least] as u64);
            // With no decisive rows but the first four, a loser has its symmetries found too.
            let forgiving = CanonicityTest::new(order, rows, 5, 4, Vectors::allowed().unwrap())
                .and_then(CanonicityTest::symmetries);
            assert!(forgiving.as_ref().is_none_or(|found| found.count == rivals[rows] as u128));
            for group in forgiving.map(|found| found.group).into_iter().chain([Group::trivial()]) {
                assert_eq!(test().and_then(|test| test.ties(&group)), expected);
            }
            let symmetries = test().and_then(CanonicityTest::symmetries);
            assert_eq!(symmetries.map(|found| found.count as u64), expected);
            *if rows == least { &mut won } else { &mut lost } += 1;
        }
    }
    assert!(won == 90 && lost > 50);
}

#[test]
fn seeds_of_any_size_give_the_same_classes_and_pass_the_audit() {
    for (order, classes, seeds) in [
        (8, 1, [(4, 2000), (5, 2000)]),
        (12, 1, [(4, 8000), (5, 8000)]),
        (20, 3, [(5, 300), (9, 2)]),
    ] {
        let boards = listed(order, &Run::new().up_to("equivalence").strategy("orderly"));
        let expected: BTreeSet<_> =
            boards.iter().map(|one| one.automorphisms.clone().unwrap()).collect();
        assert_eq!(expected.len(), classes);
        for (seed_rows, seed_symmetries) in seeds {
            let search =
                Search { order, vectors: Vectors::allowed().unwrap(), seed_rows, seed_symmetries };
            let ledger = ledger(search, |_| false);
            ledger.audit(order).unwrap();
            let has_repeats = ledger.0.values().any(|account| account.completions > 1);
            assert!(has_repeats || order == 8, "{order}, {seed_rows}");
            assert_eq!(
                BTreeSet::from_iter(ledger.0.values().map(|one| one.automorphisms.to_string())),
                expected
            );
        }
    }
}

#[test]
fn the_audit_notices_each_kind_of_loss() {
    let search = Search { seed_symmetries: 16, ..Search::new(20, Vectors::allowed().unwrap()) };
    let failure = |ledger: Ledger| ledger.audit(20).unwrap_err().to_string();
    let repeats = |one: &Completion| one.showings().is_some() && !one.is_least();
    assert!(failure(ledger(search, repeats)).contains("completions of its seed"));
    assert!(failure(ledger(search, |one| one.is_least())).contains("counted 0 times"));
    let least_seeds = |one: &Completion| one.showings().is_some();
    assert!(failure(ledger(search, least_seeds)).contains("counted 0 times"));

    let whole = ledger(search, |_| false);
    let spoilers: [fn(&mut Account); 2] = [|one| one.automorphisms *= 2, |one| one.least += 1];
    for spoil in spoilers {
        let mut spoilt = whole.clone();
        spoil(spoilt.0.values_mut().next().unwrap());
        assert!(failure(spoilt).starts_with("the audit fails"));
    }
}
