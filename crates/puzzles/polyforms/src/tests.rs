//! The sets against their published sizes, the searches against brute force, and faulty files.

use std::ops::ControlFlow;

use alcuin_core::{Problem, Run, Source, Status};
use itertools::{Itertools, iproduct};

use crate::grid::{Grid, Moves};
use crate::shape::Shape;
use crate::{Packing, Placement, Polyforms, polyforms};

fn read(text: &str) -> alcuin_core::Result<Polyforms> {
    Polyforms::read(&Source::new("f", text))
}

/// OEIS A000105, A000988, A001168; A038119, A000162, A001931; A000577, A006534, A001420; A000228, A006535, A001207.
#[test]
fn the_sets_have_their_published_sizes() {
    for (grid, size, counts) in [
        (Grid::Square, 6, [35, 60, 216]),
        (Grid::Cube, 4, [7, 8, 86]),
        (Grid::Triangle, 7, [24, 43, 250]),
        (Grid::Hexagon, 5, [22, 33, 186]),
    ] {
        assert_eq!(
            [Moves::Flip, Moves::Turn, Moves::Slide]
                .map(|moves| Shape::all(grid, size, moves).len()),
            counts,
            "{grid:?}"
        );
    }
}

#[test]
fn neighbours_are_drawn_with_a_side_in_common() {
    for (grid, row, column) in iproduct!([Grid::Square, Grid::Triangle, Grid::Hexagon], 1..4, 2..6)
    {
        let place = [row, if grid == Grid::Hexagon { row + 2 * column } else { column }, 0];
        assert_eq!(grid.place(grid.cell(place)), place);
        for neighbour in grid.neighbours(grid.cell(place)) {
            let corners = iproduct!(grid.corners(place), grid.corners(grid.place(neighbour)));
            assert_eq!(
                corners
                    .filter(|(one, other)| (one[0] - other[0]).hypot(one[1] - other[1]) < 1e-9)
                    .count(),
                2,
                "{grid:?}"
            );
        }
    }
}

/// Every way to part the cells into named sets of two or three.
fn partitions(cells: &[Vec<i32>], names: &[String]) -> Vec<Vec<Placement>> {
    let Some((first, rest)) = cells.split_first() else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for others in (1..=2).flat_map(|size| rest.iter().combinations(size)) {
        let left = rest.iter().filter(|cell| !others.contains(cell)).cloned().collect_vec();
        for (mut partition, name) in partitions(&left, names).into_iter().cartesian_product(names) {
            partition.push(Placement {
                piece: name.clone(),
                cells: [first].into_iter().chain(others.clone()).cloned().collect(),
            });
            all.push(partition);
        }
    }
    all
}

#[test]
fn the_packings_are_the_partitions_that_the_checker_accepts() {
    let (mut random, mut total) = (fastrand::Rng::with_seed(1), 0);
    for (grid, board, shapes) in [
        ("square", "2x4", ["##", "##\\n#"]),
        ("cube", "2x2x2", ["##", "##\\n\\n#"]),
        ("triangle", "2x2", ["^v", "v^v"]),
        ("hexagon", "2x4", ["# #", "# #\\n #"]),
    ] {
        for _ in 0..5 {
            let pieces = shapes.iter().zip(["a", "b"]).map(|(shape, name)| {
                let (copies, moves) = (
                    random.choice(["any", "any", "0:2", "1:4"]).unwrap(),
                    random.choice(["flip", "turn", "slide"]).unwrap(),
                );
                format!(
                    "[piece.{name}]\nshape = \"{shape}\"\ncopies = '{copies}'\nmoves = '{moves}'\n"
                )
            });
            let text = format!("grid = '{grid}'\nboard = '{board}'\n{}", pieces.format(""));
            let problem = read(&text).unwrap();
            let puzzle = problem.puzzle().unwrap();
            let cells = puzzle
                .board
                .iter()
                .map(|place| place[..puzzle.grid.dimensions()].to_vec())
                .collect_vec();
            let packings = partitions(&cells, &["a".into(), "b".into()])
                .into_iter()
                .map(|placements| Packing { placements });
            let expected = packings.filter(|packing| problem.check(packing).is_ok()).count();
            let mut listed = 0;
            let each = |_: &Packing| {
                listed += 1;
                ControlFlow::Continue(())
            };
            polyforms().enumerate(&problem, &Run::new(), each).unwrap();
            let classes = polyforms().count(&problem, &Run::new().up_to("symmetry")).unwrap();
            assert_eq!((listed, classes.labelled()), (expected, Some(expected.into())), "{text}");
            total += expected;
        }
    }
    assert!(total > 100, "{total}");
}

#[test]
fn a_wrong_area_is_impossible_at_once() {
    for (problem, areas) in [
        (Polyforms::new("hexominoes", "15x15"), "225 cells, and the pieces 210"),
        (
            Polyforms::new("dominoes", "31x31").copies("any").unwrap(),
            "961 cells, and the pieces 960 or 962",
        ),
        (
            Polyforms::new("trominoes", "9x9").copies("1:2").unwrap(),
            "81 cells, and the pieces at most 12",
        ),
    ] {
        let answer = polyforms().count(&problem, &Run::new()).unwrap();
        assert!(
            answer.status() == Status::Impossible
                && answer.fact("theorem").unwrap().to_string().contains(areas)
        );
    }
}

#[test]
fn each_fault_of_a_file_is_named_with_its_line() {
    for (text, message) in [
        ("board = '2x2'\n[piece.a]\nshape = '#.#'", "line 3: the piece \"a\" is in several parts"),
        ("pieces = 'dominoes'\nboard = \"\"\"\n##\n#o\n\"\"\"", "line 4: 'o' is no mark"),
        (
            "pieces = 'dominoes'\nboard = \"\"\"\n##\n\n##\"\"\"",
            "line 4: a blank line parts layers",
        ),
        (
            "pieces = 'hexiamonds'\nboard = \"\"\"\n^v^\nvv\n\"\"\"",
            "line 4: in column 2, the triangle points the wrong way",
        ),
        ("pieces = 'tetrahexes'\nboard = '##'", "line 2: in column 2, the hexagon lies between"),
        (
            "pieces = 'soma'\ngrid = 'Triangle'\nboard = '2x2'",
            "line 1: the pieces and the board are not of one grid",
        ),
        ("pieces = 'dominoes'\nboard = '1000x1000'", "line 2: a board has at most"),
        ("pieces = 'dominoes'\nboard = '2x2'\ncopies = '3:2'", "line 3: copies are a number"),
        ("board = '2x2'", "line 1: there are no pieces"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("f, {message}")), "{error}");
    }
}
