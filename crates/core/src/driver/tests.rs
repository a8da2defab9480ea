//! The driver against plain recursion, on random trees.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::budget::{Allowance, Budget, Signals};
use super::controls::{Cancel, Controls};
use super::frontier::Frontier;
use super::journal::{Division, Journal, Pending, Shards};
use super::journalled::{Driver, Hooks, Sharing};
use super::limits::Limits;
use super::probe::Prober;
use super::search::{Order, Search};
use super::tree::TypedTree;
use super::unit::{Cut, Unit};
use super::walk::{Tally, Walk};
use crate::erased::Solution;
use crate::error::{ErrorKind, Result};
use crate::json::Json;
use crate::terms::Reason;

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
        Step::Child(seed) => {
            if seed.is_multiple_of(3) {
                walk.next_is_heavy();
            }
            walk.child(|walk| walking(walk, seed, depth - 1));
        }
    });
}

fn tree<T: Tally>(search: &(dyn Fn(&mut Walk<u64, T>) + Sync)) -> TypedTree<'_, u64, T> {
    TypedTree::new(search, |number| Json::of(&number).map(Solution::new))
}

fn number(solution: &Solution) -> u64 {
    solution.json().unwrap().parse().unwrap()
}

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    Json::of(value).unwrap().parse().unwrap()
}

/// What a search came to.
struct Driven<T> {
    /// The solutions passed on.
    listed: Vec<u64>,
    /// Those that the totals hold.
    kept: Vec<u64>,
    count: u128,
    tally: T,
    ending: Result<()>,
    steps: u64,
    journal: Journal,
    /// Each with the number of solutions passed on before it.
    checkpoints: Vec<(usize, Journal)>,
}

fn drive_from<T: Tally>(
    journal: Journal,
    controls: &Controls,
    search: &(dyn Fn(&mut Walk<u64, T>) + Sync),
    (quota, order): (u64, Order),
) -> Driven<T> {
    let (limits, tree) = (Limits::start(controls), tree(search));
    let (listed, mut checkpoints) = (RefCell::new(Vec::new()), Vec::new());
    let mut driver = Driver::new(controls, &limits, journal);
    let hooks = Hooks {
        sink: &mut |found| {
            listed.borrow_mut().push(number(&found.solution));
            true
        },
        save: Some(&mut |_, journal, _| {
            checkpoints.push((listed.borrow().len(), journal.clone()));
            Ok(())
        }),
    };
    let search = Search::unchecked(&tree, quota, order);
    let (totals, ending) = driver.drive(&search, Sharing::Always, hooks).unwrap();
    Driven {
        listed: listed.into_inner(),
        kept: totals.solutions.iter().map(number).collect(),
        count: totals.count,
        tally: tree.take_tally(),
        ending,
        steps: driver.steps,
        journal: driver.journal,
        checkpoints,
    }
}

fn drive<T: Tally>(
    controls: &Controls,
    search: &(dyn Fn(&mut Walk<u64, T>) + Sync),
    wanted: (u64, Order),
) -> Driven<T> {
    drive_from(Journal::default(), controls, search, wanted)
}

fn trial(threads: usize, steps: u64) -> Controls {
    Controls { trial_steps: Some(steps), threads: Some(threads), ..Controls::default() }
}

const WANTED: [(u64, Order); 3] = [(1, Order::Any), (1, Order::Search), (u64::MAX, Order::Search)];

#[test]
fn any_threads_and_budgets_give_what_plain_recursion_gives() {
    for seed in 0..60 {
        let mut expected = Vec::new();
        let nodes = plainly(seed, 6, &mut expected);
        let search = |walk: &mut Walk<u64, Residues>| walking(walk, seed, 6);
        for controls in [Controls::default(), trial(1, 1), trial(2, 1), trial(3, 5), trial(16, 40)]
        {
            let driven = drive(&controls, &search, (1, Order::Any));
            assert_eq!(driven.listed, expected[..expected.len().min(1)]);
            assert_eq!((driven.count, driven.steps), (expected.len() as u128, nodes));
            assert_eq!(driven.tally.0.values().sum::<u64>(), expected.len() as u64);
            for quota in [1, 17, u64::MAX] {
                let driven = drive(&controls, &search, (quota, Order::Search));
                assert_eq!(driven.listed, expected[..expected.len().min(quota as usize)]);
                assert!(driven.ending.is_ok());
            }
        }
    }
}

#[test]
fn units_cut_by_steps_can_be_run_apart_in_any_order() {
    let (limits, signals) = (Limits::start(&Controls::default()), Signals::default());
    for seed in 0..30 {
        let search = |walk: &mut Walk<u64, Residues>| walking(walk, seed, 6);
        let tree = tree(&search);
        let search = Search::unchecked(&tree, u64::MAX, Order::Search);
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut units, mut results) = (vec![Unit::whole()], BTreeMap::new());
        while !units.is_empty() {
            let unit = through_json(&units.swap_remove(random.usize(..units.len())));
            let budget = Budget::new(Allowance::Steps(random.u64(1..9)), &limits, &signals);
            let findings = search.explore(&unit, u64::MAX, budget, None).unwrap();
            let cut = if random.bool() { Cut::Near } else { Cut::Coarse };
            let rest = findings.pause.map(|forks| unit.remainder(&forks, random.usize(0..5), cut));
            units.extend(rest.unwrap_or_default());
            assert!(results.insert(unit.start, findings.found).is_none());
        }
        let mut expected = Vec::new();
        plainly(seed, 6, &mut expected);
        let found = results.into_values().flatten().map(|found| number(&found.solution));
        assert_eq!(found.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn any_checkpoint_leads_to_the_same_end() {
    for seed in 0..40 {
        let search = |walk: &mut Walk<u64, Residues>| walking(walk, seed, 6);
        for wanted in WANTED {
            let whole = drive(&trial(4, 9), &search, wanted);
            for (listed, journal) in whole.checkpoints.iter().step_by(3) {
                let journal =
                    Journal { pending: through_json(&journal.pending), ..Journal::default() };
                let rest = drive_from(journal, &trial(1, 50), &search, wanted);
                assert_eq!([&whole.listed[..*listed], &rest.listed].concat(), whole.listed);
                assert_eq!((rest.count, &rest.tally), (whole.count, &whole.tally));
                assert_eq!(rest.kept, whole.kept);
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
        let division =
            (depth > 0).then_some(Division { search: 0, depth, shares_heavy: depth % 2 == 1 });
        for (quota, order) in WANTED {
            let share = |index| {
                let journal = Journal {
                    pending: Pending { division, ..Pending::default() },
                    shards: Some(Shards { held: vec![index], of }),
                    ..Journal::default()
                };
                let controls = trial(1 + index as usize % 3, 7);
                let share = drive_from(journal, &controls, &search, (quota, order));
                assert_eq!(share.ending.unwrap_err().reason(), Some(Reason::Shard));
                share.journal.pending.searches[0].clone()
            };
            let (shares, tree) = ((0..of).map(share).collect::<Vec<_>>(), tree(&search));
            let sum = Frontier::join(&shares, &Search::unchecked(&tree, quota, order)).unwrap();
            let sum = sum.into_totals();
            let whole = drive(&Controls::default(), &search, (quota, order));
            assert_eq!((sum.count, tree.take_tally()), (whole.count, whole.tally));
            assert_eq!(sum.solutions.iter().map(number).collect::<Vec<_>>(), whole.kept);
        }
    }
}

#[test]
fn probes_have_the_true_sizes_as_their_mean() {
    let (limits, signals) = (Limits::start(&Controls::default()), Signals::default());
    for seed in 0..10 {
        let mut expected = Vec::new();
        let truth = [plainly(seed, 7, &mut expected) as f64, expected.len() as f64];
        let search = |walk: &mut Walk<u64, Residues>| walking(walk, seed, 7);
        let tree = tree(&search);
        let search = Search::unchecked(&tree, 0, Order::Any);
        let mut prober = Prober::new(seed, Duration::ZERO);
        let probe =
            |_| prober.probe(&search, vec![Unit::whole()], &limits, &signals, None).unwrap().sizes;
        let probes: Vec<_> = (0..400).map(probe).collect();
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
        let cancel = Cancel::new();
        let controls = Controls {
            threads: Some(threads),
            cancel: cancel.clone(),
            progress: Some(Arc::new(move |progress| {
                if progress.solutions() > 1000 {
                    cancel.cancel();
                }
            })),
            ..Controls::default()
        };
        let driven = drive(&controls, &|walk| endless(walk, 60), (1, Order::Any));
        assert_eq!(driven.ending.unwrap_err().reason(), Some(Reason::Signal));
        assert!(driven.count > 1000);
    }
}

#[test]
fn progress_rises_to_one() {
    let seen = Arc::new(Mutex::new(vec![0.0]));
    let log = seen.clone();
    let controls = Controls {
        progress: Some(Arc::new(move |now| log.lock().unwrap().push(now.fraction()))),
        ..trial(3, 50)
    };
    drive(&controls, &|walk| endless(walk, 7), (0, Order::Any));
    let seen = seen.lock().unwrap();
    assert!(seen.len() > 20 && seen.windows(2).all(|pair| pair[0] <= pair[1] + 1e-9));
    assert_eq!(seen.last(), Some(&1.0));
}

#[test]
fn a_tree_that_changes_between_replays_is_a_fault() {
    let first = AtomicBool::new(true);
    let search =
        |walk: &mut Walk<u64>| endless(walk, 5 * u32::from(first.swap(false, Ordering::Relaxed)));
    let driven = drive(&trial(1, 3), &search, (0, Order::Any));
    assert_eq!(driven.ending.unwrap_err().kind(), ErrorKind::Fault);
}

#[test]
#[should_panic = "in the last child"]
fn a_panic_on_a_worker_reaches_the_caller() {
    let search = |walk: &mut Walk<u64>| {
        walk.child(|walk| endless(walk, 6));
        walk.child(|_| panic!("in the last child"));
    };
    drive(&trial(4, 10), &search, (0, Order::Any));
}
