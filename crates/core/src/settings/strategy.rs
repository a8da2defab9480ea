//! What is declared of a strategy: its name and options, what it serves, and how it works.

use super::options::Options;
use super::setting::Setting;
use crate::ensure;
use crate::erased::AnyProblem;
use crate::error::{Error, Result};
use crate::json::word;
use crate::terms::Question;

/// Options as users give them: names and values.
pub(crate) type Words = Vec<(String, String)>;

pub(crate) type ByQuestion<T> = Box<dyn Fn(&dyn AnyProblem, Question) -> T + Send + Sync>;

/// How a strategy answers a question. It says whether the run can be shared out, estimated and resumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Work {
    /// By searches on the driver, so it can be all three.
    TreeSearch,
    /// By a formula or a construction. It has no shards and no estimate, unless it sees that there is
    /// no solution. It is quick, so checkpoints do no harm.
    Direct,
    /// By long work that is no tree search, such as a solver's. A run that asks for shards, an
    /// estimate or checkpoints is refused before it starts.
    Indivisible,
    /// By filling one table, which it [saves](crate::Job::save_table). It has checkpoints if the run has a
    /// [file](crate::Run::record_file), and no shards or estimate.
    Table,
}

pub(crate) struct StrategyInfo {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) revision: u32,
    /// What it serves, in words, if that is not everything.
    pub(crate) scope: Option<&'static str>,
    pub(crate) options: Vec<Setting>,
    pub(crate) serves: ByQuestion<bool>,
    pub(crate) suits: ByQuestion<bool>,
    pub(crate) work: ByQuestion<Work>,
}

impl StrategyInfo {
    pub(crate) fn new(name: &'static str, about: &'static str) -> Self {
        Self {
            name,
            about,
            revision: 1,
            scope: None,
            options: Vec::new(),
            serves: Box::new(|_, _| true),
            suits: Box::new(|_, _| true),
            work: Box::new(|_, _| Work::TreeSearch),
        }
    }

    /// The option that `name` or `STRATEGY.name` refers to.
    pub(crate) fn option(&self, name: &str) -> Option<&Setting> {
        let qualified = name.strip_prefix(self.name).and_then(|rest| rest.strip_prefix('.'));
        self.options.iter().find(|option| option.name == qualified.unwrap_or(name))
    }

    pub(crate) fn takes(&self, given: &[(String, String)]) -> bool {
        given.iter().all(|(name, _)| self.option(name).is_some())
    }

    /// Those of a record's options that may be used again.
    pub(crate) fn restored(&self, saved: &Options) -> Words {
        let restores = |name: &str| self.option(name).is_none_or(|option| option.restored);
        saved.words().into_iter().filter(|(name, _)| restores(name)).collect()
    }

    /// The options of a run. Those that it has from a file must stay as they are, and one that can
    /// name a command counts only if the user gives it again.
    pub(crate) fn settle_with_saved(&self, words: &Words, saved: &Words) -> Result<Options> {
        let given = self.settle(words)?;
        if saved.is_empty() {
            return Ok(given);
        }
        let saved = self.settle(saved)?;
        for option in &self.options {
            let (name, value) = (option.name, &saved.0[option.name]);
            let is_given =
                |(word, _): &(String, _)| self.option(word).is_some_and(|o| o.name == name);
            let matters = !option.restored || words.iter().any(is_given);
            ensure!(
                !matters || given.0[name] == *value,
                "the run was started with {name}={}; to go on with that, name it again",
                word(value).escape_debug()
            );
        }
        Ok(saved)
    }

    /// The options as a record holds them.
    pub(crate) fn recorded(&self, options: &Options) -> Options {
        let mut recorded = options.clone();
        let is_omitted =
            |option: &Setting, value: &_| option.is_omitted && option.default == *value;
        recorded.0.retain(|name, value| !self.option(name).is_some_and(|it| is_omitted(it, value)));
        recorded
    }

    /// Every option's value, with the defaults spelled out.
    pub(crate) fn settle(&self, given: &[(String, String)]) -> Result<Options> {
        let defaults =
            self.options.iter().map(|option| (option.name.to_owned(), option.default.clone()));
        let mut values = Options(defaults.collect());
        for (name, word) in given {
            let option = self.option(name).ok_or_else(|| {
                let names = self.options.iter().map(|option| option.name);
                Error::unknown("option", name, names).at(format_args!("strategy {}", self.name))
            })?;
            values.0[option.name] = option.parse(word)?;
        }
        Ok(values)
    }
}
