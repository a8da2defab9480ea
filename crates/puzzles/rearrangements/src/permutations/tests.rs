//! Every strategy against a plain search of the arrangements, on random moves and labels.

use std::collections::HashMap;

use alcuin_core::{BigUint, Claim, Evidence, Question, Run, Source, Status, strict_conformance};
use itertools::Itertools;

use super::plan::Plan;
use super::*;

/// The number of arrangements at each distance, and the goal's distance and number of shortest words.
fn brute_force(plan: &Plan) -> (Vec<usize>, Option<(i64, BigUint)>) {
    let mut level = HashMap::from([(plan.start.clone(), BigUint::from(1_u8))]);
    let (mut seen, mut sizes, mut best) = (level.clone(), Vec::new(), None);
    while !level.is_empty() {
        best = best.or(level.get(&plan.goal).map(|words| (sizes.len() as i64, words.clone())));
        sizes.push(level.len());
        let mut next = HashMap::<_, BigUint>::new();
        for ((labels, words), (_, images)) in level.iter().cartesian_product(&plan.moves) {
            let mut moved = labels.clone();
            images.iter().zip(labels).for_each(|(&to, label)| moved[to as usize].clone_from(label));
            if !seen.contains_key(&moved) {
                *next.entry(moved).or_default() += words;
            }
        }
        seen.extend(next.clone());
        level = next;
    }
    (sizes, best)
}

fn agrees(problem: &Permutations) -> bool {
    let plan = problem.plan().unwrap();
    let (sizes, best) = brute_force(&plan);
    for strategy in ["", "compact", "bfs", "petgraph", "bidirectional", "a-star", "ida-star"] {
        let run = Run::new().threads(1);
        let run = if strategy.is_empty() { run } else { run.strategy(strategy) };
        if ["", "compact", "bfs", "petgraph"].contains(&strategy) {
            let levels = permutations().explore(problem, &run).unwrap().fact("levels").cloned();
            assert_eq!(
                levels.unwrap().to_string(),
                sizes.iter().join(", "),
                "{strategy} {problem:?}"
            );
        }
        if strategy != "compact" || plan.is_reversible() {
            let answer = permutations().count(problem, &run).unwrap();
            assert_eq!(answer.value().zip(answer.count().cloned()), best, "{strategy} {problem:?}");
            let answer = permutations().solve(problem, &run).unwrap();
            assert_eq!(answer.value(), best.as_ref().map(|best| best.0), "{strategy} {problem:?}");
            assert_ne!(answer.status(), Status::Incomplete);
        }
    }
    best.is_some()
}

#[test]
fn every_strategy_agrees_with_brute_force() {
    let (mut random, mut solved) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..150 {
        let places = random.usize(2..=7);
        let generators = (0..random.usize(1..=3)).map(|_| {
            let mut order = (1..=places).collect_vec();
            random.shuffle(&mut order);
            let cycles = order.chunks(random.usize(2..=places)).take(random.usize(1..=2));
            cycles.map(|cycle| format!("({})", cycle.iter().join(" "))).join("")
        });
        let problem = Permutations::generated(generators.collect_vec().join(";"));
        let kinds = if random.bool() { places } else { random.usize(2..=places) };
        let mut labels = (0..places).map(|place| place % kinds).collect_vec();
        random.shuffle(&mut labels);
        let problem = problem.start(labels.iter().join(",")).inverses(random.u8(..3) > 0);
        solved += usize::from(agrees(&problem));
    }
    assert!((40..130).contains(&solved), "{solved}");
}

#[test]
fn groups_whose_rows_have_every_length_agree_with_brute_force() {
    let cycle = |first: usize, last: usize| format!("({})", (first..=last).join(" "));
    for generators in [
        "(1 2 3 4 5 6 7 8 9 10 11);(3 7 11 8)(4 10 5 6)".to_owned(),
        "(1 2 3 4 5 6 7);(2 3)(4 7);(8 9 10 11);(8 9)".to_owned(),
        format!("{};{}", cycle(1, 40), cycle(41, 47)),
        format!("{};{}", cycle(1, 5), cycle(6, 300)),
    ] {
        let plain = Permutations::generated(generators);
        let plan = plain.plan().unwrap();
        let names = [0, 1, 0, 0, 1, 2, 0, 1].map(|step| plan.moves[step].0.clone());
        let goal = plan.replay(&Word { moves: names.to_vec() }).unwrap().pop().unwrap();
        assert!(agrees(&plain.goal(goal.join(","))));
    }
}

#[test]
fn a_move_takes_what_is_in_a_place_to_the_next_of_its_cycle() {
    let problem = Permutations::generated("(1 2 3)").start("b,c,a").inverses(false);
    assert_eq!(permutations().solve(&problem, &Run::new()).unwrap().solutions()[0].moves, ["g1"]);
}

#[test]
fn a_large_symmetric_group_is_recognised_and_searched() {
    let mut stack = (1..=100).collect_vec();
    [17, 93, 41, 100, 66, 8, 55].into_iter().for_each(|top| stack[..top].reverse());
    let pancakes = Permutations::puzzle(Puzzle::Pancake, 100).start(stack.iter().join(","));
    assert_eq!(permutations().solve(&pancakes, &Run::new()).unwrap().value(), Some(7));
    // An odd ring turns evenly, and four places are reversed by two swaps.
    let swapped = [2, 1].into_iter().chain(3..=41).join(",");
    let ring = Permutations::puzzle(Puzzle::TopSpin, 41).start(swapped);
    let answer = permutations().solve(&ring, &Run::new()).unwrap();
    assert_eq!(answer.evidence(Claim::None), Some(Evidence::Theorem));
}

#[test]
fn moves_are_read_as_people_write_them() {
    let images = |text: &str| {
        let plan = Permutations::generated(text).plan();
        plan.map(|plan| plan.moves.into_iter().map(|one| one.1).collect_vec())
    };
    let clean = images("(1 2)(3 4);(1 2 3)").unwrap();
    assert_eq!(clean.len(), 3);
    for text in
        ["[ (1,2)(3,4), (1,2,3) ]", "a=(1 2) (3 4); b = (2 3 1);", "(1 2)(3 4);();(1 2 3);(3 1 2)"]
    {
        assert_eq!(images(text).unwrap(), clean, "{text}");
    }
    for (text, cause) in [
        ("(1 2 2)", "place 2 twice"),
        ("(1 2)(2 3)", "place 2 twice"),
        ("(0 1)", "no place from 1"),
        ("(1 1001)", "no place from 1"),
        ("(123)", "put spaces"),
        ("2 1 3", "not in cycles"),
        ("(1 2", "not in cycles"),
        ("a=(1 2);a=(2 3)", "two are named"),
        (";", "there is none"),
    ] {
        assert!(images(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_wrong_file_or_arrangement_is_refused_with_its_cause() {
    let entry = permutations().finish();
    for (words, cause) in [
        ("generators=(1,4) start=2,1", "2 labels, but there are 4"),
        ("puzzle=pancake size=3 start=1,2,3,4", "4 labels, but there are 3"),
        ("puzzle=pancake start=1,2 goal=1,1", "labels of the start"),
        ("puzzle=pancake start=1,,2", "a label is missing"),
        ("puzzle=pancake", "needs size="),
        ("puzzle=top-spin size=3", "at least 4"),
        ("generators=(1,2) size=3", "goes with puzzle="),
        ("", "just one of"),
    ] {
        let answer = entry.instance(words.split_whitespace());
        let error = answer.and_then(|one| one.answer(Question::Solve, &Run::new())).unwrap_err();
        assert!(error.to_string().contains(cause), "{words}: {error}");
    }
    for (text, cause) in [
        ("[moves]\na = '(1 2)'\nb = '(1 x)'", "f, line 3: \"x\" is no place"),
        ("[moves]\na = '(1 2)'\nstart = '2,1'", "f, line 3: start must come before"),
        ("start = [1.5]\n[moves]\na = '(1 2)'", "f, line 1: a label is"),
    ] {
        let error = Permutations::read(&Source::new("f", text)).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn it_conforms() {
    strict_conformance(&permutations().finish()).unwrap();
}
