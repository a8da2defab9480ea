//! Each plan against brute force, on models that reach every rule and every kind of slot.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use alcuin_bits::Vectors;
use alcuin_core::{Objective, Run, Status};
use fastrand::Rng;
use itertools::Itertools;

use super::order::{Heuristic, Order};
use super::plan::Plan;
use super::program::Extra;
use super::{Branching, Compiled, Node};
use crate::model::{Phase, Selection};
use crate::{
    Constraint, Domain, DomainBranching, Model, Operation, Relation, Var, model, strategy,
};

struct Generator {
    model: Model,
    random: Rng,
    /// Those that are free, then those that are functions of earlier ones.
    integers: Vec<Var>,
    booleans: Vec<Var>,
    /// A solution, which most constraints are made to keep.
    planted: Vec<i64>,
}

impl Generator {
    fn variable(&mut self, domain: Domain, value: i64) -> Var {
        // An idle variable moves the next to another part of a word, or to another word.
        let idle = self.model.variable(0..=[0, 0, 20, 50][self.random.usize(..4)]);
        self.planted.resize(idle.0 + 1, 0);
        self.planted.push(value);
        self.model.variable(domain)
    }

    fn free(&mut self, domain: Domain) -> Var {
        let value = self.random.choice(domain.values().collect_vec()).unwrap();
        self.variable(domain, value)
    }

    fn integers(&mut self, length: usize) -> Vec<Var> {
        (0..length).map(|_| *self.random.choice(&self.integers).unwrap()).collect()
    }

    fn literal(&mut self) -> (Var, bool) {
        (*self.random.choice(&self.booleans).unwrap(), self.random.bool())
    }

    /// A variable that is a function of one or two others.
    fn define(&mut self) {
        let ([a, b], constant) = (self.integers(2).try_into().unwrap(), self.random.i64(-1..=2));
        let times = [1, 1, -1, 3][self.random.usize(..4)];
        let (value, its) = (self.planted[a.0], self.planted[b.0]);
        let (any, new) = (Domain::from(-30_000..=30_000), Var(self.planted.len() + 1));
        let equation = |terms: &[_]| {
            Constraint::Linear([terms, &[(-1, new)]].concat(), Relation::Equal, constant, None)
        };
        let (domain, value, constraint) = match self.random.u8(..6) {
            0 => (any, times * value - constant, equation(&[(times, a)])),
            1 | 2 => (any, times * value + its - constant, equation(&[(times, a), (1, b)])),
            3 => (any, value.abs(), Constraint::Absolute(a, new)),
            kind => {
                let (terms, sum) = if kind == 4 {
                    (vec![(1, a)], value)
                } else {
                    (vec![(1, a), (-1, b)], value - its)
                };
                self.booleans.push(new);
                let test = Constraint::Linear(terms, Relation::Equal, constant, Some((new, true)));
                ((0..=1).into(), (sum == constant).into(), test)
            }
        };
        let var = self.variable(domain, value);
        self.integers.push(var);
        self.model.add(constraint);
    }

    fn constraint(&mut self) -> Constraint {
        let (length, [a, b, c]) = (self.random.usize(2..=5), self.integers(3).try_into().unwrap());
        let (vars, literal) = (self.integers(length), self.random.bool().then(|| self.literal()));
        let random = &mut self.random.fork();
        match random.u8(..20) {
            0..4 => {
                let terms = vars
                    .iter()
                    .map(|&var| ([1, 1, -1, -1, 2, -3][random.usize(..6)], var))
                    .collect_vec();
                let sum: i64 = terms.iter().map(|(times, var)| times * self.planted[var.0]).sum();
                let relation =
                    [Relation::Equal, Relation::Equal, Relation::Unequal, Relation::AtMost]
                        [random.usize(..4)];
                Constraint::Linear(terms, relation, sum + random.i64(0..=1), literal)
            }
            4 | 5 => Constraint::Clause((0..length).map(|_| self.literal()).collect(), literal),
            6 => Constraint::Member(a, [-1, 0, 2, 90].into_iter().collect(), literal),
            7 | 8 => {
                let operations =
                    [Operation::Times, Operation::Divide, Operation::Remainder, Operation::Power];
                Constraint::Arithmetic(operations[random.usize(..4)], [a, b, c])
            }
            9 => [Constraint::Minimum, Constraint::Maximum][length % 2](a, vars),
            10 => Constraint::Element(a, vars, b),
            11 => Constraint::AllDifferent(vars),
            12 => {
                let near = |var: &Var| self.planted[var.0] + random.i64(-2..=1).max(-1);
                let values = vars.iter().cycle().take(200 * length).map(near).collect_vec();
                Constraint::Table(vars, values.chunks(length).map(<[i64]>::to_vec).collect())
            }
            13 => {
                let moves = (0..3).map(|_| (0..4).map(|_| random.i64(0..4)).collect()).collect();
                Constraint::Regular(vars, moves, 1, (1..=2).into())
            }
            14 => Constraint::Circuit(vars, random.i64(0..=1)),
            15 => Constraint::Lexicographic(vars, self.integers(3), random.bool()),
            17 | 18 => Constraint::Inverse([
                (vars[..2].to_vec(), random.i64(0..=1)),
                (vec![a, b], random.i64(0..=1)),
            ]),
            16 => Constraint::Cardinality(vars, vec![(1, a), (2, b)]),
            _ => Constraint::Precedence(vars),
        }
    }
}

/// A model with a solution at least, and all its solutions.
fn random_model(seed: u64) -> (Model, BTreeSet<Vec<i64>>) {
    let mut it = Generator {
        model: Model::new(),
        random: Rng::with_seed(seed),
        integers: Vec::new(),
        booleans: Vec::new(),
        planted: Vec::new(),
    };
    for place in 0..4 {
        let (first, far) =
            (it.random.i64(-1..=1), [4, 4, 4, 40, 90, 200, 9000][it.random.usize(..7)]);
        let values = (first..first + 3)
            .chain((place < 2).then_some(far))
            .chain((seed.is_multiple_of(9)).then_some(-far));
        let var = it.free(values.collect());
        it.integers.push(var);
    }
    it.booleans = (0..3).map(|_| it.free((0..=1).into())).collect();
    let free = [&it.integers[..], &it.booleans].concat();
    let constant = it.free((1..=1).into());
    it.integers.extend([it.booleans[0], constant]);
    (0..seed % 5).for_each(|_| it.define());
    let definitions = it.model.statement.constraints.clone();
    for _ in 0..=seed % 4 {
        // Some kinds seldom hold, so each is drawn again and again.
        let kind = std::mem::discriminant(&it.constraint());
        for _ in 0..500 {
            let constraint = it.constraint();
            if std::mem::discriminant(&constraint) == kind && constraint.holds(&it.planted) {
                it.model.add(constraint);
                break;
            }
        }
    }
    let shown =
        free.iter().copied().filter(|_| seed.is_multiple_of(2) || it.random.bool()).collect_vec();
    it.model.output("x", shown.clone());
    let selection = [Selection::First, Selection::Smallest, Selection::Largest][seed as usize % 3];
    let phase = Phase { vars: it.integers(3), selection, is_descending: it.random.bool() };
    it.model.change().search.push(phase);

    let (statement, mut values, mut all) = (&it.model.statement, it.planted, BTreeSet::new());
    for row in free.iter().map(|var| statement.domains[var.0].values()).multi_cartesian_product() {
        free.iter().zip(row).for_each(|(var, value)| values[var.0] = value);
        for definition in &definitions {
            let var = definition.variables().into_iter().max().unwrap();
            let only = definition.only_value(var, &values);
            values[var.0] = 1;
            values[var.0] = only.unwrap_or(definition.holds(&values).into());
        }
        if statement.domains.iter().zip(&values).all(|(domain, &value)| domain.contains(value))
            && statement.constraints.iter().all(|constraint| constraint.holds(&values))
        {
            all.insert(shown.iter().map(|var| values[var.0]).collect_vec());
        }
    }
    (it.model, all)
}

fn listed(
    describe: &alcuin_core::Describe<Model>,
    problem: &Model,
    strategy: &str,
) -> Vec<Vec<i64>> {
    let mut all = Vec::new();
    let answer =
        describe.enumerate(problem, &Run::new().strategy(strategy).threads(1), |solution| {
            all.push(solution.values("x").unwrap());
            ControlFlow::Continue(())
        });
    answer.unwrap_or_else(|error| panic!("{error}\n{:?}", problem.statement));
    all.into_iter().sorted().collect()
}

fn assert_plans_agree(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let (problem, expected) = random_model(seed);
        let planned = model().strategy("planned", "", move |problem, job| {
            let (annotation, mut random) = (&problem.statement.search, Rng::with_seed(seed));
            let Compiled { program, .. } = Compiled::annotated(problem, &job.limits())?;
            let omitted = Extra::ALL.into_iter().filter(|_| random.bool()).collect_vec();
            let order = Order::new(&program, annotation, random.choice(Heuristic::ALL).unwrap());
            let compiled = Compiled { plan: Plan::new(&program, order, &omitted), program };
            let vectors = random.choice(Vectors::all().collect_vec()).unwrap();
            strategy::search(problem, job, &compiled, (vectors, None))
        });
        let found = listed(&planned, &problem, "planned");
        assert!(
            found.iter().eq(&expected),
            "seed {seed}: {} for {}\n{:?}",
            found.len(),
            expected.len(),
            problem.statement
        );
    }
}

#[test]
fn every_plan_finds_each_solution_once() {
    assert_plans_agree(0..300);
    // Its hidden variables fail only deep in a search, below many idle ones.
    assert_plans_agree(1523..1524);
}

#[test]
#[ignore = "slow"]
fn every_plan_finds_each_solution_once_in_many_more_models() {
    assert_plans_agree(300..6000);
}

#[test]
fn branch_and_bound_finds_the_optimum() {
    for seed in (0..300).step_by(2) {
        let (mut problem, all) = random_model(seed);
        let (shown, random) = (problem.shown_variables().collect_vec(), &mut Rng::with_seed(seed));
        let (weights, total) = (
            shown.iter().map(|_| random.i64(-9..=9)).collect_vec(),
            problem.variable(-999_999..=999_999),
        );
        let terms = weights.iter().copied().zip(shown).chain([(-1, total)]).collect();
        problem.add(Constraint::Linear(terms, Relation::Equal, 0, None));
        let totals = all
            .iter()
            .map(|row| row.iter().zip(&weights).map(|(value, weight)| value * weight).sum::<i64>());
        let (sense, best) = if random.bool() {
            (Objective::Least, totals.min())
        } else {
            (Objective::Greatest, totals.max())
        };
        problem.optimise(sense, total);
        assert_eq!(
            model().solve(&problem, &Run::new().threads(1)).unwrap().value(),
            best,
            "seed {seed}"
        );
    }
}

#[test]
fn an_optimum_is_reached_across_a_wide_range() {
    let mut problem = Model::new();
    let [one, other] = [(); 2].map(|()| problem.variable(0..=1_000_000_000_000));
    problem.add(Constraint::Linear(
        vec![(3, one), (1, other)],
        Relation::AtMost,
        1_000_000_000_000,
        None,
    ));
    problem.optimise(Objective::Greatest, one);
    assert_eq!(model().solve(&problem, &Run::new()).unwrap().value(), Some(333_333_333_333));
}

#[test]
fn bounds_that_creep_keep_to_the_time_limit() {
    let mut problem = Model::new();
    let [one, other] = [(); 2].map(|()| problem.variable(0..=1_000_000_000_000_000));
    for sign in [2, -2] {
        problem.add(Constraint::Linear(
            vec![(sign, one), (-sign, other)],
            Relation::AtMost,
            -1,
            None,
        ));
    }
    problem.output("x", [one, other]);
    let answer = model().solve(&problem, &Run::new().time_limit(Duration::from_millis(50)));
    assert_eq!(answer.unwrap().status(), Status::Incomplete);
}

/// It picks the last open variable, or so many after that.
struct Last(usize);

impl Branching for Last {
    fn choose(&self, node: &Node<'_>) -> usize {
        for variable in (0..node.variables()).filter(|&variable| node.size(variable) < 100) {
            let values = node.values(variable).collect_vec();
            assert_eq!(values.len() as u64, node.size(variable));
            assert_eq!([values[0], values[values.len() - 1]], node.bounds(variable));
        }
        node.open().last().unwrap() + self.0
    }
}

#[test]
fn a_rule_of_ones_own_changes_no_answer_and_must_pick_an_open_variable() {
    let describe = model().branching("last", "", Last(0)).branching("beyond", "", Last(1));
    for (problem, expected) in (0..30).map(random_model) {
        assert!(listed(&describe, &problem, "last").iter().eq(&expected));
    }
    let mut problem = Model::new();
    let var = problem.variable(0..=1);
    problem.output("x", [var]);
    let error = describe.count(&problem, &Run::new().strategy("beyond")).unwrap_err();
    assert!(error.to_string().contains("variable 1, which is not open"), "{error}");
}
