//! The answer to [`Question::Estimate`](crate::Question::Estimate). It claims nothing.

use std::collections::BTreeMap;

use crate::driver::Estimate;
use crate::erased::Solution;
use crate::fact::Fact;
use crate::record::{Answer, Bounds, Estimates};
use crate::terms::{Reason, Status};

/// A run whose last search was probed instead of searched.
pub(super) struct Probed {
    /// The processor time before that search.
    pub(super) seconds_before: f64,
    pub(super) estimate: Estimate,
    /// Whether the solutions that the probes met are what the strategy counts.
    pub(super) has_solutions: bool,
}

/// If the run ended with nothing to probe, its own figures are exact.
pub(super) fn estimated(answer: Answer<Solution>, probed: Option<Probed>) -> Answer<Solution> {
    let probed = probed.or_else(|| {
        let (None, Some(count)) = (answer.reason, &answer.count) else { return None };
        let sizes = [0.0, count.to_string().parse().unwrap_or(f64::MAX), 0.0];
        let estimate = Estimate { sizes, ..Estimate::default() };
        Some(Probed { seconds_before: answer.run.cpu_seconds, estimate, has_solutions: true })
    });
    let stop = if probed.is_some() { None } else { answer.reason };
    Answer {
        status: Status::Incomplete,
        reason: stop.or(Some(Reason::Method)),
        value: None,
        bounds: Bounds::default(),
        count: None,
        solutions: Vec::new(),
        facts: probed
            .map(|probed| probed.figures(answer.run.steps).into_facts())
            .unwrap_or_default(),
        evidence: BTreeMap::new(),
        pending: None,
        ..answer
    }
}

impl Probed {
    fn figures(&self, steps_before: u64) -> Estimates {
        let Estimate { sizes, errors, probes, .. } = self.estimate;
        let figure = |which: usize, before: f64, decimals: usize| {
            [before + sizes[which], errors[which]].map(|size| match size >= 1e15 {
                true => Fact::from(format!("{size:.3e}")),
                false => format!("{size:.decimals$}").into(),
            })
        };
        Estimates {
            steps: figure(0, steps_before as f64, 0),
            solutions: self.has_solutions.then(|| figure(1, 0.0, 0)),
            seconds: figure(2, self.seconds_before, 3),
            probes,
        }
    }
}
