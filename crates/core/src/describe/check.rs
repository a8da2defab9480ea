//! [`Question::Check`]: the user's own solutions are read, checked, and sorted into classes.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use indexmap::map::Entry;
use num_bigint::BigUint;

use super::description::{CanonicalForm, Description, Submitted};
use crate::driver::{Driver, Journal, Limits, MOST_KEPT, MOST_KEPT_BYTES};
use crate::erased::{AnyProblem, Solution};
use crate::error::{Error, Result};
use crate::fact::Fact;
use crate::fact::names::{BROKEN, CLASSES, LABELLED, PASSED};
use crate::json::Json;
use crate::record::{Answer, Bounds, Usage, Valuation};
use crate::run::Run;
use crate::settings::Options;
use crate::source::Source;
use crate::terms::{Claim, Evidence, Question, Simd, Status};

/// The name under which a record's parameters hold the file. No parameter can have it.
pub(crate) const FROM: &str = "--from";
/// The name under which they list the parameters that differ from one solution to another.
pub(crate) const MIXED: &str = "--mixed";
/// So many solutions are handed to the threads at a time.
const BATCH: usize = 1024;

/// A user's file of solutions.
pub(crate) struct Submission {
    /// Each with the line on which it starts.
    solutions: Submitted<Json>,
    /// The parameters that each solution sets for itself, since they are not given and they differ.
    pub(crate) mixed: Vec<&'static str>,
}

/// Parameters, with the values that a solution implies.
type Implied = Vec<(&'static str, usize)>;

/// An instance that some of a file's solutions are judged by.
struct Judge {
    problem: Box<dyn AnyProblem>,
    canonical: Option<Box<CanonicalForm>>,
}

/// What is known of a solution that has passed.
struct Passed {
    value: Option<i64>,
    facts: Vec<(String, Fact)>,
    form: Option<(Vec<u64>, BigUint)>,
}

impl Description {
    /// Reads a file of solutions. Each parameter that `is_free` and that solutions imply is set as the
    /// first of them does, and is returned.
    pub(crate) fn read_solutions(
        &self,
        problem: &mut dyn AnyProblem,
        source: &Source,
        is_free: &dyn Fn(&str) -> bool,
    ) -> Result<(Submission, Vec<&'static str>)> {
        let Some(read) = &self.checking.reader else {
            return Err(Error::new(format!("{} has no check", self.name)));
        };
        let solutions = read(problem, source)?;
        let (_, first) =
            solutions.first().ok_or_else(|| source.error(1, "there is no solution here"))?;
        let (mut free, mut mixed) = (Vec::new(), Vec::new());
        for (name, implied) in self.checking.inferences.iter().filter(|(name, _)| is_free(name)) {
            for (line, solution) in solutions.iter().rev() {
                let set = self.set_param(problem, name, implied(solution));
                set.map_err(|cause| source.error(*line, cause))?;
            }
            free.push(*name);
            if solutions.iter().any(|(_, other)| implied(other) != implied(first)) {
                mixed.push(*name);
            }
        }
        let solutions = solutions.into_iter().map(|(line, solution)| Ok((line, solution.json()?)));
        Ok((Submission { solutions: solutions.collect::<Result<_>>()?, mixed }, free))
    }

    fn set_param(&self, problem: &mut dyn AnyProblem, name: &str, value: usize) -> Result<()> {
        self.views.params.iter().filter(|param| param.setting.name == name).try_for_each(|param| {
            param.setting.check(&value.into())?;
            param.set(problem, &value.into())
        })
    }

    fn implied(&self, mixed: &[&str], solution: &Solution) -> Implied {
        let inferences = self.checking.inferences.iter().filter(|(name, _)| mixed.contains(name));
        inferences.map(|(name, implied)| (*name, implied(solution))).collect()
    }

    /// The instance with the `mixed` parameters set as a solution implies.
    pub(crate) fn resized(
        &self,
        problem: &dyn AnyProblem,
        mixed: &[&str],
        solution: &Solution,
    ) -> Result<Box<dyn AnyProblem>> {
        let mut problem = problem.duplicate();
        for (name, value) in self.implied(mixed, solution) {
            self.set_param(&mut *problem, name, value)?;
        }
        problem.validate().map(|()| problem)
    }

    fn judge(&self, problem: Box<dyn AnyProblem>, names: Option<&[&str]>) -> Result<Judge> {
        let canonical = names.map(|names| match &self.checking.canonical {
            Some(prepare) => prepare(&*problem, names),
            None => Err(Error::new(format!("{} cannot check up to an equivalence", self.name))),
        });
        Ok(Judge { canonical: canonical.transpose()?, problem })
    }

    pub(crate) fn check(
        &self,
        problem: &dyn AnyProblem,
        Submission { solutions: submitted, mixed }: &Submission,
        run: &Run,
    ) -> Result<Answer<Json>> {
        let limits = Limits::start(&run.controls);
        run.validate(Question::Check)?;
        let names = run.up_to.as_ref().map(|sum| self.equivalence(problem, sum)).transpose()?;
        let names = names.map(|up_to| up_to.names);
        let mut judges = IndexMap::<Implied, Judge>::new();
        for (_, json) in if mixed.is_empty() { &submitted[..1] } else { submitted } {
            let solution = problem.parse(json)?;
            if let Entry::Vacant(new) = judges.entry(self.implied(mixed, &solution)) {
                new.insert(self.judge(self.resized(problem, mixed, &solution)?, names.as_deref())?);
            }
        }
        let examine = |(_, json): &(usize, Json)| {
            let solution = problem.parse(json)?;
            let (size, _, Judge { problem, canonical }) =
                judges.get_full(&self.implied(mixed, &solution)).expect("each size has a judge");
            let problem = &**problem;
            problem.check(&solution)?;
            let (value, mut facts) =
                (problem.value(&solution), self.views.facts_of(problem, &solution));
            let remarks = self.checking.remarks.iter();
            facts.extend(remarks.map(|(name, read)| (name.to_string(), read(problem, &solution))));
            let mut form = canonical.as_ref().map(|form| form(&solution));
            // Solutions of two sizes are never of one class.
            form.iter_mut().for_each(|(form, _)| form.push(size as u64));
            Ok(Passed { value, facts, form })
        };

        let (mut driver, mut verdicts, mut reason) =
            (Driver::new(&run.controls, &limits, Journal::default()), Verdicts::default(), None);
        for batch in submitted.chunks(BATCH) {
            match driver.map(batch.iter(), examine) {
                Ok(results) => {
                    batch.iter().zip(results).for_each(|(one, how)| verdicts.enter(one, how))
                }
                Err(stopped) => {
                    reason = Some(stopped.reason().ok_or(stopped)?);
                    break;
                }
            }
            driver.add_steps(batch.len() as u64);
        }
        let claims = [(Claim::Exists, !verdicts.kept.is_empty()), (Claim::Count, reason.is_none())];
        let claims = claims.into_iter().filter(|claim| claim.1);
        Ok(Answer {
            question: Question::Check,
            up_to: names.as_ref().map(|names| names.join("+")),
            strategy: "checker".to_owned(),
            revision: 1,
            options: Options::default(),
            seed: run.controls.seed,
            shards: None,
            status: if reason.is_some() { Status::Incomplete } else { Status::Solved },
            reason,
            value: verdicts.value.map(Valuation::Number),
            bounds: Bounds::default(),
            count: Some(
                if names.is_some() { verdicts.classes.len() } else { verdicts.passed.len() }.into(),
            ),
            solutions: std::mem::take(&mut verdicts.kept),
            facts: verdicts.facts(names.is_some()),
            evidence: claims.map(|(claim, _)| (claim, Evidence::Witness)).collect(),
            pending: None,
            run: Usage::of(&limits, driver.threads(), driver.steps, Simd::Scalar),
        })
    }
}

#[derive(Default)]
struct Verdicts {
    /// The first few that passed, and of those only the first of each class.
    kept: Vec<Json>,
    kept_bytes: usize,
    value: Option<i64>,
    passed: Vec<Fact>,
    broken: Vec<String>,
    /// By form: the members in the file, and the symmetries of each.
    classes: IndexMap<Vec<u64>, (usize, BigUint)>,
}

impl Verdicts {
    fn enter(&mut self, (line, solution): &(usize, Json), result: Result<Passed>) {
        let number = self.passed.len() + self.broken.len() + 1;
        let Passed { value, facts, form } = match result {
            Ok(passed) => passed,
            Err(rule) => {
                return self.broken.push(format!("line {line}: solution {number}: {rule}"));
            }
        };
        let (mut row, mut is_new) = (vec![("line".to_owned(), Fact::from(*line))], true);
        row.extend(value.map(|value| ("value".to_owned(), value.into())));
        row.extend(facts);
        if let Some((form, automorphisms)) = form {
            let class = self.classes.entry(form);
            row.push(("class".to_owned(), (class.index() + 1).into()));
            let (members, _) = class.or_insert((0, automorphisms));
            (is_new, *members) = (*members == 0, *members + 1);
        }
        if self.passed.is_empty() {
            self.value = value;
        }
        if is_new && self.kept.len() < MOST_KEPT && self.kept_bytes < MOST_KEPT_BYTES {
            self.kept_bytes += solution.to_string().len();
            self.kept.push(solution.clone());
        }
        self.passed.push(Fact::map(row));
    }

    fn facts(self, has_classes: bool) -> BTreeMap<String, Fact> {
        let classes =
            self.classes.into_values().enumerate().map(|(index, (members, symmetries))| {
                let row = [Fact::from(index + 1), members.into(), symmetries.into()];
                Fact::map(["class", "members", "automorphisms"].into_iter().zip(row))
            });
        let facts = [
            (LABELLED, has_classes.then(|| self.passed.len().into())),
            (CLASSES, has_classes.then(|| Fact::list(classes))),
            (BROKEN, (!self.broken.is_empty()).then(|| Fact::list(self.broken))),
            (PASSED, Some(Fact::list(self.passed))),
        ];
        facts.into_iter().filter_map(|(name, fact)| Some((name.to_owned(), fact?))).collect()
    }
}
