//! A [`Job`] without its problem's type, so that a search is compiled once for each space.

use alcuin_bits::Vectors;
use alcuin_core::{BigUint, Evidence, Job, Problem, Result};

type Task<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Each method is that of `Job`, and each claim rests on a search.
pub(crate) trait AnyJob {
    fn go_on(&self) -> Result<()>;
    fn reserve(&self, bytes: u64) -> Result<()>;
    fn add_steps(&mut self, steps: u64);
    fn vectors(&mut self) -> Vectors;
    /// Does the tasks on the run's threads.
    fn run(&self, tasks: Vec<Task>) -> Result<()>;
    fn level(&mut self, distance: u64, states: BigUint);
    fn labelled(&mut self, members: BigUint);
    fn explored(&mut self);
    /// There is no route, and the fact `name` is the number of states that were reached.
    fn impossible(&mut self, name: &str, states: u64);
    fn bound(&mut self, cost: u64);
}

impl<P: Problem> AnyJob for Job<'_, P> {
    fn go_on(&self) -> Result<()> {
        Job::go_on(self)
    }

    fn reserve(&self, bytes: u64) -> Result<()> {
        Job::reserve(self, bytes, 0)
    }

    fn add_steps(&mut self, steps: u64) {
        Job::add_steps(self, steps);
    }

    fn vectors(&mut self) -> Vectors {
        Vectors::of(self)
    }

    fn run(&self, tasks: Vec<Task>) -> Result<()> {
        Job::map(self, tasks, perform).map(drop)
    }

    fn level(&mut self, distance: u64, states: BigUint) {
        Job::level(self, distance as i64, states);
    }

    fn labelled(&mut self, members: BigUint) {
        Job::labelled(self, members);
    }

    fn explored(&mut self) {
        Job::explored(self, Evidence::Search);
    }

    fn impossible(&mut self, name: &str, states: u64) {
        self.fact(name, states);
        Job::impossible(self, Evidence::Search);
    }

    fn bound(&mut self, cost: u64) {
        Job::bound(self, cost as i64, Evidence::Search);
    }
}

fn perform(task: Task) {
    task();
}

impl dyn AnyJob + '_ {
    /// As [`Job::map`].
    pub(crate) fn map<T: Send, R: Send + Default>(
        &self,
        items: impl ExactSizeIterator<Item = T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Result<Vec<R>> {
        let (mut results, mut tasks, work) = (Vec::new(), Vec::<Task>::new(), &work);
        results.resize_with(items.len(), R::default);
        for (item, result) in items.zip(&mut results) {
            tasks.push(Box::new(move || *result = work(item)));
        }
        self.run(tasks)?;
        Ok(results)
    }

    /// Keeps the limits in a loop of quick steps, by looking at them once in many.
    pub(crate) fn go_on_at(&self, step: usize) -> Result<()> {
        if step.is_multiple_of(1 << 12) { self.go_on() } else { Ok(()) }
    }
}
