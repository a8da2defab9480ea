//! A solution is a word in the moves that takes the start to the goal.

use alcuin_core::{Error, Objective, Problem, Result, ensure, quote};
use serde::{Deserialize, Serialize};

use super::plan::{Permutations, Plan};

/// A solution of [`Permutations`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Word {
    /// By name. An inverse that has none of its own has its move's, with a prime.
    pub moves: Vec<String>,
}

impl Plan {
    pub(super) fn images(&self, name: &str) -> Result<&[u32]> {
        let found = self.moves.iter().find(|one| one.0 == name).map(|one| &one.1[..]);
        found.ok_or_else(|| Error::new(format!("there is no move {}", quote(name))))
    }

    /// The labels at the start, and after each move.
    pub(super) fn replay(&self, word: &Word) -> Result<Vec<Vec<&str>>> {
        let mut scenes = vec![Vec::from_iter(self.start.iter().map(String::as_str))];
        for (before, name) in word.moves.iter().enumerate() {
            let mut after = scenes[before].clone();
            for (label, &to) in scenes[before].iter().zip(self.images(name)?) {
                after[to as usize] = label;
            }
            scenes.push(after);
        }
        Ok(scenes)
    }
}

impl Problem for Permutations {
    type Solution = Word;

    fn validate(&self) -> Result<()> {
        self.plan().map(drop)
    }

    fn check(&self, word: &Word) -> Result<()> {
        let plan = self.plan()?;
        let end = plan.replay(word)?.pop().unwrap_or_default();
        ensure!(end == plan.goal, "it ends at {}, which is not the goal", end.join(","));
        Ok(())
    }

    fn objective(&self) -> Option<Objective> {
        Some(Objective::Least)
    }

    fn value(&self, word: &Word) -> Option<i64> {
        Some(word.moves.len() as i64)
    }
}
