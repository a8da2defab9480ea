//! Finite-domain models: state a problem once, and have every engine answer it.
//!
//! ```
//! use alcuin_core::Run;
//! use alcuin_model::{Constraint, Model, Relation, model};
//!
//! let mut queens = Model::new();
//! let q: Vec<_> = (0..8).map(|_| queens.variable(0..=7)).collect();
//! for slope in [-1, 0, 1] {
//!     let lines: Vec<_> = (0..8).map(|_| queens.variable(-7..=14)).collect();
//!     for row in 0..8 {
//!         queens.add(Constraint::Linear(vec![(1, lines[row]), (-1, q[row])], Relation::Equal, slope * row as i64, None));
//!     }
//!     queens.add(Constraint::AllDifferent(lines));
//! }
//! queens.output("q", q);
//! assert_eq!(model().count(&queens, &Run::new())?.count(), Some(&92_u32.into()));
//! # Ok::<(), alcuin_core::Error>(())
//! ```

mod assignment;
mod classes;
mod commands;
mod constraint;
mod cover;
mod domain;
mod domains;
mod encoding;
mod flatzinc;
mod meaning;
mod minizinc;
mod model;
mod optimum;
mod permutation;
mod presolve;
mod rules;
mod strategy;
#[cfg(test)]
mod tests;
mod text;

use alcuin_core::{Describe, Question, Result, Source};
use alcuin_cover::Covering;
use alcuin_sat::Sat;

pub use assignment::Assignment;
pub use constraint::{Constraint, Literal, Operation, Relation, Var};
pub use domain::Domain;
pub use domains::{Branching, Node};
pub use model::Model;
pub use strategy::DomainBranching;

impl Model {
    /// Reads FlatZinc.
    pub fn read(source: &Source) -> Result<Self> {
        flatzinc::read(source)
    }
}

/// The problem `model`.
pub fn model() -> Describe<Model> {
    Describe::new("model", Model::new())
        .about("Integer and Boolean variables under constraints, from MiniZinc or FlatZinc")
        .rules(
            "Give each variable a value of its domain, so that every constraint holds.\n\
             A solution is an assignment of the output variables that can be completed; the others never add to a \
             count. The file is FlatZinc, or else MiniZinc if its name ends in .mzn. The program minizinc then \
             flattens it, and all the model's own variables are output. Floats and unbounded variables are refused.",
        )
        .param("data", "For MiniZinc: assignments such as n=8, or a .dzn file", |it| &mut it.data)
        .omitted_by_default()
        .file("file", "The model, in FlatZinc or MiniZinc", |it, source| Model::read(source).map(|read| *it.change() = (*read.statement).clone()))
        .required()
        .translated(|it, path| minizinc::flatten(path, it.data.as_deref()))
        .file("symmetries", "Cycles of variables or of assignments, for --up-to symmetries", |it, source| {
            it.forget();
            source.cycles().map(|lines| it.symmetries = Some((source.name().to_owned(), lines).into()))
        })
        .omitted_by_default()
        .strategy("domains", "Backtracks over bitset domains", |it, job| strategy::domains(it, job, None))
        .strategy("cover", "Lowers it to exact cover, and takes the best method for that", strategy::cover)
        .export("dlx", |it, _| Ok(it.matrix()?.to_string()))
        .sat_with_bound("sat", "Lowers it to clauses", |model, bound, cnf| encoding::encode(&model.bounded(bound), cnf), encoding::decode)
        .chooser(strategy::choose)
        .question(Question::Sample)
        .up_to(&[("symmetries", "The group that the file symmetries= generates")], |it, _| classes::classifier(it))
        .reader(|it, source| source.json_solutions(it.shown().first().map_or("", |output| &output.name)))
        .text(text::text)
        .picture(text::draw)
        .command("minizinc", "Register Alcuin as a MiniZinc solver: minizinc [--dir DIR]", commands::minizinc)
        .command("flatzinc", "Solve a FlatZinc file by MiniZinc's protocol", |words, out| commands::flatzinc(&model(), words, out))
        .known("count file=sum.fzn", "count=4")
        .known("count file=sum.fzn symmetries=swap.txt --up-to symmetries", "count=2 facts.labelled=4")
        .known("count file=best.fzn", "count=2 value=6")
        .sample("sum.fzn", "var 1..4: x :: output_var;\nvar 1..4: y :: output_var;\nconstraint int_lin_eq([1, 1], [x, y], 5);\nsolve satisfy;\n")
        .sample("swap.txt", "(x y)\n")
        .sample(
            "best.fzn",
            "var 1..4: x :: output_var;\nvar 1..4: y :: output_var;\nvar int: z;\nconstraint int_lin_eq([1, 1], [x, y], 5);\n\
             constraint int_times(x, y, z);\nsolve maximize z;\n",
        )
}
