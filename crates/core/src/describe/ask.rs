//! Putting a question: the instance is vetted, and the equivalence and the strategy are chosen.

use itertools::Itertools;

use super::choice::{RawChoice, Trials};
use super::description::{Description, Equivalences, Strategy};
use crate::driver::{Journal, Limits, Pending, Rounds};
use crate::ensure;
use crate::erased::{AnyProblem, Solution};
use crate::error::{Error, Result};
use crate::job::{Context, SaveCheckpoint, SolutionSink, UpTo, execute};
use crate::record::{Answer, Usage};
use crate::run::Run;
use crate::settings::Work;
use crate::terms::Question;

/// What a run goes on from, and where it saves itself.
pub(crate) struct History<'a> {
    pub(crate) journal: Journal,
    /// What the runs took that made the journal.
    pub(crate) earlier: Option<Usage>,
    pub(crate) save: Option<SaveCheckpoint<'a>>,
}

impl History<'_> {
    /// That of a run that starts from nothing.
    pub(crate) fn fresh(run: &Run) -> Self {
        let pending = Pending { rounds: run.rounds.map(Rounds::new), ..Pending::default() };
        Self::of(Journal { pending, shards: run.shards(), ..Journal::default() }, None)
    }

    pub(crate) fn of(journal: Journal, earlier: Option<Usage>) -> Self {
        Self { journal, earlier, save: None }
    }
}

impl Description {
    pub(crate) fn answer(
        &self,
        problem: &dyn AnyProblem,
        asked: Question,
        run: &Run,
        History { mut journal, earlier, save }: History,
        sink: Option<SolutionSink>,
    ) -> Result<Answer<Solution>> {
        let limits = &Limits::start(&run.controls);
        run.validate(asked)?;
        self.validate(problem)?;
        let up_to = run.up_to.as_ref().map(|sum| self.equivalence(problem, sum)).transpose()?;
        let mut strategy = self.choose(problem, asked.put_to_strategy(), run)?;
        let (mut options, mut head_start) =
            (run.options.clone(), self.refutation.as_ref().and_then(|refute| refute(problem)));
        let trials = Trials {
            question: asked.put_to_strategy(),
            up_to: match &up_to {
                Some(up_to) if asked != Question::Solve => &up_to.names,
                _ => &[],
            },
            options: &strategy.info.settle(&[])?,
            run,
            is_shared: journal.is_shared() || asked == Question::Estimate,
            limits,
        };
        let is_open = run.strategy.is_none() && options.is_empty() && run.saved_options.is_empty();
        if is_open && head_start.is_none() {
            match self.hold_trials(problem, strategy, &trials) {
                Ok(None) => {}
                Ok(Some(choice)) => {
                    strategy = self.strategy(choice.strategy)?;
                    (options, head_start) = (choice.options, choice.body);
                }
                Err(stop) if stop.reason().is_some() => {
                    journal.pending.is_undecided = true;
                    head_start = Some(Box::new(move |job| (job, Err(stop.clone()))));
                }
                Err(error) => return Err(error),
            }
        }
        let context = Context {
            problem_name: self.name,
            problem,
            views: &self.views,
            strategy: &strategy.info,
            options: &strategy.info.settle_with_saved(&options, &run.saved_options)?,
            proof_checker: strategy.proof_checker.as_deref(),
            bound_checker: strategy.bound_checker.as_deref(),
            certificate_checker: strategy.certificate_checker.as_deref(),
            asked,
            up_to: up_to.as_ref(),
            run,
            limits,
            earlier: earlier.as_ref(),
            save,
        };
        execute(&context, head_start.as_ref().unwrap_or(&strategy.body), journal, sink)
    }

    /// What the problem's chooser picks, or else the variant of the `default` if that prefers itself.
    fn hold_trials(
        &self,
        problem: &dyn AnyProblem,
        default: &Strategy,
        trials: &Trials,
    ) -> Result<Option<RawChoice>> {
        if let Some(chooser) = &self.chooser {
            return trials.go_on().and_then(|()| chooser(problem, trials)).map(Some);
        }
        let next =
            self.strategies.iter().skip_while(|one| one.info.name != default.info.name).nth(1);
        let Some(Strategy { info, as_variant: Some(prefer), .. }) = next else { return Ok(None) };
        Ok(prefer(problem, trials)?.map(|choice| RawChoice { strategy: info.name, ..choice }))
    }

    /// Refuses what [`answer`](Self::answer) would refuse before it ran the strategy.
    pub(crate) fn accepts(
        &self,
        problem: &dyn AnyProblem,
        asked: Question,
        run: &Run,
    ) -> Result<()> {
        if let Some(sum) = &run.up_to {
            self.equivalence(problem, sum)?;
        }
        let question = asked.put_to_strategy();
        let strategy = &self.choose(problem, question, run)?.info;
        strategy.settle_with_saved(&run.options, &run.saved_options)?;
        let refuse = |saves| run.refuse_division(strategy, asked, run.shard.is_some(), saves);
        match (strategy.work)(problem, question) {
            Work::Indivisible => refuse(false),
            Work::Table => refuse(run.record_file.is_some()),
            _ => Ok(()),
        }
    }

    pub(crate) fn has_proofs(&self, problem: &dyn AnyProblem, asked: Question, run: &Run) -> bool {
        self.choose(problem, asked, run).is_ok_and(Strategy::proves)
    }

    pub(crate) fn validate(&self, problem: &dyn AnyProblem) -> Result<()> {
        let mut copy = problem.duplicate();
        for param in &self.views.params {
            if let Some(value) = param.value(&mut *copy) {
                param.setting.check(&value)?;
            }
        }
        problem.validate()
    }

    /// The strategy asked for, or else the first of those that serve best: by taking the options
    /// given, then by having proofs if one is wanted, then by suiting the instance.
    pub(crate) fn choose(
        &self,
        problem: &dyn AnyProblem,
        question: Question,
        run: &Run,
    ) -> Result<&Strategy> {
        ensure!(
            self.questions.contains(&question),
            "{} has no {question}; it has: {}",
            self.name,
            self.questions.iter().join(", ")
        );
        ensure!(question != Question::Check, "check needs a file of solutions");
        let candidates = match &run.strategy {
            Some(name) => std::slice::from_ref(self.strategy(name)?),
            None => &self.strategies,
        };
        let serving =
            candidates.iter().filter(|strategy| (strategy.info.serves)(problem, question));
        let drawbacks = |strategy: &&Strategy| {
            let info = &strategy.info;
            let lacks_proofs = run.proof.is_some() && !strategy.proves();
            let takes_options = info.takes(&run.options) && info.takes(&run.saved_options);
            (!takes_options, lacks_proofs, !(info.suits)(problem, question))
        };
        serving.min_by_key(drawbacks).ok_or_else(|| {
            let scopes = self
                .strategies()
                .map(|info| format!("{} serves {}", info.name, info.scope.unwrap_or("everything")));
            let who = match &run.strategy {
                Some(name) => format!("the strategy {name} cannot"),
                None => "no strategy can".to_owned(),
            };
            Error::new(format!("{who} {question} this: {}", scopes.format("; ")))
        })
    }

    pub(crate) fn strategy(&self, name: &str) -> Result<&Strategy> {
        let found = self.strategies.iter().find(|strategy| strategy.info.name == name);
        found.ok_or_else(|| Error::unknown("strategy", name, self.strategies().map(|one| one.name)))
    }

    /// One solution of each class is kept, and stands for the others.
    pub(super) fn equivalence(&self, problem: &dyn AnyProblem, sum: &str) -> Result<UpTo> {
        let names_of = |kin: &Equivalences| kin.names.iter().map(|one| one.0).collect_vec();
        let all = self.equivalences.iter().flat_map(names_of).collect_vec();
        let asked = sum.split('+').map(str::trim).collect_vec();
        if let Some(stranger) = asked.iter().find(|name| !all.contains(name)) {
            return Err(Error::unknown("equivalence", stranger, all));
        }
        let holds_all = |kin: &&Equivalences| asked.iter().all(|one| names_of(kin).contains(one));
        let kin = self.equivalences.iter().find(holds_all);
        let kin = kin.ok_or_else(|| Error::new(format!("the equivalences {sum} have no sum")))?;
        let names = names_of(kin).into_iter().filter(|name| asked.contains(name)).collect_vec();
        Ok(UpTo { classifier: (kin.prepare)(problem, &names)?, names })
    }
}
