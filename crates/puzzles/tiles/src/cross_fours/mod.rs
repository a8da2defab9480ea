//! The problem `cross-fours`.

mod bitset;
mod halves;
mod rules;

use alcuin_bits::ones;
use alcuin_core::{Describe, Question, Result};
use alcuin_draw::{Colour, Picture};
use alcuin_sat::{Cnf, Model, Sat, Variables};
use itertools::{Itertools, iproduct};

use self::halves::{EQUIVALENCES, Equivalence, LINES, halves, layout};
pub use self::rules::{CrossFours, Layout};

/// The problem `cross-fours`.
pub fn cross_fours() -> Describe<CrossFours> {
    Describe::new("cross-fours", CrossFours::new(8))
        .about("Sixteen two-coloured tiles make a square with so many colours in each line")
        .rules(
            "There is a tile for each of four upper colours, a to d, with each of four lower ones, 1 to \
             4. Each row, each column and both diagonals must show exactly so many colours.",
        )
        .nouns("layout", "layouts")
        .param("colours", "The colours in each line", |problem| &mut problem.colours)
        .within(2..=8)
        .required()
        .strategy("bitset", "Pairs partitions of the cells, up to symmetry", bitset::search)
        .sat("sat", "A variable for each colour and each tile in each cell", encode, decode)
        .suits(|_, question| question == Question::Solve)
        .up_to(EQUIVALENCES, |_, names| {
            let equivalence = Equivalence::sum(names);
            Ok(move |layout: &Layout| equivalence.class_size(halves(layout)))
        })
        .text(|_, layout| layout.rows.iter().map(|row| row.join(" ")).join("\n"))
        .picture(draw)
        .known("solve colours=6", "status=solved")
}

/// By cell, half and colour.
type Colours = Variables<(usize, usize, usize)>;

fn encode(problem: &CrossFours, cnf: &mut Cnf) -> Result<Colours> {
    let shows = cnf.variables("shows", iproduct!(0..16, 0..2, 0..4));
    let holds = cnf.variables("tile", iproduct!(0..16, 0..4, 0..4));
    // Renaming can make any tile a1.
    cnf.break_symmetry(|cnf| cnf.clause([holds[(0, 0, 0)]]));
    for (cell, half) in iproduct!(0..16, 0..2) {
        cnf.exactly_one((0..4).map(|colour| shows[(cell, half, colour)]));
    }
    for (&(cell, upper, lower), tile) in holds.iter() {
        let halves = [shows[(cell, 0, upper)], shows[(cell, 1, lower)]];
        halves.into_iter().for_each(|half| cnf.clause([!tile, half]));
        cnf.clause([!halves[0], !halves[1], tile]);
    }
    for (upper, lower) in iproduct!(0..4, 0..4) {
        cnf.exactly_one((0..16).map(|cell| holds[(cell, upper, lower)]));
    }
    for line in LINES {
        let seen = iproduct!(0..2, 0..4).map(|(half, colour)| {
            cnf.count(ones(line.into()).map(|cell| shows[(cell, half, colour)])).at_least(1)
        });
        let seen = seen.collect_vec();
        cnf.exactly(problem.colours, seen);
    }
    Ok(shows)
}

fn decode(_: &CrossFours, shows: &Colours, model: &Model) -> Layout {
    let mut halves = [[0; 4]; 2];
    model.chosen(shows).for_each(|&(cell, half, colour)| halves[half][colour] |= 1 << cell);
    layout(halves)
}

/// In Ball's colours: yellow, red, pink or blue over gold, green, black or white.
fn draw(_: &CrossFours, layout: &Layout) -> Picture {
    let uppers = [
        Colour::nth(6),
        Colour::rgb(0xc8, 0x32, 0x28),
        Colour::rgb(0xf4, 0xb6, 0xd2),
        Colour::nth(0),
    ];
    let lowers = [Colour::rgb(0xc9, 0x9a, 0x2e), Colour::nth(2), Colour::INK, Colour::PAPER];
    let (mut picture, halves) = (Picture::new(), halves(layout));
    let corner = |cell: usize| [cell % 4, cell / 4].map(|k| 1.7 * k as f64);
    for (half, colour) in iproduct!(0..2, 0..4) {
        for [x, y] in ones(halves[half][colour].into()).map(corner) {
            picture.rectangle(
                [x, y + 0.75 * half as f64],
                [1.5, 0.75],
                [uppers, lowers][half][colour],
            );
        }
    }
    for [x, y] in (0..16).map(corner) {
        picture.outline(
            [[x, y], [x + 1.5, y], [x + 1.5, y + 1.5], [x, y + 1.5]],
            0.04,
            Colour::INK,
        );
    }
    picture
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use alcuin_core::Run;

    use super::*;

    /// Sixteen tiles are beyond brute force, so the encoding stands in for it.
    #[test]
    fn counts_and_lists_agree_with_sat() {
        for (up_to, classes) in
            [("colours", 2_u8), ("dihedral", 144), ("colours+dihedral", 1), ("all", 1)]
        {
            let (problem, run) = (CrossFours::new(8), Run::new().up_to(up_to));
            // Every equivalence sifts the same models, so the solver need list them only once.
            let by_sat = (up_to == "all")
                .then(|| cross_fours().count(&problem, &run.clone().strategy("sat")));
            for answer in [
                cross_fours().count(&problem, &run),
                cross_fours().enumerate(&problem, &run, |_| ControlFlow::Continue(())),
            ]
            .into_iter()
            .chain(by_sat)
            {
                let answer = answer.unwrap();
                assert_eq!(
                    (answer.count(), answer.fact("labelled")),
                    (Some(&classes.into()), Some(&1152.into()))
                );
            }
        }
    }
}
