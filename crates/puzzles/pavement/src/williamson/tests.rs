use std::ops::ControlFlow;

use alcuin_core::{Problem, Run, Status};
use itertools::{Itertools, iproduct};

use super::{Quartet, Williamson, williamson};

fn listed(length: usize, run: &Run) -> Vec<[String; 4]> {
    let mut all = Vec::new();
    let each = |quartet: &Quartet| {
        all.push(quartet.sequences.clone());
        ControlFlow::Continue(())
    };
    williamson().enumerate(&Williamson::new(length), run, each).unwrap();
    all.into_iter().sorted().collect()
}

/// Every quartet, by matching all pairs of symmetric sequences with all others.
fn by_brute_force(length: usize) -> Vec<[String; 4]> {
    let sequence = |bits: u32| {
        let sign = |at: usize| ['+', '-'][(bits >> at.min(length - at) & 1) as usize];
        (0..length).map(sign).collect::<String>()
    };
    let sequences = (0..2 << (length / 2)).map(sequence).collect_vec();
    let agreements = |signs: &str, shift| {
        signs.bytes().zip(signs.bytes().cycle().skip(shift)).filter(|(a, b)| a == b).count()
    };
    let sums = |a, b| (1..length).map(|by| agreements(a, by) + agreements(b, by)).collect_vec();
    let pairs =
        iproduct!(&sequences, &sequences).map(|(a, b)| (sums(a, b), [a, b])).into_group_map();
    let mut all = Vec::new();
    for (sums, firsts) in &pairs {
        let seconds = pairs.get(&sums.iter().map(|sum| 2 * length - sum).collect_vec());
        let fours = iproduct!(firsts, seconds.into_iter().flatten());
        all.extend(fours.map(|(&[a, b], &[c, d])| [a, b, c, d].map(String::clone)));
    }
    all.into_iter().sorted().collect()
}

#[test]
fn each_strategy_lists_what_brute_force_does() {
    for length in (1..=15).step_by(2) {
        let expected = by_brute_force(length);
        for strategy in ["match", "pairs", "sat"].into_iter().take(if length <= 7 { 3 } else { 2 })
        {
            assert_eq!(
                listed(length, &Run::new().strategy(strategy)),
                expected,
                "{length}, {strategy}"
            );
        }
        let solved =
            williamson().solve(&Williamson::new(length.min(11)), &Run::new().strategy("sat"));
        assert_eq!(solved.unwrap().status(), Status::Solved);
    }
}

#[test]
fn the_classes_are_as_many_as_published_with_or_without_compression() {
    let published = [1, 1, 1, 2, 3, 1, 4, 4, 4, 6, 7, 1, 10, 6, 1];
    for (length, classes) in (1..).step_by(2).zip(published) {
        let [compressed, plain] = ["match", "pairs"]
            .map(|strategy| listed(length, &Run::new().up_to("equivalence").strategy(strategy)));
        assert_eq!((compressed.len(), &compressed), (classes, &plain), "{length}");
    }
}

#[test]
fn the_checker_names_each_broken_rule() {
    let broken = |sequences: [&str; 4]| {
        Williamson::new(3).check(&Quartet::new(sequences)).unwrap_err().to_string()
    };
    assert!(broken(["+++", "+--", "+--", "+-"]).contains("sequence 4 is not 3 signs"));
    assert!(broken(["+++", "++-", "+--", "+--"]).contains("sequence 2 is not symmetric"));
    assert!(broken(["+++", "+++", "+--", "+--"]).contains("sum to 4"));
    assert!(williamson().solve(&Williamson::new(4), &Run::new()).is_err());
}
