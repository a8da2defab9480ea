//! The problem `cnf`.

mod models;
mod read;
mod rules;

use std::sync::Arc;

use alcuin_core::{Describe, Options, Question};
use itertools::Itertools;

pub use self::rules::{Assignment, Formula};
use crate::builder::{Cnf, Encoding};
use crate::clauses::{Clauses, show_line};
use crate::strategy::{self, Decode, Kind, Traits, Tuning};

const LITERALS_PER_LINE: usize = 12;
/// A longer XOR line is cut into a chain of such pieces.
const LONGEST_PIECE: usize = 4;

/// The problem `cnf`.
pub fn cnf() -> Describe<Formula> {
    tuned(Tuning::USUAL)
}

/// Its models are told apart by the variables that were [declared](Cnf::variables).
impl TryFrom<Cnf> for Formula {
    type Error = alcuin_core::Error;

    fn try_from(cnf: Cnf) -> alcuin_core::Result<Self> {
        let Encoding { clauses, shown, .. } = cnf.finish();
        let literals = clauses.iter().map(|clause| clause.iter().copied());
        Self::new(clauses.variables, literals)?.show(shown.iter().copied())
    }
}

pub(crate) fn tuned(tuning: Tuning) -> Describe<Formula> {
    let describe = Describe::new("cnf", Formula::of(Clauses::default()))
        .about("Satisfiability and model counting, from a DIMACS file")
        .rules(
            "Give each variable a value so that each clause has a true literal. A count is over all \
             the variables that the header declares, unless lines \"c p show … 0\" or \"c ind … 0\" \
             name those that tell models apart.\n\
             The file has the header \"p cnf VARIABLES CLAUSES\", and then clauses that each end in \
             0. A line such as \"x1 -2 3 0\" needs an odd number of true literals. Lines that start \
             with c are comments, and a % ends the clauses.",
        )
        .nouns("model", "models")
        .file("file", "The formula, of up to ten million variables", |formula, source| {
            read::read(source, formula.project).map(|read| *formula = read)
        })
        .required()
        .param("project", "Whether c p show and c ind are heeded", |formula| &mut formula.project)
        .omitted_by_default();
    let build = Arc::new(|formula: &Formula, _: &Options, _, _| {
        let decode: Decode<Formula> = Box::new(|_, model| Assignment::new(model.values));
        Ok((encoding(formula), Some(decode)))
    });
    let about = "Calls a SAT solver, and counts by splitting into cubes";
    let traits =
        Traits { kind: Kind::Plain, has_parities: |it: &Formula| it.parities.len() > 0, tuning };
    strategy::add(describe, "sat", about, build, traits)
        .question(Question::Sample)
        .reader(models::read)
        .text(|_, Assignment { literals }| {
            let lines = literals.iter().chain([&0]).chunks(LITERALS_PER_LINE);
            lines.into_iter().map(|line| format!("v {}", line.format(" "))).join("\n")
        })
        .known("count file=path.cnf", "count=26")
        .known("count file=ends.cnf", "count=4")
        .known("count file=ends.cnf project=false", "count=5")
        .known("solve file=odd.cnf", "status=impossible evidence.none=search")
        .known("count file=xor.cnf", "count=6")
        .known("check file=ends.cnf --from models.txt", "count=2")
        .sample("xor.cnf", "p cnf 5 3\n1 2 0\nx1 -2 3 4 5 0\nx3 4 0\n")
        .sample("models.txt", "s SATISFIABLE\nv 1 -2\nv 3 0\nv -1 2 -3 0\n")
        .sample(
            "path.cnf",
            "c No two neighbours; 6 is free\np cnf 6 4\n-1 -2 0 -2 -3 0\n-3 -4 0 -4 -5 0\n",
        )
        .sample("ends.cnf", "p cnf 3 2\nc p show 1 3 0\n-1 -2 0 -2 -3 0\n")
        .sample("odd.cnf", "p cnf 3 6\n1 2 0 -1 -2 0\n2 3 0 -2 -3 0\n1 3 0 -1 -3 0\n")
}

/// The clauses keep the file's numbering, so that other checkers can read a proof beside it. Those for
/// the XOR lines come after them.
pub(crate) fn encoding(
    Formula { clauses, parities, projection, weights, .. }: &Formula,
) -> Encoding {
    let (shown, mut clauses): (Arc<[usize]>, _) =
        ((1..=clauses.variables).collect(), clauses.clone());
    parities.iter().for_each(|parity| spell_out(parity, Arc::make_mut(&mut clauses)));
    let mut comments = projection.as_deref().map(show_line).unwrap_or_default();
    comments.extend(weights.iter().map(|weights| &weights.lines[..]));
    Encoding {
        clauses,
        shown,
        broke_symmetry: false,
        can_break_symmetry: false,
        comments,
        projection: projection.clone(),
        uncountable: weights.as_ref().map(|weights| weights.refusal.clone()),
    }
}

/// Adds clauses which say that an odd number of the literals hold. Each new variable is the parity of some
/// of them, so the number of models stays.
fn spell_out(parity: &[i32], clauses: &mut Clauses) {
    let mut left = parity.to_vec();
    loop {
        let is_last = left.len() <= LONGEST_PIECE;
        let mut piece = left.split_off(if is_last { 0 } else { left.len() + 1 - LONGEST_PIECE });
        if !is_last {
            clauses.variables += 1;
            piece.push(-(clauses.variables as i32));
            left.push(clauses.variables as i32);
        }
        for even in (0..1_u32 << piece.len()).filter(|holding| holding.count_ones() % 2 == 0) {
            let denied = |(at, &literal): (usize, &i32)| {
                if even >> at & 1 == 1 { -literal } else { literal }
            };
            clauses.push(piece.iter().enumerate().map(denied));
        }
        if is_last {
            return;
        }
    }
}
