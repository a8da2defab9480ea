//! A layout as two partitions of the cells, by upper and by lower colour, and their symmetries.

use std::sync::LazyLock;

use alcuin_symmetry::{BitPermutation, Group, Motion};
use itertools::iproduct;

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
static IDENTITY: LazyLock<Vec<Map>> = LazyLock::new(|| vec![Map(BitPermutation::new(0..16))]);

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

pub(super) const EQUIVALENCES: &[(&str, &str)] = &[
    ("colours", "Renaming the colours within each half"),
    ("dihedral", "The square's rotations and reflections"),
    ("all", "The 32 maps that keep the lines, renaming, and swapping the halves"),
];

/// The group that some of the [`EQUIVALENCES`] generate.
#[derive(Clone, Copy)]
pub(super) struct Equivalence {
    maps: &'static [Map],
    pub(super) renames: bool,
    pub(super) swaps: bool,
}

impl Equivalence {
    pub(super) fn sum(names: &[&str]) -> Self {
        let swaps = names.contains(&"all");
        let maps = match (swaps, names.contains(&"dihedral")) {
            (true, _) => &MAPS,
            (_, true) => &MOTIONS,
            _ => &IDENTITY,
        };
        Self { maps, renames: swaps || names.contains(&"colours"), swaps }
    }

    /// The layouts in each class, if that is the same for all. The tiles all differ, so a layout is kept by
    /// no renaming and by no motion, but it may be by the two together.
    pub(super) fn uniform_size(self) -> Option<usize> {
        match (self.renames, self.maps.len()) {
            (false, motions) => Some(motions),
            (true, 1) => Some(RENAMINGS),
            _ => None,
        }
    }

    /// The layouts in the class of two halves, if they are the least of it.
    pub(super) fn class_size(self, halves: [Half; 2]) -> Option<usize> {
        let renamed = |half| if self.renames { named(half) } else { half };
        if halves.map(renamed) != halves {
            return None;
        }
        let (sides, mut keeping) = (1 + usize::from(self.swaps), 0);
        for map in self.maps {
            let [upper, lower] = halves.map(|half| renamed(map.of(half)));
            for &image in &[[upper, lower], [lower, upper]][..sides] {
                if image < halves {
                    return None;
                }
                keeping += usize::from(image == halves);
            }
        }
        Some(if self.renames { RENAMINGS } else { 1 } * sides * self.maps.len() / keeping)
    }
}
