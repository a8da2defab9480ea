//! Each method's certificates derive its count, and no change to one derives another.

use alcuin_core::{BigUint, Claim, Evidence, Run};
use itertools::Itertools;

use super::matrices::{dominoes, latin_squares, random_matrix, triples, varied};
use crate::certificate::check;
use crate::{ExactCover, exact_cover};

/// The count, and its certificate, which the run has checked.
fn certified(matrix: &ExactCover, strategy: &str) -> (BigUint, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("certificate");
    let answer =
        exact_cover().count(matrix, &Run::new().strategy(strategy).threads(1).proof(&path));
    let answer = answer.unwrap_or_else(|error| panic!("{strategy}: {error}\n{matrix}"));
    assert_eq!(answer.evidence(Claim::Count), Some(Evidence::Proof));
    (answer.count().unwrap().clone(), std::fs::read_to_string(path).unwrap())
}

/// One step is changed, and the claim with it if the steps then give another count.
fn assert_sound(matrix: &ExactCover, count: &BigUint, certificate: &str, seed: u64) -> usize {
    let (lines, mut random, mut refused) =
        (certificate.lines().collect_vec(), fastrand::Rng::with_seed(seed), 0);
    for _ in 0..20 {
        let (mut spoilt, at) =
            (lines.iter().map(|line| line.to_string()).collect_vec(), random.usize(2..lines.len()));
        let mut words = lines[at].split(' ').map(str::to_owned).collect_vec();
        let [one, other] = [(); 2].map(|()| random.usize(..words.len()));
        match random.u8(..5) {
            0 => words.swap(one, other),
            1 => words[one] = random.u8(..12).to_string(),
            2 => words[0] = random.choice(["x", "i", "o", "p", "r"]).unwrap().into(),
            3 => words = vec![lines[random.usize(2..lines.len())].into()],
            _ => words = vec![".".into()],
        }
        spoilt[at] = words.join(" ");
        match check(matrix, &mut spoilt.join("\n").as_bytes()) {
            Ok(derived) => assert_eq!(derived, *count),
            Err(error) => {
                assert!(
                    !error.to_string().contains("its steps give"),
                    "{error}\n{matrix}\n{}",
                    spoilt.join("\n")
                );
                refused += 1;
            }
        }
    }
    refused
}

#[test]
fn random_files_are_certified_by_each_method() {
    let (mut refused, mut rules) = (0, String::new());
    for seed in 0..90 {
        let matrix = random_matrix(seed, 2 + seed as usize % 7, 4 + seed as usize % 17, 2);
        let matrix = if seed % 2 == 0 { varied(&matrix, seed, false) } else { matrix };
        for strategy in ["bitset", "memo", "orbits"] {
            let (count, certificate) = certified(&matrix, strategy);
            refused += assert_sound(&matrix, &count, &certificate, seed);
            rules.extend(
                certificate.lines().skip(2).filter_map(|line| line.chars().next()).unique(),
            );
        }
    }
    assert_eq!(rules.chars().sorted().dedup().collect::<String>(), ".dioprx");
    assert!(refused > 2000, "{refused}");
}

#[test]
fn remembered_subproblems_keep_a_certificate_short() {
    for (matrix, strategy, count) in [
        (dominoes(8, 8), "memo", 12_988_816_u64),
        (latin_squares(6), "orbits", 812_851_200),
        (triples(7, 2), "orbits", 120),
    ] {
        let (derived, certificate) = certified(&matrix, strategy);
        assert!(derived == count.into() && certificate.lines().count() < 100_000);
        assert!(assert_sound(&matrix, &derived, &certificate, 0) > 5);
    }
}
