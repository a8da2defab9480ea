//! Instances for the tests.

use std::ops::ControlFlow;

use alcuin_core::{Run, Source};
use itertools::Itertools;

use crate::{Cover, ExactCover, exact_cover};

pub(super) fn read(text: &str) -> ExactCover {
    ExactCover::read(&Source::new("test", text)).unwrap()
}

/// The covers in the order found, and the steps taken.
pub(super) fn covers(matrix: &ExactCover, run: &Run) -> (Vec<Cover>, u64) {
    let mut covers = Vec::new();
    let answer = exact_cover().enumerate(matrix, run, |cover| {
        covers.push(cover.clone());
        ControlFlow::Continue(())
    });
    (covers, answer.unwrap().usage().steps())
}

pub(super) fn random_matrix(
    seed: u64,
    primaries: usize,
    options: usize,
    longest: usize,
) -> ExactCover {
    let mut random = fastrand::Rng::with_seed(seed);
    let secondaries = random.usize(0..=primaries / 2 + 1);
    let items = primaries + secondaries;
    let names = |range: std::ops::Range<usize>| range.map(|item| item.to_string());
    let mut matrix = ExactCover::new(names(0..primaries), names(primaries..items)).unwrap();
    for _ in 0..options {
        let length = random.usize(longest.div_ceil(2)..=longest);
        let words = random.choose_multiple(0..items, length).into_iter().map(|item| {
            let colours = if item < primaries { &[""][..] } else { &["", ":a", ":a", ":b"] };
            format!("{item}{}", random.choice(colours).unwrap())
        });
        matrix.add_option(words.collect_vec()).unwrap();
    }
    matrix
}

/// The same options, with multiplicities for some items and perhaps with costs.
pub(super) fn varied(matrix: &ExactCover, seed: u64, has_costs: bool) -> ExactCover {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut varied = ExactCover::new(matrix.primary_items(), matrix.secondary_items()).unwrap();
    for item in matrix.primary_items() {
        let least = random.u32(0..3);
        if random.u8(..3) == 0 {
            varied.set_multiplicity(item, least..=(least + random.u32(0..2)).max(1)).unwrap();
        }
    }
    for words in (0..matrix.options()).filter_map(|option| matrix.option(option)) {
        let cost = has_costs.then(|| format!("|{}", random.u32(0..4).pow(seed as u32 % 4 + 1)));
        varied.add_option(words.map(str::to_owned).chain(cost)).unwrap();
    }
    varied
}

pub(super) fn dominoes(rows: usize, columns: usize) -> ExactCover {
    let cells = (0..rows).cartesian_product(0..columns);
    let name = |(row, column)| format!("{row},{column}");
    let mut matrix = ExactCover::new(cells.clone().map(name), [""; 0]).unwrap();
    for (row, column) in cells {
        for other in [(row + 1, column), (row, column + 1)] {
            if other.0 < rows && other.1 < columns {
                matrix.add_option([name((row, column)), name(other)]).unwrap();
            }
        }
    }
    matrix
}

/// Blocks of three points that hold each pair so many times.
pub(super) fn triples(points: usize, times: u32) -> ExactCover {
    let pairs = |points: Vec<usize>| {
        points.into_iter().tuple_combinations().map(|(a, b)| format!("{a},{b}")).collect_vec()
    };
    let items = pairs((0..points).collect());
    let mut matrix = ExactCover::new(&items, [""; 0]).unwrap();
    items.iter().for_each(|item| matrix.set_multiplicity(item, times..=times).unwrap());
    (0..points).combinations(3).for_each(|block| drop(matrix.add_option(pairs(block))));
    matrix
}

/// With the options in an order that means nothing.
pub(super) fn latin_squares(order: usize) -> ExactCover {
    let cells = || (0..order).cartesian_product(0..order);
    let items = cells().flat_map(|(a, b)| ["p", "r", "c"].map(|kind| format!("{kind}{a}{b}")));
    let (mut matrix, mut entries) = (
        ExactCover::new(items, [""; 0]).unwrap(),
        cells().cartesian_product(0..order).collect_vec(),
    );
    fastrand::Rng::with_seed(1).shuffle(&mut entries);
    for ((row, column), symbol) in entries {
        matrix
            .add_option([
                format!("p{row}{column}"),
                format!("r{row}{symbol}"),
                format!("c{column}{symbol}"),
            ])
            .unwrap();
    }
    matrix
}
