//! Costas arrays, by backtracking: `cargo run --release --example costas -- count costas order=11`

use alcuin::symmetry::Group;
use alcuin::{Catalog, Describe, Job, Problem, Result, Walk, ensure};

/// One dot in each row and column of a square, so that no two pairs of dots lie alike.
#[derive(Clone)]
struct Costas {
    order: usize,
}

impl Problem for Costas {
    /// The column of each row's dot.
    type Solution = Vec<usize>;

    fn check(&self, columns: &Vec<usize>) -> Result<()> {
        ensure!(columns.len() == self.order, "there are {} dots", columns.len());
        ensure!((0..self.order).all(|column| columns.contains(&column)), "a column has no dot");
        let mut vectors = std::collections::HashSet::new();
        for (row, &column) in columns.iter().enumerate() {
            for (above, &other) in columns[..row].iter().enumerate() {
                let is_new = vectors.insert((row - above, column as isize - other as isize));
                ensure!(is_new, "rows {above} and {row} lie like another pair");
            }
        }
        Ok(())
    }
}

/// `taken[gap]` has a bit for each difference of columns between two dots so many rows apart.
fn place(walk: &mut Walk<Vec<usize>>, order: usize, columns: &mut Vec<usize>, taken: [u64; 32]) {
    if columns.len() == order {
        return walk.found(|| columns.clone());
    }
    for column in 0..order {
        let bits = || columns.iter().rev().map(|other| 1 << (32 + column - other));
        if !columns.contains(&column) && bits().zip(taken).all(|(bit, taken)| bit & taken == 0) {
            let mut next = taken;
            bits().zip(&mut next).for_each(|(bit, taken)| *taken |= bit);
            columns.push(column);
            walk.child(|walk| place(walk, order, columns, next));
            columns.pop();
        }
    }
}

fn by_rows(costas: &Costas, job: &mut Job<Costas>) -> Result<()> {
    job.search(|walk| place(walk, costas.order, &mut Vec::new(), [0; 32]))
}

fn costas() -> Describe<Costas> {
    Describe::new("costas", Costas { order: 8 })
        .about("Dots in a square, of which no two pairs lie alike")
        .param("order", "The side of the square", |costas| &mut costas.order)
        .within(1..=32)
        .strategy("rows", "Places a dot in each row in turn", by_rows)
        .up_to(&[("dihedral", "Turning and reflecting the square")], |costas, _| {
            let group = Group::of_board(costas.order, costas.order);
            Ok(move |columns: &Vec<usize>| {
                group.class_size(columns.iter().enumerate().map(|(row, &column)| [row, column]))
            })
        })
        // OEIS A008404 and A001441.
        .known("count order=8", "count=444")
        .known("count order=7 --up-to dihedral", "count=30 facts.labelled=200")
}

fn main() -> std::process::ExitCode {
    alcuin::cli::main(&Catalog::new().with(costas().finish()))
}

#[test]
fn conforms() -> Result<()> {
    alcuin::strict_conformance(&costas().finish())
}
