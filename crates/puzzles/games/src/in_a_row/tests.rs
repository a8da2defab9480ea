use std::collections::HashSet;

use alcuin_core::{Fact, Problem, Run};
use itertools::{Itertools, iproduct};

use super::*;

/// A valid instance with no more than so many empty cells.
fn random_position(seed: u64, most_empty: usize) -> InARow {
    let mut random = fastrand::Rng::with_seed(seed);
    loop {
        let (rows, columns, run) = (random.usize(1..=5), random.usize(3..=6), random.usize(2..=5));
        let stones = (rows * columns).saturating_sub(random.usize(most_empty / 2..=most_empty));
        let mut cells = (0..rows * columns)
            .map(|at| if at < stones { ['x', 'o'][at % 2] } else { '.' })
            .collect_vec();
        random.shuffle(&mut cells);
        let game = InARow::new(rows, columns, run).position(String::from_iter(cells));
        if game.validate().is_ok()
            && (seed.is_multiple_of(20) || game.check(&Game::new([])).is_err())
        {
            return game;
        }
    }
}

#[test]
fn the_solver_agrees_with_minimax() {
    let mut values = Vec::new();
    for game in (0..900).map(|seed| random_position(seed, if seed % 30 == 1 { 13 } else { 9 })) {
        let [pruned, plain] = ["solver", "minimax"].map(|name| {
            let answer = in_a_row().solve(&game, &Run::new().strategy(name)).unwrap();
            (answer.outcome().unwrap().to_owned(), answer.fact("best_moves").cloned())
        });
        assert_eq!(pruned, plain, "{game:?}");
        values.push(plain.0);
    }
    assert!(values.iter().counts().values().filter(|&&count| count > 30).count() == 3);
}

#[test]
fn games_and_positions_are_those_that_the_checker_accepts() {
    for game in (0..150).map(|seed| random_position(seed, 5)) {
        let start = game.start().unwrap();
        let empty =
            iproduct!(1..=game.rows, 1..=game.columns).zip(&start).filter(|one| one.1.is_none());
        let empty = empty.map(|one| <[usize; 2]>::from(one.0)).collect_vec();
        let all = (0..=empty.len()).flat_map(|length| empty.iter().copied().permutations(length));
        let games = all.map(Game::new).filter(|one| game.check(one).is_ok()).collect_vec();
        let order = if rules::mover(&start) == 0 {
            ["win", "loss", "draw"]
        } else {
            ["loss", "win", "draw"]
        };
        let outcomes =
            order.map(|word| games.iter().filter(|one| game.outcome(one) == word).count());
        assert_eq!(
            in_a_row().count(&game, &Run::new()).unwrap().fact("outcomes"),
            Some(&Fact::list(outcomes))
        );

        let position = |moves: &[[usize; 2]]| {
            moves.iter().copied().zip([0, 1].into_iter().cycle()).sorted().collect_vec()
        };
        let positions: HashSet<_> = games
            .iter()
            .flat_map(|one| (0..=one.moves.len()).map(|made| position(&one.moves[..made])))
            .collect();
        assert_eq!(
            in_a_row().explore(&game, &Run::new()).unwrap().count(),
            Some(&positions.len().into()),
            "{game:?}"
        );
    }
}

#[test]
fn bad_positions_are_refused() {
    for (position, message) in [
        ("xx./.../...", "2 against 0"),
        ("x./..../...", "3 rows of 3"),
        ("xxx/ooo/...", "after a win"),
        ("q", "'q'"),
    ] {
        let error = InARow::new(3, 3, 3).position(position).validate().unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}
