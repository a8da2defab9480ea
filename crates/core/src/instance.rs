//! A problem with its parameters set, from a user's words or from a record.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use alcuin_draw::Picture;
use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::Value;

use crate::answer::Answer;
use crate::check::FROM;
use crate::ensure;
use crate::entry::{Entry, Erased, Lines};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::record::{Json, Record};
use crate::run::Run;
use crate::source::Source;
use crate::suggest::unknown;
use crate::terms::{Claim, Evidence, Question, Reason, Status};
use crate::verify::agree;

/// An [`Entry`] with its parameters set, ready to be asked questions.
pub struct Instance {
    entry: Entry,
    pub(crate) problem: Box<dyn Erased>,
    inputs: BTreeMap<&'static str, Input>,
    options: Vec<(String, String)>,
    warnings: Vec<String>,
}

/// How an enumeration writes its solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// For people, perhaps on several lines.
    Text,
    /// One line of JSON each.
    Json,
}

impl Entry {
    /// The instance that `name=value` words describe. A word sets a parameter or, failing that,
    /// a strategy's option; `STRATEGY.name` always means the option. Files are read now.
    pub fn instance(&self, words: impl IntoIterator<Item: AsRef<str>>) -> Result<Instance> {
        self.instance_with(words, None, Input::open)
    }

    /// Like [`instance`](Self::instance), with a file of the user's own solutions, for
    /// [`Question::Check`]. Parameters that the solutions imply may be left out.
    pub fn to_check(
        &self,
        words: impl IntoIterator<Item: AsRef<str>>,
        from: &Path,
    ) -> Result<Instance> {
        self.instance_with(words, Some(from), Input::open)
    }

    pub(crate) fn instance_with(
        &self,
        words: impl IntoIterator<Item: AsRef<str>>,
        from: Option<&Path>,
        open: impl Fn(&Path) -> Result<(Source, Input)>,
    ) -> Result<Instance> {
        let words: Vec<_> = words.into_iter().collect();
        let mut instance = Instance::blank(self);
        let (mut given, mut files) = (Vec::new(), Vec::new());
        for word in words.iter().map(AsRef::as_ref) {
            let (name, value) = word.split_once('=').ok_or_else(|| {
                let names =
                    self.card.params.iter().map(|param| format!("{}=", param.name)).join(" ");
                Error::new(format!("{word:?} is not name=value; {} takes: {names}", self.name()))
            })?;
            ensure!(!given.contains(&name), "{name} is given twice");
            given.push(name);
            let is_option = self.card.strategies.iter().any(|card| card.option(name).is_some());
            match self.param(name) {
                Ok(param) if self.card.params[param].is_file => files.push((param, value)),
                Ok(param) => instance.problem.set(param, &self.card.params[param].parse(value)?)?,
                Err(_) if is_option => instance.options.push((name.to_owned(), value.to_owned())),
                Err(error) => return Err(error),
            }
        }
        if let Some(path) = from {
            let (source, input) = open(path)?;
            let implied = instance.read_solutions((&source, input))?;
            for (name, value) in
                implied.into_iter().filter(|one| !given.contains(&one.0)).collect_vec()
            {
                let param = self.param(name)?;
                self.card.params[param]
                    .check(&value.into())
                    .map_err(|error| error.at(source.name()))?;
                instance.problem.set(param, &value.into())?;
                given.push(name);
            }
        }
        for param in self.card.params.iter().filter(|param| param.required) {
            let (name, about) = (param.name, param.about);
            ensure!(given.contains(&name), "{} needs {name}= ({about})", self.name());
        }
        for (param, path) in files {
            instance.read(param, open(Path::new(path))?)?;
        }
        instance.problem.validate().map(|()| instance)
    }

    /// The instance that a record answers. An input that was too large to embed is read from
    /// where it was, or from beside the record, and must have the recorded hash.
    pub fn restore(&self, record: &Record) -> Result<Instance> {
        ensure!(record.problem() == self.name(), "this is a record of {}", record.problem());
        let mut instance = Instance::blank(self);
        let mut files = Vec::new();
        for (name, value) in record.params.iter().filter(|(name, _)| *name != FROM) {
            let param = self.param(name)?;
            if !self.card.params[param].is_file {
                self.card.params[param].check(value)?;
                instance.problem.set(param, value)?;
            } else if !value.is_null() {
                files.push((param, name));
            }
        }
        for param in self.card.params.iter().filter(|param| param.required) {
            let given = record.params.get(param.name).is_some_and(|value| !value.is_null());
            ensure!(given, "the record lacks the parameter {}", param.name);
        }
        for (param, name) in files {
            instance.read(param, Input::restore(record, name)?)?;
        }
        if record.params.contains_key(FROM) {
            let (source, input) = Input::restore(record, FROM)?;
            instance.read_solutions((&source, input))?;
        }
        instance.problem.validate().map(|()| instance)
    }

    fn param(&self, name: &str) -> Result<usize> {
        let params = self.card.params.iter();
        params.clone().position(|param| param.name == name).ok_or_else(|| {
            let options = self.card.strategies.iter().flat_map(|card| &card.options);
            unknown("parameter", name, params.chain(options).map(|setting| setting.name).unique())
        })
    }
}

impl Instance {
    fn blank(entry: &Entry) -> Self {
        Self {
            entry: entry.clone(),
            problem: entry.defaults.duplicate(),
            inputs: BTreeMap::new(),
            options: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn read(&mut self, param: usize, (source, input): (Source, Input)) -> Result<()> {
        self.problem.read(param, &source)?;
        self.warnings.extend(source.warnings());
        self.inputs.insert(self.entry.card.params[param].name, input);
        Ok(())
    }

    fn read_solutions(
        &mut self,
        (source, input): (&Source, Input),
    ) -> Result<Vec<(&'static str, usize)>> {
        let implied = self.problem.read_solutions(source)?;
        self.warnings.extend(source.warnings());
        self.inputs.insert(FROM, input);
        Ok(implied)
    }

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
        self.problem.value_unit()
    }

    /// Whether it asks for the best solution.
    pub fn has_objective(&self) -> bool {
        self.problem.has_objective()
    }

    /// Changes integer parameters, as a sweep does. After an error, nothing has changed.
    pub fn set<'a>(&mut self, values: impl IntoIterator<Item = (&'a str, i64)>) -> Result<()> {
        let mut problem = self.problem.duplicate();
        for (name, value) in values {
            let (param, value) = (self.entry.param(name)?, Value::from(value));
            self.entry.card.params[param].check(&value)?;
            problem.set(param, &value)?;
        }
        problem.validate()?;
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
        self.problem.accepts(question, &self.with_options(run))
    }

    /// Answers a question. An enumeration's solutions are checked and counted, but not passed on.
    pub fn answer(&self, question: Question, run: &Run) -> Result<Record> {
        let lines: Lines = (Style::Json, &mut |_| true);
        self.record(question, run, (question == Question::Enumerate).then_some(lines))
    }

    /// Gives `each` every solution in order, on the calling thread, until it breaks.
    pub fn enumerate(
        &self,
        run: &Run,
        style: Style,
        mut each: impl FnMut(&str) -> ControlFlow<()>,
    ) -> Result<Record> {
        self.record(Question::Enumerate, run, Some((style, &mut |line| each(line).is_continue())))
    }

    pub(crate) fn serves(&self, question: Question, run: &Run) -> bool {
        self.problem.is_suited(question, &self.with_options(run)).is_some()
    }

    fn with_options(&self, run: &Run) -> Run {
        Run { options: [&run.options[..], &self.options].concat(), ..run.clone() }
    }

    fn record(&self, question: Question, run: &Run, lines: Option<Lines>) -> Result<Record> {
        let mut run = self.journalled(question, self.with_options(run))?;
        let (problem, params) = (self.entry.card.name, self.params());
        let files = self.inputs.iter();
        let files: BTreeMap<_, _> =
            files.filter_map(|(&name, input)| Some((name.to_owned(), input.path()?))).collect();
        let record = move |mut answer: Answer<Json>| {
            answer.run.files.clone_from(&files);
            Record::new(problem, params.clone(), answer).sealed()
        };
        run.resumed = None;
        if let Some(save) = run.on_checkpoint.take().filter(|_| question != Question::Estimate) {
            let record = record.clone();
            run.save = Some(Arc::new(move |answer| save(&record(answer))));
        }
        self.problem.answer(question, &run, lines).map(record)
    }

    /// As a record holds them.
    pub(crate) fn params(&self) -> IndexMap<String, Value> {
        let mut params = self.problem.params();
        params.extend(self.inputs.iter().map(|(&name, input)| (name.to_owned(), input.param())));
        params
    }

    /// Checks a record's solutions against this instance, and its value, facts and claims against
    /// those and each other. It checks a proof too, within the limits of `run`. It does not redo
    /// any search, so it cannot vouch for one.
    pub fn verify(&self, record: &Record, run: &Run) -> Result<()> {
        self.problem.verify(record, run)?;
        record.check_seal().map_err(Error::broken)
    }

    /// Asks a finished record's question again, of another strategy if one can settle it, and
    /// returns the new record. It fails if that one finishes too, and disagrees. Of an unfinished
    /// record it redoes the optimum, if that is claimed.
    pub fn redo(&self, record: &Record, run: &Run) -> Result<Record> {
        let old = record.answer();
        if old.reason.is_some() {
            ensure!(
                old.evidence(Claim::Optimal).is_some(),
                "the record is incomplete, so there is no search to redo"
            );
            let mut optimum = record.clone();
            let answer = &mut optimum.answer;
            (answer.question, answer.status, answer.reason) =
                (Question::Solve, Status::Solved, None);
            (answer.up_to, answer.count, answer.facts) = Default::default();
            return self.redo(&optimum, run);
        }
        let run = Run { up_to: old.up_to.clone(), proof: None, ..run.clone() };
        let cards = &self.entry.card.strategies;
        // What a construction or a theorem settles at once may be far beyond an unsuited search.
        let searched = old.claims().any(|(_, evidence)| evidence == Evidence::Search);
        let others = cards.iter().filter(|card| card.name != old.strategy);
        let others = others.map(|card| run.clone().strategy(card.name)).filter(|run| {
            self.problem.is_suited(old.question, run).is_some_and(|suited| suited || searched)
        });
        let mut again = others.map(|run| self.answer(old.question, &run));
        let gave_up = |again: &Record| again.answer.reason == Some(Reason::Method);
        let again =
            again.find(|again| !again.as_ref().is_ok_and(gave_up)).unwrap_or_else(|| {
                let card = cards.iter().find(|card| card.name == old.strategy);
                let recorded = card.into_iter().flat_map(|card| card.restored(&old.options));
                let options = recorded.chain(run.options.iter().cloned()).collect();
                let same = Run { options, ..run.clone() }.strategy(&old.strategy).seed(old.seed);
                self.answer(old.question, &same)
            })?;
        if again.answer.reason.is_none() {
            agree(old, &again.answer)?;
        }
        Ok(again)
    }

    /// Checks a solution and writes it for people.
    pub fn text(&self, solution: &Json) -> Result<String> {
        self.problem.text(solution)
    }

    /// Checks a solution and draws it.
    pub fn picture(&self, solution: &Json) -> Result<Picture> {
        self.problem.picture(solution)
    }

    /// The instance in a format for other solvers.
    pub fn export(&self, format: &str) -> Result<String> {
        self.problem.export(format, &self.options)
    }
}

impl std::fmt::Debug for Instance {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Instance").field(&self.entry.name()).field(&self.problem.params()).finish()
    }
}
