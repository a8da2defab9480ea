//! One suite for every back end, against brute force. Debian's `cadical` joins in if it is installed.

use std::ops::ControlFlow;
use std::time::Duration;

use alcuin_core::{BigUint, Describe, Problem, Reason, Result, Run, Source};
use arbtest::arbitrary::{self, Unstructured};
use itertools::{Itertools, iproduct};

use crate::clauses::{literal, show_line};
use crate::formula::tuned;
use crate::strategy::Tuning;
use crate::{Assignment, Formula, Sat, cnf};

/// With this, even a small formula is split into many cubes.
const IMPATIENT: Tuning = Tuning {
    cubes: crate::cubes::Tuning { opening_effort: 5, first_effort: 1, most_models: 3 },
    ..Tuning::USUAL
};

/// Tries a property on so many fixed seeds. A failure prints its seed, which arbtest's `minimize`
/// shrinks. The low half of a seed is the number of random bytes.
pub(crate) fn for_seeds(
    cases: u64,
    mut property: impl FnMut(&mut Unstructured) -> arbitrary::Result<()>,
) {
    for case in 1..=cases {
        arbtest::arbtest(&mut property).seed(case.wrapping_mul(0x9e37_79b9) << 32 | 4096).run();
    }
}

pub(crate) fn back_ends() -> Vec<Run> {
    let installed = std::process::Command::new("cadical").arg("--version").output().is_ok();
    let names = [
        ("varisat", true),
        ("cadical", cfg!(feature = "cadical")),
        ("external:cadical -q", installed),
        ("external:cadical --no-binary", installed),
    ];
    names.iter().filter(|name| name.1).map(|name| Run::new().option("solver", name.0)).collect()
}

/// Literals may repeat, and clash, within a clause.
pub(crate) fn random_formula(
    random: &mut Unstructured,
    variables: usize,
    clauses: usize,
    shortest: usize,
) -> arbitrary::Result<Formula> {
    let mut all = vec![Vec::new(); clauses];
    for clause in &mut all {
        for _ in 0..random.int_in_range(shortest..=3)? {
            clause.push(literal(random.int_in_range(1..=variables)?, random.arbitrary()?));
        }
    }
    Ok(Formula::new(variables, all).unwrap())
}

pub(crate) fn pigeons(holes: usize) -> Formula {
    let sits = |pigeon: usize, hole: usize| (pigeon * holes + hole + 1) as i32;
    let mut clauses =
        (0..=holes).map(|pigeon| (0..holes).map(|hole| sits(pigeon, hole)).collect()).collect_vec();
    for (hole, (one, other)) in (0..holes).cartesian_product((0..=holes).tuple_combinations()) {
        clauses.push(vec![-sits(one, hole), -sits(other, hole)]);
    }
    Formula::new(holes * (holes + 1), clauses).unwrap()
}

fn brute_force(formula: &Formula) -> Vec<Vec<i32>> {
    let all = (0..formula.clauses.variables).map(|_| [false, true]).multi_cartesian_product();
    let models = all.map(Assignment::new).filter(|one| formula.check(one).is_ok());
    models.map(|one| one.literals).sorted().collect()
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
fn counts_and_lists_are_those_of_brute_force() {
    for (index, run) in back_ends().into_iter().enumerate() {
        let mut total = 0;
        for_seeds(if index == 0 { 300 } else { 12 }, |random| {
            let (variables, clauses) = (random.int_in_range(1..=7)?, random.int_in_range(0..=16)?);
            let shortest = random.int_in_range(1..=3)?;
            let mut formula = random_formula(random, variables, clauses, shortest)?;
            let mut shown = Vec::from_iter(1..=variables);
            if random.arbitrary()? {
                let mask: u8 = random.arbitrary()?;
                shown.retain(|variable| mask >> variable & 1 == 1);
                let text = format!("{}{}", formula.clauses, show_line(&shown));
                formula = Formula::read(&Source::new("f", text)).unwrap();
            }
            let projected = |models: Vec<Vec<i32>>| {
                let project =
                    |model: Vec<i32>| shown.iter().map(|one| model[one - 1]).collect_vec();
                models.into_iter().map(project).sorted()
            };
            let expected = projected(brute_force(&formula)).dedup().collect_vec();

            let describe = tuned(*random.choose(&[IMPATIENT, IMPATIENT, Tuning::USUAL])?);
            let run = run.clone().seed(random.int_in_range(0..=2)?);
            let counted = describe.count(&formula, &run).unwrap();
            assert_eq!(counted.count(), Some(&expected.len().into()), "{formula:?}");
            let models = listed(&describe, &formula, &run.clone().threads(1));
            assert_eq!(models, listed(&describe, &formula, &run.threads(3)));
            assert_eq!(projected(models).collect_vec(), expected, "{formula:?}");
            total += expected.len();
            Ok(())
        });
        assert!(total > 20);
    }
}

#[test]
fn weights_refuse_a_count_and_nothing_else() {
    let text = "p cnf 2 1\n1 2 0\nc p weight 1 0.3 0\n";
    let formula = Formula::read(&Source::new("f", text)).unwrap();
    let error = cnf().count(&formula, &Run::new()).unwrap_err().to_string();
    assert!(error.starts_with("f, line 3: the file has weights"), "{error}");
    assert_eq!(listed(&cnf(), &formula, &Run::new()).len(), 3);
}

/// A formula whose solutions are values of its first four variables.
#[derive(Clone)]
struct Projection(Formula);

impl Problem for Projection {
    type Solution = Vec<i32>;

    fn check(&self, _: &Vec<i32>) -> Result<()> {
        Ok(())
    }
}

#[test]
fn counts_never_see_auxiliary_variables() {
    let projection = Describe::new("projection", Projection(pigeons(1))).sat(
        "sat",
        "",
        |Projection(formula), cnf| {
            let hidden = (4..formula.clauses.variables).map(|_| cnf.auxiliary()).collect_vec();
            let shown = cnf.variables("x", 1..=4);
            let all = shown.all().chain(hidden).collect_vec();
            let lit = |&one: &i32| {
                if one > 0 { all[one as usize - 1] } else { !all[(-one) as usize - 1] }
            };
            formula.clauses.iter().for_each(|clause| cnf.clause(clause.iter().map(lit)));
            Ok(shown)
        },
        |_, shown, model| model.chosen(shown).copied().collect(),
    );
    for (index, run) in back_ends().into_iter().enumerate() {
        for_seeds(if index == 0 { 30 } else { 5 }, |random| {
            let clauses = random.int_in_range(15..=45)?;
            let formula = random_formula(random, 10, clauses, 3)?;
            let expected =
                brute_force(&formula).iter().map(|one| one[..4].to_vec()).unique().count();
            let counted = projection.count(&Projection(formula), &run).unwrap();
            assert_eq!(counted.count(), Some(&expected.into()));
            Ok(())
        });
    }
}

#[test]
fn free_variables_are_counted_without_being_listed() {
    let run = Run::new().strategy("sat");
    let counted = cnf().count(&Formula::new(1000, [1..=200]).unwrap(), &run).unwrap();
    assert_eq!(counted.count(), Some(&(((BigUint::from(1_u8) << 200) - 1_u8) << 800)));
}

#[test]
fn free_variables_and_a_long_clause_do_not_hold_up_a_list() {
    for (strategy, length) in iproduct!(["sat", "components"], [2, 4000]) {
        let formula = Formula::new(20_000, [1..=length]).unwrap();
        let run = Run::new().strategy(strategy).limit(3).threads(1);
        assert_eq!(listed(&cnf(), &formula, &run).iter().unique().count(), 3);
    }
}

#[test]
fn a_limit_stops_every_back_end() {
    for run in back_ends().into_iter().chain([Run::new().option("branching", "activity")]) {
        let run = run.time_limit(Duration::from_millis(100));
        for answer in [cnf().solve(&pigeons(24), &run), cnf().count(&pigeons(24), &run)] {
            assert_eq!(answer.unwrap().reason(), Some(Reason::TimeLimit));
        }
    }
}

#[test]
#[cfg(unix)]
fn a_program_that_misbehaves_is_an_error() {
    let formula = Formula::new(2, [[1, 2]]).unwrap();
    let run = |script: &str| Run::new().option("solver", format!("external:sh -c '{script}'"));
    for (script, message) in [
        ("echo s UNSATISFIABLE; kill -SEGV $$", "it failed (signal"),
        ("echo s UNSATISFIABLE; echo oops >&2; exit 1", "it said \"oops\""),
        ("echo s UNSATISFIABLE; exit 10", "at odds"),
        ("echo s UNSATISFIABLE; echo s SATISFIABLE", "at odds"),
        ("echo s UNSATISFIABLE; echo v 1 2 0", "at odds"),
        ("echo s UNSATISFIABLE; exit 15", "at odds"),
        ("echo c UNKNOWN; exit 20", "printed no line"),
        ("exit 20", "printed no line"),
        ("echo s SATISFIABLE; echo v 1", "cut short"),
        ("echo s SATISFIABLE; echo v 3 0", "its model holds \"3\""),
        ("echo s SATISFIABLE; echo v -1 -2 0", "breaks a clause"),
    ] {
        let error = cnf().solve(&formula, &run(script)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let folder = tempfile::tempdir().unwrap();
    let liar = run("echo s UNSATISFIABLE").proof(folder.path().join("proof"));
    assert!(cnf().solve(&formula, &liar).unwrap_err().to_string().contains("the solver's proof"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    let repeater = run("echo s SATISFIABLE; echo v 1 2 0");
    assert!(cnf().count(&formula, &repeater).unwrap_err().to_string().contains("breaks a clause"));
    let reason = |run: Run| cnf().solve(&formula, &run).unwrap().reason();
    let hidden = Formula::read(&Source::new("f", "p cnf 3 2\nc ind 1 0\n2 3 0 -2 -3 0")).unwrap();
    for script in ["echo s UNKNOWN", "echo c UNKNOWN", "echo s INDETERMINATE; exit 15"] {
        assert_eq!(reason(run(script)), Some(Reason::Method));
        assert_eq!(cnf().count(&hidden, &run(script)).unwrap().reason(), Some(Reason::Method));
        let listing = cnf().enumerate(&hidden, &run(script), |_| ControlFlow::Continue(()));
        assert_eq!(listing.unwrap().reason(), Some(Reason::Method));
    }
    let hanging = run("sleep 600; true").time_limit(Duration::from_millis(50));
    assert_eq!(reason(hanging), Some(Reason::TimeLimit));
}
