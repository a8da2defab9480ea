//! Short trials, which choose the branching, and choose between counting by components and listing.
//! They are measured in steps, so every machine chooses alike.

use alcuin_core::{BigUint, Question, Result};
use alcuin_memo::Count;

use super::counter::Effort;
use super::formula::{Components, Formula, Opening};
use super::tuning::Branching;
use crate::builder::Encoding;
use crate::erased::GoOn;
use crate::solver::{Query, Solver};

/// Small formulas are counted before an order could be found.
const FIRST_STEPS: u64 = 1_500_000;
const TRIAL_STEPS: u64 = 8_000_000;
/// Listing is taken if it finds all the models within so many conflicts, and they are no more than so many.
const LISTING_CONFLICTS: u64 = 10_000;
const MOST_LISTED: usize = 100;
/// With more variables, a solver is slow even without conflicts, so it gets no turn against a decomposition.
const MOST_VARIABLES_LISTED: usize = 200_000;

pub(super) struct Verdict {
    pub(super) branching: Branching,
    /// Whether the winner finished, so that the cache has the count.
    is_finished: bool,
    /// The greatest count of a component that it reached.
    progress: Count,
}

/// The first to finish wins. Otherwise a narrow decomposition does, which starts slowly and then finds
/// most components again; or else the one that has counted the most.
pub(super) fn hold(formula: &Formula, go_on: GoOn) -> Result<Verdict> {
    let trial = |branching, steps| {
        let effort = Effort { steps, ..formula.effort(formula.rule(branching, go_on)?, go_on) };
        formula.with_counter(|counter| {
            counter.greatest = Count::ZERO;
            let is_finished = counter.count_all(effort)?.is_some();
            Result::<_>::Ok(Verdict { branching, is_finished, progress: counter.greatest.clone() })
        })
    };
    let first = trial(Branching::Occurrences, FIRST_STEPS)?;
    if first.is_finished {
        return Ok(first);
    }
    let ordered = trial(Branching::Decomposition, TRIAL_STEPS)?;
    if ordered.is_finished {
        return Ok(ordered);
    }
    let has_conflicts = formula.with_counter(|counter| counter.is_mostly_refuting());
    let other = trial(
        if has_conflicts { Branching::Activity } else { Branching::Occurrences },
        TRIAL_STEPS,
    )?;
    let is_ahead = other.progress >= ordered.progress && !formula.order(go_on)?.is_narrow;
    Ok(if other.is_finished || is_ahead { other } else { ordered })
}

/// The branching to go on with, unless the strategy that lists by a solver is the better.
pub(crate) fn beats_listing(
    components: &Components,
    encoding: &Encoding,
    counts_models: bool,
    question: Question,
    go_on: GoOn,
) -> Result<Option<Branching>> {
    let Some(formula) = &components.formula else { return Ok(Some(Branching::Occurrences)) };
    let mut branching = Branching::Occurrences;
    if counts_models {
        let verdict = hold(formula, go_on)?;
        branching = verdict.branching;
        let has_many = verdict.progress > Count::from(MOST_LISTED as u64);
        let is_vast = branching == Branching::Decomposition
            && encoding.clauses.variables > MOST_VARIABLES_LISTED;
        if verdict.is_finished || has_many || is_vast || question == Question::Sample {
            return Ok(Some(branching));
        }
    }
    let is_listing_better = match formula.opening(go_on)? {
        Opening::Refuted => false,
        Opening::Model(_) if !counts_models => false,
        // Only the other strategy looks for its first model with symmetry broken.
        Opening::Undecided if encoding.can_break_symmetry => true,
        _ => {
            let query = Query {
                clauses: encoding.clauses.clone(),
                shown: encoding.projection.as_ref().unwrap_or(&encoding.shown).clone(),
                most_models: MOST_LISTED + 1,
                effort: LISTING_CONFLICTS,
                seed: 0,
                drat: None,
            };
            Solver::Varisat.ask(query, &mut |_| go_on())?.is_complete
        }
    };
    Ok((!is_listing_better).then_some(branching))
}

impl Components {
    /// The count, unless it takes more than the trials and about so many steps.
    pub(crate) fn count(&self, steps: u64, go_on: GoOn) -> Result<Option<BigUint>> {
        let Some(formula) = &self.formula else { return Ok(Some(BigUint::ZERO)) };
        let rule = formula.rule(hold(formula, go_on)?.branching, go_on)?;
        let effort = Effort { steps, ..formula.effort(rule, go_on) };
        Ok(formula.with_counter(|counter| counter.count_all(effort))?.as_ref().map(BigUint::from))
    }
}
