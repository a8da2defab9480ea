//! The problem `no-three-in-line`.

mod bitset;
mod board;
mod geometry;
mod read;
mod rules;

use alcuin_core::{Describe, Result, ensure};
use alcuin_draw::{Colour, Picture};
use alcuin_sat::{Cnf, Sat, Variables};
use itertools::{Itertools, iproduct};

use self::bitset::{LARGEST, Symmetry};
use self::geometry::{Cell, lines, orbits, symmetries};
pub use self::rules::{Grid, NoThreeInLine};

/// The problem `no-three-in-line`.
pub fn no_three_in_line() -> Describe<NoThreeInLine> {
    let is_searched = |problem: &NoThreeInLine, _| problem.size <= LARGEST;
    Describe::new("no-three-in-line", NoThreeInLine::new(1))
        .about("Two points in each row of a square grid, and no three on any line")
        .rules(
            "Choose twice as many points of the grid as it has rows, with no three on a line of any \
             slope. solve may assume a symmetry, and then names it in the fact assumed_symmetry.\n\
             check reads lists of points, Golly's run-length encoding, and Flammenkamp's code.",
        )
        .nouns("grid", "grids")
        .param("size", "The points on a side", |problem| &mut problem.size)
        .within(1..=200)
        .required()
        .inferred(|grid| grid.points.len().div_ceil(2))
        .strategy("bitset", "Backtracks on the tightest row or column, on bitboards", bitset::search)
        .serves("sizes up to 32", is_searched)
        .option("symmetry", "What solve assumes", Symmetry::Auto)
        .sat("sat", "At most two on each line", encode, |_, taken, model| Grid::new(model.chosen(taken).copied()))
        .serves("sizes up to 32", is_searched)
        .up_to(&[("dihedral", "The grid's rotations and reflections")], |problem, _| {
            let group = symmetries(problem.size);
            Ok(move |grid: &Grid| group.class_size(&grid.points))
        })
        .canonical(|problem, _| {
            let group = symmetries(problem.size);
            Ok(move |grid: &Grid| group.canonical(&grid.points))
        })
        .reader(read::read)
        .text(text)
        .picture(draw)
        .known("count size=5 --up-to dihedral", "count=5 facts.labelled=32")
        .known("count size=8 --strategy bitset", "count=380")
        .known("solve size=17 --strategy bitset", "facts.assumed_symmetry=quarter-turn")
        .known("solve size=1", "status=impossible")
        .known("check --from three.rle --up-to dihedral", "count=1 facts.labelled=2")
        .sample("three.rle", "x = 3, y = 3\n2o$obo$b2o!\nb2o$obo$\n2o!\n")
}

fn encode(&NoThreeInLine { size }: &NoThreeInLine, cnf: &mut Cnf) -> Result<Variables<Cell>> {
    ensure!(size <= LARGEST, "the clauses are for sizes up to {LARGEST}");
    let taken = cnf.variables("point", orbits(size).concat());
    for (axis, line) in iproduct!(0..2, 0..size) {
        cnf.exactly(2, taken.select(|cell| cell[axis] == line));
    }
    for line in lines(size).filter(|line| line[0][0] != line[1][0] && line[0][1] != line[1][1]) {
        let line = line.into_iter().map(|cell| taken[cell]);
        match line.len() {
            ..=6 => line.tuple_combinations().for_each(|(a, b, c)| cnf.clause([!a, !b, !c])),
            _ => cnf.at_most(2, line),
        }
    }
    Ok(taken)
}

fn text(&NoThreeInLine { size }: &NoThreeInLine, grid: &Grid) -> String {
    let row =
        |y| (0..size).map(|x| if grid.points.contains(&[x, y]) { '●' } else { '·' }).join(" ");
    (0..size).map(row).join("\n")
}

fn draw(&NoThreeInLine { size }: &NoThreeInLine, grid: &Grid) -> Picture {
    let (mut picture, last) = (Picture::new(), (size - 1) as f64);
    for line in (0..size).map(|line| line as f64) {
        picture.line([0.0, line], [last, line], 0.05, Colour::FAINT);
        picture.line([line, 0.0], [line, last], 0.05, Colour::FAINT);
    }
    grid.points
        .iter()
        .for_each(|point| picture.disc(point.map(|k| k as f64), 0.28, Colour::nth(0)));
    picture
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use alcuin_core::{Problem, Run, Source, Status};

    use super::*;

    #[test]
    fn searches_find_the_grids_that_the_checker_accepts() {
        for size in 1..=5 {
            let (problem, pairs) =
                (NoThreeInLine::new(size), (0..size).array_combinations::<2>().collect_vec());
            let all = (0..size).map(|_| &pairs).multi_cartesian_product();
            let all = all.map(|rows| {
                Grid::new(rows.iter().zip(0..).flat_map(|(pair, y)| pair.map(|x| [x, y])))
            });
            let expected = all
                .filter(|grid| problem.check(grid).is_ok())
                .map(|grid| grid.points)
                .sorted()
                .collect_vec();
            for strategy in ["bitset", "sat"] {
                let mut found = Vec::new();
                let each = |grid: &Grid| {
                    found.push(grid.points.clone());
                    ControlFlow::Continue(())
                };
                no_three_in_line()
                    .enumerate(&problem, &Run::new().strategy(strategy), each)
                    .unwrap();
                assert_eq!(found.into_iter().sorted().collect_vec(), expected);
            }
        }
    }

    #[test]
    fn an_assumed_symmetry_holds_and_never_shows_impossibility() {
        let solve = |size, symmetry| {
            no_three_in_line()
                .solve(&NoThreeInLine::new(size), &Run::new().option("symmetry", symmetry))
        };
        let grid = solve(18, "quarter-turn").unwrap().solutions()[0].clone();
        assert_eq!(Grid::new(grid.points.iter().map(|&[x, y]| [17 - y, x])), grid);
        assert_eq!(solve(7, "quarter-turn").unwrap().status(), Status::Incomplete);
        assert!((2..=16).all(|size| solve(size, "auto").unwrap().status() == Status::Solved));
    }

    #[test]
    fn files_are_read_or_refused_at_their_line() {
        let read = |text| read::read(&NoThreeInLine::new(1), &Source::new("f", text));
        for text in [
            "#N two\r\nx = 2, y = 2, rule = B3/S23\r\n2o$\r\n2o!",
            "2O$2O! took 3 s",
            "Size 2\n*0101",
            "1,1\n1,2\n2,1\n2,2",
            "[(0,0),(0,1),(1,0),(1,1)]",
        ] {
            assert_eq!(read(text).unwrap()[0].1.points, [[0, 0], [0, 1], [1, 0], [1, 1]]);
        }
        for (text, message) in [
            ("2o$2o!\n2o$", "line 2: this pattern lacks"),
            ("2o$2o!\n2q$!", "line 2: 'q'"),
            ("2o$2o!\n4x!", "line 2: 'x'"),
            ("2o$2o!\n(0,0), (1,1)", "line 2: \"(0,0), (1,1)\" is no grid"),
            ("*0101\n.01021", "line 2: \".01021\" is no grid"),
            ("99999o!", "limit"),
            ("1/2 1", "whole"),
        ] {
            assert!(read(text).unwrap_err().to_string().contains(message), "{text}");
        }
    }
}
