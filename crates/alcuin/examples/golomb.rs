//! The shortest Golomb ruler: `cargo run --release --example golomb -- solve golomb marks=11`

use alcuin::{Catalog, Describe, Job, Objective, Problem, Result, Walk, ensure};

/// Marks from 0, no two pairs of them equally far apart, with the first gap no longer than the last.
#[derive(Clone)]
pub(crate) struct Golomb {
    marks: usize,
}

impl Problem for Golomb {
    type Solution = Vec<u8>;

    fn check(&self, marks: &Vec<u8>) -> Result<()> {
        ensure!(marks.len() == self.marks && marks[0] == 0, "it has other marks, or none at 0");
        ensure!(marks.is_sorted_by(|one, next| one < next), "the marks do not rise");
        ensure!(marks[1] <= marks[self.marks - 1] - marks[self.marks - 2], "it is back to front");
        let mut seen = std::collections::HashSet::new();
        let mut gaps = (0..self.marks).flat_map(|end| (0..end).map(move |start| [start, end]));
        ensure!(gaps.all(|[start, end]| seen.insert(marks[end] - marks[start])), "a gap repeats");
        Ok(())
    }

    fn objective(&self) -> Option<Objective> {
        Some(Objective::Least)
    }

    fn value(&self, marks: &Vec<u8>) -> Option<i64> {
        marks.last().map(|&length| length.into())
    }
}

/// Bit sets of distances: from the last mark back to the others, and between any two.
fn extend(walk: &mut Walk<Vec<u8>>, marks: &mut Vec<u8>, left: u8, most: u8, sets: [u128; 2]) {
    let ([back, taken], last) = (sets, marks[marks.len() - 1]);
    if left == 0 {
        return walk.found(|| marks.clone());
    }
    let least = if left == 1 { marks[1] } else { 1 };
    for gap in least..=most.saturating_sub(last + left * (left - 1) / 2) {
        let back = (back | 1) << gap;
        if back & taken == 0 {
            marks.push(last + gap);
            walk.child(|walk| extend(walk, marks, left - 1, most, [back, taken | back]));
            marks.pop();
        }
    }
}

fn by_marks(golomb: &Golomb, job: &mut Job<Golomb>) -> Result<()> {
    job.optimise(|job, bound| {
        // The sets have 128 bits, and there is a ruler of 14 marks within that.
        let most = bound.map_or(127, |bound| bound.clamp(0, 127) as u8);
        job.search(|walk| extend(walk, &mut vec![0], golomb.marks as u8 - 1, most, [0; 2]))
    })
}

pub(crate) fn golomb() -> Describe<Golomb> {
    Describe::new("golomb", Golomb { marks: 8 })
        .param("marks", "How many marks", |golomb| &mut golomb.marks)
        .within(3..=14)
        .strategy("marks", "Places the marks from left to right", by_marks)
        // OEIS A003022 and A036501.
        .known("solve marks=8", "value=34")
        .known("count marks=7", "value=25 count=5")
}

fn main() -> std::process::ExitCode {
    alcuin::cli::main(&Catalog::new().with(golomb().finish()))
}

#[test]
fn conforms() -> Result<()> {
    alcuin::strict_conformance(&golomb().finish())
}
