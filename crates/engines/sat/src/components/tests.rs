//! The counter against brute force, and against published counts.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use alcuin_core::{Answer, BigUint, Describe, Run};
use arbtest::arbitrary::{self, Unstructured};
use itertools::{Itertools, iproduct};

use super::counter::Rule;
use super::engine::Using;
use super::literal::Literal;
use super::{Branching, Components, Tuning, rank};
use crate::clauses::literal;
use crate::formula::{encoding, tuned};
use crate::tests::{for_seeds, pigeons};
use crate::{Assignment, Formula, Trial, cnf, strategy};

/// Between them: a cache that is always forgetting, cubes that are always split, a learner that always gives
/// up, and formulas that are searched as they are.
fn random_tuning(random: &mut Unstructured) -> arbitrary::Result<Tuning> {
    Ok(Tuning {
        eliminates: random.arbitrary()?,
        steps_per_node: *random.choose(&[0, 2000, u64::MAX])?,
        steps_per_check: *random.choose(&[0, 500])?,
        opening_steps: *random.choose(&[0, u64::MAX])?,
        most_tabulated: *random.choose(&[0, 0, 4, 10])?,
        most_cache_bytes: *random.choose(&[0, 2000, u64::MAX])?,
    })
}

fn describe(components: Tuning) -> Describe<Formula> {
    tuned(strategy::Tuning { components, ..strategy::Tuning::USUAL })
}

/// Clauses, gates and XOR lines, each within a window of the variables so that there are components. Half
/// are projected. Returns the shown variables too.
fn random_formula(
    random: &mut Unstructured,
    most: usize,
) -> arbitrary::Result<(Formula, Vec<usize>)> {
    let variables = random.int_in_range(most / 4..=most)?;
    let (window, shortest) = (random.int_in_range(3..=variables)?, random.int_in_range(2..=3)?);
    let (mut clauses, mut parities, kinds) = (Vec::new(), Vec::new(), random.int_in_range(4..=40)?);
    for _ in 0..random.int_in_range(0..=(2 * shortest - 2) * variables)? {
        let from = random.int_in_range(1..=variables + 1 - window)?;
        let kind = random.int_in_range(0..=kinds)?;
        let length = if kind == 0 { random.int_in_range(1..=7)? } else { shortest + kind % 4 / 3 };
        let mut literals = Vec::new();
        for _ in 0..length {
            literals.push(literal(from + random.choose_index(window)?, random.arbitrary()?));
        }
        match kind {
            0 | 1 => parities.push(literals),
            2 => {
                clauses.extend(literals[1..].iter().map(|input| vec![-literals[0], -input]));
                clauses.push(literals);
            }
            _ => clauses.push(literals),
        }
    }
    let mask = if random.arbitrary()? { u64::MAX } else { random.arbitrary()? };
    let shown = (1..=variables).filter(|variable| mask >> variable & 1 == 1).collect_vec();
    let formula = Formula::new(variables, clauses).and_then(|formula| formula.show(shown.clone()));
    Ok((parities.into_iter().try_fold(formula.unwrap(), Formula::xor).unwrap(), shown))
}

fn projected(literals: &[i32], shown: &[usize]) -> Vec<i32> {
    shown.iter().map(|variable| literals[variable - 1]).collect()
}

/// It tries each variable's values in turn, and judges a constraint when its last variable has one.
fn brute_force(formula: &Formula, shown: &[usize]) -> Vec<Vec<i32>> {
    let mut models = vec![Vec::new()];
    for variable in 1..=formula.variables() as i32 {
        let is_due =
            |constraint: &&[i32]| constraint.iter().map(|one| one.abs()).max() == Some(variable);
        let clauses = formula.clauses.iter().filter(is_due).collect_vec();
        let parities = formula.parities.iter().filter(is_due).collect_vec();
        let longer =
            iproduct!(models, [variable, -variable]).map(|(old, new)| [old, vec![new]].concat());
        models = Vec::from_iter(longer.filter(|model: &Vec<i32>| {
            let holding = |all: &[i32]| all.iter().filter(|one| model.contains(one)).count();
            clauses.iter().all(|one| holding(one) > 0)
                && parities.iter().all(|one| holding(one) % 2 == 1)
        }));
    }
    models.iter().map(|model| projected(model, shown)).sorted().dedup().collect()
}

fn listed(describe: &Describe<Formula>, formula: &Formula, run: &Run) -> Vec<Vec<i32>> {
    let mut listed = Vec::new();
    let each = |one: &Assignment| {
        listed.push(one.literals.clone());
        ControlFlow::Continue(())
    };
    describe.enumerate(formula, run, each).unwrap();
    listed
}

#[test]
fn counts_lists_and_ranks_are_those_of_brute_force() {
    let mut total = 0;
    for_seeds(500, |random| {
        let ((formula, shown), tuning) = (random_formula(random, 12)?, random_tuning(random)?);
        let (expected, describe) = (brute_force(&formula, &shown), describe(tuning));
        let sorted = |models: Vec<Vec<i32>>| {
            models.iter().map(|model| projected(model, &shown)).sorted().collect_vec()
        };
        let branching = *random.choose(&Branching::RULES)?;
        let run = Run::new().strategy("components").option("branching", branching.name());
        let counted = describe.count(&formula, &run).unwrap();
        assert_eq!(counted.count(), Some(&expected.len().into()), "{formula:?}");
        assert_eq!(counted.solutions().len(), expected.len().min(1));
        let models = listed(&describe, &formula, &run.clone().threads(1));
        assert_eq!(models, listed(&describe, &formula, &run.threads(3)));
        assert_eq!(sorted(models), expected, "{formula:?}");

        let go_on = &|| Ok(());
        let components = Components::new(&encoding(&formula), tuning, u64::MAX, go_on).unwrap();
        if let Some(system) = components.formula {
            let effort = system.effort(system.rule(branching, go_on).unwrap(), go_on);
            let model = |rank: usize| rank::model(&system, &rank.into(), effort).unwrap();
            let models = (0..expected.len()).map(|rank| Assignment::new(model(rank).0).literals);
            assert_eq!(sorted(models.collect()), expected, "{formula:?}");
        }
        total += expected.len();
        Ok(())
    });
    assert!(total > 5000, "{total}");
}

/// These are large enough for learnt clauses to cross between components.
#[test]
fn learning_never_spoils_the_cache() {
    let mut nonzero = 0;
    for_seeds(300, |random| {
        let (formula, _) = random_formula(random, 60)?;
        let mut counts = Vec::new();
        for branching in Branching::RULES {
            let mut tuning = random_tuning(random)?;
            tuning.steps_per_node = tuning.steps_per_node.max(200_000);
            tuning.most_cache_bytes = tuning.most_cache_bytes.max(100_000);
            let run = Run::new().strategy("components").option("branching", branching.name());
            counts.push(describe(tuning).count(&formula, &run).unwrap().count().cloned());
        }
        assert!(counts.iter().all_equal(), "{counts:?} {formula:?}");
        nonzero += usize::from(counts[0] != Some(BigUint::ZERO));
        Ok(())
    });
    assert!((60..290).contains(&nonzero), "{nonzero}");
}

/// The case of Sang and others. Without `z` the pigeons have no model, so any clause with `z` is a true
/// lemma. Such lemmas must cut no model out of the path, whose count is wanted again with `z`.
#[test]
fn a_lemma_of_a_hopeless_component_cuts_no_model_from_its_sibling() {
    let pigeons = pigeons(3);
    let (z, path) = (13, 14..=40);
    let guarded = pigeons.clauses().map(|clause| [clause, &[z]].concat());
    let steps = path.clone().tuple_windows().map(|(one, next)| vec![-one, -next]);
    let formula = Formula::new(40, guarded.chain(steps)).unwrap();
    for steps_per_check in [0, 500] {
        let (tuning, go_on) = (
            Tuning { eliminates: false, most_tabulated: 0, steps_per_check, ..Tuning::USUAL },
            &|| Ok(()),
        );
        let system =
            Components::new(&encoding(&formula), tuning, u64::MAX, go_on).unwrap().formula.unwrap();
        let effort = system.effort(Rule::Occurrences, go_on);
        let [hopeless, all] = system.with_counter(|counter| {
            for (one, _, other) in path.clone().tuple_windows() {
                counter.engine.learnt.add_clause(&[z, -one, -other].map(Literal::of_dimacs));
            }
            assert!(counter.engine.decide(Literal::of_dimacs(-z), Using::Formula));
            let hopeless = counter.count_all(effort);
            counter.engine.back_to(0);
            [hopeless, counter.count_all(effort)]
                .map(|count| BigUint::from(&count.unwrap().unwrap()))
        });
        // A path of 27 has so many independent sets: a Fibonacci number.
        assert_eq!((hopeless, all), (BigUint::ZERO, BigUint::from(514_229_u32) << 12));
    }
}

fn exactly_one(literals: Vec<i32>) -> impl Iterator<Item = Vec<i32>> {
    let pairs = literals.clone().into_iter().tuple_combinations().map(|(a, b)| vec![-a, -b]);
    pairs.chain([literals])
}

fn dominoes(side: i32) -> Formula {
    let cells = iproduct!(0..side, 0..side).collect_vec();
    let is_edge = |(a, b): &(&(i32, i32), &(i32, i32))| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1;
    let edges = cells.iter().tuple_combinations().filter(is_edge).collect_vec();
    let covering = |cell| (1..).zip(&edges).filter(move |(_, (a, b))| [*a, *b].contains(&cell));
    let clauses =
        cells.iter().flat_map(|cell| exactly_one(covering(cell).map(|it| it.0).collect()));
    Formula::new(edges.len(), clauses).unwrap()
}

fn counted(formula: &Formula) -> BigUint {
    let answer = cnf().count(formula, &Run::new()).unwrap();
    assert_eq!((answer.strategy(), answer.reason()), ("components", None));
    answer.count().unwrap().clone()
}

#[test]
fn the_default_counts_what_could_never_be_listed() {
    let power = |exponent: usize| BigUint::from(1_u8) << exponent;
    assert_eq!(counted(&dominoes(12)), 53_060_477_521_960_000_u64.into());
    assert_eq!(counted(&dominoes(11)), BigUint::ZERO);
    assert_eq!(
        counted(&Formula::new(50_000, [1..=30_000]).unwrap()),
        (power(30_000) - 1_u8) << 20_000
    );
    let chain = (1..20_000).map(|variable| [-variable, variable + 1]);
    assert_eq!(counted(&Formula::new(20_000, chain).unwrap()), 20_001_u32.into());

    // Each line has a greatest variable of its own, so they are independent.
    let mut random = fastrand::Rng::with_seed(1);
    let mut line = |last: i32| (0..9).map(|_| random.i32(1..last)).chain([last]).collect_vec();
    let free = Formula::new(500, [[0; 0]; 0]).unwrap();
    let system = (101..=500).map(&mut line).try_fold(free, Formula::xor).unwrap();
    assert_eq!(counted(&system), power(100));
    assert_eq!(cnf().solve(&system, &Run::new()).unwrap().solutions().len(), 1);
    let spelt_out = encoding(&system).clauses;
    let spelt_out = Formula::new(spelt_out.variables, spelt_out.iter().map(<[i32]>::to_vec));
    assert_eq!(counted(&spelt_out.unwrap().show(1..=140).unwrap()), power(100));
}

#[test]
fn the_learner_survives_forgetting() {
    let answer = cnf().solve(&pigeons(7), &Run::new().strategy("components")).unwrap();
    assert_eq!(answer.status(), alcuin_core::Status::Impossible);
}

#[test]
fn samples_are_uniform_and_do_not_depend_on_the_cache() {
    let draw = |most_cache_bytes| {
        let mut drawn = Vec::new();
        let each = |one: &Assignment| {
            drawn.push(one.literals.clone());
            ControlFlow::Continue(())
        };
        let describe = describe(Tuning { most_cache_bytes, ..Tuning::USUAL });
        let answer: Answer<_> =
            describe.sample_solutions(&dominoes(4), &Run::new().limit(3600), each).unwrap();
        assert_eq!(answer.fact("population"), Some(&36.into()));
        drawn
    };
    let (drawn, mut times) = (draw(0), BTreeMap::<_, i32>::new());
    assert_eq!(drawn, draw(u64::MAX));
    drawn.into_iter().for_each(|model| *times.entry(model).or_default() += 1);
    assert!(
        times.len() == 36 && times.values().all(|times| (60..140).contains(times)),
        "{times:?}"
    );
}

#[test]
fn a_trial_counts_by_the_declared_variables() {
    let (trial, ()) = Trial::new(|cnf| {
        let chosen = cnf.variables("x", 0..40);
        cnf.at_most(3, chosen.all());
    });
    let count = trial.count(u64::MAX, 1 << 30, &|| Ok(())).unwrap();
    assert_eq!(count, Some(BigUint::from(1_u32 + 40 + 780 + 9880)));
}
