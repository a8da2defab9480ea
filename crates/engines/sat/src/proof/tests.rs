//! Proofs that we write must pass, and nothing may refute a satisfiable formula.

use alcuin_core::{Claim, Evidence, Result, Run, Status};
use itertools::Itertools;

use crate::tests::{back_ends, for_seeds, pigeons, random_formula};
use crate::{Formula, cnf};

fn check(formula: &Formula, proof: impl AsRef<[u8]>) -> Result<()> {
    super::check(&formula.clauses, &mut proof.as_ref())
}

fn elaborated(formula: &Formula, drat: &str) -> Result<String> {
    let mut lrat = Vec::new();
    super::elaborate(&formula.clauses, &mut drat.as_bytes(), &|one| one, &mut lrat)?;
    Ok(String::from_utf8(lrat).unwrap())
}

fn numbers(line: &str) -> Vec<i64> {
    line.split(' ').filter_map(|word| word.parse().ok()).collect()
}

fn in_binary(proof: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for line in proof.lines() {
        let deletes = line.contains('d');
        bytes.push(if deletes { b'd' } else { b'a' });
        for number in &numbers(line)[usize::from(deletes)..] {
            let mut code = 2 * number.unsigned_abs() + u64::from(*number < 0);
            while code > 127 {
                bytes.push(code as u8 | 128);
                code >>= 7;
            }
            bytes.push(code as u8);
        }
    }
    bytes
}

/// Other checkers reject a hint that repeats a literal, unless it is the one that conflicts.
fn assert_no_repeats(formula: &Formula, proof: &str) {
    let premises = Vec::from_iter(formula.clauses());
    for step in proof.lines().filter(|line| !line.contains('d')).map(numbers) {
        let (lemma, hints) = step[1..].split(|&number| number == 0).next_tuple().unwrap();
        assert!(lemma.iter().all_unique(), "{step:?}");
        let cited = hints.iter().filter_map(|hint| premises.get(hint.unsigned_abs() as usize - 1));
        assert!(
            hints.len() == 1 || cited.into_iter().all(|one| one.iter().all_unique()),
            "{step:?}"
        );
    }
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
        let mut proofs = 0;
        let mut proves = |formula: Formula, seed| {
            if let Some(proof) = refutation(&formula, &run.clone().seed(seed)) {
                check(&formula, &proof).unwrap();
                check(&formula, in_binary(&proof)).unwrap();
                assert_no_repeats(&formula, &proof);
                proofs += 1;
            }
        };
        proves(pigeons(6), 1);
        for_seeds(40, |random| {
            let sizes = [(4, 12, 0), (4, 12, 1), (4, 20, 2), (90, 450, 3)];
            let &(variables, clauses, shortest) = random.choose(&sizes)?;
            proves(
                random_formula(random, variables, clauses, shortest)?,
                random.int_in_range(0..=1)?,
            );
            Ok(())
        });
        assert!(proofs > 20);
    }
}

#[test]
fn no_damage_makes_a_proof_refute_a_satisfiable_formula() {
    let formula = pigeons(3);
    let text = refutation(&formula, &Run::new()).unwrap();
    let proofs = [text.trim_end().as_bytes(), &in_binary(&text)];
    for_seeds(5000, |random| {
        // Any one clause matters, so making it a tautology leaves a model.
        let mut clauses = formula.clauses().map(<[i32]>::to_vec).collect_vec();
        clauses[random.choose_index(formula.clauses.len())?] = vec![1, -1];
        let mut bytes = random.choose(&proofs)?.to_vec();
        for _ in 0..random.int_in_range(0..=3)? {
            let at = random.choose_index(bytes.len())?;
            match random.int_in_range(0..=3)? {
                0 => bytes[at] = *random.choose(b"0123456789- ad\n\0")?,
                1 => bytes[at] = random.arbitrary()?,
                2 => drop(bytes.remove(at)),
                _ => drop(bytes.splice(at..at, [*random.choose(b"9\xff")?; 10])),
            }
        }
        check(&Formula::new(formula.variables(), clauses).unwrap(), bytes).unwrap_err();
        Ok(())
    });
    for proof in proofs {
        (0..proof.len()).for_each(|length| drop(check(&formula, &proof[..length]).unwrap_err()));
    }
}

/// Steps of random numbers, each kept if the checker takes it. Many pass as RAT, and numbers of deleted
/// clauses are used again.
#[test]
fn no_steps_that_pass_refute_a_satisfiable_formula() {
    let (formula, mut passed) = (Formula::new(3, [[1, 2], [-1, 2], [-2, 3]]).unwrap(), 0);
    for_seeds(200, |random| {
        let mut proof = String::new();
        for _ in 0..100 {
            let mut list = |most, largest: i8| {
                let length = random.int_in_range(0..=most)?;
                let all = (0..length).map(|_| random.int_in_range(-largest..=largest));
                all.filter_ok(|&number| number != 0).process_results(|mut all| all.join(" "))
            };
            let (lemma, hints, id) = (list(2, 4)?, list(3, 6)?, random.int_in_range(1..=6)?);
            let step = match random.ratio(1, 10)? {
                true => format!("1 d {id} 0\n"),
                false => format!("{id} {lemma} 0 {hints} 0\n"),
            };
            if check(&formula, proof.clone() + &step)
                .unwrap_err()
                .to_string()
                .starts_with("the proof")
            {
                (proof, passed) = (proof + &step, passed + 1);
            }
        }
        Ok(())
    });
    assert!(passed > 2000, "{passed}");
}

#[test]
fn numbers_are_never_cut_to_fewer_bits() {
    let formula = Formula::new(1, [[1], [-1]]).unwrap();
    check(&formula, "3 1 0 1 0\n4 0 3 2 0\n").unwrap();
    for proof in ["3 4294967297 0 1 0\n4 0 3 2 0\n", "3 0 4294967297 2 0\n"] {
        check(&formula, proof).unwrap_err();
        check(&formula, in_binary(proof)).unwrap_err();
    }
    check(&formula, "4294967297 1 0 1 0\n4294967298 0 4294967297 2 0\n").unwrap();
    elaborated(&pigeons(2), "4294967297 0\n0\n").unwrap_err();
}

#[test]
fn lemmas_that_hold_only_by_resolution_are_explained_and_checked() {
    let square = [[1, 2], [1, -2], [-1, 2], [-1, -2]];
    let formula = Formula::new(2, square).unwrap();
    // Variable 3 is defined as variable 1.
    let lrat = elaborated(&formula, "3 -1 3 0\n-3 1 0\nd 7 8 0\n3 0\n0\n").unwrap();
    check(&formula, &lrat).unwrap();
    assert_no_repeats(&formula, &lrat);
    let blocked =
        Formula::new(4, [&[1, 2, 3][..], &[-1, 4], &[2, 3, 4], &[3, -4]].map(<[i32]>::to_vec));
    let blocked = blocked.unwrap();
    let ends = |proof| check(&blocked, proof).unwrap_err().to_string();
    assert!(ends("5 -3 -1 0 -1 -3 -4 0\n").contains("line 1: the hints lead to no conflict"));
    assert!(ends("5 -3 -1 -4 0 -1 0\n").contains("line 1: the hints lead to no conflict"));
    assert!(ends("5 1 4 0 -2 0\n").contains("line 1: the hints lead to no conflict"));
    assert!(ends("5 1 2 0 -2 0\n").contains("line 1: the hints lead to no conflict"));
    assert!(ends("5 1 -4 0 -2 0\n").contains("ends before the empty clause"));
    // A RAT step must answer for a lemma that came after the first such step.
    assert!(ends("5 5 0 0\n6 6 0 0\n7 -6 0 0\n").contains("line 3: the hints lead to no conflict"));
    assert!(ends("5 5 0 0\n5 d 5 0\n5 6 0 0\n6 -5 0 0\n").contains("ends before the empty"));
    assert!(elaborated(&blocked, "-3 0\n0\n").is_err());
}
