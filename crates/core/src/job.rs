//! What a strategy sees of its run.

use num_bigint::BigUint;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::claims::Claims;
use crate::describe::{Access, Param};
use crate::driver::{Driver, Found, Hooks, Order, Search, Sharing, Standing, Tally, Task, Walk};
use crate::equivalence::{LABELLED, UpTo};
use crate::error::{Error, ErrorKind, Result};
use crate::fact::Fact;
use crate::options::Options;
use crate::problem::Problem;
use crate::proof::{ProofChecker, ProofFile};
use crate::run::Run;
use crate::sitting::{Forecast, Sitting};
use crate::terms::{Evidence, Question, Reason, Simd};
use crate::watch::Watch;

/// One question put to a strategy: it runs the searches and collects what they establish.
///
/// Most strategies are one call of [`search`](Self::search). Others combine
/// [`first`](Self::first) with [`witness`](Self::witness) and [`bound`](Self::bound), or answer
/// by formula with [`count`](Self::count). The status follows from those calls. A strategy that
/// returns without settling the question is incomplete for the reason [`Reason::Method`].
///
/// A limit or a cancellation comes back from these methods as an error. Pass it on with `?`: the
/// answer is then incomplete, and holds all that was established before.
///
/// A strategy must make the same calls whenever it is given the same instance, options and seed.
/// That is all it takes to be resumed from a checkpoint, and to be shared among shards.
pub struct Job<'a, P: Problem> {
    pub(crate) sitting: &'a Sitting<'a, P>,
    pub(crate) problem: &'a P,
    pub(crate) question: Question,
    pub(crate) run: &'a Run,
    pub(crate) watch: &'a Watch,
    pub(crate) options: &'a Options,
    pub(crate) up_to: Option<&'a UpTo<P::Solution>>,
    pub(crate) proof_checker: Option<&'a ProofChecker<P>>,
    pub(crate) proof: Option<ProofFile>,
    pub(crate) stream: Option<Stream<'a, P::Solution>>,
    pub(crate) driver: Driver<'a>,
    pub(crate) claims: Claims<P::Solution>,
    pub(crate) estimate: Option<Forecast>,
    pub(crate) simd_cap: Option<Simd>,
    pub(crate) simd: Simd,
}

/// Where an enumeration's solutions go.
pub(crate) struct Stream<'a, S> {
    /// Makes a solution's line, on the thread that found it.
    pub(crate) line: &'a (dyn Fn(&S) -> Result<String> + Sync),
    /// Takes solutions in order on the calling thread, and says whether more are wanted.
    pub(crate) sink: &'a mut dyn FnMut(&Found<S>) -> bool,
}

impl<'a, P: Problem> Job<'a, P> {
    /// What is asked.
    pub fn question(&self) -> Question {
        self.question
    }

    /// The only source of randomness that a strategy may use.
    pub fn seed(&self) -> u64 {
        self.run.seed
    }

    /// The value of one of the instance's parameters, other than a file. It is for a strategy that is
    /// added to another crate's problem, whose fields are private.
    pub fn param<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let params = &self.sitting.describe.params;
        let value = match params.iter().find(|param| param.setting.name == name) {
            Some(Param { access: Access::Value { get, .. }, .. }) => get(&mut self.problem.clone()),
            _ => {
                return Err(Error::fault(format!(
                    "it reads {name:?}, which is no plain parameter"
                )));
            }
        };
        T::deserialize(value).map_err(|cause| Error::fault(format!("it reads {name}: {cause}")))
    }

    /// The values of the strategy's options.
    pub fn options(&self) -> &'a Options {
        self.options
    }

    /// The equivalences whose classes are to be counted or listed, if any. [`search`](Self::search)
    /// sees to them. A strategy that counts in another way sets the fact `labelled` itself.
    pub fn up_to(&self) -> &'a [&'static str] {
        self.up_to.map_or(&[], |up_to| &up_to.names)
    }

    /// The vector level to use on a processor that has `available`. The record names it.
    pub fn simd(&mut self, available: Simd) -> Simd {
        self.simd = self.simd_cap.map_or(available, |cap| cap.min(available));
        self.simd
    }

    /// Says that the work to come is no tree search, so that it cannot be saved, shared or estimated.
    /// It fails if the run needs one of those. Call it first, so that the user is told at once.
    pub fn indivisible(&mut self) -> Result<()> {
        self.driver.journal.get_mut().is_indivisible = true;
        self.sitting.refuse_sharing()
    }

    /// Whether the run is a shard, or a merge of shards. A strategy may then search otherwise.
    pub fn is_shared(&self) -> bool {
        self.driver.journal.borrow().is_shared()
    }

    /// Fails if the run must stop. Long work outside a search calls this now and then.
    pub fn go_on(&self) -> Result<()> {
        self.watch.check()
    }

    /// Adds steps that were taken outside a search, such as a solver's conflicts, and reports
    /// progress.
    pub fn add_steps(&mut self, steps: u64) {
        self.driver.add_steps(steps);
    }

    /// Fails if the memory limit leaves no room for `shared` bytes, and `per_thread` more on each
    /// thread. Call it before a large allocation.
    pub fn reserve(&self, shared: u64, per_thread: u64) -> Result<()> {
        self.watch
            .weigh(per_thread.saturating_mul(self.driver.threads as u64).saturating_add(shared));
        self.go_on()
    }

    /// Answers the question with a search that finds every solution once: the first is the
    /// solution, or all are counted, or all are listed.
    ///
    /// With an objective, establish the optimum first, and search for the solutions that reach it.
    pub fn search(&mut self, search: impl Fn(&mut Walk<P::Solution>) + Sync) -> Result<()> {
        self.drive(&search, self.up_to)?.1
    }

    /// Answers [`Question::Count`] as `search` does, while the search adds to a [`Tally`].
    /// `report` then turns the tally into facts, witnesses or the count, even if the search was stopped.
    /// Nothing is sifted: [up to](Self::up_to) an equivalence, the search counts classes itself.
    pub fn tally<T: Tally>(
        &mut self,
        search: impl Fn(&mut Walk<P::Solution, T>) + Sync,
        report: impl FnOnce(T, &mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.question != Question::Count {
            return Err(Error::fault(format!("it answers {} with a tally", self.question)));
        }
        let (tally, ending) = self.drive(&search, None)?;
        if let Some(met) = self.estimate.as_ref().map(|forecast| forecast.met) {
            // Probes add up the walk's count, which says nothing if the report has another.
            self.claims.count = met.into();
            let is_same = report(tally, self).is_ok() && self.claims.count == met.into();
            self.estimate.iter_mut().for_each(|forecast| forecast.has_solutions = is_same);
            (self.claims.count, self.claims.counted) = (BigUint::ZERO, None);
            return ending;
        }
        let reported = report(tally, self).and(ending);
        self.claims.counted.take_if(|_| reported.is_err());
        reported
    }

    /// The first thing that a search finds, in its own order, whatever the number of threads.
    /// `None` means that the search ran to its end. Nothing is claimed.
    pub fn first<F>(&mut self, search: impl Fn(&mut Walk<F>) + Sync) -> Result<Option<F>>
    where
        F: Serialize + DeserializeOwned + Send,
    {
        let task = Task::unchecked(&search, 1, Order::Search);
        let (sitting, claims, simd) = (self.sitting, &self.claims, self.simd);
        let mut hooks = Hooks {
            sink: &mut |_| true,
            save: &mut |_, driver, steps| sitting.checkpoint(claims.copy()?, driver, steps, simd),
        };
        let sharing =
            if self.question == Question::Solve { Sharing::IfLong } else { Sharing::Never };
        let (mut standing, (), ending) = self.driver.drive(&task, sharing, &mut hooks)?;
        ending.map(|()| standing.solutions.pop())
    }

    /// Works on each item on the run's threads, and returns the results in order. It is for work
    /// that is no tree search. Limits are checked before each item, so keep the items short.
    pub fn map<T: Send, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Result<Vec<R>> {
        self.driver.map(items.into_iter().collect(), work)
    }

    /// Checks a solution and keeps it. With an objective, it is kept only if it is the best so far.
    pub fn witness(&mut self, solution: P::Solution) -> Result<()> {
        let value = checked(self.problem, &solution)?;
        self.claims.offer(solution, value);
        Ok(())
    }

    /// Checks a solution that says more than a check can show, such as a formula for all n, and keeps
    /// it. The rest of what it says rests on `evidence`.
    pub fn generalise(&mut self, solution: P::Solution, evidence: Evidence) -> Result<()> {
        self.witness(solution).map(|()| self.claims.beyond_check = Some(evidence))
    }

    /// Says that the last search may have missed solutions, so that its count is only a lower bound.
    pub fn may_have_missed(&mut self) {
        self.claims.counted = None;
    }

    /// Checks a game and keeps it, as one in which both sides play their best.
    pub fn best_play(&mut self, game: P::Solution, evidence: Evidence) -> Result<()> {
        self.witness(game).map(|()| self.claims.best_play = Some(evidence))
    }

    /// Tells [`Question::Explore`] how many states lie at a distance, greater than any before.
    pub fn level(&mut self, distance: i64, states: impl Into<BigUint>) {
        let states = states.into();
        self.claims.count += &states;
        self.claims.levels.push((distance, states));
    }

    /// Claims that there are no more [levels](Self::level).
    pub fn explored(&mut self, evidence: Evidence) {
        self.claims.value = self.claims.levels.last().map(|&(distance, _)| distance);
        self.claims.counted = Some(evidence);
    }

    /// Claims that no solution is better than `value`. A witness that reaches it is optimal.
    pub fn bound(&mut self, value: i64, evidence: Evidence) {
        self.claims.bound(value, evidence);
    }

    /// Claims that there are exactly so many solutions; [up to](Self::up_to) an equivalence, so
    /// many classes.
    pub fn count(&mut self, count: impl Into<BigUint>, evidence: Evidence) {
        (self.claims.count, self.claims.counted) = (count.into(), Some(evidence));
    }

    /// Claims that there is no solution.
    pub fn impossible(&mut self, evidence: Evidence) {
        self.claims.none = Some(evidence);
    }

    /// States the theorem that the answer uses, and returns the evidence that cites it.
    pub fn theorem(&mut self, statement: impl Into<String>) -> Evidence {
        self.fact("theorem", statement.into());
        Evidence::Theorem
    }

    /// Records a by-product.
    pub fn fact(&mut self, name: &str, fact: impl Into<Fact>) {
        self.claims.facts.insert(name.to_owned(), fact.into());
    }

    /// Fails if the search cannot begin. Otherwise gives its tally, and how it ended.
    fn drive<T: Tally>(
        &mut self,
        search: &Search<P::Solution, T>,
        up_to: Option<&UpTo<P::Solution>>,
    ) -> Result<(T, Result<()>)> {
        let (sitting, problem, simd) = (self.sitting, self.problem, self.simd);
        let optimum = problem.objective().and(self.claims.value);
        let line = self.stream.as_ref().map(|stream| stream.line);
        let check = &|solution: &P::Solution| {
            let value = checked(problem, solution)?;
            if optimum.is_some() && value != optimum {
                return Err(Error::fault("it lists a solution whose value is not the best"));
            }
            Ok(())
        };
        let (quota, order) = match self.question {
            Question::Solve => (1, Order::Search),
            Question::Count => (1, Order::Any),
            Question::Enumerate => (self.run.limit.unwrap_or(u64::MAX), Order::Search),
            _ => return Err(Error::fault("it explores with a search for solutions")),
        };
        let classifier = up_to.map(|up_to| &*up_to.classifier);
        let task = Task { search, check, classifier, line, quota, order };
        if sitting.asked == Question::Estimate {
            let seconds_before = self.watch.cpu_time().as_secs_f64();
            let (estimate, (met, tally)) = self.driver.estimate(&task)?;
            self.estimate = Some(Forecast { seconds_before, estimate, met, has_solutions: true });
            return Ok((tally, Err(Error::stopped(Reason::Method))));
        }

        let settle = |claims: &mut Claims<P::Solution>, standing: Standing<P::Solution>| {
            if let Some(first) = standing.solutions.first() {
                claims.value = problem.value(first);
                claims.solutions = standing.solutions;
            }
            (claims.count, claims.counted) = (standing.count.into(), None);
            claims.facts.extend(up_to.map(|_| (LABELLED.to_owned(), standing.members.into())));
        };
        let (stream, claims) = (&mut self.stream, &self.claims);
        let mut hooks = Hooks {
            sink: &mut |found| stream.as_mut().is_none_or(|stream| (stream.sink)(found)),
            save: &mut |standing, driver, steps| {
                let mut claims = claims.copy()?;
                settle(&mut claims, standing);
                sitting.checkpoint(claims, driver, steps, simd)
            },
        };
        let (standing, tally, ending) = self.driver.drive(&task, Sharing::Always, &mut hooks)?;
        settle(&mut self.claims, standing);
        self.claims.counted = ending.is_ok().then_some(Evidence::Search);
        Ok((tally, ending))
    }
}

/// The value of a strategy's solution. One that breaks a rule is the strategy's fault.
fn checked<P: Problem>(problem: &P, solution: &P::Solution) -> Result<Option<i64>> {
    match problem.check(solution) {
        Ok(()) => Ok(problem.value(solution)),
        Err(broken) => Err(broken.at("its solution is wrong").of_kind(ErrorKind::Fault)),
    }
}
