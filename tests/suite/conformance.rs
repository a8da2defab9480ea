//! Every problem passes the conformance test, and faulty problems do not.

use std::sync::atomic::{AtomicU32, Ordering};

use alcuin::{
    Describe, ErrorKind, Evidence, Job, Problem, Question, Result, Simd, Walk, Work, conformance,
    ensure, strict_conformance,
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
            "different on 4 threads",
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
