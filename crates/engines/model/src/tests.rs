//! Each builtin against its definition, and each strategy against brute force.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use alcuin_core::{Objective, Problem, Run, Source};
use itertools::Itertools;

use crate::{Constraint, Domain, Model, Operation, Relation, Var, model};

const STRATEGIES: [&str; 3] = ["domains", "cover", "sat"];

fn read(text: &str) -> alcuin_core::Result<Model> {
    Model::read(&Source::new("f", text))
}

/// The values of the output `x`, unless the strategy declines.
fn solutions(problem: &Model, strategy: &str) -> Option<BTreeSet<Vec<i64>>> {
    let (mut all, run) = (BTreeSet::new(), Run::new().strategy(strategy).threads(1));
    let answer = model().enumerate(problem, &run, |solution| {
        assert!(all.insert(solution.values("x").unwrap()), "{strategy} repeats {solution:?}");
        ControlFlow::Continue(())
    });
    match answer {
        Err(error) if error.to_string().contains("declines") && strategy != "domains" => {
            return None;
        }
        answer => drop(
            answer.unwrap_or_else(|error| panic!("{strategy}: {error}\n{:?}", problem.statement)),
        ),
    }
    assert_eq!(
        model().count(problem, &run).unwrap().count(),
        Some(&all.len().into()),
        "{strategy}\n{:?}",
        problem.statement
    );
    Some(all)
}

#[test]
fn each_builtin_means_what_the_handbook_says() {
    type Definition = fn([i64; 3], [bool; 3]) -> bool;
    let builtins: &[(&str, Definition)] = &[
        ("int_eq(a, b)", |[a, b, _], _| a == b),
        ("int_ne(a, b)", |[a, b, _], _| a != b),
        ("int_le(a, b)", |[a, b, _], _| a <= b),
        ("int_lt(a, b)", |[a, b, _], _| a < b),
        ("int_eq_reif(a, b, p)", |[a, b, _], [p, ..]| p == (a == b)),
        ("int_ne_reif(a, 1, p)", |[a, ..], [p, ..]| p == (a != 1)),
        ("int_le_reif(a, b, p)", |[a, b, _], [p, ..]| p == (a <= b)),
        ("int_lt_reif(a, b, p)", |[a, b, _], [p, ..]| p == (a < b)),
        ("int_lin_eq([2, -1, 1], [a, b, c], 1)", |[a, b, c], _| 2 * a - b + c == 1),
        ("int_lin_ne([2, -1, 1], [a, b, c], 1)", |[a, b, c], _| 2 * a - b + c != 1),
        ("int_lin_le([2, -3], [a, b], -1)", |[a, b, _], _| 2 * a - 3 * b < 0),
        ("int_lin_eq_reif([2, -1, 1], [a, b, c], 1, p)", |[a, b, c], [p, ..]| {
            p == (2 * a - b + c == 1)
        }),
        ("int_lin_ne_reif([2, -1, 1], [a, b, c], 1, p)", |[a, b, c], [p, ..]| {
            p == (2 * a - b + c != 1)
        }),
        ("int_lin_le_reif([2, -1, 1], [a, b, c], 1, p)", |[a, b, c], [p, ..]| {
            p == (2 * a - b + c <= 1)
        }),
        ("int_plus(a, b, c)", |[a, b, c], _| a + b == c),
        ("int_times(a, b, c)", |[a, b, c], _| a * b == c),
        ("int_div(a, b, c)", |[a, b, c], _| b != 0 && a / b == c),
        ("int_mod(a, b, c)", |[a, b, c], _| b != 0 && a % b == c),
        ("int_pow(a, b, c)", |[a, b, c], _| {
            if b < 0 { a != 0 && 1 / a.pow(-b as u32) == c } else { a.pow(b as u32) == c }
        }),
        ("int_abs(a, b)", |[a, b, _], _| a.abs() == b),
        ("int_min(a, b, c)", |[a, b, c], _| a.min(b) == c),
        ("int_max(a, b, c)", |[a, b, c], _| a.max(b) == c),
        ("array_int_minimum(a, [b, c, 1])", |[a, b, c], _| a == b.min(c).min(1)),
        ("array_int_maximum(a, [b, c, 1])", |[a, b, c], _| a == b.max(c).max(1)),
        ("array_int_element(a, [-2, 2], b)", |[a, b, _], _| [(1, -2), (2, 2)].contains(&(a, b))),
        ("array_var_int_element(a, [b, a], c)", |[a, b, c], _| [(1, b), (2, a)].contains(&(a, c))),
        ("array_bool_element(a, [true, false], p)", |[a, ..], [p, ..]| {
            [(1, true), (2, false)].contains(&(a, p))
        }),
        ("array_var_bool_element(a, [q, r], p)", |[a, ..], [p, q, r]| {
            [(1, q), (2, r)].contains(&(a, p))
        }),
        ("set_in(a, {-2, 1})", |[a, ..], _| a == -2 || a == 1),
        ("set_in_reif(a, -1..1, p)", |[a, ..], [p, ..]| p == (a.abs() < 2)),
        ("bool2int(p, a)", |[a, ..], [p, ..]| a == i64::from(p)),
        ("bool_eq(p, q)", |_, [p, q, _]| p == q),
        ("bool_not(p, q)", |_, [p, q, _]| p != q),
        ("bool_le(p, q)", |_, [p, q, _]| !p || q),
        ("bool_lt(p, q)", |_, [p, q, _]| !p && q),
        ("bool_eq_reif(p, q, r)", |_, [p, q, r]| r == (p == q)),
        ("bool_le_reif(p, q, r)", |_, [p, q, r]| r == (!p || q)),
        ("bool_lt_reif(p, q, r)", |_, [p, q, r]| r == (!p && q)),
        ("bool_and(p, q, r)", |_, [p, q, r]| r == (p && q)),
        ("bool_or(p, q, r)", |_, [p, q, r]| r == (p || q)),
        ("bool_xor(p, q, r)", |_, [p, q, r]| r == (p != q)),
        ("bool_xor(p, q)", |_, [p, q, _]| p != q),
        ("bool_clause([p], [q, r])", |_, [p, q, r]| p || !q || !r),
        ("bool_clause_reif([p], [q], r)", |_, [p, q, r]| r == (p || !q)),
        ("array_bool_and([p, q], r)", |_, [p, q, r]| r == (p && q)),
        ("array_bool_or([p, q], r)", |_, [p, q, r]| r == (p || q)),
        ("array_bool_xor([p, q, r])", |_, [p, q, r]| p ^ q ^ r),
        ("bool_lin_eq([2, -1], [p, q], a)", |[a, ..], [p, q, _]| {
            a == 2 * i64::from(p) - i64::from(q)
        }),
        ("bool_lin_le([2, -1], [p, q], 0)", |_, [p, ..]| !p),
    ];
    for (call, definition) in builtins {
        let is_used = |name: &str| {
            call.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == name)
        };
        let ranges = ["a", "b", "c", "p", "q", "r"].map(|name| {
            (
                name,
                if !is_used(name) {
                    0..=0
                } else if name < "p" {
                    -3..=3
                } else {
                    0..=1
                },
            )
        });
        let declarations = ranges
            .iter()
            .map(|(name, range)| format!("var {}..{}: {name};", range.start(), range.end()))
            .join("");
        let text = format!(
            "{declarations} array [1..6] of var int: x :: output_array([1..6]) = [a, b, c, p, q, r]; constraint {call}; solve satisfy;"
        );
        let all = ranges.into_iter().map(|(_, range)| range).multi_cartesian_product();
        let expected: BTreeSet<_> = all
            .filter(|x| definition([x[0], x[1], x[2]], [3, 4, 5].map(|at| x[at] == 1)))
            .collect();
        for strategy in STRATEGIES {
            assert_eq!(
                solutions(&read(&text).unwrap(), strategy).as_ref(),
                Some(&expected),
                "{call} by {strategy}"
            );
        }
    }
}

/// Four integers, the last perhaps with values far apart, and two Booleans.
fn random_model(seed: u64) -> (Model, Vec<Var>) {
    let (mut problem, random) = (Model::new(), &mut fastrand::Rng::with_seed(seed));
    let mut vars =
        (0..3).map(|_| problem.variable(random.i64(-1..=1)..=random.i64(2..=3))).collect_vec();
    vars.push(
        problem.variable(
            [0, 1, 2, [3, 4, 100, 9000][seed as usize % 4]].into_iter().collect::<Domain>(),
        ),
    );
    vars.extend([(); 2].map(|()| problem.variable(0..=1)));
    let pool = [&vars[..], &[problem.constant(1)]].concat();
    for _ in 0..random.usize(1..=3) {
        let mut other = random.fork();
        let mut some =
            |length: usize| (0..length).map(|_| pool[other.usize(..pool.len())]).collect_vec();
        let (length, [a, b, c]) = (random.usize(1..=4), some(3).try_into().unwrap());
        let literals = [(); 4].map(|()| (pool[random.usize(4..7)], random.bool()));
        let literal = random.bool().then_some(literals[3]);
        problem.add(match random.u8(..20) {
            0..5 => {
                let terms =
                    some(length + 1).into_iter().map(|var| (random.i64(-2..=2), var)).collect();
                Constraint::Linear(
                    terms,
                    [Relation::Equal, Relation::Unequal, Relation::AtMost][random.usize(..3)],
                    random.i64(-1..=3),
                    literal,
                )
            }
            5 => Constraint::Clause(literals[..length].to_vec(), literal),
            6 => Constraint::Member(a, [0, 2].into_iter().collect(), literal),
            7 => Constraint::Xor(literals[..length].iter().map(|it| it.0).collect()),
            8 => Constraint::Arithmetic(
                [Operation::Times, Operation::Divide, Operation::Remainder, Operation::Power]
                    [length - 1],
                [a, b, c],
            ),
            9 => Constraint::Absolute(a, b),
            10 => [Constraint::Minimum, Constraint::Maximum][length % 2](a, some(length)),
            11 => Constraint::Element(a, some(length), b),
            12 => Constraint::AllDifferent(some(length)),
            13 => Constraint::Table(
                some(length),
                (0..20).map(|_| (0..length).map(|_| random.i64(0..3)).collect()).collect(),
            ),
            14 => Constraint::Regular(
                some(length),
                (0..2).map(|_| (0..3).map(|_| random.i64(0..3)).collect()).collect(),
                1,
                (1..=2).into(),
            ),
            15 => Constraint::Circuit(vars[4 - length..4].to_vec(), random.i64(0..=1)),
            16 => Constraint::Inverse([(some(2), 0), (some(2), 1)]),
            17 => Constraint::Lexicographic(some(length), some(2), random.bool()),
            18 => Constraint::Cardinality(some(length), vec![(1, a), (2, b)]),
            _ => Constraint::Precedence(some(length)),
        });
    }
    (problem, vars)
}

#[test]
fn every_strategy_finds_the_assignments_that_can_be_completed() {
    let mut answered = [0; 3];
    for seed in 0..900 {
        let (mut problem, vars) = random_model(seed);
        let shown = vars
            .iter()
            .copied()
            .filter(|var| seed % 3 == 0 || (seed >> var.0) & 1 == 0)
            .collect_vec();
        problem.output("x", shown.clone());
        let statement = problem.statement.clone();
        let all = statement.domains.iter().map(Domain::values).multi_cartesian_product();
        let mut all = all
            .filter(|values| statement.constraints.iter().all(|it| it.holds(values)))
            .collect_vec();
        if seed % 5 == 0 {
            let sign = if seed % 2 == 0 { 1 } else { -1 };
            problem
                .optimise(if sign == 1 { Objective::Least } else { Objective::Greatest }, vars[1]);
            all = all.into_iter().min_set_by_key(|values| sign * values[1]);
        }
        let expected: BTreeSet<_> =
            all.iter().map(|values| shown.iter().map(|var| values[var.0]).collect_vec()).collect();
        for (strategy, answered) in STRATEGIES.into_iter().zip(&mut answered) {
            if (strategy == "domains" || seed % 4 < 2 && seed < 500)
                && let Some(found) = solutions(&problem, strategy)
            {
                assert_eq!(found, expected, "{strategy}, seed {seed}\n{statement:?}");
                *answered += usize::from(!found.is_empty());
            }
        }
    }
    assert!(answered.iter().all(|&answered| answered > 50), "{answered:?}");
}

#[test]
fn clauses_over_tests_keep_their_meaning() {
    for seed in 0..60 {
        let (mut problem, random) = (Model::new(), &mut fastrand::Rng::with_seed(seed));
        let vars = (0..3).map(|_| problem.variable(1..=random.i64(2..=4))).collect_vec();
        let tests = (0..3).map(|_| problem.variable(0..=1)).collect_vec();
        for (place, &test) in tests.iter().enumerate() {
            let relation =
                [Relation::Equal, Relation::Unequal, Relation::AtMost][random.usize(..3)];
            problem.add(Constraint::Linear(
                vec![(1, vars[place]), (-1, vars[(place + 1) % 3])],
                relation,
                0,
                Some((test, random.bool())),
            ));
        }
        for _ in 0..2 {
            problem.add(Constraint::Clause(
                (0..2).map(|_| (tests[random.usize(..3)], random.bool())).collect(),
                None,
            ));
        }
        problem.output("x", vars);
        let all = problem.statement.domains.iter().map(Domain::values).multi_cartesian_product();
        let all =
            all.filter(|values| problem.statement.constraints.iter().all(|it| it.holds(values)));
        let expected: BTreeSet<_> = all.map(|values| values[..3].to_vec()).collect();
        assert!(
            STRATEGIES
                .iter()
                .all(|strategy| solutions(&problem, strategy).as_ref() == Some(&expected)),
            "seed {seed}"
        );
    }
}

#[test]
fn the_checker_completes_a_solution_or_says_why_it_cannot() {
    let problem = read("var 1..9: x :: output_var; var 2..9: y; var 2..9: z; constraint int_times(y, z, x); solve satisfy;").unwrap();
    for (solution, message) in [
        ("{\"x\": 6}", ""),
        ("{\"x\": 7}", "can be given no values"),
        ("{\"x\": 0}", "cannot be 0"),
        ("{\"y\": 2}", "is no output"),
        ("{}", "must have 1"),
    ] {
        let verdict = problem.check(&serde_json::from_str(solution).unwrap());
        assert!(
            verdict.map_or_else(
                |error| !message.is_empty() && error.to_string().contains(message),
                |()| message.is_empty()
            ),
            "{solution}"
        );
    }
}

#[test]
fn variables_that_are_bounded_only_by_constraints_are_completed() {
    let problem = read(
        "var 1..3: x :: output_var; var int: y; var int: z; constraint set_in(y, 7..9); constraint int_lt(y, z);
         constraint int_lin_le([1, -1], [z, x], 6); solve satisfy;",
    );
    let problem = problem.unwrap();
    let is_solution =
        |x: i64| problem.check(&serde_json::from_str(&format!("{{\"x\": {x}}}")).unwrap()).is_ok();
    assert_eq!([1, 2, 3].map(is_solution), [false, true, true]);
    assert_eq!(model().count(&problem, &Run::new()).unwrap().count(), Some(&2_u32.into()));
}

#[test]
fn what_cannot_be_answered_is_refused_by_name() {
    for (text, message) in [
        ("var 0.0..1.0: x;\nsolve satisfy;", "f, line 1: \"x\" is a float"),
        ("var set of 1..3: s;\nsolve satisfy;", "f, line 1: \"s\" is a set variable"),
        ("var 1..3: x;\nconstraint int_ge(x, 1);", "f, line 2: int_ge: no constraint"),
        ("var 1..3: x;\n\nconstraint int_le(x, y);", "f, line 3: int_le: \"y\" is not declared"),
        (
            "array [1..1] of int: a = [1];\narray [1..2] of int: b = [a, a];",
            "line 2: an array cannot hold",
        ),
        ("array [1..2] of var bool: a = [true, -1];", "line 1: \"a\" is Boolean, but"),
        ("var 1..3: x;\n", "no solve item"),
        ("var 1..99999999999999999999: x;", "no integer within"),
        (
            "var int: endless :: output_var;\nconstraint int_le(3, endless);\nsolve satisfy;",
            "\"endless\" is unbounded",
        ),
        (
            "var 0..99999999999: x;\nconstraint int_lin_ne([99999999999], [x], 0);\nsolve satisfy;",
            "overflow",
        ),
        (
            "var 99999999999..99999999999: x;\nvar int: square;\nconstraint int_times(x, x, square);\nsolve satisfy;",
            "\"square\" is unbounded, or its values may pass",
        ),
    ] {
        let error = read(text)
            .and_then(|problem| model().count(&problem, &Run::new()))
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{error}");
    }
}
