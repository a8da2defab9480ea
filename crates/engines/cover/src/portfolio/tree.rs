//! A rule of branching, and what is known of its tree.

use alcuin_core::{Question, Result, Trials};

use super::outcome::Settled;
use crate::backtrack::{Dives, Run, Sets};
use crate::task::Task;

pub(super) struct Tree {
    pub(super) scales: Option<Vec<u32>>,
    pub(super) sets: Sets,
    pub(super) dives: Dives,
}

impl Tree {
    pub(super) fn new(task: &Task, scales: Option<Vec<u32>>) -> Self {
        let mut sets = Sets::new(&task.problem.incidence);
        scales.iter().for_each(|scales| sets.weigh(scales));
        Self { dives: Dives::new(&task.problem.incidence, scales.is_some()), scales, sets }
    }

    /// Searches from the start. Gives the covers that it met, and the answer if it came to that.
    pub(super) fn run(&mut self, work: u64, trials: &Trials) -> Result<(u64, Option<Settled>)> {
        let go_on = &|| trials.go_on();
        let run = Run::for_work(work, go_on);
        let run = if trials.question() == Question::Solve { run.until(&|_| true) } else { run }
            .on(&mut self.sets)?;
        let settled = || Settled {
            specimens: run.specimens.covers.clone(),
            covers: run.covers.into(),
            steps: run.nodes(),
        };
        Ok((run.covers, run.is_finished().then(settled)))
    }
}
