//! The work that both the criterion benchmarks and `cargo xtask peers` measure.

// A link to the tests' puzzle: a package cannot depend on one that is not published.
pub mod queens;

use std::path::{Path, PathBuf};

use alcuin::{Describe, Run};

use self::queens::{Board, Queens, place, queens};

/// The exact-cover files of the speed targets.
pub const COVERS: [&str; 4] = ["pent6x10", "macmahon4x6_sym", "queens14", "langford12"];

/// Where one of those files is.
pub fn cover_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tests/data/dlx/{name}.dlx"))
}

/// Counts the solutions of n queens by plain recursion.
pub fn bare_queens(size: u32) -> u64 {
    fn count(board: Board) -> u64 {
        if board.is_full() { 1 } else { board.moves().map(|(_, next)| count(next)).sum() }
    }
    count(Board::new(size))
}

/// Counts them on the driver, which is not told of the last rows.
pub fn driven_queens(size: u32) -> u64 {
    count_with(&queens(), size)
}

/// Counts them on the driver, and tells it of every node.
pub fn fully_driven_queens(size: u32) -> u64 {
    let describe = Describe::new("queens", Queens { size }).strategy("rows", "", |queens, job| {
        job.search(|walk| place(walk, Board::new(queens.size), &mut [0; 32], 0, usize::MAX))
    });
    count_with(&describe, size)
}

fn count_with(describe: &Describe<Queens>, size: u32) -> u64 {
    let answer = describe.count(&Queens { size }, &Run::new().threads(1)).expect("a valid size");
    answer.count().and_then(|count| count.try_into().ok()).expect("a small count")
}
