//! The problem `cnf`.

mod read;
mod rules;

use alcuin_core::{Describe, Options};
use itertools::Itertools;

pub use self::rules::{Assignment, Formula};
use crate::builder::Encoding;
use crate::clauses::{Clauses, show_line};
use crate::cubes::Tuning;
use crate::strategy;

const LITERALS_PER_LINE: usize = 12;

/// The problem `cnf`.
pub fn cnf() -> Describe<Formula> {
    tuned(Tuning::USUAL)
}

pub(crate) fn tuned(tuning: Tuning) -> Describe<Formula> {
    let describe = Describe::new("cnf", Formula::of(Clauses::default()))
        .about("Satisfiability and model counting, from a DIMACS file")
        .rules(
            "Give each variable a value so that each clause has a true literal. A count is over all \
             the variables that the header declares, unless lines \"c p show … 0\" or \"c ind … 0\" \
             name those that tell models apart.\n\
             The file has the header \"p cnf VARIABLES CLAUSES\", and then clauses that each end in \
             0. Lines that start with c are comments, and a % ends the clauses.",
        )
        .nouns("model", "models")
        .file("file", "The formula, of up to ten million variables", |formula, source| {
            read::read(source, formula.project == Some(true)).map(|read| *formula = read)
        })
        .required()
        .param("project", "Whether c p show and c ind are heeded", |formula| &mut formula.project);
    let build = |formula: &Formula, _: &Options, _| Ok((encoding(formula), ()));
    let about = "Calls a SAT solver, and counts by splitting into cubes";
    strategy::add(
        describe,
        "sat",
        about,
        build,
        Some(|_, (), model| Assignment::new(model.0.clone())),
        tuning,
    )
    .text(|_, Assignment { literals }| {
        let lines = literals.iter().chain([&0]).chunks(LITERALS_PER_LINE);
        lines.into_iter().map(|line| format!("v {}", line.format(" "))).join("\n")
    })
    .known("count file=path.cnf", "count=26")
    .known("count file=ends.cnf", "count=4")
    .known("count file=ends.cnf project=false", "count=5")
    .known("solve file=odd.cnf", "status=impossible evidence.none=search")
    .sample(
        "path.cnf",
        "c No two neighbours; 6 is free\np cnf 6 4\n-1 -2 0 -2 -3 0\n-3 -4 0 -4 -5 0\n",
    )
    .sample("ends.cnf", "p cnf 3 2\nc p show 1 3 0\n-1 -2 0 -2 -3 0\n")
    .sample("odd.cnf", "p cnf 3 6\n1 2 0 -1 -2 0\n2 3 0 -2 -3 0\n1 3 0 -1 -3 0\n")
}

/// The clauses keep the file's numbering, so that other checkers can read a proof beside it.
fn encoding(Formula { clauses, projection, weights, .. }: &Formula) -> Encoding {
    let mut comments = projection.as_deref().map(show_line).unwrap_or_default();
    comments.extend(weights.iter().map(|weights| &weights.lines[..]));
    Encoding {
        clauses: clauses.clone(),
        shown: (1..=clauses.variables).collect(),
        broke_symmetry: false,
        comments,
        projection: projection.clone(),
        uncountable: weights.as_ref().map(|weights| weights.refusal.clone()),
    }
}
