use std::collections::BTreeSet;
use std::ops::ControlFlow;

use alcuin_core::{Answer, Describe, Problem, Run, Source};
use itertools::{Itertools, iproduct};

use crate::party::HasParty;
use crate::*;

fn read(text: &str) -> alcuin_core::Result<Ferry> {
    Ferry::read(&Source::new("f", text))
}

fn random_ferry(seed: u64, most: u32) -> Ferry {
    let mut random = fastrand::Rng::with_seed(seed);
    let (kinds, cost) = (random.usize(1..=3), ["crossings", "slowest"][seed as usize % 2]);
    let (seats, weight) = (random.u32(2..=3), random.u32(3..=7));
    let mut text =
        format!("cost = '{cost}'\nboat = {{ seats = {seats}, max-weight = {weight} }}\n");
    for kind in 0..kinds {
        let [count, weight, time] = [most, 2, 4].map(|most| random.u32(1..=most));
        let rows = kind == 0 || random.bool();
        text += &format!(
            "[[traveller]]\nname='k{kind}'\ncount={count}\nrows={rows}\nweight={weight}\ntime={time}\n"
        );
    }
    for rule in 0..random.usize(..3) {
        let mut names = |least| {
            (0..random.usize(least..=2)).map(|_| format!("'k{}'", random.usize(..kinds))).join(",")
        };
        text += &match (seed / 2 + rule as u64) % 2 {
            0 => format!(
                "[[rule]]\nkind='apart'\na=[{}]\nb=[{}]\nunless=[{}]\n",
                names(1),
                names(1),
                names(0)
            ),
            _ => format!("[[rule]]\nkind='outnumber'\na=[{}]\nb=[{}]\n", names(1), names(1)),
        };
    }
    read(&text).unwrap()
}

fn listed<P: Problem<Solution = Passage>>(
    describe: &Describe<P>,
    problem: &P,
    run: &Run,
) -> Vec<String> {
    let mut all = Vec::new();
    let each = |passage: &Passage| {
        all.push(format!("{passage:?}"));
        ControlFlow::Continue(())
    };
    describe.enumerate(problem, run, each).unwrap();
    all.into_iter().sorted().collect()
}

/// Returns whether there is a solution.
fn heads_agree_with_individuals<P: Problem<Solution = Passage>>(
    describe: &Describe<P>,
    problem: &P,
) -> bool {
    let gist = |answer: Answer<Passage>| {
        (answer.value(), answer.count().cloned(), answer.fact("levels").cloned())
    };
    let [heads, individuals] =
        ["headcount", "petgraph"].map(|name| Run::new().strategy(name).threads(1));
    let counted = gist(describe.count(problem, &heads).unwrap());
    assert_eq!(counted, gist(describe.count(problem, &individuals).unwrap()));
    assert_eq!(
        gist(describe.explore(problem, &heads).unwrap()),
        gist(describe.explore(problem, &individuals).unwrap())
    );
    if counted.1 < Some(2000_u32.into()) {
        let all = listed(describe, problem, &heads);
        assert_eq!(all, listed(describe, problem, &individuals));
        let shapes: BTreeSet<_> = all
            .iter()
            .map(|one| (1..=9).fold(one.clone(), |one, n| one.replace(&format!(" {n}"), "")))
            .collect();
        let classes = heads.up_to("headcount");
        assert_eq!(describe.count(problem, &classes).unwrap().count(), Some(&shapes.len().into()));
        assert_eq!(listed(describe, problem, &classes).len(), shapes.len());
    }
    counted.0.is_some()
}

#[test]
fn head_counts_agree_with_individuals() {
    let solvable =
        (0..200).filter(|&seed| heads_agree_with_individuals(&ferry(), &random_ferry(seed, 3)));
    assert!((50..190).contains(&solvable.count()));
    for (pairs, seats) in iproduct!(1..=5, 1..=5) {
        heads_agree_with_individuals(&missionaries(), &Missionaries::new(pairs, seats));
        for island in [Island::None, Island::Optional, Island::Always] {
            heads_agree_with_individuals(
                &jealous_couples(),
                &JealousCouples::new(pairs, seats).island(island),
            );
        }
    }
}

#[test]
fn the_best_passages_are_those_that_the_checker_accepts() {
    let mut total = 0;
    for problem in (0..80).map(|seed| random_ferry(2 * seed, 1)) {
        let party = problem.party();
        let loads =
            (0..party.kinds.len()).map(|kind| party.name(kind, 0)).powerset().skip(1).collect_vec();
        let of_length = |length| {
            let passages = (0..length).map(|_| &loads).multi_cartesian_product().map(|loads| {
                let trips = loads.into_iter().zip([Place::Far, Place::Near].into_iter().cycle());
                Passage::new(trips.map(|(load, to)| Crossing::new(load, to)))
            });
            passages
                .filter(|one| problem.check(one).is_ok())
                .map(|one| format!("{one:?}"))
                .sorted()
                .collect_vec()
        };
        if let Some(best) = [1, 3, 5].into_iter().map(of_length).find(|all| !all.is_empty()) {
            assert_eq!(listed(&ferry(), &problem, &Run::new()), best);
            total += best.len();
        } else {
            assert!(
                ferry().solve(&problem, &Run::new()).unwrap().value().is_none_or(|value| value > 5)
            );
        }
    }
    assert!(total > 50);
}

#[test]
fn the_checker_knows_whose_wife_is_whose() {
    let passage = Passage::new([Crossing::new(["husband 1", "wife 2"], Place::Far)]);
    let error = JealousCouples::new(2, 2).check(&passage).unwrap_err().to_string();
    assert_eq!(error, "crossing 1: a wife is with another man in the boat, without her husband");
}

#[test]
fn bad_files_are_refused_at_their_line() {
    let many = (0..30).map(|kind| format!("[[traveller]]\nname = 'k{kind}'\n")).join("");
    for (rest, message) in [
        ("row = true", "line 5: unknown field `row`"),
        ("count = 0", "line 5: count must be"),
        ("count = -1", "line 5: invalid value"),
        ("[[traveller]]\nname = 'man'", "line 6: two travellers are called \"man\""),
        ("count = 2\n[[traveller]]\nname = 'man 2'", "line 7: two travellers are called \"man 2\""),
        (
            "[[rule]]\nkind = 'apart'\na = ['man']\nb = ['mna']",
            "line 8: unknown traveller \"mna\"; try: man",
        ),
        ("[[rule]]\nkind = 'aprt'", "line 6: unknown variant `aprt`"),
        (&many, "line 2: the boat can be filled in over"),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            let text = format!("[boat]\nseats = 20\n[[traveller]]\nname = 'man'\n{rest}")
                .replace('\n', end);
            let error = read(&text).unwrap_err().to_string();
            assert!(error.starts_with(&format!("f, {message}")), "{error}");
        }
    }
}
