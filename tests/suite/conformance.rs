//! Every problem passes the conformance test, and faulty problems do not.

use std::sync::atomic::{AtomicU32, Ordering};

use alcuin::{
    Describe, ErrorKind, Evidence, Job, Problem, Question, Result, Run, Simd, Walk, Work,
    conformance, ensure, strict_conformance,
};

#[test]
fn every_problem_conforms() {
    let catalog = alcuin::catalog().with(alcuin_tests::queens().finish());
    let faults = catalog.entries().filter_map(|entry| strict_conformance(entry).err());
    assert_eq!(Vec::from_iter(faults.map(|fault| fault.to_string())), [""; 0]);
}

/// The even digits. A lax instance accepts anything.
#[derive(Clone)]
struct Evens {
    lax: bool,
}

impl Problem for Evens {
    type Solution = u32;

    fn check(&self, digit: &u32) -> Result<()> {
        ensure!(self.lax || (*digit < 10 && digit.is_multiple_of(2)), "{digit} is no even digit");
        Ok(())
    }
}

fn list(walk: &mut Walk<u32>, digits: &[u32]) {
    digits.iter().for_each(|&digit| walk.child(|walk| walk.found(|| digit)));
}

fn listing(digits: &'static [u32]) -> impl Fn(&Evens, &mut Job<Evens>) -> Result<()> {
    move |_, job| job.search(|walk| list(walk, digits))
}

fn evens(lax: bool) -> Describe<Evens> {
    let right =
        Describe::new("evens", Evens { lax }).strategy("right", "", listing(&[0, 2, 4, 6, 8]));
    right.known("count", "count=5")
}

#[test]
fn each_kind_of_fault_is_caught() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    let other =
        |body: fn(&Evens, &mut Job<Evens>) -> Result<()>| evens(false).strategy("other", "", body);
    conformance(&evens(false).finish()).unwrap();
    for (describe, message) in [
        (evens(false).known("count", "count=6"), "count is 5, not 6"),
        (evens(true), "accepts every tampered solution"),
        (evens(false).strategy("short", "", listing(&[0, 2])), "count is 2, not 5"),
        (evens(false).strategy("odd", "", listing(&[0, 2, 4, 6, 7])), "7 is no even digit"),
        (evens(false).strategy("twice", "", listing(&[0, 2, 4, 6, 6])), "a solution twice"),
        (other(|_, _| Ok(())), "no known answer tries other"),
        (
            other(|_, job| {
                let scalar = job.simd(Simd::Avx512) == Simd::Scalar;
                job.search(|walk| {
                    list(walk, if scalar { &[2, 0, 4, 6, 8] } else { &[0, 2, 4, 6, 8] })
                })
            }),
            "different with scalar kernels",
        ),
        (
            other(|_, job| {
                job.fact("calls", CALLS.fetch_add(1, Ordering::Relaxed));
                job.search(|walk| list(walk, &[0, 2, 4, 6, 8]))
            }),
            "different on 4 threads: facts.calls is",
        ),
        (
            other(|_, job| {
                job.search(|walk| list(walk, &[0, 2]))?;
                job.search(|walk| list(walk, &[4, 6, 8]))
            }),
            "two searches",
        ),
        (
            other(|_, job| {
                job.classify(|walk| list(walk, &[0, 2]), |(), _, _| Ok(()))?;
                job.classify(|walk| list(walk, &[4, 6, 8]), |(), _, _| Ok(()))
            }),
            "two searches",
        ),
        (
            other(|_, job| job.witness(2).map(|()| job.impossible(Evidence::Search))),
            "also claims that there is none",
        ),
        (
            other(|_, job| job.witness(2).map(|()| job.count(5_u32, Evidence::Theorem))),
            "a theorem that it does not state",
        ),
    ] {
        let error = conformance(&describe.finish()).expect_err(message);
        assert!(error.kind() == ErrorKind::Fault && error.to_string().contains(message), "{error}");
    }
}

#[test]
fn only_the_strict_test_demands_that_direct_work_is_declared() {
    let direct = || {
        evens(false)
            .strategy("direct", "", |_, job| {
                job.count(5_u32, Evidence::Search);
                Ok(())
            })
            .serves("count", |_, question| question == Question::Count)
    };
    conformance(&direct().finish()).unwrap();
    let error = strict_conformance(&direct().finish()).unwrap_err();
    assert!(error.to_string().contains("does not declare"), "{error}");
    strict_conformance(&direct().work(|_, _| Work::Direct).finish()).unwrap();
}

#[test]
fn a_count_checks_its_first_solutions_and_a_deep_check_all() -> Result<()> {
    let unsound = |right: usize| {
        let describe =
            Describe::new("evens", Evens { lax: false }).strategy("own", "", move |_, job| {
                job.search(|walk| {
                    (0..right + 1).for_each(|at| walk.found(|| if at < right { 0 } else { 1 }))
                })
            });
        describe.finish().instance([""; 0])
    };
    let refusal = unsound(12)?.answer(Question::Count, &Run::new()).unwrap_err();
    assert!(refusal.kind() == ErrorKind::Fault && refusal.to_string().contains("1 is no even"));

    // Some seed's sample misses one solution in a million.
    let instance = unsound(1_000_000)?;
    let mut counts =
        (0..20).flat_map(|seed| instance.answer(Question::Count, &Run::new().seed(seed)));
    let refusal = instance.redo(&counts.next().unwrap(), &Run::new()).unwrap_err();
    assert!(refusal.to_string().contains("1 is no even"), "{refusal}");
    Ok(())
}

#[test]
fn a_count_checks_a_sample_to_its_end() {
    let late = Describe::new("evens", Evens { lax: false }).strategy("own", "", |_, job| {
        job.search(|walk| (0..50_000_000).for_each(|at| walk.found(|| u32::from(at > 1000))))
    });
    let refusal = late.count(&Evens { lax: false }, &Run::new()).unwrap_err();
    assert!(refusal.to_string().contains("1 is no even"), "{refusal}");
}

#[test]
fn a_solve_may_go_case_by_case() -> Result<()> {
    let cases = Describe::new("evens", Evens { lax: false }).strategy("own", "", |_, job| {
        [&[][..], &[4], &[]].into_iter().try_for_each(|case| job.search(|walk| list(walk, case)))
    });
    assert_eq!(cases.solve(&Evens { lax: false }, &Run::new())?.solutions(), [4]);
    Ok(())
}

#[test]
fn a_strategy_passes_on_the_errors_of_its_files() {
    let reading = Describe::new("evens", Evens { lax: false })
        .strategy("own", "", |_, job| job.witness(std::fs::read("")?.len() as u32));
    let refusal = reading.solve(&Evens { lax: false }, &Run::new()).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Input);
}

/// Its matrix has an option too many.
impl alcuin::cover::Covering for Evens {
    fn matrix(&self) -> Result<alcuin::cover::ExactCover> {
        let mut matrix = alcuin::cover::CoverBuilder::new([()], [])?;
        (0..6).try_for_each(|_| matrix.add_option([()]).map(drop))?;
        Ok(matrix.finish())
    }

    fn solution(&self, options: Vec<usize>) -> u32 {
        2 * options[0] as u32
    }
}

#[test]
fn a_count_that_trials_settle_is_checked_too() {
    use alcuin::cover::CoverStrategies;

    let covers = Describe::new("evens", Evens { lax: false }).cover_strategies();
    let refusal = covers.count(&Evens { lax: false }, &Run::new()).unwrap_err();
    assert!(refusal.to_string().contains("10 is no even"), "{refusal}");
}
