//! The rounds of the trials.

use alcuin_core::{Question, Result, Trials};
use alcuin_sat::{Trial, Variables};

use super::memo_trial::MemoTrial;
use super::orbits_trial::OrbitsTrial;
use super::outcome::{Method, Settled, Winner};
use super::sprint::Sprint;
use super::tree::Tree;
use crate::backtrack::{Run, Sets, learn_weights};
use crate::encoding;
use crate::minimise::minimise;
use crate::prices::Prices;
use crate::task::{Task, Wanted};

/// A unit of work is about three nanoseconds.
const FIRST_ROUND: u64 = 100_000;
const LAST_ROUND: u64 = 300_000_000;
const GROWTH: u64 = 3;
/// A tree is searched once it is estimated at no more than so many rounds of the last length.
const ROUNDS_PER_SEARCH: f64 = 60.0;
/// A search of up to this much work hardly needs a second thread. It first gets so many times its estimate.
const LONGEST_SPRINT: f64 = 6e7;
const SPRINT_ALLOWANCE: f64 = 10.0;
/// After that, its tree is taken to need so many rounds, whatever the dives say.
const AFTER_OVERRUN: f64 = 1e5;
const WORK_PER_CONFLICT: u64 = 1000;
/// From a round of this length on, `orbits` wins if it has cut the work by this factor.
const COLLAPSE_ROUND: u64 = 900_000;
const COLLAPSE: f64 = 1e4;
/// Weights and clauses are learnt from dead ends, so they need at least so many for each cover.
const NODES_PER_COVER: f64 = 30.0;
/// Clause learning lists covers one by one.
const MOST_MODELS: usize = 256;
pub(crate) const WARM_UP: u64 = 20_000;

type Finish = Option<(Method, Option<Settled>)>;

pub(crate) fn race(task: Task, trials: &Trials) -> Result<Winner> {
    let (go_on, incidence) = (&|| trials.go_on(), &task.problem.incidence);
    let plainly = |task, settled| Winner {
        method: Method::Backtrack(None),
        task,
        is_simplified: false,
        settled,
    };
    if 3 * Sets::bytes(incidence) > trials.spare_bytes() {
        return Ok(plainly(task, None));
    }
    // Many files are easy, and many questions want only their first few covers.
    let mut opening = Tree::new(&task, None);
    let work = FIRST_ROUND + 2 * incidence.marks.len() as u64;
    if task.wanted == Wanted::All {
        let (covers, settled) = opening.run(work, trials)?;
        if settled.is_some() || trials.question() == Question::Enumerate && covers > 0 {
            return Ok(plainly(task, settled));
        }
    }
    // A certificate is of the problem as it is written.
    let simple = if trials.wants_proof() { task.clone() } else { task.simplified(go_on)? };
    let is_simplified = 20 * simple.problem.incidence.marks.len() < 19 * incidence.marks.len();
    let task = if is_simplified { simple.clone() } else { task };
    let trees = vec![if is_simplified { Tree::new(&task, None) } else { opening }];
    let (memo, orbits) = (MemoTrial::new(&simple, trials), OrbitsTrial::Unknown);
    let mut race = Race {
        trials,
        task: &task,
        trees,
        memo,
        orbits,
        clauses: None,
        models_asked: 1,
        sprint: None,
    };
    let (method, settled) = race.run()?;
    let task = if matches!(method, Method::Memo(..)) { simple } else { task };
    Ok(Winner { method, task, is_simplified, settled })
}

struct Race<'a> {
    trials: &'a Trials<'a>,
    task: &'a Task,
    trees: Vec<Tree>,
    memo: MemoTrial<'a>,
    orbits: OrbitsTrial,
    clauses: Option<(Trial, Variables<u32>)>,
    models_asked: usize,
    /// One that has overrun its estimate.
    sprint: Option<Sprint>,
}

impl Race<'_> {
    fn run(&mut self) -> Result<(Method, Option<Settled>)> {
        let mut work = FIRST_ROUND;
        while work <= LAST_ROUND {
            let finish = if self.task.wanted == Wanted::All {
                self.round(work)?
            } else {
                self.priced_round(work)?
            };
            if let Some(finish) = finish {
                return Ok(finish);
            }
            work *= GROWTH;
        }
        Ok((self.best_guess(), None))
    }

    fn marks(&self) -> u64 {
        self.task.problem.incidence.marks.len() as u64
    }

    fn best_tree(&self) -> &Tree {
        self.trees
            .iter()
            .min_by(|one, other| one.dives.work().total_cmp(&other.dives.work()))
            .unwrap_or(&self.trees[0])
    }

    /// Whether the dives have met few covers, or none.
    fn is_tight(&self) -> bool {
        self.trees[0].dives.nodes() > NODES_PER_COVER * self.trees[0].dives.covers()
    }

    fn round(&mut self, work: u64) -> Result<Finish> {
        let (trials, question) = (self.trials, self.trials.question());
        let go_on = &|| trials.go_on();
        let has_overrun = self.sprint.is_some();
        let thrift = if has_overrun { 8 } else { 1 };
        if self.trees.len() == 1
            && self.is_tight()
            && work / thrift >= self.trees[0].dives.work_per_node() * WARM_UP / 2
        {
            let scales = learn_weights(&self.task.problem.incidence, WARM_UP, go_on)?;
            self.trees.push(Tree::new(self.task, Some(scales)));
        }
        let (best, budget) = (self.best_tree().dives.work(), ROUNDS_PER_SEARCH * work as f64);
        for tree in &mut self.trees {
            let share =
                if tree.dives.work() > 1e3 * best.min(budget) && best.is_finite() { 8 } else { 2 };
            tree.dives.go_on(&mut tree.sets, work / share / thrift, go_on)?;
            if matches!(question, Question::Solve | Question::Enumerate) {
                let (covers, settled) = tree.run(work / 2 / thrift, trials)?;
                if settled.is_some() || covers > 0 {
                    return Ok(Some((Method::Backtrack(tree.scales.clone()), settled)));
                }
            }
        }
        let (plain, tree) = (&self.trees[0].dives, &self.best_tree().dives);
        let (best, covers, doubts) = (tree.work(), tree.covers(), [tree.doubt(), plain.doubt()]);
        let merged = self.orbits.turn(&self.task.problem.incidence, work, best, trials)?;
        let (likely, at_worst) = (best.min(merged), (best * doubts[0]).min(merged * doubts[1]));
        let rival = if has_overrun { likely.max(AFTER_OVERRUN * work as f64) } else { likely };
        if let Some(memo) = self.memo.turn(work, rival)? {
            return Ok(Some((memo, None)));
        }
        let has_collapsed =
            work >= COLLAPSE_ROUND && COLLAPSE * merged < best.min(self.memo.bound());
        let is_near = at_worst <= budget || has_collapsed;
        let is_weighted = self.best_tree().scales.is_some();
        if is_near
            && self
                .sprint
                .as_ref()
                .is_none_or(|sprint| is_weighted && sprint.method.scales().is_none())
        {
            let method = self.best_search();
            if likely > LONGEST_SPRINT && !has_overrun || question.lists() || trials.wants_proof() {
                return Ok(Some((method, None)));
            }
            self.sprint = Some(Sprint::new(&self.task.problem.incidence, method, trials)?);
        }
        let work_per_step = best / self.best_tree().dives.nodes();
        let sat_work = self.sat_share(covers, work, rival > 3.0 * budget) * work;
        if let Some(sprint) = &mut self.sprint {
            let due = if is_near {
                (SPRINT_ALLOWANCE * likely).min(2.0 * LONGEST_SPRINT) - sprint.spent
            } else {
                0.0
            };
            let share = if sat_work > work { 2 } else { 8 };
            if let Some(settled) =
                sprint.turn(due.max((share * work) as f64), work_per_step, trials)?
            {
                return Ok(self.sprint.take().map(|sprint| (sprint.method, Some(settled))));
            }
        }
        if sat_work > 0 { self.sat_turn(sat_work) } else { Ok(None) }
    }

    /// How many rounds' worth clause learning gets. It lists covers one by one, and is weak at multiplicities.
    fn sat_share(&self, covers: f64, work: u64, is_only_hope: bool) -> u64 {
        let (trials, is_solve) = (self.trials, self.trials.question() == Question::Solve);
        let is_allowed = !(trials.wants_proof() || is_solve && trials.needs_tree_search());
        let has_few = is_solve || covers.max(self.models_asked as f64) <= MOST_MODELS as f64;
        match is_allowed && has_few && self.is_tight() && work >= 50 * self.marks() {
            true if is_only_hope && self.task.problem.incidence.is_plain() => 5,
            is_promising => is_promising.into(),
        }
    }

    /// Of the best tree, merged if that is clearly less work.
    fn best_search(&mut self) -> Method {
        let scales = self.best_tree().scales.clone();
        let sprinted = self.sprint.as_mut().and_then(Sprint::take_seeds);
        match sprinted.or_else(|| self.orbits.take_seeds(self.trees[0].dives.work())) {
            Some(seeds) => Method::Orbits(scales, seeds),
            None => Method::Backtrack(scales),
        }
    }

    fn sat_turn(&mut self, work: u64) -> Result<Finish> {
        let incidence = &self.task.problem.incidence;
        let (clauses, options) =
            self.clauses.get_or_insert_with(|| Trial::new(|cnf| encoding::encode(incidence, cnf)));
        let (is_solve, conflicts) =
            (self.trials.question() == Question::Solve, work / WORK_PER_CONFLICT);
        // The solver is allowed more for each model that it may find, so it is asked for few at first.
        let (models, is_complete) = loop {
            let (models, is_complete) =
                clauses.models(self.models_asked, conflicts, &|| self.trials.go_on())?;
            if is_complete || is_solve || models.len() < self.models_asked {
                break (models, is_complete);
            }
            self.models_asked *= 16;
            if self.models_asked > MOST_MODELS {
                return Ok(None);
            }
        };
        let specimens = models.iter().map(|model| encoding::decode(options, model)).collect();
        let is_settled = is_complete || is_solve && !models.is_empty();
        let settled = Settled { specimens, covers: models.len().into(), steps: conflicts };
        Ok(is_settled.then_some((Method::Sat, Some(settled))))
    }

    /// Costs prune a tree by more than dives can tell, so it is searched, for as long as `memo` has a chance.
    fn priced_round(&mut self, work: u64) -> Result<Finish> {
        let go_on = &|| self.trials.go_on();
        let (prices, sorted) = Prices::of(&self.task.problem, go_on)?;
        let (mut sets, mut is_cut_short) = (Sets::new(&sorted.incidence), false);
        let mut search = |ceiling: Option<i64>, is_one_enough: bool| {
            let is_within =
                &|chosen: &[u32]| ceiling.is_none_or(|most| sorted.cost(chosen) <= most);
            let run = Run::for_work(work.saturating_sub(sets.work), go_on).within(&prices, ceiling);
            let run = if is_one_enough { run.until(is_within) } else { run }.on(&mut sets)?;
            is_cut_short |= !run.is_finished();
            Ok(run.specimens.covers.first().map(|chosen| sorted.cost(chosen)))
        };
        let ceiling = match self.task.wanted {
            Wanted::AtMost(cost) => Some(cost),
            _ => minimise(prices.lower_bound(), &mut |_, ceiling| search(ceiling, true))?,
        };
        if ceiling.is_some() {
            search(
                ceiling,
                matches!(self.trials.question(), Question::Solve | Question::Enumerate),
            )?;
        }
        if !is_cut_short {
            return Ok(Some((Method::Backtrack(None), None)));
        } else if let Some(memo) = self.memo.turn(work, 10.0 * work as f64)? {
            return Ok(Some((memo, None)));
        }
        let is_hopeless = (1e13..f64::INFINITY).contains(&self.memo.most_steps());
        Ok(is_hopeless.then_some((Method::Backtrack(None), None)))
    }

    /// When no method has finished, and the best tree is large.
    fn best_guess(&mut self) -> Method {
        /// About a day.
        const HOPELESS: f64 = 3e13;
        let (tree, is_solve) =
            (self.best_tree().dives.work(), self.trials.question() == Question::Solve);
        let most_steps = self.memo.most_steps();
        let has_hope = self.memo.has_hits()
            && (most_steps < tree.min(1e13) || tree > HOPELESS && !self.is_tight());
        match self.memo.take_method() {
            Some(memo) if has_hope && (self.task.wanted == Wanted::All || most_steps < 1e11) => {
                memo
            }
            _ if tree > HOPELESS && is_solve && self.clauses.is_some() => Method::Sat,
            _ => self.best_search(),
        }
    }
}
