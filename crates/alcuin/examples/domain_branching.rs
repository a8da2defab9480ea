//! Branching rules of your own for models, to set against the one that `domains` has:
//! `cargo run --release --example domain_branching -- bench count model file=benches/models/queens.mzn data=n=11`

use alcuin::Describe;
use alcuin::model::{Branching, DomainBranching, Model, Node, model};

/// The variable with the fewest values, and of those the nearest to the middle.
struct MiddleOut;

impl Branching for MiddleOut {
    fn choose(&self, node: &Node<'_>) -> usize {
        let key =
            |&variable: &usize| (node.size(variable), variable.abs_diff(node.variables() / 2));
        node.open().min_by_key(key).expect("a variable is open")
    }
}

/// The variable whose least value is furthest below its next.
struct MaxRegret;

impl Branching for MaxRegret {
    fn choose(&self, node: &Node<'_>) -> usize {
        let regret = |&variable: &usize| {
            node.values(variable).nth(1).map(|next| next - node.bounds(variable)[0])
        };
        node.open().max_by_key(regret).expect("a variable is open")
    }
}

fn with_rules() -> Describe<Model> {
    model().branching("middle-out", "Fewest values, from the middle outwards", MiddleOut).branching(
        "max-regret",
        "The widest gap above a least value",
        MaxRegret,
    )
}

fn main() -> std::process::ExitCode {
    alcuin::cli::main(&alcuin::catalog().with(with_rules().finish()))
}

#[test]
fn the_rules_count_alike_in_different_trees() -> alcuin::Result<()> {
    use alcuin::model::{Constraint, Relation};

    let mut queens = Model::new();
    let rows: Vec<_> = (0..8).map(|_| queens.variable(0..=7)).collect();
    for (one, other) in (0..8).flat_map(|one| (0..one).map(move |other| (one, other))) {
        for slope in [-1, 0, 1] {
            let (difference, line) =
                (vec![(1, rows[one]), (-1, rows[other])], slope * (one - other) as i64);
            queens.add(Constraint::Linear(difference, Relation::Unequal, line, None));
        }
    }
    queens.output("q", rows);
    let mut steps = std::collections::HashSet::new();
    for strategy in ["domains", "middle-out", "max-regret"] {
        let answer = with_rules().count(&queens, &alcuin::Run::new().strategy(strategy))?;
        assert_eq!(answer.count(), Some(&92_u32.into()));
        steps.insert(answer.usage().steps());
    }
    assert_eq!(steps.len(), 3);
    alcuin::conformance(&with_rules().finish())
}
