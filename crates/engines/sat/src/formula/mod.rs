//! The problem `cnf`.

mod read;
mod rules;

use alcuin_core::{Describe, Options};
use itertools::Itertools;

pub use self::rules::{Assignment, Formula};
use crate::builder::Encoding;
use crate::strategy;

const LITERALS_PER_LINE: usize = 12;

/// The problem `cnf`.
pub fn cnf() -> Describe<Formula> {
    let describe = Describe::new("cnf", Formula(Default::default()))
        .about("Satisfiability and model counting, from a DIMACS file")
        .rules(
            "Give each variable a value so that each clause has a true literal. A count is over all \
             the variables that the header declares.\n\
             The file has the header \"p cnf VARIABLES CLAUSES\", and then clauses that each end in \
             0. Lines that start with c are comments, and a % ends the file.",
        )
        .nouns("model", "models")
        .file("file", "The formula, of up to ten million variables", |formula, source| {
            Formula::read(source).map(|read| *formula = read)
        })
        .required();
    // The clauses keep the file's numbering, so that other checkers can read a proof beside it.
    let build = |Formula(clauses): &Formula, _: &Options, _| {
        let (clauses, shown) = (clauses.clone(), (1..=clauses.variables).collect());
        Ok((Encoding { clauses, shown, broke_symmetry: false, comments: String::new() }, ()))
    };
    let about = "Calls a SAT solver, and counts by splitting into cubes";
    strategy::add(
        describe,
        "sat",
        about,
        build,
        Some(|_, (), model| Assignment::new(model.0.clone())),
    )
    .text(|_, Assignment { literals }| {
        let lines = literals.iter().chain([&0]).chunks(LITERALS_PER_LINE);
        lines.into_iter().map(|line| format!("v {}", line.format(" "))).join("\n")
    })
    .known("count file=path.cnf", "count=26")
    .known("solve file=odd.cnf", "status=impossible evidence.none=search")
    .sample(
        "path.cnf",
        "c No two neighbours; 6 is free\np cnf 6 4\n-1 -2 0 -2 -3 0\n-3 -4 0 -4 -5 0\n",
    )
    .sample("odd.cnf", "p cnf 3 6\n1 2 0 -1 -2 0\n2 3 0 -2 -3 0\n1 3 0 -1 -3 0\n")
}
