//! Every method against brute force on random graphs, and the search of shuffles against the others.

use std::ops::ControlFlow;

use alcuin_core::{
    Answer, Describe, Objective, Problem, Reason, Result, Run, Status, conformance, ensure,
};
use arbtest::arbitrary::{self, Unstructured};
use itertools::Itertools;

use crate::{Graph, Method, Shuffles, StateSpace, bidirectional, dot};

/// A move is the number of an edge: its ends and its cost. The goals are the nodes from `goal` on.
#[derive(Clone, Debug, Default)]
struct Edges {
    edges: Vec<(u64, u64, u32)>,
    goal: u64,
    /// By node; 0 past its end.
    estimates: Vec<u64>,
}

impl Problem for Edges {
    type Solution = Vec<usize>;

    fn check(&self, route: &Vec<usize>) -> Result<()> {
        let step = |at, &edge: &usize| self.edges.get(edge).filter(|it| it.0 == at).map(|it| it.1);
        ensure!(route.iter().try_fold(0, step).is_some_and(|end| end >= self.goal), "it strays");
        Ok(())
    }

    fn objective(&self) -> Option<Objective> {
        Some(Objective::Least)
    }

    fn value(&self, route: &Vec<usize>) -> Option<i64> {
        Some(route.iter().map(|&edge| i64::from(self.edges[edge].2)).sum())
    }
}

impl StateSpace for Edges {
    type State = u64;
    type Move = usize;

    fn start(&self) -> u64 {
        0
    }

    fn is_goal(&self, &node: &u64) -> bool {
        node >= self.goal
    }

    fn moves(&self, &node: &u64, mut each: impl FnMut(usize, u64)) {
        self.edges
            .iter()
            .positions(|edge| edge.0 == node)
            .for_each(|at| each(at, self.edges[at].1));
    }

    fn cost(&self, &edge: &usize) -> u32 {
        self.edges[edge].2
    }

    fn heuristic(&self, &node: &u64) -> u64 {
        self.estimates.get(node as usize).copied().unwrap_or(0)
    }

    fn only_goal(&self) -> Option<u64> {
        (self.goal == 7).then_some(7)
    }

    fn label(&self, node: &u64) -> String {
        format!("\"{node}\\N&lt;\n")
    }

    fn ranks(&self) -> Option<u64> {
        Some(9000)
    }

    fn rank(&self, node: &u64) -> Option<u64> {
        Some(node * 700)
    }

    fn unrank(&self, rank: u64) -> Option<u64> {
        Some(rank / 700)
    }
}

fn edges() -> Describe<Edges> {
    Describe::new("edges", Edges::default())
        .graph(|edges| Ok(edges.clone()), |_, route| route.to_vec())
        .heuristic_search(|edges| Ok(edges.clone()), |_, route| route.to_vec())
        .strategy("bidirectional", "", |edges, job| bidirectional(edges, job, <[usize]>::to_vec))
        .strategy("compact", "", |edges, job| Method::Compact.answer(edges, job, <[usize]>::to_vec))
}

/// Every route that uses no edge twice, with its cost and its nodes; past the goals, or up to one.
fn trails(graph: &Edges, past_goals: bool) -> Vec<(i64, Vec<u64>, Vec<usize>)> {
    let (mut trails, mut done) = (vec![(0, vec![0], Vec::new())], 0);
    while let Some((cost, nodes, route)) = trails.get(done).cloned() {
        let end = nodes[nodes.len() - 1];
        for (at, &(from, to, more)) in graph.edges.iter().enumerate() {
            if from == end && nodes.iter().all_unique() && (past_goals || end < graph.goal) {
                let (nodes, route) = ([&nodes[..], &[to]].concat(), [&route[..], &[at]].concat());
                trails.push((cost + i64::from(more), nodes, route));
            }
        }
        done += 1;
    }
    trails
}

/// A graph whose moves all cost 1 and can be undone is plain.
fn random_graph(random: &mut Unstructured, is_plain: bool) -> arbitrary::Result<Edges> {
    let costs = if is_plain { &(1..=1) } else { random.choose(&[0..=1, 0..=8])? };
    let goal = random.int_in_range(0..=7)?.max(random.int_in_range(0..=7)?);
    let mut edges = Vec::new();
    for _ in 0..random.int_in_range(0..=if is_plain { 11 } else { 21 })? {
        let (from, to) = (random.int_in_range(0..=7)?, random.int_in_range(0..=7)?);
        edges.push((from, to, random.int_in_range(costs.clone())?));
        if is_plain {
            edges.push((to, from, 1));
        }
    }
    // Each estimate is at most the true cost, but neighbours' need not be consistent.
    let mut costs = Vec::from_iter((0..8).map(|node| if node < goal { 99 } else { 0 }));
    for &(from, to, cost) in edges.iter().cycle().take(8 * edges.len()) {
        costs[from as usize] = costs[from as usize].min(costs[to as usize] + u64::from(cost));
    }
    let estimates = costs.into_iter().map(|cost| Ok(cost - random.int_in_range(0..=cost)?));
    Ok(Edges { estimates: estimates.try_collect()?, edges, goal })
}

#[test]
fn every_method_agrees_with_brute_force() {
    let (mut solved, mut refused) = (0, 0);
    let mut agrees = |random: &mut Unstructured| {
        let is_plain = random.ratio(1, 3)?;
        let graph = random_graph(random, is_plain)?;

        let end = |nodes: &Vec<u64>| nodes[nodes.len() - 1];
        let distances =
            trails(&graph, true).into_iter().map(|(cost, nodes, _)| (end(&nodes), cost));
        let distances = distances.into_grouping_map().min().into_values().collect_vec();
        let mut levels = (0..=*distances.iter().max().unwrap())
            .map(|at| distances.iter().filter(|&&one| one == at).count());
        let levels = levels.join(", ");
        let all = trails(&graph, false);
        let best =
            all.iter().filter(|trail| end(&trail.1) >= graph.goal).min_set_by_key(|trail| trail.0);
        let is_on_best = |node| best.iter().any(|trail| trail.1.contains(&node));
        let is_free_cycle = |(cost, nodes, route): &(i64, Vec<u64>, Vec<usize>)| {
            let from = nodes.iter().position(|&node| node == end(nodes)).unwrap();
            from < route.len()
                && is_on_best(end(nodes))
                && graph.value(&route[..from].to_vec()) == Some(*cost)
        };
        let mut strategies = vec!["bfs", "petgraph", "a-star", "ida-star"];
        strategies.extend(is_plain.then_some("compact"));
        strategies.extend((is_plain && graph.goal == 7).then_some("bidirectional"));
        for strategy in strategies {
            let run = Run::new().strategy(strategy).threads(1);
            if ["bfs", "petgraph", "compact"].contains(&strategy) {
                let answer = edges().explore(&graph, &run).unwrap();
                assert_eq!(answer.fact("levels").unwrap().to_string(), levels);
            }
            let answer = edges().solve(&graph, &run).unwrap();
            assert_eq!(answer.value(), best.first().map(|trail| trail.0), "{graph:?}");
            assert_eq!(
                answer.status(),
                if best.is_empty() { Status::Impossible } else { Status::Solved }
            );
            if all.iter().any(is_free_cycle) {
                assert!(
                    edges().count(&graph, &run).unwrap_err().to_string().contains("costs nothing")
                );
                refused += 1;
                continue;
            }
            let count = edges().count(&graph, &run);
            // It cannot tell whether a free cycle that it meets is on a cheapest route.
            let may_refuse = strategy == "ida-star" && graph.edges.iter().any(|edge| edge.2 == 0);
            if may_refuse
                && count.as_ref().is_err_and(|it| it.to_string().contains("costs nothing"))
            {
                continue;
            }
            assert_eq!(count.unwrap().count(), Some(&best.len().into()), "{strategy} {graph:?}");
            let mut listed = Vec::new();
            let each = |route: &Vec<usize>| {
                listed.push(route.clone());
                ControlFlow::Continue(())
            };
            edges().enumerate(&graph, &run, each).unwrap();
            assert_eq!(listed, best.iter().map(|trail| trail.2.clone()).sorted().collect_vec());
            solved += usize::from(best.len() > 1);
        }
        Ok(())
    };
    // A failure prints its seed, which `minimize` shrinks. The low half is the number of random bytes.
    for case in 1..=900_u64 {
        arbtest::arbtest(&mut agrees).seed(case.wrapping_mul(0x9e37_79b9) << 32 | 80).run();
    }
    assert!(solved > 100 && refused > 30, "{solved}, {refused}");
}

#[test]
fn the_conformance_test_catches_a_heuristic_that_overestimates() {
    // The estimate of node 1 changes no answer, since the cheapest route does not go that way.
    let conforms = |estimate, strategy| {
        let edges = vec![(0, 1, 1), (1, 2, 2), (0, 2, 2)];
        let describe =
            Describe::new("edges", Edges { edges, goal: 2, estimates: vec![0, estimate] });
        let describe = describe.heuristic_search(|it| Ok(it.clone()), |_, route| route.to_vec());
        conformance(&describe.known(strategy, "value=2").known("count", "count=1").finish())
    };
    for strategy in ["solve --strategy a-star", "solve --strategy ida-star"] {
        let error = conforms(3, strategy).unwrap_err().to_string();
        assert!(error.contains(strategy) && error.contains("overestimates: it gives 3"), "{error}");
        conforms(2, strategy).unwrap();
    }
}

#[test]
fn a_route_that_shows_an_overestimate_is_no_answer() {
    let graph = Edges { edges: vec![(0, 1, 1), (1, 2, 1)], goal: 2, estimates: vec![0, 5] };
    for strategy in ["a-star", "ida-star"] {
        let error = edges().solve(&graph, &Run::new().strategy(strategy)).unwrap_err();
        assert!(error.to_string().contains("overestimates"), "{error}");
    }
}

#[test]
fn labels_stay_text_in_dot() {
    let text =
        dot(&Edges { edges: vec![(0, 1, 1), (1, 0, 7)], goal: 1, ..Edges::default() }).unwrap();
    assert!(text.contains(r#"1 [ label = "\"1\\N&amp;lt; " peripheries = 2 ]"#), "{text}");
    assert!(text.ends_with(" 0 -> 1 [ ]\n    1 -> 0 [ label = 7 ]\n}\n"));
}

/// Shuffles of so many pieces among three layouts, from a seed. A solution is a number of moves.
#[derive(Clone)]
struct Random(usize, u64);

impl Problem for Random {
    type Solution = i64;

    fn check(&self, _: &i64) -> Result<()> {
        Ok(())
    }

    fn objective(&self) -> Option<Objective> {
        Some(Objective::Least)
    }

    fn value(&self, moves: &i64) -> Option<i64> {
        Some(*moves)
    }
}

fn shuffles(method: Method) -> Describe<Random> {
    let describe = Describe::new("shuffles", Random(0, 0)).question(alcuin_core::Question::Explore);
    describe.strategy("only", "", move |&Random(pieces, seed), job| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut state = || {
            let mut order = (0..pieces as u8).collect_vec();
            random.shuffle(&mut order);
            (random.u8(..3), order)
        };
        let (start, goal) = (state(), state());
        let moves = (0..5).map(|_| (state().0, state())).flat_map(|(from, (to, order))| {
            let undone =
                (0..pieces as u8).sorted_by_key(|&place| order[usize::from(place)]).collect_vec();
            [(from, to, order), (to, from, undone)]
        });
        let moves = moves.collect_vec();
        let space = Shuffles::new(start, goal, |&layout, _| {
            moves
                .iter()
                .filter(|one| one.0 == layout)
                .map(|one| ((), one.1, one.2.clone()))
                .collect()
        });
        space.answer(method, job, |route| route.len() as i64)
    })
}

#[test]
fn the_search_of_shuffles_agrees_with_the_others() {
    let gist = |answer: Result<Answer<i64>>| {
        let answer = answer.unwrap();
        (
            answer.value(),
            answer.count().cloned(),
            answer.facts().map(|fact| fact.1.clone()).collect_vec(),
        )
    };
    for (pieces, seed) in (0..=7).cartesian_product(0..5).chain([(8, 1)]) {
        let (problem, run) = (Random(pieces, seed), Run::new().threads(1 + seed as usize % 3));
        let [compact, bfs, reference] =
            [Method::Compact, Method::Bfs, Method::Petgraph].map(|method| {
                [
                    gist(shuffles(method).explore(&problem, &run)),
                    gist(shuffles(method).count(&problem, &run)),
                ]
            });
        assert!(compact == reference && bfs == reference, "{pieces} pieces, seed {seed}");
    }
}

#[test]
fn endless_layouts_are_stopped_by_a_limit() {
    let endless = Describe::new("endless", Random(1, 0)).strategy("only", "", |_, job| {
        let moves = |&layout: &u64, order: &[u8]| vec![((), layout + 1, order.to_vec())];
        let space = Shuffles::try_new((0, vec![0]), (1, vec![0]), moves, &|| job.go_on())?;
        space.answer(Method::Bfs, job, |route| route.len() as i64)
    });
    let run = Run::new().time_limit(std::time::Duration::from_millis(20));
    assert_eq!(endless.solve(&Random(1, 0), &run).unwrap().reason(), Some(Reason::TimeLimit));
}

#[test]
fn a_table_that_will_not_fit_is_refused_before_it_is_allocated() {
    let answer =
        shuffles(Method::Compact).explore(&Random(16, 0), &Run::new().memory_limit(1 << 33));
    assert_eq!(answer.unwrap().reason(), Some(Reason::MemoryLimit));
}
