//! Problems and solutions with their types erased.
//!
//! Core works on these, so it is compiled once and not once for each problem. The typed shells
//! [`Describe`](crate::Describe), [`Job`](crate::Job) and [`Walk`](crate::Walk) wrap what goes in
//! and unwrap what comes out. Each shell is of one problem, so no downcast can fail.

use std::any::Any;

use serde::Serialize;

use crate::error::Result;
use crate::json::{Json, not_read_back};
use crate::problem::{Objective, Problem};

const OF_ONE_PROBLEM: &str = "a description meets only its own problem's types";

/// A solution of some problem.
pub(crate) struct Solution(Box<dyn Serialisable>);

trait Serialisable: Any + Send {
    fn json(&self) -> Result<Json>;
}

impl<S: Serialize + Send + 'static> Serialisable for S {
    fn json(&self) -> Result<Json> {
        Json::of(self)
    }
}

impl Solution {
    pub(crate) fn new<S: Serialize + Send + 'static>(solution: S) -> Self {
        Self(Box::new(solution))
    }

    pub(crate) fn json(&self) -> Result<Json> {
        self.0.json()
    }

    pub(crate) fn get<S: 'static>(&self) -> &S {
        (&*self.0 as &dyn Any).downcast_ref().expect(OF_ONE_PROBLEM)
    }

    pub(crate) fn take<S: 'static>(self) -> S {
        *(self.0 as Box<dyn Any>).downcast().expect(OF_ONE_PROBLEM)
    }

    /// A solution need not be `Clone`, so it is copied through its JSON.
    pub(crate) fn copy(&self, parse: &dyn Fn(&Json) -> Result<Self>) -> Result<Self> {
        parse(&self.json()?).map_err(not_read_back)
    }
}

/// An instance of some [`Problem`].
pub(crate) trait AnyProblem: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyProblem>;
    fn validate(&self) -> Result<()>;
    fn objective(&self) -> Option<Objective>;
    /// Reads a solution, and does not check it.
    fn parse(&self, json: &Json) -> Result<Solution>;
    fn check(&self, solution: &Solution) -> Result<()>;
    fn value(&self, solution: &Solution) -> Option<i64>;
}

impl<P: Problem> AnyProblem for P {
    fn duplicate(&self) -> Box<dyn AnyProblem> {
        Box::new(self.clone())
    }

    fn validate(&self) -> Result<()> {
        Problem::validate(self)
    }

    fn objective(&self) -> Option<Objective> {
        Problem::objective(self)
    }

    fn parse(&self, json: &Json) -> Result<Solution> {
        json.parse::<P::Solution>().map(Solution::new)
    }

    fn check(&self, solution: &Solution) -> Result<()> {
        Problem::check(self, solution.get())
    }

    fn value(&self, solution: &Solution) -> Option<i64> {
        Problem::value(self, solution.get())
    }
}

impl dyn AnyProblem {
    pub(crate) fn get<P: Problem>(&self) -> &P {
        (self as &dyn Any).downcast_ref().expect(OF_ONE_PROBLEM)
    }

    pub(crate) fn get_mut<P: Problem>(&mut self) -> &mut P {
        (self as &mut dyn Any).downcast_mut().expect(OF_ONE_PROBLEM)
    }
}

/// Something that is read off an instance and a checked solution.
pub(crate) type View<T> = Box<dyn Fn(&dyn AnyProblem, &Solution) -> T + Send + Sync>;

pub(crate) fn view<P: Problem, T: 'static>(read: fn(&P, &P::Solution) -> T) -> View<T> {
    Box::new(move |problem, solution| read(problem.get(), solution.get()))
}
