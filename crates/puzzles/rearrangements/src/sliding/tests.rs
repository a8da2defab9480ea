//! Every strategy against a search of the moves that the rules accept, on random trays.

use std::collections::HashMap;

use alcuin_core::{BigUint, Run, Source, Status, strict_conformance};
use itertools::Itertools;

use super::plan::Tray;
use super::*;

fn read(text: &str) -> alcuin_core::Result<Sliding> {
    Sliding::read(&Source::new("f", text))
}

/// The anchors after each move, once each.
fn successors(tray: &Tray, metric: Metric, anchors: &[usize]) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    for piece in &tray.pieces {
        let (mut reached, mut done) = (vec![anchors.to_vec()], 0);
        while done < reached.len() && (done == 0 || metric == Metric::Moves) {
            for way in ["U", "D", "L", "R"] {
                let (mut next, slide) =
                    (reached[done].clone(), Slide { piece: piece.name.clone(), way: way.into() });
                if tray.slide(&mut next, &slide).is_ok() && !reached.contains(&next) {
                    reached.push(next);
                }
            }
            done += 1;
        }
        all.extend(reached.into_iter().skip(1));
    }
    all
}

/// The number of states at each distance, and the least distance of a goal with its number of routes.
fn brute_force(problem: &Sliding) -> (Vec<usize>, Option<(i64, BigUint)>) {
    let tray = problem.tray().unwrap();
    let state = |anchors: &[usize]| {
        let kinds = tray.pieces.iter().map(|piece| (piece.goal, &piece.shape));
        kinds.zip(anchors.iter().copied()).sorted().collect_vec()
    };
    let is_goal = |anchors: &[usize]| {
        tray.pieces.iter().zip(anchors).all(|(piece, &at)| piece.goal.is_none_or(|goal| goal == at))
    };
    let mut level = HashMap::from([(state(&tray.start()), (tray.start(), BigUint::from(1_u8)))]);
    let (mut seen, mut sizes, mut best) = (level.clone(), Vec::new(), None);
    while !level.is_empty() {
        let routes: BigUint = level.values().filter(|one| is_goal(&one.0)).map(|one| &one.1).sum();
        best = best.or((routes != BigUint::ZERO).then_some((sizes.len() as i64, routes)));
        sizes.push(level.len());
        let mut next = HashMap::new();
        for (anchors, routes) in level.values() {
            for moved in successors(&tray, problem.metric, anchors) {
                if !seen.contains_key(&state(&moved)) {
                    next.entry(state(&moved)).or_insert((moved, BigUint::ZERO)).1 += routes;
                }
            }
        }
        seen.extend(next.clone());
        level = next;
    }
    (sizes, best)
}

fn agrees(problem: &Sliding, strategies: &[&str]) -> bool {
    let (sizes, best) = brute_force(problem);
    for &strategy in strategies {
        let run = Run::new().strategy(strategy).threads(1);
        if ["compact", "bfs", "petgraph"].contains(&strategy) {
            let levels = sliding().explore(problem, &run).unwrap().fact("levels").cloned();
            assert_eq!(
                levels.unwrap().to_string(),
                sizes.iter().join(", "),
                "{strategy} {problem:?}"
            );
        }
        let answer = sliding().count(problem, &run).unwrap();
        assert_eq!(answer.value().zip(answer.count().cloned()), best, "{strategy} {problem:?}");
        let answer = sliding().solve(problem, &run).unwrap();
        assert_eq!(answer.value(), best.as_ref().map(|best| best.0), "{strategy} {problem:?}");
        assert_ne!(answer.status(), Status::Incomplete);
    }
    best.is_some()
}

/// Puts each shape somewhere in a tray of three rows of four, if there is room.
fn scatter(
    random: &mut fastrand::Rng,
    mut cells: Vec<char>,
    shapes: &[(char, &[usize])],
) -> String {
    for &(name, shape) in shapes {
        let fits = |&at: &usize| {
            shape.iter().all(|by| at % 4 + by % 4 < 4 && cells.get(at + by) == Some(&'.'))
        };
        if let Some(at) = random.choice((0..12).filter(fits).collect_vec()) {
            shape.iter().for_each(|by| cells[at + by] = name);
        }
    }
    cells.chunks(4).map(|row| row.iter().join(" ")).join("\n")
}

#[test]
fn every_strategy_agrees_with_brute_force_on_trays() {
    const SHAPES: [&[usize]; 6] = [&[0], &[0], &[0, 1], &[0, 4], &[0, 1, 4], &[0, 1, 4, 5]];
    let (mut random, mut solved, mut tried) = (fastrand::Rng::with_seed(2), 0, 0);
    while tried < 80 {
        let mut cells = vec!['.'; 12];
        (0..random.usize(..3)).for_each(|_| cells[random.usize(..12)] = '#');
        let names = ('A'..='D').take(random.usize(2..=4));
        let shapes = names.map(|name| (name, SHAPES[random.usize(..6)])).collect_vec();
        let (start, shown) = (scatter(&mut random, cells.clone(), &shapes), random.usize(1..=3));
        let goal = scatter(&mut random, cells, &shapes[..shown.min(shapes.len())]);
        let lengthwise = random.u8(..5) == 0;
        let text = format!("lengthwise = {lengthwise}\nstart = '''{start}'''\ngoal = '''{goal}'''");
        let Ok(problem) = read(&text) else { continue };
        let problem = problem.metric(if random.bool() { Metric::Moves } else { Metric::Steps });
        let mut strategies = vec!["bfs", "petgraph", "a-star"];
        let has_one_goal = problem.tray().unwrap().pieces.iter().all(|piece| piece.goal.is_some());
        strategies.extend(has_one_goal.then_some("bidirectional"));
        strategies
            .extend(brute_force(&problem).1.is_none_or(|best| best.0 < 10).then_some("ida-star"));
        solved += usize::from(agrees(&problem, &strategies));
        tried += 1;
    }
    assert!((20..70).contains(&solved), "{solved}");
}

#[test]
fn every_strategy_agrees_with_brute_force_on_tiles_with_any_goal() {
    let (mut random, mut solved) = (fastrand::Rng::with_seed(3), 0);
    for (rows, columns) in [(1, 3), (3, 1), (2, 2), (2, 3), (3, 2)].repeat(8) {
        let mut drawing = || {
            let mut cells = ".ABCDE".chars().take(rows * columns).collect_vec();
            random.shuffle(&mut cells);
            cells.chunks(columns).map(|row| row.iter().join(" ")).join("\n")
        };
        let problem = read(&format!("start = '''{}'''\ngoal = '''{}'''", drawing(), drawing()));
        let strategies = ["compact", "bfs", "bidirectional", "a-star", "ida-star"];
        solved += usize::from(agrees(&problem.unwrap(), &strategies));
    }
    assert!((10..30).contains(&solved), "{solved}");
}

/// The goals have the blank in a corner, at an edge and in the middle, for each kind of reflection.
#[test]
fn the_patterns_of_larger_boards_lose_no_route() {
    for (start, goal) in [
        ("867\n254\n3.1", "123\n456\n78."),
        ("758\n.61\n423", "12.\n345\n678"),
        ("847\n65.\n321", "1.2\n345\n678"),
        ("567\n4.8\n321", "123\n8.4\n765"),
        ("43.98\n21765", "12345\n6789."),
        ("JIKA\nF.BE\nGCHD", "ABCD\n.EFG\nHIJK"),
    ] {
        let count = |start: &str, strategy| {
            let problem = read(&format!("start = '''{start}'''\ngoal = '''{goal}'''")).unwrap();
            let answer = sliding().count(&problem, &Run::new().strategy(strategy)).unwrap();
            answer.value().zip(answer.count().cloned())
        };
        let swapped = format!("{}{}{}", &start[1..2], &start[..1], &start[2..]);
        let start = if count(start, "ida-star").is_some() { start } else { &swapped };
        let expected = count(start, "bidirectional");
        assert!(expected.as_ref().is_some_and(|best| best.0 > 15));
        assert_eq!(
            [count(start, "ida-star"), count(start, "a-star")],
            [expected.clone(), expected]
        );
    }
}

#[test]
fn a_drawing_is_read_as_people_type_it() {
    let spelling = |text: &str| {
        let problem = read(text).unwrap();
        let tray = problem.tray().unwrap();
        (tray.spelling(&tray.start()), tray.pieces.iter().map(|piece| piece.goal).collect_vec())
    };
    let clean = spelling("start = '''\nA A #\nB . .\n'''\ngoal = '''\n. . #\n. A A\n'''");
    for text in [
        "start = '''AA#\nB..'''\ngoal = '''...\n.AA'''",
        "title = 'Two'\r\nstart = '''\r\n  A,A,#\r\n\r\n  B,.,.\r\n'''\r\ngoal = \".\\t.\\t#\\n.\\tA\\tA\"",
    ] {
        assert_eq!(spelling(text), clean);
    }
}

#[test]
fn a_wrong_drawing_is_refused_at_its_line() {
    let long = ". ".repeat(256) + "A";
    for (start, goal, cause) in [
        ("A .\nB", ". A\n. .", "line 3: this row has 1 cells"),
        ("A .\nB .", ". A", "line 6: the goal has 1 rows of 2"),
        ("A .\nB .", ". .\nC .", "line 7: the start has no piece \"C\""),
        ("A .\nB .", ". .\nA A", "line 7: \"A\" has another shape"),
        ("A .\nB #", ". .\n. A", "line 7: the goal's walls"),
        ("A .\nB .", ". .\n. .", "line 5: this drawing shows no piece"),
        (&long, "A", "line 2: a tray has at most 256"),
    ] {
        let error =
            read(&format!("start = '''\n{start}\n'''\ngoal = '''\n{goal}\n'''")).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    for (tiles, cause) in [
        ("1,2/3", "row 2 has 1"),
        ("1,2/3,4", "\"4\" is not 0"),
        ("1,1/2,0", "twice"),
        ("", "write"),
    ] {
        let error = sliding().solve(&Sliding::tiles(tiles), &Run::new()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn it_conforms() {
    strict_conformance(&sliding().finish()).unwrap();
}
