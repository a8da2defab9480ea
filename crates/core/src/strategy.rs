//! A problem's strategies, their options, and the choice among them.

use itertools::Itertools;

use crate::describe::{Access, Describe};
use crate::ensure;
use crate::error::{Error, Result};
use crate::job::Job;
use crate::options::Options;
use crate::problem::Problem;
use crate::proof::ProofChecker;
use crate::run::Run;
use crate::setting::{Setting, word};
use crate::suggest::unknown;
use crate::terms::Question;

type Body<P> = dyn Fn(&P, &mut Job<P>) -> Result<()> + Send + Sync;
type Scope<P> = dyn Fn(&P, Question) -> bool + Send + Sync;

pub(crate) struct Strategy<P: Problem> {
    pub(crate) card: StrategyCard,
    pub(crate) body: Box<Body<P>>,
    pub(crate) serves: Box<Scope<P>>,
    pub(crate) suits: Box<Scope<P>>,
    pub(crate) proof_checker: Option<Box<ProofChecker<P>>>,
}

/// All about a strategy that does not depend on its problem's type.
#[derive(Clone, Debug)]
pub(crate) struct StrategyCard {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) revision: u32,
    /// What it serves, in words, if that is not everything.
    pub(crate) scope: Option<&'static str>,
    pub(crate) options: Vec<Setting>,
}

impl<P: Problem> Describe<P> {
    pub(crate) fn validate(&self, problem: &P) -> Result<()> {
        let mut copy = None;
        for param in &self.params {
            if let Access::Value { get, .. } = &param.access {
                param.setting.check(&get(copy.get_or_insert_with(|| problem.clone())))?;
            }
        }
        problem.validate()
    }

    /// The strategy asked for, or else the first of those that serve best: by taking the options
    /// given, then by having proofs if one is wanted, then by suiting the instance.
    pub(crate) fn choose(
        &self,
        problem: &P,
        question: Question,
        run: &Run,
    ) -> Result<&Strategy<P>> {
        ensure!(
            self.questions.contains(&question),
            "{} has no {question}; it has: {}",
            self.name,
            self.questions.iter().join(", ")
        );
        ensure!(question != Question::Check, "check needs a file of solutions");
        let named = |strategy: &&Strategy<P>| {
            run.strategy.as_ref().is_none_or(|name| name == strategy.card.name)
        };
        let candidates = self.strategies.iter().filter(named);
        if candidates.clone().next().is_none() {
            let names = self.strategies.iter().map(|strategy| strategy.card.name);
            return Err(unknown("strategy", run.strategy.as_deref().unwrap_or(""), names));
        }
        let serving = candidates.filter(|strategy| (strategy.serves)(problem, question));
        let drawbacks = |strategy: &&Strategy<P>| {
            let lacks_proofs = run.proof.is_some() && strategy.proof_checker.is_none();
            let takes = [&run.options, &run.saved_options].map(|some| strategy.card.takes(some));
            (takes != [true; 2], lacks_proofs, !(strategy.suits)(problem, question))
        };
        serving.min_by_key(drawbacks).ok_or_else(|| {
            let scopes = self.strategies.iter().map(|Strategy { card, .. }| {
                format!("{} serves {}", card.name, card.scope.unwrap_or("everything"))
            });
            let who = run
                .strategy
                .as_ref()
                .map_or("no strategy can".to_owned(), |name| format!("the strategy {name} cannot"));
            Error::new(format!("{who} {question} this: {}", scopes.format("; ")))
        })
    }
}

impl StrategyCard {
    /// The option that `name` or `STRATEGY.name` refers to.
    pub(crate) fn option(&self, name: &str) -> Option<&Setting> {
        let qualified = name.strip_prefix(self.name).and_then(|rest| rest.strip_prefix('.'));
        self.options.iter().find(|option| option.name == qualified.unwrap_or(name))
    }

    pub(crate) fn takes(&self, given: &[(String, String)]) -> bool {
        given.iter().all(|(name, _)| self.option(name).is_some())
    }

    /// Those of a record's options that may be used again.
    pub(crate) fn restored(&self, saved: &Options) -> Vec<(String, String)> {
        let restores = |name: &str| self.option(name).is_none_or(|option| option.restored);
        saved.words().into_iter().filter(|(name, _)| restores(name)).collect()
    }

    /// The options of a run. Those that it has from a file must stay as they are, and one that can
    /// name a command counts only if the user gives it again.
    pub(crate) fn settle_for(&self, run: &Run) -> Result<Options> {
        let given = self.settle(&run.options)?;
        if run.saved_options.is_empty() {
            return Ok(given);
        }
        let saved = self.settle(&run.saved_options)?;
        for option in &self.options {
            let (name, value) = (option.name, &saved.0[option.name]);
            let is_given =
                |(word, _): &(String, _)| self.option(word).is_some_and(|o| o.name == name);
            let matters = !option.restored || run.options.iter().any(is_given);
            ensure!(
                !matters || given.0[name] == *value,
                "the run was started with {name}={}; to go on with that, name it again",
                word(value).escape_debug()
            );
        }
        Ok(saved)
    }

    /// Every option's value, with the defaults spelled out.
    pub(crate) fn settle(&self, given: &[(String, String)]) -> Result<Options> {
        let defaults =
            self.options.iter().map(|option| (option.name.to_owned(), option.default.clone()));
        let mut values = Options(defaults.collect());
        for (name, word) in given {
            let option = self.option(name).ok_or_else(|| {
                let names = self.options.iter().map(|option| option.name);
                unknown("option", name, names).at(format_args!("strategy {}", self.name))
            })?;
            values.0[option.name] = option.parse(word)?;
        }
        Ok(values)
    }
}
