//! A [`Job`] without its problem's type, so that a search is compiled once for each space.

use std::io::{self, Read, Write};

use alcuin_bits::Vectors;
use alcuin_core::{BigUint, Evidence, Job, Problem, Result, Trials, ensure};

type Task<'a> = Box<dyn FnOnce() + Send + 'a>;
/// What is noted with a saved table: each level's states and their members, in decimal.
pub(crate) type SavedLevels = Vec<[String; 2]>;
pub(crate) type WriteTable<'a, N> = &'a dyn Fn(&mut dyn Write) -> io::Result<N>;
pub(crate) type ReadTable<'a> = &'a mut dyn FnMut(&mut dyn Read) -> io::Result<()>;

/// Each method is that of `Job`, and each claim rests on a search.
pub(crate) trait AnyJob: Workers {
    fn add_steps(&mut self, steps: u64);
    fn vectors(&mut self) -> Vectors;
    fn threads(&self) -> usize;
    fn save_table(&mut self, write: WriteTable<SavedLevels>) -> Result<()>;
    fn restore_table(&mut self, read: ReadTable) -> Result<Option<SavedLevels>>;
    fn level(&mut self, distance: u64, states: BigUint);
    fn labelled(&mut self, members: BigUint);
    fn explored(&mut self);
    /// There is no route. If the states that can be reached were counted, a fact gives their number.
    fn impossible(&mut self, states: Option<(&str, u64)>);
    fn bound(&mut self, cost: u64);
}

/// The threads and the limits of a run.
pub(crate) trait Workers {
    fn go_on(&self) -> Result<()>;
    fn reserve(&self, bytes: u64) -> Result<()>;
    /// Does the tasks on the run's threads.
    fn run(&self, tasks: Vec<Task>) -> Result<()>;
}

impl Workers for Trials<'_> {
    fn go_on(&self) -> Result<()> {
        Trials::go_on(self)
    }

    /// A trial is small.
    fn reserve(&self, _: u64) -> Result<()> {
        Trials::go_on(self)
    }

    fn run(&self, tasks: Vec<Task>) -> Result<()> {
        tasks.into_iter().for_each(perform);
        Trials::go_on(self)
    }
}

impl<P: Problem> Workers for Job<'_, P> {
    fn go_on(&self) -> Result<()> {
        Job::go_on(self)
    }

    fn reserve(&self, bytes: u64) -> Result<()> {
        Job::reserve(self, bytes, 0)
    }

    fn run(&self, tasks: Vec<Task>) -> Result<()> {
        Job::map(self, tasks, perform).map(drop)
    }
}

impl<P: Problem> AnyJob for Job<'_, P> {
    fn add_steps(&mut self, steps: u64) {
        Job::add_steps(self, steps);
    }

    fn vectors(&mut self) -> Vectors {
        Vectors::of(self)
    }

    fn threads(&self) -> usize {
        Job::threads(self)
    }

    fn save_table(&mut self, write: WriteTable<SavedLevels>) -> Result<()> {
        Job::save_table(self, write)
    }

    fn restore_table(&mut self, read: ReadTable) -> Result<Option<SavedLevels>> {
        Job::restore_table(self, read)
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

    fn impossible(&mut self, states: Option<(&str, u64)>) {
        if let Some((name, states)) = states {
            self.fact(name, states);
        }
        Job::impossible(self, Evidence::Search);
    }

    fn bound(&mut self, cost: u64) {
        Job::bound(self, cost as i64, Evidence::Search);
    }
}

fn perform(task: Task) {
    task();
}

impl dyn Workers + '_ {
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

    /// A table of default values. It is refused before any of it is allocated.
    pub(crate) fn table<T: Default>(&self, length: u64) -> Result<Vec<T>> {
        let mut table = self.room_for(length)?;
        while table.len() < length as usize {
            self.go_on()?;
            table.resize_with((table.len() + (1 << 20)).min(length as usize), T::default);
        }
        Ok(table)
    }

    /// An empty table that can take so many values.
    pub(crate) fn room_for<T>(&self, length: u64) -> Result<Vec<T>> {
        let bytes = length.saturating_mul(size_of::<T>() as u64);
        self.reserve(bytes)?;
        let mut table = Vec::new();
        let is_granted = table.try_reserve_exact(length.try_into().unwrap_or(usize::MAX)).is_ok();
        ensure!(is_granted, "the system refuses {} MB for a table", bytes >> 20);
        Ok(table)
    }

    /// Keeps the limits in a loop of quick steps, by looking at them once in many.
    pub(crate) fn go_on_at(&self, step: usize) -> Result<()> {
        if step.is_multiple_of(1 << 12) { self.go_on() } else { Ok(()) }
    }
}
