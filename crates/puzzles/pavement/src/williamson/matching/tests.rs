use alcuin_core::{Describe, Run};
use itertools::Itertools;

use super::*;

#[test]
fn blocks_hold_each_lift_once() {
    for length in [9, 15, 19, 25] {
        let compression = Compression::by_least_prime(length);
        let halves = (0..1 << (length / 2)).map(|bits: Half| bits << 1);
        for (short, expected) in halves.into_group_map_by(|&half| compression.of(half)) {
            let lifts = Lifts::of(short, &compression);
            assert_eq!(lifts.count(), expected.len() as u64);
            let blocks = lifts.blocks(5).iter().map(Lifts::halves).collect_vec();
            assert!(blocks.iter().all(|block| block.len() <= 5));
            assert_eq!(blocks.concat().into_iter().sorted().collect_vec(), expected);
        }
    }
}

#[test]
fn the_size_of_a_block_changes_no_count() {
    let in_small_blocks =
        Describe::new("small", Williamson::new(1)).strategy("small", "", |one, job| {
            let search =
                Search { block: 7, ..Search::new(Compression::by_least_prime(one.length), job)? };
            job.search(|walk| {
                search.run(walk, &|walk, halves| walk.found(|| quartet(halves, 0, one.length)))
            })
        });
    for (length, classes) in [(19, 6_u32), (25, 10), (27, 6)] {
        let answer = in_small_blocks.count(&Williamson::new(length), &Run::new()).unwrap();
        assert_eq!(answer.count(), Some(&classes.into()));
    }
}

#[test]
fn the_spectral_test_drops_only_pairs_that_are_too_loud_and_nearly_all_of_those() {
    let mut random = fastrand::Rng::with_seed(2);
    for (length, vectors) in
        [13, 37, 63].into_iter().cartesian_product(Vectors::all().collect_vec())
    {
        let power = |half: Half, frequency: usize| {
            let signs = &quartet([half; 4], 0, length).sequences[0];
            let angle = |at| std::f64::consts::TAU * (at * frequency) as f64 / length as f64;
            let term = |(at, sign)| if sign == b'+' { angle(at).cos() } else { -angle(at).cos() };
            signs.bytes().enumerate().map(term).sum::<f64>().powi(2) / (4 * length) as f64
        };
        let halves = (0..100).map(|_| random.u32(..) >> (32 - length / 2) << 1).collect_vec();
        let powers = halves
            .iter()
            .map(|&half| (0..length).map(|at| power(half, at)).collect_vec())
            .collect_vec();
        let (kept, spectra) = Spectra::new(length).sift(halves.clone(), vectors);
        let mut places = vec![0; kept.len()];
        for (one, other) in (0..halves.len()).tuple_combinations() {
            let loudest =
                powers[one].iter().zip(&powers[other]).map(|(a, b)| a + b).fold(0.0, f64::max);
            let passes = kept.iter().position(|&half| half == halves[one]).is_some_and(|place| {
                let fitting = fitting(&spectra[place], &spectra, &mut places);
                fitting.iter().any(|&place| kept[place as usize] == halves[other])
            });
            assert!(if passes { loudest < 1.02 } else { loudest > 1.0 }, "{length}: {loudest}");
        }
    }
}
