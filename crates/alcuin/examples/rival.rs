//! A strategy of your own for one of Alcuin's problems, to set against those that it has:
//! `cargo run --release --example rival -- bench count no-three-in-line size=5..7 --seeds 3`

use alcuin::orchard::{Grid, NoThreeInLine, no_three_in_line};
use alcuin::{Describe, Job, Result, Walk};

fn are_in_line([a, b, c]: [[usize; 2]; 3]) -> bool {
    a[0] * b[1] + b[0] * c[1] + c[0] * a[1] == a[1] * b[0] + b[1] * c[0] + c[1] * a[0]
}

/// Each row has two points. The next goes in column `from` or beyond.
fn extend(walk: &mut Walk<Grid>, size: usize, points: &mut Vec<[usize; 2]>, from: usize) {
    let (row, is_second) = (points.len() / 2, points.len() % 2 == 1);
    if row == size {
        return walk.found(|| Grid::new(points.clone()));
    }
    for column in from..size {
        let mut pairs = (0..points.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        if !pairs.any(|(one, other)| are_in_line([points[one], points[other], [column, row]])) {
            points.push([column, row]);
            walk.child(|walk| extend(walk, size, points, if is_second { 0 } else { column + 1 }));
            points.pop();
        }
    }
}

fn plainly(_: &NoThreeInLine, job: &mut Job<NoThreeInLine>) -> Result<()> {
    let size = job.param("size")?;
    job.search(|walk| extend(walk, size, &mut Vec::new(), 0))
}

fn with_rival() -> Describe<NoThreeInLine> {
    no_three_in_line().strategy("plain", "Tries every pair in each row", plainly)
}

fn main() -> std::process::ExitCode {
    alcuin::cli::main(&alcuin::catalog().with(with_rival().finish()))
}

#[test]
fn conforms() -> Result<()> {
    alcuin::strict_conformance(&with_rival().finish())
}
