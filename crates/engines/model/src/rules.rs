//! What makes a solution: its values can be completed so that every constraint holds as it was given.

use alcuin_core::{Error, Objective, Problem, Result, ensure, quote};
use itertools::Itertools;

use crate::assignment::Assignment;
use crate::constraint::{Constraint, Var};
use crate::domain::{Domain, UNBOUNDED};
use crate::model::{Kept, Model, Statement};

/// A completion may try so many values.
const MOST_TRIES: u64 = 200_000_000;
/// A constraint's last variable has its values sifted at once if it has no more than these.
const MOST_SIFTED: u64 = 4096;

impl Model {
    pub(crate) fn name_of(&self, var: Var) -> String {
        self.statement
            .names
            .get(&var)
            .map_or_else(|| format!("number {}", var.0), |name| quote(name))
    }

    fn check_values(&self, given: &[(Var, i64)], completion: &[i64]) -> Result<()> {
        let (domains, constraints) = (&self.statement.domains, &self.statement.constraints);
        if completion.len() == domains.len() {
            ensure!(
                given.iter().all(|&(var, value)| completion[var.0] == value),
                "its completion has other outputs"
            );
            ensure!(
                domains.iter().zip(completion).all(|(domain, &value)| domain.contains(value)),
                "a value is outside its domain"
            );
            let broken = constraints.iter().position(|constraint| !constraint.holds(completion));
            return broken.map_or(Ok(()), |number| {
                Err(Error::new(format!("constraint {} does not hold", number + 1)))
            });
        }
        let mut search = Completion::new(self);
        for &(var, value) in given {
            ensure!(
                domains[var.0].contains(value),
                "the variable {} cannot be {value}",
                self.name_of(var)
            );
            ensure!(
                !search.is_set[var.0] || search.values[var.0] == value,
                "the variable {} has two values",
                self.name_of(var)
            );
            (search.is_set[var.0], search.values[var.0]) = (true, value);
        }
        search.run()
    }
}

impl Problem for Model {
    type Solution = Assignment;

    fn validate(&self) -> Result<()> {
        let statement = &self.statement;
        let objective = statement.objective.map(|(_, var)| var);
        let mut all = statement
            .constraints
            .iter()
            .flat_map(Constraint::variables)
            .chain(statement.outputs.iter().flat_map(|it| it.vars.clone()))
            .chain(objective);
        ensure!(all.all(|var| var.0 < statement.domains.len()), "a variable is of another model");
        ensure!(
            self.shown().iter().map(|output| &output.name).all_unique(),
            "two outputs have one name"
        );
        ensure!(
            statement
                .domains
                .iter()
                .flat_map(|it| it.bounds())
                .all(|bound| bound.unsigned_abs() <= UNBOUNDED as u64),
            "values must be within 2^60 of 0"
        );
        for constraint in &statement.constraints {
            let booleans = match constraint {
                Constraint::Clause(..) | Constraint::Xor(_) => constraint.variables(),
                Constraint::Linear(.., Some((var, _))) | Constraint::Member(.., Some((var, _))) => {
                    vec![*var]
                }
                Constraint::Table(vars, rows) if rows.iter().any(|row| row.len() != vars.len()) => {
                    return Err(Error::new("a table's rows must be as long as its variables"));
                }
                _ => continue,
            };
            for var in booleans {
                let [low, high] = statement.domains[var.0].bounds();
                ensure!(
                    low >= 0 && high <= 1,
                    "the variable {} is used as a Boolean, but is none",
                    self.name_of(var)
                );
            }
        }
        self.permutations().map(drop)
    }

    fn objective(&self) -> Option<Objective> {
        self.statement.objective.map(|(objective, _)| objective)
    }

    fn value(&self, solution: &Assignment) -> Option<i64> {
        let (_, objective) = self.statement.objective?;
        solution
            .pairs(self)
            .ok()?
            .into_iter()
            .find(|&(var, _)| var == objective)
            .map(|(_, value)| value)
    }

    fn check(&self, solution: &Assignment) -> Result<()> {
        let given = solution.pairs(self)?;
        self.check_values(&given, &solution.completion)?;
        let objective = |pairs: &[(Var, i64)]| {
            pairs
                .iter()
                .find(|pair| self.statement.objective.is_some_and(|it| it.1 == pair.0))
                .copied()
        };
        for permutation in self.permutations()? {
            let image = given.iter().map(|&pair| permutation.image(pair)).collect_vec();
            let is_whole = image.iter().map(|pair| pair.0).sorted().dedup().eq(given
                .iter()
                .map(|pair| pair.0)
                .sorted()
                .dedup());
            let is_kept = is_whole
                && objective(&image) == objective(&given)
                && self.check_values(&image, &[]).is_ok();
            ensure!(
                is_kept,
                "{} is no symmetry: it takes a solution to something that is none",
                permutation.place
            );
        }
        Ok(())
    }
}

/// Plain backtracking over the variables that a solution does not show.
struct Completion<'a> {
    model: &'a Model,
    /// By constraint: its variables. By variable: its constraints.
    mentions: &'a [Vec<Vec<usize>>; 2],
    values: Vec<i64>,
    is_set: Vec<bool>,
    trail: Vec<usize>,
    tries: u64,
}

impl<'a> Completion<'a> {
    fn new(model: &'a Model) -> Self {
        let variables = model.statement.domains.len();
        let mentions = model.kept(Kept::Mentions, || {
            let of = |constraint: &Constraint| {
                constraint
                    .variables()
                    .into_iter()
                    .map(|var| var.0)
                    .sorted_unstable()
                    .dedup()
                    .collect_vec()
            };
            let (scopes, mut users) = (
                model.statement.constraints.iter().map(of).collect_vec(),
                vec![Vec::new(); variables],
            );
            scopes
                .iter()
                .enumerate()
                .for_each(|(number, scope)| scope.iter().for_each(|&var| users[var].push(number)));
            [scopes, users]
        });
        let domains = model.statement.domains.iter();
        let (values, is_set) =
            domains.map(|domain| (domain.bounds()[0], domain.size() == 1)).unzip();
        Self { model, mentions, values, is_set, trail: Vec::new(), tries: 0 }
    }

    fn run(&mut self) -> Result<()> {
        if let Err(number) = self.settle((0..self.mentions[0].len()).rev().collect()) {
            return Err(Error::new(format!("constraint {} does not hold", number + 1)));
        }
        let mut choices = Vec::new();
        while let Some((var, domain)) = self.narrowest() {
            choices.push((var, domain.into_values(), self.trail.len()));
            loop {
                ensure!(
                    self.tries < MOST_TRIES,
                    "the checker cannot tell whether the other variables can be given values"
                );
                let (var, values, length) = choices
                    .last_mut()
                    .ok_or_else(|| Error::new("the other variables can be given no values"))?;
                self.trail.drain(*length..).for_each(|var| self.is_set[var] = false);
                let Some(value) = values.next() else {
                    choices.pop();
                    continue;
                };
                self.set(*var, value);
                if self.settle(self.mentions[1][*var].clone()).is_ok() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The open variable that has the fewest values to try, and those.
    fn narrowest(&self) -> Option<(usize, Domain)> {
        let Statement { domains, constraints, .. } = &*self.model.statement;
        let open = (0..domains.len()).filter(|&var| !self.is_set[var]);
        let smallest = open.clone().min_by_key(|&var| domains[var].size())?;
        if domains[smallest].size() <= MOST_SIFTED {
            return Some((smallest, domains[smallest].clone()));
        }
        let narrowed = |var: usize| {
            let mut domain = domains[var].clone();
            for &number in &self.mentions[1][var] {
                if self.mentions[0][number].iter().all(|&other| other == var || self.is_set[other])
                    && let Some(bounds) = constraints[number].bounds_of(Var(var), &self.values)
                {
                    domain.clamp(bounds);
                }
            }
            (var, domain)
        };
        open.map(narrowed).min_by_key(|(_, domain)| domain.size())
    }

    fn set(&mut self, var: usize, value: i64) {
        (self.values[var], self.is_set[var], self.tries) = (value, true, self.tries + 1);
        self.trail.push(var);
    }

    /// Gives a value to each variable that is the last of a constraint and has no choice. Fails with a broken constraint.
    fn settle(&mut self, mut due: Vec<usize>) -> Result<(), usize> {
        while let Some(number) = due.pop() {
            let constraint = &self.model.statement.constraints[number];
            let var = match self.mentions[0][number]
                .iter()
                .filter(|&&var| !self.is_set[var])
                .at_most_one()
            {
                Ok(Some(&var)) => var,
                Ok(None) if !constraint.holds(&self.values) => return Err(number),
                _ => continue,
            };
            let (domain, only) =
                (&self.model.statement.domains[var], constraint.only_value(Var(var), &self.values));
            if only.is_none() && domain.size() > MOST_SIFTED {
                continue;
            }
            let candidates = only
                .into_iter()
                .filter(|&value| domain.contains(value))
                .chain(domain.values().take_while(|_| only.is_none()));
            let mut fitting = candidates.filter(|&value| {
                (self.values[var], self.tries) = (value, self.tries + 1);
                constraint.holds(&self.values)
            });
            if let (value, None) = (fitting.next().ok_or(number)?, fitting.next()) {
                drop(fitting);
                self.set(var, value);
                due.extend(&self.mentions[1][var]);
            }
        }
        Ok(())
    }
}
