//! The turns of `memo`: it looks for a forest, first hastily and then thoroughly, and then counts.

use alcuin_core::{Question, Result, Trials};

use super::outcome::Method;
use crate::memo::{Forest, Goal, Memo, memo};
use crate::task::{Task, Wanted};

const WORK_PER_STEP: u64 = 16;
/// A bound on its steps is seldom too high by more than this.
const SLACK: f64 = 1e5;

pub(super) struct MemoTrial<'a> {
    task: &'a Task,
    trials: &'a Trials<'a>,
    /// The best forest so far, and whether the search for it was thorough.
    forest: Option<(Forest, bool)>,
    memo: Option<Box<dyn Memo>>,
}

impl<'a> MemoTrial<'a> {
    pub(super) fn new(task: &'a Task, trials: &'a Trials<'a>) -> Self {
        Self { task, trials, forest: None, memo: None }
    }

    pub(super) fn most_steps(&self) -> f64 {
        self.forest.as_ref().map_or(f64::INFINITY, |(forest, _)| forest.most_steps)
    }

    /// On its work.
    pub(super) fn bound(&self) -> f64 {
        self.most_steps() * WORK_PER_STEP as f64
    }

    /// Whether it often meets a subproblem again.
    pub(super) fn has_hits(&self) -> bool {
        self.memo
            .as_ref()
            .map(|memo| memo.steps_and_hits())
            .is_some_and(|[steps, hits]| 4 * hits > steps)
    }

    pub(super) fn take_method(&mut self) -> Option<Method> {
        Some(Method::Memo(self.forest.take()?.0, self.memo.take()?))
    }

    /// `rival` is the work that backtracking seems to need. Gives its method if it has won.
    pub(super) fn turn(&mut self, work: u64, rival: f64) -> Result<Option<Method>> {
        let (trials, incidence, ceiling) =
            (self.trials, &self.task.problem.incidence, self.task.ceiling());
        let (go_on, marks, plausible) =
            (&|| trials.go_on(), incidence.marks.len() as u64, SLACK * rival.min(1e12));
        if self.forest.is_none() && work >= 30 * marks {
            self.forest = Some((Forest::best(incidence, ceiling, true, go_on)?, false));
        }
        if matches!(self.forest, Some((_, false)))
            && work >= marks * if self.bound() <= plausible { 100 } else { 3000 }
        {
            self.forest = Some((Forest::best(incidence, ceiling, false, go_on)?, true));
        }
        let (bound, Some((forest, true))) = (self.bound(), &self.forest) else { return Ok(None) };
        if forest.plan_bytes() > (work.min(trials.spare_bytes() / 4)).max(1 << 20) {
            return Ok(None);
        }
        let memo =
            self.memo.get_or_insert_with(|| memo(incidence, forest, ceiling, trials.spare_bytes()));
        let is_one_enough =
            trials.question() == Question::Solve && self.task.wanted != Wanted::Cheapest;
        // It is sure to win, or it is the only hope, or it may win, or it is a long shot.
        let is_sure = bound < rival && bound < 1e11 && !is_one_enough;
        let share = match bound <= plausible {
            true if rival > 1e4 * work as f64 => 4 * work,
            true => work,
            false => work / 8,
        };
        let goal = if is_one_enough { Goal::Any } else { Goal::All };
        let has_won = is_sure || memo.value(goal, share / WORK_PER_STEP, go_on)?.is_some();
        Ok(if has_won { self.take_method() } else { None })
    }
}
