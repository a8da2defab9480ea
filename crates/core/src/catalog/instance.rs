//! A problem with its parameters set, and the questions that it can be asked.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use alcuin_draw::Picture;
use indexmap::IndexMap;
use serde_json::Value;

use super::entry::Entry;
use super::resume;
use crate::describe::{History, MIXED, Submission, recheck};
use crate::driver::Pending;
use crate::erased::{AnyProblem, Solution};
use crate::error::{Error, ErrorKind, Result};
use crate::job::{SaveCheckpoint, SolutionSink};
use crate::json::Json;
use crate::record::{Answer, Input, Record, Usage};
use crate::run::Run;
use crate::settings::{StrategyInfo, Words};
use crate::terms::Question;

/// An [`Entry`] with its parameters set, ready to be asked questions.
pub struct Instance {
    pub(super) entry: Entry,
    pub(crate) problem: Box<dyn AnyProblem>,
    pub(super) inputs: BTreeMap<&'static str, Input>,
    pub(super) options: Words,
    pub(super) warnings: Vec<String>,
    /// The user's own solutions, if those are to be checked.
    pub(super) submitted: Option<Submission>,
}

/// An enumeration's lines: how they are written, and where they go.
type Lines<'a> = (Style, &'a mut dyn FnMut(&str) -> bool);

/// How an enumeration writes its solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// For people, perhaps on several lines.
    Text,
    /// One line of JSON each.
    Json,
}

impl Instance {
    /// The problem that this is an instance of.
    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    /// The words that it was given for a strategy's options, as names and values.
    pub fn options(&self) -> &[(String, String)] {
        &self.options
    }

    /// What the readers of its files had to say.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What a solution's value counts, in the plural. It may be empty.
    pub fn value_unit(&self) -> &str {
        self.entry.description.value_unit.as_ref().map_or("", |unit| unit(&*self.problem))
    }

    /// Whether it asks for the best solution.
    pub fn has_objective(&self) -> bool {
        self.problem.objective().is_some()
    }

    /// Changes integer parameters, as a sweep does. After an error, nothing has changed.
    pub fn set<'a>(&mut self, values: impl IntoIterator<Item = (&'a str, i64)>) -> Result<()> {
        let mut problem = self.problem.duplicate();
        for (name, value) in values {
            let (param, value) = (self.entry.param(name)?, Value::from(value));
            param.setting.check(&value)?;
            param.set(&mut *problem, &value)?;
        }
        self.entry.description.validate(&*problem)?;
        self.problem = problem;
        Ok(())
    }

    /// Gives a home to each input that came from a pipe and is too large to embed in a record.
    /// `save` gets the parameter's name and the bytes, and says where it put them.
    pub fn save_piped_inputs(
        &mut self,
        mut save: impl FnMut(&str, &[u8]) -> Result<PathBuf>,
    ) -> Result<()> {
        self.inputs.iter_mut().try_for_each(|(name, input)| input.settle(|bytes| save(name, bytes)))
    }

    /// Refuses, without searching, a question that the run's strategy, options or equivalence cannot
    /// answer.
    pub fn accepts(&self, question: Question, run: &Run) -> Result<()> {
        self.entry.description.accepts(&*self.problem, question, &self.with_options(run))
    }

    /// Whether the strategy that would answer a question can save a [proof](Run::proof).
    pub fn has_proofs(&self, question: Question, run: &Run) -> bool {
        self.entry.description.has_proofs(&*self.problem, question, &self.with_options(run))
    }

    /// Answers a question. An enumeration's solutions are checked and counted, but not passed on.
    pub fn answer(&self, question: Question, run: &Run) -> Result<Record> {
        self.start(question, run, (Style::Json, &mut |_| true))
    }

    /// Gives `each` every solution in order, on the calling thread, until it breaks.
    pub fn enumerate(
        &self,
        run: &Run,
        style: Style,
        mut each: impl FnMut(&str) -> ControlFlow<()>,
    ) -> Result<Record> {
        self.start(Question::Enumerate, run, (style, &mut |line| each(line).is_continue()))
    }

    /// Gives `each` so many solutions as the run's [limit](Run::limit), or else one. Each is drawn
    /// independently and uniformly, by the run's seed.
    pub fn sample_solutions(
        &self,
        run: &Run,
        style: Style,
        mut each: impl FnMut(&str) -> ControlFlow<()>,
    ) -> Result<Record> {
        self.start(Question::Sample, run, (style, &mut |line| each(line).is_continue()))
    }

    /// Says why an unfinished record cannot be resumed or merged, if it cannot: it is corrupt, say,
    /// or of another instance, or of another revision of its strategy.
    pub fn vet(&self, record: &Record) -> Result<()> {
        self.pending(record).map(drop)
    }

    pub(super) fn pending(&self, record: &Record) -> Result<Pending> {
        resume::pending(&self.entry.description, &self.params(), record)
    }

    /// Whether a record has this instance's problem and parameters.
    pub fn is_answered_by(&self, record: &Record) -> bool {
        record.problem() == self.entry.name()
            && resume::other_param(&self.entry.description, &self.params(), record).is_none()
    }

    /// What is declared of the strategy that would answer, if one would.
    pub(crate) fn strategy_for(&self, question: Question, run: &Run) -> Option<&StrategyInfo> {
        let run = self.with_options(run);
        let info = &self.entry.description.choose(&*self.problem, question, &run).ok()?.info;
        info.takes(&run.options).then_some(info)
    }

    fn with_options(&self, run: &Run) -> Run {
        Run { options: [&run.options[..], &self.options].concat(), ..run.clone() }
    }

    fn start(&self, question: Question, run: &Run, lines: Lines) -> Result<Record> {
        let Some(record) = &run.resumed else {
            return self.go_on(question, run, History::fresh(run), lines);
        };
        let (run, history) = resume::resumed(record, self.pending(record)?, question, run)?;
        self.go_on(question, &run, history, lines)
    }

    /// Answers from a journal. The lines are of use only to an enumeration.
    pub(super) fn go_on(
        &self,
        question: Question,
        run: &Run,
        history: History,
        (style, each): Lines,
    ) -> Result<Record> {
        let (description, problem, params) =
            (&self.entry.description, &*self.problem, self.params());
        let files = self.inputs.iter();
        let files: BTreeMap<_, _> =
            files.filter_map(|(&name, input)| Some((name.to_owned(), input.path()?))).collect();
        let record = |mut answer: Answer<Json>| {
            answer.run.files.clone_from(&files);
            answer.run.readers = (!self.inputs.is_empty()).then_some(Usage::READERS);
            Record::new(description.name, params.clone(), answer).sealed()
        };
        let mut run = Run { resumed: None, ..self.with_options(run) };
        let on_checkpoint = run.on_checkpoint.take();
        if let (Question::Check, Some(submitted)) = (question, &self.submitted) {
            return description.check(problem, submitted, &run).map(record);
        }
        let save = on_checkpoint.map(|save| move |answer| save(&record(answer)));
        let save = match &save {
            Some(save) if question != Question::Estimate => Some(save as SaveCheckpoint),
            _ => None,
        };
        let sink = SolutionSink {
            line: &|solution| self.render(problem, solution, style),
            take: &mut |found| each(&found.line),
        };
        let sink = question.lists().then_some(sink);
        let answer =
            description.answer(problem, question, &run, History { save, ..history }, sink)?;
        answer.into_json().map(record)
    }

    /// As a record holds them, with null for a file that is not given.
    pub(crate) fn params(&self) -> IndexMap<String, Value> {
        let mut copy = self.problem.duplicate();
        let values = self.entry.description.views.params.iter().filter_map(|param| {
            let (setting, value) = (&param.setting, param.value(&mut *copy).unwrap_or_default());
            // What `Entry::restore` makes of a parameter that a record lacks.
            let unstated =
                if setting.check(&Value::Null).is_ok() { &Value::Null } else { &setting.default };
            let is_omitted = setting.is_omitted && value == *unstated;
            (!is_omitted).then(|| (setting.name.to_owned(), value))
        });
        let files = self.inputs.iter().map(|(&name, input)| (name.to_owned(), input.param()));
        let mixed = (!self.mixed().is_empty()).then(|| (MIXED.to_owned(), self.mixed().into()));
        values.chain(files).chain(mixed).collect()
    }

    fn mixed(&self) -> &[&'static str] {
        self.submitted.as_ref().map_or(&[], |submitted| &submitted.mixed)
    }

    /// Checks a record's solutions against this instance, and its value, facts and claims against
    /// those and each other. It checks a proof too, within the limits of `run`. It does not redo
    /// any search, so it cannot vouch for one.
    pub fn verify(&self, record: &Record, run: &Run) -> Result<()> {
        let (description, answer) = (&self.entry.description, record.answer());
        let solutions = (1..).zip(&answer.solutions).map(|(number, solution)| {
            self.checked(solution, |_, solution| Ok(solution))
                .map_err(|error| error.at(format_args!("solution {number}")))
        });
        let solutions = solutions.collect::<Result<_>>()?;
        if answer.question == Question::Check {
            let run = Run { up_to: answer.up_to.clone(), ..run.clone() };
            recheck(answer, self.answer(Question::Check, &run)?.answer()).map_err(Error::broken)?;
        } else {
            description.verify(&*self.problem, record, solutions, run)?;
        }
        record.check_seal().map_err(Error::broken)
    }

    /// Renderers may trust their solutions, so those from outside are checked first.
    pub(super) fn checked<R>(
        &self,
        solution: &Json,
        then: impl FnOnce(&dyn AnyProblem, Solution) -> Result<R>,
    ) -> Result<R> {
        let broken = |error: Error| error.of_kind(ErrorKind::Broken);
        let solution = self.problem.parse(solution).map_err(broken)?;
        let resize = || self.entry.description.resized(&*self.problem, self.mixed(), &solution);
        let resized = (!self.mixed().is_empty()).then(resize).transpose().map_err(broken)?;
        let problem = &**resized.as_ref().unwrap_or(&self.problem);
        problem.check(&solution).map_err(broken)?;
        then(problem, solution)
    }

    fn render(
        &self,
        problem: &dyn AnyProblem,
        solution: &Solution,
        style: Style,
    ) -> Result<String> {
        match (&self.entry.description.text, style) {
            (Some(render), Style::Text) => Ok(render(problem, solution)),
            _ => Ok(solution.json()?.into_string()),
        }
    }

    /// Checks a solution and writes it for people.
    pub fn text(&self, solution: &Json) -> Result<String> {
        self.checked(solution, |problem, solution| self.render(problem, &solution, Style::Text))
    }

    /// Checks a solution and draws it.
    pub fn picture(&self, solution: &Json) -> Result<Picture> {
        let Some(draw) = &self.entry.description.picture else {
            return Err(Error::new(format!("{} has no picture", self.entry.name())));
        };
        self.checked(solution, |problem, solution| Ok(draw(problem, &solution)))
    }

    /// The instance in a format for other solvers.
    pub fn export(&self, format: &str) -> Result<String> {
        self.export_for(format, &Run::new())
    }

    /// The same, as the run's strategy has it, with the run's options. Without a strategy, it is the first that
    /// has the format and takes the options.
    pub fn export_for(&self, format: &str, run: &Run) -> Result<String> {
        let words = self.with_options(run).options;
        self.entry.description.export(&*self.problem, format, run.strategy.as_deref(), &words)
    }

    /// The same, as the strategy that made a record had it.
    pub fn export_like(&self, format: &str, record: &Record) -> Result<String> {
        let (description, answer) = (&self.entry.description, record.answer());
        let words = description.strategy(&answer.strategy)?.info.restored(&answer.options);
        let words = [&words[..], &self.options].concat();
        description.export(&*self.problem, format, Some(&answer.strategy), &words)
    }
}

impl std::fmt::Debug for Instance {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Instance").field(&self.entry.name()).field(&self.params()).finish()
    }
}
