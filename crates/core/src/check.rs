//! [`Question::Check`]: the user's own solutions are read, checked, and sorted into classes.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use num_bigint::BigUint;

use crate::answer::{Answer, Bounds, Usage, Worth};
use crate::describe::Describe;
use crate::driver::{Driver, MOST_KEPT, MOST_KEPT_BYTES};
use crate::equivalence::LABELLED;
use crate::error::{Error, Result};
use crate::fact::Fact;
use crate::options::Options;
use crate::problem::Problem;
use crate::record::Json;
use crate::run::Run;
use crate::source::Source;
use crate::terms::{Claim, Evidence, Question, Simd, Status};
use crate::watch::Watch;

/// The name under which a record's parameters hold the file. No parameter can have it.
pub(crate) const FROM: &str = "--from";
/// So many solutions are handed to the threads at a time.
const BATCH: usize = 1024;

/// Each solution of a file, with the line on which it starts.
pub(crate) type Listing<S> = Vec<(usize, S)>;
type Reader<P> = fn(&P, &Source) -> Result<Listing<<P as Problem>::Solution>>;
type Former<S> = dyn Fn(&S) -> (Vec<u64>, BigUint) + Send + Sync;
type Prepare<P> =
    dyn Fn(&P, &[&str]) -> Result<Box<Former<<P as Problem>::Solution>>> + Send + Sync;
type Inference<P> = (&'static str, fn(&<P as Problem>::Solution) -> usize);
type Remark<P> = (&'static str, fn(&P, &<P as Problem>::Solution) -> Fact);

/// What a problem needs to check files of solutions.
pub(crate) struct Checking<P: Problem> {
    pub(crate) reader: Option<Reader<P>>,
    pub(crate) inferences: Vec<Inference<P>>,
    remarks: Vec<Remark<P>>,
    pub(crate) canonical: Option<Box<Prepare<P>>>,
}

impl<P: Problem> Default for Checking<P> {
    fn default() -> Self {
        Self { reader: None, inferences: Vec::new(), remarks: Vec::new(), canonical: None }
    }
}

/// What is known of a solution that has passed.
struct Passed {
    value: Option<i64>,
    facts: Vec<(String, Fact)>,
    form: Option<(Vec<u64>, BigUint)>,
}

impl<P: Problem> Describe<P> {
    /// Adds the question `check`. `read` gives the solutions in a user's file, as a `Vec` of pairs of
    /// a line and a solution.
    /// It refuses what it cannot read, but leaves broken rules to the checker.
    pub fn reader(mut self, read: Reader<P>) -> Self {
        self.checking.reader = Some(read);
        self.question(Question::Check)
    }

    /// Lets `check` take the last parameter from the file's first solution, if it is not given.
    /// The reader must not depend on it.
    pub fn inferred(mut self, read: fn(&P::Solution) -> usize) -> Self {
        let last = self.params.last().expect("`inferred` must follow a parameter");
        self.checking.inferences.push((last.setting.name, read));
        self
    }

    /// Adds a fact that `check` gives for each solution that passes. Unlike a [fact](Self::fact),
    /// it is in no other answer, so saved records verify without it.
    pub fn remark(mut self, name: &'static str, read: fn(&P, &P::Solution) -> Fact) -> Self {
        self.checking.remarks.push((name, read));
        self
    }

    /// Lets `check` sort solutions into the classes of an [equivalence](Self::up_to).
    ///
    /// `prepare` gets an instance and the names that were asked for, and returns a function of checked
    /// solutions. That gives a form which two solutions share exactly when they are equivalent, and
    /// the number of symmetries that keep the solution.
    ///
    /// `verify` then demands that a record's solutions lie in different classes, and that one with a
    /// field `automorphisms` has that number there.
    pub fn canonical<C, N>(
        mut self,
        prepare: impl Fn(&P, &[&str]) -> Result<C> + Send + Sync + 'static,
    ) -> Self
    where
        C: Fn(&P::Solution) -> (Vec<u64>, N) + Send + Sync + 'static,
        N: Into<BigUint>,
    {
        self.checking.canonical = Some(Box::new(move |problem, names| {
            let former = prepare(problem, names)?;
            Ok(Box::new(move |solution| {
                let (form, automorphisms) = former(solution);
                (form, automorphisms.into())
            }))
        }));
        self
    }

    pub(crate) fn check(
        &self,
        problem: &P,
        listing: &Listing<Json>,
        run: &Run,
    ) -> Result<Answer<Json>> {
        let watch = Watch::start(run);
        run.validate(Question::Check)?;
        let names = run.up_to.as_ref().map(|sum| self.equivalence(problem, sum)).transpose()?;
        let names = names.map(|up_to| up_to.names);
        let former = names.as_ref().map(|names| match &self.checking.canonical {
            Some(prepare) => prepare(problem, names),
            None => Err(Error::new(format!("{} cannot check up to an equivalence", self.name))),
        });
        let former = former.transpose()?;
        let examine = |(_, json): &(usize, Json)| {
            let solution = json.parse()?;
            problem.check(&solution)?;
            let (value, mut facts) =
                (problem.value(&solution), self.facts_of(problem, Some(&solution)));
            let remarks = self.checking.remarks.iter();
            facts.extend(remarks.map(|(name, read)| (name.to_string(), read(problem, &solution))));
            Ok(Passed { value, facts, form: former.as_ref().map(|form| form(&solution)) })
        };

        let (mut driver, mut ledger, mut reason) =
            (Driver::new(run, &watch), Ledger::default(), None);
        for batch in listing.chunks(BATCH) {
            match driver.map(batch.iter().collect(), examine) {
                Ok(results) => {
                    batch.iter().zip(results).for_each(|(one, how)| ledger.enter(one, how))
                }
                Err(stopped) => {
                    reason = Some(stopped.reason().ok_or(stopped)?);
                    break;
                }
            }
            driver.add_steps(batch.len() as u64);
        }
        let claims = [(Claim::Exists, !ledger.kept.is_empty()), (Claim::Count, reason.is_none())];
        let claims = claims.into_iter().filter(|claim| claim.1);
        Ok(Answer {
            question: Question::Check,
            up_to: names.as_ref().map(|names| names.join("+")),
            strategy: "checker".to_owned(),
            revision: 1,
            options: Options::default(),
            seed: run.seed,
            shards: None,
            status: if reason.is_some() { Status::Incomplete } else { Status::Solved },
            reason,
            value: ledger.value.map(Worth::Number),
            bounds: Bounds::default(),
            count: Some(
                if names.is_some() { ledger.classes.len() } else { ledger.passed.len() }.into(),
            ),
            solutions: std::mem::take(&mut ledger.kept),
            facts: ledger.facts(names.is_some()),
            evidence: claims.map(|(claim, _)| (claim, Evidence::Witness)).collect(),
            pending: None,
            run: Usage::of(&watch, &driver, Simd::Scalar),
        })
    }
}

#[derive(Default)]
struct Ledger {
    /// The first few that passed, and of those only the first of each class.
    kept: Vec<Json>,
    kept_bytes: usize,
    value: Option<i64>,
    passed: Vec<Fact>,
    broken: Vec<String>,
    /// By form: the members in the file, and the symmetries of each.
    classes: IndexMap<Vec<u64>, (usize, BigUint)>,
}

impl Ledger {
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
            ("classes", has_classes.then(|| Fact::list(classes))),
            ("broken", (!self.broken.is_empty()).then(|| Fact::list(self.broken))),
            ("passed", Some(Fact::list(self.passed))),
        ];
        facts.into_iter().filter_map(|(name, fact)| Some((name.to_owned(), fact?))).collect()
    }
}
