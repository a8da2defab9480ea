//! Whole tables of answers.

use alcuin::squares::{Model, Squares, squares};
use alcuin::{Claim, Evidence, Run};

use crate::program::data;

fn minimum(target: u64, model: Model) -> (i64, Evidence) {
    let answer = squares().solve(&Squares::new(target).model(model), &Run::new()).unwrap();
    let optimal = answer.evidence(Claim::Optimal);
    (
        answer.value().unwrap(),
        optimal.unwrap_or_else(|| panic!("{target} is unproven in {model:?}")),
    )
}

#[test]
fn the_table_of_minima_is_reproduced() {
    let table = std::fs::read_to_string(data("squares.tsv")).unwrap();
    let models = [Model::Grid, Model::Ell, Model::Staircase, Model::FullLines, Model::Any];
    assert_eq!(table.lines().count(), 151);
    for line in table.lines().skip(1) {
        let row: Vec<i64> = line.split('\t').map(|field| field.parse().unwrap()).collect();
        for (model, &value) in models.into_iter().zip(&row[2..]) {
            let evidence = if value == row[1] { Evidence::Theorem } else { Evidence::Search };
            assert_eq!(minimum(row[0] as u64, model), (value, evidence), "{line}: {model:?}");
        }
    }
}

/// The targets that need a line more than the bound were also found by an independent program.
#[test]
fn every_target_up_to_330_is_proven() {
    let is_above = |&target: &u64| minimum(target, Model::Any).1 == Evidence::Search;
    let above: Vec<_> = (151..=330).filter(is_above).filter(|&target| target > 168).collect();
    let runs = [191..=195, 197..=203, 227..=230, 233..=239, 265..=265, 270..=275, 277..=284];
    assert!(runs.into_iter().chain([315..=319, 322..=329]).flatten().eq(above));
}

#[test]
#[ignore = "slow"]
fn every_target_within_reach_is_proven() {
    for target in 331..=1240 {
        let (any, _) = minimum(target, Model::Any);
        assert!(any <= minimum(target, Model::Staircase).0, "{target}");
    }
}
