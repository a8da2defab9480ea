//! A layout as two partitions of the cells, by upper and by lower colour, and their symmetries.

use std::sync::LazyLock;

use alcuin_symmetry::{BitPermutation, Group, Motion};
use itertools::{Itertools, iproduct};

use super::rules::Layout;

/// The cells of each of four colours, a bit each in reading order.
pub(super) type Half = [u16; 4];

pub(super) const LINES: [u16; 10] =
    [0x000f, 0x00f0, 0x0f00, 0xf000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248];
/// The ways to rename the colours of both halves.
pub(super) const RENAMINGS: usize = 24 * 24;

/// Where the cells go.
pub(super) struct Map(BitPermutation<u16>);

/// The 32 maps that keep the lines: the motions, with the same reordering of rows and of columns.
pub(super) static MAPS: LazyLock<Vec<Map>> = LazyLock::new(|| {
    let moves = iproduct!(Motion::all(4, 4), [[0, 1, 2, 3], [1, 0, 3, 2], [0, 2, 1, 3]]);
    let cells = iproduct!(0..4, 0..4).map(<[usize; 2]>::from);
    maps(&Group::new(cells, moves, |(motion, order), &cell| motion.cell(cell).map(|k| order[k])))
});
static MOTIONS: LazyLock<Vec<Map>> = LazyLock::new(|| maps(&Group::of_board(4, 4)));

fn maps(group: &Group<[usize; 2]>) -> Vec<Map> {
    let map = |to: &[u32]| Map(BitPermutation::new(to.iter().map(|&cell| cell as usize)));
    group.elements().map(map).collect()
}

impl Map {
    pub(super) fn of(&self, half: Half) -> Half {
        half.map(|cells| self.0.apply(cells))
    }
}

/// With its colours named in the order in which they first appear.
pub(super) fn named(half: Half) -> Half {
    // A network sorts them by their lowest bits, without a branch.
    let mut keys =
        half.map(|cells| u32::from(cells & cells.wrapping_neg()) << 16 | u32::from(cells));
    for [i, j] in [[0, 1], [2, 3], [0, 2], [1, 3], [1, 2]] {
        (keys[i], keys[j]) = (keys[i].min(keys[j]), keys[i].max(keys[j]));
    }
    keys.map(|key| key as u16)
}

pub(super) fn layout(halves: [Half; 2]) -> Layout {
    let colour = |half: usize, cell: usize| {
        halves[half].iter().position(|cells| cells >> cell & 1 == 1).unwrap_or(0) as u8
    };
    let tile =
        |cell| String::from_iter([b'a' + colour(0, cell), b'1' + colour(1, cell)].map(char::from));
    Layout::new(std::array::from_fn(|row| std::array::from_fn(|column| tile(4 * row + column))))
}

/// Of a checked layout.
pub(super) fn halves(layout: &Layout) -> [Half; 2] {
    let mut halves = [[0; 4]; 2];
    for (cell, tile) in layout.rows.iter().flatten().map(String::as_bytes).enumerate() {
        halves[0][usize::from(tile[0] - b'a')] |= 1 << cell;
        halves[1][usize::from(tile[1] - b'1')] |= 1 << cell;
    }
    halves
}

pub(super) fn up_to_colours(layout: &Layout) -> Option<usize> {
    let halves = halves(layout);
    (halves.map(named) == halves).then_some(RENAMINGS)
}

/// The tiles all differ, so no motion keeps a layout.
pub(super) fn up_to_motions(layout: &Layout) -> Option<usize> {
    let halves = halves(layout);
    MOTIONS.iter().all(|map| halves.map(|half| map.of(half)) >= halves).then_some(MOTIONS.len())
}

pub(super) fn up_to_all(layout: &Layout) -> Option<usize> {
    up_to_colours(layout).and_then(|_| class_size(halves(layout)))
}

/// The layouts in the whole class of two named halves, if they are the least of it.
pub(super) fn class_size(halves: [Half; 2]) -> Option<usize> {
    let images = MAPS.iter().flat_map(|map| {
        let [upper, lower] = halves.map(|half| named(map.of(half)));
        [[upper, lower], [lower, upper]]
    });
    let keeping = images
        .map(|image| (image >= halves).then_some(image == halves))
        .fold_options(0, |sum, is| sum + usize::from(is));
    Some(RENAMINGS * 2 * MAPS.len() / keeping?)
}
