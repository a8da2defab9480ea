//! The puzzle `new-puzzle`. It starts as Hertzsprung's problem: put yours in its place.

use alcuin::{Describe, Job, Problem, Result, Walk, ensure};

/// One instance: orders of the numbers below `size` in which no neighbours differ by 1.
#[derive(Clone)]
pub struct NewPuzzle {
    /// How many numbers there are.
    pub size: usize,
}

impl Problem for NewPuzzle {
    type Solution = Vec<usize>;

    /// The rules. They share no code with the search, so that its faults cannot hide here.
    fn check(&self, row: &Vec<usize>) -> Result<()> {
        ensure!(row.len() == self.size, "there are {} numbers", row.len());
        for number in 0..self.size {
            ensure!(row.contains(&number), "{number} is missing");
        }
        for pair in row.windows(2) {
            ensure!(pair[0].abs_diff(pair[1]) != 1, "{pair:?} differ by 1");
        }
        Ok(())
    }
}

/// Each step down is a `walk.child`, and a node's children depend on its path alone.
fn extend(walk: &mut Walk<Vec<usize>>, size: usize, row: &mut Vec<usize>) {
    if row.len() == size {
        return walk.found(|| row.clone());
    }
    for number in 0..size {
        let is_near = |last: &usize| *last == number + 1 || last + 1 == number;
        if !row.contains(&number) && !row.last().is_some_and(is_near) {
            row.push(number);
            walk.child(|walk| extend(walk, size, row));
            row.pop();
        }
    }
}

fn in_order(puzzle: &NewPuzzle, job: &mut Job<NewPuzzle>) -> Result<()> {
    job.search(|walk| extend(walk, puzzle.size, &mut Vec::new()))
}

/// The puzzle with its parameters, its strategies and some answers that are known to be right.
pub fn describe() -> Describe<NewPuzzle> {
    Describe::new("new-puzzle", NewPuzzle { size: 8 })
        .about("Orders in which no neighbours differ by 1")
        .param("size", "How many numbers", |puzzle| &mut puzzle.size)
        .within(1..=30)
        .strategy("in-order", "Fills each place in turn", in_order)
        // OEIS A002464.
        .known("count size=7", "count=646")
        .known("solve size=3", "status=impossible")
}

#[test]
fn conforms() -> Result<()> {
    alcuin::strict_conformance(&describe().finish())
}
