//! Each gadget against a plain predicate, on every assignment of a few variables.

use alcuin_core::Options;
use itertools::Itertools;

use super::*;
use crate::clauses::literal;
use crate::clauses::variable;
use crate::propagator::Propagator;

const ENCODINGS: [Cardinality; 3] =
    [Cardinality::Totalizer, Cardinality::Sequential, Cardinality::Network];

/// Whether the variables from `next` on can be given values that break no clause.
fn extends(propagator: &mut Propagator, next: usize, last: usize) -> bool {
    let Some(open) = (next..=last).find(|&open| propagator.value(open as i32).is_none()) else {
        return true;
    };
    [false, true].into_iter().any(|value| {
        let mut below = propagator.clone();
        below.assume(literal(open, value));
        below.propagate().is_ok() && extends(&mut below, open + 1, last)
    })
}

/// The gadget's inputs are plain variables, and then seeded mixtures with negations, repeats,
/// constants, and variables that a unit clause has fixed.
fn agrees(inputs: usize, gadget: impl Fn(&mut Cnf, &[Lit]), predicate: impl Fn(&[bool]) -> bool) {
    for (cardinality, seed) in ENCODINGS.into_iter().cartesian_product(0..4) {
        let mut random = fastrand::Rng::with_seed(seed + 10 * inputs as u64);
        let mut cnf = Cnf::new(Purpose::Count, cardinality, Options::default());
        let mut literals = cnf.variables("x", 0..inputs).all().collect_vec();
        if seed > 0 {
            let fixed = cnf.auxiliary();
            cnf.clause([fixed]);
            let pool = [&literals[..], &[Lit::TRUE, fixed]].concat();
            literals.fill_with(|| pool[random.usize(..pool.len())]);
            for one in &mut literals {
                if random.bool() {
                    *one = !*one;
                }
            }
        }
        gadget(&mut cnf, &literals);
        let clauses = cnf.finish().clauses;
        for bits in 0..1_u32 << inputs {
            let value = |variable: usize| variable > inputs || bits >> (variable - 1) & 1 == 1;
            let values = literals.iter().map(|&Lit(one)| value(variable(one)) == (one > 0));
            let mut pinned = (*clauses).clone();
            (1..=inputs).for_each(|variable| pinned.push([literal(variable, value(variable))]));
            let holds = Propagator::of(&pinned)
                .is_some_and(|mut propagator| extends(&mut propagator, 1, clauses.variables));
            let values = values.collect_vec();
            assert_eq!(holds, predicate(&values), "{cardinality:?} on {literals:?} = {values:?}");
        }
    }
}

fn ones(values: &[bool]) -> usize {
    values.iter().filter(|&&value| value).count()
}

#[test]
fn cardinality_constraints_count() {
    for (inputs, k) in (0..=7).flat_map(|inputs| (0..=inputs + 1).map(move |k| (inputs, k))) {
        agrees(inputs, |cnf, x| cnf.at_most(k, x.to_vec()), |x| ones(x) <= k);
        agrees(inputs, |cnf, x| cnf.at_least(k, x.to_vec()), |x| ones(x) >= k);
        agrees(inputs, |cnf, x| cnf.exactly(k, x.to_vec()), |x| ones(x) == k);
        let other_than = |cnf: &mut Cnf, x: &[Lit]| {
            let count = cnf.count(x.to_vec());
            cnf.clause([!count.at_least(k), count.at_least(k + 1)]);
        };
        agrees(inputs, other_than, |x| ones(x) != k);
    }
}

#[test]
fn one_of_many() {
    for inputs in 0..=9 {
        agrees(inputs, |cnf, x| cnf.at_most_one(x.to_vec()), |x| ones(x) <= 1);
        agrees(inputs, |cnf, x| cnf.exactly_one(x.to_vec()), |x| ones(x) == 1);
    }
}

#[test]
fn xor_gives_parity() {
    for inputs in 0..=7 {
        let odd = |cnf: &mut Cnf, x: &[Lit]| {
            // The second sum meets the definitions of the first, with other signs.
            for start in [false, true] {
                let sum = x.iter().fold(Lit::from(start), |sum, &next| cnf.xor(next, sum));
                cnf.clause([if start { !sum } else { sum }]);
            }
        };
        agrees(inputs, odd, |x| ones(x) % 2 == 1);
    }
}

#[test]
fn lex_orders_words() {
    for half in 0..=4 {
        let ordered = |cnf: &mut Cnf, x: &[Lit]| cnf.lex(x[..half].to_vec(), x[half..].to_vec());
        agrees(2 * half, ordered, |x| x[..half] <= x[half..]);
    }
}

#[test]
fn an_export_names_its_variables_and_a_count_breaks_no_symmetry() {
    let build = |purpose| {
        let mut cnf = Cnf::new(purpose, Cardinality::Totalizer, Options::default());
        let cells = cnf.variables("cell\np", [(0, 'a'), (1, 'b'), (0, 'a')]);
        cnf.break_symmetry(|cnf| cnf.clause([cells[(1, 'b')]]));
        cnf.finish()
    };
    let export = build(Purpose::Export);
    assert!(export.comments.starts_with("c 1 cell p (0, 'a')\nc 2 cell p (1, 'b')\nc Symmetry"));
    assert!(export.comments.ends_with("c p show 1 2 0\n"));
    assert_eq!(export.clauses.to_string(), "p cnf 2 1\n2 0\n");
    assert_eq!(build(Purpose::Count).clauses.to_string(), "p cnf 2 0\n");
}
