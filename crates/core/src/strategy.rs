//! A problem's strategies: choosing one, and running it to an answer.

use itertools::Itertools;

use crate::answer::{Answer, Usage, Worth};
use crate::claims::Claims;
use crate::describe::{Access, Describe};
use crate::driver::Driver;
use crate::ensure;
use crate::equivalence::LABELLED;
use crate::error::{Error, ErrorKind, Result};
use crate::job::{Job, Stream};
use crate::options::Options;
use crate::problem::Problem;
use crate::proof::ProofChecker;
use crate::run::Run;
use crate::setting::Setting;
use crate::suggest::unknown;
use crate::terms::{Question, Simd};
use crate::watch::Watch;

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
            (!strategy.card.takes(&run.options), lacks_proofs, !(strategy.suits)(problem, question))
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

    pub(crate) fn answer(
        &self,
        problem: &P,
        question: Question,
        run: &Run,
        stream: Option<Stream<P::Solution>>,
    ) -> Result<Answer<P::Solution>> {
        let watch = Watch::start(run);
        run.validate()?;
        self.validate(problem)?;
        let up_to = run.up_to.as_ref().map(|sum| self.equivalence(problem, sum)).transpose()?;
        let Strategy { card, body, proof_checker, .. } = self.choose(problem, question, run)?;
        let options = card.settle(&run.options)?;
        let mut job = Job {
            problem,
            question,
            run,
            watch: &watch,
            options: &options,
            up_to: up_to.as_ref().filter(|_| question != Question::Solve),
            proof_checker: proof_checker.as_deref(),
            proof: None,
            stream: stream.map(|Stream { line, sink }| Stream { line, sink }),
            driver: Driver::new(run, &watch),
            claims: Claims::new(problem.objective().filter(|_| question != Question::Explore)),
            simd_cap: run.simd_cap()?,
            simd: Simd::Scalar,
        };
        let blame = |error: Error| match error.kind() {
            ErrorKind::Fault => {
                error.at(format_args!("a fault in {}'s strategy {}", self.name, card.name))
            }
            _ => error,
        };
        let stop = match body(problem, &mut job) {
            Ok(()) => None,
            Err(error) => Some(error.reason().ok_or_else(|| blame(error))?),
        };

        let Job { mut claims, driver, simd, proof, .. } = job;
        let verdict = claims.verdict(question, stop).map_err(blame)?;
        if let (Some(_), Some(count)) = (&up_to, &verdict.count) {
            if count.bits() == 0 {
                claims.facts.insert(LABELLED.to_owned(), 0.into());
            } else if !claims.facts.contains_key(LABELLED) {
                return Err(blame(Error::fault("it counts classes, but not their members")));
            }
        }
        claims.facts.extend(self.facts_of(problem, claims.solutions.first()));
        claims.facts.extend(claims.levels_fact().map(|levels| ("levels".to_owned(), levels)));
        let outcome = self.outcome_of(problem, claims.best_play.and(claims.solutions.first()));
        Ok(Answer {
            question,
            up_to: up_to.as_ref().map(|up_to| up_to.names.join("+")),
            strategy: card.name.to_owned(),
            revision: card.revision,
            seed: run.seed,
            status: verdict.status,
            reason: verdict.reason,
            value: outcome.or(claims.value.map(Worth::Number)),
            bounds: verdict.bounds,
            count: verdict.count,
            solutions: claims.solutions,
            facts: claims.facts,
            evidence: verdict.evidence,
            run: Usage { proof, ..Usage::of(&watch, &driver, simd) },
            options,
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

    /// Whether a record's value for this option may be used again.
    pub(crate) fn restores(&self, name: &str) -> bool {
        self.option(name).is_none_or(|option| option.restored)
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
