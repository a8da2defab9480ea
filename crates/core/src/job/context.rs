//! What stays the same through one run of one strategy, and the answers that are made of its claims.

use num_bigint::BigUint;

use super::claims::Claims;
use super::proof::{BoundChecker, CertificateChecker, ProofChecker};
use super::views::Views;
use crate::driver::{Classifier, Journal, Limits, Pending};
use crate::erased::{AnyProblem, Solution};
use crate::error::{Error, ErrorKind, Result};
use crate::fact::names::{LABELLED, LEVELS};
use crate::json::Json;
use crate::record::{Answer, Usage, Valuation};
use crate::run::Run;
use crate::settings::{Options, StrategyInfo};
use crate::terms::{Question, Reason};

pub(crate) type SaveCheckpoint<'a> = &'a dyn Fn(Answer<Json>) -> Result<()>;

/// The equivalence that a run asks for.
pub(crate) struct UpTo {
    /// In the order of their declaration.
    pub(crate) names: Vec<&'static str>,
    pub(crate) classifier: Box<Classifier>,
}

pub(crate) struct Context<'a> {
    pub(crate) problem_name: &'static str,
    pub(crate) problem: &'a dyn AnyProblem,
    pub(crate) views: &'a Views,
    pub(crate) strategy: &'a StrategyInfo,
    pub(crate) options: &'a Options,
    pub(crate) proof_checker: Option<&'a ProofChecker>,
    pub(crate) bound_checker: Option<&'a BoundChecker>,
    pub(crate) certificate_checker: Option<&'a CertificateChecker>,
    pub(crate) asked: Question,
    pub(crate) up_to: Option<&'a UpTo>,
    pub(crate) run: &'a Run,
    pub(crate) limits: &'a Limits,
    /// What the runs took that this one goes on from.
    pub(crate) earlier: Option<&'a Usage>,
    pub(crate) save: Option<SaveCheckpoint<'a>>,
}

impl Context<'_> {
    pub(super) fn blame(&self, error: Error) -> Error {
        let (problem, strategy) = (self.problem_name, self.strategy.name);
        match error.kind() {
            ErrorKind::Fault => {
                error.at(format_args!("a fault in {problem}'s strategy {strategy}"))
            }
            _ => error,
        }
    }

    /// Fails if the run needs what only a search on the driver can give, or else a table in a file.
    pub(super) fn refuse_division(&self, journal: &Journal, has_table: bool) -> Result<()> {
        let saves = has_table && !journal.is_indivisible;
        self.run.refuse_division(self.strategy, self.asked, journal.needs_shards(), saves)
    }

    pub(super) fn checkpoint(&self, claims: Claims, journal: &Journal, usage: Usage) -> Result<()> {
        let Some(save) = self.save else { return Ok(()) };
        save(self.compose(claims, Some(Reason::Running), journal, usage)?.into_json()?)
    }

    /// `stop` is why the strategy was cut short, if it was.
    pub(super) fn compose(
        &self,
        mut claims: Claims,
        stop: Option<Reason>,
        journal: &Journal,
        mut usage: Usage,
    ) -> Result<Answer<Solution>> {
        let Self { views, problem, strategy, run, .. } = *self;
        let verdict = claims.verdict(self.asked, stop).map_err(|error| self.blame(error))?;
        if let (Some(_), Some(count)) = (self.up_to, &verdict.count) {
            let is_told = claims.facts.contains_key(LABELLED);
            // A tally is reported only at its end; till then, each class has a member at least.
            if *count == BigUint::ZERO || !is_told && stop.is_some() {
                claims.facts.insert(LABELLED.to_owned(), count.clone().into());
            } else if !is_told {
                return Err(self.blame(Error::fault("it counts classes, but not their members")));
            }
        }
        let mut outcome = None;
        if let Some(first) = claims.solutions.first() {
            claims.facts.extend(views.facts_of(problem, first));
            if claims.best_play.is_some() {
                outcome = views.outcome_of(problem, first);
            }
        }
        claims.facts.extend(claims.levels_fact().map(|levels| (LEVELS.to_owned(), levels)));

        let can_go_on = !matches!(stop, None | Some(Reason::Limit | Reason::Method));
        let pending = (can_go_on && journal.is_kept()).then(|| Pending {
            limit: run.limit,
            wants_proof: run.proof.is_some(),
            ..journal.pending.clone()
        });
        let has_receipts = journal.is_shared() && journal.pending.rounds.is_none();
        usage.merged = (!can_go_on && has_receipts).then(|| journal.pending.clone());
        if let Some(earlier) = self.earlier {
            usage.add(earlier);
        }
        Ok(Answer {
            question: self.asked,
            up_to: self.up_to.map(|up_to| up_to.names.join("+")),
            strategy: strategy.name.to_owned(),
            revision: strategy.revision,
            options: strategy.recorded(self.options),
            seed: run.controls.seed,
            shards: journal.shards.clone(),
            status: verdict.status,
            reason: verdict.reason,
            value: outcome.or(claims.value.map(Valuation::Number)),
            bounds: verdict.bounds,
            count: verdict.count,
            solutions: claims.solutions,
            facts: claims.facts,
            evidence: verdict.evidence,
            pending,
            run: usage,
        })
    }
}
