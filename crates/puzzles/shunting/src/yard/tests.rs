use alcuin_core::{Problem, Source};
use alcuin_graph::StateSpace;
use itertools::{Itertools, iproduct};

use super::space::{Space, working};
use super::*;

const YARD: &str = "engine = 'R'
no-engine = ['C']
links = [['A.1', 'B.0'], ['A.1', 'C.0'], ['B.1', 'A.0'], ['C.1', 'B.1']]
[tracks]
A = 3
B = 2
C = 1
[start]
A = ['P', 'R', '.']
B = ['Q', 'S']
[goal]
A = ['Q', 'R']
";

/// On random walks, every step that could be written down is put to the checker.
#[test]
fn the_moves_and_their_costs_are_those_that_the_checker_allows() {
    let ring = Shunting::read(&Source::new("f", YARD)).unwrap();
    let (mut random, mut longest) = (fastrand::Rng::with_seed(1), 0);
    for (yard, metric) in iproduct!(
        [ring, Shunting::new(Yard::GreatNorthern)],
        [Metric::Reversals, Metric::Couplings]
    ) {
        let (yard, mut route, mut cost) = (yard.metric(metric), Vec::new(), 0);
        let (space, plan) = (Space::new(&yard), yard.plan());
        let names = plan.vehicles.iter().map(|one| one.0.clone()).collect_vec();
        let trains =
            (1..=names.len()).flat_map(|length| names.iter().cloned().permutations(length));
        let meetings = names.iter().cloned().map(Some).chain([None]);
        let steps = iproduct!(trains, plan.cells.clone(), meetings);
        let steps = steps
            .map(|(train, (track, cell), meets)| Step::new(train, track, cell, meets))
            .collect_vec();
        let mut state = space.start();
        for _ in 0..120 {
            let so_far = working(&yard, &route);
            assert_eq!(
                (yard.value(&so_far), yard.check(&so_far).is_ok()),
                (Some(cost), space.is_goal(&state))
            );
            let (scene, mut moves) = (yard.replay(&so_far).unwrap().pop().unwrap(), Vec::new());
            space.moves(&state, |step, next| moves.push((step, next)));
            let offered =
                working(&yard, &moves.iter().map(|one| one.0.clone()).collect_vec()).steps;
            let allowed = steps.iter().filter(|step| scene.after(plan, step).is_ok()).collect_vec();
            assert!(
                offered.len() == allowed.len() && allowed.iter().all(|step| offered.contains(step))
            );
            longest = offered.iter().map(|step| step.train.len()).fold(longest, usize::max);
            let (step, next) = moves.swap_remove(random.usize(..moves.len()));
            (cost, state) = (cost + i64::from(space.cost(&step)), next);
            route.push(step);
        }
    }
    assert_eq!(longest, 4);
}

#[test]
fn bad_files_are_refused_at_their_line() {
    for (from, to, message) in [
        ("engine = 'R'", "engine = 'X'", "line 1: unknown vehicle \"X\""),
        ("no-engine", "noengine", "line 2: unknown field `noengine`"),
        ("['C']", "['A']", "line 1: the engine starts on"),
        ("'C.0'", "'D.0'", "line 3: unknown track \"D\""),
        ("'C.0'", "'C.2'", "line 3: \"C.2\" is no end"),
        ("'C.0'", "'B.0'", "line 3: these cells are joined already"),
        ("C = 1", "C = 0", "line 7: a track needs a cell"),
        ("C = 1", "C = 9000000000", "line 7: a track needs a cell, and a yard has at most"),
        (", '.']", "]", "line 9: list all 3 cells"),
        ("'S'", "'P'", "line 10: \"P\" starts in two places"),
        ("['Q', 'R']", "['Q', 'Q']", "line 12: \"Q\" is twice"),
    ] {
        let error =
            Shunting::read(&Source::new("f", YARD.replace(from, to))).unwrap_err().to_string();
        assert!(error.starts_with(&format!("f, {message}")), "{error}");
    }
}
