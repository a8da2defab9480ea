//! Choosing the default strategy for an instance, by trials.

use std::marker::PhantomData;

use crate::driver::{Heat, Limits, Walk};
use crate::erased::AnyProblem;
use crate::error::Result;
use crate::job::{Body, Job};
use crate::problem::Problem;
use crate::run::Run;
use crate::settings::{Options, Words};
use crate::terms::{Question, Simd};

pub(super) type Chooser = dyn Fn(&dyn AnyProblem, &Trials) -> Result<RawChoice> + Send + Sync;
pub(crate) type Preference =
    dyn Fn(&dyn AnyProblem, &Trials) -> Result<Option<RawChoice>> + Send + Sync;

/// What a [chooser](crate::Describe::chooser) may know of a run.
pub struct Trials<'a> {
    pub(super) question: Question,
    pub(super) up_to: &'a [&'static str],
    pub(super) options: &'a Options,
    pub(super) run: &'a Run,
    pub(super) is_shared: bool,
    pub(super) limits: &'a Limits,
}

impl Trials<'_> {
    /// What the strategy will be asked.
    pub fn question(&self) -> Question {
        self.question
    }

    /// The equivalences whose classes are to be counted or listed, if any.
    pub fn up_to(&self) -> &[&'static str] {
        self.up_to
    }

    /// The default options of the strategy that would be taken without trials.
    pub fn options(&self) -> &Options {
        self.options
    }

    /// Whether the run asks for a proof.
    pub fn wants_proof(&self) -> bool {
        self.run.proof.is_some()
    }

    /// Whether the run has shards or checkpoints, which [indivisible](crate::Work::Indivisible) work
    /// would refuse.
    pub fn needs_tree_search(&self) -> bool {
        self.is_shared || self.run.controls.checkpoint_every.is_some()
    }

    /// Whether the run has shards or is an estimate, which even a [table](crate::Work::Table) refuses.
    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    /// Fails if the run must stop. Trials call this now and then.
    pub fn go_on(&self) -> Result<()> {
        self.limits.check()
    }

    /// [`go_on`](Self::go_on), as a function that other threads can call.
    pub fn limits(&self) -> impl Fn() -> Result<()> + Sync {
        let limits = self.limits;
        move || limits.check()
    }

    /// Goes on with a search for about so many steps, on this thread. Whatever it [finds](Walk::found) ends it.
    pub fn advance(
        &self,
        heat: &mut Heat,
        steps: u64,
        search: &(dyn Fn(&mut Walk<()>) + Sync),
    ) -> Result<()> {
        heat.advance(steps, search, self.limits)
    }

    /// The highest vector level that the run allows, if it names one.
    pub fn simd_cap(&self) -> Result<Option<Simd>> {
        self.run.simd_cap()
    }

    /// The bytes by which the process may still grow. A choice must not depend on it, unless it is
    /// so small that the trials could not be made otherwise.
    pub fn spare_bytes(&self) -> u64 {
        self.limits.spare_bytes()
    }
}

/// The strategy that a [chooser](crate::Describe::chooser) has picked.
#[must_use]
pub struct Choice<P> {
    pub(super) raw: RawChoice,
    problem: PhantomData<P>,
}

pub(crate) struct RawChoice {
    pub(super) strategy: &'static str,
    pub(super) options: Words,
    pub(super) body: Option<Box<Body>>,
}

impl<P: Problem> Choice<P> {
    /// The strategy of this name, with its default options.
    pub fn of(strategy: &'static str) -> Self {
        Self { raw: RawChoice { strategy, options: Vec::new(), body: None }, problem: PhantomData }
    }

    /// Sets one of its options.
    pub fn option(mut self, name: &str, value: impl ToString) -> Self {
        self.raw.options.push((name.to_owned(), value.to_string()));
        self
    }

    /// Runs `body` in the strategy's place, so that what the trials have built or found is not lost.
    /// A run is resumed by the strategy itself, so `body` must make the same searches, or none.
    pub fn head_start(
        mut self,
        body: impl Fn(&P, &mut Job<P>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.raw.body = Some(Box::new(move |job| Job::lend(job, &body)));
        self
    }
}

impl<'a, P: Problem> Job<'a, P> {
    /// For a strategy that chooses among methods of its own, as a [chooser](crate::Describe::chooser) does.
    pub fn trials(&self) -> Trials<'a> {
        let context = self.context();
        Trials {
            question: self.question(),
            up_to: self.up_to(),
            options: self.options(),
            run: context.run,
            is_shared: self.is_shared()
                || context.asked == Question::Estimate
                || context.earlier.is_some(),
            limits: context.limits,
        }
    }
}
