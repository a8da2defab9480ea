//! The driver against plain recursion, on random trees.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Deserialize;

use super::unit::{Cut, Unit};
use super::*;
use crate::journal::Pending;
use crate::{ErrorKind, Reason};

/// A node is a seed. It reports solutions before, between and after its children.
fn grow(seed: u64, depth: u32, visit: &mut dyn FnMut(Step)) {
    let mut random = fastrand::Rng::with_seed(seed);
    let children = if depth == 0 { 0 } else { random.u32(0..6) };
    for index in 0..=children {
        if random.u32(0..5) == 0 {
            visit(Step::Found(random.u64(..)));
        }
        if index < children {
            visit(Step::Child(random.u64(..)));
        }
    }
}

enum Step {
    Found(u64),
    Child(u64),
}

/// Lists the solutions and returns the number of nodes below this one.
fn plainly(seed: u64, depth: u32, found: &mut Vec<u64>) -> u64 {
    let mut nodes = 0;
    grow(seed, depth, &mut |step| match step {
        Step::Found(solution) => found.push(solution),
        Step::Child(seed) => nodes += 1 + plainly(seed, depth - 1, found),
    });
    nodes
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Residues(BTreeMap<u64, u64>);

impl Tally for Residues {
    fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(residue, n)| *self.0.entry(residue).or_default() += n);
    }
}

fn walking(walk: &mut Walk<u64, Residues>, seed: u64, depth: u32) {
    grow(seed, depth, &mut |step| match step {
        Step::Found(solution) => {
            walk.tally(|tally| {
                *tally.0.entry(solution % 7).or_default() += 1;
                0
            });
            walk.found(|| solution);
        }
        Step::Child(seed) => walk.child(|walk| walking(walk, seed, depth - 1)),
    });
}

/// What a search came to: the solutions passed on, its count and tally, its ending, and the driver's
/// steps and journal.
struct Driven<T> {
    listed: Vec<u64>,
    standing: Standing<u64>,
    tally: T,
    ending: Result<()>,
    steps: u64,
    journal: Journal,
    checkpoints: Vec<(usize, Journal)>,
}

fn drive<T: Tally>(run: &Run, task: &Task<u64, T>) -> Driven<T> {
    let (watch, listed, mut checkpoints) =
        (Watch::start(run), RefCell::new(Vec::new()), Vec::new());
    let mut driver = Driver::new(run, &watch);
    let mut hooks = Hooks {
        sink: &mut |found| {
            listed.borrow_mut().push(found.solution);
            true
        },
        save: &mut |_, driver, _| {
            checkpoints.push((listed.borrow().len(), driver.journal.borrow().clone()));
            Ok(())
        },
    };
    let (standing, tally, ending) = driver.drive(task, Sharing::Always, &mut hooks).unwrap();
    let (listed, steps, journal) = (listed.into_inner(), driver.steps, driver.journal.into_inner());
    Driven { listed, standing, tally, ending, steps, journal, checkpoints }
}

fn trial(threads: usize, steps: u64) -> Run {
    Run { trial_steps: Some(steps), ..Run::new().threads(threads) }
}

#[test]
fn any_threads_and_budgets_give_what_plain_recursion_gives() {
    for seed in 0..60 {
        let mut expected = Vec::new();
        let nodes = plainly(seed, 6, &mut expected);
        let search = |walk: &mut Walk<u64, Residues>| walking(walk, seed, 6);
        for run in [Run::new(), trial(1, 1), trial(2, 1), trial(3, 5), trial(16, 40)] {
            let totals = drive(&run, &Task::unchecked(&search, 1, Order::Any));
            assert_eq!(totals.listed, expected[..expected.len().min(1)]);
            assert_eq!((totals.standing.count, totals.steps), (expected.len() as u128, nodes));
            assert_eq!(totals.tally.0.values().sum::<u64>(), expected.len() as u64);
            for quota in [1, 17, u64::MAX] {
                let totals = drive(&run, &Task::unchecked(&search, quota, Order::Search));
                assert_eq!(totals.listed, expected[..expected.len().min(quota as usize)]);
                assert!(totals.ending.is_ok());
            }
        }
    }
}

#[test]
fn units_cut_by_steps_can_be_run_apart_in_any_order() {
    let (watch, calls) = (Watch::start(&Run::new()), Calls::default());
    for seed in 0..30 {
        let search = |walk: &mut Walk<u64, Residues>| walking(walk, seed, 6);
        let task = Task::unchecked(&search, u64::MAX, Order::Search);
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut units, mut results) = (vec![Unit::whole()], BTreeMap::new());
        while !units.is_empty() {
            let unit = through_json(&units.swap_remove(random.usize(..units.len()))).unwrap();
            let budget = Budget::new(Allowance::Steps(random.u64(1..9)), &watch, &calls);
            let slice = task.explore(&unit, u64::MAX, budget, None).unwrap();
            let cut = if random.bool() { Cut::Near } else { Cut::Coarse };
            let rest = slice.pause.map(|forks| unit.remainder(&forks, random.usize(0..5), cut));
            units.extend(rest.unwrap_or_default());
            assert!(results.insert(unit.start, slice.found).is_none());
        }
        let mut expected = Vec::new();
        plainly(seed, 6, &mut expected);
        let found: Vec<u64> = results.into_values().flatten().map(|found| found.solution).collect();
        assert_eq!(found, expected);
    }
}

#[test]
fn any_checkpoint_leads_to_the_same_end() {
    for seed in 0..40 {
        let search = |walk: &mut Walk<u64, Residues>| walking(walk, seed, 6);
        for (quota, order) in [(1, Order::Any), (1, Order::Search), (u64::MAX, Order::Search)] {
            let task = Task::unchecked(&search, quota, order);
            let whole =
                drive(&Run { save: Some(std::sync::Arc::new(|_| Ok(()))), ..trial(4, 9) }, &task);
            for (listed, journal) in whole.checkpoints.iter().step_by(3) {
                let journal = Journal {
                    pending: through_json(&journal.pending).unwrap(),
                    ..Journal::default()
                };
                let rest = drive(&Run { journal, ..trial(1, 50) }, &task);
                assert_eq!([&whole.listed[..*listed], &rest.listed].concat(), whole.listed);
                assert_eq!(
                    (rest.standing.count, &rest.tally),
                    (whole.standing.count, &whole.tally)
                );
                assert_eq!(rest.standing.solutions, whole.standing.solutions);
            }
        }
    }
}

#[test]
fn shares_cut_at_any_depth_add_up_to_the_whole() {
    for seed in 0..40 {
        let search = |walk: &mut Walk<u64, Residues>| walking(walk, seed, 6);
        let (of, depth) = (1 + seed as u32 % 7, seed as usize % 8);
        // At depth 0 the shards choose for themselves.
        let division = (depth > 0).then_some(crate::journal::Division { search: 0, depth });
        for (quota, order) in [(1, Order::Any), (1, Order::Search), (u64::MAX, Order::Search)] {
            let task = Task::unchecked(&search, quota, order);
            let share = |index| {
                let mut run = trial(1 + index as usize % 3, 7).shard(index, of);
                run.journal.pending = Pending { division, ..Pending::default() };
                let share = drive(&run, &task);
                assert_eq!(share.ending.unwrap_err().reason(), Some(Reason::Shard));
                share.journal.pending.searches[0].clone()
            };
            let sum = Frontier::join(&(0..of).map(share).collect::<Vec<_>>(), &task).unwrap();
            let whole = drive(&Run::new(), &task);
            assert_eq!((sum.count, &sum.tally), (whole.standing.count, &whole.tally));
            assert_eq!(Standing::of(&sum).unwrap().solutions, whole.standing.solutions);
        }
    }
}

#[test]
fn probes_have_the_true_sizes_as_their_mean() {
    let (watch, calls) = (Watch::start(&Run::new()), Calls::default());
    for seed in 0..10 {
        let mut expected = Vec::new();
        let truth = [plainly(seed, 7, &mut expected) as f64, expected.len() as f64];
        let search = |walk: &mut Walk<u64, Residues>| walking(walk, seed, 7);
        let task = Task::unchecked(&search, 0, Order::Any);
        let mut prober = probe::Prober::new(seed, Duration::ZERO);
        let mut probe = |_| {
            prober
                .probe(&task, vec![Unit::whole()], &watch, &calls, &mut Met::default())
                .unwrap()
                .sizes
        };
        let probes: Vec<_> = (0..400).map(&mut probe).collect();
        for (which, truth) in truth.into_iter().enumerate() {
            let mean = probes.iter().map(|sizes| sizes[which]).sum::<f64>() / 400.0;
            assert!((mean - truth).abs() <= 0.35 * truth, "{mean} for {truth}");
        }
    }
}

fn endless(walk: &mut Walk<u64>, depth: u32) {
    if depth == 0 {
        return walk.found(|| 0);
    }
    (0..3).for_each(|_| walk.child(|walk| endless(walk, depth - 1)));
}

#[test]
fn a_stopped_search_says_why_and_keeps_its_count() {
    for threads in [1, 4] {
        let cancel = crate::Cancel::new();
        let run = Run::new().threads(threads).cancel(&cancel).on_progress(move |progress| {
            if progress.solutions() > 1000 {
                cancel.cancel();
            }
        });
        let totals = drive(&run, &Task::unchecked(&|walk| endless(walk, 60), 1, Order::Any));
        assert_eq!(totals.ending.unwrap_err().reason(), Some(Reason::Signal));
        assert!(totals.standing.count > 1000);
    }
}

#[test]
fn progress_rises_to_one() {
    let seen = std::sync::Arc::new(std::sync::Mutex::new(vec![0.0]));
    let log = seen.clone();
    let run = trial(3, 50).on_progress(move |now| log.lock().unwrap().push(now.fraction()));
    drive(&run, &Task::unchecked(&|walk| endless(walk, 7), 0, Order::Any));
    let seen = seen.lock().unwrap();
    assert!(seen.len() > 20 && seen.windows(2).all(|pair| pair[0] <= pair[1] + 1e-9));
    assert_eq!(seen.last(), Some(&1.0));
}

#[test]
fn a_tree_that_changes_between_replays_is_a_fault() {
    let first = AtomicBool::new(true);
    let search =
        |walk: &mut Walk<u64>| endless(walk, 5 * u32::from(first.swap(false, Ordering::Relaxed)));
    let totals = drive(&trial(1, 3), &Task::unchecked(&search, 0, Order::Any));
    assert_eq!(totals.ending.unwrap_err().kind(), ErrorKind::Fault);
}

#[test]
#[should_panic = "in the last child"]
fn a_panic_on_a_worker_reaches_the_caller() {
    let search = |walk: &mut Walk<u64>| {
        walk.child(|walk| endless(walk, 6));
        walk.child(|_| panic!("in the last child"));
    };
    drive(&trial(4, 10), &Task::unchecked(&search, 0, Order::Any));
}
