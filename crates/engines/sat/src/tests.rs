//! One suite for every back end, against brute force. Debian's `cadical` joins in if it is installed.

use std::ops::ControlFlow;
use std::time::Duration;

use alcuin_core::{BigUint, Claim, Describe, Evidence, Problem, Reason, Result, Run, Status};
use itertools::Itertools;

use crate::clauses::{Clauses, literal};
use crate::{Assignment, Formula, Sat, cnf, proof};

fn back_ends() -> Vec<Run> {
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
fn random_formula(seed: u64, variables: usize, clauses: usize, shortest: usize) -> Formula {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut clause = |_| {
        let length = random.usize(shortest..=3);
        (0..length).map(|_| literal(random.usize(1..=variables), random.bool())).collect_vec()
    };
    Formula::new(variables, (0..clauses).map(&mut clause)).unwrap()
}

fn pigeons(holes: usize) -> Formula {
    let sits = |pigeon: usize, hole: usize| (pigeon * holes + hole + 1) as i32;
    let mut clauses =
        (0..=holes).map(|pigeon| (0..holes).map(|hole| sits(pigeon, hole)).collect()).collect_vec();
    for (hole, (one, other)) in (0..holes).cartesian_product((0..=holes).tuple_combinations()) {
        clauses.push(vec![-sits(one, hole), -sits(other, hole)]);
    }
    Formula::new(holes * (holes + 1), clauses).unwrap()
}

fn brute_force(formula: &Formula) -> Vec<Vec<i32>> {
    let all = (0..formula.0.variables).map(|_| [false, true]).multi_cartesian_product();
    let models = all.map(Assignment::new).filter(|one| formula.check(one).is_ok());
    models.map(|one| one.literals).sorted().collect()
}

#[test]
fn counts_and_lists_are_those_of_brute_force() {
    for (index, run) in back_ends().into_iter().enumerate() {
        let mut total = 0;
        for seed in 0..if index == 0 { 300 } else { 25 } {
            let variables = 1 + seed as usize % 8;
            let formula =
                random_formula(seed, variables, seed as usize % 23, 1 + seed as usize % 3);
            let (expected, run) = (brute_force(&formula), run.clone().seed(seed % 3));
            let counted = cnf().count(&formula, &run).unwrap();
            assert_eq!(counted.count(), Some(&expected.len().into()), "{}", formula.0);
            let list = |threads| {
                let mut listed = Vec::new();
                let each = |one: &Assignment| {
                    listed.push(one.literals.clone());
                    ControlFlow::Continue(())
                };
                cnf().enumerate(&formula, &run.clone().threads(threads), each).unwrap();
                listed
            };
            let listed = list(1);
            assert_eq!(listed, list(3));
            assert_eq!(listed.into_iter().sorted().collect_vec(), expected);
            total += expected.len();
        }
        assert!(total > 100);
    }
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
            let hidden = (4..formula.0.variables).map(|_| cnf.auxiliary()).collect_vec();
            let shown = cnf.variables("x", 1..=4);
            let all = shown.all().chain(hidden).collect_vec();
            let lit = |&one: &i32| {
                if one > 0 { all[one as usize - 1] } else { !all[(-one) as usize - 1] }
            };
            formula.0.iter().for_each(|clause| cnf.clause(clause.iter().map(lit)));
            Ok(shown)
        },
        |_, shown, model| model.chosen(shown).copied().collect(),
    );
    for (run, seed) in back_ends().into_iter().cartesian_product(0..30) {
        let formula = random_formula(seed, 10, 15 + seed as usize, 3);
        let expected = brute_force(&formula).iter().map(|one| one[..4].to_vec()).unique().count();
        let counted = projection.count(&Projection(formula), &run).unwrap();
        assert_eq!(counted.count(), Some(&expected.into()));
    }
}

#[test]
fn free_variables_are_counted_without_being_listed() {
    let counted = cnf().count(&Formula::new(1000, [1..=200]).unwrap(), &Run::new()).unwrap();
    assert_eq!(counted.count(), Some(&(((BigUint::from(1_u8) << 200) - 1_u8) << 800)));
}

fn check(formula: &Formula, proof: &str) -> Result<()> {
    proof::check(&formula.0, &mut proof.as_bytes())
}

fn refutation(formula: &Formula, run: &Run) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let answer = cnf().solve(formula, &run.clone().proof(&path)).unwrap();
    let is_impossible = answer.status() == Status::Impossible;
    assert_eq!(answer.evidence(Claim::None), is_impossible.then_some(Evidence::Proof));
    assert_eq!(folder.path().read_dir().unwrap().count(), usize::from(is_impossible));
    std::fs::read_to_string(path).ok()
}

#[test]
fn every_refutation_has_a_proof() {
    for run in back_ends() {
        let small = (0..30).map(|seed| random_formula(seed, 4, 12, seed as usize % 3));
        let larger = (0..8).map(|seed| random_formula(seed, 90, 450, 3));
        let mut proofs = 0;
        for (seed, formula) in (0..).zip(small.chain(larger).chain([pigeons(6)])) {
            if let Some(proof) = refutation(&formula, &run.clone().seed(seed % 2)) {
                check(&formula, &proof).unwrap();
                proofs += 1;
            }
        }
        assert!(proofs > 20);
    }
}

#[test]
fn no_damage_makes_a_proof_refute_a_satisfiable_formula() {
    let formula = pigeons(3);
    let proof = refutation(&formula, &Run::new()).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for weakened in 0..formula.0.len() {
        // Any one clause matters, so making it a tautology leaves a model.
        let clauses = formula.0.iter().enumerate();
        let clauses =
            clauses.map(|(at, clause)| if at == weakened { vec![1, -1] } else { clause.to_vec() });
        let satisfiable = Formula::new(formula.0.variables, clauses).unwrap();
        for damage in 0..200 {
            let mut bytes = proof.clone().into_bytes();
            for _ in 0..damage % 4 {
                bytes[random.usize(..proof.len())] = *random.choice(b"0123456789- d\n").unwrap();
            }
            check(&satisfiable, str::from_utf8(&bytes).unwrap()).unwrap_err();
        }
    }
    for length in 0..proof.trim_end().len() {
        check(&formula, &proof[..length]).unwrap_err();
    }
}

#[test]
fn lemmas_that_hold_only_by_resolution_are_explained_and_checked() {
    let square = [[1, 2], [1, -2], [-1, 2], [-1, -2]];
    let formula = Formula::new(2, square).unwrap();
    let elaborated = |clauses: &Clauses, drat: &str| {
        let mut lrat = Vec::new();
        proof::elaborate(clauses, drat.as_bytes(), |one| one, &mut lrat)?;
        Ok::<_, alcuin_core::Error>(String::from_utf8(lrat).unwrap())
    };
    // Variable 3 is defined as variable 1.
    let lrat = elaborated(&formula.0, "3 -1 0\n-3 1 0\nd 7 8 0\n3 0\n0\n").unwrap();
    check(&formula, &lrat).unwrap();
    let blocked =
        Formula::new(4, [&[1, 2, 3][..], &[-1, 4], &[2, 3, 4], &[3, -4]].map(<[i32]>::to_vec));
    let blocked = blocked.unwrap();
    let ends = |proof| check(&blocked, proof).unwrap_err().to_string();
    assert!(ends("5 -3 -1 0 -1 -3 -4 0\n").contains("line 1: the hints lead to no conflict"));
    assert!(ends("5 -3 -1 -4 0 -1 0\n").contains("line 1: the hints lead to no conflict"));
    assert!(ends("5 1 4 0 -2 0\n").contains("line 1: the hints lead to no conflict"));
    assert!(ends("5 1 2 0 -2 0\n").contains("line 1: the hints lead to no conflict"));
    assert!(ends("5 1 -4 0 -2 0\n").contains("ends before the empty clause"));
    assert!(elaborated(&blocked.0, "-3 0\n0\n").is_err());
}

#[test]
fn a_limit_stops_every_back_end() {
    for run in back_ends() {
        let run = run.time_limit(Duration::from_millis(100));
        for answer in [cnf().solve(&pigeons(14), &run), cnf().count(&pigeons(14), &run)] {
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
    assert_eq!(reason(run("echo s UNKNOWN")), Some(Reason::Method));
    let hanging = run("sleep 600; true").time_limit(Duration::from_millis(50));
    assert_eq!(reason(hanging), Some(Reason::TimeLimit));
}
