//! A branching rule and a SAT solver of your own, for every problem that has those engines:
//! `cargo run --release --example hooks -- bench count cnf file=f.cnf --vary solver=varisat,dpll`

use alcuin::cover::{Branching, CoverStrategies, ExactCover, Node, exact_cover};
use alcuin::sat::{SatSolver, SolverCall, Verdict, register_solver};
use alcuin::{Describe, Result};

/// Branches on the first item that is not covered.
struct Leftmost;

impl Branching for Leftmost {
    fn choose(&self, node: &Node) -> usize {
        node.open_items().next().expect("a node has an open item")
    }
}

fn with_leftmost() -> Describe<ExactCover> {
    exact_cover().branching("leftmost", "Takes the items in their order", Leftmost)
}

/// Splits on a literal of a shortest clause (Davis, Logemann and Loveland, 1962).
struct Dpll;

impl SatSolver for Dpll {
    fn solve(&self, call: &SolverCall) -> Result<Verdict> {
        Ok(split(call, &mut Vec::new()))
    }
}

fn split(call: &SolverCall, trail: &mut Vec<i32>) -> Verdict {
    call.add_steps(1);
    let open = call.clauses().filter(|clause| !clause.iter().any(|it| trail.contains(it)));
    let left = open.map(|clause| Vec::from_iter(clause.iter().filter(|&it| !trail.contains(&-it))));
    let Some(shortest) = left.min_by_key(Vec::len) else {
        let variables = 1..=call.variables() as i32;
        return Verdict::Satisfiable(variables.map(|it| trail.contains(&it)).collect());
    };
    for literal in shortest.first().into_iter().flat_map(|&&it| [it, -it]) {
        trail.push(literal);
        match if call.is_stopped() { Verdict::Unknown } else { split(call, trail) } {
            Verdict::Unsatisfiable => trail.pop(),
            verdict => return verdict,
        };
    }
    Verdict::Unsatisfiable
}

fn main() -> Result<std::process::ExitCode> {
    register_solver("dpll", Dpll)?;
    Ok(alcuin::cli::main(&alcuin::catalog().with(with_leftmost().finish())))
}

#[test]
fn the_rule_conforms() -> Result<()> {
    alcuin::strict_conformance(&with_leftmost().finish())
}

#[test]
fn the_solver_counts() -> Result<()> {
    use alcuin::sat::{Cnf, Formula, cnf};

    register_solver("dpll", Dpll)?;
    let mut clauses = Cnf::default();
    let seats = clauses.variables("taken", 0..6);
    clauses.exactly(2, seats.all());
    let formula = Formula::try_from(clauses)?;
    assert!(formula.clauses().flatten().any(|&literal| Some(literal) == seats[5].number()));
    let answer = cnf().count(&formula, &alcuin::Run::new().option("solver", "dpll"))?;
    assert_eq!(answer.count(), Some(&15_u8.into()));
    Ok(())
}
