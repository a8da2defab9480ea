//! A [`Job`] and a [`Walk`] without their problem's type, so that the strategy is compiled once for all
//! encodings. Beside a call of a solver, the indirection costs nothing.

use std::any::Any;
use std::io::Write;

use alcuin_core::{BigUint, Branch, Evidence, Job, Problem, Question, Result, Tally, Walk};

/// A solution of the job's problem.
pub(crate) type Solution = Box<dyn Any>;
/// Fails if the run must stop.
pub(crate) type GoOn<'a> = &'a dyn Fn() -> Result<()>;
pub(crate) type Search<'a> = &'a (dyn Fn(&mut dyn AnyWalk) + Sync);
pub(crate) type Work<'a> = &'a (dyn Fn(GoOn) -> Result<Option<String>> + Sync);
pub(crate) type OfRank<'a> = &'a mut dyn FnMut(&BigUint, GoOn) -> Result<Solution>;

/// What a job asks.
#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub(crate) question: Question,
    pub(crate) seed: u64,
    pub(crate) is_shared: bool,
    pub(crate) counts_classes: bool,
    pub(crate) wants_proof: bool,
    pub(crate) is_deciding: bool,
}

/// Each method that has no comment is that of `Job`.
pub(crate) trait AnyJob {
    fn request(&self) -> Request;
    fn indivisible(&mut self) -> Result<()>;
    fn go_on(&self) -> Result<()>;
    fn add_steps(&mut self, steps: u64);
    fn reserve(&self, shared: u64, per_thread: u64) -> Result<()>;
    fn witness(&mut self, solution: Solution) -> Result<()>;
    fn impossible(&mut self, evidence: Evidence);
    fn prove(&mut self, write: &dyn Fn(&mut dyn Write) -> Result<()>) -> Result<Evidence>;
    /// Saves a word with the run, as the result of a search. Returns the one that was saved first.
    fn remember(&mut self, word: &str) -> Result<Option<String>>;
    /// Likewise for the result of long work, which a resumed run does not do again.
    fn remember_work(&mut self, work: Work) -> Result<Option<String>>;
    fn search(&mut self, search: Search) -> Result<()>;
    /// Counts by [`AnyWalk::add`], and returns the total.
    fn tally(&mut self, search: Search) -> Result<BigUint>;
    fn sample(&mut self, population: &BigUint, of_rank: OfRank) -> Result<()>;
    fn spare_bytes(&self) -> u64;
}

impl<P: Problem> AnyJob for Job<'_, P> {
    fn request(&self) -> Request {
        Request {
            question: self.question(),
            seed: self.seed(),
            is_shared: self.is_shared(),
            counts_classes: !self.up_to().is_empty(),
            wants_proof: self.wants_proof(),
            is_deciding: self.is_deciding(),
        }
    }

    fn indivisible(&mut self) -> Result<()> {
        Job::indivisible(self)
    }

    fn go_on(&self) -> Result<()> {
        Job::go_on(self)
    }

    fn add_steps(&mut self, steps: u64) {
        Job::add_steps(self, steps);
    }

    fn reserve(&self, shared: u64, per_thread: u64) -> Result<()> {
        Job::reserve(self, shared, per_thread)
    }

    fn witness(&mut self, solution: Solution) -> Result<()> {
        Job::witness(self, typed(solution))
    }

    fn impossible(&mut self, evidence: Evidence) {
        Job::impossible(self, evidence);
    }

    fn prove(&mut self, write: &dyn Fn(&mut dyn Write) -> Result<()>) -> Result<Evidence> {
        Job::prove(self, write)
    }

    fn remember(&mut self, word: &str) -> Result<Option<String>> {
        self.first(|walk| walk.found(|| word.to_owned()))
    }

    fn remember_work(&mut self, work: Work) -> Result<Option<String>> {
        let ending = self.first_or_tally(|walk: &mut Walk<String>| {
            if let Some(word) = walk.work(work).flatten() {
                walk.found(|| word);
            }
        });
        ending.map(|ending| ending.break_value())
    }

    fn search(&mut self, search: Search) -> Result<()> {
        Job::search(self, |walk| search(walk))
    }

    fn tally(&mut self, search: Search) -> Result<BigUint> {
        let mut counted = BigUint::ZERO;
        let report = |total: BigUint, job: &mut Self| {
            job.count(total.clone(), Evidence::Search);
            counted = total;
            Ok(())
        };
        Job::tally(self, |walk| search(walk), report).map(|()| counted)
    }

    fn sample(&mut self, population: &BigUint, of_rank: OfRank) -> Result<()> {
        Job::sample(self, population, |rank, go_on| of_rank(rank, go_on).map(typed))
    }

    fn spare_bytes(&self) -> u64 {
        Job::spare_bytes(self)
    }
}

/// Each method that has no comment is that of `Walk`.
pub(crate) trait AnyWalk {
    fn enter(&mut self) -> Option<Branch>;
    fn leave(&mut self, branch: Branch);
    fn must_split(&mut self) -> bool;
    fn work(&mut self, work: &mut dyn FnMut(GoOn) -> Result<()>);
    fn found(&mut self, solution: Solution);
    /// Adds some models to the tally, and to the walk's own count those that `found` will not hear of.
    fn add(&mut self, models: BigUint, unlisted: u128);
}

impl<S: 'static, T: Tally + 'static> AnyWalk for Walk<'_, S, T> {
    fn enter(&mut self) -> Option<Branch> {
        Walk::enter(self)
    }

    fn leave(&mut self, branch: Branch) {
        Walk::leave(self, branch);
    }

    fn must_split(&mut self) -> bool {
        Walk::must_split(self)
    }

    fn work(&mut self, work: &mut dyn FnMut(GoOn) -> Result<()>) {
        Walk::work(self, work);
    }

    fn found(&mut self, solution: Solution) {
        Walk::found(self, || typed(solution));
    }

    fn add(&mut self, models: BigUint, unlisted: u128) {
        self.tally(|tally| {
            // A plain search has no total.
            if let Some(total) = (tally as &mut dyn Any).downcast_mut::<BigUint>() {
                *total += models;
            }
            unlisted
        });
    }
}

fn typed<S: 'static>(solution: Solution) -> S {
    *solution.downcast().expect("the job's own problem decoded it")
}
