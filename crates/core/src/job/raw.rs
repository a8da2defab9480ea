//! A [`Job`](crate::Job) with its types erased: it puts a strategy's searches on the driver, and their
//! results among its claims.

use std::io::{BufRead, Write};

use num_bigint::BigUint;
use serde_json::Value;

use super::claims::Claims;
use super::context::{Context, UpTo};
use super::estimate::Probed;
use super::proof;
use crate::driver::{
    Driver, Found, Hooks, Journal, Order, Search, Sharing, SpotChecks, Totals, Tree,
};
use crate::erased::{AnyProblem, Solution};
use crate::error::{Error, ErrorKind, Result};
use crate::fact::names::LABELLED;
use crate::json::Json;
use crate::record::{ProofFile, Usage};
use crate::terms::{Evidence, Question, Reason, Simd};

/// Where an enumeration's solutions go.
pub(crate) struct SolutionSink<'a> {
    /// Makes a solution's line, on the thread that found it.
    pub(crate) line: &'a (dyn Fn(&Solution) -> Result<String> + Sync),
    /// Takes solutions in order on the calling thread, and says whether more are wanted.
    pub(crate) take: &'a mut dyn FnMut(&Found) -> bool,
}

/// The open decision of an optimisation, and what it has put aside.
pub(super) struct Decision<'a> {
    pub(super) bound: Option<i64>,
    /// Whether finding nothing would end the optimisation.
    pub(super) is_decisive: bool,
    pub(super) claims: Claims,
    pub(super) question: Question,
    pub(super) up_to: Option<&'a UpTo>,
}

pub(crate) struct RawJob<'a> {
    pub(super) context: &'a Context<'a>,
    /// What the strategy is asked. To estimate, it is asked to count.
    pub(super) question: Question,
    pub(super) up_to: Option<&'a UpTo>,
    pub(super) driver: Driver<'a>,
    pub(super) claims: Claims,
    pub(super) decision: Option<Decision<'a>>,
    /// Whether a search has counted or listed the solutions.
    has_counted: bool,
    /// Whether the last search or tally counted any.
    has_solutions_counted: bool,
    /// Whether a search has taken the place of an earlier one's solutions, and no count was stated since.
    pub(super) has_lost_count: bool,
    pub(super) proof: Option<ProofFile>,
    pub(super) probed: Option<Probed>,
    pub(super) simd_cap: Option<Simd>,
    pub(super) simd: Simd,
    pub(super) sink: Option<SolutionSink<'a>>,
}

impl<'a> RawJob<'a> {
    pub(super) fn new(
        context: &'a Context<'a>,
        journal: Journal,
        sink: Option<SolutionSink<'a>>,
    ) -> Result<Self> {
        let question = context.asked.put_to_strategy();
        let objective =
            if question == Question::Explore { None } else { context.problem.objective() };
        Ok(Self {
            context,
            question,
            up_to: if question == Question::Solve { None } else { context.up_to },
            driver: Driver::new(&context.run.controls, context.limits, journal),
            claims: Claims::new(objective),
            decision: None,
            has_counted: false,
            has_solutions_counted: false,
            has_lost_count: false,
            proof: None,
            probed: None,
            simd_cap: context.run.simd_cap()?,
            simd: Simd::Scalar,
            sink,
        })
    }

    pub(super) fn usage(&self) -> Usage {
        Usage::of(self.context.limits, self.driver.threads(), self.driver.steps, self.simd)
    }

    pub(super) fn param(&self, name: &str) -> Result<Value> {
        let param = self.context.views.params.iter().find(|param| param.setting.name == name);
        let value = param.and_then(|param| param.value(&mut *self.context.problem.duplicate()));
        value.ok_or_else(|| Error::fault(format!("it reads {name:?}, which is no plain parameter")))
    }

    pub(super) fn witness(&mut self, solution: Solution) -> Result<()> {
        let value = checked(self.context.problem, &solution)?;
        self.claims.offer(solution, value);
        Ok(())
    }

    pub(super) fn search(&mut self, tree: &dyn Tree) -> Result<()> {
        if self.question == Question::Solve {
            // A strategy that goes case by case has its answer once a case has a solution.
            let is_solved = self.claims.counted.is_some() && self.claims.count > BigUint::ZERO;
            return if is_solved { Ok(()) } else { self.drive(tree, None)? };
        }
        self.count_once()?;
        match self.question {
            Question::Sample => self.sample_by_search(tree),
            _ => self.drive(tree, self.up_to)?,
        }
    }

    /// Shards, estimates and samples are of one tree, so the counts of several cannot be added up.
    pub(super) fn count_once(&mut self) -> Result<()> {
        match std::mem::replace(&mut self.has_counted, true) {
            false => Ok(()),
            true => Err(two_searches()),
        }
    }

    /// Shards share the search that counts, and those before it only if there are rounds.
    fn sharing_of_finds(&self) -> Sharing {
        let has_rounds = self.driver.journal.pending.rounds.is_some();
        if self.context.asked == Question::Solve || has_rounds {
            Sharing::IfLong
        } else {
            Sharing::Never
        }
    }

    pub(super) fn wants_proof(&self) -> bool {
        let Context { run, proof_checker, bound_checker, .. } = *self.context;
        run.proof.is_some()
            && self.decision.as_ref().is_none_or(|decision| match decision.bound {
                Some(_) => decision.is_decisive && bound_checker.is_some(),
                None => proof_checker.is_some(),
            })
    }

    pub(super) fn prove(&mut self, write: proof::Writer) -> Result<()> {
        let Context { run, proof_checker, bound_checker, problem, options, limits, .. } =
            *self.context;
        let bound = self.decision.as_ref().and_then(|decision| decision.bound);
        let (Some(path), Some(check), true) = (&run.proof, proof_checker, self.wants_proof())
        else {
            return Err(Error::fault("it gives a proof that is not wanted, or has no checker"));
        };
        let check = &|proof: &mut dyn BufRead| match bound.zip(bound_checker) {
            Some((bound, check)) => check(problem, options, bound, proof),
            None => check(problem, options, proof),
        };
        self.proof = Some(proof::save(path, limits, write, check)?);
        Ok(())
    }

    /// The search of a tally. It fails if that cannot begin, and otherwise says how it ended.
    pub(super) fn before_report(&mut self, tree: &dyn Tree) -> Result<Result<()>> {
        let ending = self.drive(tree, None)?;
        if let Some(probed) = &self.probed {
            self.claims.count = probed.estimate.met.into();
        }
        Ok(ending)
    }

    /// Likewise, for a search that claims nothing.
    pub(super) fn only_tally(&mut self, tree: &dyn Tree) -> Result<Result<()>> {
        Ok(self.on_driver(&Search::unchecked(tree, 0, Order::Any), Sharing::Never, &|_, _| {})?.1)
    }

    pub(super) fn after_report(&mut self, ending: Result<()>, reported: Result<()>) -> Result<()> {
        if let Some(probed) = &mut self.probed {
            // Probes add up the walk's count, which says nothing if the report has another.
            probed.has_solutions =
                reported.is_ok() && self.claims.count == probed.estimate.met.into();
            (self.claims.count, self.claims.counted) = (BigUint::ZERO, None);
            return ending;
        }
        reported.and(ending).inspect_err(|_| self.claims.counted = None)
    }

    pub(super) fn first(&mut self, tree: &dyn Tree, may_share: bool) -> Result<Option<Json>> {
        let sharing = if may_share { self.sharing_of_finds() } else { Sharing::Never };
        let search = Search::unchecked(tree, 1, Order::Search);
        let (mut totals, ending) = self.on_driver(&search, sharing, &|_, _| {})?;
        ending.map(|()| totals.solutions.pop().map(Solution::take))
    }

    pub(super) fn certify(
        &mut self,
        write: &dyn Fn(&BigUint, &mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let Context { run, certificate_checker, problem, limits, asked, .. } = *self.context;
        let claims = &mut self.claims;
        let is_none =
            claims.none.is_some() || claims.counted.is_some() && claims.count == BigUint::ZERO;
        let is_exact = is_none || asked == Question::Count && claims.counted.is_some();
        let is_due = is_exact && self.decision.is_none();
        let (Some(path), Some(checker), true) = (&run.proof, certificate_checker, is_due) else {
            return Ok(());
        };
        let check = &|certificate: &mut dyn BufRead| {
            proof::derives(checker(problem, certificate)?, &claims.count)
        };
        self.proof =
            Some(proof::save(path, limits, Box::new(|out| write(&claims.count, out)), check)?);
        (claims.counted, claims.none) = (Some(Evidence::Proof), is_none.then_some(Evidence::Proof));
        Ok(())
    }

    /// Checks a solution that is to be listed. With an objective, it must be as good as the witness.
    pub(super) fn checker(&self) -> impl Fn(&Solution) -> Result<()> + Sync + use<'a> {
        let problem = self.context.problem;
        let optimum = problem.objective().and(self.claims.value);
        move |solution| {
            let value = checked(problem, solution)?;
            if optimum.is_some() && value != optimum {
                return Err(Error::fault("it lists a solution whose value is not the best"));
            }
            Ok(())
        }
    }

    /// Fails if the search cannot begin. Otherwise says how it ended.
    fn drive(&mut self, tree: &dyn Tree, up_to: Option<&UpTo>) -> Result<Result<()>> {
        let Context { problem, asked, run, limits, .. } = *self.context;
        let check = &self.checker();
        let (quota, order) = match self.question {
            Question::Solve => (1, Order::Search),
            Question::Count => (1, Order::Any),
            Question::Enumerate => (run.limit.unwrap_or(u64::MAX), Order::Search),
            _ => return Err(Error::fault("it explores with a search for solutions")),
        };
        let is_deciding = self.decision.is_some();
        self.has_lost_count |= self.has_solutions_counted;
        let has_gaps = order == Order::Any && up_to.is_none() && asked != Question::Estimate;
        let search = Search {
            tree,
            parse: &|json| problem.parse(json),
            check,
            spot_checks: has_gaps.then(|| SpotChecks::new(&run.controls)),
            classifier: up_to.map(|up_to| &*up_to.classifier),
            line: if is_deciding { None } else { self.sink.as_ref().map(|sink| sink.line) },
            quota,
            order,
        };
        if asked == Question::Estimate && !is_deciding {
            let seconds_before = limits.cpu_time().as_secs_f64();
            let estimate = self.driver.estimate(&search)?;
            self.probed = Some(Probed { seconds_before, estimate, has_solutions: true });
            return Ok(Err(Error::stopped(Reason::Method)));
        }

        let settle = |claims: &mut Claims, totals: Totals| {
            if let Some(first) = totals.solutions.first() {
                claims.value = problem.value(first);
                claims.solutions = totals.solutions;
            }
            (claims.count, claims.counted) = (totals.count.into(), None);
            if up_to.is_some() {
                claims.facts.insert(LABELLED.to_owned(), totals.members.into());
            }
        };
        let sharing = if is_deciding { self.sharing_of_finds() } else { Sharing::Always };
        let (totals, ending) = self.on_driver(&search, sharing, &settle)?;
        self.has_solutions_counted = self.question != Question::Solve && totals.count > 0;
        settle(&mut self.claims, totals);
        self.claims.counted = ending.is_ok().then_some(Evidence::Search);
        Ok(ending)
    }

    /// `settle` puts a running search's totals among the claims of a checkpoint.
    pub(super) fn on_driver(
        &mut self,
        search: &Search,
        sharing: Sharing,
        settle: &dyn Fn(&mut Claims, Totals),
    ) -> Result<(Totals, Result<()>)> {
        let (context, threads) = (self.context, self.driver.threads());
        let mut save = |totals, journal: &Journal, steps| {
            let standing = self.decision.as_ref().map_or(&self.claims, |it| &it.claims);
            let mut claims = standing.copy(context.problem)?;
            if self.decision.is_none() {
                settle(&mut claims, totals);
            }
            context.checkpoint(
                claims,
                journal,
                Usage::of(context.limits, threads, steps, self.simd),
            )
        };
        let mut sink = if search.line.is_some() { self.sink.as_mut() } else { None };
        let hooks = Hooks {
            sink: &mut |found| sink.as_mut().is_none_or(|sink| (sink.take)(found)),
            save: if context.save.is_some() { Some(&mut save) } else { None },
        };
        self.driver.drive(search, sharing, hooks)
    }
}

pub(super) fn two_searches() -> Error {
    Error::fault("it answers with two searches; make each case a child of one search's root")
}

/// The value of a strategy's solution. One that breaks a rule is the strategy's fault.
fn checked(problem: &dyn AnyProblem, solution: &Solution) -> Result<Option<i64>> {
    match problem.check(solution) {
        Ok(()) => Ok(problem.value(solution)),
        Err(broken) => Err(broken.at("its solution is wrong").of_kind(ErrorKind::Fault)),
    }
}
