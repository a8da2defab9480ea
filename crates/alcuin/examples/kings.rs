//! The most kings at peace, by clauses and by exact cover: `cargo run --example kings -- solve kings`

use alcuin::cover::CoverBuilder;
use alcuin::sat::{Cnf, Sat};
use alcuin::{Catalog, Describe, Job, Objective, Problem, Result, ensure};

/// Kings on a square board of this side, no two on cells that touch.
#[derive(Clone)]
struct Kings(usize);
type Cell = [usize; 2];

impl Problem for Kings {
    type Solution = Vec<Cell>;

    fn check(&self, kings: &Vec<Cell>) -> Result<()> {
        ensure!(kings.is_sorted() && kings.iter().flatten().all(|&at| at < self.0), "out of place");
        let touch = |a: &Cell, b: &Cell| a[0].abs_diff(b[0]) < 2 && a[1].abs_diff(b[1]) < 2;
        ensure!(kings.iter().all(|a| kings.iter().filter(|b| touch(a, b)).count() == 1), "a clash");
        Ok(())
    }

    fn objective(&self) -> Option<Objective> {
        Some(Objective::Greatest)
    }

    fn value(&self, kings: &Vec<Cell>) -> Option<i64> {
        Some(kings.len() as i64)
    }
}

fn cells(side: usize) -> impl Iterator<Item = Cell> {
    (0..side * side).map(move |cell| [cell / side, cell % side])
}

/// Two cells touch if they share a corner.
fn corners([row, column]: Cell) -> impl Iterator<Item = Cell> {
    cells(2).map(move |[down, right]| [row + down, column + right])
}

fn by_cover(&Kings(side): &Kings, job: &mut Job<Kings>) -> Result<()> {
    job.optimise(|job, bound| {
        // The item `None` counts the kings.
        let mut matrix = CoverBuilder::new([None], cells(side + 1).map(Some))?;
        matrix.set_multiplicity(None, bound.unwrap_or(0) as u32..=1000)?;
        for cell in cells(side) {
            matrix.add_option(corners(cell).map(Some).chain([None]))?;
        }
        let kings = |options: &[usize]| options.iter().map(|n| [n / side, n % side]).collect();
        matrix.finish().search(job, kings)
    })
}

fn kings() -> Describe<Kings> {
    let mut all = Describe::new("kings", Kings(4)).param("side", "", |it| &mut it.0).within(1..=30);
    for (axis, order) in [(0, "rows"), (1, "columns")] {
        let encode = move |&Kings(side): &Kings, bound: Option<i64>, cnf: &mut Cnf| {
            let held = cnf.variables("king", cells(side));
            for corner in cells(side + 1) {
                cnf.at_most_one(held.select(|&cell| corners(cell).any(|it| it == corner)));
            }
            let in_order = cells(side).map(|cell| held[[cell[axis], cell[1 - axis]]]);
            cnf.at_least(bound.unwrap_or(0) as usize, in_order);
            Ok(held)
        };
        all = all.sat_with_bound(format!("by-{order}"), "", encode, |_, held, model| {
            model.chosen(held).copied().collect()
        });
    }
    all.strategy("cover", "", by_cover).known("count side=4", "value=4 count=79") // OEIS A018807
}

fn main() -> std::process::ExitCode {
    alcuin::cli::main(&Catalog::new().with(kings().finish()))
}

#[test]
fn conforms() -> Result<()> {
    alcuin::strict_conformance(&kings().finish())
}
