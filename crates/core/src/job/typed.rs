//! What a strategy sees of its run: a typed shell round a [`RawJob`].

use std::io::{self, Read, Write};
use std::marker::PhantomData;
use std::ops::ControlFlow;

use num_bigint::BigUint;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::context::Context;
use super::raw::RawJob;
use crate::driver::{Tally, TypedTree, Walk};
use crate::erased::Solution;
use crate::error::{Error, Result};
use crate::fact::Fact;
use crate::fact::names::{LABELLED, THEOREM};
use crate::json::{Json, not_read_back};
use crate::problem::Problem;
use crate::settings::Options;
use crate::terms::{Evidence, Question, Simd};

/// One question put to a strategy: it runs the searches and collects what they establish.
///
/// Most strategies are one call of [`search`](Self::search). Others [`optimise`](Self::optimise), combine
/// [`first`](Self::first) with [`witness`](Self::witness) and [`bound`](Self::bound), or answer
/// by formula with [`count`](Self::count). The status follows from those calls. A strategy that
/// returns without settling the question is incomplete for the reason [`Method`](crate::Reason::Method).
///
/// A limit or a cancellation comes back from these methods as an error. Pass it on with `?`: the
/// answer is then incomplete, and holds all that was established before.
///
/// A strategy must make the same calls whenever it is given the same instance, options and seed.
/// That is all it takes to be resumed from a checkpoint, and to be shared among shards.
pub struct Job<'a, P: Problem> {
    pub(super) raw: Box<RawJob<'a>>,
    problem: PhantomData<&'a P>,
}

impl<'a, P: Problem> Job<'a, P> {
    /// Lends a job to a strategy of its problem.
    pub(crate) fn lend(
        raw: Box<RawJob<'a>>,
        body: impl FnOnce(&P, &mut Job<P>) -> Result<()>,
    ) -> (Box<RawJob<'a>>, Result<()>) {
        let mut job = Self { raw, problem: PhantomData };
        let ending = body(job.raw.context.problem.get(), &mut job);
        (job.raw, ending)
    }

    pub(crate) fn context(&self) -> &'a Context<'a> {
        self.raw.context
    }

    /// What is asked.
    pub fn question(&self) -> Question {
        self.raw.question
    }

    /// The only source of randomness that a strategy may use.
    pub fn seed(&self) -> u64 {
        self.raw.context.run.controls.seed
    }

    /// The value of one of the instance's parameters, other than a file. It is for a strategy that is
    /// added to another crate's problem, whose fields are private.
    pub fn param<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let value = self.raw.param(name)?;
        T::deserialize(value).map_err(|cause| Error::fault(format!("it reads {name}: {cause}")))
    }

    /// The values of the strategy's options.
    pub fn options(&self) -> &'a Options {
        self.raw.context.options
    }

    /// The equivalences whose classes are to be counted or listed, if any. [`search`](Self::search)
    /// sees to them. A strategy that counts in another way calls [`labelled`](Self::labelled) itself.
    pub fn up_to(&self) -> &'a [&'static str] {
        self.raw.up_to.map_or(&[], |up_to| &up_to.names)
    }

    /// The vector level to use on a processor that has `available`. The record names it.
    pub fn simd(&mut self, available: Simd) -> Simd {
        self.raw.simd = self.raw.simd_cap.map_or(available, |cap| cap.min(available));
        self.raw.simd
    }

    /// Says that the work to come is no tree search, so that it cannot be saved, shared or estimated.
    /// It fails if the run needs one of those. It is for work that [`Describe::work`](crate::Describe::work)
    /// cannot tell from the instance and the question. Call it first, so that the user is told at once.
    pub fn indivisible(&mut self) -> Result<()> {
        self.raw.driver.journal.is_indivisible = true;
        self.raw.context.refuse_division(&self.raw.driver.journal, false)
    }

    /// Like [`indivisible`](Self::indivisible), for work that [saves its table](Self::save_table).
    pub fn one_table(&mut self) -> Result<()> {
        self.raw.one_table()
    }

    /// Offers a checkpoint of [one table](crate::Work::Table). If one is due, `write` is called, and
    /// the record keeps the note that it returns.
    pub fn save_table<N: Serialize>(
        &mut self,
        write: &dyn Fn(&mut dyn Write) -> io::Result<N>,
    ) -> Result<()> {
        self.raw.save_table(&|file| Ok(serde_json::to_value(write(file)?)?))
    }

    /// If the run goes on from a saved table, gives `read` the table and returns its note. The hash is
    /// checked only afterwards, so `read` must not panic on any bytes.
    pub fn restore_table<N: DeserializeOwned>(
        &mut self,
        read: &mut dyn FnMut(&mut dyn Read) -> io::Result<()>,
    ) -> Result<Option<N>> {
        let note = self.raw.restore_table(read)?.map(N::deserialize).transpose();
        note.map_err(|cause| Error::new(format!("the saved table does not fit: {cause}")))
    }

    /// Whether this is a run of the [conformance test](crate::conformance()) in which an engine should
    /// test what it otherwise takes on trust. No answer may depend on it.
    pub fn is_audited(&self) -> bool {
        self.raw.context.run.controls.trial_steps.is_some()
    }

    /// Whether the run is a shard, or a merge of shards. A strategy may then search otherwise.
    pub fn is_shared(&self) -> bool {
        self.raw.driver.journal.is_shared()
    }

    /// Fails if the run must stop. Long work outside a search calls this now and then.
    pub fn go_on(&self) -> Result<()> {
        self.raw.context.limits.check()
    }

    /// [`go_on`](Self::go_on), as a function that other threads can call.
    pub fn limits(&self) -> impl Fn() -> Result<()> + Sync + use<'a, P> {
        let limits = self.raw.context.limits;
        move || limits.check()
    }

    /// Adds steps that were taken outside a search, such as a solver's conflicts, and reports
    /// progress.
    pub fn add_steps(&mut self, steps: u64) {
        self.raw.driver.add_steps(steps);
    }

    /// Fails if the memory limit leaves no room for `shared` bytes, and `per_thread` more on each
    /// thread. Call it before a large allocation.
    pub fn reserve(&self, shared: u64, per_thread: u64) -> Result<()> {
        self.raw.context.limits.weigh(
            per_thread.saturating_mul(self.raw.driver.threads() as u64).saturating_add(shared),
        );
        self.go_on()
    }

    /// The bytes by which the process may still grow. No answer may depend on it.
    pub fn spare_bytes(&self) -> u64 {
        self.raw.context.limits.spare_bytes()
    }

    /// How many threads the run has. No answer may depend on it.
    pub fn threads(&self) -> usize {
        self.raw.driver.threads()
    }

    /// Answers the question with a search that finds every solution once: the first is the
    /// solution, or all are counted, or all are listed.
    ///
    /// A count checks its first solutions, and a sample of the rest. To count or list by two searches is
    /// a fault: make each case a [child](Walk::child) of the root. With an objective, call this within
    /// [`optimise`](Self::optimise).
    pub fn search(&mut self, search: impl Fn(&mut Walk<P::Solution>) + Sync) -> Result<()> {
        self.raw.search(&TypedTree::new(&search, erase))
    }

    /// Answers [`Question::Count`] as `search` does, while the search adds to a [`Tally`].
    /// `report` then turns the tally into facts, witnesses or the count, even if the search was stopped.
    /// Nothing is sifted: [up to](Self::up_to) an equivalence, the search counts classes itself.
    pub fn tally<T: Tally>(
        &mut self,
        search: impl Fn(&mut Walk<P::Solution, T>) + Sync,
        report: impl FnOnce(T, &mut Self) -> Result<()>,
    ) -> Result<()> {
        match self.question() {
            Question::Count => self.classify(search, |tally, _, job| report(tally, job)),
            question => Err(Error::fault(format!("it answers {question} with a tally"))),
        }
    }

    /// Like [`tally`](Self::tally), for a search that [finds](Walk::found) one solution of each class, and
    /// so can list them too. `report` hears whether the whole tree was searched. If not, a list may be
    /// shorter than the tally says.
    pub fn classify<T: Tally>(
        &mut self,
        search: impl Fn(&mut Walk<P::Solution, T>) + Sync,
        report: impl FnOnce(T, bool, &mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut tree = TypedTree::new(&search, erase);
        let mut ending = self.raw.before_report(&tree)?;
        // A list that was resumed went back to its first solution not yet given, and so tallied a stretch twice.
        if ending.is_ok()
            && self.question() == Question::Enumerate
            && self.raw.context.earlier.is_some()
        {
            tree = TypedTree::new(&search, erase);
            ending = self.raw.only_tally(&tree)?;
        }
        let reported = report(tree.take_tally(), ending.is_ok(), self);
        self.raw.after_report(ending, reported)
    }

    /// Answers [`Question::Count`] with a search that [counts](Walk::count) whole subtrees at once.
    /// The count may have any size.
    pub fn total(&mut self, search: impl Fn(&mut Walk<P::Solution, BigUint>) + Sync) -> Result<()> {
        self.raw.count_once()?;
        self.tally(search, |total, job| {
            job.count(total, Evidence::Search);
            Ok(())
        })
    }

    /// Answers [`Question::Sample`] with a number of solutions, and a way to make the one of each rank
    /// below that, which is given the function of [`go_on`](Self::go_on). A strategy that only [searches](Self::search) samples too, by searching twice.
    pub fn sample(
        &mut self,
        population: &BigUint,
        mut of_rank: impl FnMut(&BigUint, &dyn Fn() -> Result<()>) -> Result<P::Solution>,
    ) -> Result<()> {
        let limits = self.raw.context.limits;
        self.raw
            .sample(population, &mut |rank| of_rank(rank, &|| limits.check()).map(Solution::new))
    }

    /// The first thing that a search finds, in its own order, whatever the number of threads.
    /// `None` means that the search ran to its end. Nothing is claimed.
    pub fn first<F>(&mut self, search: impl Fn(&mut Walk<F>) + Sync) -> Result<Option<F>>
    where
        F: Serialize + DeserializeOwned + Send,
    {
        let tree = TypedTree::new(&search, |find| Json::of(&find).map(Solution::new));
        self.raw.first(&tree, true)?.map(|find| find.parse().map_err(not_read_back)).transpose()
    }

    /// Like [`first`](Self::first), but a search that finds nothing gives its [`Tally`]. Every shard
    /// does the whole of it.
    pub fn first_or_tally<F, T: Tally>(
        &mut self,
        search: impl Fn(&mut Walk<F, T>) + Sync,
    ) -> Result<ControlFlow<F, T>>
    where
        F: Serialize + DeserializeOwned + Send,
    {
        let tree = TypedTree::new(&search, |find| Json::of(&find).map(Solution::new));
        match self.raw.first(&tree, false)? {
            Some(find) => find.parse().map(ControlFlow::Break).map_err(not_read_back),
            None => Ok(ControlFlow::Continue(tree.take_tally())),
        }
    }

    /// Works on each item on the run's threads, and returns the results in order. It is for work
    /// that is no tree search. Limits are checked before each item, so keep the items short.
    pub fn map<T: Send, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Result<Vec<R>> {
        self.raw.driver.map(items.into_iter(), work)
    }

    /// Checks a solution and keeps it. With an objective, it is kept only if it is the best so far.
    pub fn witness(&mut self, solution: P::Solution) -> Result<()> {
        self.raw.witness(Solution::new(solution))
    }

    /// Checks a solution that says more than a check can show, such as a formula for all n, and keeps
    /// it. The rest of what it says rests on `evidence`.
    pub fn generalise(&mut self, solution: P::Solution, evidence: Evidence) -> Result<()> {
        self.witness(solution).map(|()| self.raw.claims.beyond_check = Some(evidence))
    }

    /// Says that the last search may have missed solutions, so that its count is only a lower bound.
    pub fn may_have_missed(&mut self) {
        self.raw.claims.counted = None;
    }

    /// Checks a game and keeps it, as one in which both sides play their best.
    pub fn best_play(&mut self, game: P::Solution, evidence: Evidence) -> Result<()> {
        self.witness(game).map(|()| self.raw.claims.best_play = Some(evidence))
    }

    /// Tells [`Question::Explore`] how many states lie at a distance, greater than any before.
    pub fn level(&mut self, distance: i64, states: impl Into<BigUint>) {
        let states = states.into();
        self.raw.claims.count += &states;
        self.raw.claims.levels.push((distance, states));
    }

    /// Claims that there are no more [levels](Self::level).
    pub fn explored(&mut self, evidence: Evidence) {
        self.raw.claims.value = self.raw.claims.levels.last().map(|&(distance, _)| distance);
        self.raw.claims.counted = Some(evidence);
    }

    /// Claims that no solution is better than `value`. A witness that reaches it is optimal.
    pub fn bound(&mut self, value: i64, evidence: Evidence) {
        self.raw.claims.bound(value, evidence);
    }

    /// Claims that there are exactly so many solutions; [up to](Self::up_to) an equivalence, so
    /// many classes.
    pub fn count(&mut self, count: impl Into<BigUint>, evidence: Evidence) {
        (self.raw.claims.count, self.raw.claims.counted) = (count.into(), Some(evidence));
        self.raw.has_lost_count = false;
    }

    /// Claims that there is no solution.
    pub fn impossible(&mut self, evidence: Evidence) {
        self.raw.claims.none = Some(evidence);
    }

    /// States the theorem that the answer uses, and returns the evidence that cites it.
    pub fn theorem(&mut self, statement: impl Into<String>) -> Evidence {
        self.fact(THEOREM, statement.into());
        Evidence::Theorem
    }

    /// Records a by-product.
    pub fn fact(&mut self, name: &str, fact: impl Into<Fact>) {
        self.raw.claims.facts.insert(name.to_owned(), fact.into());
    }

    /// Gives the plain count beside a count of classes: the members of them all.
    pub fn labelled(&mut self, members: impl Into<BigUint>) {
        self.fact(LABELLED, members.into());
    }

    /// Whether the run asks for a proof, should there be no solution.
    pub fn wants_proof(&self) -> bool {
        self.raw.wants_proof()
    }

    /// Saves the proof that `write` gives, once the strategy's [checker](crate::Describe::proves) has
    /// accepted it, and returns the evidence that cites it. The run must want one.
    pub fn prove(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Evidence> {
        self.raw.prove(Box::new(write)).map(|()| Evidence::Proof)
    }

    /// If the run wants a proof and has an exact count, `write` gets that count and gives a certificate.
    /// Once the strategy's [checker](crate::Describe::certifies) derives the same, the count rests on it.
    pub fn certify(
        &mut self,
        write: &dyn Fn(&BigUint, &mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        self.raw.certify(write)
    }
}

fn erase<S: Serialize + Send + 'static>(solution: S) -> Result<Solution> {
    Ok(Solution::new(solution))
}
