use alcuin_core::{Problem, Run, Source, Status};
use itertools::{Itertools, iproduct};

use super::*;

#[test]
fn constructions_have_the_rows_of_their_formulas() {
    for n in 3..=40 {
        for (planting, rows) in [
            (construct::tangents(n), (n - 1) * (n - 1) / 8),
            (construct::pluperfect(n), (n - 1) * (n - 2) / 6),
            (construct::subgroup(n), n * (n - 3) / 6 + 1),
        ] {
            Orchard::new(n).check(&planting).unwrap();
            assert_eq!(planting.rows.len(), rows);
        }
    }
    for orchard in
        iproduct!(1..=12, 2..=6).map(|(trees, per_row)| Orchard::new(trees).per_row(per_row))
    {
        orchard.check(&construct::fan(&orchard)).unwrap();
    }
}

fn read(orchard: &Orchard, text: &str) -> (Planting, Vec<String>) {
    let source = Source::new("f", text);
    (read::read(orchard, &source).unwrap().remove(0).1, source.warnings())
}

#[test]
fn rows_are_those_of_brute_force_in_any_field_and_no_bound_denies_them() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..150 {
        let points = random.choose_multiple(iproduct!(0..4_i64, 0..4_i64), 1 + round % 8);
        let in_line = |a: usize, b: usize, c: usize| {
            let [p, q, r] = [a, b, c].map(|at| points[at]);
            (q.0 - p.0) * (r.1 - p.1) == (q.1 - p.1) * (r.0 - p.0)
        };
        let orchard = Orchard::new(points.len()).per_row(2 + round % 3);
        let is_row = |row: &Vec<usize>| {
            (0..points.len()).all(|c| in_line(row[0], row[1], c) == row.contains(&c))
        };
        let rows = (0..points.len()).combinations(orchard.per_row).filter(is_row).collect_vec();
        let factor = ["1", "√2", "(√2+√3)", "√6/(1+√5+√7)"][round % 4];
        let projected = points
            .iter()
            .map(|(x, y)| format!("{x}*{factor}/(9+{x}+{y}*{factor}), {y}/(9+{x}+{y}*{factor})"));
        let (planting, _) = read(&orchard, &projected.collect_vec().join("\n"));
        assert_eq!(planting.rows, rows);
        orchard.check(&planting).unwrap();
        assert!(rows.len() <= bounds::by_counting(&orchard).0);
        let refuted = super::orchard()
            .solve(&orchard.at_least(rows.len()), &Run::new().strategy("sat"))
            .unwrap();
        assert_eq!(refuted.status(), Status::Incomplete);
    }
}

#[test]
fn near_misses_are_no_rows() {
    let three = Orchard::new(3);
    let (planting, warnings) = read(&three, "0 0\n1 0.333\n3 1");
    assert!(
        planting.rows.is_empty() && warnings[0].contains("points 1, 2 and 3 are nearly in line")
    );
    assert_eq!(read(&three, "0 0\n1 0.125\n8 1").1, [""; 0]);
    let (mut planting, _) = read(&three, "0 0\n1 √2\n2 2√2+1e-60");
    three.check(&planting).unwrap();
    planting.rows.push(vec![0, 1, 2]);
    assert!(three.check(&planting).unwrap_err().to_string().contains("no row"));
}

/// The determinant is a multiple of the first primes that the checker uses, and too small for floats to see.
#[test]
fn a_miss_that_vanishes_modulo_some_primes_is_no_row() {
    for y in ["1073741827*1073741831*1073741833/10^60", "1073741827*1073741831*√2/10^60"] {
        let (planting, _) = read(&Orchard::new(3), &format!("0, 0\n1, 1\n2, 2+{y}"));
        Orchard::new(3).check(&planting).unwrap();
        assert!(planting.rows.is_empty());
    }
}

#[test]
fn a_field_must_be_real_and_may_not_hide_a_coincidence() {
    let points =
        [["0"; 2], ["-1", "1"]].map(|x| [x.map(String::from).to_vec(), Vec::new()]).to_vec();
    let check = |field, root| {
        Orchard::new(2).check(&Planting::new(field, root, points.clone(), Vec::new()))
    };
    check(vec![-1, -1, 1], 1.618).unwrap();
    assert!(check(vec![1, 1, 1], 1.0).unwrap_err().to_string().contains("no simple root"));
    assert!(check(vec![-1, 0, 1], 1.0).unwrap_err().to_string().contains("reducible"));
}

#[test]
fn the_search_works_from_any_seed() {
    for (seed, (trees, per_row, rows)) in iproduct!(0..3, [(7, 3, 6), (11, 3, 16), (10, 4, 5)]) {
        let answer = orchard().solve(
            &Orchard::new(trees).per_row(per_row),
            &Run::new().strategy("search").seed(seed),
        );
        assert_eq!(
            answer.map(|answer| (answer.status(), answer.value())).unwrap(),
            (Status::Solved, Some(rows))
        );
    }
}
