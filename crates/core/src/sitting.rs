//! One run of one strategy, from its settings to its answer and the checkpoints on the way.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::answer::{Answer, Bounds, Usage, Worth};
use crate::claims::Claims;
use crate::describe::Describe;
use crate::driver::{Driver, Estimate};
use crate::ensure;
use crate::equivalence::{LABELLED, UpTo};
use crate::error::{Error, ErrorKind, Result};
use crate::fact::Fact;
use crate::job::{Job, Stream};
use crate::journal::{Journal, Pending};
use crate::options::Options;
use crate::problem::Problem;
use crate::record::Json;
use crate::run::Run;
use crate::strategy::{Strategy, StrategyCard};
use crate::terms::{Question, Reason, Simd, Status};
use crate::watch::Watch;

/// What stays the same through a run.
pub(crate) struct Sitting<'a, P: Problem> {
    pub(crate) describe: &'a Describe<P>,
    problem: &'a P,
    pub(crate) asked: Question,
    pub(crate) card: &'a StrategyCard,
    options: &'a Options,
    up_to: Option<&'a UpTo<P::Solution>>,
    run: &'a Run,
    watch: &'a Watch,
}

impl<P: Problem> Describe<P> {
    pub(crate) fn answer(
        &self,
        problem: &P,
        asked: Question,
        run: &Run,
        stream: Option<Stream<P::Solution>>,
    ) -> Result<Answer<P::Solution>> {
        let watch = &Watch::start(run);
        run.validate(asked)?;
        self.validate(problem)?;
        let question = if asked == Question::Estimate { Question::Count } else { asked };
        let up_to = run.up_to.as_ref().map(|sum| self.equivalence(problem, sum)).transpose()?;
        let Strategy { card, body, proof_checker, .. } = self.choose(problem, question, run)?;
        let (options, up_to) = (&card.settle_for(run)?, up_to.as_ref());
        let sitting = &Sitting { describe: self, problem, asked, card, options, up_to, run, watch };
        let mut job = Job {
            sitting,
            problem,
            question,
            run,
            watch,
            options,
            up_to: up_to.filter(|_| question != Question::Solve),
            proof_checker: proof_checker.as_deref(),
            proof: None,
            stream: stream.map(|Stream { line, sink }| Stream { line, sink }),
            driver: Driver::new(run, watch),
            claims: Claims::new(problem.objective().filter(|_| question != Question::Explore)),
            estimate: None,
            simd_cap: run.simd_cap()?,
            simd: Simd::Scalar,
        };
        // A run that is killed before its first interval has passed can be resumed too.
        if run.earlier.is_none() || run.shard.is_some() {
            sitting.checkpoint(job.claims.copy()?, &job.driver, 0, job.simd)?;
        }
        let stop = match body(problem, &mut job) {
            Ok(()) => None,
            Err(error) => Some(error.reason().ok_or_else(|| sitting.blame(error))?),
        };
        sitting.conclude(job, stop)
    }
}

impl<P: Problem> Sitting<'_, P> {
    fn blame(&self, error: Error) -> Error {
        let (problem, strategy) = (self.describe.name, self.card.name);
        match error.kind() {
            ErrorKind::Fault => {
                error.at(format_args!("a fault in {problem}'s strategy {strategy}"))
            }
            _ => error,
        }
    }

    /// Fails if the run needs what only a search on the driver can give.
    pub(crate) fn refuse_sharing(&self) -> Result<()> {
        let needs = [
            (self.run.journal.shards.is_some(), "shards"),
            (self.asked == Question::Estimate, "estimate"),
            (self.run.checkpoint_every.is_some(), "checkpoints"),
        ];
        let need = needs.into_iter().find(|need| need.0).map(|need| need.1);
        let name = self.card.name;
        need.map_or(Ok(()), |need| {
            Err(Error::new(format!(
                "the strategy {name} does not answer this by a tree search, so it has no {need}"
            )))
        })
    }

    pub(crate) fn checkpoint(
        &self,
        claims: Claims<P::Solution>,
        driver: &Driver,
        steps: u64,
        simd: Simd,
    ) -> Result<()> {
        let Some(save) = &self.run.save else { return Ok(()) };
        let usage = Usage { steps, ..Usage::of(self.watch, driver, simd) };
        let answer =
            self.compose(claims, Some(Reason::Running), &driver.journal.borrow(), usage)?;
        save(answer.convert(|_, solution| Json::of(solution))?)
    }

    fn conclude(&self, job: Job<P>, stop: Option<Reason>) -> Result<Answer<P::Solution>> {
        let Job { claims, driver, simd, proof, estimate, question, .. } = job;
        let usage = Usage { proof, ..Usage::of(self.watch, &driver, simd) };
        let mut journal = driver.journal.into_inner();
        let mut stop = stop.or(journal.stop.as_ref().and_then(Error::reason));
        if stop.is_none() {
            ensure!(
                journal.opened >= journal.pending.searches.len(),
                "the strategy {} no longer makes the searches that were saved",
                self.card.name
            );
            let status = claims.verdict(question, None).map_err(|error| self.blame(error))?.status;
            let is_divided = journal.shards.is_some() || self.asked == Question::Estimate;
            // A strategy that searches may yet see at once that there is nothing to find.
            if is_divided && journal.opened == 0 && status != Status::Impossible {
                self.refuse_sharing()?;
            }
            stop = journal.shards.is_some().then_some(Reason::Shard);
        }
        if stop == Some(Reason::Shard) {
            journal.sign();
        }
        let answer = self.compose(claims, stop, &journal, usage)?;
        Ok(if self.asked == Question::Estimate { estimated(answer, estimate) } else { answer })
    }

    fn compose(
        &self,
        mut claims: Claims<P::Solution>,
        stop: Option<Reason>,
        journal: &Journal,
        mut usage: Usage,
    ) -> Result<Answer<P::Solution>> {
        let Self { describe, problem, card, run, .. } = *self;
        let verdict = claims.verdict(self.asked, stop).map_err(|error| self.blame(error))?;
        if let (Some(_), Some(count)) = (self.up_to, &verdict.count) {
            let is_told = claims.facts.contains_key(LABELLED);
            // A tally is reported only at its end; till then, each class has a member at least.
            if *count == BigUint::ZERO || !is_told && stop == Some(Reason::Running) {
                claims.facts.insert(LABELLED.to_owned(), count.clone().into());
            } else if !is_told {
                return Err(self.blame(Error::fault("it counts classes, but not their members")));
            }
        }
        claims.facts.extend(describe.facts_of(problem, claims.solutions.first()));
        claims.facts.extend(claims.levels_fact().map(|levels| ("levels".to_owned(), levels)));
        let outcome = describe.outcome_of(problem, claims.best_play.and(claims.solutions.first()));

        let can_go_on = !matches!(stop, None | Some(Reason::Limit | Reason::Method));
        let pending = (can_go_on && journal.is_kept()).then(|| Pending {
            limit: run.limit,
            wants_proof: run.proof.is_some(),
            ..journal.pending.clone()
        });
        usage.merged = (!can_go_on && journal.is_shared()).then(|| journal.pending.clone());
        run.earlier.iter().for_each(|earlier| usage.add(earlier));
        Ok(Answer {
            question: self.asked,
            up_to: self.up_to.map(|up_to| up_to.names.join("+")),
            strategy: card.name.to_owned(),
            revision: card.revision,
            options: self.options.clone(),
            seed: run.seed,
            shards: journal.shards.clone(),
            status: verdict.status,
            reason: verdict.reason,
            value: outcome.or(claims.value.map(Worth::Number)),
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

/// What the run did before its last search, and that search's estimate.
pub(crate) struct Forecast {
    pub(crate) seconds_before: f64,
    pub(crate) estimate: Estimate,
    /// The solutions that its probes met, and whether those are what the strategy counts.
    pub(crate) met: u128,
    pub(crate) has_solutions: bool,
}

/// An estimate claims nothing. If the run ended with none to make, its own figures are exact.
fn estimated<S>(answer: Answer<S>, forecast: Option<Forecast>) -> Answer<S> {
    let exact = answer.count.as_ref().filter(|_| answer.reason.is_none()).map(|count| Forecast {
        seconds_before: answer.run.cpu_seconds,
        estimate: Estimate {
            sizes: [0.0, count.to_string().parse().unwrap_or(f64::MAX), 0.0],
            ..Estimate::default()
        },
        met: 0,
        has_solutions: true,
    });
    let mut facts = BTreeMap::new();
    if let Some(Forecast { seconds_before, estimate, has_solutions, .. }) = forecast.or(exact) {
        let before = [answer.run.steps as f64, 0.0, seconds_before];
        for (which, name) in ["steps", "solutions", "seconds"].into_iter().enumerate() {
            let spelt = |size: f64| match name {
                _ if size >= 1e15 => Fact::from(format!("{size:.3e}")),
                "seconds" => format!("{size:.3}").into(),
                _ => format!("{size:.0}").into(),
            };
            if has_solutions || name != "solutions" {
                facts.insert(name.to_owned(), spelt(before[which] + estimate.sizes[which]));
                facts.insert(format!("{name}_error"), spelt(estimate.errors[which]));
            }
        }
        facts.insert("probes".to_owned(), estimate.probes.into());
    }
    Answer {
        status: Status::Incomplete,
        reason: answer.reason.filter(|_| facts.is_empty()).or(Some(Reason::Method)),
        value: None,
        bounds: Bounds::default(),
        count: None,
        solutions: Vec::new(),
        facts,
        evidence: BTreeMap::new(),
        pending: None,
        ..answer
    }
}
