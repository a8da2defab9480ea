//! The best value, by one decision search after another.

use super::typed::Job;
use crate::error::{Error, Result};
use crate::problem::{Objective, Problem};
use crate::terms::Evidence;

/// After so many improvements in a row, each search asks for twice as much more as the last.
const PATIENCE: u32 = 12;

type Decide<'a, 'b, P> =
    &'b mut dyn FnMut(&mut Job<'a, P>, Option<i64>) -> Result<Option<<P as Problem>::Solution>>;

impl<'a, P: Problem> Job<'a, P> {
    /// Establishes the optimum, and returns it unless there is no solution.
    ///
    /// `decide` gives a solution whose value is as good as a bound at least, or any if there is no bound. `None`
    /// must mean that it has searched in full. Its searches are the job's, so they keep limits and checkpoints.
    pub fn optimise(&mut self, decide: Decide<'a, '_, P>) -> Result<Option<i64>> {
        // Values are turned so that less is better. Nothing is below `floor`.
        let sign = if self.standing().0 == Some(Objective::Greatest) { -1 } else { 1 };
        let (mut best, mut floor, mut run) = (None::<i64>, None::<i64>, 0_u32);
        while best.is_none() || floor < best {
            let step = 1 << run.saturating_sub(PATIENCE).min(60);
            let bound = best.map(|best| {
                floor.map_or(best.saturating_sub(step), |floor| floor + (best - 1 - floor) / 2)
            });
            match (decide(self, bound.map(|bound| sign * bound))?, bound) {
                (Some(solution), _) => {
                    self.witness(solution)?;
                    (best, run) = (self.standing().1.map(|value| sign * value), run + 1);
                    if best.is_none() || bound.is_some() && best > bound {
                        return Err(Error::fault(
                            "its solution is not within the bound that it was given",
                        ));
                    }
                }
                (None, Some(bound)) => {
                    floor = Some(bound + 1);
                    self.bound(sign * (bound + 1), Evidence::Search);
                }
                (None, None) => {
                    self.impossible(Evidence::Search);
                    break;
                }
            }
        }
        Ok(best.map(|best| sign * best))
    }
}
