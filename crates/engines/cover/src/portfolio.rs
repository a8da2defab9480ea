//! The trials by which the default strategy is chosen.
//!
//! They go in rounds, each three times as long as the last. In a round the trees of backtracking are
//! estimated, and the methods that no estimate can judge get a turn at the problem itself. The race ends
//! when a method finishes, or when a tree is so small that another round would be a large share of it.
//! All is measured in [work](Sets::work), so every machine, shard and resume chooses alike.

use std::sync::Arc;

use alcuin_core::{Question, Result, Trials};
use alcuin_sat::{Trial, Variables};

use crate::backtrack::{Dives, Run, Sets, learn_weights};
use crate::encoding;
use crate::memo::{Forest, Goal, Memo, memo};
use crate::minimise::minimise;
use crate::orbits::{Merging, Seeds, Symmetry};
use crate::prices::Prices;
use crate::task::{Task, Wanted};

/// A unit of work is about three nanoseconds.
const FIRST_ROUND: u64 = 100_000;
const LAST_ROUND: u64 = 300_000_000;
const GROWTH: u64 = 3;
/// A tree is searched once it is estimated at no more than so many rounds of the last length.
const ROUNDS_PER_SEARCH: f64 = 60.0;
const WORK_PER_MEMO_STEP: u64 = 16;
const WORK_PER_CONFLICT: u64 = 1000;
/// Looking for symmetry may take this share of what the search would.
const SHARE_OF_LOOKING: f64 = 0.02;
/// From a round of this length on, `orbits` wins if it has cut the work by this factor.
const COLLAPSE_ROUND: u64 = 900_000;
const COLLAPSE: f64 = 1e4;
/// A bound on the steps of `memo` is seldom too high by more than this.
const MEMO_SLACK: f64 = 1e5;
/// Weights and clauses are learnt from dead ends, so they need at least so many for each cover.
const NODES_PER_COVER: f64 = 30.0;
/// Clause learning lists covers one by one.
const MOST_MODELS: usize = 300;
pub(crate) const WARM_UP: u64 = 20_000;

pub(crate) enum Method {
    /// With the inverses of the items' weights, if it has any.
    Backtrack(Option<Vec<u32>>),
    Orbits(Option<Vec<u32>>, Box<Seeds>),
    Memo(Forest, Box<dyn Memo>),
    Sat,
}

/// What a trial that ran to its end has found. For `solve`, the end is the first cover.
pub(crate) struct Settled {
    pub(crate) first: Option<Vec<u32>>,
    pub(crate) covers: u64,
    pub(crate) steps: u64,
}

pub(crate) struct Winner {
    pub(crate) method: Method,
    pub(crate) task: Task,
    pub(crate) is_simplified: bool,
    pub(crate) settled: Option<Settled>,
}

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
        let run = opening.run(work, trials, go_on)?;
        let settled = settled(&run);
        if settled.is_some() || trials.question() == Question::Enumerate && run.covers > 0 {
            return Ok(plainly(task, settled));
        }
    }
    // A certificate is of the problem as it is written.
    let simple = if trials.wants_proof() { task.clone() } else { task.simplified(go_on)? };
    let is_simplified = 20 * simple.problem.incidence.marks.len() < 19 * incidence.marks.len();
    let task = if is_simplified { simple.clone() } else { task };
    let trees = vec![if is_simplified { Tree::new(&task, None) } else { opening }];
    let mut race = Race {
        trials,
        task: &task,
        simple: &simple,
        trees,
        forest: None,
        memo: None,
        clauses: None,
        orbits: Orbits::Unknown,
    };
    let (method, settled) = race.run()?;
    let task = if matches!(method, Method::Memo(..)) { simple } else { task };
    Ok(Winner { method, task, is_simplified, settled })
}

fn settled(run: &Run) -> Option<Settled> {
    run.is_finished().then(|| Settled {
        first: run.first.clone(),
        covers: run.covers,
        steps: run.nodes(),
    })
}

/// A rule of branching, and what is known of its tree.
struct Tree {
    scales: Option<Vec<u32>>,
    sets: Sets,
    dives: Dives,
}

impl Tree {
    fn new(task: &Task, scales: Option<Vec<u32>>) -> Self {
        let mut sets = Sets::new(&task.problem.incidence);
        scales.iter().for_each(|scales| sets.weigh(scales));
        Self { dives: Dives::new(&task.problem.incidence, scales.is_some()), scales, sets }
    }

    fn run<'a>(
        &mut self,
        work: u64,
        trials: &Trials,
        go_on: &'a dyn Fn() -> Result<()>,
    ) -> Result<Run<'a>> {
        let run = Run::for_work(work, go_on);
        if trials.question() == Question::Solve { run.until(&|_| true) } else { run }
            .on(&mut self.sets)
    }

    fn method(&self) -> Method {
        Method::Backtrack(self.scales.clone())
    }
}

struct Race<'a> {
    trials: &'a Trials<'a>,
    task: &'a Task,
    /// `memo` always simplifies.
    simple: &'a Task,
    trees: Vec<Tree>,
    /// The best forest so far, and whether the search for it was thorough.
    forest: Option<(Forest, bool)>,
    memo: Option<Box<dyn Memo>>,
    clauses: Option<(Trial, Variables<u32>)>,
    orbits: Orbits,
}

/// What is known of the problem's symmetry.
enum Orbits {
    Unknown,
    Useless,
    Found(Arc<Symmetry>),
    Growing(Box<Seeds>),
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
        let better = |one: &Tree, other: &Tree| other.dives.work() < one.dives.work();
        self.trees
            .iter()
            .fold(&self.trees[0], |one, other| if better(one, other) { other } else { one })
    }

    /// Whether the dives have met few covers, or none.
    fn is_tight(&self) -> bool {
        self.trees[0].dives.nodes() > NODES_PER_COVER * self.trees[0].dives.covers()
    }

    fn round(&mut self, work: u64) -> Result<Finish> {
        let (trials, question) = (self.trials, self.trials.question());
        let go_on = &|| trials.go_on();
        if self.trees.len() == 1
            && self.is_tight()
            && work >= self.trees[0].dives.work_per_node() * WARM_UP / 2
        {
            let scales = learn_weights(&self.task.problem.incidence, WARM_UP, go_on)?;
            self.trees.push(Tree::new(self.task, Some(scales)));
        }
        let best = self.best_tree().dives.work();
        for tree in &mut self.trees {
            let share = if tree.dives.work() > 1e3 * best { 16 } else { 2 };
            tree.dives.go_on(&mut tree.sets, work / share, go_on)?;
            if matches!(question, Question::Solve | Question::Enumerate) {
                let run = tree.run(work / 2, trials, go_on)?;
                if run.is_finished() || run.covers > 0 {
                    return Ok(Some((tree.method(), settled(&run))));
                }
            }
        }
        let (best, covers) = (self.best_tree().dives.work(), self.best_tree().dives.covers());
        let merged = self.orbits_turn(work, best)?;
        if let Some(memo) = self.memo_turn(work, best.min(merged))? {
            return Ok(Some((memo, None)));
        }
        let has_collapsed =
            work >= COLLAPSE_ROUND && COLLAPSE * merged < best.min(self.memo_bound());
        if best.min(merged) <= ROUNDS_PER_SEARCH * work as f64 || has_collapsed {
            return Ok(Some((self.best_search(), None)));
        }
        let is_allowed =
            !trials.wants_proof() && (question != Question::Solve || !trials.needs_tree_search());
        let is_promising =
            self.is_tight() && (question == Question::Solve || covers < MOST_MODELS as f64);
        if is_allowed && is_promising && work >= 200 * self.marks() {
            self.sat_turn(work)
        } else {
            Ok(None)
        }
    }

    /// Gives the most work that `orbits` seems to need, where plain backtracking needs `best`.
    fn orbits_turn(&mut self, work: u64, best: f64) -> Result<f64> {
        let (incidence, go_on) = (&self.task.problem.incidence, &self.trials.limits());
        if self.trials.question().lists() || incidence.has_repeats || !best.is_finite() {
            return Ok(f64::INFINITY);
        }
        if let Orbits::Unknown = self.orbits {
            let allowed = (best * SHARE_OF_LOOKING).min(4.0 * work as f64) as u64;
            self.orbits = match Symmetry::within(incidence, allowed, go_on)? {
                Some(symmetry) if symmetry.order == 1_u8.into() => Orbits::Useless,
                Some(symmetry) => Orbits::Found(symmetry.into()),
                None => Orbits::Unknown,
            };
        }
        if let Orbits::Found(symmetry) = &self.orbits
            && Seeds::work_to_begin(incidence, symmetry)
                <= (best / 4.0).min(100.0 * work as f64) as u64
        {
            self.orbits = Orbits::Growing(
                Seeds::begin(incidence, symmetry, Merging::Subproblems, go_on)?.into(),
            );
        }
        let Orbits::Growing(seeds) = &mut self.orbits else { return Ok(f64::INFINITY) };
        // The more that it has saved so far, the longer its turn.
        let share = libm::log2(best / seeds.work_left).clamp(1.0, 16.0) as u64;
        seeds.grow(
            seeds.work() + share * work,
            &|tasks, each| Ok((0..tasks).map(each).collect()),
            go_on,
        )?;
        Ok(seeds.work_left)
    }

    /// Of the best tree, merged if that is clearly less work.
    fn best_search(&mut self) -> Method {
        let (orbits, tree) =
            (std::mem::replace(&mut self.orbits, Orbits::Useless), self.best_tree());
        match orbits {
            Orbits::Growing(seeds)
                if seeds.greatest_seed < u64::MAX
                    && seeds.work_left < 0.9 * self.trees[0].dives.work() =>
            {
                Method::Orbits(tree.scales.clone(), seeds)
            }
            _ => tree.method(),
        }
    }

    fn memo_bound(&self) -> f64 {
        self.forest
            .as_ref()
            .map_or(f64::INFINITY, |(forest, _)| forest.most_steps * WORK_PER_MEMO_STEP as f64)
    }

    fn memo_method(&mut self) -> Option<Method> {
        Some(Method::Memo(self.forest.take()?.0, self.memo.take()?))
    }

    /// `rival` is the work that backtracking seems to need. Gives the memo if it has won.
    fn memo_turn(&mut self, work: u64, rival: f64) -> Result<Option<Method>> {
        let (trials, incidence, ceiling) =
            (self.trials, &self.simple.problem.incidence, self.simple.ceiling());
        let (go_on, marks) = (&|| trials.go_on(), incidence.marks.len() as u64);
        let bound = |forest: &Forest| forest.most_steps * WORK_PER_MEMO_STEP as f64;
        let is_plausible = |forest: &Forest| bound(forest) <= MEMO_SLACK * rival.min(1e12);
        if self.forest.is_none() && work >= 30 * marks {
            self.forest = Some((Forest::best(incidence, ceiling, true, go_on)?, false));
        }
        if let Some((forest, is_thorough @ false)) = &mut self.forest
            && (is_plausible(forest) && work >= 100 * marks || work >= 3000 * marks)
        {
            (*forest, *is_thorough) = (Forest::best(incidence, ceiling, false, go_on)?, true);
        }
        let Some((forest, true)) = &self.forest else { return Ok(None) };
        if forest.plan_bytes() > (work.min(trials.spare_bytes() / 4)).max(1 << 20) {
            return Ok(None);
        }
        let memo =
            self.memo.get_or_insert_with(|| memo(incidence, forest, ceiling, trials.spare_bytes()));
        let is_one_enough =
            trials.question() == Question::Solve && self.task.wanted != Wanted::Cheapest;
        let goal = if is_one_enough { Goal::Any } else { Goal::All };
        // It is sure to win, or it is the only hope, or it may win, or it is a long shot.
        let is_sure = bound(forest) < rival && bound(forest) < 1e11 && !is_one_enough;
        let steps = match is_plausible(forest) {
            true if rival > 1e4 * work as f64 => 4 * work,
            true => work,
            false => work / 8,
        } / WORK_PER_MEMO_STEP;
        let has_won = is_sure || memo.value(goal, steps, go_on)?.is_some();
        Ok(if has_won { self.memo_method() } else { None })
    }

    fn sat_turn(&mut self, work: u64) -> Result<Finish> {
        let incidence = &self.task.problem.incidence;
        let (clauses, options) =
            self.clauses.get_or_insert_with(|| Trial::new(|cnf| encoding::encode(incidence, cnf)));
        let (is_solve, conflicts) =
            (self.trials.question() == Question::Solve, work / WORK_PER_CONFLICT);
        let most = if is_solve { 1 } else { MOST_MODELS };
        let (models, is_complete) = clauses.models(most, conflicts, &|| self.trials.go_on())?;
        let first = models.first().map(|model| encoding::decode(options, model));
        let is_settled = is_complete || is_solve && first.is_some();
        let settled = Settled { first, covers: models.len() as u64, steps: conflicts };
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
            Ok(run.first.map(|chosen| sorted.cost(&chosen)))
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
        } else if let Some(memo) = self.memo_turn(work, 10.0 * work as f64)? {
            return Ok(Some((memo, None)));
        }
        let is_hopeless = self.forest.as_ref().is_some_and(|(forest, _)| forest.most_steps > 1e13);
        Ok(is_hopeless.then_some((Method::Backtrack(None), None)))
    }

    /// When no method has finished, and the best tree is large.
    fn best_guess(&mut self) -> Method {
        /// About a day.
        const HOPELESS: f64 = 3e13;
        let (tree, is_solve) =
            (self.best_tree().dives.work(), self.trials.question() == Question::Solve);
        let most_steps =
            self.forest.as_ref().map_or(f64::INFINITY, |(forest, _)| forest.most_steps);
        let [steps, hits] = self.memo.as_ref().map_or([0, 0], |memo| memo.steps_and_hits());
        let has_hope = 4 * hits > steps
            && (most_steps < tree.min(1e13) || tree > HOPELESS && !self.is_tight());
        match self.memo_method() {
            Some(memo) if has_hope && (self.task.wanted == Wanted::All || most_steps < 1e11) => {
                memo
            }
            _ if tree > HOPELESS && is_solve && self.clauses.is_some() => Method::Sat,
            _ => self.best_search(),
        }
    }
}
